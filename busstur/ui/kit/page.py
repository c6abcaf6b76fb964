"""What a page is: state, methods that change it, and `render`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import blake2b
from typing import TypeVar, TypeVarTuple

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.ui.kit.controls import Binding, choice
from busstur.ui.kit.visit import STICKY, Control, Visit

_Args = TypeVarTuple("_Args")
_Value = TypeVar("_Value")
# Each file's name and content. One that was too large to send, or unreadable, has no content.
ChosenFiles = tuple[tuple[str, bytes | None], ...]


class Page(ABC):
    """A page is made when the visitor comes to it, and drawn again after every action.

    The browser can do only what the last drawing bound. An action that raises an `InputError`
    has its message shown.
    """

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        # For each reused part: what it was drawn from, its HTML, and what it bound.
        self._reused: dict[str, tuple[object, Markup, dict[str, Control]]] = {}

    @property
    def t(self) -> Translator:
        return self.visit.t

    @abstractmethod
    def render(self) -> h.Node: ...

    def reused(self, draw: Callable[[*_Args], h.Node], *args: *_Args) -> Markup:
        """What the method `draw` gives, drawn anew only if it could differ from the last time.

        It may depend on `args`, the language, the rules, the person and the class, and no more.
        """
        visit = self.visit
        grounds = args, visit.t, visit.rules, visit.store.person, [*map(visit.query.get, STICKY)]
        last = self._reused.get(draw.__name__)
        if last is None or last[0] != grounds:
            others, visit.controls = visit.controls, {}
            try:
                last = grounds, Markup(h.fragment[draw(*args)]), visit.controls
            finally:
                visit.controls = others
            self._reused[draw.__name__] = last
        visit.controls.update(last[2])
        return last[1]

    def stored(self, items: Mapping[str, str | None]) -> None:  # noqa: B027
        """Called when another tab, or another widget on the page, has written to the store.

        Never when the person has changed: the page is then made anew.
        """

    def tap(self, act: Callable[[*_Args], object], *args: *_Args) -> Binding:
        """Bind a click that acts once, however often it is repeated or replayed."""
        return self._bind(act, args, None, once=True)

    def setting(self, act: Callable[[*_Args], object], *args: *_Args) -> Binding:
        """Bind a click that may come many times running. None is dropped, however quick."""
        return self._bind(act, args, None, once=False)

    def change(self, act: Callable[[*_Args, str], object], *args: *_Args) -> Binding:
        """Bind an input, a slider or a select. The action gets its value.

        What stands in an input is delivered before any other action. If it is refused, no move
        is made, and nothing is copied or printed.
        """
        return self._bind(act, args, str, once=False)

    def submit(self, act: Callable[[*_Args, dict[str, str]], object], *args: *_Args) -> Binding:
        """Bind a form. The action gets its fields by name, and acts once."""
        return self._bind(act, args, dict, once=True)

    def upload(self, act: Callable[[*_Args, bytes], object], *args: *_Args) -> Binding:
        """Bind a file input. The action gets the file's content."""
        return self._bind(act, args, bytes, once=False)

    def uploads(self, act: Callable[[*_Args, ChosenFiles], object], *args: *_Args) -> Binding:
        """Bind a file input that takes many files at once."""
        return {**self._bind(act, args, tuple, once=False), "multiple": ""}

    def picker(
        self,
        label: str,
        options: Mapping[_Value, str],
        chosen: _Value,
        act: Callable[[*_Args, _Value], object],
        *args: *_Args,
    ) -> h.Element:
        """A row of buttons that picks one of `options`. The action gets the one that is pressed."""
        return choice(label, options, chosen, lambda value: self.setting(act, *args, value))

    def timer(self, milliseconds: int, act: Callable[[*_Args], object], *args: *_Args) -> h.Element:
        """An unseen element that acts after a while, unless it has left the page by then."""
        return h.span({**self.setting(act, *args), "data-after": str(milliseconds)}, hidden=True)

    def redraw_when(self, has_news: Callable[[], bool]) -> None:
        """Call it while drawing. The page is drawn again, unasked, whenever `has_news` says so.

        It is asked many times a second, so it must be cheap. A page that watches also comes back
        by itself after a lost connection.
        """
        self.visit.has_news = has_news

    def link(self, page: str, **parameters: str) -> Binding:
        """Bind an `a` element that leads to another page without loading the app again."""
        binding = self.setting(self._follow, page, parameters)
        return {**binding, "href": self.visit.href(page, **parameters)}

    def number_in_query(self, name: str, allowed: range, usual: int) -> int:
        typed = self.visit.query.get(name, "")[:10]
        return int(typed) if typed.isdecimal() and int(typed) in allowed else usual

    def remember(self, name: str, value: object) -> None:
        """Keep a setting in the address, where it survives a reload."""
        self.visit.query[name] = str(value)

    def _follow(self, page: str, parameters: dict[str, str]) -> None:
        self.visit.notice = None
        self.visit.go(page, **parameters)

    def _bind(
        self, act: Callable[..., object], args: tuple[object, ...], takes: type | None, once: bool
    ) -> Binding:
        # The name includes the person, so that nothing one has pressed or typed acts for the next.
        owner = id(getattr(act, "__self__", act)), self.visit.store.person
        # Not `hash`, which has only 32 bits in the browser.
        digest = blake2b(f"{owner} {args!r}".encode(errors="replace"), digest_size=6).hexdigest()
        name = f"{getattr(act, '__name__', 'act')}-{digest}"
        self.visit.controls[name] = Control(partial(act, *args), takes, once)
        return {"data-do": name, **({"data-once": ""} if once else {})}
