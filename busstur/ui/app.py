"""The loop between a browser and the pages: a message comes in, a frame goes out."""

import logging
import random
import secrets
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import monotonic
from typing import Any
from urllib.parse import parse_qsl

import htpy as h
from markupsafe import Markup

from busstur.base import hosting
from busstur.base.errors import InputError, RulesError, translator_for
from busstur.base.i18n import Translator, mark, pick_language
from busstur.base.pupil_codes import PupilCode
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.files import names_a_rule, rules_from_query
from busstur.runtime.inside import PartMissing
from busstur.ui.chrome import LANGUAGE_KEY, Chrome
from busstur.ui.kit.detour import WaitingPage
from busstur.ui.kit.early import EarlyLog, read_log, take_logs
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import TYPED_PREFIX, signed_in, take_late
from busstur.ui.kit.positions import ANALYSIS
from busstur.ui.kit.registry import PAGES, is_offered, moved_to
from busstur.ui.kit.saving_prompts import binder_note
from busstur.ui.kit.uploads import MAX_UPLOAD, Pieces, files_in, too_large
from busstur.ui.kit.visit import MAX_QUERY, Control, Notice, Visit

_FRAMES_KEPT = 16
_REST_AFTER_FAILURE = 5
_UTC_OFFSETS = range(-12 * 60, 14 * 60 + 1)
_PART_MISSING = mark(
    "A part of Busstur could not be fetched. Check the connection, and load the page again."
)
log = logging.getLogger("busstur")


