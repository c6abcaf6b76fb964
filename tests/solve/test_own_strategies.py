"""A user's function as the strategy, in the solvers, the simulators and the engine."""

import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count
from zlib import crc32

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from busstur import (
    DECK,
    Card,
    Cards,
    Game,
    Player,
    call_odds,
    house_rules,
    play_bots,
    read_cards,
    simulate_bus,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_ladder,
    solve_questions,
)
from busstur.base.quantity import Estimate, Exact
from busstur.cards import Deck, card_set, cards_in
from busstur.odds import own_survey
from busstur.odds.bus.plan import _plans
from busstur.odds.bus.steps import steps_of
from busstur.odds.own_table import calls_on_bus
from busstur.rules.questions import cards_that_stand, outcome, penalty
from busstur.rules.strategies import CallTable
from busstur.simulate import allowance
from tests.solve.strategies import counting, simple

SMALL = Deck(card_set(read_cards("2h 2c 5d 5s 5h 9c Kh")), is_own=True)
THREE_RANKS = Deck(card_set(read_cards("2h 2d 2c 2s 8h 8d 8c 8s Kh Kd Kc Ks")), is_own=True)
FIVE_RANKS = Deck(card_set(card for card in DECK if card.rank > 9), is_own=True)


@pytest.fixture(autouse=True)
def ask_again_less(monkeypatch):
    monkeypatch.setattr(own_survey, "_ASKED_AGAIN", 100)


def arbitrary(salt, look=lambda question, hand, seen: (hand, seen)):
    """A function that makes any call, but always the same one on what it looks at."""

    def strategy(question, hand, seen):
        text = f"{salt}{question}{look(question, hand, seen)}"
        return question.calls[crc32(text.encode()) // 7 % len(question.calls)]

    return strategy


def compared(question, hand, seen):
    cards = hand[len(hand) - question.compares :]
    return [card.rank if question.can_tie else card.suit for card in cards]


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


def is_near(estimate, value):
    return abs(estimate.value - value) <= estimate.high - estimate.low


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
        (lambda hand, seen: Card(9, "clubs") in hand, False),
        (lambda hand, seen: "K" in str(hand), False),
        (lambda hand, seen: tuple.__getitem__(hand[0], 0) > 5, False),
        (lambda hand, seen: len(hand + seen) > 9, False),
        (lambda hand, seen: bool(seen), False),
    ],
)
def test_only_a_function_of_the_compared_cards_is_a_table(reads, is_table):
    rules = house_rules(game="ride", length=3, restart="discard", bus_questions="inside-outside")

    def strategy(question, hand, seen):
        return "inside" if reads(hand, seen) else "outside"

    calls = calls_on_bus(strategy, replace(rules, deck=THREE_RANKS))
    assert isinstance(calls, CallTable) == is_table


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
def test_nothing_is_read_behind_a_stand_ins_back(reads, monkeypatch):
    # No luck in asking again may be what saves the figure.
    monkeypatch.setattr(own_survey, "_ASKED_AGAIN", 1)
    rules = replace(house_rules(questions="colour, higher-lower, inside-outside"), deck=THREE_RANKS)

    def strategy(question, hand, seen):
        return question.calls[reads(question, hand, seen)]

    mean = sum(total * chance for total, chance in brute_penalties(rules, strategy).items())
    assert solve_questions(rules, strategy=strategy).penalties == Exact(mean)


def test_a_match_on_the_cards_seen_reads_them():
    def strategy(question, hand, seen):
        match seen:
            case [*_, last]:
                return question.calls[last.colour == "red"]
        return question.calls[0]

    assert isinstance(solve_questions(strategy=strategy, seat=2, trials=5).penalties, Estimate)


def test_asking_call_odds_is_exact_on_five_cards_of_higher_or_lower(monkeypatch):
    # Pyodide takes several times as long.
    monkeypatch.setattr(own_survey, "MOST_SECONDS", 60)
    solved = solve_bus("german", strategy=lambda *asked: call_odds(*asked, rules="german").best[0])
    assert solved.first_try == Exact(Fraction(31313, 145638))


