"""The kinds of bus, with the rules that the engine, the solver and the simulator share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, assert_never, get_args

from busstur.base.errors import RulesError, whole_number
from busstur.cards import ACE, Card, Deck
from busstur.rules.questions import USUAL_QUESTIONS, Question, question_at

Restart = Literal["redeal", "keep", "discard"]
BusPenalty = Literal["one", "place", "face"]
StopFrom = Literal["jack", "ten"]
RideEnd = Literal["finished", "unfinished", "stopped"]

RESTARTS: tuple[Restart, ...] = ("redeal", "discard", "keep")
BUS_LENGTHS = range(3, 11)
# A lone ride may be shorter, for practice and for checking by hand.
RIDE_LENGTHS = range(1, BUS_LENGTHS.stop)
# Both how many rows a pyramid bus has, and how many cards each row has.
CLIMB_SIZES = range(1, 11)
# Under `keep` the card that is needed may lie later in the row, so the row is at last dealt anew.
MAX_MISSES_AT_ONE_PLACE = 50
# With fewer cards than this left after the questions, the whole deck is gathered for the row.
MIN_STOCK = 20
_FACE_VALUES = {11: 1, 12: 2, 13: 3, ACE: 4}
_LOWEST_STOP: dict[StopFrom, int] = {"jack": 11, "ten": 10}


def face_value(card: Card) -> int:
    """1 for a jack, 2 for a queen, 3 for a king, 4 for an ace (also a low one), otherwise 0."""
    return _FACE_VALUES.get(card.rank, 0)


def _miss_cost(penalty: BusPenalty, place: int) -> int:
    return place + 1 if penalty == "place" else 1


def _refuse_face(penalty: BusPenalty) -> None:
    if penalty == "face":
        raise RulesError("Only on the pyramid bus can a miss cost the card’s face value.")


class _OneDriver:
    drivers: ClassVar[int] = 1
    growing: ClassVar[bool] = False


@dataclass(frozen=True)
class RowBus:
    """A face-down row with `length` calls. Places count the calls, from 0."""

    name: ClassVar[str] = "row"
    restart: Restart = "redeal"
    length: int = 6
    growing: bool = False
    drivers: int = 1
    questions: tuple[Question, ...] = USUAL_QUESTIONS
    penalty: BusPenalty = "one"

    def __post_init__(self) -> None:
        whole_number(self.drivers, range(1, 3), "drivers")
        if len(self.questions) not in RIDE_LENGTHS:
            raise RulesError("bus-questions must list from 1 to {n} questions.", n=RIDE_LENGTHS[-1])
        _refuse_face(self.penalty)

    @cached_property
    def free_cards(self) -> int:
        """The cards that are turned first on every attempt, for the questions to compare with."""
        return max(question.compares - place for place, question in enumerate(self.questions))

    @property
    def cards_needed(self) -> int:
        return (self.free_cards + self.length) * self.drivers

    def question(self, place: int) -> Question:
        return question_at(place, self.questions)

    def miss_cost(self, place: int) -> int:
        return _miss_cost(self.penalty, place)

    def longest(self, deck: Deck) -> int:
        """A growing row ends unfinished when it would pass this many calls."""
        return len(deck) // self.drivers - self.free_cards


@dataclass(frozen=True)
class PyramidBus(_OneDriver):
    """Face-down rows to climb, by one card in each. `rows` has their widths, in that order."""

    name: ClassVar[str] = "pyramid"
    restart: Restart = "discard"
    rows: tuple[int, ...] = (5, 4, 3, 2, 1)
    stop_from: StopFrom = "jack"
    penalty: BusPenalty = "face"

    def __post_init__(self) -> None:
        if self.restart == "keep":
            raise RulesError("The pyramid bus restarts with discard or redeal, not keep.")
        if len(self.rows) not in CLIMB_SIZES:
            raise RulesError("bus-rows must list from 1 to {n} rows.", n=CLIMB_SIZES[-1])
        for width in self.rows:
            whole_number(width, CLIMB_SIZES, "bus-rows")

    @property
    def cards_needed(self) -> int:
        return sum(self.rows)

    def cost(self, card: Card, row: int) -> int:
        """What a card costs in a row, counted from 0. Any cost ends the climb."""
        if card.rank < _LOWEST_STOP[self.stop_from]:
            return 0
        # A ten counts as a jack.
        return max(face_value(card), 1) if self.penalty == "face" else _miss_cost(self.penalty, row)


@dataclass(frozen=True)
class LineBus(_OneDriver):
    """Face-down cards to turn, with no calls. Each costs its `face_value`, and adds as many."""

    name: ClassVar[str] = "line"
    length: int = 10

    @property
    def cards_needed(self) -> int:
        return self.length


@dataclass(frozen=True)
class PilesBus(_OneDriver):
    """Face-up piles, to be called against in turn. The drawn card covers its pile."""

    name: ClassVar[str] = "piles"
    question: ClassVar[Question] = Question.HIGHER_LOWER
    length: int = 5
    penalty: BusPenalty = "one"

    def __post_init__(self) -> None:
        _refuse_face(self.penalty)

    @property
    def cards_needed(self) -> int:
        return self.length + 1

    def miss_cost(self, place: int) -> int:
        return _miss_cost(self.penalty, place)


Bus = RowBus | PyramidBus | LineBus | PilesBus
BUSES: dict[str, type[Bus]] = {kind.name: kind for kind in get_args(Bus)}


def is_dealt_anew(restart: Restart, *, stock: Any, gaps: Any, misses_running: Any = 0) -> Any:
    """Whether a miss leads to a whole new deal. The counts are numbers, or arrays of them.

    `gaps` is how many cards the stock would have to give, and `misses_running` is at this place.
    """
    match restart:
        case "redeal":
            return True
        case "keep":
            return misses_running == MAX_MISSES_AT_ONE_PLACE
        case "discard":
            return stock < gaps
        case _:
            assert_never(restart)


def shows_other_cards(bus: Bus) -> bool:
    """Whether a call, on a ride from the whole deck, may follow cards from outside its attempt."""
    if isinstance(bus, RowBus):
        return bus.restart != "redeal" or bus.drivers > 1
    return isinstance(bus, PilesBus)


def takes_all_cards(bus: Bus, stock: int) -> bool:
    """Whether the cards are gathered for the ride, when so many are left."""
    return not isinstance(bus, RowBus) or bus.growing or bus.drivers > 1 or stock < MIN_STOCK
