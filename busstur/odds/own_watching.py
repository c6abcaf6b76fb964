"""Stand-ins for cards, which behave as the real ones and note what a function reads of them.

They are no tuples, so nothing written in C can read one behind its back. It fails instead.
"""

import operator
from collections.abc import Callable, Sequence
from enum import IntFlag
from typing import TYPE_CHECKING, Any

from busstur.cards import Card, Cards
from busstur.cards.deck import FULL_DECK

if TYPE_CHECKING:
    from busstur.odds.calls import Odds


class Sight(IntFlag):
    """How much of a card a function reads."""

    NONE = 0
    RANK = 1
    SUIT = 2
    ALL = RANK | SUIT


_FIELDS = {"rank": Sight.RANK, "suit": Sight.SUIT, "colour": Sight.SUIT}
_FIGURES = "best", "best_chance", "calls", "cost", "question", "stake"
_LISTS = Cards, tuple, list


class Watch:
    """All that has been read of one place in a hand, or of the cards seen."""

    def __init__(self) -> None:
        self.sight = Sight.NONE

    def over(self, real: Card | Cards) -> Any:
        """What to hand the function in place of this. What it is known to read costs no time."""
        if self.sight == Sight.ALL:
            return real
        known = {name: getattr(real, name) for name, part in _FIELDS.items() if part & self.sight}
        return _StandIn(self, real, known)


class _StandIn:
    def __init__(self, watch: Watch, real: object, known: dict[str, object]) -> None:
        vars(self).update(known, _watch=watch, _real=real)

    def _read(self, part: Sight = Sight.ALL) -> Any:
        self._watch.sight |= part
        return self._real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._read(_FIELDS.get(name, Sight.ALL)), name)

    def _real_class(self) -> type:
        return type(self._real)

    # For `isinstance` and `match`.
    __class__ = property(_real_class)

    def __reduce_ex__(self, protocol: object) -> Any:
        """A copy is the real thing."""
        return self._read().__reduce_ex__(protocol)


class _OddsStandIn(_StandIn):
    """The odds of a hand of stand-ins. Only their figures can be had without reading it all."""

    def _read(self, part: Sight = Sight.ALL) -> Any:
        for card in self._cards:
            card._read()
        return self._real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real if name in _FIGURES else self._read(), name)

    def __getitem__(self, call: str) -> Any:
        return self._real[call]


def cards_behind(hand: Any, seen: Any) -> Cards | None:
    """The real cards, if the hand is all stand-ins and nothing else is said to be seen."""
    if type(hand) in _LISTS and hand and type(hand[0]) is _StandIn and type(seen) in _LISTS:
        real = Cards([card._real for card in hand if type(card) is _StandIn])
        if not seen and len(real) == len(hand) and type(real[0]) is Card:
            return real
    return None


def watched_odds(odds: "Odds", hand: Any) -> Any:
    """Note only what the question counts by, which keeps one who asks `call_odds` within reach."""
    part, deck = Sight.RANK if odds.question.can_tie else Sight.SUIT, odds.rules.deck
    # Whether a card is in the deck at all may depend on the rest of it.
    if deck.is_own or (part == Sight.SUIT and deck.bits != FULL_DECK):
        part = Sight.ALL
    for card in hand:
        card._read(part)
    return _OddsStandIn(Watch(), odds, {"_cards": tuple(hand)})


def _passed_on(operation: Callable[..., object]) -> Callable[..., object]:
    def method(*operands: Any) -> object:
        return operation(*(each._read() if type(each) in _STAND_INS else each for each in operands))

    return method


_STAND_INS = _StandIn, _OddsStandIn
_OPERATORS = "eq", "ne", "lt", "le", "gt", "ge", "add", "mul", "contains", "getitem"
_OPERATIONS: dict[str, Callable[..., object]] = {
    **{name: getattr(operator, name) for name in _OPERATORS},
    **{each.__name__: each for each in (bool, format, hash, iter, len, repr, reversed, str)},
    "radd": lambda right, left: left + right,
    "rmul": operator.mul,
}
for _name, _operation in _OPERATIONS.items():
    setattr(_StandIn, f"__{_name}__", _passed_on(_operation))
# Otherwise `case (rank, suit)` and `case [first, *rest]` pass it by without a look.
Sequence.register(_StandIn)
