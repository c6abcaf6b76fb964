"""The plan for the opening period, with the class experiment."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.cards import DECK
from busstur.rules import Rules
from busstur.school.codes import TRIALS
from busstur.school.experiment import exact_share
from busstur.school.scores import TrialCount
from busstur.school.votes import OPENING, hand_to_vote_on
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards
from busstur.ui.school.paper import beside_cards, paper, rules_line
from busstur.ui.school.plans.plan import Step, misconceptions, timetable
from busstur.ui.school.results import interval_text

_GROUPS = 15


class _Stage(NamedTuple):
    minutes: int
    title: str
    text: str
    # What the teacher says to the class.
    speech: str = ""
    # The projector's view, if it changes.
    view: str = ""


_CORE = (
    _Stage(
        8,
        mark("Vote"),
        mark(
            "Show hands 1 and 2 on the projector. Everyone votes before you show the odds. "
            "Count the winning cards together, and write favourable over possible on the board."
        ),
        mark("“Is the next card higher or lower? Hands up! How many cards would make you right?”"),
        "vote",
    ),
    _Stage(
        5,
        mark("Predict"),
        mark(
            "Hand out the sheet “Guessing against counting”. Each pair writes how many of {trials} "
            "calls they expect to get right each way."
        ),
        mark("“First you guess blind. Then you see one card, and count. Will that help?”"),
    ),
    # Forty trials with a real deck, at 25 seconds each with the shuffle.
    _Stage(
        17,
        mark("Experiment"),
        mark(
            "Pairs play {trials} trials by guessing and {trials} by counting, through the class "
            "link or with a real deck. Screens are quicker, so those pairs can play again."
        ),
        mark("“Every trial counts, the misses too.”"),
        "link",
    ),
    # Half of it goes to typing in fifteen pairs' results.
    _Stage(
        10,
        mark("Pool the results"),
        mark("Type in totals and codes under Class results, and show the class’s chart."),
        mark("“Did any pair do as well by guessing? What if we put all our trials together?”"),
        "chart",
    ),
)
_DEEPER = (
    _Stage(
        12,
        mark("Work it out"),
        mark("Tasks 1 to 3 on the worksheet. Neighbours with different versions compare methods."),
    ),
    _Stage(
        8,
        mark("Vote again"),
        mark(
            "Hands 3 to 5 on the projector. Ask what the cards on the table tell us, and what "
            "would change if they were shuffled back."
        ),
    ),
    _Stage(
        25,
        mark("Dependent events"),
        mark(
            "Draw a tree diagram for two cards, with and without replacement. Then tasks 4 to 6. "
            "Task 7, on expected value, is for those who want more."
        ),
    ),
)
_CLOSING = _Stage(
    5,
    mark("Sum up"),
    mark(
        "Pairs answer the questions at the foot of the sheet. Then show the exact values on the "
        "chart: {guess} by guessing and {counting} by counting."
    ),
    mark("“A good call can lose. It takes many trials to tell skill from luck.”"),
)
PLANS = {
    sum(step.minutes for step in steps): steps
    for steps in ((*_CORE, _CLOSING), (*_CORE, *_DEEPER, _CLOSING))
}


def _goals(t: Translator, long: bool) -> list[str]:
    return [
        t("Find a probability as favourable over possible outcomes, and use the complement."),
        t("Explain why a relative frequency closes in on the probability as trials are added."),
        t("Tell a good decision from a lucky outcome."),
        *([t("Calculate with two draws, with and without replacement.")] if long else []),
    ]


def _misconceptions(t: Translator, rules: Rules) -> list[tuple[str, str]]:
    nine, gap, reds = (hand_to_vote_on(number, rules) for number in (2, 3, 4))
    chance = exact_share("counting", rules)
    pair, whole = (TrialCount(n, round(n * chance)) for n in (TRIALS, TRIALS * _GROUPS))
    forgotten_ties = (
        t("“If it is not higher, it is lower.”"),
        t(
            "{n} cards have the same rank. The complement of higher is lower or the same.",
            n=nine["lower"].tying,
        ),
    )
    return [
        (
            t("“Two calls, so it is fifty-fifty.”"),
            t(
                "Count cards, not calls. After a nine, {lower} are lower and {higher} higher.",
                lower=nine["lower"].winning,
                higher=nine["higher"].winning,
            ),
        ),
        # Where ties are drawn again, this one is true.
        *([forgotten_ties] if nine["lower"].tie else []),
        (
            t("“Four and nine leave plenty of room inside.”"),
            t(
                "Only {inside} cards are inside, and {outside} are outside.",
                inside=gap["inside"].winning,
                outside=gap["outside"].winning,
            ),
        ),
        (
            t("“After so many reds, black is due.”"),
            t(
                "Only because cards are gone: after {n} reds, black has {chance}. "
                "With all {deck} shuffled again, the chances are even.",
                n=len(reds.seen),
                chance=words.exact_chance(t, reds["black"].win),
                deck=len(DECK),
            ),
        ),
        (
            t("“We did better by guessing, so counting is useless.”"),
            t(
                "{few} right of {trials} fits any chance in the range {wide}. "
                "{many} of {pooled} narrows it to {narrow} (95% intervals).",
                few=pair.right,
                trials=pair.trials,
                wide=interval_text(t, pair),
                many=whole.right,
                pooled=whole.trials,
                narrow=interval_text(t, whole),
            ),
        ),
    ]


def experiment_timetable(
    t: Translator, minutes: int, rules: Rules, links: Mapping[str, h.Node]
) -> h.Node:
    """What to do and say. `links` has what leads to each of the projector's views."""
    figures = {
        "trials": TRIALS,
        "guess": words.exact_chance(t, exact_share("guess", rules)),
        "counting": words.exact_chance(t, exact_share("counting", rules)),
    }
    steps = []
    for stage in PLANS[minutes]:
        said = h.p(".school-say")[h.b[t("Say:")], " ", t(stage.speech)] if stage.speech else None
        below = [said, links.get(stage.view)]
        steps.append(Step(stage.minutes, t(stage.title), t(stage.text, **figures), below))
    return timetable(t, steps)


