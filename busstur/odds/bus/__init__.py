"""The exact chance of calling a whole row right, and the calls that make it likeliest.

Five methods give the same fraction. `plan` picks the quickest of those that serve:

    search      any strategy, row and deck, but only short rows are within its reach. It is also
                the one that advises on a call, and that solves the ladder
    chain       `guess`, `basic` or a `CallLookup`, where every question is about rank
    partitions  the same strategies, where the questions mix ranks and suits
    patterns    `counting`, where the questions mix ranks and suits
    long        `counting` and `optimal` on the usual questions, from 8 to 10 cards

The last three need all four suits of every rank. `steps` describes a row and the work that it
takes, without NumPy. `lookups`, `positions` and `halves` hold the methods' arrays, and
`looking_ahead` says where `optimal` is quick enough to play.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import inf, prod
from typing import TYPE_CHECKING

from busstur.base.errors import CardError, RulesError, whole_number
from busstur.cards import Card, CardSet
from busstur.odds.bus.plan import plan, work_to_search
from busstur.odds.bus.steps import Steps, reach_back, steps_of
from busstur.rules import RowBus
from busstur.rules.bus import RIDE_LENGTHS
from busstur.rules.questions import USUAL_QUESTIONS, USUAL_RANKING, Call, Question, Ranking
from busstur.rules.strategies import Calling

if TYPE_CHECKING:
    from busstur.odds.bus.search import Search

# Work is counted in cards tried. A million take up to 50 ms.
QUICK_WORK = 6_000_000
_MOST_WORK = 500_000_000
# `counting` is promised exactly to so many calls. A few such rows take more than the most work.
_ALWAYS_COUNTED = 7


@dataclass(frozen=True)
class RowOdds:
    """One attempt on a newly dealt row."""

    first_try: Fraction
    # The mean cost of an attempt that fails.
    miss_cost: Fraction


def solved_row(
    bus: RowBus, strategy: Calling, ranking: Ranking, deck: CardSet | None = None
) -> RowOdds | None:
    """A lone driver's first attempt, dealt from `deck` or all the cards. None if out of reach."""
    deck = ranking.deck.bits if deck is None else deck
    if _work(bus, strategy, ranking, deck) > _most_work(bus.length, strategy):
        return None
    return _row_odds(steps_of(bus), _costs(bus), strategy, ranking, deck)


def odds_from_lasting(past: Sequence[Fraction], costs: tuple[int, ...]) -> RowOdds:
    """An attempt's odds, from its chance of getting past each call and each miss's cost."""
    misses = (before - after for before, after in pairwise([Fraction(1), *past]))
    cost = sum((each * miss for each, miss in zip(costs, misses, strict=True)), Fraction(0))
    return _given_a_miss(past[-1], cost, costs)


def is_quick(bus: RowBus, strategy: Calling, ranking: Ranking, patience: float = 1) -> bool:
    """Whether `solved_row` answers in about `patience` fifths of a second, as a screen needs."""
    return _work(bus, strategy, ranking, ranking.deck.bits) <= patience * QUICK_WORK


def attempts_are_alike(bus: RowBus) -> bool:
    """Whether every attempt is like the first, so that the best one also makes the best ride."""
    return bus.restart == "redeal" and not bus.growing and bus.drivers == 1


def is_solved(length: int, strategy: Calling, ranking: Ranking = USUAL_RANKING) -> bool:
    """Whether `first_try` can answer for the usual questions."""
    bus = RowBus(length=length)
    return _work(bus, strategy, ranking, ranking.deck.bits) <= _most_work(length, strategy)


def first_try(
    length: int,
    strategy: Calling = "counting",
    ranking: Ranking = USUAL_RANKING,
    deck: CardSet | None = None,
    questions: tuple[Question, ...] = USUAL_QUESTIONS,
) -> Fraction:
    """The chance of calling a whole row right, when it is newly dealt from `deck`."""
    deck = ranking.deck.bits if deck is None else deck
    steps = _steps(length, questions)
    _check_deck(deck, len(steps))
    _check_work(plan(steps, strategy, ranking, deck).work, length, strategy)
    return _chance(steps, strategy, ranking, deck)


def growing_finish(
    length: int,
    longest: int,
    strategy: Calling = "counting",
    ranking: Ranking = USUAL_RANKING,
    questions: tuple[Question, ...] = USUAL_QUESTIONS,
) -> Fraction:
    """The chance that a growing `redeal` ride is finished on a row of at most `longest` cards."""
    rows = range(length, longest + 1)
    misses = (1 - first_try(calls, strategy, ranking, questions=questions) for calls in rows)
    return 1 - prod(misses, start=Fraction(1))


