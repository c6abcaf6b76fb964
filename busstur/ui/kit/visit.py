"""One visitor's circumstances, and what a page may ask of their browser."""

import base64
import random
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, Translator
from busstur.rules import NORWEGIAN, PRESETS, Rules
from busstur.rules.files import rules_from_query, rules_link, rules_to_query
from busstur.ui.kit.store import Store

_Kept = TypeVar("_Kept")

# No more of an address's query is read.
MAX_QUERY = 4000
# The parameters that follow the visitor from page to page, beside the rules.
STICKY = ("lang", "class")
# The 1 is the version of what is stored under them: the rules as a link's query.
_RULES_KEY, _OWN_RULES_KEY = "rules.1", "rules.own.1"
_EARLY = "early:"


@dataclass(frozen=True)
class Control:
    """What an element on the screen does. One that acts `once` is void after the next such act."""

    act: partial[object]
    takes: type | None
    once: bool

    @property
    def action(self) -> str:
        return getattr(self.act.func, "__name__", "act")

    @property
    def early_name(self) -> str:
        """Its name in a frame that is drawn ahead, which is the same in every process."""
        told = f"{getattr(self.act.func, '__qualname__', '')} {self.act.args!r}"
        steady = re.sub(r" at 0x\w+", "", told).encode(errors="replace")
        return f"{_EARLY}{self.action}-{blake2b(steady, digest_size=6).hexdigest()}"


@dataclass(frozen=True)
class Notice:
    say: Callable[[Translator], str]
    kind: Literal["info", "error"]
    undo: Callable[[], object] | None = None


class Visit:
    def __init__(self, seed: int | None = None, rules: Rules = NORWEGIAN) -> None:
        self.t = ENGLISH
        # The rules in use. A link, a class or a cell may set them; only `choose_rules` saves them.
        self.rules = self._app_rules = rules
        # The house rules last left in this visit. A cell's are kept nowhere else.
        self._left: Rules | None = None
        self.rng = random.Random(seed)
        # The query's parameters other than the rules. `page` names the page.
        self.query: dict[str, str] = {}
        # On the analysis page: the query of the page that led there, if one did.
        self.came_from: dict[str, str] | None = None
        # The app's address without its query. It is empty in JupyterLab.
        self.address = ""
        # The minutes by which the visitor's clock is ahead of UTC.
        self.utc_offset = 0
        # What the page is about, such as a class. It goes first in the tab's title.
        self.subject = ""
        self.controls: dict[str, Control] = {}
        # While an early log is replayed, its name. Another tab may replay it too.
        self.early_log: str | None = None
        self.notice: Notice | None = None
        # Set by a timer's action that found no news. The page is then not drawn or sent again.
        self.is_unchanged = False
        # What the page watches, from `Page.redraw_when`.
        self.has_news: Callable[[], bool] | None = None
        self.effects: list[dict[str, object]] = []
        self.store = Store(self.effects.append)
        self._kept: dict[Callable[..., Any], Any] = {}

    def control(self, name: str) -> Control | None:
        if name.startswith(_EARLY):
            return next((each for each in self.controls.values() if each.early_name == name), None)
        return self.controls.get(name)

    def kept(self, make: Callable[["Visit"], _Kept]) -> _Kept:
        """The visit's one result of `make`: state that outlives a page, or that pages share."""
        if make not in self._kept:
            self._kept[make] = make(self)
        value: _Kept = self._kept[make]
        return value

    @property
    def usual_rules(self) -> Rules:
        """The rules for an address that names none: the last that were chosen in this browser."""
        stored = self.store.get(_RULES_KEY)
        if stored is None or "class" in self.query or self._app_rules != NORWEGIAN:
            return self._app_rules
        return stored_rules(stored) or NORWEGIAN

    @property
    def own_rules(self) -> Rules | None:
        """The house rules in use, or else the last that were."""
        if self.rules not in PRESETS.values():
            return self.rules
        if self._app_rules not in PRESETS.values():
            return self._left
        return stored_rules(self.store.get(_OWN_RULES_KEY) or "")

    def choose_rules(self, rules: Rules) -> Callable[[], None]:
        """Play by these rules from now on, also on later visits. Gives the way back."""
        before = self.rules
        saved = {key: self.store.get(key) for key in self._keys_for(rules)}
        self.store.update({key: rules_link(rules) for key in saved})
        self.rules = rules
        if before not in PRESETS.values():
            self._left = before
        if _OWN_RULES_KEY in self._keys_for(before):
            # A link's house rules stay on offer, but never in place of the visitor's own.
            self.store.add({_OWN_RULES_KEY: rules_link(before)})

        def undo() -> None:
            self.rules = before
            self.store.update(saved)

        return undo

    def _keys_for(self, chosen: Rules) -> Iterator[str]:
        """A class's rules, and those of a notebook's cell, are not the visitor's own."""
        if "class" in self.query or chosen.deck.is_own:
            return
        if chosen not in PRESETS.values() and self._app_rules in PRESETS.values():
            yield _OWN_RULES_KEY
        if self.address and self._app_rules == NORWEGIAN:
            yield _RULES_KEY

    def forget_kept(self) -> None:
        self._kept = {}

    def go(self, page: str, **parameters: str) -> None:
        self.query = self._query_for(page, parameters)

    def href(self, page: str, **parameters: str) -> str:
        """A relative link to a page, with the visitor's language and rules."""
        return self.query_string(self._query_for(page, parameters))

    def link(self, page: str, **parameters: str) -> str:
        """A full link to a page, to be shared."""
        return self.address + self.href(page, **parameters)

    def query_string(self, query: Mapping[str, str]) -> str:
        """A link's query. Outside a class it names the rules, or the reader's own would apply."""
        understood = "class" in query and self.rules == NORWEGIAN
        named = query if understood else {**query, **_rules_query(self.rules)}
        return "?" + urlencode(named, safe=",")

    def _query_for(self, page: str, parameters: Mapping[str, str]) -> dict[str, str]:
        sticky = {name: self.query[name] for name in STICKY if name in self.query}
        return ({"page": page} if page else {}) | sticky | dict(parameters)

    def tell(self, text: str, *, undo: Callable[[], object] | None = None) -> None:
        """Show a line above the page until the next action, perhaps with a way back."""
        self.notice = Notice(lambda _: text, "info", undo)

    def announce(self, text: str) -> None:
        """Have a screen reader say what just happened."""
        self.effects.append({"effect": "announce", "text": text})

    def download(self, name: str, content: bytes) -> None:
        data = base64.b64encode(content).decode()
        self.effects.append({"effect": "download", "name": name, "data": data})


@lru_cache(maxsize=8)
def stored_rules(text: str) -> Rules | None:
    try:
        return rules_from_query(text)
    except InputError:
        return None


@lru_cache(maxsize=32)
def _rules_query(rules: Rules) -> dict[str, str]:
    # No address can hold a hand-picked deck. The notebook that gave it gives it again.
    return {} if rules.deck.is_own else rules_to_query(rules)
