"""Which of a user's functions are solved exactly, and which are estimated."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np
import pytest

from busstur import (
    DECK,
    Card,
    house_rules,
    read_cards,
    simulate_bus,
    simulate_questions,
    solve_bus,
    solve_ladder,
    solve_questions,
)
from busstur.base.quantity import Estimate, Exact
from busstur.cards import card_set, cards_in
from busstur.odds import own_calls
from busstur.odds.own_lookup import calls_on_bus
from busstur.rules.strategies import CallLookup
from tests.solve.strategies import (
    FIVE_RANKS,
    THREE_RANKS,
    counting,
    simple,
)


def by_sorted_cards(hand, seen):
    low, high = sorted(hand[-2:])
    return high.rank - low.rank > 6


@pytest.mark.parametrize(
    ("reads", "is_table"),
    [
        (by_sorted_cards, True),
        (lambda hand, seen: isinstance(hand[-1], Card) and hand[-1][0] > len(hand) % 2, True),
        (lambda hand, seen: len(hand) > 3, False),
        (lambda hand, seen: hand[-1].suit == "clubs", False),
        (lambda hand, seen: hand[0].rank > 5, False),
        (lambda hand, seen: Card(8, "clubs") in hand, False),
        (lambda hand, seen: "K" in str(hand), False),
        (lambda hand, seen: tuple.__getitem__(hand[0], 0) > 5, False),
        (lambda hand, seen: len(hand + seen) > 9, False),
        (lambda hand, seen: bool(seen), False),
    ],
)
def test_only_a_function_of_the_compared_cards_is_a_table(reads, is_table, fewer_checks):
    rules = house_rules(game="ride", length=3, restart="discard", bus_questions="inside-outside")

    def strategy(question, hand, seen):
        return "inside" if reads(hand, seen) else "outside"

    calls = calls_on_bus(strategy, replace(rules, deck=THREE_RANKS))
    assert isinstance(calls, CallLookup) == is_table


def test_a_function_that_calls_by_the_other_hands_is_estimated():
    def strategy(question, hand, seen):
        match seen:
            case [*_, last]:
                return question.calls[last.colour == "red"]
        return question.calls[0]

    assert isinstance(solve_questions(strategy=strategy, seat=2, trials=5).penalties, Estimate)


def test_a_function_that_looks_at_the_cards_seen_and_ignores_them_is_exact(fewer_checks):
    def strategy(question, hand, seen):
        assert seen == cards_in(card_set(seen) & ~card_set(hand))
        assert len(hand + seen) < len(DECK)
        return simple(question, hand, seen)

    assert solve_questions(strategy=strategy, seat=8).penalties == Exact(Fraction(3527, 650))


@pytest.mark.parametrize("seed", range(12))
def test_straying_once_in_a_thousand_calls_is_not_marked_exact(seed):
    chance = random.Random(seed)

    def strays(question, hand, seen):
        if question == "higher-lower" and chance.random() < 0.001:
            return "lower" if hand[-1].rank < 8 else "higher"
        return simple(question, hand, seen)

    # On two cards it is first tried as a table, and then hand by hand.
    assert isinstance(solve_bus(strategy=strays, length=2, trials=2).attempts, Estimate)


def test_straying_on_one_pair_of_cards_is_no_table(fewer_checks):
    pair = read_cards("Ks 8s")

    def strays(question, hand, seen):
        return "inside" if hand == pair else simple(question, hand, seen)

    assert calls_on_bus(strays, house_rules(game="ride", length=3)) is strays


def varying_functions():
    own, of_numpy, calls, met = random.Random(1), np.random.default_rng(1), count(), []
    rare = 0.05

    def remembers(question, hand, seen):
        met.extend(hand)
        return question.calls[question == "colour" and bool(met) and met[-1].colour == "red"]

    notes, left = {"chance": random.Random(1)}, []

    def notes_a_card(question, hand, seen):
        if question == "higher-lower":
            notes["first"] = hand[0].rank
        return question.calls[question == "suit" and notes["first"] > 12]

    def strikes_off(question, hand, seen):
        if hand:
            left.remove(hand[-1])
        else:
            left[:] = DECK
        return question.calls[0]

    return [
        notes_a_card,
        strikes_off,
        lambda question, *_: question.calls[notes["chance"].random() < rare],
        lambda question, *_: question.calls[random.random() < rare],
        lambda question, *_: question.calls[np.random.random() < rare],
        lambda question, *_: question.calls[own.random() < rare],
        lambda question, *_: question.calls[of_numpy.random() < rare],
        lambda question, *_: random.SystemRandom().choice(question.calls),
        lambda question, *_: question.calls[next(calls) % 2],
        remembers,
    ]


@pytest.mark.parametrize("kind", range(len(varying_functions())))
def test_chance_or_state_gives_an_estimate(kind, fewer_checks):
    seat, row, ladder = (varying_functions()[kind] for _ in range(3))
    rules = replace(house_rules(length=4), deck=FIVE_RANKS)
    assert isinstance(solve_questions(rules, strategy=seat, trials=5).penalties, Estimate)
    assert isinstance(solve_bus(rules, strategy=row, trials=2).attempts, Estimate)
    assert isinstance(solve_ladder(rules, strategy=ladder, trials=5).worth, Estimate)


@pytest.mark.parametrize(
    ("solve", "simulate", "options"),
    [
        (solve_bus, simulate_bus, {"length": 2, "restart": "keep"}),
        (partial(solve_questions, seat=3), simulate_questions, {"rules": "swedish", "players": 9}),
    ],
)
def test_solving_checks_a_function_only_once(solve, simulate, options, fewer_checks):
    def times_asked(run):
        def strategy(*given):
            next(asked)
            return simple(*given) if "restart" in options else counting(*given)

        asked = count()
        assert run(strategy=strategy, trials=2, **options).trials == 2
        return next(asked)

    assert times_asked(solve) < 1.5 * times_asked(simulate)


def test_counting_on_five_cards_is_estimated():
    assert isinstance(solve_bus(strategy=counting, length=5, trials=2).attempts, Estimate)


def test_a_function_that_would_take_too_long_is_estimated(monkeypatch):
    monkeypatch.setattr(own_calls, "monotonic", count().__next__)
    assert isinstance(solve_bus(strategy=simple, length=2, trials=2).attempts, Estimate)
