"""Whose turn it is, what they are asked, and the buttons that answer."""

from collections.abc import Callable, Sequence
from typing import assert_never

import htpy as h

from busstur.base.i18n import mark
from busstur.engine import Ask, Choice, Move, Turn, View
from busstur.engine.moves import AS_CALL, CALL_MOVES, CHALLENGE, GO_ON, LAY, PASS, STOP, Phase
from busstur.rules.claims import claim_penalties
from busstur.ui.game.cast import Cast
from busstur.ui.game.notes import notes
from busstur.ui.game.portion import Portion
from busstur.ui.game.scene import Scene
from busstur.ui.kit import words
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.felt import call_buttons, deck_notes
from busstur.ui.kit.page import Page

PHASES: dict[Phase, str] = {
    "questions": mark("Questions"),
    "pyramid": mark("Pyramid"),
    "driver": mark("Driver"),
    "bus": mark("Bus"),
    "over": mark("Round over"),
}
_MOVES = {
    "lay": mark("Lay it"),
    "pass": mark("Pass"),
    "accept": mark("Accept"),
    "challenge": mark("Call the bluff"),
    "turn": mark("Turn the next card"),
    "go-on": mark("Go on"),
    "stop": mark("Stop"),
}
_LAST_KEY = 9


def whose_turn(cast: Cast, turn: Turn) -> str:
    t, seat = cast.t, turn.seat
    if cast.is_you(seat) and turn.moves == (PASS,):
        return t("You have no match")
    return t("Your turn") if cast.is_you(seat) else t("{name}’s turn", name=cast.name(seat))


def headline(cast: Cast, scene: Scene) -> str:
    t, view = cast.t, scene.view
    if scene.kind == "pick-up":
        return t("Time for the pyramid")
    if scene.kind == "driver":
        return t("{names} must ride the bus", names=cast.names(view.drivers))
    if view.turn:
        return question(cast, view, view.turn)
    if view.winner is not None:
        return t("{name} got every call right!", name=cast.name(view.winner))
    return t("Round {n} is over", n=view.round)


def question(cast: Cast, view: View, turn: Turn) -> str:
    t = cast.t
    if isinstance(turn, Ask):
        return words.question_text(t, turn.question)
    match turn.kind:
        case "give":
            return t("Hand out {penalties}", penalties=cast.penalties(turn.stake))
        case "lay":
            return t("Who has this rank?")
        case "claim":
            return t("Claim the rank, or pass?")
        case "answer":
            return t("True, or a bluff?")
        case "vote":
            return t("Who should ride the bus?")
        case "climb":
            return t("Turn a card in row {n}", n=view.rides[0].place + 1)
        case "line":
            return t("Turn card {n}", n=view.rides[0].place + 1)
        case "ladder":
            return t("Go on, or stop?")
        case other:
            assert_never(other)


def phase_name(cast: Cast, phase: Phase) -> str:
    t = cast.t
    return t("Ladder") if cast.rules.game == "ladder" else t(PHASES[phase])


def heading(cast: Cast, scene: Scene) -> h.Node:
    t, view = cast.t, scene.view
    turn, at = view.turn, [t("Round {n}", n=view.round), phase_name(cast, view.phase)]
    deck: h.Node = [[h.br, note] for note in deck_notes(t, view.rules.deck)]
    return [
        h.div(".game-status")[
            h.p(
                {"data-id": f"turn-{turn.seat}"},
                class_=["game-turn", {"person": not cast.players[turn.seat].bot}],
            )[cast.badge(turn.seat), h.span[whose_turn(cast, turn)]]
            if turn
            else None,
            h.p(".game-phase")[" · ".join(at), deck] if view.phase != "over" else None,
        ],
        h.h2(".question", {"data-focus": True}, tabindex="-1")[headline(cast, scene)],
        h.ul(".notes")[[h.li[note] for note in notes(cast, scene)]],
    ]


