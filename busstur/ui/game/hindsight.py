"""What the coach has worked out about a game's finished rounds, kept for the next look."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from busstur.cards import Card
from busstur.coach.review import Decision, Review, review
from busstur.coach.risk_curve import RiskCurve, risk_curve
from busstur.engine import Game
from busstur.engine.events import Answered
from busstur.engine.game import Played
from busstur.engine.moves import NEXT_ROUND
from busstur.ui.game.comparison import is_free_choice
from busstur.ui.kit.steps import Steps


def moves_of(game: Game, round: int) -> list[Played]:
    start = game.round_starts[round - 1].moves
    end = game.round_starts[round].moves if round < game.round else len(game.history)
    return [played for played in game.history[start:end] if played.move != NEXT_ROUND]


class JudgedRound:
    def __init__(self, game: Game, number: int) -> None:
        self._game, self.number = game, number
        self.moves = moves_of(game, number)
        self.judged_seats: set[int] = set()
        self.has_risks = False

    @cached_property
    def decisions(self) -> list[Decision]:
        """The round's decisions, except those where any move will do."""
        every = review(self._game, [self.number]).decisions
        return [each for each in every if not is_free_choice(each.turn, each.advice)]

    @cached_property
    def pyramid_cards(self) -> dict[int, Card]:
        """The card that was being played, by the number of each move in the pyramid."""
        start, cards = self._game.round_starts[self.number - 1].moves, {}
        for number, position in enumerate(self._game.replay(start), start):
            if position.phase == "pyramid":
                cards[number] = position.view().turned[-1]
            elif position.phase != "questions":
                break
        return cards

    @cached_property
    def curve(self) -> RiskCurve:
        return risk_curve(self._game, self.number)

    def judge(self, seat: int) -> Iterator[float]:
        """Judge the seat's decisions, and everyone's bluffs for the split of luck from skill."""
        shown = [each for each in self.decisions if each.seat == seat or _is_bluff(each)]
        for done, decision in enumerate(shown):
            yield done / len(shown)
            if decision.is_mistake:
                _ = decision.cost
        self.judged_seats.add(seat)

    def find_risks(self) -> Iterator[float]:
        for done, moment in enumerate(self.curve.moments):
            yield done / len(self.curve.moments)
            _ = moment.risks
        self.has_risks = True


class Hindsight:
    def __init__(self) -> None:
        self._rounds: dict[int, JudgedRound] = {}

    def round(self, game: Game, number: int) -> JudgedRound:
        """A round's judgement, made anew if an undo has changed how the round ended."""
        known = self._rounds.get(number)
        if known is None or known.moves != moves_of(game, number):
            known = self._rounds[number] = JudgedRound(game, number)
        return known

    def review(self, game: Game, rounds: range) -> Review:
        decisions = (each for number in rounds for each in self.round(game, number).decisions)
        return Review(len(game.players), tuple(decisions))

    def work_left(
        self, game: Game, rounds: range, seat: int, charted: int | None
    ) -> Steps[None] | None:
        """The steps still needed for a seat's review and one round's risks, or else None."""
        judged = (self.round(game, number) for number in rounds)
        jobs: list[Callable[[], Iterator[float]]] = [
            partial(each.judge, seat) for each in judged if seat not in each.judged_seats
        ]
        if charted and not (drawn := self.round(game, charted)).has_risks:
            jobs.append(drawn.find_risks)
        return _in_turn(jobs) if jobs else None


def _in_turn(jobs: Sequence[Callable[[], Iterator[float]]]) -> Steps[None]:
    for done, job in enumerate(jobs):
        yield done / len(jobs), None
        for share in job():
            yield (done + share) / len(jobs), None


def _is_bluff(decision: Decision) -> bool:
    result = decision.result
    return decision.turn.kind == "claim" and isinstance(result, Answered) and result.bluff
