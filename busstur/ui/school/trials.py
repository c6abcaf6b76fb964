"""A group's experiment on the screen."""

from collections.abc import Sequence

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.cards import Card
from busstur.coach.hands import Answer
from busstur.odds.calls import Odds
from busstur.school.codes import TRIALS
from busstur.school.experiment import ROUNDS, GroupExperiment
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_back, card_face, turning_card
from busstur.ui.kit.controls import panel
from busstur.ui.kit.felt import verdict_box
from busstur.ui.kit.panels import captioned, stats
from busstur.ui.school.results import score_text

_HOW = (
    mark("Both cards are face down. Guess whether the second is higher or lower than the first."),
    mark("Now you see the first card. Make the call that most of the other cards win."),
)
_PRACTICE = mark("This round is practice. It is not part of the class’s results.")


def welcome(t: Translator, class_code: str, onward: h.Node) -> h.Element:
    return h.section(".felt.school-welcome")[
        h.ul(".notes")[h.li[t("Class {code}", code=class_code)]],
        h.h2(".question", {"data-focus": True}, tabindex="-1")[t("Guessing against counting")],
        h.div(".hand", style="--cards:5")[card_face(t, Card(9, "hearts")), card_back(t)],
        h.p[
            t(
                "Play higher or lower {n} times by guessing, and {n} times by counting. Every "
                "trial has a newly shuffled deck. How many do you think you will get right?",
                n=TRIALS,
            )
        ],
        onward,
    ]


def blind_table(
    t: Translator, odds: Odds, drawn: Card | None, below: h.Node, *, key: str
) -> h.Element:
    """The felt with the hand face down until the call is made, so any call is a guess."""
    held = odds.hand[0] if drawn else None
    return h.section(".felt")[
        h.h2(".question", {"data-focus": drawn is None}, tabindex="-1")[
            words.question_text(t, odds.question)
        ],
        h.ul(".notes")[[h.li[note] for note in words.rule_notes(t, odds)]],
        h.div(".hand", {"data-id": f"hand-{key}"}, style="--cards:2")[
            turning_card(t, held, "held"), turning_card(t, drawn, "next")
        ],
        below,
    ]


def outcome_words(t: Translator, answer: Answer) -> tuple[str, str]:
    headline = {
        "win": t("You were right!"),
        "miss": t("Not this time."),
        "tie": t("Same rank, so not right."),
    }[answer.outcome]
    detail = t(
        "You said {call}: {first}, then {second}.",
        call=words.call_name(t, answer.call).lower(),
        first=words.card_name(t, answer.odds.hand[0]),
        second=words.card_name(t, answer.card),
    )
    return headline, detail


def outcome(t: Translator, answer: Answer) -> h.Element:
    return verdict_box(answer.outcome == "win", *outcome_words(t, answer))


def hit_marks(hits: Sequence[bool]) -> h.Element:
    return h.div(".school-marks", {"aria-hidden": "true"})[
        [h.i(".hit")["✓"] if hit else h.i(".miss")["✕"] for hit in hits],
        [h.i] * (TRIALS - len(hits)),
    ]


def progress(
    t: Translator, experiment: GroupExperiment, played: int, *, practice: bool
) -> h.Element:
    """A panel with the trials so far. `played` is how many came before the one on the table."""
    part, trial = divmod(played, TRIALS)
    return panel(
        t(
            "{strategy}: trial {n} of {total}",
            strategy=words.strategy_name(t, ROUNDS[part]),
            n=trial + 1,
            total=TRIALS,
        ),
        h.p[t(_HOW[part])],
        h.p(".muted")[t(_PRACTICE)] if practice else None,
        [
            captioned(
                f"{words.strategy_name(t, each)}: {score_text(t, experiment.score(each))}",
                hit_marks(experiment.hits_with(each)),
            )
            for each in ROUNDS
        ],
    )


def finish(
    t: Translator, experiment: GroupExperiment, buttons: h.Node, *, retrying: bool
) -> h.Element:
    if experiment.sent:
        title, lead = (
            t("Your result has been sent"),
            t("Your group’s number on the teacher’s list:"),
        )
    else:
        title, lead = t("Read this code to your teacher"), t("Your result code:")
    return h.section(".panel.school-finish")[
        h.h2({"data-focus": True}, tabindex="-1")[title],
        h.p[lead],
        h.p(".school-code")[experiment.code],
        h.p(".muted")[t("It could not be sent just now. This page keeps trying.")]
        if retrying
        else None,
        _scores(t, experiment),
        h.p[t("Is that skill or luck? Compare with another group, and then with the whole class.")],
        h.div(".row")[buttons],
    ]


def practice_finish(t: Translator, experiment: GroupExperiment, buttons: h.Node) -> h.Element:
    return h.section(".panel")[
        h.h2({"data-focus": True}, tabindex="-1")[t("Your practice round")],
        h.p[t(_PRACTICE)],
        _scores(t, experiment),
        h.div(".row")[buttons],
    ]


def _scores(t: Translator, experiment: GroupExperiment) -> h.Element:
    return stats(*((words.strategy_name(t, s), score_text(t, experiment.score(s))) for s in ROUNDS))


def restart_warning(t: Translator, experiment: GroupExperiment) -> str:
    if not experiment.finished:
        return t("Throw away the trials so far, and start from the first with new cards?")
    if experiment.sent:
        return t("Start afresh? The new result will count as one more group in the class.")
    return t(
        "Has the teacher got the code {code}? It will be gone from here, and the new result will "
        "count as one more group.",
        code=experiment.code.replace(" ", "\N{NO-BREAK SPACE}"),
    )
