"""What a miss does to the cards of a row or a pyramid bus."""

from busstur.engine.events import Gathered
from busstur.engine.state import RideState, State
from busstur.rules import PyramidBus, RowBus
from busstur.rules.bus import is_dealt_anew


def lay_out_again(state: State, ride: RideState, bus: RowBus | PyramidBus) -> bool:
    """Make the cards ready for the next attempt, and tell whether every one was replaced."""
    place = ride.turned[-1]
    ride.misses_running = ride.misses_running + 1 if place == ride.last_miss else 1
    ride.last_miss = place
    anew: bool = is_dealt_anew(
        bus.restart,
        stock=len(state.stock),
        gaps=len(ride.turned) + bus.growing,
        misses_running=ride.misses_running,
    )
    if anew:
        _deal_anew(state, ride)
        if bus.restart == "discard":
            state.events.append(Gathered(len(state.stock) + len(ride.cards)))
    elif bus.restart == "keep":
        _replace_missed(state, ride)
    else:
        _replace_turned(state, ride)
    if bus.growing:
        ride.cards.append(state.stock.draw())
    return anew


def _deal_anew(state: State, ride: RideState) -> None:
    state.shuffle_back(ride.cards + state.discards)
    state.discards = []
    ride.cards = state.stock.deal(len(ride.cards))
    ride.known.clear()
    ride.last_miss = None


def _replace_missed(state: State, ride: RideState) -> None:
    place = ride.turned[-1]
    ride.known.update(ride.cards[:place])
    ride.known.discard(ride.cards[place])
    state.shuffle_back([ride.cards[place]])
    ride.cards[place] = state.stock.draw()


def _replace_turned(state: State, ride: RideState) -> None:
    for place in ride.turned:
        state.discards.append(ride.cards[place])
        ride.cards[place] = state.stock.draw()
