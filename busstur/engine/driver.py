"""Picking who rides the bus."""

from collections.abc import Callable, Generator
from typing import Any, assert_never

from busstur.cards.deck import BIT
from busstur.engine.events import Called, Cut, DriverChosen, Level, Voted
from busstur.engine.moves import AS_CALL, Ask, Choice, Move, Steps, Turn, aimed
from busstur.engine.state import State
from busstur.rules.questions import Question, outcome

# Steps that narrow some seats down to those that may still have to drive.
_Narrowing = Generator[Turn, Move, list[int]]


def pick_drivers(state: State) -> Steps:
    state.begin("driver")
    while seats := may_drive(state):
        if len(seats) > 1 and state.rules.driver.pick == "vote":
            seats = _highest_cards(state, (yield from _vote(state, seats)))
        else:
            seats = due_to_drive(state, seats)
        while len(seats) > 1:
            if state.rules.driver.tie_break == "highest-card":
                seats = _cut(state, seats)
            else:
                seats = yield from _red_or_black(state, seats)
        appoint(state, seats[0])


def may_drive(state: State) -> list[int]:
    """The seats to pick the next driver from: none once the bus has its drivers."""
    if len(state.drivers) == state.rules.bus.drivers:
        return []
    return [seat for seat in state.seats if seat not in state.drivers]


def due_to_drive(state: State, seats: list[int]) -> list[int]:
    """Whom the penalties and the hands point at. A vote or a tie-break must settle the rest."""
    match state.rules.driver.pick:
        case "most-penalties":
            seats = highest_by(seats, lambda seat: state.own[seat] + state.received[seat])
        case "most-cards":
            seats = highest_by(seats, lambda seat: len(state.hands[seat]))
        case "vote":
            return seats
        case other:
            assert_never(other)
    return _highest_cards(state, seats)


def appoint(state: State, seat: int) -> None:
    state.drivers.append(seat)
    state.votes = []
    state.events.append(DriverChosen(seat))


def highest_by(seats: list[int], measure: Callable[[int], Any]) -> list[int]:
    """The seats that are level at the highest measure, in the order given."""
    most = max(map(measure, seats))
    return [seat for seat in seats if measure(seat) == most]


def _vote(state: State, seats: list[int]) -> _Narrowing:
    for voter in state.seats:
        move = yield Choice(voter, "vote", aimed("vote", sorted(set(seats) - {voter})))
        state.votes.append(move.target)
        state.events.append(Voted(voter, move.target))
    return highest_by(seats, state.votes.count)


def _red_or_black(state: State, seats: list[int]) -> _Narrowing:
    state.events.append(Level(tuple(seats)))
    deck, question = state.rules.spare_deck, Question.COLOUR
    fresh, unseen = state.dealer.shuffle(list(deck.cards)), deck.bits
    missed = []
    for seat in seats:
        call = AS_CALL[(yield Ask(seat, "driver", question, (), unseen, 0))]
        card = fresh.draw()
        unseen &= ~BIT[card]
        result = outcome(question, (), call, card, state.rules.ranking)
        state.events.append(Called(seat, "driver", question, (), call, card, result, 0))
        if result != "win":
            missed.append(seat)
    return missed or seats


def _highest_cards(state: State, seats: list[int]) -> list[int]:
    def from_the_top(seat: int) -> list[int]:
        heights = [state.rules.ranking.height(card.rank) for card in state.hands[seat]]
        return sorted(heights, reverse=True)

    if len(seats) == 1 or state.rules.driver.tie_break != "highest-card":
        return seats
    state.events.append(Level(tuple(seats)))
    return highest_by(seats, from_the_top)


def _cut(state: State, seats: list[int]) -> list[int]:
    fresh = state.dealer.shuffle(list(state.rules.spare_deck.cards))
    cards = dict(zip(seats, fresh.deal(len(seats)), strict=True))
    state.events += [Cut(seat, card) for seat, card in cards.items()]
    return highest_by(seats, lambda seat: state.rules.ranking.height(cards[seat].rank))
