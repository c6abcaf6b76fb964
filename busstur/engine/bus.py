"""The ride on each kind of bus."""

from collections.abc import Callable
from functools import cache, partial
from typing import assert_never

from busstur.cards import Card
from busstur.cards.deck import BIT
from busstur.engine.events import (
    Called,
    Climbed,
    Gathered,
    LineTurned,
    Restarted,
    Revealed,
    RideEnded,
)
from busstur.engine.moves import AS_CALL, STOP, TURN, Ask, Choice, Move, Steps, aimed
from busstur.engine.restarts import lay_out_again
from busstur.engine.state import RideState, State
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus
from busstur.rules.bus import RideEnd, face_value, takes_all_cards
from busstur.rules.questions import outcome


def play_bus(state: State) -> Steps:
    state.begin("bus")
    bus = state.rules.bus
    attempt: Callable[[State, RideState], Steps]
    match bus:
        case RowBus():
            size, attempt = bus.free_cards + bus.length, partial(_along_row, bus)
        case PyramidBus():
            size, attempt = sum(bus.rows), partial(_climb, bus)
        case LineBus():
            size, attempt = bus.length, _along_line
        case PilesBus():
            size, attempt = bus.length, partial(_across_piles, bus)
        case _:
            assert_never(bus)
    if takes_all_cards(bus, len(state.stock)) and len(state.stock) < len(state.deck):
        state.gather()
    state.rides = [RideState(seat, state.stock.deal(size)) for seat in state.drivers]
    while any(ride.end is None for ride in state.rides):
        for ride in state.rides:
            if ride.end is None:
                ride.attempts += 1
                yield from attempt(state, ride)


def _along_row(bus: RowBus, state: State, ride: RideState) -> Steps:
    free, cards = bus.free_cards, ride.cards
    length = len(cards) - free
    if free:
        yield from _reveal(state, ride, free)
        ride.turned += range(free)
    hand = tuple(cards[:free])
    for place in range(length):
        at, stake = free + place, bus.miss_cost(place)
        known = cards[at] if ride.known and cards[at] in ride.known else None
        ask = Ask(
            ride.seat, "bus", bus.question(place), hand, state.unseen, stake, place, known, length
        )
        move = yield ask
        if move == STOP:
            return _stop(state, ride, place)
        yield from state.learn(cards, at)
        card = _turn(state, ride, at)
        if not _settle(state, ride, ask, move, card):
            if bus.growing and length >= bus.longest(state.rules.deck):
                return _end(state, ride, "unfinished")
            return _restart(state, ride, anew=lay_out_again(state, ride, bus))
        hand += (card,)
    return _end(state, ride, "finished")


def _climb(bus: PyramidBus, state: State, ride: RideState) -> Steps:
    for row, width in enumerate(bus.rows):
        move = yield Choice(ride.seat, "climb", _picks(width))
        if move == STOP:
            return _stop(state, ride, row)
        place = sum(bus.rows[:row]) + move.target
        yield from state.learn(ride.cards, place)
        card = _turn(state, ride, place)
        cost = bus.cost(card, row)
        ride.penalties += cost
        state.events.append(Climbed(ride.seat, row, move.target, card, cost))
        if cost:
            return _restart(state, ride, anew=lay_out_again(state, ride, bus))
    return _end(state, ride, "finished")


def _along_line(state: State, ride: RideState) -> Steps:
    while (place := len(ride.turned)) < len(ride.cards):
        if (yield Choice(ride.seat, "line", (TURN,))) == STOP:
            return _stop(state, ride, place)
        yield from state.learn(ride.cards, place)
        card = _turn(state, ride, place)
        cost = face_value(card)
        added = state.stock.deal(min(cost, len(state.stock)))
        ride.cards += added
        ride.penalties += cost
        state.events.append(LineTurned(ride.seat, place, card, cost, len(added)))
    return _end(state, ride, "finished")


def _across_piles(bus: PilesBus, state: State, ride: RideState) -> Steps:
    tops = ride.cards
    if ride.attempts == 1:
        yield from _reveal(state, ride, len(tops))
    for place, top in enumerate(tops):
        if not state.stock:
            state.shuffle_back(state.discards)
            state.discards = []
            state.events.append(Gathered(len(state.stock)))
        stake = bus.miss_cost(place)
        ask = Ask(
            ride.seat, "bus", bus.question, (top,), state.unseen, stake, place, None, len(tops)
        )
        move = yield ask
        if move == STOP:
            return _stop(state, ride, place)
        yield from state.learn(state.stock.order, state.stock.dealt)
        tops[place] = state.stock.draw()
        state.discards.append(top)
        if not _settle(state, ride, ask, move, _turn(state, ride, place)):
            return _restart(state, ride, anew=False)
    return _end(state, ride, "finished")


@cache
def _picks(width: int) -> tuple[Move, ...]:
    return aimed("turn", range(width))


def _reveal(state: State, ride: RideState, count: int) -> Steps:
    for place in range(count):
        yield from state.learn(ride.cards, place)
        state.unseen &= ~BIT[ride.cards[place]]
    state.events.append(Revealed(ride.seat, tuple(ride.cards[:count])))


def _turn(state: State, ride: RideState, place: int) -> Card:
    card = ride.cards[place]
    ride.turned.append(place)
    state.unseen &= ~BIT[card]
    return card


def _settle(state: State, ride: RideState, ask: Ask, move: Move, card: Card) -> bool:
    """Settle a call on the bus, and tell whether it was right. A tie is a plain miss."""
    call, question, hand = AS_CALL[move], ask.question, ask.hand
    result = outcome(question, hand, call, card, state.rules.ranking)
    cost = 0 if result == "win" else ask.stake
    ride.penalties += cost
    state.events.append(Called(ask.seat, "bus", question, hand, call, card, result, cost))
    return not cost


def _restart(state: State, ride: RideState, *, anew: bool) -> None:
    ride.turned = []
    state.events.append(Restarted(ride.seat, anew))


def _end(state: State, ride: RideState, end: RideEnd) -> None:
    ride.end = end
    state.events.append(RideEnded(ride.seat, end, ride.attempts, ride.penalties))


def _stop(state: State, current: RideState, moves_made: int) -> None:
    if not moves_made:
        current.attempts -= 1
    for ride in state.rides:
        if ride.end is None:
            _end(state, ride, "stopped")
