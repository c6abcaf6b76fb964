"""A seat's chances and costs on the questions."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from busstur.base.errors import RulesError, whole_number
from busstur.base.quantity import Exact, Quantity
from busstur.base.results import Result, Row, question_rows
from busstur.odds.questions import QuestionOdds
from busstur.rules import Rules
from busstur.rules.asking import short_traceback
from busstur.rules.files import load_rules
from busstur.rules.strategies import AnyStrategy, GivenStrategy, read_strategy
from busstur.rules.table import check_table, most_hands, table_sizes
from busstur.simulate.estimates import check_seed, check_trials
from busstur.solve.listing import listing
from busstur.solve.seat import PlaceAtTable, Spread, exact_seat, seat_calls, total_penalties

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution


@dataclass(frozen=True, repr=False)
class QuestionsSolution(Result):
    """One seat's odds. `win`, `tie` and `costs` have a figure for each question asked."""

    rules: Rules
    strategy: AnyStrategy
    seat: int
    players: int
    win: tuple[Quantity, ...]
    tie: tuple[Quantity, ...]
    costs: tuple[Quantity, ...]
    # The penalties from the seat's own misses on all the questions.
    penalties: Quantity
    # How those are spread. It may take a second, so it waits until it is asked for.
    _find_spread: Callable[[], Spread] = field(compare=False)
    # The size and the seed of the simulation, if there was one.
    trials: int = 0
    seed: int | None = None

    @cached_property
    def distribution(self) -> "Distribution":
        """The penalties as a discrete `scipy.stats` distribution, whose mean is `penalties`."""
        from busstur.simulate.penalty_spread import as_distribution

        return as_distribution(self._spread.weights)

    @property
    def distribution_is_exact(self) -> bool:
        """Whether its chances were counted over every deal, and not simulated."""
        return self._spread.is_exact

    @cached_property
    def _spread(self) -> Spread:
        return self._find_spread()

    def as_json(self) -> dict[str, object]:
        return {
            "seat": self.seat,
            "players": self.players,
            "win": [figure.as_json() for figure in self.win],
            "tie": [figure.as_json() for figure in self.tie],
            "penalties": self.penalties.as_json(),
            **({"seed": self.seed} if self.trials else {}),
        }

    def __repr__(self) -> str:
        wins = zip(self.rules.questions.asked, self.win, strict=True)
        return listing([*wins, ("penalties", self.penalties)])

    def _rows(self) -> list[Row]:
        return question_rows(
            self.rules.questions.asked, self.win, self.tie, self.costs, self.penalties
        )


@short_traceback
def solve_questions(
    rules: str | Rules = "norwegian",
    *,
    seat: int = 1,
    players: int | None = None,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int = 0,
    **options: object,
) -> QuestionsSolution:
    """A seat's chances and penalties on the questions. Other keywords are house rules.

    >>> round(solve_questions(seat=8).penalties, 2)
    4.99
    """
    chosen, given = load_rules(rules, **options), read_strategy(strategy)
    seat, players = checked_seat(chosen, seat, players)
    trials, seed = None if trials is None else check_trials(trials), check_seed(seed)
    at_table = PlaceAtTable(chosen, seat, players)
    calls = seat_calls(at_table, given)
    odds, spread = exact_seat(at_table, calls, seed)
    solution = partial(QuestionsSolution, chosen, given, seat, players)
    exact = [each for each in odds if each]
    if spread and len(exact) == len(odds):
        win, tie, costs = zip(*map(_as_exact, exact), strict=True)
        return solution(win, tie, costs, Exact(total_penalties(exact)), spread)

    from busstur.odds.own_chance import seeded
    from busstur.simulate.questions import table_steps

    [table] = deque(
        seeded(table_steps(chosen, at_table.table(calls), trials, seed), seed), maxlen=1
    )
    estimate = table.seats[seat - 1]
    estimates = zip(odds, estimate.win, estimate.tie, estimate.costs, strict=True)
    win, tie, costs = zip(
        *(_as_exact(each) if each else rest for each, *rest in estimates), strict=True
    )
    counted = partial(Spread, estimate.counts, is_exact=False)
    return solution(win, tie, costs, estimate.penalties, counted, table.trials, seed)


def checked_seat(rules: Rules, seat: int, players: int | None) -> tuple[int, int]:
    """The seat and the players, checked. The smallest table that has the seat is the default."""
    if not rules.questions.asked:
        raise RulesError("This game has no questions to solve: its cards are dealt face down.")
    seat = whole_number(seat, range(1, most_hands(rules) + 1), "seat")
    if players is None:
        players = max(seat, table_sizes(rules).start)
    players = whole_number(players, range(1, most_hands(rules) + 1), "players")
    # One player may practise the questions alone.
    if players > 1:
        check_table(rules, players)
    if seat > players:
        raise RulesError("There is no seat {seat} at a table of {n}.", seat=seat, n=players)
    return seat, players


def _as_exact(odds: QuestionOdds) -> tuple[Quantity, Quantity, Quantity]:
    return Exact(odds.win), Exact(odds.tie), Exact(odds.penalties)
