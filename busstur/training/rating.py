"""One figure for skill: 0 for guessing, 100 for best play.

Each kind of decision is scored apart, and weighs what it does in an ordinary round. So it makes no
difference which kinds a player happens to be dealt most of.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from busstur.odds.binomial import Z_95
from busstur.rules.strategies import BotName
from busstur.training.decisions import KINDS, DecisionKind, Rated
from busstur.training.progress import Progress
from busstur.training.tallies import RATED_DECISIONS
from busstur.training.yardstick import YARDSTICK

BEST = 100
# Spread over the kinds by their weights.
_FEWEST_DECISIONS = 30
# An ordinary round has no pyramid. Its choices take this share once a player has a full set of
# them, and no more, since how hard they are depends much on the rules.
_PYRAMID_WEIGHT = 0.1
_ByKind = Mapping[DecisionKind, float]


class SkillRating(NamedTuple):
    value: float
    # A 95% interval.
    low: float
    high: float
    decisions: int


def lacking(progress: Progress) -> dict[DecisionKind, int]:
    """How many more decisions of each kind a rating needs."""
    needed = {kind: round(_FEWEST_DECISIONS * share) for kind, share in YARDSTICK.weights.items()}
    return {kind: n for kind in needed if (n := needed[kind] - len(progress.rated(kind))) > 0}


def rating(progress: Progress) -> SkillRating | None:
    if lacking(progress):
        return None
    latest = {kind: made for kind in KINDS if (made := progress.rated(kind))}
    pyramid = _PYRAMID_WEIGHT * len(latest.get("pyramid", ())) / RATED_DECISIONS
    weights = {kind: (1 - pyramid) * share for kind, share in YARDSTICK.weights.items()}
    weights["pyramid"] = pyramid
    value = _on_the_scale({kind: share_lost(made) for kind, made in latest.items()}, weights)
    variance = sum(weights[kind] ** 2 * _variance(latest[kind]) for kind in latest)
    reach = Z_95 * BEST * sqrt(variance)
    decisions = sum(map(len, latest.values()))
    return SkillRating(value, value - reach, min(value + reach, BEST), decisions)


def bot_ratings() -> dict[BotName, float]:
    return {
        bot: _on_the_scale(shares, YARDSTICK.weights)
        for bot, shares in YARDSTICK.shares_lost.items()
    }


def _on_the_scale(shares: _ByKind, weights: _ByKind) -> float:
    return BEST * (1 - sum(weights[kind] * shares[kind] for kind in shares))


def share_lost(decisions: Sequence[Rated]) -> float:
    """What the decisions cost, as a share of what guessing would have cost."""
    return sum(each.cost for each in decisions) / sum(each.guess for each in decisions)


def _variance(decisions: Sequence[Rated]) -> float:
    share, guess = share_lost(decisions), sum(each.guess for each in decisions)
    squares = sum((each.cost - share * each.guess) ** 2 for each in decisions)
    # As if one more had gone the other way, since a few that are all alike prove little.
    return squares / guess**2 + (2 / (len(decisions) + 1)) ** 2
