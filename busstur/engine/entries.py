"""What a table with a real deck enters, and where that brings the round."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from busstur.cards import DECK, Card, CardSet
from busstur.engine.events import Called, Event, Gathered, PhaseBegan, Redrawn
from busstur.engine.moves import Choice, Move, read_move
from busstur.engine.real_round import RealRound
from busstur.engine.view import View, view_of
from busstur.errors import FileError
from busstur.rules import Rules

_CARDS = {repr(card): card for card in DECK}


class Entry(NamedTuple):
    """`deal` and `see` have a card, and `play` a move. `miss` is about the last card dealt."""

    verb: Literal["deal", "see", "play", "miss", "bus"]
    what: Card | Move | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.what}" if self.what else self.verb


class Position(NamedTuple):
    """Where the entries have brought the round."""

    # A choice that the table may tell before the next card, and who is due if it is the driver.
    choice: Choice | None
    due: tuple[int, ...]
    # The table as the next card will find it, if nothing more is told.
    view: View
    possible: CardSet
    call: Move | None
    # What the last card led to, and what must be done with the cards before the next.
    news: Sequence[Event]
    # Whether the last card was taken as a right call only because none was told.
    can_miss: bool
    # The cards that cannot have come where they were entered.
    misfits: int


def play_through(table: RealRound, entries: Sequence[Entry]) -> Position:
    state, misfits, news_from, untold = table.state, 0, 0, False
    in_play = [at for at, entry in enumerate(entries) if entry.verb != "see"]
    missed = {at for at, after in pairwise(in_play) if entries[after].verb == "miss"}
    for at, entry in enumerate(entries):
        untold &= entry.verb == "see"
        match entry:
            case "deal", Card() as card:
                table.pass_choices()
                news_from, untold = len(state.events), table.call is None
                misfits += not table.deal(card, missed=at in missed)
            case "see", Card() as card:
                told = len(state.events)
                misfits += not table.see(card)
                news_from = told if len(state.events) > told else news_from
            case "play", Move() as move:
                table.play(move)
            case "bus", _:
                news_from = len(state.events)
                table.start_bus()
    choice = table.turn if isinstance(table.turn, Choice) else None
    due, scores, told = tuple(table.due), state.scores, len(state.events)
    news = state.events[news_from:]
    can_miss = untold and any(isinstance(e, Called) and e.outcome == "win" for e in news)
    table.pass_choices()
    news += [event for event in state.events[told:] if isinstance(event, PhaseBegan | Gathered)]
    view = replace(view_of(state, table.turn, None), scores=scores)
    return Position(choice, due, view, table.possible, table.call, news, can_miss, misfits)


def read_entry(text: str) -> Entry:
    verb, _, what = text.partition(" ")
    match verb:
        case "deal" | "see" if what in _CARDS:
            return Entry(verb, _CARDS[what])
        case "play":
            return Entry(verb, read_move(what))
        case "miss" | "bus" if not what:
            return Entry(verb)
    raise FileError("The stored count is damaged.")


def upgraded(rules: Rules, players: int, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Version 1's entries. Its questions went round until `bus`; each later `bus` was a miss."""
    kept: list[Entry] = []
    out: list[Entry] = []
    table, on_bus = RealRound(rules, players), False
    for entry in entries:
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
    return tuple(kept)
