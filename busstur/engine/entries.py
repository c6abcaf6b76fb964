"""What a table with a real deck enters, and where that brings the round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from busstur.cards import Card, CardSet
from busstur.engine.events import Called, Event, Gathered, PhaseBegan
from busstur.engine.moves import PASS, Choice, Move
from busstur.engine.real_cards import Showing, Turning
from busstur.engine.real_round import RealRound
from busstur.engine.view import View

MAX_ENTRIES = 5000


class Entry(NamedTuple):
    """One thing entered: a card for `deal` and `see`, a move for `play`, or a verb alone."""

    verb: Literal["deal", "see", "play", "miss", "bus", "gather"]
    what: Card | Move | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.what}" if self.what else self.verb


class Position(NamedTuple):
    """Where the entries have brought the round."""

    # A choice that the table may tell before the next card, and who is due to drive or may lay.
    choice: Choice | None
    due: tuple[int, ...]
    # If the choice is a gift: the table as it stands, for the giver. It has only entered cards.
    giving: View | None
    # Whether the bus is next, and the table has yet to settle a vote or a tie-break.
    driver_is_open: bool
    # The table as the next card will find it, if nothing more is told.
    view: View
    possible: CardSet
    call: Move | None
    # Whose hand the next card comes from, if it is one that is laid.
    showing: Showing | None
    # Where on the bus it lies, if it answers no question.
    turning: Turning | None
    # What the last card led to, and what must be done with the cards before the next.
    news: Sequence[Event]
    # Whether the last card was taken as a right call only because none was told.
    can_miss: bool
    # Whether the table may gather all the cards for the ride.
    can_gather: bool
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
            case "gather", _:
                table.gather()
    choice = table.turn if isinstance(table.turn, Choice) else None
    due, scores, told = table.due, state.scores, len(state.events)
    news = state.events[news_from:]
    can_miss = untold and any(isinstance(e, Called) and e.outcome == "win" for e in news)
    giving = None
    if choice and choice.kind == "give":
        gifts = choice._replace(moves=tuple(move for move in choice.moves if move != PASS))
        giving = replace(table.view(), seat=choice.seat, turn=gifts)
    table.pass_choices()
    news += [event for event in state.events[told:] if isinstance(event, PhaseBegan | Gathered)]
    view = replace(table.view(), scores=scores)
    coming = table.possible, table.call, state.showing, state.turning
    is_open = bool(choice and view.rides) and len(table.due) > 1
    return Position(
        choice, due, giving, is_open, view, *coming, news, can_miss, table.can_gather, misfits
    )
