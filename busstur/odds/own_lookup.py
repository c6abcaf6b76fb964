"""Check whether a user's function calls by the compared cards alone, as `basic` does.

If it does, a `CallLookup` takes its place, and every solver and simulator can play that quickly.
"""

from collections.abc import Iterator
from itertools import compress, repeat
from typing import assert_never

import numpy as np

from busstur.cards import DECK, Cards, Deck
from busstur.odds.bus.lookups import Hands, Ints, compared_codes, kinds_by
from busstur.odds.every_hand import OutOfReach
from busstur.odds.own_calls import CHECKS, FIRST_CHECKS, Asked, calls_on_deals, deals_to_check
from busstur.odds.own_chance import GlobalChance
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.asking import StrategyError
from busstur.rules.bus import shows_other_cards
from busstur.rules.questions import Question
from busstur.rules.strategies import CallLookup, OwnStrategy

# The arguments of `calls_on_deals`: the questions, the deals, and any other cards seen.
_Trial = tuple[Asked, Hands, list[Iterator[Cards]]]


def calls_on_bus(function: OwnStrategy, rules: Rules) -> CallLookup | OwnStrategy:
    """The function's lookup for a ride from the whole deck, or the function if it has none."""
    match bus := rules.bus:
        case RowBus():
            places = range(bus.longest(rules.deck) if bus.growing else bus.length)
            asked = [(bus.question(place), bus.free_cards + place) for place in places]
            return _lookup(function, asked, rules.deck, shows_other_cards(bus))
        case PilesBus():
            return _lookup(function, [(bus.question, 1)], rules.deck, others_are_seen=True)
        case PyramidBus() | LineBus():
            return CallLookup(())
        case _:
            assert_never(bus)


def calls_on_questions(
    function: OwnStrategy, rules: Rules, *, others_are_seen: bool
) -> CallLookup | OwnStrategy:
    """The function's lookup for the questions, or the function if it has none."""
    asked = [(question, held) for held, question in enumerate(rules.questions.asked)]
    return _lookup(function, asked, rules.deck, others_are_seen)


def _lookup(
    function: OwnStrategy, asked: Asked, deck: Deck, others_are_seen: bool
) -> CallLookup | OwnStrategy:
    # For each question and compared code, which calls have been made. There may be only one.
    made = {
        each: np.zeros((len(kinds_by(each.looks_at)) ** each.compares, len(each.calls)), bool)
        for each, _ in asked
    }
    try:
        with GlobalChance(0):
            for questions, deals, seen in _trials(asked, deck, others_are_seen):
                calls = calls_on_deals(function, questions, deals, seen)
                for (question, held), column in zip(questions, calls.T, strict=True):
                    made[question][compared_codes(question, deals.T[:held][::-1]), column] = True
                    if made[question].sum(axis=1).max() > 1:
                        return function
    except (OutOfReach, StrategyError):
        # It may fail only on hands that never come up. A real fault is met again in play.
        return function
    return CallLookup(tuple((each, bytes(made[each].argmax(axis=1).tolist())) for each in made))


def _trials(asked: Asked, deck: Deck, others_are_seen: bool) -> Iterator[_Trial]:
    """Random deals, and then every way that the compared cards can fall."""
    cards, chance = np.array([*map(DECK.index, deck.cards)], np.uint8), np.random.default_rng(0)
    for count in FIRST_CHECKS, deals_to_check(asked):
        deals = chance.permuted(np.tile(cards, (count, 1)), axis=1)
        # The cards seen are any number from the bottom of the deck, and leave one to draw.
        ends = (chance.integers(held + 1, len(cards) + 1, count) for _, held in asked)
        yield asked, deals, [_cards_from(deals, end) for end in ends] if others_are_seen else []
    for question, held in dict(reversed(asked)).items():
        yield [(question, held)], _every_ending(cards, question, held), []


def _cards_from(deals: Hands, starts: Ints) -> Iterator[Cards]:
    """Each deal's cards from its start onwards, in the deck's order."""
    is_among = np.zeros((len(deals), len(DECK)), bool)
    np.put_along_axis(is_among, deals, np.arange(deals.shape[1]) >= starts[:, None], axis=1)
    return map(Cards, map(compress, repeat(DECK), map(bytes, is_among)))


def _every_ending(cards: Hands, question: Question, held: int) -> Hands:
    """Hands that end in every choice of compared cards, or in one for each code if too many."""
    endings = np.zeros((1, 0), np.uint8)
    for _ in range(question.compares):
        before, drawn = (endings[:, :, None] != cards).all(axis=1).nonzero()
        endings = np.column_stack([endings[before], cards[drawn]])
    if len(endings) > CHECKS:
        codes = compared_codes(question, endings.T[::-1])
        endings = endings[np.unique(codes, return_index=True)[1]]
    is_taken = (endings[:, :, None] == cards[:held]).any(axis=1)
    earlier = is_taken.argsort(axis=1, kind="stable")[:, : held - question.compares]
    return np.hstack([cards[earlier], endings])
