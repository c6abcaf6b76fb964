"""What the real-deck companion shows: the next card, the table and the count."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import Cards, cards_in
from busstur.coach.advice import advise_call, odds_of
from busstur.engine import Ask, Companion, Move, Player
from busstur.engine.moves import AS_CALL
from busstur.odds.calls import Odds
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus
from busstur.rules.bus import face_value
from busstur.rules.questions import Call, Question
from busstur.ui.game import prompts
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.game.seats import seats
from busstur.ui.game.stage import stage
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_back, card_face, small_cards
from busstur.ui.kit.controls import Binding, panel, toggle
from busstur.ui.kit.reasons import call_counts, deck_grid

_MOST_COMPARED = max(question.compares for question in Question)
_HEADING = h.h2(".question", {"data-focus": True}, tabindex="-1")


def cast_of(t: Translator, count: Companion) -> Cast:
    return Cast(t, (Player(),) * count.players, count.rules)


def _whose(t: Translator, count: Companion) -> str:
    cast, position = cast_of(t, count), count.position
    view, mover = position.view, count.turn or position.turning or position.showing
    name = cast.name(mover.seat) if mover and not position.driver_is_open else ""
    if view.phase == "bus" and mover:
        return " · ".join(filter(None, [name, _place_on_bus(t, count, mover.seat)]))
    if view.phase == "pyramid" and not mover:
        place = t("Card {n} of {total}", n=len(view.turned) + 1, total=len(view.pyramid))
        return f"{t('Pyramid')} · {place}"
    return name


def _place_on_bus(t: Translator, count: Companion, seat: int) -> str:
    turning = count.position.turning
    ride = next(ride for ride in count.position.view.rides if ride.seat == seat)
    number = 1 + (turning.place if turning else ride.place)
    match bus := count.rules.bus:
        case RowBus():
            if turning:
                return t("Free card {n} of {total}", n=number, total=bus.free_cards)
            return t("On the bus, card {n}", n=number - bus.free_cards)
        case PyramidBus():
            return t("Turn a card in row {n}", n=ride.place + 1)
        case LineBus():
            return t("Card {n} of {total}", n=number, total=len(ride.rows[0]))
        case PilesBus():
            return t("Pile {n} of {total}", n=number, total=bus.length)
        case _:
            assert_never(bus)


def _question(t: Translator, count: Companion) -> str:
    view = count.position.view
    if count.turn or view.phase == "over":
        return prompts.headline(cast_of(t, count), Scene("turn", view))
    if count.position.showing:
        return t("Which card was laid?")
    return t("Which card was turned?") if count.position.possible else t("No cards are left.")


def next_odds(count: Companion) -> Odds | None:
    """The position to analyse. Where no question is due, it has only the cards seen."""
    if count.turn:
        return odds_of(count.turn, count.rules)
    has_cards = count.position.view.unseen
    return Odds(Question.COLOUR, Cards(), count.seen, count.rules) if has_cards else None


def _best_calls(count: Companion, odds: Odds) -> Sequence[Call]:
    """The likeliest calls or, on a ladder from a fresh shuffle, those worth most points."""
    ask = count.turn
    if ask and count.rules.game == "ladder" and len(count.seen) == len(ask.hand):
        return [AS_CALL[move] for move in advise_call(ask, count.rules).best]
    return odds.best


def _advice(t: Translator, count: Companion) -> str:
    if count.known:
        card = words.card_name(t, count.known)
        return t("This card has been face up: it is the {card}.", card=card)
    if count.turn:
        odds = odds_of(count.turn, count.rules)
        best = _best_calls(count, odds)
        first = odds[best[0]]
        return f"{words.best_calls(t, best)} {words.count_of(t, first)} ({t.percent(first.win)})"
    left = cards_in(count.position.possible)
    return _risk(t, count, left) if left and count.position.turning else ""


def _risk(t: Translator, count: Companion, left: Cards) -> str:
    """The chance that a card of the bus costs something, where no call is made on it."""

    def chance(costs: list[int]) -> str:
        return words.exact_chance(t, Fraction(sum(map(bool, costs)), len(left)))

    match bus := count.rules.bus:
        case PyramidBus():
            costs = [bus.cost(card, count.position.view.rides[0].place) for card in left]
            return t("The chance that it ends the climb is {chance}.", chance=chance(costs))
        case LineBus():
            costs = [face_value(card) for card in left]
            return t("The chance of a penalty is {chance}.", chance=chance(costs))
        case RowBus() | PilesBus():
            return ""
        case _:
            assert_never(bus)


def spoken_turn(t: Translator, count: Companion) -> str:
    whose = _whose(t, count) if count.position.possible else ""
    return " ".join(filter(None, [whose and f"{whose}:", _question(t, count), _advice(t, count)]))


def next_card(t: Translator, count: Companion, below: h.Node) -> h.Node:
    """The question about the next card. Its height is fixed, so the keys below never move."""
    hand, advice = count.turn.hand[-_MOST_COMPARED:] if count.turn else (), _advice(t, count)
    going_on = bool(count.position.possible)
    return h.div(".companion-turn")[
        h.p[_whose(t, count)] if going_on else None,
        _HEADING[_question(t, count)],
        h.div(".small-cards")[[card_face(t, card, small=True) for card in hand], card_back(t)]
        if going_on
        else None,
        h.p(".companion-advice")[advice] if advice else None,
        below,
    ]


def without_question(t: Translator) -> h.Node:
    return h.div(".companion-turn")[
        _HEADING[t("Which card was turned?")],
        h.div(".small-cards")[card_back(t)],
        h.p[t("It is counted as seen, and answers no question.")],
    ]


def calls(t: Translator, ask: Ask, told: Move | None, bind: Callable[[Move], Binding]) -> h.Node:
    return h.div(".companion-calls", {"aria-label": t("The player’s call")}, role="group")[
        [toggle(words.call_name(t, AS_CALL[move]), move == told, bind(move)) for move in ask.moves]
    ]


def understood_text(t: Translator, cards: Cards) -> str:
    return t("Entered: {cards}.", cards=words.card_names(t, cards))


def understood(t: Translator, cards: Cards, *, is_called: bool) -> h.Node:
    if not cards and is_called:
        return h.p[t("Tap the call, and then the card’s rank and suit.")]
    if not cards:
        return h.p[t("Tap the card’s rank and suit.")]
    return [
        small_cards(t, cards),
        h.p(class_={"unseen": len(cards) > 1})[understood_text(t, cards)],
    ]


def on_the_table(t: Translator, count: Companion) -> h.Node:
    """The bus or the ladder as it lies."""
    view = count.position.view
    if not (view.rides or view.rules.game == "ladder"):
        return None
    return stage(cast_of(t, count), Scene("turn", view, count.position.news))


def the_seats(t: Translator, count: Companion) -> h.Node:
    view = count.position.view
    if view.rules.game == "ladder":
        points = cast_of(t, count).points(count.points)
        return h.p(".panel")[t("Won so far: {points}", points=points)]
    if count.position.driver_is_open:
        view = replace(view, drivers=(), turn=None)
    return seats(cast_of(t, count), view, count.totals)


def the_count(t: Translator, count: Companion) -> h.Element:
    title = t("Left in the deck: {n}", n=count.position.view.unseen.bit_count())
    if not count.turn:
        return panel(title, small_cards(t, count.seen))
    odds = odds_of(count.turn, count.rules)
    best = _best_calls(count, odds)
    return panel(
        title,
        call_counts(t, odds, best=best),
        h.h3[t("Count the cards: {call}", call=words.call_name(t, best[0]))],
        deck_grid(t, odds, best[0]),
    )
