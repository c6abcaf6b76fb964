"""Measures the yardstick on rounds among counting bots: `python -m busstur.training.measuring`."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from statistics import fmean

import numpy as np

from busstur.bots.playing import bot_calls, bot_move
from busstur.bots.playout.dice import RandomWays
from busstur.bots.playout.driver import rides
from busstur.bots.playout.endings import play_out
from busstur.bots.playout.questions import ask_the_rest
from busstur.bots.playout.tables import Points, TableCopies
from busstur.coach.advice import odds_of
from busstur.coach.weighing import ride_cost
from busstur.engine import Ask, Game, View
from busstur.odds.arrays.chance import Flags
from busstur.rules import Rules
from busstur.rules.strategies import BotName, named_strategy
from busstur.training.choices import advice_among, mistake_costs, rated_choice
from busstur.training.decisions import KINDS, DecisionKind, Rated, rated_call
from busstur.training.giving import GIVING_PLAYERS, GIVING_RULES, counting_table
from busstur.training.rating import share_lost
from busstur.training.yardstick import YARDSTICK_FILE, GivingRule, Yardstick

# From a rival's penalties and seat, and one's own seat: the rival with the highest figure gets all.
Preference = Callable[[Points, int, int], Points]
PREFERENCES: dict[GivingRule, Preference] = {
    "fewest": lambda penalties, _seat, _own: -penalties,
    "anyone": lambda penalties, _seat, _own: 0 * penalties,
    "most": lambda penalties, _seat, _own: penalties,
    "most-then-last": lambda penalties, seat, _own: 100 * penalties + seat,
}
# How often each is asked for a gift. The expert seldom changes its mind, and takes long.
_ASKED: dict[BotName, int] = {"guess": 60, "basic": 60, "counting": 60, "expert": 1}
_SWING_WAYS = 500


class _GivingBy(TableCopies):
    def __init__(self, view: View, dice: RandomWays, preference: Preference) -> None:
        super().__init__(view, 1, dice, keeps_score=True)
        self._preference = preference

    def victim(self, seat: int) -> Flags:
        if seat != self.me:
            return super().victim(seat)
        others = [other for other in self.view.order if other != seat]
        liked = np.array([self._preference(self.penalties[each], each, seat) for each in others])
        picked = np.zeros(self.shape, np.bool_)
        picked[others] = self.dice.one_of(liked == liked.max(axis=0))
        return picked


def risks_by_seat(
    preference: Preference, ways: int, rules: Rules = GIVING_RULES, players: int = GIVING_PLAYERS
) -> list[float]:
    """The risk of riding for one who counts and gives so, under rules without a pyramid."""
    risks = []
    for seat in range(players):
        tables = _GivingBy(Game(rules, players).view(seat), RandomWays(ways, seat), preference)
        ask_the_rest(tables)
        risks.append(float(rides(tables, ())[seat].mean()))
    return risks


def _swing(view: View, seat: int, stake: int, seed: int) -> float:
    """How many more penalties a round would have cost if the call just won had been missed."""
    scores = list(view.scores)
    scores[seat] = scores[seat]._replace(own=scores[seat].own + stake)
    missed, ride = replace(view, turn=None, scores=tuple(scores)), ride_cost(view.rules).value
    endings = (play_out(each, RandomWays(_SWING_WAYS, seed)) for each in (view, missed))
    won, lost = (float((e.penalties[seat] + ride * e.rides[seat]).mean()) for e in endings)
    return lost - won


def _positions(bot: BotName, rounds: int, seed: int) -> Iterator[Game]:
    """Yield the game at every call and at the bot's own gifts. The bot takes each seat in turn."""
    rng = random.Random(seed)
    for number in range(rounds):
        game = counting_table(rng, seat := number % GIVING_PLAYERS, bot)
        while game.phase == "questions" and (turn := game.turn):
            if isinstance(turn, Ask) or turn.seat == seat:
                yield game
            game.play(bot_move(game))


def _shares_lost(bot: BotName, rounds: int, seed: int) -> dict[DecisionKind, float]:
    made: defaultdict[DecisionKind, list[Rated]] = defaultdict(list)
    for game in _positions(bot, rounds, seed):
        turn = game.turn
        assert turn is not None
        if isinstance(turn, Ask):
            odds = odds_of(turn, game.rules)
            calls = bot_calls(named_strategy(bot), turn, game.rules)
            ways = [rated_call(odds, call) for call in calls]
        else:
            advice = advice_among(game.view(turn.seat), turn.stake)
            ways = [rated_choice(advice, bot_move(game)) for _ in range(_ASKED[bot])]
        if found := [each for each in ways if each]:
            made[found[0].kind].append(found[0]._replace(cost=fmean(each.cost for each in found)))
    return {kind: share_lost(made[kind]) for kind in KINDS if made[kind]}


def _weights(rounds: int, seed: int) -> dict[DecisionKind, float]:
    """Each kind of decision's share of what guessing would cost in a round, the ride included."""
    # The chance of winning that is given up, by kind and stake.
    chances: defaultdict[tuple[DecisionKind, int], float] = defaultdict(float)
    swings: defaultdict[int, list[float]] = defaultdict(list)
    lost = dict.fromkeys(KINDS, 0.0)
    for number, game in enumerate(_positions("counting", rounds, seed)):
        if isinstance(turn := game.turn, Ask):
            odds = odds_of(turn, game.rules)
            if call := rated_call(odds, odds.best[0]):
                chances[call.kind, turn.stake] += call.guess / GIVING_PLAYERS
        elif turn:
            view = game.view(turn.seat)
            costs = mistake_costs(advice_among(view, turn.stake), turn.stake)
            lost["gift"] += fmean(costs.values())
            swings[turn.stake].append(_swing(view, turn.seat, turn.stake, number))
    for (kind, stake), chance in chances.items():
        lost[kind] += chance * fmean(swings[stake])
    return {kind: lost[kind] / sum(lost.values()) for kind in KINDS if lost[kind]}


def measure(rounds: int, playouts: int, seed: int = 0) -> Yardstick:
    shares = {bot: _shares_lost(bot, rounds, seed) for bot in _ASKED}
    ways = playouts // GIVING_PLAYERS
    risks = {rule: fmean(risks_by_seat(liking, ways)) for rule, liking in PREFERENCES.items()}
    return Yardstick(_weights(rounds, seed), shares, risks, playouts)


if __name__ == "__main__":
    measured = json.dumps(asdict(measure(rounds=600, playouts=400_000)))
    rounded = json.loads(measured, parse_float=lambda figure: round(float(figure), 5))
    YARDSTICK_FILE.write_text(json.dumps(rounded, indent=1) + "\n", encoding="utf-8")
