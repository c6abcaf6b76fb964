"""The coach's advice, in words and pictures."""

from typing import Literal

import htpy as h

from busstur.coach.advice import Advice
from busstur.engine import Ask, Move, Turn
from busstur.engine.moves import AS_CALL
from busstur.i18n import mark
from busstur.ui.game.cast import Cast
from busstur.ui.game.prompts import move_name
from busstur.ui.kit import words
from busstur.ui.kit.reasons import call_counts, deck_grid

_COSTS = {
    "card": mark("On average, “{move}” costs you {n} more on this card."),
    "ride": mark("On average, “{move}” costs you {n} more over the ride."),
    "handed-out": mark("On average, “{move}” hands out {n} less."),
    "difference": mark("On average, “{move}” leaves you {n} worse off against the other player."),
}


def best_names(cast: Cast, turn: Turn, advice: Advice) -> list[str]:
    return list(dict.fromkeys(move_name(cast, turn, move) for move in advice.best))


def best_moves(cast: Cast, turn: Turn, advice: Advice) -> str:
    t, names = cast.t, best_names(cast, turn, advice)
    if len(names) == 1:
        return t("Best move: {move}.", move=names[0])
    return t("Equally good: {calls}.", calls=t.all_of(names))


def cost_of(cast: Cast, turn: Turn, advice: Advice, move: Move) -> str:
    t = cast.t
    cost = cast.amount(advice.costs[move], 2)
    return t(_COSTS[advice.objective], move=move_name(cast, turn, move), n=cost)


def reason(cast: Cast, turn: Turn, advice: Advice) -> str:
    """Why, in a sentence."""
    t = cast.t
    if isinstance(turn, Ask) and turn.known:
        return t(
            "This card has been face up: it is the {card}.", card=words.card_name(t, turn.known)
        )
    if advice.odds:
        call = AS_CALL[advice.best[0]]
        count = words.count_of(t, advice.odds[call])
        if call not in advice.odds.best:
            return t("It wins with only {count} cards, but helps later in the row.", count=count)
        return t("It wins with {count} cards.", count=count)
    if advice.lay:
        return t(
            "Laying hands out {now}. Holding hands out {later} on average, "
            "with a {stuck} risk of being left with the card.",
            now=cast.amount(advice.lay.lay),
            later=cast.amount(advice.lay.hold, 2),
            stuck=t.percent(advice.lay.stuck),
        )
    assert advice.mix is not None
    return t(
        "If nobody remembers the hands, best play bluffs {bluff} of the time "
        "and calls {call} of the claims.",
        bluff=t.percent(advice.mix.bluff),
        call=t.percent(advice.mix.call),
    )


def remark(tone: Literal["good", "bad", "hint"], headline: str, detail: str) -> h.Element:
    sign = {"good": "✓", "bad": "✕", "hint": "!"}[tone]
    return h.div(f".verdict.game-news.{tone}", {"data-id": "remark"})[
        h.span(".sign", {"aria-hidden": "true"})[sign], h.p[h.strong[headline], h.span[detail]]
    ]


def counted(cast: Cast, advice: Advice, move: Move | None = None) -> h.Node:
    """The deck behind the advice on a call. `move` is the player's own."""
    t, odds = cast.t, advice.odds
    if odds is None:
        return None
    best = AS_CALL[advice.best[0]]
    finishes = t.all_of(
        f"{words.call_name(t, call)} {t.percent(chance, 2)}"
        for call, chance in advice.finish.items()
    )
    return h.section(".panel", {"data-id": "counted"})[
        h.h2[t("Count the cards: {call}", call=words.call_name(t, best))],
        deck_grid(t, odds, best),
        call_counts(t, odds, AS_CALL[move] if move else None),
        h.p(".muted")[t("The chance to clear the row from here: {chances}.", chances=finishes)]
        if advice.finish
        else None,
    ]
