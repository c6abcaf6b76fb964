"""Whose turn it is, what they are asked, and the buttons that answer."""

from collections.abc import Callable, Sequence

import htpy as h

from busstur.cards import RANKS, Card
from busstur.coach.advice import odds_of
from busstur.engine import Ask, Choice, Move, Turn, View
from busstur.engine.moves import ACCEPT, AS_CALL, CALL_MOVES, CHALLENGE, LAY, PASS, Phase
from busstur.i18n import Translator, mark
from busstur.rules import RowBus
from busstur.rules.bus import face_value
from busstur.rules.claims import claim_penalties
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.kit import words
from busstur.ui.kit.controls import Binding, button, choice
from busstur.ui.kit.felt import call_buttons

PHASES: dict[Phase, str] = {
    "questions": mark("Questions"),
    "pyramid": mark("Pyramid"),
    "driver": mark("Driver"),
    "bus": mark("Bus"),
    "over": mark("Round over"),
}
_DRIVER_REASONS = {
    "most-penalties": mark("Most penalties drives"),
    "most-cards": mark("Most cards left drives"),
    "vote": mark("Most votes drives"),
}
_LAST_KEY = 9
_PORTIONS = 1, 2, 3, 4, 10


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
        return t("{names} must ride the bus", names=t.all_of(map(cast.name, view.drivers)))
    if view.turn:
        return question(cast, view, view.turn)
    if view.winner is not None:
        return t("{name} got all four right!", name=cast.name(view.winner))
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


def _notes(cast: Cast, scene: Scene) -> list[str]:
    """The rules that bear on the turn."""
    t, view, rules = cast.t, scene.view, scene.view.rules
    turn = view.turn
    if scene.kind == "pick-up":
        return [t("Take a last look at the hands")]
    if view.phase == "driver":
        if isinstance(turn, Ask):
            return [t("Tie-break: a miss keeps you in")]
        reason = [t(_DRIVER_REASONS[rules.driver.pick])]
        by_height = rules.driver.tie_break == "highest-card"
        return reason + [t("If level, the highest card")] * by_height
    if isinstance(turn, Ask):
        if turn.phase == "questions":
            _, *on_ties = words.rule_notes(t, odds_of(turn, rules))
            return [t("A miss costs {n}", n=cast.amount(turn.stake)), *on_ties]
        return [
            t("A miss or the same rank costs {n}", n=cast.amount(RowBus().miss_cost(0))),
            words.ace_rule(t, rules.ace),
        ]
    if turn is None or view.phase == "questions":
        return []
    if turn.kind == "climb":
        costs = {rank: face_value(Card(rank, "spades")) for rank in RANKS}
        notes = [f"{words.rank_name(t, rank)} {cost}" for rank, cost in costs.items() if cost]
        return [*notes, cast.unit()] if rules.penalty_name else notes
    worth = view.pyramid[len(view.turned) - 1].worth
    place = t("Card {n} of {total}", n=len(view.turned), total=len(view.pyramid))
    return [place, t("Worth {penalties}", penalties=cast.penalties(worth))]


def heading(cast: Cast, scene: Scene) -> h.Node:
    t, view = cast.t, scene.view
    turn, at = view.turn, [t("Round {n}", n=view.round), t(PHASES[view.phase])]
    return [
        h.div(".game-status")[
            h.p(
                {"data-id": f"turn-{turn.seat}"},
                class_=["game-turn", {"person": not cast.players[turn.seat].bot}],
            )[cast.badge(turn.seat), h.span[whose_turn(cast, turn)]]
            if turn
            else None,
            h.p(".game-phase")[" · ".join(at)] if view.phase != "over" else None,
        ],
        h.h2(".question", {"data-focus": True}, tabindex="-1")[headline(cast, scene)],
        h.ul(".notes")[[h.li[note] for note in _notes(cast, scene)]],
    ]


def move_name(cast: Cast, turn: Turn, move: Move) -> str:
    t = cast.t
    if move in AS_CALL:
        return words.call_name(t, AS_CALL[move])
    if move == PASS:
        return t("Hold it") if turn.kind == "lay" and LAY in turn.moves else t("Pass")
    names = {LAY: t("Lay it"), ACCEPT: t("Accept"), CHALLENGE: t("Call the bluff")}
    return names.get(move) or t("Claim the rank")


def move_buttons(
    cast: Cast, view: View, bind: Callable[[Move], Binding], portion: int | None = None
) -> h.Node:
    """A button for each move, save on the pyramid bus, where the cards are the buttons.

    `portion` is how many penalties a tap hands out, if not all.
    """
    t, turn = cast.t, view.turn
    if isinstance(turn, Ask):
        return call_buttons(t, turn.question, lambda call: bind(CALL_MOVES[call]))
    if turn is None or turn.kind == "climb":
        return None
    labels = _labels(cast, view, turn, portion or turn.stake)
    return h.div(
        {"data-id": f"moves-{turn.kind}-{turn.seat}"},
        class_=["calls", {"game-targets": turn.kind in ("give", "claim", "vote")}],
    )[
        [
            button(label, bind(move), key=_key(move, number))
            for number, (move, label) in enumerate(labels.items(), 1)
        ]
    ]


def portions(t: Translator, left: int, chosen: int, bind: Callable[[int], Binding]) -> h.Element:
    """How many of the penalties that are left a tap hands out."""
    sizes = {n: str(n) for n in sorted({*_PORTIONS, chosen, left}) if n <= left}
    return choice(t("Give at a time"), sizes, chosen, bind)


def _key(move: Move, number: int) -> str | None:
    return "P" if move == PASS else str(number) if number <= _LAST_KEY else None


def _labels(cast: Cast, view: View, turn: Choice, portion: int) -> dict[Move, h.Node]:
    t = cast.t
    labels: dict[Move, h.Node] = {}
    for move in turn.moves:
        if move.verb == "give" and move.amount != portion:
            continue
        if move.verb in ("give", "vote"):
            total = view.scores[move.target].total
            labels[move] = _two_lines(cast.name(move.target), t("has {n} so far", n=total))
        elif move.verb == "claim":
            true = view.turned[-1].rank in {card.rank for card in view.hand}
            verb = t("claim") if true else t("bluff")
            labels[move] = _two_lines(cast.name(move.target), verb)
        elif turn.kind == "answer":
            labels[move] = _two_lines(move_name(cast, turn, move), _risk(cast, turn, move))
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
