"""Where `optimal` looks ahead while a bus is ridden: by a bot, in a hint or in a simulation."""

from dataclasses import replace
from functools import lru_cache
from typing import assert_never

from busstur.base.errors import RulesError
from busstur.odds.bus import QUICK_WORK, attempts_are_alike
from busstur.odds.bus.steps import search_work, steps_of
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Calling


def can_look_ahead(rules: Rules) -> bool:
    """Whether `optimal` looks ahead on this bus. Elsewhere a bot of that name counts."""
    bus = rules.bus
    return (
        isinstance(bus, RowBus)
        and attempts_are_alike(bus)
        and _is_quick_in_play(bus, rules.ranking)
    )


def check_strategy(rules: Rules, strategy: Calling) -> None:
    """Refuse `optimal`, with the reason, where the bus has calls that it cannot look ahead from."""
    if strategy != "optimal" or rules.shuffles_each_turn or can_look_ahead(rules):
        return
    match bus := rules.bus:
        case PyramidBus() | LineBus():
            return
        case RowBus() if attempts_are_alike(bus):
            shorter = (replace(bus, length=length) for length in range(1, bus.length))
            raise RulesError(
                "Looking ahead is too slow on this row: optimal can play it up to length {n}. "
                "Use counting.",
                n=sum(_is_quick_in_play(row, rules.ranking) for row in shorter),
            )
        case RowBus() | PilesBus():
            raise RulesError(
                "The strategy optimal needs a row bus with redeal and one driver, and a row that "
                "does not grow. Use counting."
            )
        case _:
            assert_never(bus)


@lru_cache(maxsize=256)
def _is_quick_in_play(bus: RowBus, ranking: Ranking) -> bool:
    # After the questions, the row is dealt from whichever cards are left.
    work = search_work(steps_of(bus), "optimal", ranking, ranking.deck.bits, or_part=True)
    return work <= QUICK_WORK
