"""Given the same cards, memory and luck, the playouts decide as the engine's bots do.

Every gift, lay, claim, challenge and vote bears on the penalties or the driver, so one decision
that differs shows at the end of its round.
"""

import random

import numpy as np
import pytest

from busstur import DECK, Game, Player
from busstur.bots.beliefs import recalled
from busstur.bots.playing import bot_move
from busstur.bots.playout.dice import Dice
from busstur.bots.playout.endings import play_out
from tests.engine.tables import happened

ROUNDS = 25
# Where no hand matters afterwards, the playouts do not toss between the last equal calls.
HIGHEST_CARD = {"tie_break": "highest-card"}
SECRET_HANDS = {"questions": [], "deal": 5}


class SteadyLuck(Dice):
    """The bots' random numbers and the playouts' dice, which both always fall the same way."""

    ways = 1

    def __init__(self, game, roll, picks_first):
        self.game, self.roll, self.picks_first = game, roll, picks_first
        self.cards, self.memories = [], []

    def random(self):
        return self.roll

    def choice(self, options):
        # The playouts list the seats to point at from the last one.
        is_reversed = self.game.turn.kind in ("give", "claim")
        return options[0 if self.picks_first != is_reversed else -1]

    def happens(self, chances):
        return np.full(1, self.roll) < chances

    def below(self, limits):
        return np.maximum(limits.astype(np.int64) - 1, 0) * (not self.picks_first)

    def some_of(self, cards, chance):
        return cards & self.memories.pop(0)(chance)

    def draw(self, cards):
        card = DECK.index(self.cards.pop(0))
        assert cards >> card & 1
        return np.array([card], np.int64)


def play_until(game, phases):
    while game.phase not in phases:
        game.play(bot_move(game))


def play_both_ways(game, luck, bot):
    """The playout's endings, once the engine has played the same round."""
    game.bots_rng, seats = luck, range(len(game.players))
    # The playouts always count when they call, so basic bots are followed from the pyramid on.
    play_until(game, ["pyramid"] if bot == "basic" else [game.phase])
    start, called = game.view(), len(happened(game, "Called"))
    play_until(game, ["pyramid", "driver", "bus"])
    # Of two cards of one rank, the playouts shed the first in the deck's order.
    for hand in game._state.hands:
        hand.sort(key=DECK.index)
    views = [game.view(seat) for seat in seats]
    luck.memories = [lambda chance, view=view: recalled(view, chance) for view in views]
    is_redrawn = game.rules.questions.ties == "redraw"
    calls = happened(game, "Called")[called:]
    luck.cards = [call.card for call in calls if not (is_redrawn and call.outcome == "tie")]
    if not game.rules.questions.asked:
        luck.cards = [card for view in views for card in view.hand]
    play_until(game, ["driver", "bus"])
    while game.turn.kind == "vote":
        game.play(bot_move(game))
    luck.cards += [event.card for event in happened(game, "PyramidTurned")[len(start.turned) :]]
    return play_out(start, luck, others_count=bot == "counting")


@pytest.mark.parametrize(
    ("rules", "options", "bot"),
    [
        ("norwegian", HIGHEST_CARD, "counting"),
        ("norwegian", {"driver": "vote", "ties": "snap", **HIGHEST_CARD}, "counting"),
        ("swedish", {}, "counting"),
        ("swedish", {"driver": "most-penalties"}, "counting"),
        ("swedish", {"driver": "most-penalties"}, "basic"),
        ("swedish", {"driver": "vote", **SECRET_HANDS}, "counting"),
        ("norwegian", {"pyramid": "bluff"}, "counting"),
        ("norwegian", {"pyramid": "bluff", "driver": "most-penalties"}, "counting"),
        ("norwegian", {"pyramid": "bluff", "driver": "vote", **SECRET_HANDS}, "counting"),
    ],
)
def test_a_round_ends_the_same_in_the_playouts_and_the_engine(rules, options, bot):
    rng = random.Random(1)
    for seed in range(ROUNDS):
        game = Game(rules, [Player(bot=bot)] * rng.choice([3, 4, 6]), seed=seed, **options)
        luck = SteadyLuck(game, roll=rng.random() / 2, picks_first=seed % 2 == 0)
        rides, penalties = (each.ravel() for each in play_both_ways(game, luck, bot))
        assert not luck.cards
        if game.rules.driver.pick != "most-cards":
            assert list(penalties) == [score.total for score in game.scores]
        play_until(game, ["bus"])
        assert rides[game.drivers[0]] > 0
