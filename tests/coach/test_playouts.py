"""The playouts, held against the engine."""

import random
from copy import copy
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from busstur import Game, Player
from busstur.bots.beliefs import claim_is_true
from busstur.bots.playing import bot_move
from busstur.bots.playout.dice import RandomWays, every_way
from busstur.bots.playout.endings import play_out
from busstur.cards.deck import BIT
from busstur.engine.dealer import Dealer, random_shuffle

COUNTING = Player(bot="counting")


def ending(game, rng):
    """The engine plays on from here, with the cards that nobody has seen in a new order."""
    twin, unseen = copy(game), game.view().unseen
    *earlier, last = (stock.order for stock in game.dealer.record)
    hidden = iter(rng.sample([card for card in last if BIT[card] & unseen], unseen.bit_count()))
    order = [next(hidden) if BIT[card] & unseen else card for card in last]
    twin.dealer, twin.bots_rng = Dealer(random_shuffle(rng), [*earlier, order]), rng
    twin.restart((move, None) for _, move, _ in game.history)
    while twin.phase != "bus":
        twin.play(bot_move(twin))
    return [(seat in twin.drivers, score.total) for seat, score in enumerate(twin.scores)]


@pytest.mark.parametrize(
    ("rules", "options", "moves"),
    [
        ("norwegian", {"drivers": 2, "ties": "snap", "ace": "low"}, 6),
        ("norwegian", {"driver": "vote", "drivers": 2, "order": "by-question"}, 9),
        ("norwegian", {"pyramid": "bluff", "rows": 3, "driver": "most-penalties"}, 4),
    ],
)
def test_playouts_end_as_the_engines_counting_bots_do(rules, options, moves):
    game, rng, games = Game(rules, [COUNTING] * 3, seed=3, **options), random.Random(1), 400
    for _ in range(moves):
        game.play(bot_move(game))
    played = np.array([ending(game, rng) for _ in range(games)], float)
    rides, penalties = (
        each.mean(axis=(1, 2)) for each in play_out(game.view(), RandomWays(20_000, 1))
    )
    error = played.std(axis=0) / games**0.5
    assert (abs(played.mean(axis=0)[:, 0] - rides) <= 3.5 * error[:, 0] + 0.005).all()
    if game.rules.driver.pick != "most-cards":
        assert (abs(played.mean(axis=0)[:, 1] - penalties) <= 3.5 * error[:, 1]).all()


def test_every_way_gives_each_outcome_its_exact_share():
    def play(dice):
        first = dice.below(np.array(3))
        return first, dice.below(first + 1)

    first, second = every_way(play, 100)
    for a, b in product(range(3), repeat=2):
        share = Fraction(int(((first == a) & (second == b)).sum()), len(first))
        assert share == (Fraction(1, 3 * (a + 1)) if b <= a else 0)
    assert every_way(play, 17) is None
    assert every_way(lambda dice: dice.happens(0.3), 100) is None


def test_a_claim_from_an_unseen_hand_is_true_as_often_as_bayes_says():
    game = Game(players=2, questions=[], deal=4, pyramid="bluff", top="2h 3h 4h 5h", seed=1)
    game.play("claim 1")
    view = game.view(1)
    endings = play_out(
        view, RandomWays(20_000, 1), view.turn.moves, claim_is_true=claim_is_true(view)
    )
    accepted, called = endings.penalties[1].mean(axis=1)
    # A quarter of all claims are bluffs: calling costs 2 × 3/4 where accepting costs 1.
    assert (claim_is_true(view), called - accepted) == (Fraction(3, 4), pytest.approx(0.5, abs=0.1))
