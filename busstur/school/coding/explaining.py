"""An error in a pupil's code, explained in the pupil's language at the pupil's line."""

import ast
import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import isclose

from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Translator, mark
from busstur.school.coding.console import MOST_CHARACTERS, MOST_LINES, Flood, InputWanted
from busstur.school.coding.name_errors import MODULES, explain_name
from busstur.school.coding.outcome import Fault
from busstur.school.coding.plots import no_such_plotting
from busstur.school.coding.source import Place, nodes, place_of
from busstur.school.coding.syntax_errors import DECIMAL_COMMA, explain_syntax

# Any other `BaseException` is the host's own, and must get through.
PUPILS_ERRORS = (Exception, SystemExit, Flood, InputWanted)
_NO_RETURN = mark("A function gives `None` when it has no `return`. `print` is not enough.")
_POWER = mark("Write a power with `**`, as in `2 ** 3`. In Python, `^` means something else.")

_PLOTTING = ("matplotlib", "plotly", "seaborn")
# Patterns in the error's name and message. The first that fits is used.
_BY_MESSAGE = {
    "^ZeroDivisionError": mark("You are dividing by zero. Check the number that you divide by."),
    "^MemoryError|^OverflowError.*(index-sized|ssize_t)": mark(
        "The program ran out of memory. Is a list far too long, or does it grow without end?"
    ),
    "^(OverflowError|RuntimeWarning): overflow encountered": mark(
        "The number is too large for NumPy. Python's own whole numbers have no limit, so use "
        "`int(x)`, `math.prod` or `math.comb`."
    ),
    "^RecursionError": mark("A function calls itself again and again, and never gets to the end."),
    "^SystemExit": mark("`exit()` stopped the program. Remove it: the program ends by itself."),
    "^UnboundLocalError.*'(?P<name>.+)'": mark(
        "`{name}` is used before it has a value. Give it one inside the function first."
    ),
    "^IndexError.*empty": mark("The list is empty, so there is nothing to take from it."),
    "^IndexError": mark(
        "The list has no such place. The first place is 0, and the last is the length minus 1."
    ),
    "^ValueError: Sample larger": mark(
        "`random.sample` cannot draw more cards than the deck has, or fewer than none."
    ),
    "^ValueError: list.remove": mark("`remove` cannot find that value in the list."),
    r"^TypeError.* for \^": _POWER,
    r"^TypeError.*(concatenate str \(not \"(int|float|Fraction)|'(int|float|Fraction)' and 'str'"
    r"|'str' and '(int|float|Fraction)')": mark(
        "Text and numbers cannot be mixed like this. In `print`, put a comma between them. "
        '`str(5)` makes text, and `int("5")` makes a number.'
    ),
    "^TypeError.*'NoneType'": _NO_RETURN,
    r"^TypeError.*?(?P<name>\w+)\(\) (missing \d+ required|takes .* given)": mark(
        "`{name}` is given the wrong number of values. Check what stands in its brackets."
    ),
    "^TypeError: 'float' object cannot be interpreted as an integer": mark(
        "A whole number is needed here. `/` gives a decimal, while `//` gives a whole number."
    ),
    "^TypeError: '(int|float|Fraction)' object is not callable": mark(
        "A number stands right before a bracket. To multiply, write `*` between them."
    ),
}


def explain(t: Translator, error: BaseException, filename: str) -> Fault:
    """Explain an error in the pupil's code, which was compiled under this `filename`."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        line = linecache.getline(filename, error.lineno or 0)
        return Fault(error.lineno, explain_syntax(t, error, line))
    place = place_of(error, filename)
    return Fault(place.line if place else None, _reason(t, error, place, filename))


def hint_for(found: object, wanted: object = None, filename: str = "") -> str:
    """A marked sentence on why code gave `found` in place of `wanted`, or else an empty one.

    It goes by the kind of value, so it serves any task. `filename` is where the code is.
    """
    if found is None:
        return _NO_RETURN
    if not isinstance(wanted, Fraction | float | int):
        return ""
    if isinstance(found, tuple):
        return DECIMAL_COMMA
    if isinstance(found, str):
        return mark("That is text. Return a number, with no quotes.")
    if isinstance(found, float) and isinstance(wanted, Fraction) and isclose(found, wanted):
        return mark("The number is right, but a float is rounded. Use `Fraction`.")
    # Between whole numbers, `^` is wrong without any error.
    return _POWER if nodes(filename, ast.BitXor) else ""


def after_space(hint: str) -> Callable[[Translator], str]:
    """A hint as the field that ends a message."""
    return lambda t: f" {t(hint)}" if hint else ""


def _has_decimal_comma(filename: str) -> bool:
    return any(re.search(r"\d, \d", ast.unparse(node)) for node in nodes(filename, ast.Tuple))


def _reason(t: Translator, error: BaseException, place: Place | None, filename: str) -> str:
    match error:
        case InputError():
            return error.say(t)
        case InputWanted():
            return t("`input()` does not work here. Write the value in the code: `card = 5`.")
        case Flood():
            return t(
                "The program was stopped, as it printed more than {lines} lines or {characters} "
                "characters. Is there a `print` inside a long loop?",
                lines=t.number(MOST_LINES),
                characters=t.number(MOST_CHARACTERS),
            )
        case ModuleNotFoundError(name=str(name)):
            return _no_module(t, name)
    if place and (about_a_name := explain_name(t, error, place)):
        return about_a_name
    words = _pythons_words(error)
    if re.search(r"^TypeError.*\btuple\b", words) and _has_decimal_comma(filename):
        return t(DECIMAL_COMMA)
    for pattern, text in _BY_MESSAGE.items():
        if found := re.search(pattern, words):
            return t(text, **found.groupdict())
    return t("Python stopped here. It says: `{words}`", words=words)


def _pythons_words(error: BaseException) -> str:
    name = type(error).__name__
    with suppress(Exception):
        return f"{name}: {excerpt(error, 200)}".removesuffix(": ")
    return name


def _no_module(t: Translator, name: str) -> str:
    if name.partition(".")[0] in _PLOTTING:
        return no_such_plotting(name).say(t)
    return t(
        "There is no module `{name}` here. You can import {modules}.",
        name=excerpt(name),
        modules=t.all_of(f"`{module}`" for module in MODULES),
    )
