"""Exact odds for a user's function that has no `CallLookup`, from its call on every hand.

An answer is None where the hands are too many, or the function does not always answer alike.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from busstur.cards import DECK
from busstur.odds.bus import RowOdds, odds_from_lasting
from busstur.odds.bus.lookups import Bools, Hands, Ints, size
from busstur.odds.bus.steps import steps_of
from busstur.odds.every_hand import OutOfReach, Turn, Walk, seat_walk
from busstur.odds.own_calls import FIRST_CHECKS, Asked, calls_on_deals, deals_to_check
from busstur.odds.own_chance import GlobalChance
from busstur.rules import RowBus, Rules
from busstur.rules.asking import StrategyError
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import OwnStrategy

# Every three cards of 52 fit, so four questions do. More would take longer than an estimate.
_MOST_HANDS = 150_000


def own_row(function: OwnStrategy, bus: RowBus, ranking: Ranking) -> RowOdds | None:
    """A lone driver's attempt on a row that is dealt from the whole deck."""
    if not (turns := _turns(function, Walk(steps_of(bus), ranking))):
        return None
    lasting = [turn.chance("win") for turn in turns[bus.free_cards :]]
    lasting += [Fraction(0)] * (bus.length - len(lasting))
    return odds_from_lasting(lasting, tuple(map(bus.miss_cost, range(bus.length))))


def own_seat(function: OwnStrategy, rules: Rules) -> list[Turn] | None:
    """The turns of a player who sees no other hand during the questions."""
    return _turns(function, seat_walk(rules))


def own_ladder(function: OwnStrategy, rules: Rules) -> Fraction | None:
    """The points to expect, for a player who stops at the best moment."""
    if not (turns := _turns(function, replace(seat_walk(rules), ends_on_miss=True))):
        return None
    # Each hand's chance times its points if it is called, all out of the last turn's deals.
    deals, prizes = turns[-1].deals, rules.prizes[: len(turns)]
    points = turns[-1].ways_to("win").astype(object) * prizes[-1]
    for place in reversed(range(1, len(turns))):
        turn = turns[place]
        reached = turn.ways.astype(object) * size(turn.standing) * (deals // turn.deals)
        best = np.maximum(points, reached * prizes[place - 1])
        points = np.zeros(len(turns[place - 1].ways), object)
        np.add.at(points, turn.before, best)
    return Fraction(int(points.sum()), deals)


def _turns(function: OwnStrategy, walk: Walk) -> list[Turn] | None:
    asked = [(question, held) for held, question in enumerate(walk.steps) if question]
    try:
        with GlobalChance(0):
            return _checked_turns(function, replace(walk, most_hands=_MOST_HANDS), asked)
    except OutOfReach:
        return None
    except StrategyError as error:
        hand = np.array([[*map(DECK.index, error.hand)]], np.uint8)
    # A function that keeps notes may fail only because it was asked out of order. Any other fails
    # again when it is led to the hand as in a game.
    with GlobalChance(0):
        calls_on_deals(function, [each for each in asked if each[1] <= hand.size], hand)
    return None


def _checked_turns(function: OwnStrategy, walk: Walk, asked: Asked) -> list[Turn]:
    """Ask about every hand, and then check that random deals get the same calls again."""
    chance = np.random.default_rng(0)
    # By the number of cards held: all the hands, and the call on each.
    answers: dict[int, tuple[Hands, Ints]] = {}

    def caller(question: Question, hands: Hands, _: Ints) -> Bools:
        this, picked = [(question, hands.shape[1])], chance.integers(len(hands), size=FIRST_CHECKS)
        calls = calls_on_deals(function, this, hands)
        if (calls_on_deals(function, this, hands[picked]) != calls[picked]).any():
            raise OutOfReach
        answers[hands.shape[1]] = hands, calls[:, 0]
        chosen: Bools = calls == np.arange(len(question.calls))
        return chosen

    turns = list(walk.turns(caller))
    asked, (longest, _) = asked[: len(answers)], answers[max(answers)]
    picked = chance.integers(len(longest), size=deals_to_check(asked))
    again = calls_on_deals(function, asked, longest[picked])
    for held, calls in zip(reversed(answers), again.T[::-1], strict=True):
        if (calls != answers[held][1][picked]).any():
            raise OutOfReach
        picked = turns[held].before[picked]
    return turns
