"""Advice from playing the round out: why one move beats another, and the moves side by side."""

from collections.abc import Sequence

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.bots.beliefs import holds_rank
from busstur.cards.deck import SUIT_SIGNS
from busstur.coach.advice import Advice
from busstur.coach.prospects import Added, Prospect
from busstur.engine import Move, Turn, View
from busstur.engine.moves import PASS
from busstur.ui.game.cast import Cast
from busstur.ui.game.prompts import move_name
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table

_MOST_ROWS, _MOST_NAMED = 5, 2


def is_free_choice(turn: Turn, advice: Advice) -> bool:
    """Whether any move will do, which is known without playing anything out."""
    return advice.objective == "round" and len(advice.sound) == len(turn.moves)


def compared(turn: Turn, advice: Advice, own: Move | None = None) -> list[Move]:
    """The moves to list, best first.

    A split gift is listed only if it is the best move or `own`. Sound claims are listed as one.
    """
    first = next(iter(advice.prospects))
    one_claim = next((move for move in advice.prospects if move in advice.sound), None)
    return [
        move
        for move in advice.prospects
        if (move.verb != "give" or move.amount == turn.stake or move in (first, own))
        and (move == one_claim or move not in advice.sound)
    ]


def name_of(cast: Cast, turn: Turn, advice: Advice, move: Move) -> str:
    t = cast.t
    points_at_anyone = move.verb == "claim" and move in advice.sound
    return t("Claim the rank") if points_at_anyone else move_name(cast, turn, move)


def is_close(prospect: Prospect) -> bool:
    """Whether the move is so near the best that the simulation cannot tell them apart."""
    return not (prospect.is_best or prospect.added_risk.is_clear or prospect.cost.is_clear)


def _no_bearing(t: Translator) -> str:
    return t("Cards pick the driver, so this changes nobody’s risk of riding.")


def why(cast: Cast, view: View, turn: Turn, advice: Advice, own: Move | None) -> str:
    """Why the best move beats the player's own, or else the best of the mistakes."""
    t = cast.t
    if is_free_choice(turn, advice):
        return _no_bearing(t)
    moves, said = compared(turn, advice, own), recalled(cast, view, advice)
    is_bluff = turn.kind == "claim" and not holds_rank(view)
    if is_bluff:
        said.append(t("You lack the rank, so a claim is a bluff."))
    if rival := next((move for move in (own, *moves) if move and advice.is_mistake(move)), None):
        said.append(_contrast(cast, turn, advice, rival))
    elif is_bluff and cast.rules.driver.pick == "most-cards":
        said.append(_no_bearing(t))
    else:
        [risk] = risks_apart(t, advice.prospects[moves[0]].risk)
        said.append(t("Your risk of riding is then {risk}.", risk=risk))
    if turn.kind == "vote" and len(view.votes) < len(view.order) - 1:
        said.append(t("That is if those still to vote pick whoever has the fewest penalties."))
    if not (own and advice.is_mistake(own)):
        said += _as_good(cast, turn, advice, moves, own)
    return " ".join(said)


def _contrast(cast: Cast, turn: Turn, advice: Advice, rival: Move) -> str:
    t, worse, name = cast.t, advice.prospects[rival], name_of(cast, turn, advice, rival)
    if not worse.added_risk.is_clear:
        n = cast.amount(worse.cost.value, 1 if worse.cost.value >= 1 else 2)
        if not isinstance(worse.penalties, Exact):
            n = t("about {figure}", figure=n)
        return t("On average, “{move}” costs you {n} more in this round.", move=name, n=n)
    risk, other = risks_apart(t, advice.prospects[advice.best[0]].risk, worse.risk)
    fields = {"risk": risk, "other": other, "move": name}
    return t("Your risk of riding is then {risk}, against {other} with “{move}”.", **fields)


def _as_good(
    cast: Cast, turn: Turn, advice: Advice, moves: Sequence[Move], own: Move | None
) -> list[str]:
    t, close = cast.t, [move for move in moves if is_close(advice.prospects[move])]
    close = [move for move in close if move == own] or close
    if len(close) > _MOST_NAMED:
        return [t("{n} other moves are as good, as far as the coach can tell.", n=len(close))]
    names = t.all_of(t("“{move}”", move=name_of(cast, turn, advice, move)) for move in close)
    return [t("As good as far as the coach can tell: {moves}.", moves=names)] if close else []


def recalled(cast: Cast, view: View, advice: Advice) -> list[str]:
    """What the coach knows of a claim that waits for its answer."""
    t, turn, true = cast.t, view.turn, advice.claim_is_true
    if true is None or turn is None or turn.kind != "answer" or turn.claimer is None:
        return []
    name, dealt = cast.name(turn.claimer), view.dealt[turn.claimer]
    if not view.rules.questions.asked:
        return [
            t(
                "The hands were dealt face down. The chance that the claim is true is {chance}.",
                chance=t.percent(true),
            )
        ]
    if not true and view.turned[-1].rank in {card.rank for card in dealt}:
        return [t("{name} already laid every card of this rank, so it is a bluff.", name=name)]
    if not cast.players[turn.claimer].bot:
        # The rest of a friend's hand is not the coach's to spread.
        return [
            t("{name} got this rank face up, so the claim is true.", name=name)
            if true
            else t("{name} never got this rank, so it is a bluff.", name=name)
        ]
    cards = " ".join(words.rank_sign(t, card.rank) + SUIT_SIGNS[card.suit] for card in dealt)
    return [
        t("{name} got {cards} face up, so the claim is true.", name=name, cards=cards)
        if true
        else t("{name} got {cards} face up, so it is a bluff.", name=name, cards=cards)
    ]


