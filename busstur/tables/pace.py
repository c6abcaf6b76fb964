"""How fast a table moves on by itself."""

from collections.abc import Callable, Sequence

from busstur.base.errors import MoveError
from busstur.engine import Game
from busstur.engine.events import Called, Climbed, Event, LineTurned, Passed
from busstur.rules import PRESETS
from busstur.rules.strategies import named_strategy

# How long each thing that happens by itself stays in view, in milliseconds.
PAUSE, PAUSE_ON_THE_BUS = 1600, 1000
# How long a shared table shows who must ride.
OPENING_PAUSE = 4000
# These rides are short. To size up any other takes NumPy, which a browser is slow to load.
_USUAL_RIDES = [(rules.bus, rules.deck) for rules in PRESETS.values()]


def only_passes(events: Sequence[Event]) -> bool:
    return all(isinstance(event, Passed) for event in events)


def goes_with_next(game: Game) -> bool:
    """Whether the last move needs no pause: a pass, a gift, or a safe card of a ride."""
    events = game.last_events
    last = events[-1] if game.phase == "bus" else None
    riding = isinstance(last, Called | Climbed | LineTurned) and not last.penalty
    return riding or only_passes(events) or bool(game.turn and game.turn.kind == "give")


def skip(
    game: Game,
    is_played_by_bot: Callable[[int], bool],
    runs_on: Callable[[], bool],
    move_on: Callable[[], object],
) -> None:
    """Play on without a pause to a person's turn, or until the pyramid or the bus opens."""
    refuse_hopeless(game, is_played_by_bot)
    phase = game.phase
    while runs_on() and (game.phase == phase or game.phase not in ("pyramid", "bus")):
        move_on()


def refuse_hopeless(game: Game, is_played_by_bot: Callable[[int], bool]) -> None:
    """Refuse to let bots finish a ride or a pub game that would take too many moves."""
    rules = game.rules
    if game.phase == "bus" and (rules.bus, rules.deck) not in _USUAL_RIDES:
        seats = [ride.seat for ride in game.view().rides if ride.end is None]
    elif rules.game == "pub" and game.turn:
        seats = list(range(len(game.players)))
    else:
        return
    if not all(map(is_played_by_bot, seats)):
        return
    from busstur.simulate.sizing import is_too_long

    bots = (game.players[seat].bot or "counting" for seat in seats)
    too_long = [not callable(bot) and is_too_long(rules, named_strategy(bot)) for bot in bots]
    # Every driver must finish, while the first winner ends a pub game.
    if all(too_long) if rules.game == "pub" else any(too_long):
        raise MoveError(
            "With these rules a bot would need too many moves to reach the end. Play on, or "
            "choose “Stop”."
        )