class App:
    """The whole app, or with `only` one page alone, as in a lesson.

    `opening` leads to the first page, unless the address names a place, as it does after a reload.
    """

    def __init__(
        self,
        page: str = "",
        *,
        only: Callable[[Visit], Page] | None = None,
        lang: str | None = None,
        rules: Rules = NORWEGIAN,
        seed: int | None = None,
        opening: Callable[[Visit], object] | None = None,
    ) -> None:
        self.visit = Visit(seed, rules)
        self.visit.go(page)
        self.visit.t = translator_for(lang or "en")
        self.page: Page | None = None
        # The last page that was drawn with its query, and one that waits to be come back to.
        self._shown: tuple[Page, dict[str, str]] | None = None
        self._waiting: WaitingPage | None = None
        self._only = only
        self._opening = opening
        self._language_is_fixed = lang is not None
        self._chrome = Chrome(self.visit)
        self._page_name = page
        # A move names the turn that it was made in, so a repeated or late one is known as stale.
        self._turn = 0
        self._frames = 0
        self._recent_writes: deque[tuple[int, list[dict[str, object]]]] = deque(maxlen=_FRAMES_KEPT)
        # Whether a field that came with the latest message was refused.
        self._refused = False
        # Tells this widget's writes from those of the others on a page.
        self._writer = secrets.token_hex(4)
        self._person: str | None = None
        # The slip of each person who has been here, to seal what comes for them after they left.
        self._slips: dict[str | None, PupilCode | None] = {}
        self._pieces = Pieces()
        self._last_html = ""
        self._rests_until = 0.0

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> dict[str, Any]:
        """Act on a message from the browser, and give the next frame."""
        self._refused = self.visit.is_unchanged = False
        self._guarded(lambda: self._handle(message, buffers))
        if self.visit.is_unchanged:
            return self._frame("") | {"html": None, "ticket": message.get("ticket")}
        return self._drawn() | {"ticket": message.get("ticket")}

    def look_for_news(self) -> dict[str, Any] | None:
        """A frame to send unasked, if what the page watches has changed what it shows."""
        has_news, found = self.visit.has_news, []
        if has_news is None or monotonic() < self._rests_until:
            return None
        if not self._guarded(lambda: found.append(has_news())):
            self._rests_until = monotonic() + _REST_AFTER_FAILURE
        elif not found[0]:
            return None
        before, frame = self._last_html, self._drawn()
        # Even an empty frame would tell that something has happened out of sight.
        return frame | {"pushed": True} if frame["html"] != before or frame["effects"] else None

    def _drawn(self) -> dict[str, Any]:
        content: list[str] = []
        self.visit.controls, self.visit.has_news, self.visit.subject = {}, None, ""
        self._guarded(lambda: content.append(self._draw_page()))
        frame = self._frame("".join(content))
        self._last_html = frame["html"]
        return frame

    def _guarded(self, work: Callable[[], object]) -> bool:
        """Do the work, and return whether it succeeded. If not, the visitor is told why."""
        try:
            work()
        except InputError as error:
            self.visit.notice = Notice(error.say, "error")
        except PartMissing:
            self.visit.notice = Notice(lambda t: t(_PART_MISSING), "error")
        except Exception as error:
            log.exception("A page failed")
            kind = type(error).__name__
            self.visit.notice = Notice(
                lambda t: t("Something went wrong ({error}). Try again, or reload.", error=kind),
                "error",
            )
        else:
            return True
        return False

    def _handle(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        match message:
            case {"event": "hello", "items": dict(items), "languages": list(languages)}:
                self.visit.store.forget()
                self._mirror(items)
                # A lesson has many widgets, so there the warning waits for a write that fails.
                if message.get("canSave") is False and not self._only:
                    self.visit.store.can_save = False
                own = self._take_early(message)
                self._arrive(message, list(map(str, languages)))
                if own:
                    self._replay(own)
            case {"event": "stored", "items": dict(items)}:
                self._hear(self._mirror(items), message.get("late", ()))
            case {"event": "redraw", "seen": int(seen)}:
                # A frame that was under way when the connection dropped is lost with its writes.
                for number, writes in self._recent_writes:
                    self.visit.effects += writes if number > seen else []
            case {"event": "saving", "works": bool(works)}:
                self.visit.store.can_save = works
            case {"event": "too-large", "limit": int(limit)}:
                raise too_large(limit)
            case {"event": "piece", "start": int(start)} if buffers:
                self._pieces.add(start, bytes(buffers[0]))
                self.visit.is_unchanged = True
            case {"event": "act", "value": list(listed)}:
                self._act(message, files_in(listed, bytes(buffers[0]) if buffers else b""))
            case {"event": "act"} if buffers:
                start = message.get("value") or 0
                self._act(message, self._pieces.finish(start, bytes(buffers[0])))
            case {"event": "act"}:
                self._act(message, message.get("value"))

    def _mirror(self, items: Mapping[str, object]) -> dict[str, str | None]:
        texts = {key: text if isinstance(text, str) else None for key, text in items.items()}
        self.visit.store.mirror(texts)
        if self.visit.store.person != self._person:
            # The notice's Undo would hand the last person's work to the next.
            self.visit.notice = None
        return texts

    def _hear(self, items: Mapping[str, str | None], late: Sequence[Mapping[str, Any]]) -> None:
        visit = self.visit
        for person, pupil in self._slips.items():
            theirs = {each["key"]: each["text"] for each in late if each["person"] == person}
            take_late(visit.store, person, pupil, theirs)
        if items and not late and all(key.startswith(TYPED_PREFIX) for key in items):
            # The browser shows those itself.
            visit.is_unchanged = True
        elif self.page and visit.store.person == self._person:
            self.page.stored(items)

    def _take_early(self, hello: Mapping[str, Any]) -> EarlyLog | None:
        """Settle the early logs of other tabs and earlier loads. Gives this page's own."""
        early, store = hello.get("early"), self.visit.store
        if not isinstance(early, dict):
            return None
        logs, name = take_logs(store, str(early.get("widget"))), str(early.get("name"))
        was_waiting = logs.pop(name, None)
        for each in logs.values():
            unseen = App(only=self._only, lang=self.visit.t.language)
            unseen.visit.store = store
            unseen._guarded(partial(unseen._arrive, {**hello, "query": each.query}, []))
            unseen._replay(each)
        # If another tab has settled it, a lesson shows what is stored. A verdict is not stored.
        is_due = store.person is None and (was_waiting or not self._only)
        return read_log(name, str(early.get("log"))) if is_due else None

    def _replay(self, early: EarlyLog) -> None:
        visit, rng = self.visit, self.visit.rng
        for place, act in enumerate(early.acts):
            frame = self._drawn()
            visit.effects += frame["effects"]
            if place == 0:
                hand = visit.query.get("hand")
            control, seed = visit.control(str(act.get("name"))), act.get("seed")
            if control and control.once and visit.query.get("hand") not in (hand, None):
                # It was meant for the hand that was on the screen, and another has been dealt.
                continue
            visit.early_log, self._refused = early.name, False
            visit.rng = random.Random(seed) if isinstance(seed, int) else rng
            self._guarded(partial(self._act, {**act, "turn": self._turn}, act.get("value")))
            visit.early_log, visit.rng = None, rng
            if seed is not None:
                # Its frame has been shown and spoken already.
                visit.effects[:] = [each for each in visit.effects if each["effect"] == "store"]

    def _arrive(self, hello: Mapping[str, Any], languages: list[str]) -> None:
        visit = self.visit
        visit.address = str(hello.get("address", ""))
        offset = hello.get("utcOffset")
        visit.utc_offset = offset if isinstance(offset, int) and offset in _UTC_OFFSETS else 0
        text = str(hello.get("query", ""))[:MAX_QUERY].removeprefix("?")
        pairs = parse_qsl(text, keep_blank_values=True)
        query = {name: value for name, value in pairs if value and not names_a_rule(name, value)}
        # On Binder this is the key to the visitor's server, and must never reach a link.
        query.pop("token", None)
        if not self._language_is_fixed:
            wishes = [query.get("lang", ""), visit.store.get(LANGUAGE_KEY) or "", *languages]
            visit.t = Translator(pick_language(wishes) or "en")
        if not visit.address:
            return
        if not is_offered(query.get("page")):
            query.pop("page", None)
        first = self.page is None
        if query.keys() & {"page", "hand"}:
            self._opening = None
        if first and self._page_name:
            query.setdefault("page", self._page_name)
        if not self._only:
            self.page = None
        came_from, visit.query = visit.query, query
        # Back leads to an earlier page, and not to the rules or the language that it had then.
        if self._chrome.chosen_language:
            self._chrome.speak(self._chrome.chosen_language)
        if not first and query.get("class") == came_from.get("class"):
            return
        visit.rules = visit.usual_rules
        if any(names_a_rule(*pair) for pair in pairs):
            try:
                visit.rules = rules_from_query(text)
            except InputError as error:
                raise RulesError(
                    "The rules in this link cannot be used, so yours stand. {reason}",
                    reason=error.say,
                ) from None

    def _act(self, message: Mapping[str, Any], value: object) -> None:
        visit, rules, notice = self.visit, self.visit.rules, self.visit.notice
        if isinstance(fields := message.get("fields"), dict):
            self._fill_in(fields)
        control = visit.control(str(message.get("name")))
        is_stale = self._refused or message.get("turn") != self._turn
        if control and not (control.once and is_stale):
            self._use(control, value)
        if visit.rules != rules and visit.notice is notice:
            # A refusal no longer holds, and a way back would undo this change as well.
            visit.notice = None

    def _fill_in(self, fields: Mapping[str, object]) -> None:
        """Take in what stands in the page's fields. One that is refused stops no other."""
        for name, text in fields.items():
            control = self.visit.control(name)
            if control and control.takes is str:
                self._refused |= not self._guarded(partial(self._use, control, text))

    def _use(self, control: Control, value: object) -> None:
        if control.takes and not isinstance(value, control.takes):
            return
        if isinstance(value, dict):
            value = {str(field): str(text) for field, text in value.items()}
        self._turn += control.once
        if (control.once or control.takes) and not self._refused:
            self.visit.notice = None
        control.act(*([value] if control.takes else []))

    def _draw_page(self) -> str:
        visit = self.visit
        if (person := visit.store.person) != self._person:
            # Nothing that a page holds may pass from one person to the next.
            self.page, self._person = None, person
            self._shown = self._waiting = visit.came_from = None
            visit.forget_kept()
        if person not in self._slips:
            self._slips[person] = signed_in(visit.store)
        opening, self._opening = self._opening, None
        if opening:
            opening(visit)
        if successor := moved_to(visit.query):
            visit.go(successor)
        name = visit.query.get("page", "")
        if self.page is None or (name != self._page_name and not self._only):
            self.page, self._page_name = None, name
            self.page = self._only(visit) if self._only else self._open(name)
        self._shown = self.page, visit.query
        return str(h.fragment[self.page.render()])

    def _open(self, name: str) -> Page:
        visit, resumed = self.visit, None
        if name != ANALYSIS:
            waiting, self._waiting, visit.came_from = self._waiting, None, None
            resumed = waiting.resumed() if waiting else None
        elif self._shown and self._shown[1].get("page") != ANALYSIS:
            self._waiting, visit.came_from = WaitingPage(*self._shown), self._shown[1]
        return resumed or PAGES[name].load()(visit)

    def _frame(self, content: str) -> dict[str, Any]:
        visit, t, chrome = self.visit, self.visit.t, self._chrome
        identity = {"data-id": f"page-{self._page_name}-{self._person}"}
        page = h.div(".page", identity)[Markup(content)]
        title = t(PAGES[self._page_name].title)
        body: h.Node = [chrome.notices(self._turn), page]
        if not self._only:
            heading = h.h1(".unseen", tabindex="-1")[title]
            body = [chrome.render(), h.main[heading, binder_note(chrome), body], chrome.footer()]
        effects, visit.effects[:] = visit.effects[:], []
        self._frames += 1
        if writes := [effect for effect in effects if effect["effect"] == "store"]:
            self._recent_writes.append((self._frames, writes))
        return {
            "number": self._frames,
            # htpy gives `Markup`, which marimo would send as an object.
            "html": str(Markup(h.fragment[body])),
            "refused": self._refused,
            "turn": self._turn,
            "effects": effects,
            "writer": self._writer,
            "person": self._person,
            "language": t.language,
            "theme": chrome.theme,
            "shortcuts": chrome.shortcuts,
            "maxUpload": MAX_UPLOAD,
            "watches": visit.has_news is not None,
            "lost": {
                "text": t("The connection is lost."),
                "action": t("Carry on"),
                "noAnswer": t("No answer yet. Try again"),
                "restart": hosting.own_server_link(visit.query_string(visit.query)),
            },
            "place": None
            if self._only
            else {
                "page": self._page_name,
                "title": " · ".join(filter(None, [visit.subject, title, "Busstur"])),
                "query": visit.query_string(visit.query),
            },
        }
