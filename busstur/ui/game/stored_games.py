"""The games that a browser keeps. Each stays until it is removed."""

import secrets
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from busstur.base.errors import FileError
from busstur.engine import Game
from busstur.ui.game.game_storage import (
    KEPT,
    PART_PREFIX,
    PREFIX,
    GameInParts,
    Kept,
    parts_by_game,
    saved_at,
)
from busstur.ui.game.live_game import LiveGame
from busstur.ui.kit.people import asides
from busstur.ui.kit.visit import Visit


class _OpenGame(NamedTuple):
    live: LiveGame
    parts: GameInParts
    # What its key held when it was last read or written.
    text: str


class StoredGames:
    """The games in this browser's storage. Get it with `visit.kept(StoredGames)`."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._store = visit, visit.store
        self._open: dict[str, _OpenGame] = {}
        # The games that this tab has removed, by name, so that a mistaken tap can be undone.
        self.removed: dict[str, dict[str, str]] = {}

    def listed(self) -> Iterator[tuple[str, Kept]]:
        """The stored games, latest first. One that cannot be read is skipped, and stays stored."""
        texts = self._store.under(PREFIX)
        for key in sorted(texts, key=lambda key: -saved_at(texts[key])):
            if kept := KEPT.read_or_none(texts[key]):
                yield key.removeprefix(PREFIX), kept

    def start(self, game: Game) -> None:
        """Keep a new game, and go to its table."""
        name = secrets.token_hex(4)
        self._open[name] = _OpenGame(LiveGame(game), GameInParts(name, game), "")
        self.save(name)
        self._visit.go("game-table", table=name)

    def remove(self, names: Iterable[str]) -> None:
        parts = parts_by_game(self._store.under(PART_PREFIX))
        for name in names:
            if text := self._store.get(PREFIX + name):
                self.removed[name] = parts[name] | {PREFIX + name: text}
                self._open.pop(name, None)
                self._store.update(dict.fromkeys(reversed(self.removed[name])))

    def remove_earlier(self) -> None:
        self.remove([name for name, _ in self.listed()][1:])

    def put_back(self) -> None:
        for items in self.removed.values():
            self._store.add(items)
        self.removed = {}

    def live(self, name: str) -> LiveGame:
        """The game as it was last stored. If another tab has moved, this one follows and waits."""
        text, opened = self._store.get(PREFIX + name), self._open.get(name)
        if opened and text in (None, opened.text):
            return opened.live
        if text is None and any(PREFIX + name in a.items for a in asides(self._store).values()):
            raise FileError("That game has been put aside. Take it back under Backup.")
        if text is None:
            raise FileError("That game is not kept in this browser.")
        parts = GameInParts.read(name, self._store.get, opened.parts if opened else None)
        self._open[name] = _OpenGame(LiveGame(parts.game, paused=bool(opened)), parts, text)
        if opened:
            t = self._visit.t
            self._visit.tell(t("This game has moved on in another tab. You see it as it is now."))
        return self._open[name].live

    def save(self, name: str) -> None:
        live, parts, _ = self._open[name]
        text = parts.latest()
        self._open[name] = _OpenGame(live, parts, text)
        # Any part may be missing, if another tab has removed the game.
        self._store.add(parts.texts)
        self._store.set(PREFIX + name, text)
