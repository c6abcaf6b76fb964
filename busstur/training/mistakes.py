"""Naming the likely cause of a mistake, and keeping its position to be tried again."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

from busstur.base.errors import whole_number
from busstur.cards import ACE, DECK, DECKS, Cards, Deck, card_set, cards_in
from busstur.odds.calls import Odds
from busstur.rules import house_rules
from busstur.rules.description import STAKES
from busstur.rules.questions import Call, Question, compared_cards
from busstur.training.skills import gap_of, simple_calls, ties_losing, ties_would_turn

Mistake = Literal[
    "ace",
    "pivot",
    "gap",
    "gap-as-even",
    "ties-as-wins",
    "ties-left-out",
    "simple-rule",
    "table-ignored",
    "seen-counted",
    "other-side",
]
MISTAKES: tuple[Mistake, ...] = get_args(Mistake)
# The gaps that folk advice calls even, with 52 cards.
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
    if odds.rules.ranking.inclusive and ties_would_turn(odds):
        return "ties-left-out"
    if odds.question != Question.INSIDE_OUTSIDE:
        return "pivot"
    if odds.rules.deck == DECKS[52] and gap_of(odds) in _SAID_TO_BE_EVEN:
        return "gap-as-even"
    return "ties-as-wins" if ties_would_turn(odds) else "gap"


def misled_by_ace(odds: Odds) -> bool:
    """Whether a held ace, if taken to be at the other end, points to the wrong call."""
    compared = compared_cards(odds.question, odds.hand)
    if odds.question.looks_at != "order" or all(card.rank != ACE for card in compared):
        return False
    other = replace(odds.rules, ace="low" if odds.rules.ace == "high" else "high")
    return not set(simple_calls(replace(odds, rules=other))) & set(odds.best)


def diagnose_count(odds: Odds, call: Call, count: int) -> Mistake | None:
    """The mistake that would lead to this count of winning cards, if any."""
    true, bare = odds[call], replace(odds, seen=Cards())[call]
    readings: list[tuple[int, Mistake | None]] = [
        (true.winning, None),
        (true.winning + true.tying, "ties-as-wins"),
        (ties_losing(odds)[call].winning, "ties-left-out"),
        (bare.winning, "seen-counted"),
        (true.losing, "other-side"),
    ]
    return next((mistake for number, mistake in readings if number == count), None)


def diagnose_chance(odds: Odds, call: Call, said: Fraction) -> Mistake | None:
    """The mistake that would lead to this estimate, to the nearest percent, if any."""
    true = odds[call]
    readings: list[tuple[Fraction, Mistake]] = [
        (true.win + true.tie, "ties-as-wins"),
        (1 - true.win - true.tie, "other-side"),
    ]
    return next(
        (mistake for chance, mistake in readings if round(100 * (chance - said)) == 0), None
    )


def terms_code(odds: Odds) -> list[str]:
    """The question and the rules that bear on it, as words, but for the deck."""
    rules = odds.rules
    # A miss on the ladder costs no penalty, but has to when it is tried again.
    stake = max(odds.stake, STAKES[0])
    return [odds.question, rules.ace, rules.questions.ties, str(stake)]


def deck_code(deck: Deck) -> list[str]:
    """The deck's size as a word of a code. The usual deck has none."""
    return [str(len(deck))] * (deck != DECKS[52])


def split_deck(words: list[str]) -> tuple[Deck, list[str]]:
    """The deck that some words start with, or else the usual one, and the other words."""
    return (DECKS[int(words[0])], words[1:]) if words[0].isdigit() else (DECKS[52], words)


def odds_from(deck: Deck, terms: list[str], hand: Cards, seen: Cards) -> Odds:
    """A hand under the terms that `terms_code` gave. Bad ones are a ValueError."""
    question, ace, ties, stake = terms
    rules = house_rules(deck=deck, ace=ace, ties=ties)
    at_stake = whole_number(stake, STAKES, "stakes")
    return Odds(Question(question), hand, seen, rules, at_stake=at_stake)


def position_key(odds: Odds) -> str:
    """All that bears on a call, as text."""
    compared = compared_cards(odds.question, odds.hand)
    # A hand-picked deck is filed as the usual one with the other cards seen.
    deck = odds.rules.spare_deck
    others = deck.bits & ~odds.unseen & ~card_set(compared)
    places = sorted(map(DECK.index, compared))
    return " ".join(["call", *deck_code(deck), *terms_code(odds), f"{others:x}", *map(str, places)])


@lru_cache(maxsize=1024)
def position_from(key: str) -> Odds | None:
    """The position that a key stands for, or None if there can be no such position."""
    try:
        deck, (question, ace, ties, stake, others, *places) = split_deck(key.split()[1:])
        hand = Cards(DECK[int(place)] for place in places[: Question(question).compares])
        return odds_from(deck, [question, ace, ties, stake], hand, cards_in(int(others, 16)))
    except (ValueError, LookupError):
        return None
