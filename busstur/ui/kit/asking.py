"""A task on the felt, with the means to answer it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.cards import Card, Cards
from busstur.rules import LineBus, PyramidBus, PyramidRules
from busstur.rules.questions import compared_cards
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    ClaimTask,
    ClimbTask,
    CountTask,
    GiftTask,
    LayTask,
    PriceTask,
    Task,
    options,
    solutions,
)
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_face, small_cards
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.felt import (
    answer_row,
    call_buttons,
    deck_notes,
    felt,
    question_table,
    spoken_hand,
)
from busstur.ui.kit.fields import form

_MOVES = {
    "lay": mark("Lay it now"),
    "hold": mark("Hold it"),
    "accept": mark("Accept the claim"),
    "challenge": mark("Call the bluff"),
}
# The other players in a task about whom to give to.
SEAT_NAMES = "Anna", "Bo", "Clara", "David"


def move_name(t: Translator, move: str) -> str:
    return t(_MOVES[move])


def prompt(t: Translator, task: Task) -> str:
    match task:
        case CallTask(odds):
            return words.question_text(t, odds.question)
        case CountTask(_, call):
            return t("How many cards win for {call}?", call=words.call_name(t, call))
        case ChanceTask(_, call):
            return t("How likely is {call} to win?", call=words.call_name(t, call))
        case PriceTask():
            return t("Count the cards that tie. What would they cost you in all?")
        case ClimbTask(bus=LineBus()):
            return t("How many of the unseen cards make the line longer?")
        case ClimbTask():
            return t("How many of the unseen cards end the climb?")
        case LayTask():
            return t("Lay your match, or hold it for a higher row?")
        case ClaimTask():
            card = words.card_name(t, task.turned[-1])
            return t("Anna claims a match for the {card}", card=card)
        case GiftTask():
            return t(
                "You have won {penalties}. Who gets it all?",
                penalties=words.penalties(t, task.stake),
            )


def solution_text(t: Translator, task: Task) -> str:
    if isinstance(task, CallTask):
        return words.best_calls(t, task.odds.best)
    if isinstance(task, GiftTask):
        return t("The answer: {answer}.", answer=SEAT_NAMES[task.best])
    [solution] = solutions(task)
    return t("The answer: {answer}.", answer=move_name(t, solution) if options(task) else solution)


def spoken(t: Translator, task: Task) -> str:
    """What a screen reader says when the task is dealt."""
    if isinstance(task, ClimbTask | GiftTask):
        return prompt(t, task)
    hand = task.hand if isinstance(task, LayTask | ClaimTask) else task.odds.hand
    return f"{prompt(t, task)} {spoken_hand(t, hand)}".strip()


def task_table(
    t: Translator, task: Task, drawn: Card | None, *below: h.Node, key: str
) -> h.Element:
    asking = prompt(t, task)
    match task:
        case CallTask(odds, row=int(length)):
            facing = replace(odds, hand=Cards(compared_cards(odds.question, odds.hand)))
            label = t("The bus: card {n} of {total}", n=len(odds.hand) + 1, total=length)
            row = _group(label, _row(t, odds.hand, length))
            return question_table(t, facing, drawn, row, below, key=key)
        case CallTask(odds, pile=int(pile)):
            asking = t("The bus, pile {n}: {question}", n=pile, question=asking)
        case ClimbTask():
            notes = [_stoppers_note(t, task.bus), *deck_notes(t, task.deck)]
            return felt(asking, notes, position(t, task), below)
        case LayTask():
            notes = [
                t("Hand out as many penalties as you can"),
                t("This card is worth {n}", n=task.worth),
                t("You have seen no other cards"),
                *deck_notes(t, task.deck),
            ]
            return felt(asking, notes, position(t, task), below)
        case ClaimTask():
            notes = [t("If you call, whoever is wrong takes double")]
            return felt(asking, notes, position(t, task), below)
        case GiftTask():
            notes = [
                words.rule_set_name(t, task.view.rules.preset),
                t("Whoever ends with most rides the bus"),
            ]
            return felt(asking, notes, below)
    return question_table(t, task.odds, drawn, below, key=key, asking=asking)


def position(t: Translator, task: Task) -> h.Node:
    """The cards that a task turns on, drawn small."""
    if isinstance(task, LayTask | ClaimTask):
        return _pyramid_table(t, task)
    if isinstance(task, ClimbTask):
        return _group(t("Turned so far"), small_cards(t, task.seen))
    if isinstance(task, GiftTask):
        return small_cards(t, task.view.hand)
    hand, seen = task.odds.hand, task.odds.seen
    return [small_cards(t, hand), _group(t("On the table"), small_cards(t, seen)) if seen else None]


def answer_buttons(t: Translator, task: Task, bind: Callable[[str], Binding]) -> h.Element:
    if isinstance(task, CallTask):
        return call_buttons(t, task.odds.question, bind)
    moves = enumerate(options(task), 1)
    return answer_row(button(move_name(t, move), bind(move), key=str(key)) for key, move in moves)


def answer_form(t: Translator, task: Task, binding: Binding, key: str) -> h.Element:
    label, keyboard = t("Number of cards"), "numeric"
    if isinstance(task, ChanceTask):
        # A phone's number pads have no % or /.
        label, keyboard = t("Your estimate, like 72%, 0.72 or 36/50"), "text"
    elif isinstance(task, PriceTask):
        label = t("Number of penalties")
    typed = h.input(
        {"data-focus": True}, name="answer", inputmode=keyboard, autocomplete="off", required=True
    )
    return form(".training-answer", binding, {"data-id": f"answer-{key}"})[
        h.label[h.span[label], typed], h.button(".button.primary")[t("Check my answer")]
    ]


def run_meter(name: str, status: str, done: int = 0, total: int = 0) -> h.Element:
    """What is being played, and how far it has come."""
    return h.div(".training-run")[
        h.h2[name],
        h.span(".status")[status],
        h.span(".pips", {"aria-hidden": "true"})[
            [h.i(class_={"on": pip < done}) for pip in range(total)]
        ]
        if total
        else None,
    ]


def _stoppers_note(t: Translator, bus: PyramidBus | LineBus) -> str:
    if isinstance(bus, LineBus):
        return t("A jack, queen, king or ace adds cards to the line")
    return {
        "jack": t("A jack, queen, king or ace ends the climb"),
        "ten": t("A ten, jack, queen, king or ace ends the climb"),
    }[bus.stop_from]


def _group(label: str, cards: h.Node) -> h.Element:
    return h.div(".others")[h.span[label], cards]


def _row(t: Translator, cards: Sequence[Card], length: int) -> h.Element:
    return h.div(".small-cards")[
        [card_face(t, card, small=True) for card in cards],
        [h.i(".training-back")] * (length - len(cards)),
    ]


def _pyramid_table(t: Translator, task: LayTask | ClaimTask) -> h.Element:
    hands = [_group(t("Your cards"), small_cards(t, task.hand))]
    if isinstance(task, ClaimTask):
        theirs = _row(t, task.remembered, len(task.hand))
        hands.append(_group(t("What you remember of Anna’s hand"), theirs))
    return h.div(".training-sides")[
        _group(t("The pyramid, with each row’s worth"), _pyramid(t, task.pyramid, task.turned)),
        h.div(".stack")[hands],
    ]


def _pyramid(t: Translator, pyramid: PyramidRules, turned: Cards) -> h.Element:
    rows, start = [], 0
    for width in range(pyramid.rows, 0, -1):
        cards, latest = turned[start : start + width], start < len(turned) <= start + width
        worth = h.b[pyramid.worths[start]]
        rows.append(h.div(class_={"latest": latest})[worth, _row(t, cards, width)])
        start += width
    return h.div(".training-pyramid")[rows]
