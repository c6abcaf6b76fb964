"""Each player's risk of riding through a round, and the moves that changed it most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from busstur.base.errors import whole_number
from busstur.base.quantity import Exact, Quantity
from busstur.base.results import Result, Row
from busstur.cards import card_set
from busstur.engine import Ask, Game, View
from busstur.engine.events import Claimed, Event, Passed
from busstur.engine.game import Played
from busstur.engine.moves import LAY, moves_cell

# A round's curve takes as much work as so many hints.
_EFFORT = 6
# A smaller change of anyone's risk is no turning point.
_LEAST_SWING = 0.1
_TURNING_POINTS = 3


@dataclass(frozen=True)
class Moment:
    """The table after `number` moves. `game.at(number)` is that position."""

    number: int
    # The move that led here and what came of it. A round's first moment has neither.
    played: Played | None
    events: tuple[Event, ...]
    view: View = field(repr=False)
    effort: float = field(default=1, repr=False)

    @cached_property
    def risks(self) -> tuple[Quantity, ...]:
        """Each seat's risk of riding. They are worked out when first read."""
        view = self.view
        if len(view.drivers) == view.rules.bus.drivers:
            return tuple(Exact(Fraction(seat in view.drivers)) for seat in range(len(view.hands)))
        from busstur.coach.weighing import risks

        return risks(view, self.effort)


class TurningPoint(NamedTuple):
    """A moment when the risks swung. `seat` is the one whose risk changed most."""

    moment: Moment
    seat: int
    before: Quantity
    after: Quantity

    @property
    def swing(self) -> float:
        return self.after.value - self.before.value


@dataclass(frozen=True)
class RiskCurve(Result):
    """The risks from the first card until the driver is known. Empty in a game with no driver."""

    round: int
    moments: tuple[Moment, ...]

    @property
    def turning_points(self) -> list[TurningPoint]:
        """The largest swings, in the order that they came."""
        swings = [_largest_swing(*both) for both in pairwise(self.moments)]
        swings.sort(key=lambda point: -abs(point.swing))
        largest = [point for point in swings[:_TURNING_POINTS] if abs(point.swing) >= _LEAST_SWING]
        return sorted(largest, key=lambda point: point.moment.number)

    def _rows(self) -> Iterator[Row]:
        turning = {point.moment.number for point in self.turning_points}
        for moment in self.moments:
            move = moves_cell(moment.played.move) if moment.played else ""
            for seat, risk in enumerate(moment.risks, 1):
                about = {"seat": seat, "risk": risk, "turning": moment.number in turning}
                yield {"number": moment.number, "move": move, **about}

    def __repr__(self) -> str:
        return f"<RiskCurve: round {self.round}, {len(self.moments)} moments>"


def _largest_swing(before: Moment, after: Moment) -> TurningPoint:
    seats = enumerate(zip(before.risks, after.risks, strict=True))
    points = (TurningPoint(after, seat, *both) for seat, both in seats)
    # Where one's rise is another's fall, it is told as the rise.
    return max(points, key=lambda point: (round(abs(point.swing), 2), point.swing))


def risk_curve(game: Game, round: int | None = None) -> RiskCurve:
    """Each player's risk of riding through a round, counted from 1, or else through the last.

    Once the pyramid is over it is drawn with hindsight of hands that were dealt face down.

    >>> game = Game(players=[Player(bot="counting")] * 2, seed=1)
    >>> _ = play_bots(game)
    >>> sorted(float(risk) for risk in risk_curve(game).moments[-1].risks)
    [0.0, 1.0]
    """
    round = game.round if round is None else whole_number(round, range(1, game.round + 1), "round")
    if game.rules.game != "full":
        return RiskCurve(round, ())
    is_secret = round == game.round and game.phase == "pyramid"
    moments = list(_moments(game, game.round_starts[round - 1].moves, is_secret))
    effort = min(_EFFORT / len(moments), 1)
    return RiskCurve(round, tuple(replace(moment, effort=effort) for moment in moments))


def _moments(game: Game, start: int, is_secret: bool) -> Iterator[Moment]:
    told: list[Event] = []
    positions = game.replay(start)
    yield Moment(start, None, (), _table(position := next(positions), is_secret))
    is_level = False
    for number, _ in enumerate(positions, start + 1):
        played, events = position.history[-1], position.last_events
        told += [event for event in events if not isinstance(event, Passed)]
        # A tie-break by chance is one step, however many cards it takes.
        was_level = is_level
        is_level = isinstance(position.turn, Ask) and position.phase == "driver"
        held = not is_secret and played.turn is not None and LAY in played.turn.moves
        if (held or not _says_nothing(events)) and not (was_level and is_level):
            yield Moment(number, played, tuple(told), _table(position, is_secret))
            told = []
        if position.phase in ("bus", "over"):
            return


def _says_nothing(events: Sequence[Event]) -> bool:
    """Whether the events are only passes and claims. A claim is told with its answer."""
    return all(isinstance(event, Passed | Claimed) for event in events)


def _table(position: Game, is_secret: bool) -> View:
    view = position.view()
    if is_secret or position.rules.questions.asked:
        return view
    dealt = tuple(position.view(seat).dealt[seat] for seat in range(len(position.players)))
    unseen = view.unseen & ~card_set(card for hand in dealt for card in hand)
    return replace(view, dealt=dealt, unseen=unseen)
