"""One round, from the first card to the last."""

from collections.abc import Callable
from contextlib import suppress
from typing import assert_never

from busstur.engine.bus import play_bus
from busstur.engine.driver import pick_drivers
from busstur.engine.moves import Steps
from busstur.engine.pyramid import play_pyramid
from busstur.engine.questions import Stopped, play_ladder, play_pub, play_questions
from busstur.engine.state import State


def play_round(state: State, pick: Callable[[State], Steps] = pick_drivers) -> Steps:
    rules = state.rules
    match rules.game:
        case "pub":
            with suppress(Stopped):
                yield from play_pub(state)
        case "ladder":
            yield from play_ladder(state)
        case "ride":
            state.drivers = state.seats[: rules.bus.drivers]
            yield from play_bus(state)
        case "full":
            if rules.questions.asked:
                yield from play_questions(state)
            if rules.pyramid:
                yield from play_pyramid(state, rules.pyramid)
            yield from pick(state)
            yield from play_bus(state)
        case _:
            assert_never(rules.game)
    state.begin("over")
