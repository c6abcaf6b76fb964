"""Naming the likely cause of a mistake, and keeping its position to be tried again."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

from busstur.cards import ACE, DECK, FULL_DECK, Cards, card_set, cards_in
from busstur.errors import one_of
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN, Rules, house_rules
from busstur.rules.questions import USUAL_QUESTIONS, Call, Ties, compared_cards
from busstur.training.skills import gap_of, simple_calls, ties_would_turn

Mistake = Literal[
    "ace",
    "pivot",
    "gap",
    "gap-as-even",
    "ties-as-wins",
    "simple-rule",
    "table-ignored",
    "seen-counted",
    "other-side",
]
MISTAKES: tuple[Mistake, ...] = get_args(Mistake)
# The gaps that folk advice calls even.
_SAID_TO_BE_EVEN = (4, 5)


def diagnose(odds: Odds, call: Call) -> Mistake | None:
    """The way of thinking that best explains a call, or None if it is a best one."""
    if call in odds.best:
        return None
    simple = simple_calls(odds)
    if call in simple:
        return "simple-rule" if len(simple) == 1 else "table-ignored"
    if misled_by_ace(odds):
        return "ace"
    if odds.question == "higher-lower":
        return "pivot"
    if gap_of(odds) in _SAID_TO_BE_EVEN:
        return "gap-as-even"
    return "ties-as-wins" if ties_would_turn(odds) else "gap"


def misled_by_ace(odds: Odds) -> bool:
    """Whether a held ace, if taken to be at the other end, points to the wrong call."""
    if all(card.rank != ACE for card in compared_cards(odds.question, odds.hand)):
        return False
    other = replace(odds.rules, ace="low" if odds.rules.ace == "high" else "high")
    return not set(simple_calls(replace(odds, rules=other))) & set(odds.best)


def diagnose_count(odds: Odds, call: Call, count: int) -> Mistake | None:
    """What a wrong number of winning cards is the right number of, if anything."""
    true, bare = odds[call], replace(odds, seen=Cards())[call]
    readings: list[tuple[int, Mistake | None]] = [
        (true.winning, None),
        (true.winning + true.tying, "ties-as-wins"),
        (bare.winning, "seen-counted"),
        (true.losing, "other-side"),
    ]
    return next((mistake for number, mistake in readings if number == count), None)


def diagnose_chance(odds: Odds, call: Call, said: Fraction) -> Mistake | None:
    """The same for a wrong estimate, to the nearest percent."""
    true = odds[call]
    readings: list[tuple[Fraction, Mistake]] = [
        (true.win + true.tie, "ties-as-wins"),
        (1 - true.win - true.tie, "other-side"),
    ]
    return next(
        (mistake for chance, mistake in readings if round(100 * (chance - said)) == 0), None
    )


def at_stake(rules: Rules, stake: int, ties: Ties) -> Rules:
    stakes = (stake, stake, stake, stake)
    return replace(rules, questions=replace(rules.questions, stakes=stakes, ties=ties))


def position_key(odds: Odds) -> str:
    """All that bears on a call, as text."""
    compared = compared_cards(odds.question, odds.hand)
    others = FULL_DECK & ~odds.unseen & ~card_set(compared)
    terms = f"{odds.rules.ace} {odds.rules.questions.ties} {odds.stake}"
    places = sorted(map(DECK.index, compared))
    return " ".join(["call", odds.question, terms, f"{others:x}", *map(str, places)])


@lru_cache(maxsize=1024)
def position_from(key: str) -> Odds | None:
    """The position that a key stands for, or None if there can be no such position."""
    try:
        _, name, ace, ties, stake, others, *places = key.split()
        question = one_of(name, USUAL_QUESTIONS, "QUESTION")
        rules = house_rules(NORWEGIAN, ace=ace, ties=ties)
        rules = at_stake(rules, int(stake), rules.questions.ties)
        hand = Cards(DECK[int(place)] for place in places[: question.compares])
        odds = Odds(question, hand, cards_in(int(others, 16)), rules)
    except (ValueError, IndexError):
        return None
    return odds if 0 < odds.stake < 100 else None