def finish_chances(
    turned: Sequence[Card],
    unseen: CardSet,
    length: int,
    ranking: Ranking = USUAL_RANKING,
    questions: tuple[Question, ...] = USUAL_QUESTIONS,
) -> dict[Call, Fraction]:
    """For each call, the chance of finishing this attempt if the later calls are `optimal`.

    `turned` is the attempt's cards so far, the free ones too. The rest are drawn from `unseen`.
    """
    row = _steps(length, questions)
    steps = row[len(turned) :]
    if not steps:
        raise CardError("The whole row has been turned.")
    if steps[0] is None:
        raise CardError("The row’s free cards are turned before the first call.")
    _check_deck(unseen, len(steps))
    compared = tuple(turned[len(turned) - reach_back(steps) :])
    chances = _finish_chances(row, len(turned), compared, unseen, ranking)
    return dict(zip(steps[0].calls, chances, strict=True))


def optimal_calls(
    turned: Sequence[Card],
    unseen: CardSet,
    length: int,
    ranking: Ranking = USUAL_RANKING,
    questions: tuple[Question, ...] = USUAL_QUESTIONS,
) -> tuple[Call, ...]:
    """Every call that gives the best chance of finishing this attempt."""
    chances = finish_chances(turned, unseen, length, ranking, questions)
    best = max(chances.values())
    return tuple(call for call, chance in chances.items() if chance == best)


@lru_cache(maxsize=4096)
def _finish_chances(
    row: Steps, place: int, compared: tuple[Card, ...], unseen: CardSet, ranking: Ranking
) -> tuple[Fraction, ...]:
    steps = row[place:]
    _check_work(work_to_search(steps, "optimal", ranking, unseen), len(steps), "optimal")
    return tuple(_search_along(row, ranking).later(place).after_each_call(compared, unseen))


@lru_cache(maxsize=2)
def _search_along(row: Steps, ranking: Ranking) -> "Search":
    """A row's search, cached: a ride's first call solves the positions of the later ones."""
    from busstur.odds.bus.search import Search

    return Search(row, "optimal", ranking)


def _work(bus: RowBus, strategy: Calling, ranking: Ranking, deck: CardSet) -> float:
    """The work that `solved_row` would take, or infinity if no method serves."""
    if bus.length not in RIDE_LENGTHS or bus.cards_needed > deck.bit_count():
        return inf
    if bus.drivers > 1 or (strategy == "optimal" and not attempts_are_alike(bus)):
        return inf
    steps = steps_of(bus)
    if strategy == "optimal" and len(set(_costs(bus))) > 1:
        # Only the search counts the costs beside the chances, which is twice the work.
        return 2 * work_to_search(steps, strategy, ranking, deck)
    # Costs by place also need the shorter rows, but those add little.
    return plan(steps, strategy, ranking, deck).work


@lru_cache(maxsize=256)
def _row_odds(
    steps: Steps, costs: tuple[int, ...], strategy: Calling, ranking: Ranking, deck: CardSet
) -> RowOdds:
    from busstur.odds.bus.search import Search

    if len(set(costs)) == 1:
        return RowOdds(_chance(steps, strategy, ranking, deck), Fraction(costs[0]))
    if strategy != "optimal":
        # The other strategies call the start of a row as they would a shorter row.
        past = [_chance(start, strategy, ranking, deck) for start in _starts(steps, len(costs))]
        return odds_from_lasting(past, costs)
    free = (0,) * (len(steps) - len(costs))
    chance, cost = Search(steps, strategy, ranking, costs=free + costs).expected(deck)
    return _given_a_miss(chance, cost, costs)


def _given_a_miss(chance: Fraction, cost: Fraction, costs: tuple[int, ...]) -> RowOdds:
    return RowOdds(chance, cost / (1 - chance) if chance < 1 else Fraction(costs[0]))


@lru_cache(maxsize=256)
def _chance(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> Fraction:
    return plan(steps, strategy, ranking, deck).chance()


@lru_cache(maxsize=256)
def _steps(length: int, questions: tuple[Question, ...]) -> Steps:
    length = whole_number(length, RIDE_LENGTHS, "length")
    return steps_of(RowBus(length=length, questions=questions))


def _starts(steps: Steps, calls: int) -> list[Steps]:
    """The row cut off after its first call, after its second, and so on."""
    return [steps[: len(steps) - later] for later in reversed(range(calls))]


def _costs(bus: RowBus) -> tuple[int, ...]:
    return tuple(map(bus.miss_cost, range(bus.length)))


def _most_work(length: int, strategy: Calling) -> int:
    return _MOST_WORK * (3 if strategy == "counting" and length <= _ALWAYS_COUNTED else 1)


def _check_work(work: float, length: int, strategy: Calling) -> None:
    if work > _most_work(length, strategy):
        raise RulesError(
            "This row is too long to solve exactly for the strategy {strategy}.", strategy=strategy
        )


def _check_deck(deck: CardSet, needed: int) -> None:
    if deck.bit_count() < needed:
        raise CardError("There are too few unseen cards for that.")
