"""Works out a calculation exactly, by the usual order of operations."""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import factorial, isqrt

from busstur.numbers.tokens import MOST_TO_CHOOSE_FROM, Number, Token, ends_a_number

# About 300 digits, above or below the line.
MAX_BITS = 1000
# An irrational root is cut off here, far beyond what anyone types.
_ROOT_SCALE = 10**20

# From the loosest to the tightest. A fraction holds together: 1/4 : 1/2 is a half.
_LEVELS: tuple[dict[Token, Callable[[Fraction, Fraction], Fraction]], ...] = (
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, ":": operator.truediv},
    {"/": operator.truediv},
)


def work_out(tokens: Iterable[Token]) -> Fraction:
    """The exact value. Raises `ValueError` for no calculation, `OverflowError` past `MAX_BITS`."""
    rest = deque([*_with_products(tokens), "="])
    value = _chain(rest)
    if len(rest) > 1:
        raise ValueError(rest[0])
    if _bits(value) > MAX_BITS:
        raise OverflowError
    return value


def _with_products(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens with `*` put in where it is implied, as in C(9, 4)(1/4)⁴(3/4)⁵ and 2√3."""
    before: Token = "="
    for token in tokens:
        # C(n, k) is the only whole number that has no last digit.
        is_counting = isinstance(token, Number) and not token.step and token.value.denominator == 1
        follows = (
            token in ("(", "√") or is_counting or (before == ")" and isinstance(token, Number))
        )
        if follows and before != "!" and ends_a_number(before):
            yield "*"
        yield (before := token)


def _chain(rest: deque[Token], level: int = 0) -> Fraction:
    if level == len(_LEVELS):
        return _power(rest)
    value = _chain(rest, level + 1)
    while rest[0] in _LEVELS[level]:
        value = _LEVELS[level][rest.popleft()](value, _chain(rest, level + 1))
    return value


def _power(rest: deque[Token]) -> Fraction:
    token = rest.popleft()
    if token in ("+", "-"):
        return -_power(rest) if token == "-" else _power(rest)
    if token == "√":
        return _root(_power(rest))
    if isinstance(token, Number):
        base = token.value
    elif token == "(":
        base = _chain(rest)
        if rest.popleft() != ")":
            raise ValueError(token)
    else:
        raise ValueError(token)
    if rest[0] == "!":
        rest.popleft()
        base = _factorial(base)
        # Factorials side by side hold together: 52!/5!47!.
        if isinstance(rest[0], Number) or rest[0] == "(":
            return base * _power(rest)
    if rest[0] != "^":
        return base
    rest.popleft()
    exponent = _power(rest)
    if exponent.denominator == 2:
        base, exponent = _root(base), exponent * 2
    if exponent.denominator > 1:
        raise ValueError(token)
    if _bits(base) * abs(exponent) > MAX_BITS:
        raise OverflowError
    return base**exponent.numerator


def _root(value: Fraction) -> Fraction:
    above, below = value.as_integer_ratio()
    return Fraction(isqrt(above * below * _ROOT_SCALE**2), below * _ROOT_SCALE)


def _factorial(value: Fraction) -> Fraction:
    if value.denominator > 1:
        raise ValueError(value)
    if value > MOST_TO_CHOOSE_FROM:
        raise OverflowError
    return Fraction(factorial(value.numerator))


def _bits(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator).bit_length()
