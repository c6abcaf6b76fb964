"""The four questions, and the pub game that is nothing else."""

from collections.abc import Generator, Sequence
from functools import cache
from itertools import cycle

from busstur.cards import Card, CardSet
from busstur.cards.deck import BIT
from busstur.engine.events import Called, Gave, PubWon, Redrawn, Snapped
from busstur.engine.moves import AS_CALL, PASS, STOP, Ask, Choice, Move, Steps, Turn
from busstur.engine.state import State
from busstur.rules import Rules
from busstur.rules.questions import QUESTIONS, Question, outcome, penalty, right_call, winning_cards


class Stopped(Exception):
    """The table stopped the pub game."""


def play_questions(state: State) -> Steps:
    state.begin("questions")
    for seat, question in state.rules.questions.turns(state.seats):
        yield from _ask(state, seat, question)


def play_pub(state: State) -> Steps:
    state.begin("questions")
    for seat in cycle(state.seats):
        right = 0
        for question in QUESTIONS:
            right += yield from _ask(state, seat, question)
        if right == len(QUESTIONS):
            state.winner = seat
            state.events.append(PubWon(seat))
            return
        state.gather()


def hand_out(state: State, seat: int, amount: int) -> Steps:
    """A seat gives penalties to the others, in as many parts as it likes."""
    while amount and len(state.seats) > 1:
        move = yield Choice(seat, "give", _gifts(tuple(state.others(seat)), amount), amount)
        if move == STOP:
            raise Stopped
        # A table with a real deck need not say who got them.
        if move == PASS:
            return
        amount -= move.amount
        state.received[move.target] += move.amount
        state.events.append(Gave(seat, move.target, move.amount))


@cache
def _gifts(others: tuple[int, ...], most: int) -> tuple[Move, ...]:
    return tuple(Move("give", to, amount) for to in others for amount in range(1, most + 1))


def _ask(state: State, seat: int, question: Question) -> Generator[Turn | None, Move, bool]:
    rules, hand = state.rules.questions, tuple(state.hands[seat])
    stake = rules.stake(question)
    move = yield Ask(seat, "questions", question, hand, state.unseen, stake)
    if move == STOP:
        raise Stopped
    yield from state.learn(state.stock.order, state.stock.dealt)
    call, card = AS_CALL[move], _draw(state, seat, question)
    result = outcome(question, hand, call, card, state.rules.ace)
    cost = penalty(result, stake, rules.ties)
    state.hands[seat].append(card)
    state.unseen &= ~BIT[card]
    state.own[seat] += cost
    state.events.append(Called(seat, "questions", question, hand, call, card, result, cost))
    if result == "tie" and rules.ties == "snap":
        state.dealer_penalties += stake
        state.events.append(Snapped(stake))
    if result == "win" and rules.hands_out:
        yield from hand_out(state, seat, stake)
    return result == "win"


def _draw(state: State, seat: int, question: Question) -> Card:
    card = state.stock.draw()
    while is_redrawn(state.rules, question, state.hands[seat], card, state.unseen):
        state.events.append(Redrawn(seat, card))
        state.shuffle_back([card])
        card = state.stock.draw()
    return card


def is_redrawn(
    rules: Rules, question: Question, hand: Sequence[Card], card: Card, unseen: CardSet
) -> bool:
    """Whether this card is a tie that is shuffled back, as some other card can settle the call."""
    return (
        rules.questions.ties == "redraw"
        and right_call(question, hand, card, rules.ace) is None
        and any(cards & unseen for cards in winning_cards(question, hand, rules.ace).values())
    )
