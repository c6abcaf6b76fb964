"""The pyramid between the questions and the bus: laying cards, or claiming to hold them."""

from busstur.cards import Card
from busstur.cards.deck import BIT
from busstur.engine.events import Answered, Claimed, Laid, Passed, PyramidTurned
from busstur.engine.moves import ACCEPT, CHALLENGE, LAY, PASS, Choice, Steps, aimed
from busstur.engine.questions import hand_out
from busstur.engine.state import State
from busstur.rules import PyramidRules
from busstur.rules.claims import claim_penalties


def play_pyramid(state: State, rules: PyramidRules) -> Steps:
    state.begin("pyramid")
    if state.hands_are_secret:
        for seat in state.seats:
            state.hands[seat] = state.stock.deal(state.rules.questions.deal)
    state.pyramid = state.stock.deal(len(rules.worths))
    take_turn = _lay if rules.kind == "lay" else _claim
    for place, worth in enumerate(rules.worths):
        yield from state.learn(state.pyramid, place)
        card = state.pyramid[place]
        state.pyramid_turned += 1
        state.unseen &= ~BIT[card]
        state.events.append(PyramidTurned(place, card, worth))
        # Every hand is asked: skipping those without the rank would give away who holds it.
        for seat in state.seats:
            yield from take_turn(state, seat, card.rank, worth)
    state.show_hands()


def _shed(state: State, seat: int, card: Card) -> None:
    state.hands[seat].remove(card)
    state.unseen &= ~BIT[card]
    state.laid.append((state.pyramid_turned - 1, seat, card))
    state.events.append(Laid(seat, card))


def _lay(state: State, seat: int, rank: int, worth: int) -> Steps:
    while state.hands[seat]:
        moves = (LAY, PASS) if state.may_hold(seat, rank) else (PASS,)
        move = yield Choice(seat, "lay", moves, worth)
        card = (yield from state.learn_held(seat, rank)) if move == LAY else None
        if card is None:
            state.events.append(Passed(seat))
            return
        _shed(state, seat, card)
        yield from hand_out(state, seat, worth)


def _claim(state: State, seat: int, rank: int, worth: int) -> Steps:
    while state.hands[seat]:
        move = yield Choice(seat, "claim", (*aimed("claim", state.others(seat)), PASS), worth)
        if move == PASS:
            state.events.append(Passed(seat))
            return
        state.events.append(Claimed(seat, move.target))
        answer = yield Choice(move.target, "answer", (ACCEPT, CHALLENGE), worth, seat)
        card, challenged = (yield from state.learn_held(seat, rank)), answer == CHALLENGE
        caught, taken = claim_penalties(worth, called=challenged, true=card is not None)
        state.own[seat] += caught
        state.received[move.target] += taken
        loser, cost = (seat, caught) if caught else (move.target, taken)
        state.events.append(Answered(move.target, seat, challenged, card is None, loser, cost))
        if card is None:
            return
        _shed(state, seat, card)
