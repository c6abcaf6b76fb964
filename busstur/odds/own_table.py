"""Find out whether a user's function is in effect a table over the compared cards.

The answer is the table, or else the survey that found none, to go on with hand by hand.
"""

from collections.abc import Iterable
from typing import assert_never

import numpy as np

from busstur.cards import DECK, Deck
from busstur.odds.bus.tables import Hands, compared_codes, kinds_by
from busstur.odds.own_survey import OutOfReach, Survey
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.asking import StrategyError
from busstur.rules.questions import Question
from busstur.rules.strategies import CallTable, OwnStrategy


def calls_on_bus(function: OwnStrategy, rules: Rules) -> CallTable | Survey:
    """The function's calls on a ride from the whole deck."""
    asked: list[tuple[Question, int]] = []
    others_are_seen = True
    match bus := rules.bus:
        case RowBus():
            places = range(bus.longest(rules.deck) if bus.growing else bus.length)
            asked = [(bus.question(place), bus.free_cards + place) for place in places]
            others_are_seen = bus.restart != "redeal" or bus.drivers > 1
        case PilesBus():
            asked = [(bus.question, 1)]
        case PyramidBus() | LineBus():
            pass
        case _:
            assert_never(bus)
    return _table(Survey(function, others_are_seen=others_are_seen), asked, rules.deck)


def calls_on_questions(
    function: OwnStrategy, rules: Rules, *, others_are_seen: bool
) -> CallTable | Survey:
    asked = [(question, held) for held, question in enumerate(rules.questions.asked)]
    return _table(Survey(function, others_are_seen=others_are_seen), asked, rules.deck)


def _table(survey: Survey, asked: Iterable[tuple[Question, int]], deck: Deck) -> CallTable | Survey:
    """`asked` has each question with a number of cards that may be held. All must agree."""
    calls: dict[Question, bytes] = {}
    try:
        # Hands with the most uncompared cards are the quickest to show that it is no table.
        for question, held in sorted(asked, key=lambda each: each[0].compares - each[1]):
            found = _calls_by_code(survey, question, held, deck)
            if calls.setdefault(question, found) != found:
                return survey
        survey.confirm()
    except (OutOfReach, StrategyError):
        # It may fail only on hands that never come up. A real fault is met again in play.
        return survey
    return CallTable(tuple(calls.items()))


def _calls_by_code(survey: Survey, question: Question, held: int, deck: Deck) -> bytes:
    hands, hidden = _every_ending(deck, held, question.compares), held - question.compares
    calls = survey.calls(question, hands, hidden)
    codes = compared_codes(question, hands)
    table = np.zeros(len(kinds_by(question.looks_at)) ** question.compares, np.uint8)
    table[codes] = calls
    # It may read a suit where the question is about ranks, as `sorted` does, but not act on it.
    if (table[codes] != calls).any():
        raise OutOfReach
    return table.tobytes()


def _every_ending(deck: Deck, held: int, last: int) -> Hands:
    """A hand for every way that its last cards can fall."""
    cards = np.array([DECK.index(card) for card in deck.cards], np.uint8)
    endings = np.zeros((1, 0), np.uint8)
    for _ in range(last):
        before, drawn = (endings[:, :, None] != cards).all(axis=1).nonzero()
        endings = np.column_stack([endings[before], cards[drawn]])
    is_taken = (endings[:, :, None] == cards[:held]).any(axis=1)
    return np.hstack([cards[is_taken.argsort(axis=1, kind="stable")[:, : held - last]], endings])
