"""Moves, and the turns that ask for them."""

from collections.abc import Generator, Iterable
from typing import Literal, NamedTuple, get_args

from busstur.base.errors import MoveError, excerpt, translator_for
from busstur.base.i18n import Translator, mark
from busstur.base.notebook import NOTEBOOK
from busstur.base.results import Worded
from busstur.cards import Card, Cards, CardSet
from busstur.cards.deck import BIT
from busstur.rules.questions import Call, Question

Phase = Literal["questions", "pyramid", "driver", "bus", "over"]
Action = Literal[
    "give",
    "lay",
    "pass",
    "claim",
    "accept",
    "challenge",
    "vote",
    "turn",
    "go-on",
    "stop",
    "next-round",
]
_CALLS = [call for question in Question for call in question.calls]
VERBS: dict[str, Call | Action] = {verb: verb for verb in (*_CALLS, *get_args(Action))}
# How many numbers may follow a verb.
_NUMBERS = {"give": (1, 2), "claim": (1,), "vote": (1,), "turn": (1,)}
_NAMES = {
    "give": mark("Give {n} to seat {target}"),
    "lay": mark("Lay it"),
    "pass": mark("Pass"),
    "claim": mark("Claim, pointing at seat {target}"),
    "accept": mark("Accept"),
    "challenge": mark("Call the bluff"),
    "vote": mark("Vote for seat {target}"),
    "turn": mark("Turn card {target}"),
    "go-on": mark("Go on"),
    "stop": mark("Stop"),
    "next-round": mark("Next round"),
}


class Move(NamedTuple):
    """A verb, the seat or card position that it points at, and how many penalties it gives."""

    verb: Call | Action
    target: int = 0
    amount: int = 1

    def name(self, lang: str | None = None) -> str:
        """The move in words, by default in the notebook's language. Seats count from 1 here.

        >>> read_move("give 1 3").name(), read_move("higher").name("nb")
        ('Give 3 to seat 2', 'Over')
        """
        t = translator_for(lang) if lang else NOTEBOOK.translator()
        # The catalogues have each call as its button says it.
        text = _NAMES.get(self.verb) or self.verb.capitalize()
        return t(text, n=self.amount, target=self.target + 1)

    def __str__(self) -> str:
        return " ".join(map(str, self[: 1 + max(_NUMBERS.get(self.verb, (0,)))]))

    def __repr__(self) -> str:
        return f"<{self}>"


def read_move(text: str) -> Move:
    """Read a move as `str` writes it: `higher`, `claim 2`, `give 1 3` (to seat 1, 3 penalties)."""
    verb, *numbers = str(text).lower().replace(",", " ").split() or [""]
    if (
        verb not in VERBS
        or len(numbers) not in _NUMBERS.get(verb, (0,))
        or not all(number.isdecimal() and len(number) <= 3 for number in numbers)
    ):
        raise MoveError("“{typed}” is not a move.", typed=excerpt(text))
    return Move(VERBS[verb], *map(int, numbers))


def moves_cell(*moves: Move) -> Worded:
    """Equally good moves in a result's row: as `read_move` takes them, and by name in a table."""

    def say(t: Translator) -> str:
        return t.any_of(move.name(t.language) for move in moves)

    cell = Worded(" or ".join(map(str, moves)))
    cell.say = say
    return cell


def aimed(verb: Action, targets: Iterable[int]) -> tuple[Move, ...]:
    return tuple(Move(verb, target) for target in targets)


LAY, PASS = Move("lay"), Move("pass")
ACCEPT, CHALLENGE = Move("accept"), Move("challenge")
TURN, GO_ON = Move("turn"), Move("go-on")
STOP, NEXT_ROUND = Move("stop"), Move("next-round")
CALL_MOVES: dict[Call, Move] = {call: Move(call) for call in _CALLS}
AS_CALL: dict[Move, Call] = {move: call for call, move in CALL_MOVES.items()}
_ANSWERS = {question: tuple(map(Move, question.calls)) for question in Question}


class Ask(NamedTuple):
    """A seat must call the next card. All of this is known to the whole table."""

    seat: int
    phase: Phase
    question: Question
    # The cards before this one, in the player's hand or the bus row, or the top of the pile.
    hand: tuple[Card, ...]
    unseen: CardSet
    stake: int
    # Which of the seat's questions this is, or which call of the attempt, counted from 0.
    place: int = 0
    # On a `keep` bus, the card that lies here, if it has been face up.
    known: Card | None = None
    # On the bus, the calls in an attempt.
    length: int = 0

    @property
    def kind(self) -> Literal["call"]:
        return "call"

    @property
    def moves(self) -> tuple[Move, ...]:
        return _ANSWERS[self.question]

    @property
    def possible(self) -> CardSet:
        """The cards that this one can be."""
        return BIT[self.known] if self.known else self.unseen

    def __repr__(self) -> str:
        return f"<Seat {self.seat}: {self.question}, after {Cards(self.hand) or 'no cards'}>"


class Choice(NamedTuple):
    """A seat must do something other than call a card."""

    seat: int
    kind: Literal["give", "lay", "claim", "answer", "vote", "climb", "line", "ladder"]
    moves: tuple[Move, ...]
    # The penalties left to give, the worth of the pyramid card, or the prize for stopping.
    stake: int = 0
    # The seat whose claim is to be answered.
    claimer: int | None = None

    def __repr__(self) -> str:
        return f"<Seat {self.seat}: {self.kind}>"


Turn = Ask | Choice
# A phase is a generator: it yields each turn, and is sent the legal move that was made.
# With a real deck it also yields None, to wait for a card.
Steps = Generator[Turn | None, Move, None]