def varying_functions():
    own, of_numpy, calls, met = random.Random(1), np.random.default_rng(1), count(), []
    rare = 1e-9

    def remembers(question, hand, seen):
        met.append(question)
        return question.calls["suit" in met[-500:] and question == "colour"]

    notes, left = {"chance": random.Random(1)}, []

    def notes_a_card(question, hand, seen):
        if question == "higher-lower":
            notes["first"] = hand[0].rank
        return question.calls[question == "suit" and notes["first"] > 8]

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
def test_chance_or_state_gives_an_estimate(kind):
    seat, row, ladder = (varying_functions()[kind] for _ in range(3))
    assert isinstance(solve_questions(strategy=seat, trials=5).penalties, Estimate)
    assert isinstance(solve_bus(strategy=row, length=4, trials=2).attempts, Estimate)
    assert isinstance(solve_ladder(strategy=ladder, trials=5).worth, Estimate)


def test_a_function_that_keeps_notes_is_simulated_in_a_games_order():
    held = []

    def from_notes(question, hand, seen):
        held[:] = [*held, hand[-1]] if hand else []
        return simple(question, held, seen)

    noted, plain = (
        simulate_questions(players=2, strategy=each, trials=200, seed=1)
        for each in (from_notes, lambda *asked: simple(*asked[:2], str(asked)))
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
            if all(type(each) is Card for each in hand) and type(seen) is Cards and seen:
                assert seen == cards_in(card_set(seen) & ~card_set(hand))
                asked.add((question, len(hand), len(seen)))
            return counting(question, hand, seen)

        run(strategy)
        return asked

    assert shapes(lambda f: simulate_questions("swedish", 3, strategy=f, trials=2)) == shapes(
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
def test_a_table_rides_in_numpy_as_it_does_in_the_engine(options):
    def reads_more(question, hand, seen):
        return simple(question, hand, (len(seen), str(hand)))

    rules = replace(house_rules(game="ride", length=3, **options), deck=THREE_RANKS)
    fast = solve_bus(rules, strategy=simple, trials=3000)
    assert is_near(
        solve_bus(rules, strategy=reads_more, trials=150).penalties, fast.penalties.value
    )


@pytest.mark.parametrize("options", [{"bus": "line"}, {"bus": "pyramid"}])
def test_a_bus_without_calls_never_asks(options):
    assert solve_bus(strategy=print, **options).figures == solve_bus(**options).figures


def test_solving_asks_a_table_no_more_than_simulating_does():
    def times_asked(run):
        def strategy(*given):
            next(asked)
            return simple(*given)

        asked = count()
        run(strategy=strategy, length=2, restart="keep", trials=10)
        return next(asked)

    assert times_asked(solve_bus) < 1.5 * times_asked(simulate_bus)


def test_without_trials_a_run_ends_by_its_calls(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_CALLS", 2000)
    rides = simulate_bus(strategy=counting, seed=1)
    assert rides.penalties == simulate_bus(strategy=counting, trials=rides.trials, seed=1).penalties
    assert solve_questions(strategy=counting, seat=2).trials == 250


def test_work_that_would_take_too_long_is_estimated(monkeypatch):
    monkeypatch.setattr(own_survey, "MOST_SECONDS", 0)
    assert isinstance(solve_bus(strategy=counting, length=5, trials=2).attempts, Estimate)


def test_calls_are_read_in_any_case_and_language():
    said = {"colour": " RØDT", "higher-lower": "Högre", "inside-outside": "ut", "suit": "Spar"}
    english = {"colour": "red", "higher-lower": "higher", "suit": "spades"}
    assert (
        solve_questions(strategy=lambda question, *_: said[question]).win
        == solve_questions(strategy=lambda question, *_: english.get(question, "outside")).win
    )