def move_name(cast: Cast, turn: Turn, move: Move) -> str:
    t = cast.t
    if move in AS_CALL:
        return words.call_name(t, AS_CALL[move])
    if move.verb == "give":
        return t("Give {n} to {whom}", n=cast.amount(move.amount), whom=cast.whom(move.target))
    if move.verb == "claim":
        return t("Claim, pointing at {whom}", whom=cast.whom(move.target))
    if move.verb == "vote":
        return t("Vote for {whom}", whom=cast.whom(move.target))
    return t("Hold it") if move == PASS and LAY in turn.moves else t(_MOVES[move.verb])


def move_buttons(
    cast: Cast, view: View, bind: Callable[[Move], Binding], portion: Portion | None = None
) -> h.Node:
    """A button for each move, except on the pyramid bus, where the cards are the buttons."""
    t, turn = cast.t, view.turn
    if isinstance(turn, Ask):
        return call_buttons(t, turn.question, lambda call: bind(CALL_MOVES[call]))
    if turn is None or turn.kind == "climb":
        return None
    labels = _labels(cast, view, turn, (portion or Portion()).offered(turn))
    return h.div(
        {"data-id": f"moves-{turn.kind}-{turn.seat}"},
        class_=["calls", {"game-targets": turn.kind in ("give", "claim", "vote")}],
    )[
        [
            button(label, bind(move), key=_key(move, number))
            for number, (move, label) in enumerate(labels.items(), 1)
        ]
    ]


def choices(
    page: Page, cast: Cast, view: View, bind: Callable[[Move], Binding], portion: Portion
) -> h.Node:
    """The buttons for the turn in this view, with what goes above them."""
    t, turn = cast.t, view.turn
    assert turn is not None
    buttons = move_buttons(cast, view, bind, portion)
    if turn.kind == "claim":
        return [h.p(".game-caption")[t("To claim it, point at a player:")], buttons]
    return [portion.picker(page, turn) if len(cast.players) > 2 else None, buttons]


def _key(move: Move, number: int) -> str | None:
    return "P" if move == PASS else str(number) if number <= _LAST_KEY else None


def _labels(cast: Cast, view: View, turn: Choice, moves: Sequence[Move]) -> dict[Move, h.Node]:
    t = cast.t
    labels: dict[Move, h.Node] = {}
    for move in moves:
        if move.verb in ("give", "vote"):
            total = view.scores[move.target].total
            labels[move] = _two_lines(cast.name(move.target), t("has {n} so far", n=total))
        elif move.verb == "claim":
            true = view.turned[-1].rank in {card.rank for card in view.hand}
            verb = t("claim") if true else t("bluff")
            labels[move] = _two_lines(cast.name(move.target), verb)
        elif turn.kind == "answer":
            labels[move] = _two_lines(move_name(cast, turn, move), _risk(cast, turn, move))
        elif move == GO_ON:
            prize = cast.points(view.rules.prizes[len(view.hands[turn.seat])])
            labels[move] = _two_lines(t("Go on"), t("for {points}", points=prize))
        elif move == STOP:
            labels[move] = _two_lines(t("Stop"), t("keep {points}", points=cast.points(turn.stake)))
        else:
            labels[move] = h.span[move_name(cast, turn, move)]
    return labels


def _risk(cast: Cast, turn: Choice, move: Move) -> str:
    _, most = claim_penalties(turn.stake, called=move == CHALLENGE, true=True)
    t, taken = cast.t, cast.amount(most)
    return t("the loser takes {n}", n=taken) if move == CHALLENGE else t("you take {n}", n=taken)


def _two_lines(first: str, second: str) -> h.Node:
    return h.span(".game-two")[h.span[first], " ", h.small[second]]


def felt(cast: Cast, scene: Scene, cards: h.Node, below: Sequence[h.Node]) -> h.Element:
    state = {"data-id": "felt", "data-phase": scene.view.phase, "data-scene": scene.kind}
    return h.section(".felt.game-felt", state)[heading(cast, scene), cards, below]
