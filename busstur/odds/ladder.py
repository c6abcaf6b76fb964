"""The ladder: the points to expect, for a player who stops at the best moment."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from busstur.base.errors import CardError, RulesError
from busstur.cards import Card, card_set
from busstur.cards.reading import refuse_missing, refuse_repeats
from busstur.rules import Rules
from busstur.rules.questions import Call
from busstur.rules.strategies import Calling

if TYPE_CHECKING:
    from busstur.odds.bus.search import Search


@lru_cache(maxsize=256)
def ladder_worth(rules: Rules, strategy: Calling = "optimal") -> Fraction:
    """The points to expect before the first card."""
    return _search(rules, 0, strategy).expected(rules.deck.bits)[0]


def going_on(
    rules: Rules, hand: Sequence[Card], strategy: Calling = "optimal"
) -> dict[Call, Fraction]:
    """The points to expect after each call on the next question. `hand` is the cards so far."""
    return dict(_going_on(rules, tuple(hand), strategy))


@lru_cache(maxsize=4096)
def _going_on(rules: Rules, hand: tuple[Card, ...], strategy: Calling) -> dict[Call, Fraction]:
    refuse_repeats(hand)
    refuse_missing(hand, rules.deck)
    search = _search(rules, len(hand), strategy)
    if not search.steps:
        raise CardError("This hand has answered every question.")
    points = search.after_each_call(hand, rules.deck.bits & ~card_set(hand))
    return dict(zip(rules.questions.asked[len(hand)].calls, points, strict=True))


def _search(rules: Rules, place: int, strategy: Calling) -> "Search":
    from busstur.odds.bus.search import Search

    if rules.game != "ladder":
        raise RulesError("These rules are not for the ladder.")
    asked, redraw = rules.questions.asked, rules.questions.ties == "redraw"
    return Search(asked[place:], strategy, rules.ranking, redraw, rules.prizes[place:])
