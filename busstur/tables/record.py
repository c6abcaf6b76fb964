"""All that is stored of a shared table. None of it is sent to a phone as it stands."""

from dataclasses import dataclass, field
from typing import NamedTuple

from busstur.engine import Player
from busstur.rules import Rules
from busstur.rules.records import Count, RecordFormat


class HeldMove(NamedTuple):
    """A move that waits for the engine to reach its seat."""

    move: str
    hinted: bool


@dataclass
class Chair:
    """A seat. No two have the same name, so that is how a tap names one."""

    name: str
    bot: str | None = None
    # The hash of the key in the phone that plays this seat. A bot's is empty.
    key_hash: str = ""
    # A bot plays for the person: until further notice, or for the rest of this ride.
    is_away: bool = False
    has_left_ride: bool = False
    # Whether the coach has spoken about the seat's next move.
    hinted: bool = False
    answer: list[HeldMove] = field(default_factory=list)
    has_answered: bool = False
    # Whether the player has yet to pick up the cards. The pyramid waits until everyone has.
    is_looking: bool = False

    @property
    def player(self) -> Player:
        return Player(self.name, self.bot)

    def forget_answer(self) -> None:
        self.answer, self.has_answered = [], False


class Knock(NamedTuple):
    """Someone who asks the host for something."""

    name: str
    key_hash: str


class TableRound(NamedTuple):
    """One round's shuffles and moves, spelt as in a saved game."""

    shuffles: str
    moves: str


@dataclass
class TableRecord:
    code: str
    invitation: str
    host_hash: str
    rules: Rules
    allows_coach: bool = True
    chairs: list[Chair] = field(default_factory=list)
    # Those who have asked for a seat since the game began.
    knocks: list[Knock] = field(default_factory=list)
    # Who has asked to be the host, and when they will be if the host says nothing.
    heir: Knock | None = None
    heir_due: float = 0.0
    # Empty until the game starts.
    rounds: list[TableRound] = field(default_factory=list)
    step: Count = 0
    foreseen: Count = 0
    # Rises whenever the past is changed, as by an undo. Otherwise the rounds only grow.
    edition: Count = 0
    # The turn, card or ballot that the last undo led back to.
    undone: str = ""
    # Nothing happens by itself before this time, in seconds since 1970.
    due: float = 0.0


TABLE_RECORD = RecordFormat(TableRecord, version=2, name="busstur-table")
