"""What the ladder is worth."""

from dataclasses import dataclass

from busstur.errors import one_of
from busstur.odds.ladder import ladder_worth
from busstur.quantity import Exact
from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.solve.listing import listing


@dataclass(frozen=True, repr=False)
class LadderSolution:
    rules: Rules
    strategy: Strategy
    # The points to expect, for a player who calls by the strategy and stops at the best moment.
    worth: Exact

    def as_json(self) -> dict[str, object]:
        return {"worth": self.worth.as_json()}

    def __repr__(self) -> str:
        return listing([("worth", self.worth)])


def solve_ladder(
    rules: str | Rules = "norwegian", *, strategy: str = "optimal", **options: object
) -> LadderSolution:
    """The points to expect. Other keywords are house rules: `solve_ladder(prizes=[1, 2, 4, 8])`."""
    chosen = load_rules(rules, **{**options, "game": "ladder"})
    named = one_of(strategy, STRATEGIES, "strategy")
    return LadderSolution(chosen, named, Exact(ladder_worth(chosen, named)))
