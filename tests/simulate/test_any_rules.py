"""Simulator, solver and engine on buses drawn from every option, and the simulator's limits."""

from dataclasses import replace
from math import sqrt

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from busstur import InputError, house_rules, simulate_bus, simulate_games, skill_share
from busstur.cards import Deck, card_set, read_cards
from busstur.odds.bus import is_quick
from busstur.odds.bus.looking_ahead import check_strategy
from busstur.rules import RowBus
from busstur.rules.strategies import STRATEGIES
from busstur.simulate.sizing import rough_attempts, rough_ride
from busstur.solve import exact_bus
from tests.rule_sets import rule_sets
from tests.simulate.close import assert_close


def with_cards(cards, **options):
    deck = Deck(card_set(read_cards(cards)), is_own=True)
    return replace(house_rules(game="ride", **options), deck=deck)


def standard_error(estimate):
    return (estimate.high - estimate.value) / 2


@settings(max_examples=25)
@given(rule_sets(game="ride"), st.sampled_from(STRATEGIES))
def test_simulator_solver_and_engine_agree(rules, strategy):
    try:
        check_strategy(rules, strategy)
    except InputError as refusal:
        for simulate in simulate_bus, simulate_games:
            with pytest.raises(type(refusal), match="optimal"):
                simulate(rules=rules, strategy=strategy)
        strategy = "counting"
    bus, games = rules.bus, 20
    assume(bus.growing or rough_ride(bus, strategy, rules.ranking).moves < 80)
    rides = simulate_bus(rules, strategy=strategy, trials=2000, seed=1)
    quick = not isinstance(bus, RowBus) or is_quick(bus, strategy, rules.ranking)
    if quick and (solved := exact_bus(rules, strategy)):
        assert_close(rides.attempts, solved.attempts.value)
        assert_close(rides.penalties, solved.penalties.value)
    [played, *_] = simulate_games(
        bus.drivers, games, rules=rules, strategy=strategy, seed=1
    ).penalties
    spread = standard_error(rides.penalties) * sqrt(rides.trials / games)
    assert abs(played.value - rides.penalties.value) < 4 * spread


@pytest.mark.parametrize(
    ("rules", "options", "name", "figure"),
    [
        ("english", {}, "first_try", 1798 / 23205),
        ("english", {}, "penalties", 318257 / 12586),
        ("norwegian", {"bus": "line"}, "penalties", 22.357977376),
        ("norwegian", {"deck": 32, "length": 4}, "first_try", 160 / 2697),
        ("norwegian", {"deck": 32, "length": 4, "strategy": "basic"}, "first_try", 5 / 93),
        ("dutch", {"bus": "row", "length": 4}, "first_try", 32111 / 216580),
        ("german", {"deck": 52, "ties": "single"}, "first_try", 19406852 / 114516675),
    ],
)
def test_independent_figures(rules, options, name, figure):
    assert_close(simulate_bus(rules, trials=50_000, seed=1, **options).figures()[name], figure)


@pytest.mark.parametrize(
    ("restart", "strategy"),
    [("redeal", "guess"), ("keep", "guess"), ("keep", "basic"), ("discard", "basic")],
)
def test_few_tables_ride_as_many_do(monkeypatch, restart, strategy):
    """With so few cards, the two drivers bear heavily on each other."""
    bus = {"bus_questions": "higher-lower,colour", "length": 2, "bus_penalty": "place"}
    rules = with_cards("2h 3c 3d 5s 9h 9c Kd", drivers=2, restart=restart, **bus)
    found = []
    for few in 0, 10**9:
        monkeypatch.setattr("busstur.simulate.bus._FEW_RIDES", few)
        found.append(simulate_bus(rules, strategy=strategy, trials=10_000, seed=1))
    for name in "first_try", "attempts", "penalties", "longer_ride":
        many, few = (rides.figures()[name] for rides in found)
        assert abs(many.value - few.value) < 5 * standard_error(many)


TEN_SUITS = {"bus_questions": "suit", "length": 10, "strategy": "guess"}
TEN_ROWS = {"bus": "pyramid", "bus_rows": [1] * 10, "stop_from": "ten", "deck": 32}


@pytest.mark.parametrize("options", [TEN_SUITS, TEN_ROWS, TEN_SUITS | {"restart": "keep"}])
def test_very_long_rides_are_refused_before_any_work(options):
    with pytest.raises(InputError, match=r"at most [15],000"):
        simulate_bus(**options)
    with pytest.raises(InputError, match="limit of 250,000 moves"):
        simulate_games(2, 1, **options)


def test_a_pub_game_that_would_go_on_too_long_is_refused():
    with pytest.raises(InputError, match="limit of 250,000 moves"):
        simulate_games(2, 1, game="pub", questions=["suit"] * 6, strategy="guess")


def test_rides_are_sized_by_the_cards_that_are_left():
    assert rough_attempts(house_rules(**TEN_ROWS), "guess") == pytest.approx(64_512_240 / 66)
    assert rough_attempts(house_rules(), "counting") == pytest.approx(1 / 0.0233096725, rel=0.05)


def test_a_ride_without_end_is_refused(monkeypatch):
    with pytest.raises(InputError, match="never end"):
        simulate_bus(with_cards("2h 2d 2c 2s", length=2))
    # Whoever finishes first keeps the king, and leaves nothing but ties.
    monkeypatch.setattr("busstur.simulate.bus.MAX_PAUSES", 20)
    with pytest.raises(InputError, match="never end"):
        simulate_bus(with_cards("2h 2d 2c Ks", length=2, drivers=2), trials=10, seed=1)


def test_the_line_has_only_penalties(run):
    assert simulate_bus(bus="line", trials=10).figures().keys() == {"penalties"}
    _, out, _ = run("simulate", "bus", "--trials", 10, "--bus", "line")
    assert "Penalties" in out
    assert "ttempt" not in out


def test_the_ladder_reports_its_points(run):
    ladder = {"game": "ladder", "questions": "colour,higher-lower", "prizes": [1, 4]}
    assert_close(simulate_games(trials=400, seed=1, **ladder).points, 4 * 80 / 221)
    _, out, _ = run("simulate", "game", "--players", 1, "--trials", 5, "--set", "game=ladder")
    assert "Points" in out
    assert "Rides the bus" not in out
    with pytest.raises(InputError, match="points"):
        skill_share(players=1, **ladder)
