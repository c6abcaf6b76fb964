"""How much of the spread in penalties between players comes from their strategies."""

import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from busstur.base.errors import InputError, whole_number
from busstur.base.quantity import Estimate
from busstur.base.results import Result, Row, figure_rows
from busstur.bots.playing import play_bots
from busstur.engine import Game, Player
from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.simulate.estimates import check_seed, student_95
from busstur.simulate.games import MAX_GAMES, Bot, seat_bots

FIELD = ("guess", "basic", "counting")
MAX_FIELD = 10
# Seats at one table affect each other, so the interval comes from groups of whole games.
GROUPS = 200
SECONDS_A_STEP = 0.05

# By group and strategy: the number of scores, their sum, and the sum of their squares.
Sums = NDArray[np.float64]


@dataclass(frozen=True)
class SkillShare(Result):
    """The share of the variance in one round's penalties that strategy explains."""

    # `own` is for misses and caught bluffs alone. The other adds what is received, and the ride.
    own: Estimate
    total: Estimate
    trials: int
    seed: int

    def _rows(self) -> list[Row]:
        return figure_rows({"own": self.own, "total": self.total})


def over_rounds(share: Estimate, rounds: int) -> Estimate:
    """A skill share for the sum of several rounds, in which luck evens out and skill does not."""
    rounds = whole_number(rounds, range(1, MAX_GAMES + 1), "rounds")
    value, low, high = (
        one * rounds / (one * rounds + 1 - one) for one in (share.value, share.low, share.high)
    )
    return Estimate(value, low, high, share.trials)


def skill_share(
    rules: str | Rules = "norwegian",
    players: int = 4,
    *,
    strategies: Sequence[Bot] = FIELD,
    trials: int = 2000,
    seed: int | None = None,
    **options: object,
) -> SkillShare:
    """Play whole games, each seat with one of `strategies` at random, and split the variance.

    >>> share = skill_share(players=2, trials=200, seed=1)
    >>> share.own.value < 0.5  # One round is mostly luck.
    True
    """
    steps = skill_steps(rules, players, strategies=strategies, trials=trials, seed=seed, **options)
    return deque(steps, maxlen=1)[0]


def skill_steps(
    rules: str | Rules = "norwegian",
    players: int = 4,
    *,
    strategies: Sequence[Bot] = FIELD,
    trials: int = 2000,
    seed: int | None = None,
    **options: object,
) -> Iterator[SkillShare]:
    """Estimates of skill's share from ever more games. Bad input is refused at once.

    >>> first = next(skill_steps(trials=2000, seed=1))
    >>> first.trials < 2000
    True
    """
    chosen = load_rules(rules, **options)
    if chosen.game == "ladder":
        raise InputError("The ladder is played for points, so it has no penalties to compare.")
    if isinstance(strategies, str) or not 2 <= len(strategies) <= MAX_FIELD:
        raise InputError("Give a list of 2 to {most} strategies to compare.", most=MAX_FIELD)
    field = [seat_bots(chosen, players, strategy)[0] for strategy in strategies]
    trials = whole_number(trials, range(GROUPS, MAX_GAMES + 1), "trials")
    return _steps(chosen, players, field, trials, check_seed(seed))


def _steps(
    rules: Rules, players: int, field: Sequence[Player], trials: int, seed: int
) -> Iterator[SkillShare]:
    rng, shown = random.Random(seed), monotonic()
    own, total = np.zeros((2, GROUPS, len(field), 3))
    for done in range(1, trials + 1):
        seated = rng.choices(range(len(field)), k=players)
        game = Game(rules, [field[kind] for kind in seated], seed=rng.getrandbits(64))
        play_bots(game)
        for kind, score in zip(seated, game.scores, strict=True):
            own[done % GROUPS, kind] += 1, score.own, score.own**2
            total[done % GROUPS, kind] += 1, score.total, score.total**2
        if done == trials or (monotonic() - shown >= SECONDS_A_STEP and _all_have_played(own)):
            shares = explained_share(own[:done], done), explained_share(total[:done], done)
            yield SkillShare(*shares, done, seed)
            shown = monotonic()


def _all_have_played(groups: Sums) -> bool:
    """Whether each strategy has a spread of its own, with any one group left out."""
    return bool(np.count_nonzero(groups[..., 0], axis=0).min() > 2)


def explained_share(groups: Sums, trials: int) -> Estimate:
    """The share of the variance that lies between strategies, with a jackknife interval."""
    everything = groups.sum(axis=0)
    value, without_each = float(_omega_squared(everything)), _omega_squared(everything - groups)
    margin = student_95(len(groups) - 1) * math.sqrt(without_each.var() * (len(groups) - 1))
    # Chance can push the unbiased figure below 0, where no share lies.
    value = max(value, 0)
    return Estimate(value, max(value - margin, 0), min(value + margin, 1), trials)


def _omega_squared(sums: Sums) -> Sums:
    """The variance between strategies, less what luck alone would put there, over all of it."""
    count, total, squares = np.moveaxis(sums, -1, 0)
    scores, kinds, fitted = count.sum(-1), count.shape[-1], (total**2 / count).sum(-1)
    between, within = fitted - total.sum(-1) ** 2 / scores, squares.sum(-1) - fitted
    luck = within / (scores - kinds)
    share: Sums = (between - (kinds - 1) * luck) / np.maximum(between + within + luck, 1e-12)
    return share
