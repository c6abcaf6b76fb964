"""The ride, along a row or up a pyramid, and what a miss does to its cards."""

from busstur.cards import Card
from busstur.cards.deck import BIT
from busstur.engine.events import Called, Climbed, Gathered, Restarted, RideEnded
from busstur.engine.moves import AS_CALL, STOP, Ask, Choice, Steps, aimed
from busstur.engine.state import RideState, State
from busstur.rules.bus import (
    MAX_MISSES_AT_ONE_PLACE,
    MIN_STOCK,
    MISS_PENALTY,
    PYRAMID_BUS_ROWS,
    RideEnd,
    climb_penalty,
    longest_row,
)
from busstur.rules.questions import outcome, question_at

_CLIMBS = [aimed("turn", range(width)) for width in PYRAMID_BUS_ROWS]


def play_bus(state: State) -> Steps:
    state.begin("bus")
    bus = state.rules.bus
    in_a_row = bus.shape == "row"
    takes_all = not in_a_row or bus.growing or bus.drivers > 1 or len(state.stock) < MIN_STOCK
    if takes_all and len(state.stock) < len(state.deck):
        state.gather()
    size = bus.length if in_a_row else sum(PYRAMID_BUS_ROWS)
    state.rides = [RideState(seat, state.stock.deal(size)) for seat in state.drivers]
    attempt = _attempt_row if in_a_row else _climb
    while any(ride.end is None for ride in state.rides):
        for ride in state.rides:
            if ride.end is None:
                yield from attempt(state, ride)


def _attempt_row(state: State, ride: RideState) -> Steps:
    seat, length, ace = ride.seat, len(ride.cards), state.rules.ace
    ride.attempts += 1
    hand: tuple[Card, ...] = ()
    for place in range(length):
        question = question_at(place)
        known = ride.cards[place] if ride.known and ride.cards[place] in ride.known else None
        move = yield Ask(seat, "bus", question, hand, state.unseen, MISS_PENALTY, known, length)
        if move == STOP:
            return _stop(state, ride)
        yield from state.learn(ride.cards, place)
        call, card = AS_CALL[move], _turn(state, ride, place)
        result = outcome(question, hand, call, card, ace)
        cost = 0 if result == "win" else MISS_PENALTY
        state.events.append(Called(seat, "bus", question, hand, call, card, result, cost))
        if cost:
            return _restart(state, ride, cost)
        hand += (card,)
    return _end(state, ride, "finished")


def _climb(state: State, ride: RideState) -> Steps:
    ride.attempts += 1
    for row, moves in enumerate(_CLIMBS):
        move = yield Choice(ride.seat, "climb", moves)
        if move == STOP:
            return _stop(state, ride)
        place = sum(PYRAMID_BUS_ROWS[:row]) + move.target
        yield from state.learn(ride.cards, place)
        card = _turn(state, ride, place)
        cost = climb_penalty(card)
        state.events.append(Climbed(ride.seat, row, move.target, card, cost))
        if cost:
            return _restart(state, ride, cost)
    return _end(state, ride, "finished")


def _turn(state: State, ride: RideState, place: int) -> Card:
    card = ride.cards[place]
    ride.turned.append(place)
    state.unseen &= ~BIT[card]
    return card


def _end(state: State, ride: RideState, end: RideEnd) -> None:
    ride.end = end
    state.events.append(RideEnded(ride.seat, end, ride.attempts, ride.penalties))


def _stop(state: State, current: RideState) -> None:
    if not current.turned:
        current.attempts -= 1
    for ride in state.rides:
        if ride.end is None:
            _end(state, ride, "stopped")


def _restart(state: State, ride: RideState, cost: int) -> None:
    bus = state.rules.bus
    ride.penalties += cost
    added = int(bus.growing)
    if added and len(ride.cards) >= longest_row(bus, len(state.deck)):
        _end(state, ride, "unfinished")
        return
    match bus.restart:
        case "redeal":
            anew = True
        case "keep":
            anew = _count_miss(ride) == MAX_MISSES_AT_ONE_PLACE
        case "discard":
            anew = len(state.stock) < len(ride.turned) + added
    if anew:
        _deal_anew(state, ride)
    elif bus.restart == "keep":
        _replace_missed(state, ride)
    else:
        _replace_turned(state, ride)
    if added:
        ride.cards.append(state.stock.draw())
    ride.turned = []
    state.events.append(Restarted(ride.seat, anew))


def _count_miss(ride: RideState) -> int:
    place = ride.turned[-1]
    ride.misses_running = ride.misses_running + 1 if place == ride.last_miss else 1
    ride.last_miss = place
    return ride.misses_running


def _deal_anew(state: State, ride: RideState) -> None:
    state.shuffle_back(ride.cards + state.discards)
    if state.rules.bus.restart == "discard":
        state.discards = []
        state.events.append(Gathered(len(state.stock)))
    ride.cards = state.stock.deal(len(ride.cards))
    ride.known.clear()
    ride.last_miss = None


def _replace_missed(state: State, ride: RideState) -> None:
    place = ride.turned[-1]
    ride.known.update(ride.cards[:place])
    ride.known.discard(ride.cards[place])
    state.shuffle_back([ride.cards[place]])
    ride.cards[place] = state.stock.draw()


def _replace_turned(state: State, ride: RideState) -> None:
    for place in ride.turned:
        state.discards.append(ride.cards[place])
        ride.cards[place] = state.stock.draw()
