"""What the questions cost, by seat and strategy, and how much of it is skill."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from busstur.base.quantity import Quantity
from busstur.rules import Rules
from busstur.rules.counts import COUNT_NAMES, CountName
from busstur.rules.strategies import Strategy, StrategyName
from busstur.simulate.skill import SkillShare, skill_steps
from busstur.solve import count_share, solve_questions
from busstur.ui.kit.steps import Steps

# On one question, `optimal` is `counting`.
COMPARED: tuple[Strategy, ...] = ("guess", "basic", "counting")
# The counts, between the two strategies that their shares are measured by.
WITH_COUNTS: tuple[StrategyName, ...] = ("basic", *COUNT_NAMES, "counting")
_TABLES = 20_000
_GAMES = 2000

# Each seat's expected penalties from its own misses.
SeatCosts = Mapping[StrategyName, tuple[Quantity, ...]]


def seat_steps(
    rules: Rules, players: int, compared: Sequence[StrategyName] = COMPARED
) -> Steps[SeatCosts]:
    costs: dict[StrategyName, tuple[Quantity, ...]] = dict.fromkeys(compared, ())
    for done, (seat, strategy) in enumerate(product(range(1, players + 1), compared), 1):
        solved = solve_questions(
            rules, seat=seat, players=players, strategy=strategy, trials=_TABLES
        )
        costs[strategy] += (solved.penalties,)
        yield done / (players * len(compared)), dict(costs)


@lru_cache(maxsize=64)
def share_at(count: CountName, rules: Rules, players: int) -> Quantity | None:
    """A count's share at the last seat."""
    return count_share(count, rules, seat=players, players=players, trials=_TABLES)


def skill_share_steps(rules: Rules, players: int) -> Steps[SkillShare]:
    for skill in skill_steps(rules, players, trials=_GAMES, seed=1):
        yield skill.trials / _GAMES, skill
