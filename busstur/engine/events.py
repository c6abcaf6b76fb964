"""Records of what happened. Each is public: none names a card that is still hidden."""

from typing import NamedTuple

from busstur.cards import Card
from busstur.engine.moves import Phase
from busstur.rules.bus import RideEnd
from busstur.rules.questions import Call, Outcome, Question


class PhaseBegan(NamedTuple):
    phase: Phase
    round: int


class Called(NamedTuple):
    """A call was settled: on the questions, in a tie-break (phase `driver`) or on the bus."""

    seat: int
    phase: Phase
    question: Question
    hand: tuple[Card, ...]
    call: Call
    card: Card
    outcome: Outcome
    penalty: int


class Redrawn(NamedTuple):
    """A tying card was shuffled back."""

    seat: int
    card: Card


class Snapped(NamedTuple):
    """The dealer took the stake too."""

    penalty: int


class Gave(NamedTuple):
    seat: int
    to: int
    amount: int


class PyramidTurned(NamedTuple):
    place: int
    card: Card
    worth: int


class Laid(NamedTuple):
    seat: int
    card: Card


class Passed(NamedTuple):
    seat: int


class Claimed(NamedTuple):
    seat: int
    at: int


class Answered(NamedTuple):
    """A claim was accepted or challenged. A true one is followed by `Laid`."""

    seat: int
    claimer: int
    challenged: bool
    bluff: bool
    loser: int
    penalty: int


class Voted(NamedTuple):
    seat: int
    chosen: int


class Level(NamedTuple):
    """These seats go to a tie-break, or to one more pass of it."""

    seats: tuple[int, ...]


class Cut(NamedTuple):
    seat: int
    card: Card


class DriverChosen(NamedTuple):
    seat: int


class Gathered(NamedTuple):
    """Cards that had been seen were shuffled back, so the count starts over."""

    cards: int


class Climbed(NamedTuple):
    """A card of the pyramid bus was turned. Rows and positions count from 0."""

    seat: int
    row: int
    position: int
    card: Card
    penalty: int


class Revealed(NamedTuple):
    """Cards were turned for free, to compare with: the start of a row, or the piles."""

    seat: int
    cards: tuple[Card, ...]


class LineTurned(NamedTuple):
    """A card of the line bus was turned, and `added` more were laid at its end."""

    seat: int
    place: int
    card: Card
    penalty: int
    added: int


class Restarted(NamedTuple):
    """The driver is back at the start. `anew` says that every card was replaced."""

    seat: int
    anew: bool


class RideEnded(NamedTuple):
    seat: int
    end: RideEnd
    attempts: int
    penalties: int


class PubWon(NamedTuple):
    seat: int


class LadderEnded(NamedTuple):
    """The player stopped or reached the top, with a prize; or missed, with none."""

    seat: int
    prize: int


Event = (
    PhaseBegan
    | Called
    | Redrawn
    | Snapped
    | Gave
    | PyramidTurned
    | Laid
    | Passed
    | Claimed
    | Answered
    | Voted
    | Level
    | Cut
    | DriverChosen
    | Gathered
    | Climbed
    | Revealed
    | LineTurned
    | Restarted
    | RideEnded
    | PubWon
    | LadderEnded
)
