"""The games that a browser keeps. Each has a key of its own, and stays until it is removed."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from time import time
from typing import Annotated

from busstur.engine import Game, game_from_json, game_to_json
from busstur.engine.moves import Phase
from busstur.engine.saves import GAME_FILE
from busstur.errors import FileError, InputError
from busstur.records import Count, RecordFormat
from busstur.rules import PRESETS
from busstur.rules.option_values import CHOICES
from busstur.ui.game.live_game import LiveGame
from busstur.ui.kit.people import asides
from busstur.ui.kit.visit import Visit

PREFIX = "game."


@dataclass(frozen=True)
class Kept:
    """A stored game, with enough to list it without playing it through."""

    saved: float
    preset: Annotated[str, PRESETS.__contains__]
    kind: Annotated[str, CHOICES["game"]]
    round: Count
    phase: Phase
    players: Count
    game: str
    # The people's names, where they gave any.
    names: str = ""


_KEPT = RecordFormat(Kept, version=1, damaged=GAME_FILE.damaged, foreign=GAME_FILE.foreign)


def leads_to(earlier: str, later: str) -> bool:
    """Whether one stored game is the same as another, or only its beginning."""
    if earlier == later:
        return True
    try:
        start, whole = (game_from_json(_KEPT.read(text).game).history for text in (earlier, later))
    except InputError:
        return False
    return whole[: len(start)] == start


class StoredGames:
    """Get it with `visit.kept(StoredGames)`."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._store = visit, visit.store
        # The games opened in this tab, each with its text as last read or written.
        self._open: dict[str, tuple[LiveGame, str]] = {}
        # What this tab has removed, by name, so that a slip of the finger can be taken back.
        self.removed: dict[str, str] = {}

    def listed(self) -> dict[str, Kept]:
        """By name, the latest first. What cannot be read is left in the store as it is."""
        found = {
            key.removeprefix(PREFIX): kept
            for key, text in self._store.under(PREFIX).items()
            if (kept := _KEPT.read_or_none(text))
        }
        return dict(sorted(found.items(), key=lambda each: -each[1].saved))

    def start(self, game: Game) -> None:
        """Keep a new game, and go to its table."""
        name = secrets.token_hex(4)
        self._write(name, LiveGame(game))
        self._visit.go("game-table", table=name)

    def remove(self, names: Iterable[str]) -> None:
        texts = {name: text for name in names if (text := self._store.get(PREFIX + name))}
        self.removed |= texts
        for name in texts:
            self._open.pop(name, None)
            self._store.set(PREFIX + name, None)

    def put_back(self) -> None:
        for name, text in self.removed.items():
            if self._store.get(PREFIX + name) is None:
                self._store.set(PREFIX + name, text)
        self.removed = {}

    def live(self, name: str) -> LiveGame:
        """The game as it was last stored. If another tab has moved, this one follows and waits."""
        text = self._store.get(PREFIX + name)
        if name in self._open and text in (None, self._open[name][1]):
            return self._open[name][0]
        if text is None and any(PREFIX + name in a.items for a in asides(self._store).values()):
            raise FileError("That game has been put aside. Take it back under Backup.")
        if text is None:
            raise FileError("That game is not kept in this browser.")
        followed = name in self._open
        self._open[name] = LiveGame(game_from_json(_KEPT.read(text).game), paused=followed), text
        if followed:
            t = self._visit.t
            self._visit.tell(t("This game has moved on in another tab. You see it as it is now."))
        return self._open[name][0]

    def save(self, name: str) -> None:
        self._write(name, self._open[name][0])

    def _write(self, name: str, live: LiveGame) -> None:
        game, rules = live.game, live.game.rules
        about = rules.preset, rules.game, game.round, game.phase, len(game.players)
        names = ", ".join(each.name for each in game.players if each.name and not each.bot)
        text = _KEPT.write(Kept(time(), *about, game_to_json(game), names))
        self._open[name] = live, text
        self._store.set(PREFIX + name, text)
