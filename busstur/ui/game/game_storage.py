"""A game as texts in the browser's storage, so that a move rewrites little however long it is.

A game's own key has its latest rounds, and names the *part* with the rounds before them, which
names the part before that. A part is named by its content, is never changed, and goes only with
its game. So whichever of two tabs writes last, the key leads to one whole game.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from time import time
from typing import Annotated, NamedTuple

from busstur.base.errors import InputError
from busstur.engine import Game, game_to_json
from busstur.engine.game import RoundStart
from busstur.engine.moves import Phase
from busstur.engine.saves import GAME_FILE, continued, game_from, read_saved, shuffles_and_moves
from busstur.rules import PRESETS
from busstur.rules.option_values import CHOICES
from busstur.rules.records import Count, RecordFormat

PREFIX, PART_PREFIX = "game.", "game-part."
# Finished rounds become a part once they have this many moves: two or three usual rounds.
PART_MOVES = 200
_SAVED = re.compile(r'\{"version": ?\d+, ?"saved": ?(\d+\.?\d*)')


@dataclass(frozen=True)
class Kept:
    """What a game's own key holds, with enough to list it without playing it through."""

    # This field must stay first, where `saved_at` looks for it.
    saved: float
    preset: Annotated[str, PRESETS.__contains__]
    kind: Annotated[str, CHOICES["game"]]
    round: Count
    phase: Phase
    players: Count
    game: str
    # The people's names, where they gave any.
    names: str = ""
    # The last part's digest. Version 1 had no parts.
    earlier: str = ""
    # Whether the rules differ from the preset's.
    changed: bool = False


@dataclass(frozen=True)
class _Rounds:
    earlier: str
    shuffles: str
    moves: str


KEPT = RecordFormat(Kept, version=2, damaged=GAME_FILE.damaged, foreign=GAME_FILE.foreign)
_ROUNDS = RecordFormat(_Rounds, version=None, damaged=GAME_FILE.damaged, foreign=GAME_FILE.foreign)


class _Part(NamedTuple):
    digest: str
    # The first round after it, and what that round started from.
    round: int
    end: RoundStart


@dataclass
class GameInParts:
    name: str
    game: Game
    # The text of each part, by its key and in their order.
    texts: dict[str, str] = field(default_factory=dict)
    _parts: list[_Part] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._divide()

    def latest(self) -> str:
        """The text for the game's own key. It brings `texts` up to date."""
        game, last = self.game, self._divide()
        about = game.rules.preset, game.rules.game, game.round, game.phase, len(game.players)
        names = ", ".join(each.name for each in game.players if each.name and not each.bot)
        text, changed = game_to_json(game, last.round), game.rules not in PRESETS.values()
        return KEPT.write(Kept(time(), *about, text, names, last.digest, changed))

    def _divide(self) -> _Part:
        """Drop the parts that an undo has reached into, and make those that are due."""
        starts, parts = self.game.round_starts, self._parts
        # A round that is begun again gets a new start, so `is` tells that nothing before changed.
        while parts and (
            parts[-1].round > len(starts) or starts[parts[-1].round - 1] is not parts[-1].end
        ):
            parts.pop()
            self.texts.popitem()
        last = parts[-1] if parts else _Part("", 1, starts[0])
        for round, start in enumerate(starts[last.round :], last.round + 1):
            if start.moves - last.end.moves >= PART_MOVES:
                play = shuffles_and_moves(self.game, last.end, start)
                text = _ROUNDS.write(_Rounds(last.digest, *play))
                parts.append(last := _Part(_digest(text), round, start))
                self.texts[_part_key(self.name, last.digest)] = text
        return last

    @staticmethod
    def read(
        name: str, get: Callable[[str], str | None], known: "GameInParts | None" = None
    ) -> "GameInParts":
        """The stored game. The parts that it shares with a `known` one are not played again."""
        kept = KEPT.read(get(PREFIX + name) or "")
        saved = read_saved(kept.game)
        shared = {part.digest: part.round for part in known._parts} if known else {}
        chain = [_Rounds(kept.earlier, saved.shuffles, saved.moves)]
        while (digest := chain[-1].earlier) and digest not in shared:
            text = get(_part_key(name, digest))
            if text is None or _digest(text) != digest:
                raise GAME_FILE.damage("earlier")
            chain.append(_ROUNDS.read(text))
        shuffles = " ".join(rounds.shuffles for rounds in reversed(chain))
        moves = "".join(rounds.moves for rounds in reversed(chain))
        saved = replace(saved, shuffles=shuffles, moves=moves)
        if known and digest:
            game = continued(known.game, shared[digest], saved)
            return GameInParts(name, game, dict(known.texts), list(known._parts))
        return GameInParts(name, game_from(saved))


def saved_at(text: str) -> float:
    """When a game was saved, without reading the rest of it."""
    return float(found[1]) if (found := _SAVED.match(text)) else 0


def parts_by_game(items: Mapping[str, str]) -> defaultdict[str, dict[str, str]]:
    """The keys and texts of each game's parts, with any that an undo has left behind."""
    parts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for key, text in items.items():
        if key.startswith(PART_PREFIX):
            parts[key.removeprefix(PART_PREFIX).rpartition(".")[0]][key] = text
    return parts


def games_to_add(items: Mapping[str, str], here: Mapping[str, str]) -> dict[str, str]:
    """What a backup's games add to those that are here. Two that have parted ways are both kept."""
    new, parts = {}, parts_by_game(items)
    for key, text in items.items():
        if not key.startswith(PREFIX):
            continue
        name = kept_as = key.removeprefix(PREFIX)
        if here.get(key, text) != text:
            if _leads_to(name, items, here):
                continue
            # The name follows from the text, so a second restore adds nothing.
            kept_as = _digest(text)[:8]
        for part_key, part in parts[name].items():
            new[_part_key(kept_as, part_key.rpartition(".")[2])] = part
        new[PREFIX + kept_as] = text
    return {key: text for key, text in new.items() if key not in here}


def _leads_to(name: str, earlier: Mapping[str, str], later: Mapping[str, str]) -> bool:
    """Whether the game of this name in one storage is only the beginning of that in another."""
    try:
        start, whole = (GameInParts.read(name, each.get).game.history for each in (earlier, later))
    except InputError:
        return False
    return whole[: len(start)] == start


def _part_key(name: str, digest: str) -> str:
    return f"{PART_PREFIX}{name}.{digest}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
