"""What the real-deck companion shows: the next question, the last card and the count."""

from fractions import Fraction

import htpy as h

from busstur.cards import DECK, Cards
from busstur.coach.advice import odds_of
from busstur.engine import Ask, Companion
from busstur.i18n import Translator
from busstur.odds.calls import Odds
from busstur.present import words
from busstur.present.cards import card_back, card_face, small_cards
from busstur.present.controls import panel
from busstur.present.reasons import call_counts, deck_grid
from busstur.rules.bus import climb_penalty

_HEADING = h.h2(".question", {"data-focus": True}, tabindex="-1")


def _row_is_turned(count: Companion, ask: Ask) -> bool:
    bus = count.rules.bus
    return ask.phase == "bus" and not bus.growing and len(ask.hand) >= bus.length


def _asked(count: Companion) -> Ask | None:
    ask = count.turn
    return None if ask is None or _row_is_turned(count, ask) else ask


def _no_question(t: Translator, count: Companion) -> str:
    return t("That was the last card of the row.") if count.turn else t("No cards are left.")


def _whose(t: Translator, ask: Ask) -> str:
    if ask.phase == "bus":
        return t("On the bus, card {n}", n=len(ask.hand) + 1)
    return t("Player {n}", n=ask.seat + 1)


def _advice(t: Translator, odds: Odds) -> str:
    best = odds.calls[odds.best[0]]
    return f"{words.best_calls(t, odds.best)} {words.count_of(t, best)} ({t.percent(best.win)})"


def spoken_turn(t: Translator, count: Companion) -> str:
    if not (ask := _asked(count)):
        return _no_question(t, count)
    advice = _advice(t, odds_of(ask, count.rules))
    return f"{_whose(t, ask)}: {words.question_text(t, ask.question)} {advice}"


def next_question(t: Translator, count: Companion) -> h.Node:
    """Of one height whatever is asked, so that the keys below stay under the thumb."""
    if not (ask := _asked(count)):
        return h.div(".companion-turn")[_HEADING[_no_question(t, count)]]
    hand = ask.hand[-3:]
    return h.div(".companion-turn")[
        h.p[_whose(t, ask)],
        _HEADING[words.question_text(t, ask.question)],
        h.div(".small-cards")[[card_face(t, card, small=True) for card in hand], card_back(t)],
        h.p(".companion-advice")[_advice(t, odds_of(ask, count.rules))],
    ]


def without_question(t: Translator) -> h.Node:
    return h.div(".companion-turn")[
        _HEADING[t("Which card was turned?")],
        h.div(".small-cards")[card_back(t)],
        h.p[t("It is counted as seen, and answers no question.")],
    ]


def understood_text(t: Translator, count: Companion, cards: Cards) -> str:
    text = t("Entered: {cards}.", cards=words.card_names(t, cards))
    if cards[-1] not in count.seen:
        return text + " " + t("Same rank: shuffle it back and draw again.")
    return text


def understood(t: Translator, count: Companion, cards: Cards) -> h.Node:
    if not cards:
        return h.p[t("Turn a card, and tap its rank and its suit.")]
    return [small_cards(t, cards), h.p[understood_text(t, count, cards)]]


def the_count(t: Translator, count: Companion) -> h.Element:
    title = t("Left in the deck: {n}", n=len(DECK) - len(count.seen))
    if not (ask := _asked(count)):
        return panel(title, small_cards(t, count.seen))
    odds = odds_of(ask, count.rules)
    return panel(
        title,
        call_counts(t, odds),
        h.h3[t("Count the cards: {call}", call=words.call_name(t, odds.best[0]))],
        deck_grid(t, odds, odds.best[0]),
        _climbing(t, count.seen) if count.rules.bus.shape == "pyramid" else None,
    )


def _climbing(t: Translator, seen: Cards) -> h.Element:
    left = [card for card in DECK if card not in seen]
    stopping = Fraction(sum(bool(climb_penalty(card)) for card in left), len(left))
    return h.p(".muted")[
        t(
            "On the pyramid bus, the chance that the next card ends the climb is {chance}.",
            chance=words.exact_chance(t, stopping),
        )
    ]
