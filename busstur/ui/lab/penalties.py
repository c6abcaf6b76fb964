"""What the questions cost, by seat and strategy, and how much of it is skill."""

from collections.abc import Mapping
from itertools import product

from busstur.base.quantity import Quantity
from busstur.rules import Rules
from busstur.rules.strategies import Strategy
from busstur.simulate.skill import SkillShare, skill_steps
from busstur.solve import solve_questions
from busstur.ui.kit.steps import Steps

# On one question, `optimal` is `counting`.
COMPARED: tuple[Strategy, ...] = ("guess", "basic", "counting")
_TABLES = 20_000
_GAMES = 2000

# Each seat's expected penalties from its own misses.
SeatCosts = Mapping[Strategy, tuple[Quantity, ...]]


def seat_steps(rules: Rules, players: int) -> Steps[SeatCosts]:
    costs: dict[Strategy, tuple[Quantity, ...]] = dict.fromkeys(COMPARED, ())
    for done, (seat, strategy) in enumerate(product(range(1, players + 1), COMPARED), 1):
        solved = solve_questions(
            rules, seat=seat, players=players, strategy=strategy, trials=_TABLES
        )
        costs[strategy] += (solved.penalties,)
        yield done / (players * len(COMPARED)), dict(costs)


def skill_share_steps(rules: Rules, players: int) -> Steps[SkillShare]:
    for skill in skill_steps(rules, players, trials=_GAMES, seed=1):
        yield skill.trials / _GAMES, skill
