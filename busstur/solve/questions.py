"""A seat's chances and costs on the questions."""

from dataclasses import dataclass
from fractions import Fraction

from busstur.errors import RulesError, one_of, whole_number
from busstur.odds.questions import QuestionOdds, question_odds
from busstur.quantity import Exact, Quantity
from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.rules.table import check_table, most_hands, table_sizes
from busstur.simulate.estimates import check_seed, check_trials
from busstur.solve.listing import listing


@dataclass(frozen=True, repr=False)
class QuestionsSolution:
    """One seat. `win`, `tie` and `costs` have a figure for each question asked."""

    rules: Rules
    strategy: Strategy
    seat: int
    players: int
    win: tuple[Quantity, ...]
    tie: tuple[Quantity, ...]
    costs: tuple[Quantity, ...]
    # From the seat's own misses on all of them.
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
        wins = zip(self.rules.questions.asked, self.win, strict=True)
        return listing([*wins, ("penalties", self.penalties)])


def solve_questions(
    rules: str | Rules = "norwegian",
    *,
    seat: int = 1,
    players: int | None = None,
    strategy: str = "counting",
    trials: int = 100_000,
    seed: int = 0,
    **options: object,
) -> QuestionsSolution:
    """The questions for a seat, counted from 1. Other keywords are house rules."""
    chosen, named = load_rules(rules, **options), one_of(strategy, STRATEGIES, "strategy")
    if not (places := range(len(chosen.questions.asked))):
        raise RulesError("This game has no questions to solve: its cards are dealt face down.")
    seat, players = _table(chosen, seat, players)
    trials, seed = check_trials(trials), check_seed(seed)
    odds = [question_odds(place, seat, players, named, chosen) for place in places]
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


def _table(rules: Rules, seat: int, players: int | None) -> tuple[int, int]:
    """The seat and the players, checked. The smallest table that has the seat is the default."""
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
