"""A stand-in for the browser, so that what a page shows can be tested as a value."""

import base64
import json
import logging

from bs4 import BeautifulSoup

from busstur.ui.app import App


class _Raise(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


class Driver:
    """Drives an `App`. Give two drivers one `storage` to have a reload, or a second tab."""

    def __init__(self, query="", *, app=None, storage=None, languages=("en",), seed=1, **hello):
        self.app = app or App(seed=seed)
        self.storage = {} if storage is None else storage
        self.downloads = {}
        self.announced = []
        self._shown = ""
        self.send(
            event="hello",
            items=dict(self.storage),
            languages=list(languages),
            address="http://127.0.0.1/app",
            query=query,
            **hello,
        )

    def send(self, buffers=(), **message):
        """Deliver a message. An error that the app would only log is raised."""
        self._take(lambda: self.app.receive(message, buffers))

    def listen(self):
        """Let the kernel look at what the page watches. Gives whether it sent a frame."""
        return self._take(self.app.look_for_news)

    def _take(self, next_frame):
        if frame := self.frame_from(next_frame):
            self._show(frame)
        return bool(frame)

    def frame_from(self, next_frame):
        logger, handler = logging.getLogger("busstur"), _Raise()
        logger.addHandler(handler)
        try:
            return json.loads(json.dumps(next_frame()))
        finally:
            logger.removeHandler(handler)

    def _show(self, frame):
        self.frame = frame
        self._html = None
        self._shown = self.frame["html"] or self._shown
        for effect in self.frame["effects"]:
            match effect:
                case {"effect": "store", "key": key, "text": None}:
                    self.storage.pop(key, None)
                case {"effect": "store", "key": key, "text": text}:
                    self.storage[key] = text
                case {"effect": "download", "name": name, "data": data}:
                    self.downloads[name] = base64.b64decode(data)
                case {"effect": "announce", "text": text}:
                    self.announced.append(text)

    @property
    def html(self):
        """Parsed when it is first looked at, since that takes longer than drawing the frame."""
        if self._html is None:
            self._html = BeautifulSoup(self._shown, "html.parser")
        return self._html

    @property
    def page(self):
        return self.app.page

    @property
    def text(self):
        return self.html.get_text(" ", strip=True)

    @property
    def notice(self):
        return " ".join(notice.get_text() for notice in self.html.select(".notice p, p.notice"))

    def control(self, name):
        """The first enabled button or link whose name starts with `name`."""
        for element in self.html.select(":is(button, a)[data-do]:not([disabled])"):
            own = element.get("aria-label") or element.get_text(" ", strip=True)
            # Bo is a player, and not the start of Bokmål.
            if own == name if element.find_parent(class_="languages") else own.startswith(name):
                return element
        raise LookupError(f"Nothing named {name!r} in: {self.text}")

    def message_for(self, element, value=None):
        return {
            "event": "act",
            "name": element["data-do"],
            "turn": self.frame["turn"],
            "value": value,
        }

    def click(self, name, typed=()):
        """`typed` has what stands in fields that have not been left yet, by their selectors."""
        fields = {self.html.select_one(box)["data-do"]: text for box, text in dict(typed).items()}
        self.send(**self.message_for(self.control(name)), fields=fields)

    def act(self, selector, value=None):
        """Use the first element that matches: a button, a timer, or an input with its value."""
        self.send(**self.message_for(self.html.select_one(selector), value))

    def submit(self, selector="form", **fields):
        form = self.html.select_one(selector)
        given = {field["name"]: field.get("value", "") for field in form.select("input[name]")}
        self.send(**self.message_for(form, given | fields))

    def uploads(self, files):
        """`files` has each one's content by its name."""
        listed = [[name, None if each is None else len(each)] for name, each in files.items()]
        message = self.message_for(self.html.select_one("input[multiple]"), listed)
        self.send([b"".join(filter(None, files.values()))], **message)

    def upload(self, content, selector="input[type=file]"):
        self.send([content], **self.message_for(self.html.select_one(selector)))
