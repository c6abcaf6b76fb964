"""The row bus: the chance of a whole row right, and the calls that make it likeliest."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from busstur.cards import FULL_DECK, Card, CardSet
from busstur.errors import CardError, RulesError
from busstur.rules.questions import (
    USUAL_RANKING,
    Call,
    Question,
    Ranking,
    compared_cards,
    question_at,
)
from busstur.rules.strategies import Strategy

# The longest row that each strategy is solved for, from all 52 cards and from any other deck.
LONGEST_SOLVED: dict[Strategy, int] = {"guess": 10, "basic": 10, "counting": 9, "optimal": 7}
LONGEST_SEARCHED: dict[Strategy, int] = {**LONGEST_SOLVED, "counting": 7}
# Rows that ask for a suit after their last comparison are far quicker to count than to search.
_ENDING_IN_SUITS = (4, 5, 8, 9)


def is_solved(length: int, strategy: Strategy, deck: CardSet = FULL_DECK) -> bool:
    """Whether `first_try` can answer."""
    return 1 <= length <= _longest(strategy, deck)


@lru_cache(maxsize=256)
def first_try(
    length: int,
    strategy: Strategy = "counting",
    ranking: Ranking = USUAL_RANKING,
    deck: CardSet = FULL_DECK,
) -> Fraction:
    """The chance of calling a whole row right, when it is newly dealt from `deck`."""
    from busstur.odds.bus_patterns import counting_chance
    from busstur.odds.bus_search import Search

    _check_length(length, strategy, _longest(strategy, deck))
    _check_deck(deck, length)
    questions = _questions(0, length)
    if strategy == "counting" and deck == FULL_DECK and length in _ENDING_IN_SUITS:
        return counting_chance(questions, ranking)
    if strategy in ("guess", "basic"):
        # A suit is called at random and its card is never compared, so it may as well be left out.
        others = [question for question in questions if question != "suit"]
        suits_right = Fraction(1, len(Question.SUIT.calls)) ** questions.count(Question.SUIT)
        return suits_right * Search(others, strategy, ranking).chance(deck)
    return Search(questions, strategy, ranking).chance(deck)


def growing_finish(
    length: int, longest: int, strategy: Strategy = "counting", ranking: Ranking = USUAL_RANKING
) -> Fraction:
    """The chance that a growing `redeal` ride is finished on a row of at most `longest` cards."""
    misses = (1 - first_try(cards, strategy, ranking) for cards in range(length, longest + 1))
    return 1 - prod(misses, start=Fraction(1))


def finish_chances(
    turned: Sequence[Card], unseen: CardSet, length: int, ranking: Ranking = USUAL_RANKING
) -> dict[Call, Fraction]:
    """For each call, the chance of finishing this attempt if the later calls are `optimal`.

    `turned` is the attempt's cards so far, and the rest of the row is drawn from `unseen`.
    """
    _check_length(length, "optimal", LONGEST_SEARCHED["optimal"])
    if len(turned) >= length:
        raise CardError("The whole row has been turned.")
    _check_deck(unseen, length - len(turned))
    questions = _questions(len(turned), length)
    chances = _finish_chances(questions, compared_cards(questions[0], turned), unseen, ranking)
    return dict(zip(questions[0].calls, chances, strict=True))


def optimal_calls(
    turned: Sequence[Card], unseen: CardSet, length: int, ranking: Ranking = USUAL_RANKING
) -> tuple[Call, ...]:
    """Every call that gives the best chance of finishing this attempt."""
    chances = finish_chances(turned, unseen, length, ranking)
    best = max(chances.values())
    return tuple(call for call, chance in chances.items() if chance == best)


@lru_cache(maxsize=4096)
def _finish_chances(
    questions: tuple[Question, ...], compared: tuple[Card, ...], unseen: CardSet, ranking: Ranking
) -> tuple[Fraction, ...]:
    import numpy as np

    from busstur.odds.bus_search import Search
    from busstur.odds.bus_tables import compared_code

    search = Search(questions, "optimal", ranking)
    [ways] = search.ways_by_call(
        np.array([unseen]), np.array([compared_code(questions[0], compared)])
    )
    return tuple(Fraction(int(each), search.deals(unseen)) for each in ways)


def _questions(start: int, length: int) -> tuple[Question, ...]:
    return tuple(map(question_at, range(start, length)))


def _longest(strategy: Strategy, deck: CardSet) -> int:
    return (LONGEST_SOLVED if deck == FULL_DECK else LONGEST_SEARCHED)[strategy]


def _check_length(length: int, strategy: Strategy, longest: int) -> None:
    if not 1 <= length <= longest:
        raise RulesError(
            "The strategy {strategy} is solved for rows of 1 to {n} cards.",
            strategy=strategy,
            n=longest,
        )


def _check_deck(deck: CardSet, needed: int) -> None:
    if deck.bit_count() < needed:
        raise CardError("There are too few unseen cards for that.")
