"""Exact odds for a user's function that is no table, from its call on every hand.

Each answer is None where that is out of reach, or where the function does not always answer alike.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from busstur.odds.bus import RowOdds, odds_from_lasting
from busstur.odds.bus.steps import steps_of
from busstur.odds.bus.tables import Bools, Hands, Ints, size
from busstur.odds.every_hand import Turn, Walk, seat_walk
from busstur.odds.own_survey import OutOfReach, Survey
from busstur.rules import RowBus, Rules
from busstur.rules.asking import StrategyError
from busstur.rules.questions import Question, Ranking


class _ReadsSuits(Exception):
    """One card cannot stand for its rank after all."""


def own_row(survey: Survey, bus: RowBus, ranking: Ranking) -> RowOdds | None:
    """A lone driver's attempt on a row that is dealt from the whole deck."""
    if not (turns := _turns(survey, Walk(steps_of(bus), ranking))):
        return None
    lasting = [turn.chance("win") for turn in turns[bus.free_cards :]]
    lasting += [Fraction(0)] * (bus.length - len(lasting))
    return odds_from_lasting(lasting, tuple(map(bus.miss_cost, range(bus.length))))


def own_seat(survey: Survey, rules: Rules) -> list[Turn] | None:
    """The questions, where any other hands are a random draw."""
    return _turns(survey, seat_walk(rules))


def own_ladder(survey: Survey, rules: Rules) -> Fraction | None:
    """The points to expect, for a player who stops at the best moment."""
    if not (turns := _turns(survey, replace(seat_walk(rules), ends_on_miss=True))):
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


def _turns(survey: Survey, walk: Walk) -> list[Turn] | None:
    def caller(question: Question, hands: Hands, _: Ints) -> Bools:
        calls = survey.calls(question, hands)
        if walk.by_rank and survey.reads_suits:
            raise _ReadsSuits
        chosen: Bools = calls[:, None] == np.arange(len(question.calls))
        return chosen

    about_ranks = all(asked.looks_at == "order" for asked in walk.steps if asked)
    for by_rank in (True, False) if about_ranks else (False,):
        walk = replace(walk, by_rank=by_rank)
        try:
            turns = list(walk.turns(caller))
            survey.confirm()
        except _ReadsSuits:
            continue
        except OutOfReach:
            break
        except StrategyError as error:
            # One that strikes cards off a list of its own fails only when asked out of order.
            if survey.answers_in_order(walk.steps, error.hand):
                break
            raise
        return turns
    return None
