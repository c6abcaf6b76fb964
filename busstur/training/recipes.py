"""Fresh, legal hands that are selected to exercise one thing."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from busstur.cards import RANKS, SUITS, Cards, shuffled
from busstur.coach.hands import deal_after
from busstur.odds.calls import Odds
from busstur.rules import PyramidBus, PyramidRules, RowBus, Rules
from busstur.rules.bus import BUS_LENGTHS
from busstur.rules.questions import (
    USUAL_QUESTIONS,
    Question,
    compared_cards,
    question_at,
    right_call,
)
from busstur.training.mistakes import at_stake, misled_by_ace
from busstur.training.skills import (
    Skill,
    is_reversal,
    is_trivial,
    lead,
    simple_calls,
    skill_of,
    ties_would_turn,
)
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    ClaimTask,
    ClimbTask,
    CountTask,
    LayTask,
    PriceTask,
    Task,
)

Recipe = Callable[[Rules, random.Random], Task]
_T = TypeVar("_T")

_HIGH_LOW: tuple[Question, ...] = (Question.HIGHER_LOWER,)
_IN_OUT: tuple[Question, ...] = (Question.INSIDE_OUTSIDE,)
_RANKED = _HIGH_LOW + _IN_OUT
# How many earlier players' cards lie on the table.
_NOBODY, _FEW, _SOME = (0,), (1, 2, 3), (2, 3, 4)
_TRIES = 300
_CLEAR_MARGIN = Fraction(1, 10)


def _find(make: Callable[[], _T], wanted: Callable[[_T], object]) -> _T:
    return next(filter(wanted, iter(make, None)))


def _prefer(make: Callable[[], _T], wanted: Callable[[_T], object]) -> _T | None:
    """For what some rules make rare or impossible."""
    return next(filter(wanted, (make() for _ in range(_TRIES))), None)


def _hand(
    questions: Sequence[Question],
    earlier: Sequence[int],
    wanted: Callable[[Odds], object],
    rules: Rules,
    rng: random.Random,
) -> Odds:
    """A hand with one best call, so that a guess is right at most half the time."""
    return _find(
        lambda: deal_after(rng.choice(earlier), rng.choice(questions), rules, rng),
        lambda odds: len(odds.best) == 1 and wanted(odds),
    )


def _calls(
    questions: Sequence[Question], earlier: Sequence[int], wanted: Callable[[Odds], object]
) -> Recipe:
    return lambda rules, rng: CallTask(_hand(questions, earlier, wanted, rules, rng))


def _is_close(odds: Odds) -> bool:
    return not is_trivial(odds)


def _ranks_apart(ranks: int) -> Callable[[Odds], bool]:
    """Hands whose best call leads by this many whole ranks."""
    return lambda odds: lead(odds) == ranks * len(SUITS)


def _asked_about(
    task: Callable[..., Task], earlier: Sequence[int], rules: Rules, rng: random.Random
) -> Task:
    odds = _hand(_RANKED, earlier, _is_close, rules, rng)
    return task(odds, rng.choice(list(odds.calls)))


def any_chance(rules: Rules, rng: random.Random) -> Task:
    """Estimates need chances of every size."""
    odds = deal_after(rng.choice(_NOBODY + _FEW), rng.choice(USUAL_QUESTIONS[1:]), rules, rng)
    return ChanceTask(odds, rng.choice(list(odds.calls)))


def price(rules: Rules, rng: random.Random) -> Task:
    return PriceTask(_hand(_RANKED, _NOBODY, _is_close, rules, rng))


def memory(rules: Rules, rng: random.Random) -> Task:
    question = rng.choice([question for question in USUAL_QUESTIONS if question not in _IN_OUT])
    odds = _hand([question], _FEW[1:], lambda odds: len(simple_calls(odds)) > 1, rules, rng)
    return CallTask(odds, hidden=True)


def bus(rules: Rules, rng: random.Random) -> Task:
    if isinstance(rules.bus, PyramidBus):
        return ClimbTask(Cards(shuffled(rng)[: rng.randint(5, 12)]))
    length = max(rules.bus.length, BUS_LENGTHS.start)
    place, on_bus = rng.randrange(2, length), at_stake(rules, RowBus().miss_cost(0), "single")

    def ride() -> Odds:
        deck = shuffled(rng)
        aside = rng.randint(3, 10) if rules.bus.restart == "discard" else 0
        return Odds(question_at(place), Cards(deck[:place]), Cards(deck[place:][:aside]), on_bus)

    def is_reached(odds: Odds) -> bool:
        row = odds.hand
        return all(right_call(question_at(n), row[:n], row[n], rules.ranking) for n in range(place))

    odds = _find(ride, lambda odds: len(odds.best) == 1 and _is_close(odds) and is_reached(odds))
    return CallTask(odds, row=length)


def pyramid_kinds(rules: Rules) -> tuple[PyramidRules, ...]:
    """The table's pyramid, or both kinds where it has none."""
    return (rules.pyramid,) if rules.pyramid else (PyramidRules("lay"), PyramidRules("bluff"))


