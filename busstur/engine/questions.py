"""The questions, and the pub game and the ladder that are nothing else."""

from collections.abc import Generator
from functools import cache
from itertools import cycle

from busstur.cards import Card, CardSet
from busstur.cards.deck import BIT
from busstur.engine.events import Called, Gave, LadderEnded, PubWon, Redrawn, Snapped
from busstur.engine.moves import AS_CALL, GO_ON, PASS, STOP, Ask, Choice, Move, Steps, Turn
from busstur.engine.state import State
from busstur.rules import Rules
from busstur.rules.questions import cards_that_stand, outcome, penalty


class Stopped(Exception):
    """The table stopped the pub game."""


def play_questions(state: State) -> Steps:
    state.begin("questions")
    for seat, place in state.rules.turns(state.seats):
        yield from _ask(state, seat, place, state.rules.questions.stakes[place])


def play_pub(state: State) -> Steps:
    state.begin("questions")
    for seat in cycle(state.seats):
        all_right = True
        for place, stake in enumerate(state.rules.questions.stakes):
            all_right &= yield from _ask(state, seat, place, stake)
        if all_right:
            state.winner = seat
            state.events.append(PubWon(seat))
            return
        state.gather()


def play_ladder(state: State) -> Steps:
    state.begin("questions")
    [seat] = state.seats
    for place, prize in enumerate(state.rules.prizes):
        if place and (yield Choice(seat, "ladder", (GO_ON, STOP), state.prize)) == STOP:
            break
        # It is played for points, so a miss costs no penalty.
        state.prize = prize if (yield from _ask(state, seat, place, stake=0)) else 0
        if not state.prize:
            break
    state.events.append(LadderEnded(seat, state.prize))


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


def _ask(state: State, seat: int, place: int, stake: int) -> Generator[Turn | None, Move, bool]:
    rules, hand = state.rules.questions, tuple(state.hands[seat])
    question = rules.asked[place]
    ask = Ask(seat, "questions", question, hand, state.unseen, stake, place)
    move = yield ask
    if move == STOP:
        raise Stopped
    yield from state.learn(state.stock.order, state.stock.dealt)
    call, card = AS_CALL[move], _draw(state, ask)
    result = outcome(question, hand, call, card, state.rules.ranking)
    cost = penalty(result, stake, rules.ties)
    state.hands[seat].append(card)
    state.unseen &= ~BIT[card]
    state.own[seat] += cost
    state.events.append(Called(seat, "questions", question, hand, call, card, result, cost))
    if result == "tie" and rules.ties == "snap" and stake:
        state.dealer_penalties += stake
        state.events.append(Snapped(stake))
    if result == "win" and rules.hands_out:
        yield from hand_out(state, seat, stake)
    return result == "win"


def _draw(state: State, ask: Ask) -> Card:
    card = state.stock.draw()
    while is_redrawn(state.rules, ask, card, state.unseen):
        state.events.append(Redrawn(ask.seat, card))
        state.shuffle_back([card])
        card = state.stock.draw()
    return card


def is_redrawn(rules: Rules, ask: Ask, card: Card, unseen: CardSet) -> bool:
    ties = rules.questions.ties
    return not BIT[card] & cards_that_stand(ask.question, ask.hand, unseen, rules.ranking, ties)
