"""The companion's count as it is stored, and how the first version is brought up to date."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from busstur.cards import DECK, Card
from busstur.engine.entries import MAX_ENTRIES, Entry, play_through
from busstur.engine.events import Redrawn
from busstur.engine.moves import read_move
from busstur.engine.real_round import RealRound
from busstur.engine.state import Score
from busstur.rules import Rules, house_rules
from busstur.rules.records import Count, RecordFormat
from busstur.rules.table import MAX_PLAYERS, table_sizes

_CARDS = {repr(card): card for card in DECK}


@dataclass
class StoredRound:
    rules: Rules
    players: Annotated[int, range(1, MAX_PLAYERS + 1)]
    entries: Annotated[list[str], lambda texts: len(texts) <= MAX_ENTRIES]
    round: Annotated[int, range(1, 2**53)] = 1
    earlier_scores: tuple[Annotated[Score, lambda s: 0 <= min(s) <= max(s) < 2**53], ...] = ()
    earlier_points: Count = 0


@dataclass
class StoredCount(StoredRound):
    before: StoredRound | None = None
    version: int = 3


COUNT_FORMAT = RecordFormat(StoredCount, StoredCount.version, max_bytes=250_000)


def read_rounds(content: str) -> tuple[StoredRound, StoredRound | None]:
    """Read the stored current round, and the one before the last reshuffle."""
    stored = COUNT_FORMAT.read(content)
    if stored.version > 1:
        return stored, stored.before
    # Version 1 had one list, with the reshuffles in it, and seated a table whatever its pyramid.
    rules, players, texts = stored.rules, stored.players, stored.entries
    if players > table_sizes(rules)[-1]:
        rules = house_rules(rules, pyramid="none")
    cuts = [-1, *(at for at, text in enumerate(texts) if text == "reshuffle"), len(texts)]
    *before, now = (
        StoredRound(rules, players, _upgraded(rules, players, texts[start + 1 : end]))
        for start, end in pairwise(cuts[-3:])
    )
    return now, before[0] if before else None


def read_entry(text: str) -> Entry:
    verb, _, what = text.partition(" ")
    match verb:
        case "deal" | "see" if what in _CARDS:
            return Entry(verb, _CARDS[what])
        case "play":
            return Entry(verb, read_move(what))
        case "miss" | "bus" | "gather" if not what:
            return Entry(verb)
    raise COUNT_FORMAT.damage("entries")


def _upgraded(rules: Rules, players: int, texts: Iterable[str]) -> list[str]:
    """Version 1's entries. Its questions went round until `bus`; each later `bus` was a miss."""
    kept: list[Entry] = []
    out: list[Entry] = []
    table, on_bus = RealRound(rules, players), False
    for entry in map(read_entry, texts):
        if entry.verb == "bus":
            entry, on_bus = Entry("miss") if on_bus else entry, True
        elif isinstance(card := entry.what, Card) and not on_bus and rules.game == "full":
            if entry.verb == "deal" and table.state.phase != "questions":
                # Round the table once more: what is out by now has only been seen.
                kept, table = list(out), RealRound(rules, players)
                play_through(table, kept)
            fits = table.deal(card) if entry.verb == "deal" else table.see(card)
            if fits and not (entry.verb == "deal" and isinstance(table.state.events[-1], Redrawn)):
                out.append(Entry("see", card))
            if table.state.phase == "questions":
                table.pass_choices(until_driver=True)
        kept.append(entry)
    return list(map(str, kept))
