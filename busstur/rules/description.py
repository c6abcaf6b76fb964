"""Frozen descriptions of a game. Variants are data: an option lives on the part it changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from busstur.errors import RulesError, excerpt
from busstur.rules.questions import QUESTIONS, Ace, Question, Ties

Game = Literal["full", "pub", "ride"]
PyramidKind = Literal["bluff", "lay"]
DriverPick = Literal["most-penalties", "most-cards", "vote"]
BusShape = Literal["row", "pyramid"]
Restart = Literal["redeal", "keep", "discard"]

RESTARTS: tuple[Restart, ...] = ("redeal", "discard", "keep")
BUS_LENGTHS = range(5, 11)
# A lone ride may be shorter, for practice and for checking by hand.
RIDE_LENGTHS = range(1, BUS_LENGTHS.stop)
PYRAMID_ROWS = range(3, 8)
TOP_STAKES = range(3, 101)
MAX_PENALTY_NAME = 30


def within(value: int, allowed: range, option: str) -> None:
    if value not in allowed:
        raise RulesError(
            "{option} must be from {low} to {high}, not {value}.",
            option=option,
            low=allowed[0],
            high=allowed[-1],
            value=excerpt(value),
        )


@dataclass(frozen=True)
class QuestionRules:
    order: Literal["by-player", "by-question"]
    stakes: tuple[int, int, int, int]
    hands_out: bool
    ties: Ties

    def stake(self, question: Question) -> int:
        return self.stakes[QUESTIONS.index(question)]

    def turns(self, seats: Sequence[int]) -> list[tuple[int, Question]]:
        """Who is asked what, in order."""
        if self.order == "by-player":
            return [(seat, question) for seat in seats for question in QUESTIONS]
        return [(seat, question) for question in QUESTIONS for seat in seats]


@dataclass(frozen=True)
class PyramidRules:
    kind: PyramidKind
    rows: int = 5
    top_stake: int | None = None

    def __post_init__(self) -> None:
        within(self.rows, PYRAMID_ROWS, "rows")
        if self.top_stake is not None:
            within(self.top_stake, range(self.rows, TOP_STAKES.stop), "top-stake")

    @cached_property
    def worths(self) -> tuple[int, ...]:
        """What each card is worth, in the order that they are turned."""
        below = [row for row in range(1, self.rows) for _ in range(self.rows + 1 - row)]
        return (*below, self.top_stake or self.rows)


@dataclass(frozen=True)
class DriverRules:
    pick: DriverPick
    tie_break: Literal["red-or-black", "highest-card"]


@dataclass(frozen=True)
class BusRules:
    shape: BusShape
    restart: Restart
    length: int = 6
    growing: bool = False
    drivers: int = 1

    def __post_init__(self) -> None:
        within(self.drivers, range(1, 3), "drivers")
        if self.shape == "pyramid" and self.restart == "keep":
            raise RulesError("The pyramid bus restarts with discard or redeal, not keep.")
        if self.shape == "pyramid" and (self.growing or self.drivers > 1):
            raise RulesError("The growing bus and the bus for two need the row bus.")


@dataclass(frozen=True)
class Rules:
    """A whole game. Make one with `house_rules`."""

    preset: str
    questions: QuestionRules
    pyramid: PyramidRules | None
    driver: DriverRules
    bus: BusRules
    ace: Ace = "high"
    game: Game = "full"
    penalty_name: str = ""

    def __post_init__(self) -> None:
        within(self.bus.length, RIDE_LENGTHS if self.game == "ride" else BUS_LENGTHS, "length")
        if self.driver.pick == "most-cards" and self.pyramid is None:
            raise RulesError("Picking the driver by most cards needs a pyramid.")
        if len(self.penalty_name) > MAX_PENALTY_NAME:
            raise RulesError("The penalty's name can have at most {n} letters.", n=MAX_PENALTY_NAME)


NORWEGIAN = Rules(
    preset="norwegian",
    questions=QuestionRules(order="by-player", stakes=(1, 2, 3, 4), hands_out=True, ties="double"),
    pyramid=None,
    driver=DriverRules(pick="most-penalties", tie_break="red-or-black"),
    bus=BusRules(shape="row", restart="redeal"),
)
SWEDISH = Rules(
    preset="swedish",
    questions=QuestionRules(
        order="by-question", stakes=(1, 1, 1, 1), hands_out=False, ties="redraw"
    ),
    pyramid=PyramidRules(kind="lay"),
    driver=DriverRules(pick="most-cards", tie_break="highest-card"),
    bus=BusRules(shape="pyramid", restart="discard"),
)
PRESETS = {rules.preset: rules for rules in (NORWEGIAN, SWEDISH)}
