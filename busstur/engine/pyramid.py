"""The pyramid between the questions and the bus: laying cards, or claiming to hold them."""

from busstur.cards import Card, card_set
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
    # The hands are shown, also those that were dealt face down.
    state.unseen &= ~card_set(card for hand in state.hands for card in hand)


def _held(state: State, seat: int, rank: int) -> Card | None:
    return next((card for card in state.hands[seat] if card.rank == rank), None)


def _shed(state: State, seat: int, card: Card) -> None:
    state.hands[seat].remove(card)
    state.unseen &= ~BIT[card]
    state.laid.append((state.pyramid_turned - 1, seat, card))
    state.events.append(Laid(seat, card))


def _lay(state: State, seat: int, rank: int, worth: int) -> Steps:
    while state.hands[seat]:
        card = _held(state, seat, rank)
        move = yield Choice(seat, "lay", (LAY, PASS) if card else (PASS,), worth)
        if card is None or move == PASS:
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
        card, challenged = _held(state, seat, rank), answer == CHALLENGE
        caught, taken = claim_penalties(worth, called=challenged, true=card is not None)
        state.own[seat] += caught
        state.received[move.target] += taken
        loser, cost = (seat, caught) if caught else (move.target, taken)
        state.events.append(Answered(move.target, seat, challenged, card is None, loser, cost))
        if card is None:
            return
        _shed(state, seat, card)
