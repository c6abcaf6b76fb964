"""Puts a generated exercise together, and writes its numbers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from busstur.base.i18n import Translator
from busstur.cards import Card
from busstur.school.exercises.marking import Exercise

# A float is an irrational number, and is kept to this many decimals.
Value = int | Fraction | float
_DECIMALS = 6
# A longer fraction tells a reader nothing.
_LONGEST_DENOMINATOR = 9999


class WrongAnswer(NamedTuple):
    value: Value
    kind: str
    hint: str


def compose(
    t: Translator,
    question: Iterable[str],
    key: Value,
    *,
    steps: str,
    working: str,
    hint: str,
    pitfalls: Iterable[WrongAnswer],
    is_chance: bool = True,
    cards: Sequence[Card] = (),
    tolerance: float = 0,
) -> Exercise:
    """Build an exercise. Its solution is the `steps` in words, the last `working` and the key.

    Of two pitfalls with one value, the first is kept.
    """
    kept: dict[str, WrongAnswer] = {}
    taken = [float(key)]
    for pitfall in pitfalls:
        value = float(pitfall.value)
        possible = value > 0 or not is_chance
        if possible and all(abs(value - other) > 2 * tolerance for other in taken):
            taken.append(value)
            kept[_stored(pitfall.value)] = pitfall
    return Exercise(
        "generated",
        " ".join(question),
        _stored(key),
        f"{steps} {_worked_out(t, working, key, is_chance)}.",
        hint,
        {value: pitfall.hint for value, pitfall in kept.items()},
        is_chance,
        kinds={value: pitfall.kind for value, pitfall in kept.items()},
        cards=tuple(cards),
        tolerance=tolerance,
    )


def _stored(value: Value) -> str:
    return f"{value:.{_DECIMALS}f}" if isinstance(value, float) else str(value)


def _worked_out(t: Translator, working: str, key: Value, is_chance: bool) -> str:
    """The working and its result, as `12/52 = 3/13 ≈ 23.1%`. One in decimals gets no fraction."""
    if "/" in working and (fraction := _as_fraction(key)):
        working += f" = {fraction}" * (working.rpartition("= ")[2] != fraction)
    if isinstance(key, float):
        # What is irrational was asked for with so many decimals.
        return f"{working} ≈ {t.number(key, 3 if key < 1 else 2)}"
    return f"{working} {_in_decimals(t, key, as_percent=is_chance)}"


def written_out(t: Translator, exercise: Exercise, answer: str) -> str:
    """An exercise's key or pitfall, in the forms that pupils give it in."""
    value = float(answer) if "." in answer else Fraction(answer)
    is_share = exercise.is_chance and "/" in answer and 0 < value < 1
    return f"{_as_fraction(value)} {_in_decimals(t, value, as_percent=is_share)}".lstrip("= ")


def _as_fraction(value: Value) -> str:
    is_plain = isinstance(value, Fraction) and 1 < value.denominator <= _LONGEST_DENOMINATOR
    return str(value).replace("-", "−") if is_plain else ""


def _in_decimals(t: Translator, value: Value, *, as_percent: bool) -> str:
    """The value after = or ≈, with at least three digits unless it ends sooner."""
    shown, decimals = (value * 100, 1) if as_percent else (value, 2)
    size = abs(float(shown))
    # A chance that is nearly certain must not be shown as 100%.
    while 0 < size < 10 ** (2 - decimals) or (as_percent and 0 < 100 - size < 10**-decimals):
        decimals += 1
    sign = "≈"
    if not isinstance(shown, float) and 10**decimals % shown.denominator == 0:
        sign, decimals = "=", next(n for n in range(decimals + 1) if 10**n % shown.denominator == 0)
    written = t.percent(value, decimals) if as_percent else t.number(value, decimals)
    return f"{sign} {written.replace('-', '−')}"


@lru_cache(maxsize=4096)
def decimal(t: Translator, value: Value, most: int = 4) -> str:
    """The value in the reader's format, with no more decimals than it needs."""
    scaled = round(float(value) * 10**most)
    needed = next(places for places in range(most + 1) if scaled % 10 ** (most - places) == 0)
    return t.number(value, needed).replace("-", "−")


@lru_cache(maxsize=1024)
def percent(t: Translator, share: Fraction) -> str:
    return t.percent(share)


def product(factors: Iterable[object]) -> str:
    return " · ".join(map(str, factors))


def power(base: object, exponent: int) -> str:
    raised = str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    if exponent == 1:
        return str(base)
    return f"({base}){raised}" if "/" in str(base) else f"{base}{raised}"


def choose(among: int, chosen: int) -> str:
    return f"C({among},\N{NO-BREAK SPACE}{chosen})"
