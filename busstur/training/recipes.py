"""Fresh, legal hands that are selected to exercise one thing, under `course_rules`."""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from typing import TypeVar, assert_never

from busstur.cards import SUITS, Card, Cards, shuffled
from busstur.coach.hands import deal_after
from busstur.odds.calls import Odds
from busstur.rules import LineBus, PilesBus, PyramidBus, PyramidRules, RowBus, Rules
from busstur.rules.questions import Question, compared_cards, right_call
from busstur.training.decisions import DecisionKind, kind_of
from busstur.training.mistakes import misled_by_ace
from busstur.training.skills import (
    Skill,
    is_reversal,
    is_trivial,
    lead,
    simple_calls,
    skill_of,
    ties_losing,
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
_Wish = Callable[[Odds], object]
_T = TypeVar("_T")

_HIGH_LOW: tuple[Question, ...] = (Question.HIGHER_LOWER,)
_IN_OUT: tuple[Question, ...] = (Question.INSIDE_OUTSIDE,)
_RANKED = _HIGH_LOW + _IN_OUT
# How many earlier players' cards lie on the table.
_NOBODY, _FEW, _SOME = (0,), (1, 2, 3), (2, 3, 4)
# How many deals are tried for what is preferred, and for what is needed.
_TRIES, _MOST_TRIES = 300, 5000
_CLEAR_MARGIN = Fraction(1, 10)


def _find(make: Callable[[], _T], wanted: Callable[[_T], object]) -> _T:
    """Make deals until one is wanted, or else settle for any: it is still judged rightly."""
    return _prefer(make, wanted, _MOST_TRIES) or make()


def _prefer(
    make: Callable[[], _T], wanted: Callable[[_T], object], tries: int = _TRIES
) -> _T | None:
    """The first wanted deal within so many tries, or None, as some rules allow none."""
    return next(filter(wanted, (make() for _ in range(tries))), None)


def _hand(
    questions: Sequence[Question],
    earlier: Sequence[int],
    wanted: _Wish,
    rules: Rules,
    rng: random.Random,
) -> Odds:
    """A hand with one best call, so that a guess is right at most half the time."""
    return _find(
        lambda: deal_after(rng.choice(earlier), rng.choice(questions), rules, rng),
        lambda odds: len(odds.best) == 1 and wanted(odds),
    )


def _calls(questions: Sequence[Question], earlier: Sequence[int], wanted: _Wish) -> Recipe:
    return lambda rules, rng: CallTask(_hand(questions, earlier, wanted, rules, rng))


def holding(question: Question, rules: Rules, *ranks: int) -> Odds:
    """A hand of these ranks, each in a suit of its own, with nothing on the table."""
    return Odds(question, Cards(map(Card, ranks, SUITS)), Cards(), rules)


@lru_cache(maxsize=128)
def _occurs(question: Question, wanted: _Wish, rules: Rules) -> bool:
    """Whether these rules have such a hand, with nothing on the table."""
    hands = combinations_with_replacement(rules.deck.ranks, question.compares)
    return any(wanted(holding(question, rules, *ranks)) for ranks in hands)


def _bare(question: Question, wanted: _Wish) -> Recipe:
    """A recipe for a hand with no other cards out. If the rules have none, any close call does."""

    def recipe(rules: Rules, rng: random.Random) -> Task:
        wish = wanted if _occurs(question, wanted, rules) else _is_close
        return CallTask(_hand([question], _NOBODY, wish, rules, rng))

    return recipe


def _is_close(odds: Odds) -> bool:
    return not is_trivial(odds)


def _is_level(odds: Odds) -> bool:
    """Whether the simple rule leaves the call open."""
    return len(simple_calls(odds)) > 1


def _steps_from_turn(steps: int) -> _Wish:
    """Close calls that lead by this many steps, rounded up. A step moves a rank across."""
    step = 2 * len(SUITS)
    return lambda odds: (steps - 1) * step < lead(odds) <= steps * step and _is_close(odds)


def _asked_about(
    task: Callable[..., Task], earlier: Sequence[int], rules: Rules, rng: random.Random
) -> Task:
    odds = _hand(_RANKED, earlier, _is_close, rules, rng)
    return task(odds, rng.choice(list(odds.calls)))


def any_chance(rules: Rules, rng: random.Random) -> Task:
    """A task to estimate the chance of any call, so that chances of every size come up."""
    earlier, question = rng.choice(_NOBODY + _FEW), rng.choice(rules.questions.asked[1:])
    odds = deal_after(earlier, question, rules, rng)
    return ChanceTask(odds, rng.choice(list(odds.calls)))


def price(rules: Rules, rng: random.Random) -> Task:
    if rules.ranking.inclusive:
        return count_bare(rules, rng)
    return PriceTask(_hand(_RANKED, _NOBODY, _is_close, rules, rng))


def table_decides(rules: Rules, rng: random.Random) -> Task:
    """A coin toss in a full deck. Only an odd number of ranks, with ties, has one."""
    if not _occurs(Question.HIGHER_LOWER, _is_level, rules):
        return reversal(rules, rng)
    return CallTask(_hand(_HIGH_LOW, _FEW, _is_level, rules, rng))


def suit(rules: Rules, rng: random.Random) -> Task:
    return CallTask(_hand(rules.questions.asked[-1:], _NOBODY + _FEW, _is_close, rules, rng))


def memory(rules: Rules, rng: random.Random) -> Task:
    """A task where only the cards that were shown and then hidden settle the call."""
    asked = [each for each in rules.questions.asked if each not in _IN_OUT]
    question = rng.choice([each for each in asked if _occurs(each, _is_level, rules)])
    return CallTask(_hand([question], _FEW[1:], _is_level, rules, rng), hidden=True)


def bus(rules: Rules, rng: random.Random) -> Task:
    match rules.bus:
        case RowBus():
            return _along_row(rules.bus, rules, rng)
        case PilesBus():
            return _on_a_pile(rules.bus, rules, rng)
        case PyramidBus() | LineBus():
            turned = shuffled(rng, rules.deck)[: rng.randint(5, 12)]
            return ClimbTask(Cards(turned), rules.deck, rules.bus)
        case _:
            assert_never(rules.bus)


def _on_bus(odds: Odds) -> Odds:
    return odds if odds.rules.ranking.inclusive else ties_losing(odds)


def _is_worth_asking(odds: Odds) -> bool:
    # Two cards into a row, two suits are still unseen and so equally good.
    fewest_best = max(1, len(odds.calls) - len(odds.hand + odds.seen))
    return len(odds.best) == fewest_best and _is_close(odds)


def _along_row(bus: RowBus, rules: Rules, rng: random.Random) -> Task:
    place, free = rng.randrange(2, bus.length), bus.free_cards

    def ride() -> Odds:
        deck = shuffled(rng, rules.deck)
        aside = rng.randint(3, 10) if bus.restart == "discard" else 0
        row, seen = Cards(deck[: free + place]), Cards(deck[free + place :][:aside])
        return Odds(bus.question(place), row, seen, rules, at_stake=bus.miss_cost(place))

    def is_reached(row: Cards) -> bool:
        calls = ((bus.question(n), row[: free + n], row[free + n]) for n in range(place))
        return all(right_call(*call, rules.ranking) for call in calls)

    odds = _find(ride, lambda odds: _is_worth_asking(odds) and is_reached(odds.hand))
    return CallTask(_on_bus(odds), row=free + bus.length)


def _on_a_pile(bus: PilesBus, rules: Rules, rng: random.Random) -> Task:
    place = rng.randrange(bus.length)

    def ride() -> Odds:
        # Each call so far has covered a card.
        top, *seen = shuffled(rng, rules.deck)[: bus.length + place]
        return Odds(bus.question, Cards([top]), Cards(seen), rules, at_stake=bus.miss_cost(place))

    return CallTask(_on_bus(_find(ride, _is_worth_asking)), pile=place + 1)


def pyramid_kinds(rules: Rules) -> tuple[PyramidRules, ...]:
    """The table's pyramid, or both kinds where it has none."""
    return (rules.pyramid,) if rules.pyramid else (PyramidRules("lay"), PyramidRules("bluff"))


def pyramid(rules: Rules, rng: random.Random) -> Task:
    chosen = rng.choice(pyramid_kinds(rules))
    return (_lay if chosen.kind == "lay" else _claim)(chosen, rules, rng)


def _lay(pyramid: PyramidRules, rules: Rules, rng: random.Random) -> LayTask:
    def turn() -> LayTask:
        deck, size = shuffled(rng, rules.deck), rules.questions.hand_size
        turned = rng.randint(1, len(pyramid.worths) - 3)
        return LayTask(pyramid, Cards(deck[:size]), Cards(deck[size:][:turned]), rules.deck)

    def is_clear(task: LayTask) -> bool:
        held = sum(card.rank == task.turned[-1].rank for card in task.hand)
        return held == 1 and abs(task.odds.lay - task.odds.hold) >= _CLEAR_MARGIN

    lay = rng.random() < 1 / 2
    found = _prefer(turn, lambda task: is_clear(task) and task.odds.should_lay == lay)
    return found or _find(turn, is_clear)


def _claim(pyramid: PyramidRules, rules: Rules, rng: random.Random) -> ClaimTask:
    deck, size = rules.deck, rules.questions.hand_size
    rank = rng.choice(deck.ranks)
    turned, *alike = [card for card in shuffled(rng, deck) if card.rank == rank]
    rest = [card for card in shuffled(rng, deck) if card.rank != rank]
    theirs = [alike.pop()] if rng.random() < 1 / 2 else []
    theirs += [rest.pop() for _ in range(size - 1 - len(theirs))]
    in_sight = size + rng.randrange(3, len(pyramid.worths))
    placed = rng.sample((alike + rest)[:in_sight], in_sight)
    hand, pile = Cards(placed[:size]), Cards([*placed[size:], turned])
    return ClaimTask(pyramid, hand, pile, Cards(rng.sample(theirs, size - 1)), deck)


def _gift(level: bool | None, _rules: Rules, rng: random.Random) -> Task:
    from busstur.training.giving import clear_gift

    return clear_gift(rng, level)


def lookalike(mistake: Odds, rules: Rules, rng: random.Random) -> Task | None:
    """The ranks and the best call of a missed hand, in other suits and with another table.

    Under other rules the same ranks are another problem, so there it has none.
    """
    question, size = mistake.question, rules.questions.hand_size
    if mistake.rules.ranking != rules.ranking or question not in rules.questions.asked:
        return None
    ranks = [card.rank for card in compared_cards(question, mistake.hand)]
    earlier = rules.questions.asked.index(question) - len(ranks)
    players = min(len(mistake.seen) // size, max(_SOME))

    def again() -> Odds:
        deck = list(shuffled(rng, rules.deck))
        held = [deck.pop([card.rank for card in deck].index(rank)) for rank in ranks]
        rng.shuffle(deck)
        table = Cards(deck[earlier:][: players * size])
        return Odds(question, Cards(deck[:earlier] + held), table, rules)

    skill = skill_of(mistake)
    found = _prefer(again, lambda odds: odds.best == mistake.best and skill_of(odds) == skill)
    return CallTask(found, is_known=True) if found else None


def of_kind(kind: DecisionKind, rules: Rules, rng: random.Random) -> Task:
    if kind == "gift":
        return any_gift(rules, rng)
    return _calls(rules.questions.asked, _SOME, lambda odds: kind_of(odds) == kind)(rules, rng)


beside_pivot = _bare(Question.HIGHER_LOWER, _steps_from_turn(1))
near_pivot = _bare(Question.HIGHER_LOWER, _steps_from_turn(2))
ace_trap = _calls(_RANKED, _NOBODY, misled_by_ace)
gap_at_turn = _bare(Question.INSIDE_OUTSIDE, ties_would_turn)
gap_near_turn = _bare(Question.INSIDE_OUTSIDE, _steps_from_turn(2))
gap_further = _bare(Question.INSIDE_OUTSIDE, _steps_from_turn(3))
reversal = _calls(_RANKED, _SOME, is_reversal)
rule_holds = _calls(
    _RANKED, _SOME, lambda o: lead(o) <= 2 * len(SUITS) and skill_of(o) != "counting"
)
colour = _calls((Question.COLOUR,), _FEW, _is_close)
gift_to_most, gift_among_level = partial(_gift, False), partial(_gift, True)
any_gift = partial(_gift, None)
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
    "giving": (any_gift, any_gift, any_gift, gift_among_level),
    "winners": (count_with_table,),
    "chance": (any_chance,),
    "memory": (memory,),
}