def risks_apart(t: Translator, *risks: Quantity) -> list[str]:
    """The risks in per cent, with a decimal if two would look alike.

    The first that is simulated gets the word "about".
    """
    decimals = int(len({t.percent(risk.value) for risk in risks}) < len(risks))
    shown = [t.percent(risk.value, decimals) for risk in risks]
    for place, risk in enumerate(risks):
        if isinstance(risk, Estimate):
            shown[place] = t("about {figure}", figure=shown[place])
            break
    return shown


def with_margin(t: Translator, value: float, margin: float, decimals: int) -> str:
    """A figure ± its margin. A tiny margin is rounded up, so the figure does not pass for exact."""
    shown, reach = t.number(value, decimals), t.number(max(margin, 10.0**-decimals), decimals)
    return f"{shown}\N{NO-BREAK SPACE}±{reach}" if margin else shown


def assumptions(cast: Cast) -> str:
    # Imported here, as it needs NumPy, which the figures that this explains have loaded.
    from busstur.coach.weighing import ride_cost

    t = cast.t
    return t(
        "The coach assumes that the others play like counting bots, "
        "and that a ride costs about {n}.",
        n=cast.penalties(round(ride_cost(cast.rules).value)),
    )


def side_by_side(cast: Cast, turn: Turn, advice: Advice, own: Move | None) -> h.Node:
    if is_free_choice(turn, advice):
        return None
    t, moves = cast.t, compared(turn, advice, own)
    if turn.kind == "claim" and own in advice.sound:
        own = next(move for move in moves if move != PASS)
    first = [move for place, move in enumerate(moves) if place < _MOST_ROWS or move == own]
    rest = [move for move in moves if move not in first]

    def side_by_side(listed: Sequence[Move], label: str) -> h.Element:
        heading = [t("Move"), t("Risk of riding"), t("Penalties in all")]
        rows = [_row(cast, turn, advice, move, is_own=move == own) for move in listed]
        return data_table([heading, *rows], label)

    title, others = t("The moves compared"), t("The other moves")
    return h.section(".panel.game-compared", {"data-id": "compared"})[
        h.h2[title],
        side_by_side(first, title),
        h.details[h.summary[others], side_by_side(rest, others)] if rest else None,
        h.p[_on_laying(cast, advice)] if advice.lay else None,
        h.p(".muted")[cast.unit(f"{_source(t, advice.prospects[moves[0]])} {assumptions(cast)}")],
    ]


def _row(cast: Cast, turn: Turn, advice: Advice, move: Move, *, is_own: bool) -> list[h.Node]:
    t, prospect = cast.t, advice.prospects[move]
    if prospect.is_best:
        verdict = h.span(".tag.good")["★ ", t("best")]
    elif advice.is_mistake(move):
        verdict = h.span(".tag.bad")["✕ ", t("worse")]
    elif is_close(prospect) or move in advice.sound:
        verdict = h.span(".tag")["≈ ", t("as good")]
    else:
        verdict = h.span(".tag")[t("a trade-off")]
    yours = [" ", h.span(".tag")[t("your move")]] if is_own else None
    return [
        [h.span[name_of(cast, turn, advice, move)], " ", verdict, yours],
        [t.percent(prospect.risk.value, 1), _added(t, prospect.added_risk, 100)],
        [t.number(prospect.penalties.value, 1), _added(t, prospect.added_penalties, 1)],
    ]


def _added(t: Translator, added: Added, scale: int) -> h.Node:
    if not (added.value or added.margin):
        return None
    shown = with_margin(t, scale * float(added.value), scale * added.margin, 1)
    return [" ", h.small["+" * (added.value >= 0) + shown]]


def _source(t: Translator, best: Prospect) -> str:
    if isinstance(best.risk, Estimate):
        return t(
            "Simulated: the round was played out {n} times for each move. The small figures are "
            "what a move adds to the best one. Within the ± margin, that may be chance.",
            n=t.number(best.risk.trials),
        )
    return t(
        "The risks are exact: every way that the round can end was counted. "
        "The small figures are what a move adds to the best one."
    )


def _on_laying(cast: Cast, advice: Advice) -> str:
    t, lay = cast.t, advice.lay
    assert lay is not None
    return t(
        "Laying hands out {now}. Holding hands out {later} on average, "
        "with a {stuck} risk of being left with the card.",
        now=cast.amount(lay.lay),
        later=cast.amount(lay.hold, 2),
        stuck=t.percent(lay.stuck),
    )
