"""A user's function in the simulators and the engine."""

import random
from dataclasses import replace

import numpy as np
import pytest

from busstur import (
    Cards,
    Game,
    Player,
    house_rules,
    play_bots,
    simulate_bus,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_questions,
)
from busstur.cards import card_set, cards_in
from busstur.odds import own_lookup
from busstur.rules.files import load_rules
from busstur.simulate import allowance
from busstur.simulate.questions import table_steps
from tests.solve.strategies import THREE_RANKS, arbitrary, counting, is_near, simple

pytestmark = pytest.mark.usefixtures("fewer_checks")


def test_a_function_that_keeps_notes_is_simulated_in_a_games_order():
    held = []

    def from_notes(question, hand, seen):
        held[:] = [*held, hand[-1]] if hand else []
        return counting(question, Cards(held), seen)

    noted, plain = (
        simulate_questions(players=2, strategy=each, trials=200, seed=1)
        for each in (from_notes, counting)
    )
    assert noted.records() == plain.records()


@pytest.mark.parametrize(
    "run",
    [
        lambda strategy: solve_bus(strategy=strategy, length=2, trials=30),
        lambda strategy: simulate_questions(strategy=strategy, trials=30, seed=1).seats[0],
        lambda strategy: simulate_games(2, 5, strategy=strategy, seed=1, length=3),
    ],
)
def test_the_seed_holds_for_global_chance_and_leaves_it_as_it_was(run):
    def strategy(question, hand, seen):
        return question.calls[random.randrange(2) ^ np.random.randint(2)]

    first = run(strategy).penalties
    random.random()
    before = random.getstate(), np.random.get_state()[1:3]
    assert run(strategy).penalties == first
    assert random.getstate() == before[0]
    assert np.random.get_state()[2] == before[1][1]


def test_the_engine_and_the_simulator_hand_over_the_same_kind_of_cards():
    def shapes(run):
        asked = set()

        def strategy(question, hand, seen):
            assert type(hand) is type(seen) is Cards
            if seen:
                assert seen == cards_in(card_set(seen) & ~card_set(hand))
                asked.add((question, len(hand), len(seen)))
            return counting(question, hand, seen)

        run(strategy)
        return asked

    assert shapes(lambda f: next(table_steps(load_rules("swedish"), [f] * 3, 2, 1))) == shapes(
        lambda f: play_bots(Game("swedish", [Player(bot=f)] * 3, seed=1), limit=12)
    )


def test_the_solver_the_simulator_and_the_engine_agree():
    strategy, rules = arbitrary(1), replace(house_rules(length=3, ties="redraw"), deck=THREE_RANKS)
    seat = simulate_questions(rules, strategy=strategy, trials=1500, seed=1).seats[0]
    assert is_near(seat.penalties, solve_questions(rules, strategy=strategy).penalties.value)
    rides = simulate_bus(rules, strategy=strategy, trials=150, seed=1)
    assert is_near(rides.attempts, solve_bus(rules, strategy=strategy).attempts.value)


@pytest.mark.parametrize(
    "options",
    [
        {"restart": "keep"},
        {"restart": "discard", "drivers": 2},
        {"growing": True},
        {"bus": "piles"},
    ],
)
def test_a_table_rides_in_numpy_as_it_does_in_the_engine(options, monkeypatch):
    rules = replace(house_rules(game="ride", length=3, **options), deck=THREE_RANKS)
    fast = solve_bus(rules, strategy=simple, trials=3000)
    monkeypatch.setattr(own_lookup, "calls_on_bus", lambda function, _: function)
    assert is_near(solve_bus(rules, strategy=simple, trials=150).penalties, fast.penalties.value)


def test_without_trials_a_run_ends_by_its_calls(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_CALLS", 2000)
    rides = simulate_bus(strategy=counting, seed=1)
    assert rides.penalties == simulate_bus(strategy=counting, trials=rides.trials, seed=1).penalties
    assert solve_questions(strategy=counting, seat=2).trials == 250
