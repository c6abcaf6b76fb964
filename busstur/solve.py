"""The answer for any rules: exact where that is within reach, and otherwise a labelled estimate."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from busstur.errors import RulesError, one_of, whole_number
from busstur.odds.bus import first_try, is_solved
from busstur.odds.climb import climbs, failed_climb_cost
from busstur.odds.duration import Duration
from busstur.odds.questions import QuestionOdds, question_odds
from busstur.quantity import Estimate, Exact, Quantity, Solved
from busstur.rules import NORWEGIAN, PyramidBus, RowBus, Rules
from busstur.rules.files import load_rules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.rules.table import check_table, most_hands, table_sizes
from busstur.simulate.estimates import check_seed, check_trials

if TYPE_CHECKING:
    from busstur.simulate.ride_results import BusEstimate, RideLengths

# Unless told otherwise, a simulation takes about a second: long rides are simulated fewer times.
_TRIALS = range(1000, 100_001)
_SHARE_OF_LARGEST_RUN = 1 / 500

# Runs through a simulation's ever better estimates, of so many trials in all, and gives one.
Follow = Callable[[Iterator["BusEstimate"], int], "BusEstimate"]


@dataclass(frozen=True, repr=False)
class QuestionsSolution:
    """One seat. `win`, `tie` and `costs` have a figure for each of the four questions."""

    rules: Rules
    strategy: Strategy
    seat: int
    players: int
    win: tuple[Quantity, ...]
    tie: tuple[Quantity, ...]
    costs: tuple[Quantity, ...]
    # From the seat's own misses on all four.
    penalties: Quantity
    # Of the simulation, if there was one.
    trials: int = 0
    seed: int | None = None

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
        return _listing(
            dict(zip((*USUAL_QUESTIONS, "penalties"), (*self.win, self.penalties), strict=True))
        )


@dataclass(frozen=True, repr=False)
class BusSolution:
    """A ride from all 52 cards. One that outgrows the deck counts with the attempts that it got."""

    rules: Rules
    strategy: Strategy
    # What is worth reporting for this bus, by the names that the JSON uses.
    figures: dict[str, Quantity]
    attempts: Quantity
    penalties: Quantity
    # The chance of ever finishing. Only a growing bus falls short of 1.
    finish: Quantity
    lengths: "Duration | RideLengths"
    # Of the simulation, if there was one.
    trials: int = 0
    seed: int | None = None

    @property
    def first_try(self) -> Quantity:
        return self.figures["first_try"]

    def as_json(self) -> dict[str, object]:
        figures = {name: figure.as_json() for name, figure in self.figures.items()}
        return {**figures, **({"seed": self.seed} if self.trials else {})}

    def __repr__(self) -> str:
        return _listing(self.figures)


def solve_questions(
    rules: str | Rules = "norwegian",
    *,
    seat: int = 1,
    players: int | None = None,
    strategy: str = "counting",
    trials: int = _TRIALS[-1],
    seed: int = 0,
    **options: object,
) -> QuestionsSolution:
    """The four questions for a seat, counted from 1. Other keywords are house rules."""
    chosen, named = load_rules(rules, **options), one_of(strategy, STRATEGIES, "strategy")
    seat, players = _table(chosen, seat, players)
    trials, seed = check_trials(trials), check_seed(seed)
    odds = [question_odds(question, seat, players, named, chosen) for question in USUAL_QUESTIONS]
    exact = [each for each in odds if each]
    if len(exact) == len(odds):
        win, tie, costs = zip(*map(_as_exact, exact), strict=True)
        total = Exact(sum((each.penalties for each in exact), Fraction(0)))
        return QuestionsSolution(chosen, named, seat, players, win, tie, costs, total)

    from busstur.simulate.questions import simulate_questions

    table = simulate_questions(chosen, players, strategy=named, trials=trials, seed=seed)
    estimate = table.seats[seat - 1]
    estimates = zip(odds, estimate.win, estimate.tie, estimate.costs, strict=True)
    win, tie, costs = zip(
        *(_as_exact(each) if each else rest for each, *rest in estimates), strict=True
    )
    return QuestionsSolution(
        chosen, named, seat, players, win, tie, costs, estimate.penalties, trials, seed
    )


def solve_bus(
    rules: str | Rules = "norwegian",
    *,
    strategy: str = "counting",
    trials: int | None = None,
    seed: int = 0,
    follow: Follow = lambda steps, _: deque(steps, maxlen=1)[0],
    **options: object,
) -> BusSolution:
    """A ride on the bus. Other keywords are house rules: `solve_bus(length=5, restart="keep")`."""
    chosen = load_rules(rules, **{**options, "game": "ride"})
    named, seed = one_of(strategy, STRATEGIES, "strategy"), check_seed(seed)
    trials = None if trials is None else check_trials(trials)
    return exact_bus(chosen, named) or _simulated_bus(chosen, named, trials, seed, follow)


def exact_bus(rules: Rules, strategy: Strategy = "counting") -> BusSolution | None:
    """The exact answer, or None where rides have to be simulated."""
    bus = rules.bus
    if isinstance(bus, PyramidBus):
        lengths, cost = climbs(bus.restart), failed_climb_cost()
    elif _attempts_are_alike(rules) and _first_try_is_solved(rules, strategy):
        lengths = Duration.geometric(first_try(bus.length, strategy, rules.ranking))
        cost = Fraction(RowBus().miss_cost(0))
    else:
        return None
    attempts, penalties = Exact(lengths.mean), Exact((lengths.mean - 1) * cost)
    figures = {
        "first_try": Exact(lengths.first_try),
        "attempts": attempts,
        "penalties": penalties,
        **percentiles(lengths),
    }
    return BusSolution(rules, strategy, figures, attempts, penalties, Exact(Fraction(1)), lengths)


def percentiles(lengths: Duration) -> dict[str, Quantity]:
    """The attempts within which half, and nine in ten, are over."""
    return {"median": Solved(lengths.median), "nine_in_ten": Solved(lengths.quantile(0.9))}


def _simulated_bus(
    rules: Rules, strategy: Strategy, trials: int | None, seed: int, follow: Follow
) -> BusSolution:
    from busstur.simulate.bus import bus_steps, most_trials

    if trials is None:
        affordable = round(most_trials(rules, strategy) * _SHARE_OF_LARGEST_RUN, -3)
        trials = min(max(int(affordable), _TRIALS[0]), _TRIALS[-1])
    rides = follow(bus_steps(rules, strategy=strategy, trials=trials, seed=seed), trials)
    figures: dict[str, Quantity] = dict(rides.figures())
    if _first_try_is_solved(rules, strategy):
        # What a miss does to the row makes no difference to the first attempt.
        figures["first_try"] = Exact(first_try(rules.bus.length, strategy, rules.ranking))
    elif _attempts_are_alike(rules):
        # So every attempt counts as a first one, which narrows the interval a great deal.
        mean = rides.attempts
        figures["first_try"] = Estimate(1 / mean.value, 1 / mean.high, 1 / mean.low, mean.trials)
    finish = rides.finish if rules.bus.growing else Exact(Fraction(1))
    return BusSolution(
        rules,
        strategy,
        figures,
        rides.attempts,
        rides.penalties,
        finish,
        rides.lengths,
        rides.trials,
        seed,
    )


def _attempts_are_alike(rules: Rules) -> bool:
    return rules.bus.restart == "redeal" and not rules.bus.growing and rules.bus.drivers == 1


def _first_try_is_solved(rules: Rules, strategy: Strategy) -> bool:
    return rules.bus.drivers == 1 and is_solved(rules.bus.length, strategy)


def _table(rules: Rules, seat: int, players: int | None) -> tuple[int, int]:
    """The seat and the players, checked. The smallest table that has the seat is the default."""
    seat = whole_number(seat, range(1, most_hands(NORWEGIAN) + 1), "seat")
    if players is None:
        players = max(seat, table_sizes(rules).start)
    players = whole_number(players, range(1, most_hands(NORWEGIAN) + 1), "players")
    # One player may practise the questions alone.
    if players > 1:
        check_table(rules, players)
    if seat > players:
        raise RulesError("There is no seat {seat} at a table of {n}.", seat=seat, n=players)
    return seat, players


def _as_exact(odds: QuestionOdds) -> tuple[Quantity, Quantity, Quantity]:
    return Exact(odds.win), Exact(odds.tie), Exact(odds.penalties)


def _listing(figures: dict[str, Quantity]) -> str:
    """A line for each figure, saying how it was obtained."""
    return "\n".join(
        f"{name:15}{figure.value:<12.6g}{_source(figure)}" for name, figure in figures.items()
    )


def _source(figure: Quantity) -> str:
    if isinstance(figure, Estimate):
        return f"estimate: {figure.low:.5g} to {figure.high:.5g}"
    if isinstance(figure, Solved):
        return "computed"
    return f"exact: {figure.fraction}" if figure.fraction.denominator < 10**12 else "exact"
