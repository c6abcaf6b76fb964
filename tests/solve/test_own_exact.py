"""Exact figures for a user's function, held to brute force and to the named strategies."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from busstur import (
    DECK,
    Card,
    Cards,
    call_odds,
    house_rules,
    simulate_bus,
    solve_bus,
    solve_ladder,
    solve_questions,
)
from busstur.base.quantity import Exact
from busstur.cards import card_set, cards_in
from busstur.odds.bus.plan import _plans
from busstur.odds.bus.steps import steps_of
from busstur.odds.own_lookup import calls_on_bus
from busstur.rules.questions import cards_that_stand, outcome, penalty
from tests.solve.strategies import (
    FIVE_RANKS,
    SMALL,
    THREE_RANKS,
    arbitrary,
    compared,
    counting,
    is_near,
    simple,
)

pytestmark = pytest.mark.usefixtures("fewer_checks")

LOOKS = [
    compared,
    lambda question, hand, seen: (hand, seen),
    lambda question, hand, seen: [card.rank for card in hand],
    lambda question, hand, seen: hand[0].colour if hand and hand[-1].rank == 5 else len(hand),
]


def draws(rules, strategy, question, hand, ties):
    """Each card that can come, with its chance and outcome."""
    call = strategy(question, Cards(hand), Cards())
    unseen = rules.deck.bits & ~card_set(hand)
    cards = cards_in(cards_that_stand(question, hand, unseen, rules.ranking, ties))
    for card in cards:
        result = outcome(question, hand, call, card, rules.ranking)
        yield (*hand, card), Fraction(1, len(cards)), result


def brute_penalties(rules, strategy, hand=()):
    if len(hand) == len(rules.questions.asked):
        return {0: 1}
    totals, ties = Counter(), rules.questions.ties
    for then, chance, result in draws(
        rules, strategy, rules.questions.asked[len(hand)], hand, ties
    ):
        for later, share in brute_penalties(rules, strategy, then).items():
            totals[later + penalty(result, rules.questions.stakes[len(hand)], ties)] += (
                chance * share
            )
    return totals


def brute_ladder(rules, strategy, hand=()):
    if len(hand) == len(rules.prizes):
        return 0
    asked = draws(rules, strategy, rules.questions.asked[len(hand)], hand, rules.questions.ties)
    return sum(
        chance * max(rules.prizes[len(hand)], brute_ladder(rules, strategy, then))
        for then, chance, result in asked
        if result == "win"
    )


def brute_row(rules, strategy, hand=()):
    """The chance of the whole row, and the cost to expect."""
    place, totals = len(hand) - rules.bus.free_cards, np.zeros(2, object)
    if place == rules.bus.length:
        return np.array([1, 0])
    if place < 0:
        left = [card for card in rules.deck.cards if card not in hand]
        return sum(brute_row(rules, strategy, (*hand, card)) for card in left) / Fraction(len(left))
    for then, chance, result in draws(rules, strategy, rules.bus.question(place), hand, "single"):
        missed = np.array([0, rules.bus.miss_cost(place)])
        totals += (brute_row(rules, strategy, then) if result == "win" else missed) * chance
    return totals


some = settings(max_examples=12, phases=[Phase.generate], deadline=None, derandomize=True)
functions = st.builds(arbitrary, st.integers(0, 99), st.sampled_from(LOOKS))
any_ties = st.sampled_from(["double", "redraw", "inclusive"])


@some
@given(functions, any_ties, st.sampled_from(["suit", "have-suit", "higher-lower"]))
def test_a_seat_and_the_ladder_equal_brute_force(strategy, ties, last):
    asked = ["colour", "higher-lower", "inside-outside", last]
    rules = replace(house_rules(ties=ties, questions=asked, game="ladder"), deck=SMALL)
    solved, chances = solve_questions(rules, strategy=strategy), brute_penalties(rules, strategy)
    assert solved.penalties == Exact(sum(total * chance for total, chance in chances.items()))
    assert solved._spread.weights == chances
    assert solve_ladder(rules, strategy=strategy).worth == Exact(brute_ladder(rules, strategy))


@some
@given(functions, st.sampled_from([None, "higher-lower", "higher-lower, suit"]))
def test_a_row_equals_brute_force(strategy, asked):
    rules = house_rules(game="ride", length=4, bus_questions=asked, bus_penalty="place")
    rules = replace(rules, deck=SMALL)
    chance, cost = brute_row(rules, strategy)
    if not chance:
        return
    solved = solve_bus(rules, strategy=strategy)
    assert (solved.first_try, solved.penalties) == (Exact(chance), Exact(cost / chance))


@pytest.mark.parametrize(
    "asked", [None, "higher-lower", "colour, higher-lower, inside-outside, have-suit"]
)
def test_every_method_for_long_rows_agrees_on_a_table(asked):
    rules = replace(house_rules(game="ride", length=6, bus_questions=asked), deck=FIVE_RANKS)
    table = calls_on_bus(arbitrary(3, compared), rules)
    methods = _plans(steps_of(rules.bus), table, rules.ranking, rules.deck.bits)
    searched, other = (method.chance() for method in methods)
    assert searched == other > 0


def test_imitations_give_the_figures_of_the_named_strategies():
    assert solve_questions(strategy=simple, seat=13).penalties == Exact(Fraction(3527, 650))
    # `basic` names a suit of the colour that it called as often as one of the other.
    both = (
        simple,
        lambda question, *cards: "clubs" if question == "suit" else simple(question, *cards),
    )
    chances = [solve_bus(strategy=each, length=4).first_try.fraction for each in both]
    assert sum(chances) / 2 == Fraction(197, 3315)
    assert solve_bus(strategy=counting, length=4).first_try == Exact(Fraction(788, 12495))
    swedish = solve_questions("swedish", seat=4, players=4, strategy=simple)
    assert swedish.penalties == Exact(Fraction(977, 572))
    assert swedish.strategy is simple


def test_a_table_is_exact_on_ten_cards():
    rules = replace(house_rules(game="ride", length=10), deck=THREE_RANKS)
    solved = solve_bus(rules, strategy=simple)
    assert isinstance(solved.attempts, Exact)
    assert is_near(
        simulate_bus(rules, strategy=simple, trials=300, seed=1).attempts, solved.attempts.value
    )


def matches(question, hand, seen):
    match hand:
        case [(13, "spades"), (8, "spades")]:
            return True
    return False


def catches(question, hand, seen):
    try:
        return json.dumps(hand) == '[[13, "spades"], [8, "spades"]]'
    except TypeError:
        return False


@pytest.mark.parametrize(
    "reads",
    [
        matches,
        catches,
        lambda _, hand, seen: len(hand) == 2 and hand[0] is DECK[50] and hand[1] is DECK[45],
        lambda _, hand, seen: all(type(c) is Card and c.rank > 8 for c in hand),
        lambda *asked: call_odds(*asked).best[0] == asked[0].calls[1],
        lambda *asked: call_odds(*asked)[asked[0].calls[0]].winning % 2,
        lambda *asked: DECK[50] in call_odds(*asked).hand,
        lambda *asked: hash(call_odds(*asked)) % 3 == 0,
        lambda question, hand, _: call_odds("suit", hand).best[0] == "hearts",
    ],
)
def test_a_function_may_read_its_cards_in_any_way(reads):
    rules = replace(house_rules(questions="colour, higher-lower, inside-outside"), deck=THREE_RANKS)

    def strategy(question, hand, seen):
        return question.calls[reads(question, hand, seen)]

    mean = sum(total * chance for total, chance in brute_penalties(rules, strategy).items())
    assert solve_questions(rules, strategy=strategy).penalties == Exact(mean)


@pytest.mark.parametrize("options", [{"bus": "line"}, {"bus": "pyramid"}])
def test_a_bus_without_calls_never_asks(options):
    assert solve_bus(strategy=print, **options).figures == solve_bus(**options).figures


def test_calls_are_read_in_any_case_and_language():
    said = {"colour": " RØDT", "higher-lower": "Högre", "inside-outside": "ut", "suit": "Spar"}
    english = {"colour": "red", "higher-lower": "higher", "suit": "spades"}
    assert (
        solve_questions(strategy=lambda question, *_: said[question]).win
        == solve_questions(strategy=lambda question, *_: english.get(question, "outside")).win
    )