def _hands(t: Translator, rules: Rules) -> h.Element:
    """The projector's first hands with their answers, so that they can be dealt from a deck."""
    hands = []
    for number, _ in enumerate(OPENING, 1):
        odds = hand_to_vote_on(number, rules)
        question, best = words.question_text(t, odds.question), odds.best[0]
        answer = h.b[words.call_name(t, best)], f": {words.count_of(t, odds[best])}"
        hands.append(
            h.li[beside_cards([f"{question} ", answer], small_cards(t, odds.hand + odds.seen))]
        )
    return h.ol(".school-hands")[hands]


def experiment_plan(t: Translator, minutes: int, rules: Rules) -> h.Node:
    """Two pages: the lesson's course, and what to know beforehand."""
    is_long = minutes > min(PLANS)
    needs = [
        t("Print a worksheet for each pupil, in two or more versions, and the answer keys.")
        if is_long
        else t("Print the sheet on the teacher’s page, one for each pair."),
        t("Start a class on the teacher’s page, and open the projector view."),
        t("Each pair needs a computer with the class link, or a deck of cards without jokers."),
    ]
    title = t("Can you beat chance?")
    course: h.Node = [
        h.h3[t("Goals")],
        h.ul[[h.li[goal] for goal in _goals(t, is_long)]],
        h.h3[t("Before the lesson")],
        h.ul[[h.li[need] for need in needs]],
        experiment_timetable(t, minutes, rules, {}),
    ]
    background: h.Node = [
        h.h3[t("The game in short")],
        h.p[
            t(
                "A player answers four questions, each about the next card: red or black, higher "
                "or lower than the last card, inside or outside the last two, and which suit. "
                "A wrong call costs penalty points."
            )
        ],
        rules_line(t, rules),
        h.h3[t("The hands to vote on, from the projector or a real deck")],
        _hands(t, rules),
        misconceptions(t, _misconceptions(t, rules)),
    ]
    return [
        paper(title, t("Lesson plan, {n} minutes", n=minutes), course),
        paper(title, t("Teacher’s notes"), background),
    ]
