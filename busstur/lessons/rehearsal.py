"""Works a widget through the messages that a browser would send."""

from html.parser import HTMLParser

from busstur.lessons.exercises import Exercises
from busstur.ui.app import App

_MOST_ACTIONS = 14


class _Controls(HTMLParser):
    """Collects a frame's actions: each button, timer and form, and each slider at both ends."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.actions: list[tuple[str, str | None]] = []
        self.forms: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if not (name := given.get("data-do")) or "disabled" in given:
            return
        if tag == "form":
            self.forms.append(name)
        elif tag == "input":
            self.actions += [(name, given["min"]), (name, given["max"])]
        else:
            self.actions.append((name, None))


class _Browser:
    def __init__(self, app: App) -> None:
        self.app = app
        self._send({"event": "hello", "items": {}, "languages": []})

    def act(self, name: str, value: object) -> None:
        self._send({"event": "act", "name": name, "turn": self.turn, "value": value})

    def _send(self, message: dict[str, object]) -> None:
        frame = self.app.receive(message)
        self.turn, self.controls = frame["turn"], _Controls(frame["html"])
        notice = self.app.visit.notice
        if notice and notice.kind == "error":
            raise RuntimeError(f"{type(self.app.page).__name__}: {notice.say(self.app.visit.t)}")


def rehearse(app: App) -> None:
    browser = _Browser(app)
    if isinstance(app.page, Exercises):
        _answer(browser, app.page)
    used: list[tuple[str, str | None]] = []
    while len(used) < _MOST_ACTIONS and browser.controls.actions:
        used.append(min(browser.controls.actions, key=used.count))
        browser.act(*used[-1])


def _answer(browser: _Browser, page: Exercises) -> None:
    """Check that each pitfall gets its own hint, and that the key is accepted."""
    for place, exercise in enumerate(page.exercises):
        for typed, said in {**exercise.slips, exercise.key: exercise.solution}.items():
            browser.act(browser.controls.forms[place], {"answer": typed})
            marked = page.marked(place)
            if not marked or marked[:2] != (typed == exercise.key, said):
                raise RuntimeError(f"Exercise {exercise.name} marks {typed} wrongly")
