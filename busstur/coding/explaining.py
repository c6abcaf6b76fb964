"""An error in a pupil's code, explained in the pupil's language at the pupil's line."""

import ast
import linecache
import re
from contextlib import suppress
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType

from busstur.coding.console import MOST_CHARACTERS, MOST_LINES, Flood
from busstur.coding.outcome import Fault
from busstur.coding.syntax_errors import DECIMAL_COMMA, explain_syntax
from busstur.errors import InputError, excerpt
from busstur.i18n import Translator, mark

# Any other `BaseException` is the host's own, and must get through.
PUPILS_ERRORS = (Exception, SystemExit, Flood)
NO_RETURN = mark("A function gives `None` when it has no `return`. `print` is not enough.")
POWER = mark("Write a power with `**`, as in `2 ** 3`. In Python, `^` means something else.")

_MODULES = ("random", "math", "fractions", "busstur")
_PLOTTING = ("matplotlib", "pylab", "plotly", "seaborn")
_IMPORTS = {name: f"import {name}" for name in _MODULES} | {
    "Fraction": "from fractions import Fraction",
    "comb": "from math import comb",
    "sqrt": "from math import sqrt",
}
# Patterns in the error's name and message. The first that fits is used.
_BY_MESSAGE = {
    "^ZeroDivisionError": mark("You are dividing by zero. Check the number that you divide by."),
    "^MemoryError|^OverflowError.*(index-sized|ssize_t)": mark(
        "The program ran out of memory. Is a list far too long, or does it grow without end?"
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
    r"^TypeError.* for \^": POWER,
    r"^TypeError.*(concatenate str \(not \"(int|float|Fraction)|'(int|float|Fraction)' and 'str'"
    r"|'str' and '(int|float|Fraction)')": mark(
        "Text and numbers cannot be mixed like this. In `print`, put a comma between them. "
        '`str(5)` makes text, and `int("5")` makes a number.'
    ),
    "^TypeError.*'NoneType'": NO_RETURN,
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
    """`filename` is the one that the pupil's code was compiled with."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        line = linecache.getline(filename, error.lineno or 0)
        return Fault(error.lineno, explain_syntax(t, error, line))
    frame, number = None, None
    for passed, at in walk_tb(error.__traceback__):
        if passed.f_code.co_filename == filename:
            frame, number = passed, at
    return Fault(number, _reason(t, error, frame, filename))


def has_caret(filename: str) -> bool:
    """Whether the code uses `^`, which between whole numbers is wrong without any error."""
    return bool(_nodes(filename, ast.BitXor))


def _has_decimal_comma(filename: str) -> bool:
    return any(re.search(r"\d, \d", ast.unparse(node)) for node in _nodes(filename, ast.Tuple))


def _nodes(filename: str, kind: type[ast.AST]) -> list[ast.AST]:
    # A notebook's cell may have IPython's own syntax.
    with suppress(SyntaxError):
        tree = ast.parse("".join(linecache.getlines(filename)))
        return [node for node in ast.walk(tree) if isinstance(node, kind)]
    return []


def _reason(t: Translator, error: BaseException, frame: FrameType | None, filename: str) -> str:
    match error:
        case InputError():
            return error.say(t)
        case Flood():
            return t(
                "The program was stopped, as it printed more than {lines} lines or {characters} "
                "characters. Is there a `print` inside a long loop?",
                lines=t.number(MOST_LINES),
                characters=t.number(MOST_CHARACTERS),
            )
        case ModuleNotFoundError(name=str(name)):
            return _no_module(t, name)
        case NameError(name=str(name)) if frame and not isinstance(error, UnboundLocalError):
            return _no_name(t, name, frame)
        case AttributeError(name=str(name)) if meant := _nearest(name, dir(error.obj)):
            return _misspelt(t, name, meant)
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


def _nearest(name: str, known: list[str]) -> str | None:
    by_lower_case = {each.lower(): each for each in known if each[:1] != "_" and each != name}
    close = get_close_matches(name.lower(), by_lower_case, 1, cutoff=0.75)
    return by_lower_case[close[0]] if close else None


def _misspelt(t: Translator, name: str, meant: str) -> str:
    return t(
        "Python does not know `{name}`. Did you mean `{meant}`?", name=excerpt(name), meant=meant
    )


def _no_name(t: Translator, name: str, frame: FrameType) -> str:
    if name in _IMPORTS:
        return t(
            "`{name}` must be imported. Put `{line}` at the top.", name=name, line=_IMPORTS[name]
        )
    if meant := _nearest(name, [*frame.f_builtins, *frame.f_globals, *frame.f_locals]):
        return _misspelt(t, name, meant)
    return t(
        "Python does not know `{name}`. Give it a value first, or put it in quotes if it is text.",
        name=excerpt(name),
    )


def _no_module(t: Translator, name: str) -> str:
    if name.partition(".")[0] in _PLOTTING:
        ways = (f"`lesson.plot_{kind}([3, 1, 4])`" for kind in ("line", "bars", "histogram"))
        return t("`{name}` is not here. Draw with {ways}.", name=excerpt(name), ways=t.any_of(ways))
    return t(
        "There is no module `{name}` here. You can import {modules}.",
        name=excerpt(name),
        modules=t.all_of(f"`{module}`" for module in _MODULES),
    )
