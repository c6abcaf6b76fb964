"""The visitor's browser storage, mirrored in Python. Nothing of it is kept on the server."""

from collections.abc import Callable, Mapping

# Changes with each new person, so that every open page starts afresh.
PERSON_KEY = "person"
# What a notebook's named quizzes keep, with no `Store` of their own. The 1 is the version.
QUIZ_PREFIX = "quiz.1."


class Store:
    """Text by key. Writes reach the browser with the next frame, and so do other tabs' here.

    The browser takes all of a frame's writes or none, and tries again with those that it refused.
    Each names the person whom it is for, and comes back as late if they have left meanwhile.
    """

    def __init__(self, send: Callable[[dict[str, object]], None]) -> None:
        self._send = send
        self._items: dict[str, str] = {}
        self.can_save = True

    @property
    def person(self) -> str | None:
        return self.get(PERSON_KEY)

    def get(self, key: str) -> str | None:
        return self._items.get(key)

    def under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self._items.items() if key.startswith(prefix)}

    def set(self, key: str, text: str | None) -> None:
        """Store a text, or with None remove it."""
        self._write(key, text)

    def turn_to(self, person: str, *, sweeping: str = "") -> None:
        """Change the person. Unseen writes to keys that match `sweeping` then come back as late."""
        self._write(PERSON_KEY, person, sweeps=sweeping)

    def _write(self, key: str, text: str | None, **more: str) -> None:
        self._send({"effect": "store", "key": key, "text": text, "person": self.person, **more})
        self.mirror({key: text})

    def update(self, items: Mapping[str, str | None]) -> None:
        for key, text in items.items():
            self.set(key, text)

    def add(self, items: Mapping[str, str]) -> None:
        """Store the items whose keys are not in use."""
        self.update({key: text for key, text in items.items() if key not in self._items})

    def forget(self) -> None:
        """Empty the copy, and leave the browser's storage as it is."""
        self._items = {}

    def mirror(self, items: Mapping[str, str | None]) -> None:
        for key, text in items.items():
            if text is None:
                self._items.pop(key, None)
            else:
                self._items[key] = text
