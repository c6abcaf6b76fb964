"""The odds of each call on one question, as far as a running count can know them."""

from fractions import Fraction
from typing import NamedTuple

from busstur.odds.calls import Odds
from busstur.rules.counts import Count, Tag, count_for
from busstur.rules.questions import Call
from busstur.rules.tag_piles import call_weights


class CountOdds(NamedTuple):
    """What a count makes of a position."""

    # The sum of the tags of the cards seen, which leaves out the hand.
    total: Tag
    # Each call's exact chance. Where ties are redrawn, it is given that the card does not tie.
    win: dict[Call, Fraction]
    best: tuple[Call, ...]


def count_odds(count: str | Count, odds: Odds) -> CountOdds:
    """The position of these odds, to one who knows only the number and sum of the cards seen.

    >>> known = count_odds("red-black", call_odds("suit", "Qh", seen="2c 3c 9s"))
    >>> known.total, known.best, known.win["diamonds"]
    (-3, ('diamonds',), Fraction(13, 48))
    """
    ranking = odds.rules.ranking
    weights, possible = call_weights(count, odds.question, odds.hand, odds.unseen, ranking)
    if odds.rules.questions.ties == "redraw":
        possible = sum(weights.values()) or possible
    most = max(weights.values())
    return CountOdds(
        count_for(count, ranking).total(odds.seen),
        {call: Fraction(weight, possible) for call, weight in weights.items()},
        tuple(call for call, weight in weights.items() if weight == most),
    )
