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
from busstur.rules.counts import COUNT_NAMES
from busstur.rules.files import load_rules
from busstur.rules.strategies import GivenStrategy
from busstur.rules.table import most_hands, table_sizes
from busstur.solve import solve_bus
from busstur.ui.kit import charts
from busstur.ui.kit.steps import finished
from busstur.ui.lab import penalties_charts as penalties
from busstur.ui.lab import rides_charts as rides
from busstur.ui.lab import strategy_charts as strategy
from busstur.ui.lab.penalties import COMPARED, seat_steps
from busstur.ui.lab.rides import LENGTHS, MEASURES, RideFigures, convergence_steps, length_steps

__all__ = ["convergence_chart", "ride_chart", "seat_chart", "strategy_chart"]


def strategy_chart(
    seen: str | Card | Iterable[str | Card] = (),
    *,
    rules: str | Rules = "norwegian",
    lang: str = "en",
    **options: object,
) -> Figure:
    """A chart of the best call for every rank and pair of ranks. Other keywords are house rules.

    >>> figure = strategy_chart(seen="2h 3h 3s", ace="low")
    >>> figure.data[0].type
    'heatmap'
    """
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
    """A chart of the questions' expected penalties by seat and strategy.

    Without `players`, the table is full.

    >>> {line.name: round(line.y[-1], 2) for line in seat_chart(players=2).data}
    {'Guessing': 6.7, 'Simple rule': 5.43, 'Counting': 5.3}
    """
    t, chosen = translator_for(lang), load_rules(rules, **options)
    players = table_sizes(chosen)[-1] if players is None else players
    costs = finished(
        seat_steps(chosen, whole_number(players, range(1, most_hands(chosen) + 1), "players"))
    )
    return _on_paper(penalties.seats_figure(t, costs))


@short_traceback
def ride_chart(
    strategy: GivenStrategy = "counting", *, measure: str = "attempts", lang: str = "en"
) -> Figure:
    """A chart of how long rides are, by bus length and restart rule.

    `measure` is `attempts` (the mean), `median` or `nine_in_ten`.

    >>> [line.name for line in ride_chart("counting", measure="median").data]
    ['Deal anew', 'Put aside', 'Keep the row']
    """
    t, names = translator_for(lang), {name.replace("_", "-"): name for name in MEASURES}
    shown = names[one_of(measure, names, "measure")]
    return _on_paper(rides.lengths_figure(t, _ride_figures(strategy), shown))


def _ride_figures(strategy: GivenStrategy) -> RideFigures:
    if isinstance(strategy, str):
        return finished(length_steps(one_of(strategy, (*COMPARED, *COUNT_NAMES), "strategy")))
    return {
        (restart, length): solve_bus(strategy=strategy, length=length, restart=restart).figures
        for length, restart in product(LENGTHS, RESTARTS)
    }


@short_traceback
def convergence_chart(
    trials: int = 10_000,
    *,
    rules: str | Rules = "norwegian",
    strategy: GivenStrategy = "counting",
    seed: int | None = None,
    lang: str = "en",
    **options: object,
) -> Figure:
    """A chart of the mean of ever more simulated rides, with the exact mean where it is known.

    >>> figure = convergence_chart(trials=1000, length=4, seed=1)
    >>> max(max(line.x) for line in figure.data)
    1000
    """
    t, chosen = translator_for(lang), load_rules(rules, **{**options, "game": "ride"})
    run = finished(convergence_steps(chosen, strategy, trials, seed))
    return _on_paper(rides.convergence_figure(t, run))


def _on_paper(drawing: charts.Figure) -> Figure:
    """The figure on white, since a dark notebook does not recolour its text as the app does."""
    return Figure(drawing).update_layout(paper_bgcolor="white")
