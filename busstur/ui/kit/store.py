"""The visitor's browser storage, mirrored in Python. Nothing of it is kept on the server."""

from collections.abc import Callable, Mapping


class Store:
    """Text by key. Writes reach the browser with the next frame, and so do other tabs' here.

    The browser takes all of a frame's writes or none, and tries again with those that it refused.
    """

    def __init__(self, send: Callable[[dict[str, object]], None]) -> None:
        self._send = send
        self._items: dict[str, str] = {}
        self.can_save = True

    def get(self, key: str) -> str | None:
        return self._items.get(key)

    def under(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self._items.items() if key.startswith(prefix)}

    def set(self, key: str, text: str | None) -> None:
        """Store a text, or with None remove it."""
        self.mirror({key: text})
        self._send({"effect": "store", "key": key, "text": text})

    def update(self, items: Mapping[str, str | None]) -> None:
        for key, text in items.items():
            self.set(key, text)

    def add(self, items: Mapping[str, str]) -> None:
        """Store those whose keys are free."""
        self.update({key: text for key, text in items.items() if key not in self._items})

    def mirror(self, items: Mapping[str, str | None]) -> None:
        for key, text in items.items():
            if text is None:
                self._items.pop(key, None)
            else:
                self._items[key] = text
