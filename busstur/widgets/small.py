"""What the small widgets share: traits that are read and checked, and a drawing that follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, TypeVar

import htpy as h
import traitlets
from ipywidgets import ValueWidget

from busstur.base.errors import (
    InputError,
    excerpt,
    plain_name,
    speaking,
    translator_for,
    users_lines,
)
from busstur.base.i18n import Language, Translator
from busstur.base.notebook import NOTEBOOK
from busstur.cards import Cards
from busstur.cards.reading import refuse_missing, refuse_repeats
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.option_values import OPTIONS, read_question
from busstur.rules.questions import Question
from busstur.ui.app import App
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.widgets.arguments import given_cards, given_rules, given_seed
from busstur.widgets.screen import Screen

_Value = TypeVar("_Value")


class WidgetError(InputError, traitlets.TraitError):
    """A value that a widget cannot take. The trait keeps the one that it had."""


@contextmanager
def refusing(lang: Language = "en") -> Iterator[None]:
    """Turn an `InputError` into a `WidgetError`, as traitlets rolls back only for its own kind."""
    with speaking(lang):
        try:
            yield
        except InputError as error:
            raise WidgetError(error.text, **error.fields) from None


class Reading(traitlets.TraitType[_Value, Any]):
    """A trait that holds what `read` makes of the value that it is given, in a language."""

    def __init__(
        self, read: Callable[[Any, Language], _Value], default: Any = traitlets.Undefined
    ) -> None:
        super().__init__(default)
        self._read = read

    def validate(self, widget: Any, value: object) -> _Value:
        lang = "en" if self.name == "lang" else widget.lang
        with refusing(lang):
            return self._read(value, lang)


def cards_trait() -> Reading[Cards]:
    return Reading(given_cards, Cards())


def question_trait() -> Reading[Question | None]:
    return Reading(lambda typed, _: read_question(typed) if typed else None, None)


class _Drawing(Page):
    def __init__(self, visit: Visit, widget: "SmallWidget") -> None:
        super().__init__(visit)
        self.widget = widget

    def render(self) -> h.Node:
        return self.widget.draw(self)


class SmallWidget(Screen, ValueWidget):  # type: ignore[misc]
    """A widget whose traits are its whole state. It has no copy of the browser's storage.

    The latest frame is a trait too, so a view shows it at once, though the kernel is busy.
    """

    lang: Reading[Language] = Reading(lambda code, _: translator_for(code or "en").language, "en")
    # `interact` wants these two of an argument. The value follows the trait that is named here.
    value: Any = traitlets.Any(read_only=True)
    description: Any = ""
    _value_from: ClassVar[str] = ""
    # The traits that hold cards. No card can be in two of them.
    _piles: ClassVar[Sequence[str]] = ()
    _frame = traitlets.Dict().tag(sync=True)
    _shown = traitlets.Int().tag(sync=True)
    # Changes that are under way. The last one to end draws.
    _changes = 1
    _is_answering = _is_taking_back = False
    has_begun = False

    def __init__(self, *, seed: int | None = None, **traits: Any) -> None:
        # Cards are read in the language, so it comes first.
        lang = traits.pop("lang", NOTEBOOK.language)
        with speaking(lang):
            for name in traits.keys() - self.class_trait_names():
                own, typed = type(self).__name__, excerpt(name)
                raise InputError("{widget} takes no “{typed}”.", widget=own, typed=typed)
            super().__init__(App(only=self.make_page, seed=given_seed(seed)), lang=lang, **traits)
        self._changes, self.has_begun = 0, True

    @property
    def t(self) -> Translator:
        return Translator(self.lang)

    def make_page(self, visit: Visit) -> Page:
        return _Drawing(visit, self)

    def draw(self, page: Page) -> h.Node:
        raise NotImplementedError

    def begin(self) -> None:
        """Called when the first traits are in place."""

    def open(self) -> None:
        self.begin()
        self._follow_value()
        self._redraw({})
        super().open()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Draw once, after all the changes that are made within."""
        self._changes += 1
        try:
            with speaking(self.lang):
                yield
        finally:
            self._changes -= 1
            if not self._changes:
                self.app.visit.notice = None
                self._redraw({})

    def notify_change(self, change: Any) -> None:
        if change.name.startswith("_") or change.name in ("comm", "layout"):
            super().notify_change(change)
            return
        with self.changing():
            try:
                super().notify_change(change)
                if change.name == self._value_from:
                    self._follow_value()
            except WidgetError:
                self._take_back(change)
                raise
            except Exception as error:
                # What an observer raises after a click would otherwise show nowhere.
                if isinstance(error, InputError) or not self._is_answering:
                    raise
                cause = f"{type(error).__name__}: {excerpt(error, 200)}"
                raise InputError(
                    "Your code stopped with {error}. {lines}",
                    error=cause,
                    lines=" ".join(users_lines(error)[-1:]),
                ) from error

    def _follow_value(self) -> None:
        if self._value_from:
            self.set_trait("value", getattr(self, self._value_from))

    def _take_back(self, change: Any) -> None:
        """Undo a change that a linked widget has refused, so that the two do not drift apart."""
        if self.has_begun and not self._is_taking_back:
            self._is_taking_back = True
            try:
                # A trait that only follows the others is read-only, and stays.
                with suppress(traitlets.TraitError):
                    setattr(self, change.name, change.old)
            finally:
                self._is_taking_back = False

    def reply(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        self._redraw(message)

    def _redraw(self, message: Mapping[str, Any]) -> None:
        self.app.visit.t = self.t
        self._changes += 1
        self._is_answering = bool(message)
        try:
            frame = self.next_frame(message)
        finally:
            self._changes -= 1
            self._is_answering = False
        effects = [effect for effect in frame["effects"] if effect["effect"] != "store"]
        self._frame = frame | {"effects": effects}

    def __repr__(self) -> str:
        shown = (f"{name}={repr(getattr(self, name))!r}" for name in self._piles)
        return f"{type(self).__name__}({', '.join(shown)})"


class CardsWidget(SmallWidget):
    """A small widget whose cards come from the deck of its `rules`."""

    rules: Reading[Rules] = Reading(lambda rules, _: given_rules(rules), NORWEGIAN)

    def __init__(self, **traits: Any) -> None:
        """Keywords that are no traits are house rules, as in `OddsView(deck=32)`."""
        if named := [name for name in traits if plain_name(name) in OPTIONS]:
            options = {name: traits.pop(name) for name in named}
            with speaking(traits.get("lang")):
                traits["rules"] = given_rules(traits.get("rules"), **options)
        super().__init__(**traits)

    @traitlets.validate("rules", "value", "hand", "seen")
    def _fits_the_deck(self, proposal: Any) -> object:
        name = proposal.trait.name
        held = {each: getattr(self, each) for each in ("rules", *self._piles)}
        if name in held:
            held[name] = proposal.value
            rules = held.pop("rules")
            with refusing(self.lang):
                self.check(name, rules, held)
        return proposal.value

    def check(self, changed: str, rules: Rules, piles: Mapping[str, Cards]) -> None:
        cards = [card for pile in piles.values() for card in pile]
        refuse_repeats(cards)
        refuse_missing(cards, rules.deck)
