"""The skills that are tracked, and which of them a hand calls for."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal, get_args

from busstur.odds.calls import Odds
from busstur.rules.questions import Call, Question, compared_cards
from busstur.rules.strategies import strategy_calls

Skill = Literal[
    "pivot",
    "gap",
    "ties",
    "counting",
    "suits",
    "bus",
    "pyramids",
    "giving",
    "winners",
    "chance",
    "memory",
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
# Set work is marked again from its seeds, which for a class's gifts would take minutes of playouts.
SET_SKILLS: tuple[Skill, ...] = tuple(skill for skill in SKILLS if skill != "giving")
# A call is obvious when it leads by more than this share of the cards.
OBVIOUS = Fraction(2, 5)


def simple_calls(odds: Odds) -> tuple[Call, ...]:
    return strategy_calls("basic", odds.question, odds.hand, odds.unseen, odds.rules.ranking)


def gap_of(odds: Odds) -> int:
    """The gap between the compared cards, in steps along the ranks that this deck has."""
    ranks = odds.rules.ranking.ranks
    steps = [ranks.index(card.rank) for card in compared_cards(odds.question, odds.hand)]
    return max(steps) - min(steps)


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


def ties_losing(odds: Odds) -> Odds:
    """The same hand where a card of the same rank is a plain miss."""
    questions = replace(odds.rules.questions, ties="single")
    return replace(odds, rules=replace(odds.rules, questions=questions))


def ties_would_turn(odds: Odds) -> bool:
    """Whether a worse call looks good to someone who counts the same rank on the wrong side."""
    if odds.rules.ranking.inclusive:
        return not set(ties_losing(odds).best) <= set(odds.best)
    return 0 < lead(odds) < odds[odds.best[0]].tying


def skill_of(odds: Odds) -> Skill:
    if odds.question.looks_at in ("colour", "suit"):
        return "suits"
    if set(simple_calls(odds)) <= set(odds.best):
        if odds.question == Question.HIGHER_LOWER:
            return "pivot"
        if odds.question == Question.INSIDE_OUTSIDE:
            return "ties" if ties_would_turn(odds) else "gap"
    return "counting"
