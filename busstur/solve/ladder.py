"""What the ladder is worth."""

from dataclasses import dataclass

from busstur.base.quantity import Estimate, Exact
from busstur.base.results import Result, Row, figure_rows
from busstur.odds.ladder import ladder_worth
from busstur.rules import Rules
from busstur.rules.asking import short_traceback
from busstur.rules.files import load_rules
from busstur.rules.strategies import (
    AnyStrategy,
    CallLookup,
    GivenStrategy,
    OwnStrategy,
    played_alone,
    read_strategy,
)
from busstur.simulate.estimates import check_seed, check_trials
from busstur.solve.listing import listing


@dataclass(frozen=True, repr=False)
class LadderSolution(Result):
    rules: Rules
    strategy: AnyStrategy
    # The points to expect, for a player who calls by the strategy and stops at the best moment.
    # In an estimate, the player stops when `basic` would.
    worth: Exact | Estimate

    def as_json(self) -> dict[str, object]:
        return {"worth": self.worth.as_json()}

    def __repr__(self) -> str:
        return listing([("worth", self.worth)])

    def _rows(self) -> list[Row]:
        return figure_rows({"worth": self.worth})


@short_traceback
def solve_ladder(
    rules: str | Rules = "norwegian",
    *,
    strategy: GivenStrategy = "optimal",
    trials: int = 10_000,
    seed: int = 0,
    **options: object,
) -> LadderSolution:
    """The points to expect on the ladder. Other keywords are house rules, such as `prizes`.

    `trials` and `seed` are for a function of your own that has to be simulated.

    >>> solve_ladder(ties="inclusive").worth.fraction
    Fraction(18019, 12495)
    """
    chosen, given = load_rules(rules, **{**options, "game": "ladder"}), read_strategy(strategy)
    trials, seed = check_trials(trials), check_seed(seed)
    if callable(given):
        return LadderSolution(chosen, given, _own_worth(chosen, given, trials, seed))
    return LadderSolution(
        chosen, given, Exact(ladder_worth(chosen, played_alone(given, chosen.ranking)))
    )


def _own_worth(rules: Rules, function: OwnStrategy, trials: int, seed: int) -> Exact | Estimate:
    from busstur.odds.own_lookup import calls_on_questions
    from busstur.odds.own_odds import own_ladder
    from busstur.simulate.games import simulate_games

    calls = calls_on_questions(function, rules, others_are_seen=False)
    if isinstance(calls, CallLookup):
        return Exact(ladder_worth(rules, calls))
    if (worth := own_ladder(calls, rules)) is not None:
        return Exact(worth)
    points = simulate_games([function], trials, rules=rules, seed=seed).points
    assert points
    return points
