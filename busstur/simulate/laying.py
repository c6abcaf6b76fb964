"""What laying or holding a card in the pyramid does to the risk of driving."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from busstur.base.errors import MoveError, one_of
from busstur.base.quantity import Exact, Quantity
from busstur.base.results import Result, Row, figure_rows
from busstur.bots.playout.dice import Chances, RandomWays
from busstur.bots.playout.endings import play_out
from busstur.engine import Choice, Game, View
from busstur.engine.moves import LAY, PASS
from busstur.simulate.estimates import check_seed, check_trials
from busstur.simulate.rounds import HINT_SEED, affordable_ways, mean_of, played_out, risk_of_riding

MAX_ENDINGS = 100_000
_MOVES = LAY, PASS


@dataclass(frozen=True)
class LayRisk(Result):
    """The chance of driving after each choice, and how much holding adds to it."""

    lay: Quantity
    hold: Quantity
    added: Quantity
    opponents: str
    trials: int
    seed: int

    def _rows(self) -> list[Row]:
        return figure_rows({"lay": self.lay, "hold": self.hold, "added": self.added})


def lay_risk(
    game: Game, opponents: str = "counting", *, trials: int | None = None, seed: int | None = None
) -> LayRisk:
    """The risk of driving if the player whose turn it is lays a card now, and if they hold it.

    Given only the game, these are the figures of the coach's hint. With `trials`, they are
    estimates from so many endings. `counting` opponents hold a card when that hands out more,
    and `basic` ones lay whenever they can.

    >>> game = Game("swedish", 2, questions=[], deal=2, top="Kh 4c 2d 9c Ks", seed=1)
    >>> risk = lay_risk(game)
    >>> risk.hold.value > risk.lay.value
    True
    """
    return deque(lay_risk_steps(game, opponents, trials=trials, seed=seed), maxlen=1)[0]


def lay_risk_steps(
    game: Game, opponents: str = "counting", *, trials: int | None = None, seed: int | None = None
) -> Iterator[LayRisk]:
    """The risks of laying and holding, from ever more endings. Bad input is refused at once.

    >>> game = Game("swedish", 2, top="2h 3c 5h 6c 9h 8c Kh Qc Ks", seed=1)
    >>> while "lay" not in map(str, game.legal_moves):
    ...     _ = game.play(game.legal_moves[0])
    >>> *_, last = lay_risk_steps(game, trials=20, seed=1)
    >>> last.added.trials
    20
    """
    if not (isinstance(game.turn, Choice) and LAY in game.turn.moves):
        raise MoveError("Nobody has a card to lay now.")
    opponents = one_of(opponents, ("basic", "counting"), "opponents")
    trials = None if trials is None else check_trials(trials, MAX_ENDINGS)
    seed = HINT_SEED if trials is None and seed is None else check_seed(seed)
    return _steps(game.view(game.turn.seat), opponents, trials, seed)


def _steps(view: View, opponents: str, trials: int | None, seed: int) -> Iterator[LayRisk]:
    def figures(rides: Chances, is_exact: bool) -> LayRisk:
        lay, hold = (risk_of_riding(each, view, is_exact) for each in rides)
        added: Quantity = mean_of(rides[1] - rides[0], -1, 1)
        if isinstance(lay, Exact) and isinstance(hold, Exact):
            added = Exact(hold.fraction - lay.fraction)
        return LayRisk(lay, hold, added, opponents, rides.shape[1], seed)

    play = partial(play_out, view, moves=_MOVES, others_count=opponents == "counting")
    ways = affordable_ways(view, len(_MOVES))
    if trials is None:
        endings, is_exact = played_out(play, ways, seed)
        yield figures(endings.rides[view.seat], is_exact)
        return
    dice, batches = RandomWays(ways, seed), []
    for done in range(0, trials, ways):
        dice.ways = min(ways, trials - done)
        batches.append(play(dice).rides[view.seat])
        yield figures(np.hstack(batches), is_exact=False)
