"""The coach's advice, in words and pictures."""

from typing import Literal, assert_never

import htpy as h

from busstur.coach.advice import Advice
from busstur.engine import Ask, Move, Turn
from busstur.engine.moves import AS_CALL, GO_ON, STOP
from busstur.ui.game.cast import Cast
from busstur.ui.game.prompts import move_name
from busstur.ui.kit import words
from busstur.ui.kit.reasons import call_counts, deck_grid


def best_names(cast: Cast, turn: Turn, advice: Advice) -> list[str]:
    return list(dict.fromkeys(move_name(cast, turn, move) for move in advice.best))


def best_moves(cast: Cast, turn: Turn, advice: Advice) -> str:
    t, names = cast.t, best_names(cast, turn, advice)
    if len(names) == 1:
        return t("Best move: {move}.", move=names[0])
    return t("Equally good: {calls}.", calls=t.all_of(names))


def cost_of(cast: Cast, turn: Turn, advice: Advice, move: Move) -> str:
    t = cast.t
    name, cost = move_name(cast, turn, move), advice.costs[move]
    n = cast.amount(cost, 2)
    match advice.objective:
        case "card":
            return t("On average, “{move}” costs you {n} more on this card.", move=name, n=n)
        case "ride":
            return t("On average, “{move}” costs you {n} more over the ride.", move=name, n=n)
        case "round":
            return t("On average, “{move}” costs you {n} more in this round.", move=name, n=n)
        case "points":
            return t("On average, “{move}” wins {n} points fewer.", move=name, n=t.number(cost, 2))
        case other:
            assert_never(other)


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
        if call in advice.odds.best:
            return t("It wins with {count} cards.", count=count)
        if advice.points:
            return t("It wins with only {count} cards, but helps on the next steps.", count=count)
        return t("It wins with only {count} cards, but helps later in the row.", count=count)
    if advice.points:
        return t(
            "Stopping keeps {points}. Going on wins {n} on average, with best play.",
            points=cast.points(int(advice.points[STOP])),
            n=t.number(advice.points[GO_ON], 2),
        )
    if advice.lay:
        return t(
            "Laying hands out {now}. Holding hands out {later} on average, "
            "with a {stuck} risk of being left with the card.",
            now=cast.amount(advice.lay.lay),
            later=cast.amount(advice.lay.hold, 2),
            stuck=t.percent(advice.lay.stuck),
        )
    risk = t.percent(advice.prospects[advice.best[0]].risk.value)
    return t("Your risk of riding the bus is then about {risk}.", risk=risk)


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
