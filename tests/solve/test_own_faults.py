"""What a user is told when their function fails, or never finishes."""

import traceback
from dataclasses import replace

import pytest

from busstur import (
    bus_steps,
    house_rules,
    read_cards,
    simulate_bus,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_ladder,
    solve_questions,
)
from busstur.base.i18n import Translator
from busstur.cards import Deck, card_set
from busstur.rules.asking import StrategyError
from busstur.simulate import games, own_rides
from tests.solve.strategies import SMALL, simple

pytestmark = pytest.mark.usefixtures("fewer_checks")


@pytest.mark.parametrize("run", [solve_bus, simulate_bus])
@pytest.mark.parametrize(
    "reads", [lambda hand: hand[-1], lambda hand: [*map(str, hand), hand[-1]][-1]]
)
def test_a_strategy_that_cannot_finish_is_told_so(run, reads, monkeypatch):
    monkeypatch.setattr(own_rides, "MAX_MOVES", 100)
    two_ranks = Deck(card_set(read_cards("2h 2c Kh Kc")), is_own=True)
    rules = replace(
        house_rules(game="ride", length=2, bus_questions="higher-lower"), deck=two_ranks
    )
    with pytest.raises(StrategyError, match="never finishes"):
        run(rules, strategy=lambda _, hand, seen: "lower" if reads(hand).rank == 2 else "higher")


def test_a_game_that_does_not_end_is_blamed_on_the_function(monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 10)
    with pytest.raises(StrategyError, match="never finishes"):
        simulate_games(2, 1, strategy=simple)


def test_a_table_that_would_take_minutes_on_the_piles_is_cut_off(monkeypatch):
    monkeypatch.setattr(own_rides, "MAX_MOVES", 100)
    with pytest.raises(StrategyError, match="never finishes"):
        solve_bus(bus="piles", length=10, strategy=lambda q, hand, _: q.calls[hand[0].rank < 8])


def divides(question, hand, seen):
    return question.calls[1 // (len(hand) - 2) * 0]


def forgets(question, hand, seen):
    if question == "colour":
        return "red"
    return None


@pytest.mark.parametrize(
    "run",
    [
        solve_questions,
        solve_bus,
        solve_ladder,
        simulate_bus,
        simulate_questions,
        simulate_games,
        lambda strategy: list(bus_steps(strategy=strategy)),
    ],
)
@pytest.mark.parametrize(
    ("strategy", "says"),
    [
        (divides, r"inside-outside with the hand \S+ \S+.*ZeroDivisionError.*\n.*1 // \(len"),
        (forgets, r"higher-lower with the hand .* gave None.*\nLine \d+ in forgets: return None"),
        (lambda *_: "higher", r"colour with an empty hand.* 'higher'.* \"red\" or \"black\""),
        (lambda hand: "red", r"must take \(question, hand, seen\)\.\n.*lambda hand"),
    ],
)
def test_a_fault_shows_the_hand_and_the_users_line(run, strategy, says):
    with pytest.raises(StrategyError, match=says) as caught:
        run(strategy=strategy)
    frames = traceback.extract_tb(caught.value.__traceback__)
    assert sum("test_own" not in frame.filename for frame in frames) <= 1
    assert caught.value.__context__ is None
    assert "strategien din" in caught.value.say(Translator("nb"))


def test_a_fault_names_the_cards_seen():
    with pytest.raises(StrategyError, match=r"an empty hand and the seen cards (\S+ ){4}your"):
        solve_questions(seat=2, strategy=lambda question, _, seen: question.calls[len(seen)])


def test_a_fault_on_one_hand_of_many_is_found():
    rules, rare = replace(house_rules(game="ladder"), deck=SMALL), read_cards("Kh 9c 2h")

    def strategy(question, hand, seen):
        return None if hand == rare else simple(question, hand, seen)

    with pytest.raises(StrategyError, match="suit with the hand K♥ 9♣ 2♥") as caught:
        solve_questions(rules, strategy=strategy, trials=2)
    assert caught.value.__context__ is None


def test_an_interrupt_passes_through():
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_bus(strategy=interrupted)
