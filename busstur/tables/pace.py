"""How fast a table moves on by itself."""

from collections.abc import Sequence

from busstur.engine import Game
from busstur.engine.events import Called, Climbed, Event, LineTurned, Passed

# How long each thing that happens by itself stays in view, in milliseconds.
PAUSE, PAUSE_ON_THE_BUS = 1600, 1000
# At a shared table, so does the last look at the hands, and who must ride.
OPENING_PAUSE = 4000


def only_passes(events: Sequence[Event]) -> bool:
    return all(isinstance(event, Passed) for event in events)


def goes_with_next(game: Game) -> bool:
    """Passes, handing out and the safe cards of a ride get no pause of their own."""
    events = game.last_events
    last = events[-1] if game.phase == "bus" else None
    riding = isinstance(last, Called | Climbed | LineTurned) and not last.penalty
    return riding or only_passes(events) or bool(game.turn and game.turn.kind == "give")
