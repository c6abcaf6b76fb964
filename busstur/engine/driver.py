"""Picking who rides the bus."""

from collections import Counter
from collections.abc import Callable, Generator
from typing import Any

from busstur.cards import DECK, FULL_DECK
from busstur.cards.deck import BIT
from busstur.engine.events import Called, Cut, DriverChosen, Level, Voted
from busstur.engine.moves import AS_CALL, Ask, Choice, Move, Steps, Turn, aimed
from busstur.engine.state import State
from busstur.rules.questions import height, outcome

# Steps that narrow some seats down to those that may still have to drive.
_Narrowing = Generator[Turn, Move, list[int]]


def pick_drivers(state: State) -> Steps:
    state.begin("driver")
    for _ in range(state.rules.bus.drivers):
        seats = [seat for seat in state.seats if seat not in state.drivers]
        if len(seats) > 1:
            seats = yield from _leaders(state, seats)
        if state.rules.driver.tie_break == "highest-card":
            seats = _highest_cards(state, seats)
        while len(seats) > 1:
            seats = yield from _red_or_black(state, seats)
        state.drivers.append(seats[0])
        state.events.append(DriverChosen(seats[0]))


def _most(seats: list[int], measure: Callable[[int], Any]) -> list[int]:
    most = max(map(measure, seats))
    return [seat for seat in seats if measure(seat) == most]


def _leaders(state: State, seats: list[int]) -> _Narrowing:
    match state.rules.driver.pick:
        case "most-penalties":
            return _most(seats, lambda seat: state.own[seat] + state.received[seat])
        case "most-cards":
            return _most(seats, lambda seat: len(state.hands[seat]))
        case "vote":
            votes: Counter[int] = Counter()
            for voter in state.seats:
                move = yield Choice(voter, "vote", aimed("vote", sorted(set(seats) - {voter})))
                votes[move.target] += 1
                state.events.append(Voted(voter, move.target))
            return _most(seats, votes.__getitem__)


def _red_or_black(state: State, seats: list[int]) -> _Narrowing:
    state.events.append(Level(tuple(seats)))
    fresh, unseen = state.dealer.shuffle(list(DECK)), FULL_DECK
    missed = []
    for seat in seats:
        call = AS_CALL[(yield Ask(seat, "driver", "colour", (), unseen, 0))]
        card = fresh.draw()
        unseen &= ~BIT[card]
        result = outcome("colour", (), call, card, state.rules.ace)
        state.events.append(Called(seat, "driver", "colour", (), call, card, result, 0))
        if result != "win":
            missed.append(seat)
    return missed or seats


def _highest_cards(state: State, seats: list[int]) -> list[int]:
    def from_the_top(seat: int) -> list[int]:
        heights = [height(card.rank, state.rules.ace) for card in state.hands[seat]]
        return sorted(heights, reverse=True)

    if len(seats) > 1:
        state.events.append(Level(tuple(seats)))
        seats = _most(seats, from_the_top)
    while len(seats) > 1:
        seats = _cut(state, seats)
    return seats


def _cut(state: State, seats: list[int]) -> list[int]:
    cards = dict(zip(seats, state.dealer.shuffle(list(DECK)).deal(len(seats)), strict=True))
    state.events += [Cut(seat, card) for seat, card in cards.items()]
    return _most(seats, lambda seat: height(cards[seat].rank, state.rules.ace))
