"""Where the replay stops, and what is said of moves that the table did not see."""

from collections.abc import Sequence

from busstur.engine import Game
from busstur.engine.events import DriverChosen, Event
from busstur.engine.game import Played
from busstur.engine.moves import GO_ON, LAY, PASS
from busstur.tables.pace import only_passes
from busstur.ui.game.cast import Cast
from busstur.ui.game.hindsight import moves_of


def stops(game: Game, round: int) -> list[int]:
    """How many moves have been made at each stop. A move that shows nothing gets none."""
    start = game.round_starts[round - 1].moves
    moves = dict(enumerate(moves_of(game, round), start + 1))
    last_pass = max((made for made, played in moves.items() if played.move == PASS), default=start)
    # A pass can turn the next card, or end the pyramid.
    positions = zip(range(start, last_pass + 1), game.replay(start), strict=False)
    eventful = {made for made, position in positions if not only_passes(position.last_events)}
    shown = (
        made
        for made, played in moves.items()
        if played.move not in (PASS, GO_ON) or made in eventful or _held(played)
    )
    return [start, *shown]


def asides(cast: Cast, played: Played, events: Sequence[Event]) -> tuple[list[str], list[str]]:
    """The sentences to put before and after the story of a move."""
    t, turn = cast.t, played.turn
    before = []
    if turn and _held(played):
        before.append(t("{name} held a matching card.", name=cast.name(turn.seat)))
    drivers = (cast.name(event.seat) for event in events if isinstance(event, DriverChosen))
    return before, [t("{name} had to ride the bus.", name=name) for name in drivers]


def _held(played: Played) -> bool:
    return played.move == PASS and played.turn is not None and LAY in played.turn.moves
