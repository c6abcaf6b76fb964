"""The skills that are tracked, and which of them a hand calls for."""

from fractions import Fraction
from typing import Literal, get_args

from busstur.odds.calls import Odds
from busstur.rules.questions import Call, compared_cards
from busstur.rules.strategies import strategy_calls

Skill = Literal[
    "pivot", "gap", "ties", "counting", "suits", "bus", "pyramids", "winners", "chance", "memory"
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
# A call is obvious when it leads by more than this share of the cards.
OBVIOUS = Fraction(2, 5)


def simple_calls(odds: Odds) -> tuple[Call, ...]:
    return strategy_calls("basic", odds.question, odds.hand, odds.unseen, odds.rules.ranking)


def gap_of(odds: Odds) -> int:
    heights = [odds.rules.ranking.height(c.rank) for c in compared_cards(odds.question, odds.hand)]
    return max(heights) - min(heights)


def lead(odds: Odds) -> int:
    """By how many cards the best call beats the next best."""
    first, second, *_ = sorted((call.winning for call in odds.calls.values()), reverse=True)
    return first - second


def is_trivial(odds: Odds) -> bool:
    """Whether the call is obvious, or makes no difference."""
    best = odds.best
    return len(best) == len(odds.calls) or lead(odds) > OBVIOUS * odds.unseen.bit_count()


def is_reversal(odds: Odds) -> bool:
    """Whether the cards on the table overrule the simple rule."""
    return not set(simple_calls(odds)) & set(odds.best)


def ties_would_turn(odds: Odds) -> bool:
    """Whether the worse call would look better with the tying cards on its side."""
    return 0 < lead(odds) < odds[odds.best[0]].tying


def skill_of(odds: Odds) -> Skill:
    if not odds.question.compares:
        return "suits"
    if not set(simple_calls(odds)) <= set(odds.best):
        return "counting"
    if odds.question == "higher-lower":
        return "pivot"
    return "ties" if ties_would_turn(odds) else "gap"
