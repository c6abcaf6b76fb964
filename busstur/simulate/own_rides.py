"""Rides by a user's function or a slow count, asked for every card. The engine plays them."""

import random
from collections.abc import Iterator
from itertools import count

import numpy as np

from busstur.bots.playing import play_bots
from busstur.engine import Game, Player
from busstur.engine.events import RideEnded
from busstur.engine.game import MAX_MOVES
from busstur.rules import Rules
from busstur.rules.asking import never_finishes
from busstur.rules.strategies import GivenStrategy
from busstur.simulate.allowance import Allowance
from busstur.simulate.deals import RideBatch, rides_of_one_seat

# The engine takes about as long over a move as two calls take elsewhere.
_CALLS_A_MOVE = 2


def own_rides(
    strategy: GivenStrategy, rules: Rules, seed: int, allowance: Allowance
) -> Iterator[RideBatch]:
    seeds, drivers = random.Random(seed), [Player(bot=strategy)] * rules.bus.drivers
    for done in count():
        game = Game(rules, drivers, seed=seeds.getrandbits(64))
        play_bots(game, limit=MAX_MOVES)
        if not game.is_over:
            raise never_finishes()
        ends = sorted(
            (event for event in game.events if isinstance(event, RideEnded)),
            key=lambda end: end.seat,
        )
        yield rides_of_one_seat(
            np.array([[end.attempts] for end in ends]),
            np.array([[end.penalties] for end in ends]),
            np.array([[end.end == "finished"] for end in ends]),
            done,
        )
        if allowance.is_spent_after(len(game.history) * _CALLS_A_MOVE):
            return
