"""Frozen descriptions of a game. Variants are data: an option lives on the part it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, assert_never

from busstur.base.errors import RulesError, whole_number
from busstur.cards import DECKS, Deck
from busstur.rules.bus import BUS_LENGTHS, RIDE_LENGTHS, Bus, PyramidBus
from busstur.rules.questions import Ace, Question, Ranking, Ties

GameKind = Literal["full", "pub", "ride", "ladder"]
Order = Literal["by-player", "by-question"]
PyramidKind = Literal["bluff", "lay"]
DriverPick = Literal["most-penalties", "most-cards", "vote"]
TieBreak = Literal["red-or-black", "highest-card"]

MAX_QUESTIONS = 6
DEALS = range(1, 11)
PYRAMID_ROWS = range(3, 8)
# The stakes that a question, or a row of the pyramid, may have.
STAKES = range(1, 101)
PRIZES = range(1, 1001)
MAX_PENALTY_NAME = 30


def one_each(numbers: Sequence[int], count: int, allowed: range, option: str) -> None:
    """Check a list that has a number for each question or row."""
    if len(numbers) != count:
        raise RulesError(
            "{option} needs one number for each question or row: {needed}, not {n}.",
            option=option,
            needed=count,
            n=len(numbers),
        )
    for number in numbers:
        whole_number(number, allowed, option)


@dataclass(frozen=True)
class QuestionRules:
    """How the players get their hands. A question's place in `asked` counts from 0."""

    asked: tuple[Question, ...]
    stakes: tuple[int, ...]
    order: Order
    hands_out: bool
    ties: Ties
    # Where nothing is asked, the cards that each player is dealt face down.
    deal: int = 0

    def __post_init__(self) -> None:
        if len(self.asked) > MAX_QUESTIONS:
            raise RulesError("A game can have at most {n} questions.", n=MAX_QUESTIONS)
        for place, question in enumerate(self.asked):
            if question.compares > place:
                raise RulesError(
                    "The question {question} cannot be number {place}: it compares with earlier "
                    "cards, so it must be number {first} or later.",
                    question=question,
                    place=place + 1,
                    first=question.compares + 1,
                )
        one_each(self.stakes, len(self.asked), STAKES, "stakes")
        if not self.asked:
            whole_number(self.deal, DEALS, "deal")
        elif self.deal:
            raise RulesError("The option deal is for a game without questions.")

    @property
    def hand_size(self) -> int:
        return len(self.asked) or self.deal

    def stake(self, question: Question, held: int | None = None) -> int:
        """The stake for someone who holds this many cards, or else where it is first asked."""
        places = [place for place, asked in enumerate(self.asked) if asked == question]
        if places:
            return self.stakes[held if held in places else places[0]]
        # A question that the table does not ask is priced as the one that it would replace.
        return self.stakes[min(held or 0, len(self.stakes) - 1)] if self.stakes else STAKES[0]


@dataclass(frozen=True)
class PyramidRules:
    kind: PyramidKind
    # What a card is worth in each row, from the bottom.
    row_worths: tuple[int, ...] = (1, 2, 3, 4, 5)

    def __post_init__(self) -> None:
        if self.rows not in PYRAMID_ROWS:
            raise RulesError(
                "A pyramid has from {low} to {high} rows, and worths a number for each.",
                low=PYRAMID_ROWS[0],
                high=PYRAMID_ROWS[-1],
            )
        one_each(self.row_worths, self.rows, STAKES, "worths")

    @property
    def rows(self) -> int:
        return len(self.row_worths)

    @cached_property
    def worths(self) -> tuple[int, ...]:
        """What each card is worth, in the order that they are turned."""
        rows = enumerate(self.row_worths)
        return tuple(worth for row, worth in rows for _ in range(self.rows - row))


@dataclass(frozen=True)
class DriverRules:
    pick: DriverPick
    tie_break: TieBreak


@dataclass(frozen=True)
class Rules:
    """All the rules of a game. Make them with `house_rules`.

    >>> rules = house_rules("norwegian", length=5)
    >>> rules.preset, rules.bus.length
    ('norwegian', 5)
    """

    preset: str
    questions: QuestionRules
    pyramid: PyramidRules | None
    driver: DriverRules
    bus: Bus
    deck: Deck = DECKS[52]
    ace: Ace = "high"
    game: GameKind = "full"
    # On the ladder, what a player may stop with after each right call.
    prizes: tuple[int, ...] = ()
    penalty_name: str = ""

    def __post_init__(self) -> None:
        asked = self.questions.asked
        if not isinstance(self.bus, PyramidBus):
            lengths = RIDE_LENGTHS if self.game == "ride" else BUS_LENGTHS
            whole_number(self.bus.length, lengths, "length")
        if not asked and self.game in ("pub", "ladder"):
            raise RulesError("The pub game and the ladder need at least one question.")
        if not asked and self.game == "full" and self.pyramid is None:
            raise RulesError("A game without questions needs a pyramid.")
        if self.driver.pick == "most-cards" and self.pyramid is None:
            raise RulesError("Picking the driver by most cards needs a pyramid.")
        if self.game == "ladder":
            one_each(self.prizes, len(asked), PRIZES, "prizes")
        elif self.prizes:
            raise RulesError("The option prizes needs the ladder.")
        if len(self.penalty_name) > MAX_PENALTY_NAME:
            raise RulesError("The penalty's name can have at most {n} letters.", n=MAX_PENALTY_NAME)
        if (needed := self.cards_needed(self.fewest_players)) > len(self.deck):
            raise RulesError(
                "This game needs {needed} cards, and the deck has {n}.",
                needed=needed,
                n=len(self.deck),
            )

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.deck, self.ace, self.questions.ties == "inclusive")

    @property
    def spare_deck(self) -> Deck:
        """The deck that a tie-break draws from. A hand-picked deck might never settle one."""
        return DECKS[52] if self.deck.is_own else self.deck

    @property
    def with_named_deck(self) -> "Rules":
        """These rules with a standard deck for a hand-picked one, which no option can name."""
        return replace(self, deck=self.spare_deck) if self.deck.is_own else self

    @property
    def fewest_players(self) -> int:
        return 2 if self.game == "full" else self.bus.drivers if self.game == "ride" else 1

    @property
    def pyramid_cards(self) -> int:
        return len(self.pyramid.worths) if self.pyramid and self.game == "full" else 0

    def cards_needed(self, players: int) -> int:
        """The most cards that lie on the table at once."""
        match self.game:
            case "full":
                hands = players * self.questions.hand_size
                return max(hands + self.pyramid_cards, self.bus.cards_needed)
            case "ride":
                return self.bus.cards_needed
            case "pub" | "ladder":
                return self.questions.hand_size
            case _:
                assert_never(self.game)

    @property
    def shuffles_each_turn(self) -> bool:
        """Whether each player answers all the questions on a fresh shuffle."""
        return self.game in ("pub", "ladder")

    def turns(self, seats: Sequence[int]) -> list[tuple[int, int]]:
        """Who is asked, and the question's place, in order."""
        places = range(len(self.questions.asked))
        if self.questions.order == "by-player" or self.shuffles_each_turn:
            return [(seat, place) for seat in seats for place in places]
        return [(seat, place) for place in places for seat in seats]

    def cards_before(self, seat: int, place: int, players: int) -> int:
        """How many cards lie face up when a seat, counted from 0, is asked."""
        return place if self.shuffles_each_turn else self.turns(range(players)).index((seat, place))
