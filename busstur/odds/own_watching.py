"""Stand-ins for cards, which behave as the real ones and note what a function reads of them.

They are no tuples, so nothing written in C can read one behind its back. It fails instead.
"""

import operator
from collections.abc import Callable
from enum import IntFlag
from typing import Any

from busstur.cards import Card, Cards


class Sight(IntFlag):
    """How much of a card a function reads."""

    NONE = 0
    RANK = 1
    SUIT = 2
    ALL = RANK | SUIT


_FIELDS = {"rank": Sight.RANK, "suit": Sight.SUIT, "colour": Sight.SUIT}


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
    def __init__(self, watch: Watch, real: Card | Cards, known: dict[str, object]) -> None:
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


def _passed_on(operation: Callable[..., object]) -> Callable[..., object]:
    def method(*operands: object) -> object:
        return operation(*(each._read() if type(each) is _StandIn else each for each in operands))

    return method


_OPERATORS = "eq", "ne", "lt", "le", "gt", "ge", "add", "mul", "contains", "getitem"
_OPERATIONS: dict[str, Callable[..., object]] = {
    **{name: getattr(operator, name) for name in _OPERATORS},
    **{each.__name__: each for each in (bool, format, hash, iter, len, repr, reversed, str)},
    "radd": lambda right, left: left + right,
    "rmul": operator.mul,
}
for _name, _operation in _OPERATIONS.items():
    setattr(_StandIn, f"__{_name}__", _passed_on(_operation))
