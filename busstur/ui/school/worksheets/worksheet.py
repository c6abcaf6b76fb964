"""A worksheet and its answer key. Both are made from the same tasks."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator, mark
from busstur.cards import DECK, Card
from busstur.odds.calls import CallOdds, Odds
from busstur.rules import Rules
from busstur.rules.questions import Call, Question, penalty
from busstur.school.codes import TRIALS
from busstur.school.experiment import ROUNDS, exact_share
from busstur.school.worksheets import Kind, TwoDrawsTask, Worksheet
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.controls import terms
from busstur.ui.school.paper import beside_cards, edition, paper, rules_line

_TWO_DRAWS: dict[Kind, str] = {
    "red": mark("You draw two cards. What is the chance that both are red?"),
    "spades": mark("You draw two cards. What is the chance that both are spades?"),
    "face": mark("You draw two cards. What is the chance that both are jacks, queens or kings?"),
    "ace": mark("You draw two cards. What is the chance that both are aces?"),
}


class Task(NamedTuple):
    text: str
    cards: Sequence[Card]
    # What is asked for, and its answer.
    answers: dict[str, str]


def _worked(t: Translator, working: str, chance: Fraction) -> str:
    result = words.exact_chance(t, chance)
    return result if working == str(chance) else f"{working} = {result}"


def _chance(t: Translator, odds: CallOdds) -> str:
    return _worked(t, f"{odds.winning}/{odds.possible}", odds.win)


def _chances(t: Translator, odds: Odds, *calls: Call) -> dict[str, str]:
    return {f"P({words.call_name(t, call).lower()})": _chance(t, odds[call]) for call in calls}


def _best(t: Translator, odds: Odds) -> dict[str, str]:
    return {t("The best call"): words.call_name(t, odds.best[0])}


def _two_draws(t: Translator, draws: TwoDrawsTask) -> Task:
    first, second = f"{draws.wanted}/{len(DECK)}", f"{draws.wanted - 1}/{len(DECK) - 1}"
    answers = {
        t("With replacement"): _worked(t, f"{first} · {first}", draws.replaced),
        t("Without replacement"): _worked(t, f"{first} · {second}", draws.kept_out),
    }
    return Task(t(_TWO_DRAWS[draws.kind]), (), answers)


def _streak(t: Translator, odds: Odds) -> Task:
    text = t(
        "{n} red cards have come in a row. “Now black is due”, says a friend. "
        "Find P(black). Is your friend right?",
        n=len(odds.seen),
    )
    fresh = Odds(Question.COLOUR, odds.hand, odds.hand)
    answers = {
        t("If the cards stay out"): _chance(t, odds["black"]),
        t("If they are shuffled back"): _chance(t, fresh["black"]),
        t("Reply to your friend"): t("No. Black is a little likelier, if the cards stay out."),
    }
    return Task(text, (), answers)


def _expected(t: Translator, odds: Odds) -> Task:
    on_tie = penalty("tie", odds.stake, odds.rules.questions.ties)
    answers = {}
    for call, each in odds.calls.items():
        working = f"{each.losing}/{each.possible} · {odds.stake}"
        if each.tie:
            working += f" + {each.tying}/{each.possible} · {on_tie}"
        sign = "=" if (each.penalties * 100).denominator == 1 else "≈"
        answers[words.call_name(t, call)] = f"{working} {sign} {t.number(each.penalties, 2)}"
    text = t(
        "Challenge: what penalty can you expect from each call in task 2? {costs}.",
        costs=". ".join(words.rule_notes(t, odds)[:2]),
    )
    return Task(text, (), answers)


def tasks(t: Translator, worksheet: Worksheet) -> list[Task]:
    colour, single, pair, suit = (
        worksheet.colour,
        worksheet.higher_lower,
        worksheet.inside_outside,
        worksheet.suit,
    )
    red = colour["red"]
    not_red = _worked(t, f"1 − {red.winning}/{red.possible}", 1 - red.win)
    return [
        Task(
            t("These cards are out of the deck. Will the next one be red or black?"),
            colour.seen,
            _chances(t, colour, "red") | {t("P(not red)"): not_red} | _best(t, colour),
        ),
        Task(
            t("You draw this card from a full deck. Will the next one be higher or lower?"),
            single.hand,
            _chances(t, single, *single.calls) | _best(t, single),
        ),
        Task(
            t("You draw these two from a full deck. Will the next one be inside or outside?"),
            pair.hand,
            _chances(t, pair, *pair.calls) | _best(t, pair),
        ),
        Task(
            t("These cards are out of the deck. Which suit is likeliest to come next?"),
            suit.seen,
            _best(t, suit) | {t("Its probability"): _chance(t, suit[suit.best[0]])},
        ),
        _two_draws(t, worksheet.two_draws),
        _streak(t, worksheet.streak),
        _expected(t, single),
    ]


def _task_list(t: Translator, worksheet: Worksheet, *, solved: bool) -> h.Element:
    def listed(task: Task) -> h.Element:
        answers = task.answers if solved else dict.fromkeys(task.answers, "")
        blanks = terms(".school-blanks" if task.cards else ".school-blanks.roomy", answers.items())
        return h.li[beside_cards(task.text, small_cards(t, task.cards)), blanks]

    return h.ol(".school-tasks.solved" if solved else ".school-tasks")[
        map(listed, tasks(t, worksheet))
    ]


def _questions(t: Translator, rules: Rules) -> dict[str, str]:
    """What pupils are asked after the experiment, and what to look for in their answers."""
    guess, counting = (words.exact_chance(t, exact_share(each, rules)) for each in ROUNDS)
    return {
        t("What do you think the true chances are, by guessing and by counting?"): t(
            "Exactly {guess} by guessing, and {counting} by counting.",
            guess=guess,
            counting=counting,
        ),
        t("Which do you trust more, your own result or the class’s? Why?"): t(
            "The class’s: with more trials, luck evens out and the share varies less."
        ),
        t("Can the best call lose? Was it then a mistake?"): t(
            "It can lose, and is still the best: judge a call by what was known before the card."
        ),
    }


@cache
def _experiment(t: Translator, rules: Rules) -> Markup:
    how = {
        "guess": t("Say higher or lower before you see any card. Then turn two cards."),
        "counting": t("Turn one card, and make the call that most cards win. Then turn the next."),
    }
    columns = t("Our prediction"), t("Our right calls"), t("Our share"), t("The class’s share")
    names = [words.strategy_name(t, strategy) for strategy in ROUNDS]
    content: h.Node = [
        h.p[
            t(
                "Work in pairs, on screen or with a deck. Fill in your prediction first. Put the "
                "cards back and shuffle before every trial, and mark it ✓ or ✕."
            )
        ],
        h.table(".school-tally")[
            h.tr[h.td, [h.th(scope="col")[column] for column in columns]],
            [
                h.tr[h.th(scope="row")[name], [h.td[f"/ {TRIALS}"]] * 2, [h.td["%"]] * 2]
                for name in names
            ],
        ],
        [
            [
                h.h3[name],
                h.p[how[strategy]],
                h.div(".school-boxes", {"aria-hidden": "true"})[
                    [h.span[trial + 1] for trial in range(TRIALS)]
                ],
            ]
            for strategy, name in zip(ROUNDS, names, strict=True)
        ],
        h.h3[t("When the class has pooled its results")],
        h.ol(".school-essays", type="a")[[h.li[question] for question in _questions(t, rules)]],
    ]
    return Markup(h.fragment[content])


def experiment_page(t: Translator, rules: Rules, kind: str) -> h.Element:
    return paper(t("Guessing against counting"), kind, rules_line(t, rules), _experiment(t, rules))


def pupil_pages(t: Translator, worksheet: Worksheet, rules: Rules, class_label: str) -> h.Node:
    """The two sides that a pupil gets: the tasks, and the experiment."""
    kind = edition(t, t("Worksheet, version {n}", n=worksheet.version), class_label)
    return [
        paper(
            t("Can you beat chance?"),
            kind,
            rules_line(t, rules),
            h.p[t("Give each probability as a fraction and as a percentage.")],
            _task_list(t, worksheet, solved=False),
        ),
        experiment_page(t, rules, kind),
    ]


def key_page(t: Translator, worksheet: Worksheet, rules: Rules, class_label: str) -> h.Node:
    return paper(
        t("Can you beat chance?"),
        edition(t, t("Answer key, version {n}", n=worksheet.version), class_label),
        rules_line(t, rules),
        _task_list(t, worksheet, solved=True),
        h.h3[t("Guessing against counting")],
        h.ol(type="a")[[h.li[answer] for answer in _questions(t, rules).values()]],
    )