def pyramid(rules: Rules, rng: random.Random) -> Task:
    chosen = rng.choice(pyramid_kinds(rules))
    return _lay(chosen, rng) if chosen.kind == "lay" else _claim(chosen, rng)


def _lay(pyramid: PyramidRules, rng: random.Random) -> LayTask:
    def turn() -> LayTask:
        deck = shuffled(rng)
        turned = rng.randint(1, len(pyramid.worths) - 3)
        return LayTask(
            pyramid,
            Cards(deck[: len(USUAL_QUESTIONS)]),
            Cards(deck[len(USUAL_QUESTIONS) :][:turned]),
        )

    def is_clear(task: LayTask) -> bool:
        held = sum(card.rank == task.turned[-1].rank for card in task.hand)
        return held == 1 and abs(task.odds.lay - task.odds.hold) >= _CLEAR_MARGIN

    lay = rng.random() < 1 / 2
    found = _prefer(turn, lambda task: is_clear(task) and task.odds.should_lay == lay)
    return found or _find(turn, is_clear)


def _claim(pyramid: PyramidRules, rng: random.Random) -> ClaimTask:
    rank = rng.choice(RANKS)
    turned, *alike = [card for card in shuffled(rng) if card.rank == rank]
    rest = [card for card in shuffled(rng) if card.rank != rank]
    theirs = [alike.pop()] if rng.random() < 1 / 2 else []
    theirs += [rest.pop() for _ in range(len(USUAL_QUESTIONS) - 1 - len(theirs))]
    in_sight = len(USUAL_QUESTIONS) + rng.randrange(3, len(pyramid.worths))
    placed = rng.sample((alike + rest)[:in_sight], in_sight)
    hand, earlier = Cards(placed[: len(USUAL_QUESTIONS)]), placed[len(USUAL_QUESTIONS) :]
    return ClaimTask(
        pyramid,
        hand,
        Cards([*earlier, turned]),
        Cards(rng.sample(theirs, len(USUAL_QUESTIONS) - 1)),
    )


def lookalike(mistake: Odds, rules: Rules, rng: random.Random) -> Task | None:
    """The ranks and the best call of a missed hand, in other suits and with another table."""
    ranks = [card.rank for card in compared_cards(mistake.question, mistake.hand)]
    earlier = USUAL_QUESTIONS.index(mistake.question) - len(ranks)
    players = min(len(mistake.seen) // len(USUAL_QUESTIONS), max(_SOME))

    def again() -> Odds:
        deck = list(shuffled(rng))
        held = [deck.pop([card.rank for card in deck].index(rank)) for rank in ranks]
        rng.shuffle(deck)
        hand, table = (
            Cards(deck[:earlier] + held),
            Cards(deck[earlier:][: players * len(USUAL_QUESTIONS)]),
        )
        return replace(mistake, hand=hand, seen=table, rules=rules)

    skill = skill_of(mistake)
    found = _prefer(again, lambda odds: odds.best == mistake.best and skill_of(odds) == skill)
    return CallTask(found) if found else None


beside_pivot = _calls(_HIGH_LOW, _NOBODY, _ranks_apart(2))
near_pivot = _calls(_HIGH_LOW, _NOBODY, _ranks_apart(4))
ace_trap = _calls(_RANKED, _NOBODY, misled_by_ace)
gap_near_turn = _calls(_IN_OUT, _NOBODY, _ranks_apart(3))
gap_further = _calls(_IN_OUT, _NOBODY, _ranks_apart(5))
gap_at_turn = _calls(_IN_OUT, _NOBODY, ties_would_turn)
reversal = _calls(_RANKED, _SOME, is_reversal)
table_decides = _calls(_HIGH_LOW, _FEW, lambda odds: len(simple_calls(odds)) > 1)
rule_holds = _calls(
    _RANKED, _SOME, lambda o: lead(o) <= 2 * len(SUITS) and skill_of(o) != "counting"
)
colour = _calls((Question.COLOUR,), _FEW, _is_close)
suit = _calls((Question.SUIT,), _NOBODY + _FEW, _is_close)
count_bare = partial(_asked_about, CountTask, _NOBODY)
count_with_table = partial(_asked_about, CountTask, _FEW)

# A recipe that is listed twice comes twice as often. Among the counting hands are some where the
# simple rule holds, or a table would give the answer away.
RECIPES: dict[Skill, tuple[Recipe, ...]] = {
    "pivot": (beside_pivot, beside_pivot, beside_pivot, near_pivot),
    "gap": (gap_near_turn, gap_near_turn, gap_further, ace_trap),
    "ties": (gap_at_turn, gap_at_turn, gap_at_turn, count_bare),
    "counting": (reversal, reversal, table_decides, rule_holds),
    "suits": (colour, suit),
    "bus": (bus,),
    "pyramids": (pyramid,),
    "winners": (count_with_table,),
    "chance": (any_chance,),
    "memory": (memory,),
}
