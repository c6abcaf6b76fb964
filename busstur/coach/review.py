"""The review after a game: what each decision cost, and skill told apart from luck."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from busstur.base.errors import whole_number
from busstur.base.results import Result, Row
from busstur.coach.advice import Advice, advise, advise_call, bears_on_round
from busstur.coach.prospects import Figure
from busstur.engine import Ask, Game, Move, Turn
from busstur.engine.events import Answered, Called
from busstur.engine.game import Help
from busstur.engine.moves import moves_cell
from busstur.rules.claims import claim_penalties

# A round's playouts take as much work as so many hints, however many choices it has.
_EFFORT = 16


class Decision(NamedTuple):
    """A move that the coach can judge. `game.at(number)` is the position, to try it again.

    Its searches and playouts are made when it is first asked what the move cost.
    """

    number: int
    round: int
    turn: Turn
    move: Move
    advice: Advice
    helped: Help | None
    # What came of a call, a claim or an answer.
    result: Called | Answered | None

    @property
    def seat(self) -> int:
        return self.turn.seat

    @property
    def cost(self) -> Figure:
        return self.advice.costs[self.move]

    @property
    def is_judged(self) -> bool:
        """Whether the move counts: it does not if the player had seen what was coming."""
        return self.helped != "undo"

    @property
    def is_mistake(self) -> bool:
        return self.is_judged and self.advice.is_mistake(self.move)


class Split(NamedTuple):
    """A seat's own penalties: misses and caught bluffs. Luck is positive when it was bad."""

    expected: Fraction
    mistakes: Fraction
    luck: Fraction

    @property
    def penalties(self) -> Fraction:
        return self.expected + self.mistakes + self.luck


class Skill(NamedTuple):
    """How many of a seat's unaided decisions were right, and how many others had help."""

    right: int
    decisions: int
    helped: int


@dataclass(frozen=True)
class Review(Result):
    players: int
    decisions: tuple[Decision, ...]

    def of(self, seat: int) -> list[Decision]:
        seat = whole_number(seat, range(self.players), "seat")
        return [decision for decision in self.decisions if decision.seat == seat]

    def mistakes(self, seat: int) -> list[Decision]:
        """The decisions to retry, the costliest first."""
        return sorted((each for each in self.of(seat) if each.is_mistake), key=lambda d: -d.cost)

    def skill(self, seat: int) -> Skill:
        unaided = [decision for decision in self.of(seat) if not decision.helped]
        right = sum(not decision.is_mistake for decision in unaided)
        return Skill(right, len(unaided), len(self.of(seat)) - len(unaided))

    def split(self, seat: int) -> Split:
        expected = mistakes = taken = Fraction(0)
        for decision in self.of(seat):
            odds, turn = decision.advice.odds, decision.turn
            chance = decision.advice.bluff_is_called
            match decision.result:
                case Called(phase="questions", penalty=penalty) if odds and odds.stake:
                    expected += odds[odds.best[0]].penalties
                    mistakes += Fraction(decision.cost) if decision.is_mistake else 0
                    taken += penalty
                case Answered(bluff=True, challenged=called) if chance is not None:
                    caught, _ = claim_penalties(turn.stake, called=True, true=False)
                    if decision.is_mistake:
                        mistakes += chance * caught
                    else:
                        expected += chance * caught
                    taken += caught * called
        return Split(expected, mistakes, taken - expected - mistakes)

    @property
    def splits(self) -> list[Split]:
        return [self.split(seat) for seat in range(self.players)]

    def _rows(self) -> Iterator[Row]:
        for decision in self.decisions:
            turn, judged = decision.turn, decision.is_judged
            yield {
                "number": decision.number,
                "round": decision.round,
                "seat": decision.seat + 1,
                "decision": turn.question if isinstance(turn, Ask) else turn.kind,
                "move": moves_cell(decision.move),
                "best": moves_cell(*decision.advice.best),
                "cost": decision.advice.cost_as_figure(decision.move) if judged else None,
                "objective": decision.advice.objective,
                "mistake": decision.is_mistake if judged else None,
                "helped": decision.helped or "",
            }

    def __repr__(self) -> str:
        mistakes = sum(decision.is_mistake for decision in self.decisions)
        return f"<Review: mistakes in {mistakes} of {len(self.decisions)} decisions>"


def review(game: Game, rounds: int | Iterable[int] | None = None) -> Review:
    """Judge the given round or rounds, counted from 1, or else all of them.

    Rides are judged only where a person made the calls: a bot's can run to thousands.

    >>> game = Game(players=2, top="6s 9h", seed=1)
    >>> _ = game.play("red"), game.play("lower")
    >>> [(mistake.move, mistake.cost) for mistake in review(game).mistakes(0)]
    [(<lower>, Fraction(32, 51))]
    """
    wanted = _rounds(game, rounds)
    starts = [start.moves for start in game.round_starts] + [len(game.history)]
    played = wanted or {1}
    first, last = starts[min(played) - 1], starts[max(played)]
    efforts = {each: _effort(game, *starts[each - 1 : each + 1]) for each in played}
    positions = game.replay(first)
    position = next(positions)
    decisions: list[Decision] = []
    for number, (turn, move, helped) in enumerate(game.history[first:last], first):
        judged = position.round in wanted and turn is not None and move in turn.moves
        advice = None
        if turn and judged:
            advice = _advice(position, turn, helped, efforts[position.round])
        next(positions)
        result = next((e for e in position.last_events if isinstance(e, Called | Answered)), None)
        if isinstance(result, Answered) and position.round in wanted:
            # A claim is settled by the move after it.
            decisions[-1] = decisions[-1]._replace(result=result)
        if turn and advice:
            decisions.append(Decision(number, position.round, turn, move, advice, helped, result))
    return Review(len(game.players), tuple(decisions))


def _rounds(game: Game, asked: int | Iterable[int] | None) -> set[int]:
    every = range(1, game.round + 1)
    if asked is None:
        return set(every)
    listed = asked if isinstance(asked, Iterable) and not isinstance(asked, str) else [asked]
    return {whole_number(each, every, "round") for each in listed}


def _effort(game: Game, start: int, end: int) -> float:
    turns = (played.turn for played in game.history[start:end] if played.turn)
    return min(_EFFORT / max(sum(bears_on_round(turn, game.rules) for turn in turns), 1), 1)


def _advice(position: Game, turn: Turn, helped: Help | None, effort: float) -> Advice | None:
    if not isinstance(turn, Ask):
        return advise(position.view(turn.seat), effort)
    by_bot = position.players[turn.seat].bot or helped == "auto"
    if turn.phase == "driver" or (turn.phase == "bus" and by_bot):
        return None
    return advise_call(turn, position.rules)
