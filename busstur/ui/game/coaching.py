"""The coach's advice, in words and pictures."""

import htpy as h

from busstur.coach.advice import Advice
from busstur.engine import Ask, Move, Turn, View
from busstur.engine.moves import AS_CALL, GO_ON, STOP
from busstur.ui.game import comparison
from busstur.ui.game.cast import Cast
from busstur.ui.game.prompts import move_name
from busstur.ui.kit import words
from busstur.ui.kit.reasons import call_counts, deck_grid

_MOST_NAMED = 4


def best_moves(cast: Cast, turn: Turn, advice: Advice, own: Move | None = None) -> str:
    t = cast.t
    if comparison.is_free_choice(turn, advice):
        return t("Give to whomever you like.")
    best = advice.best
    if advice.objective == "round":
        moves = comparison.compared(turn, advice)
        best = tuple(move for move in moves if move in best)
        if len(best) == len(moves):
            return t("It makes no difference.")
    names = [comparison.name_of(cast, turn, advice, move) for move in best[:_MOST_NAMED]]
    if len(names) == 1:
        return t("Best move: {move}.", move=names[0])
    if own and own not in advice.best:
        # Beside another move, "equally good" would read as "as good as yours".
        return t("Best move: {move}.", move=t.any_of(names))
    return t("Equally good: {calls}.", calls=t.all_of(names))


def explained(cast: Cast, view: View, advice: Advice, own: Move | None = None) -> tuple[str, str]:
    """The best move, and why. `own` is the player's move, and `view` theirs as they made it."""
    turn = view.turn
    assert turn is not None
    best = best_moves(cast, turn, advice, own)
    if advice.objective == "round":
        return best, comparison.why(cast, view, turn, advice, own)
    if turn.kind == "answer":
        costs = (_cost_of(cast, turn, advice, move) for move in turn.moves if advice.costs[move])
        return best, " ".join([*comparison.recalled(cast, view, advice), *costs])
    why = _reason(cast, turn, advice)
    if own and advice.is_mistake(own):
        return best, f"{why} {_cost_of(cast, turn, advice, own)}"
    return best, why


def grounds(cast: Cast, turn: Turn, advice: Advice, own: Move | None = None) -> h.Node:
    """A panel with the figures behind the advice."""
    if advice.objective == "round":
        return comparison.side_by_side(cast, turn, advice, own)
    return _counted(cast, advice, own)


def _cost_of(cast: Cast, turn: Turn, advice: Advice, move: Move) -> str:
    t = cast.t
    name, cost = move_name(cast, turn, move), advice.costs[move]
    n = cast.amount(cost, 2)
    if advice.objective == "points":
        return t("On average, “{move}” wins {n} points fewer.", move=name, n=t.number(cost, 2))
    if advice.objective == "ride":
        return t("On average, “{move}” costs you {n} more over the ride.", move=name, n=n)
    return t("On average, “{move}” costs you {n} more on this card.", move=name, n=n)


def _reason(cast: Cast, turn: Turn, advice: Advice) -> str:
    """One sentence on why the best move is best."""
    t = cast.t
    if isinstance(turn, Ask) and turn.known:
        return t(
            "This card has been face up: it is the {card}.", card=words.card_name(t, turn.known)
        )
    if advice.odds:
        call = AS_CALL[advice.best[0]]
        count = words.count_of(t, advice.odds[call])
        if call in advice.odds.best:
            return t("It wins with {count} cards.", count=count)
        if advice.points:
            return t("It wins with only {count} cards, but helps on the next steps.", count=count)
        return t("It wins with only {count} cards, but helps later in the row.", count=count)
    return t(
        "Stopping keeps {points}. Going on wins {n} on average, with best play.",
        points=cast.points(int(advice.points[STOP])),
        n=t.number(advice.points[GO_ON], 2),
    )


def _counted(cast: Cast, advice: Advice, move: Move | None) -> h.Node:
    """The deck behind the advice on a call. `move` is the player's own."""
    t, odds = cast.t, advice.odds
    if odds is None:
        return None
    best = [AS_CALL[each] for each in advice.best]
    finishes = t.all_of(
        f"{words.call_name(t, call)} {t.percent(chance, 2)}"
        for call, chance in advice.finish.items()
    )
    points = t.all_of(
        f"{words.call_name(t, AS_CALL[each])} {t.number(worth, 2)}"
        for each, worth in advice.points.items()
    )
    return h.section(".panel", {"data-id": "counted"})[
        h.h2[t("Count the cards: {call}", call=words.call_name(t, best[0]))],
        deck_grid(t, odds, best[0]),
        call_counts(t, odds, AS_CALL[move] if move else None, best=best),
        h.p(".muted")[t("The chance to clear the row from here: {chances}.", chances=finishes)]
        if advice.finish
        else None,
        h.p(".muted")[t("The points to expect with best play from here: {points}.", points=points)]
        if advice.points
        else None,
    ]
