from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from itertools import permutations

import pytest

from busstur import Game, house_rules, read_cards, solve_bus
from busstur.cards import Deck, card_set
from busstur.engine.events import Climbed, LineTurned, Restarted
from busstur.odds.climb import climb_penalties, climbs
from busstur.odds.line import line_odds


def test_the_diamond():
    solved = solve_bus("english")
    assert solved.first_try.fraction == F(1798, 23205)
    assert solved.penalties.fraction == F(318257, 12586)


def test_the_line_of_ten():
    solved = solve_bus(bus="line")
    assert list(solved.figures) == ["penalties", "cards"]
    assert solved.penalties.value == pytest.approx(22.357977376, abs=5e-10)
    assert solved.figures["cards"].fraction == 10 + solved.penalties.fraction
    assert (solved.first_try.value, solved.attempts.value, solved.lengths.median) == (1, 1, 1)


def first_deals(cards, **options):
    """The rules, and each order of the cards played until the ride ends or is dealt anew."""
    cards = read_cards(cards)
    rules = replace(house_rules(game="ride", **options), deck=Deck(card_set(cards), is_own=True))
    # Suits make no difference, so one order stands for all with its ranks.
    orders = {tuple(card.rank for card in order): order for order in permutations(cards)}
    games = [Game(rules, 1, deck=order, seed=0) for order in orders.values()]
    for game in games:
        while not game.is_over and Restarted(0, True) not in game.last_events:
            game.play(game.turn.moves[-1])
    return rules, games


@pytest.mark.parametrize(
    "options",
    [
        {"restart": "discard", "bus_penalty": "face", "stop_from": "ten", "bus_rows": [1, 1]},
        {"restart": "discard", "bus_penalty": "place", "stop_from": "ten", "bus_rows": [1, 2, 1]},
        {"restart": "redeal", "bus_penalty": "one", "stop_from": "jack", "bus_rows": [2, 1, 1]},
    ],
)
def test_a_climb_equals_every_deal_through_the_engine(options):
    rules, games = first_deals("2h 2d 2c 2s 10h Kd As", bus="pyramid", **options)
    ends, cost = Counter(), 0
    for game in games:
        turned = [event for event in game.events if isinstance(event, Climbed)]
        ends[game.is_over, sum(event.row == 0 for event in turned)] += F(1, len(games))
        cost += sum(event.penalty for event in turned)
    ride = climbs(rules.bus, rules.deck)
    solved = {(True, n): chance for n, chance in enumerate(ride.finishes, 1)}
    solved |= {(False, n): chance for n, chance in enumerate(ride.redeals, 1)}
    assert +Counter(solved) == ends
    assert climb_penalties(rules.bus, rules.deck) == F(cost, sum(game.is_over for game in games))


@pytest.mark.parametrize("length", [1, 3, 7])
def test_a_line_equals_every_deal_through_the_engine(length):
    rules, games = first_deals("2h 2d 2c 2s Jh Jd As", bus="line", length=length)
    turned = [event for game in games for event in game.events if isinstance(event, LineTurned)]
    cost = sum(event.penalty for event in turned)
    assert line_odds(rules.bus, rules.deck) == (F(cost, len(games)), F(len(turned), len(games)))
