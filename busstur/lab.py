"""The odds lab for a notebook. Each function gives a plotly figure."""

from collections.abc import Iterable
from itertools import product

from plotly.graph_objects import Figure

from busstur.base.errors import one_of, translator_for, whole_number
from busstur.cards import Card, card_set, read_cards
from busstur.cards.reading import refuse_missing
from busstur.rules import Rules
from busstur.rules.asking import short_traceback
from busstur.rules.bus import RESTARTS
from busstur.rules.files import load_rules
from busstur.rules.strategies import OwnStrategy
from busstur.rules.table import most_hands, table_sizes
from busstur.solve import solve_bus
from busstur.ui.kit import charts
from busstur.ui.kit.steps import finished
from busstur.ui.lab import penalties_charts as penalties
from busstur.ui.lab import rides_charts as rides
from busstur.ui.lab import strategy_charts as strategy
from busstur.ui.lab.penalties import COMPARED, seat_steps
from busstur.ui.lab.rides import LENGTHS, MEASURES, RideTable, convergence_steps, length_steps

__all__ = ["convergence_chart", "ride_chart", "seat_chart", "strategy_chart"]


def strategy_chart(
    seen: str | Card | Iterable[str | Card] = (),
    *,
    rules: str | Rules = "norwegian",
    lang: str = "en",
    **options: object,
) -> Figure:
    """The best call for every rank and pair of ranks. Other keywords are house rules."""
    t, chosen, cards = translator_for(lang), load_rules(rules, **options), read_cards(seen, lang)
    refuse_missing(cards, chosen.deck)
    return _on_paper(strategy.strategy_figure(t, chosen, chosen.deck.bits & ~card_set(cards)))


def seat_chart(
    players: int | None = None,
    *,
    rules: str | Rules = "norwegian",
    lang: str = "en",
    **options: object,
) -> Figure:
    """Expected penalties on the questions by seat and strategy, by default at a full table."""
    t, chosen = translator_for(lang), load_rules(rules, **options)
    players = table_sizes(chosen)[-1] if players is None else players
    costs = finished(
        seat_steps(chosen, whole_number(players, range(1, most_hands(chosen) + 1), "players"))
    )
    return _on_paper(penalties.seats_figure(t, costs))


@short_traceback
def ride_chart(
    strategy: str | OwnStrategy = "counting", *, measure: str = "attempts", lang: str = "en"
) -> Figure:
    """Ride length by bus length and restart rule: mean `attempts`, `median` or `nine_in_ten`."""
    t, names = translator_for(lang), {name.replace("_", "-"): name for name in MEASURES}
    shown = names[one_of(measure, names, "measure")]
    return _on_paper(rides.lengths_figure(t, _ride_table(strategy), shown))


def _ride_table(strategy: str | OwnStrategy) -> RideTable:
    if not callable(strategy):
        return finished(length_steps(one_of(strategy, COMPARED, "strategy")))
    return {
        (restart, length): solve_bus(strategy=strategy, length=length, restart=restart).figures
        for length, restart in product(LENGTHS, RESTARTS)
    }


@short_traceback
def convergence_chart(
    trials: int = 10_000,
    *,
    rules: str | Rules = "norwegian",
    strategy: str | OwnStrategy = "counting",
    seed: int | None = None,
    lang: str = "en",
    **options: object,
) -> Figure:
    """The mean of ever more simulated rides, with the exact line where there is one."""
    t, chosen = translator_for(lang), load_rules(rules, **{**options, "game": "ride"})
    run = finished(convergence_steps(chosen, strategy, trials, seed))
    return _on_paper(rides.convergence_figure(t, run))


def _on_paper(drawing: charts.Figure) -> Figure:
    """A dark notebook does not recolour the text, as the app does."""
    return Figure(drawing).update_layout(paper_bgcolor="white")
