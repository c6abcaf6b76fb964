"""Asking a user's function for its call, and saying what went wrong in the user's own terms."""

import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, wraps
from types import FrameType, TracebackType
from typing import ParamSpec, TypeVar

from busstur.base.errors import InputError, excerpt, plain_name, users_lines
from busstur.base.i18n import LANGUAGES, Translator, mark
from busstur.cards import Card, Cards, CardSet, Deck, card_set, cards_in
from busstur.rules.questions import Call, Question
from busstur.rules.strategies import OwnStrategy

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_CALLS: dict[Question, dict[str, Call]] = {
    question: {call: call for call in question.calls} for question in Question
}
_LONGEST_EXCEPTION = 200


class StrategyError(InputError):
    """A strategy of your own failed, or gave no call.

    >>> try:
    ...     solve_bus(strategy=lambda question, hand, seen: "maybe")
    ... except StrategyError as error:
    ...     print("'maybe'" in str(error))
    True
    """

    # The hand that it was asked about.
    hand = Cards()


def own_call(function: OwnStrategy, question: Question, hand: Cards, seen: Cards) -> Call:
    """The function's call, or a `StrategyError` that says what went wrong."""
    try:
        said: object = function(question, hand, seen)
    except Exception as error:
        said = _Raised(error)
    if type(said) is str and (call := _CALLS[question].get(said)):
        return call
    if call := call_named(said, question):
        return call
    given: dict[str, object] = {"question": question, "hand": hand, "seen": seen}
    fault = _fault(function, given, said, question, _situation(question, hand, seen))
    fault.hand = hand
    raise fault


def call_named(said: object, question: Question) -> Call | None:
    """The call with this name, in any letter case and language."""
    return _in_any_language(question).get(plain_name(said))


def call_words(t: Translator, question: Question) -> str:
    """What a function may return, as a list in a sentence."""
    return t.any_of(f'"{_call_word(t, call)}"' for call in question.calls)


def call_in_play(
    function: OwnStrategy, question: Question, hand: Sequence[Card], unseen: CardSet, deck: Deck
) -> Call:
    """Ask a function for its call during play. `seen` is every other card that is out."""
    return own_call(
        function, question, Cards(hand), cards_in(deck.bits & ~unseen & ~card_set(hand))
    )


def never_finishes() -> StrategyError:
    return StrategyError(
        mark("Your strategy never finishes, or too seldom to simulate. Check its calls.")
    )


def short_traceback(entry: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Let a `StrategyError` start at this function, as our frames below it tell a user nothing."""

    @wraps(entry)
    def shortened(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        try:
            return entry(*args, **kwargs)
        except StrategyError as error:
            error.__traceback__ = None
            raise

    return shortened


class _Raised:
    """Wraps an exception that a function raised, to tell it from one that it returned."""

    def __init__(self, error: Exception) -> None:
        self.error = error


def _call_word(t: Translator, call: Call) -> str:
    # The catalogues have each call as its button says it.
    return t(call.capitalize()).lower()


@cache
def _in_any_language(question: Question) -> dict[str, Call]:
    translators = map(Translator, LANGUAGES)
    return {plain_name(_call_word(t, call)): call for t in translators for call in question.calls}


def _situation(question: Question, hand: Cards, seen: Cards) -> Callable[[Translator], str]:
    def say(t: Translator) -> str:
        held = t("the hand {cards}", cards=hand) if hand else t("an empty hand")
        cards = [held, t("the seen cards {cards}", cards=seen)] if seen else [held]
        return t("Asked {question} with {cards}", question=question, cards=t.all_of(cards))

    return say


def _fault(
    function: Callable[..., object],
    given: dict[str, object],
    said: object,
    question: Question,
    asked: Callable[[Translator], str],
) -> StrategyError:
    if not isinstance(said, _Raised):
        return StrategyError(
            mark("{asked}, your strategy gave {said}. It must return {calls}.{lines}"),
            asked=asked,
            said=excerpt(repr(said)),
            calls=lambda t: call_words(t, question),
            lines=_lines(function, _returning(function, given, said)),
        )
    if not _takes(function, len(given)):
        return StrategyError(
            mark("{asked}, your strategy could not be called. It must take ({names}).{lines}"),
            asked=asked,
            names=", ".join(given),
            lines=_lines(function, None),
        )
    name, words = type(said.error).__name__, excerpt(said.error, _LONGEST_EXCEPTION)
    return StrategyError(
        mark("{asked}, your strategy failed with {error}{lines}"),
        asked=asked,
        error=f"{name}: {words}" if words else name,
        lines=_lines(function, said.error.__traceback__),
    )


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        # Some built-in functions have no signature to read.
        with suppress(ValueError):
            inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _returning(
    function: Callable[..., object], given: dict[str, object], said: object
) -> TracebackType | None:
    """Where the function returns this from, found by asking it once more."""
    returns: list[TracebackType] = []

    def note(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and repr(value) == repr(said):
            returns.append(TracebackType(None, frame, frame.f_lasti, frame.f_lineno))

    before = sys.getprofile()
    # Outermost, since leaving `suppress` is itself a return of None.
    with suppress(Exception):
        sys.setprofile(note)
        try:
            function(*given.values())
        finally:
            sys.setprofile(before)
    return returns[-1] if returns else None


def _lines(function: Callable[..., object], trace: TracebackType | None) -> str:
    """The user's lines in a traceback, or else the function's first, each on a new line."""
    lines = users_lines(Exception().with_traceback(trace))
    if not lines and (code := getattr(function, "__code__", None)):
        number, text = code.co_firstlineno, linecache.getline(code.co_filename, code.co_firstlineno)
        # Code that was typed at a prompt has no text, but its traceback still has the numbers.
        for frame, line in traceback.walk_tb(trace):
            number = line if frame.f_code is code and not text else number
        lines = [f"Line {number} in {code.co_name}: {text.strip()}".removesuffix(": ")]
    return "".join(f"\n{line}" for line in lines)
