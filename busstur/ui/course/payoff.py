"""What counting saves under given rules: by seat, by question, by count and on the bus."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from busstur.base.quantity import Estimate, Quantity
from busstur.rules import PilesBus, RowBus, Rules
from busstur.rules.bus import RESTARTS, Bus
from busstur.rules.counts import COUNT_NAMES, CountName
from busstur.rules.questions import Question
from busstur.rules.strategies import StrategyName
from busstur.simulate.sizing import rough_attempts
from busstur.solve import solve_questions
from busstur.ui.kit.steps import Steps
from busstur.ui.lab.penalties import share_at
from busstur.ui.lab.rides import rides_steps

_ON_A_ROW: tuple[StrategyName, ...] = ("basic", "red-black", "suits", "counting")
# On the piles, only the ranks matter.
_ON_PILES: tuple[StrategyName, ...] = ("basic", "high-low", "counting")
# Longer rides take too long to simulate while someone waits.
_MOST_ATTEMPTS = 2000


@dataclass(frozen=True)
class Saving:
    """The penalties that `counting` saves a seat over `basic`."""

    by_question: Mapping[Question, float]
    # The least exact of the figures that it rests on.
    source: Quantity

    @property
    def total(self) -> float:
        return sum(self.by_question.values())


@dataclass(frozen=True)
class Payoff:
    """The parts that have been worked out so far."""

    seats: Mapping[int, Saving] = field(default_factory=dict)
    shares: Mapping[CountName, Quantity] = field(default_factory=dict)
    attempts: Mapping[tuple[Bus, StrategyName], Quantity] = field(default_factory=dict)


def payoff_steps(rules: Rules, players: int) -> Steps[Payoff]:
    found = Payoff()
    if rules.questions.asked and rules.game != "ride":
        found = Payoff({seat: _saving(rules, seat, players) for seat in sorted({1, players})})
        shares = {}
        for count in COUNT_NAMES:
            yield 0.1, found
            if share := share_at(count, rules, players):
                shares[count] = share
        found = replace(found, shares=shares)
    rides = {
        (bus, driver): (replace(rules, game="ride", prizes=(), bus=bus), driver)
        for bus in _buses(rules)
        for driver in (_ON_A_ROW if isinstance(bus, RowBus) else _ON_PILES)
    }
    attempts = {}
    for done, figures in rides_steps(rides):
        attempts = {key: each["attempts"] for key, each in figures.items()}
        yield 0.2 + 0.7 * done, found
    yield 1, replace(found, attempts=attempts)


def _saving(rules: Rules, seat: int, players: int) -> Saving:
    basic, counting = (
        solve_questions(rules, seat=seat, players=players, strategy=strategy)
        for strategy in ("basic", "counting")
    )
    saved = dict.fromkeys(rules.questions.asked, 0.0)
    asked = zip(rules.questions.asked, rules.questions.stakes, strict=True)
    # No call changes the chance of a tie, so a saving is in right calls alone.
    for (question, stake), before, after in zip(asked, basic.win, counting.win, strict=True):
        saved[question] += stake * (after.value - before.value)
    sources = counting.penalties, basic.penalties
    return Saving(saved, next((s for s in sources if isinstance(s, Estimate)), sources[0]))


def _buses(rules: Rules) -> list[Bus]:
    """The buses to compare: a row under each restart rule, for one driver and never growing."""
    bus = rules.bus
    if rules.game not in ("full", "ride") or not isinstance(bus, RowBus | PilesBus):
        return []
    buses: list[Bus] = [bus]
    if isinstance(bus, RowBus):
        buses = [replace(bus, restart=rule, growing=False, drivers=1) for rule in RESTARTS]
    is_short = rough_attempts(replace(rules, bus=buses[0]), "basic") <= _MOST_ATTEMPTS
    return buses if is_short else []
