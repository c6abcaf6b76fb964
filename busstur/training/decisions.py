"""A decision as the rating sees it: its kind, its cost, and what a guess would have cost."""

from hashlib import blake2b
from typing import Literal, NamedTuple, get_args

from busstur.odds.calls import Odds
from busstur.rules.questions import Call
from busstur.training.skills import OBVIOUS, is_reversal, lead, simple_calls

# Calls that the simple rule gets right, by the size of the lead; those that it leaves open or gets
# wrong; gifts; and the choices in a pyramid or a vote. Within a kind, they are about equally hard.
DecisionKind = Literal["obvious", "clear", "narrow", "open", "reversal", "gift", "pyramid"]
KINDS: tuple[DecisionKind, ...] = get_args(DecisionKind)


class Rated(NamedTuple):
    kind: DecisionKind
    cost: float
    # The mean cost of the moves that there were to pick among.
    guess: float


def kind_of(odds: Odds) -> DecisionKind | None:
    """The kind of decision that a hand is, or None if no call is better than another."""
    if len(odds.best) == len(odds.calls):
        return None
    if len(simple_calls(odds)) == len(odds.calls):
        return "open"
    if is_reversal(odds):
        return "reversal"
    obvious = OBVIOUS * odds.unseen.bit_count()
    return "obvious" if lead(odds) > obvious else "clear" if 2 * lead(odds) > obvious else "narrow"


def rated_call(odds: Odds, call: Call) -> Rated | None:
    """A call as the rating sees it: it costs the chance of winning given up, at any stake."""
    if (kind := kind_of(odds)) is None:
        return None
    wins = {each: float(counted.win) for each, counted in odds.calls.items()}
    best = max(wins.values())
    return Rated(kind, best - wins[call], best - sum(wins.values()) / len(wins))


def name_for(*facts: object) -> str:
    return blake2b(repr(facts).encode(), digest_size=5).hexdigest()
