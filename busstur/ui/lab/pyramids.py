"""Laying or holding in the Swedish pyramid, and one claim in the bluff pyramid."""

import random
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from busstur.bots.playing import bot_move
from busstur.cards import DECK, Card, Cards
from busstur.engine import Game, Player
from busstur.engine.moves import LAY
from busstur.odds.bluff import chance_holds
from busstur.odds.lay import LayOdds, lay_odds
from busstur.rules import SWEDISH, PyramidRules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.simulate.laying import LayRisk, lay_risk


class LayExample(NamedTuple):
    """A dealt position where a player may lay, with the risk of each choice."""

    hand: Cards
    turned: Card
    worth: int
    risk: LayRisk


def lay_odds_by_card(players: int, matching: int) -> list[LayOdds]:
    """The odds of laying on each card below the top, for a player who recalls all hands."""
    worths = PyramidRules("lay").worths
    return [
        lay_odds(worth, worths[turned:], matching=min(matching, unseen), unseen=unseen)
        for turned, worth in enumerate(worths[:-1], 1)
        for unseen in [len(DECK) - players * len(USUAL_QUESTIONS) - turned]
    ]


@lru_cache(maxsize=8)
def lay_example(players: int, seed: int) -> LayExample:
    """The first chance to lay in a dealt game, with the coach's figures for it."""
    game = _first_chance_to_lay(players, random.Random(seed))
    assert game.turn is not None
    view, worth = game.view(game.turn.seat), game.turn.stake
    return LayExample(Cards(view.hand), view.turned[-1], worth, lay_risk(game))


def _first_chance_to_lay(players: int, rng: random.Random) -> Game:
    while True:
        game = Game(SWEDISH, players, seed=rng.getrandbits(32))
        while game.turn and game.phase != "bus":
            if LAY in game.turn.moves:
                return game
            game.play(bot_move(game, Player(bot="basic")))


def claimer_holds(hand: int, matching: int) -> Fraction:
    """The chance that the claimer has the rank, to one who has seen only a hand and one card."""
    return chance_holds(matching=matching, unknown=len(DECK) - len(USUAL_QUESTIONS) - 1, hand=hand)
