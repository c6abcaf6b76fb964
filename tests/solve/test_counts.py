"""Running counts as strategies, against independent figures, SciPy and a brute force."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import (
    DECK,
    Count,
    Game,
    InputError,
    Odds,
    Player,
    call_odds,
    count_odds,
    count_share,
    house_rules,
    play_bots,
    read_cards,
    ride_for_me,
    simulate_bus,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_ladder,
    solve_questions,
)
from busstur.base.quantity import Estimate, Exact
from busstur.cards import SUITS, Cards, Deck, card_set
from busstur.engine import game_from_json, game_to_json
from busstur.rules.counts import COUNT_NAMES, count_for
from busstur.rules.questions import right_call
from busstur.simulate.count_share import estimated_share
from tests.simulate.close import assert_close

RANK = Count(lambda card: card.rank)


def scipy_stats():
    """These tests also run in Pyodide, which has no SciPy."""
    pytest.importorskip("scipy")
    return pytest.importorskip("scipy.stats")


@pytest.mark.parametrize(
    ("count", "seat_4", "seat_8", "share"),
    [
        ("own-hand", 5.364929356, 5.364929356, 14),
        ("red-black", 5.286946075, 5.188529429, 54),
        ("high-low", 5.359457996, 5.347308753, 18),
        ("suits", 5.219598748, 5.017052223, 94),
    ],
)
def test_the_named_counts_have_their_known_worth(count, seat_4, seat_8, share):
    for seat, figure in (4, seat_4), (8, seat_8):
        penalties = solve_questions(seat=seat, strategy=count).penalties
        assert float(penalties.fraction) == pytest.approx(figure, abs=1e-9)
    assert round(100 * count_share(count, seat=8).fraction) == share


@pytest.mark.parametrize(
    ("restart", "basic", "counting"), [("discard", 46.5, 26.7), ("keep", 33.0, 7.2)]
)
def test_counting_and_memory_shorten_a_ride_and_a_count_gets_part_of_the_way(
    restart, basic, counting
):
    rides = {
        strategy: simulate_bus(restart=restart, strategy=strategy, trials=10_000, seed=1).attempts
        for strategy in ("basic", "red-black", "counting")
    }
    assert_close(rides["basic"], basic)
    assert_close(rides["counting"], counting)
    assert rides["counting"].high < rides["red-black"].value < rides["basic"].low


def test_the_piles_are_multivariate_hypergeometric():
    multivariate_hypergeom = scipy_stats().multivariate_hypergeom
    # Seat 8 calls a suit with three cards in the hand, 28 others out and 21 left.
    chance = 0
    for hand in (each for each in product(range(4), repeat=4) if sum(each) == 3):
        piles = 13 - np.array(hand)
        out = np.array([each for each in product(*map(range, piles + 1)) if sum(each) == 28])
        best = (piles - out).max(axis=1) / 21
        held = multivariate_hypergeom.pmf(hand, [13] * 4, 3)
        chance += held * multivariate_hypergeom.pmf(out, piles, 28) @ best
    assert solve_questions(seat=8, strategy="suits").win[3].value == pytest.approx(chance)


def test_a_sum_that_several_draws_give_weighs_them_by_scipys_chances():
    multivariate_hypergeom = scipy_stats().multivariate_hypergeom
    # Beside the eight there are 24 low cards, 3 eights and 24 high ones. Six are out, with sum 2.
    draws = np.array([[2, 4, 0], [3, 2, 1], [4, 0, 2]])
    chances = multivariate_hypergeom.pmf(draws, [24, 3, 24], 6)
    lower, _, higher = chances @ ([24, 3, 24] - draws) / chances.sum() / 45
    known = count_odds("high-low", call_odds("higher-lower", "8s", seen="2c 3c 4c 5c Kh Qh"))
    assert known.win == pytest.approx({"higher": higher, "lower": lower})
    assert (known.total, known.best) == (2, ("higher",))


def right_calls_by_knowledge(rules, tags, place, others):
    """For all that the player can know: how often each call is right, and a draw that gives it."""
    question, cards = rules.questions.asked[place], rules.deck.cards
    right, draws = defaultdict(Counter), {}
    for hand in permutations(cards, place):
        rest = [card for card in cards if card not in hand]
        calls = {card: right_call(question, hand, card, rules.ranking) for card in rest}
        for out in combinations(rest, others):
            known = hand, tuple(map(sum, zip(*(tags[card] for card in out), strict=True)))
            right[known].update(calls[card] for card in rest if card not in out)
            draws[known] = out
    return right, draws


@st.composite
def small_tables(draw):
    asked = draw(
        st.sampled_from(
            [
                "colour, higher-lower",
                "suit, colour",
                "suit, higher-lower, inside-outside",
                "colour, higher-lower, higher-lower",
                "colour, suit, colour, have-suit",
            ]
        )
    )
    rules = house_rules(
        questions=asked,
        bus="line",
        length=3,
        ace=draw(st.sampled_from(["high", "low"])),
        ties=draw(st.sampled_from(["double", "inclusive"])),
        order=draw(st.sampled_from(["by-player", "by-question"])),
    )
    near = [card for card in DECK if card.rank in (2, 3, 4, 14)]
    cards = draw(st.lists(st.sampled_from(near), min_size=8, max_size=8, unique=True))
    numbers = st.integers(-2, 2) | st.sampled_from([0, 1, 10**30])
    tag = st.tuples(*[numbers] * draw(st.integers(1, 2)))
    few = st.sampled_from(draw(st.lists(tag, min_size=2, max_size=6, unique=True)))
    rules = replace(rules, deck=Deck(card_set(cards), is_own=True))
    return rules, {card: draw(few) for card in cards}


@settings(max_examples=25)
@given(small_tables())
def test_solver_simulator_and_brute_force_agree_for_random_tags(table):
    rules, tags = table
    count, players = Count(tags.__getitem__), len(tags) // len(rules.questions.asked)
    solved = solve_questions(rules, seat=players, strategy=count)
    simulated = simulate_questions(rules, players, strategy=count, trials=600, seed=1).seats[-1]
    for place, question in enumerate(rules.questions.asked):
        others = rules.cards_before(players - 1, place, players) - place
        right, draws = right_calls_by_knowledge(rules, tags, place, others)
        wins = sum(max(calls[call] for call in question.calls) for calls in right.values())
        chance = Fraction(wins, sum(calls.total() for calls in right.values()))
        assert solved.win[place] == Exact(chance)
        assert_close(simulated.win[place], chance)
        for known, calls in list(right.items())[:: len(right) // 10 + 1]:
            odds = count_odds(count, Odds(question, Cards(known[0]), Cards(draws[known]), rules))
            assert odds.win == {
                call: Fraction(calls[call], calls.total()) for call in question.calls
            }


@pytest.mark.parametrize("options", [{}, {"deck": 32, "ace": "low"}])
def test_a_tally_for_every_card_is_counting(options):
    every = Count(lambda card: [card == each for each in DECK])
    assert count_share(every, seat=7, **options) == Exact(1)


def test_a_count_is_the_same_in_any_units():
    scaled = Count(lambda card: np.int64(7) if card.colour == "red" else 10**40)
    assert count_share(scaled, seat=5) == count_share("red-black", seat=5)


@pytest.mark.parametrize(
    ("options", "low", "middle"),
    [
        ({}, "2 3 4 5 6 7", "8"),
        ({"ace": "low"}, "14 2 3 4 5 6", "7"),
        ({"deck": 36}, "6 7 8 9", "10"),
        ({"deck": 32}, "7 8 9 10", ""),
        ({"deck": 32, "ace": "low"}, "14 7 8 9", ""),
    ],
)
def test_high_low_turns_at_the_decks_middle_rank(options, low, middle):
    rules = house_rules(**options)
    count = count_for("high-low", rules.ranking)
    for card in rules.deck.cards:
        rank = str(card.rank)
        assert count.tag(card) == (1 if rank in low.split() else 0 if rank == middle else -1)


def test_sums_have_the_shape_of_the_tags():
    cards, ranking = read_cards("Qh 7s 2h"), house_rules().ranking
    totals = [count_for(name, ranking).total(cards) for name in COUNT_NAMES]
    assert totals == [(), 1, 1, (2, 0, 0, 1)]
    assert count_for("suits", ranking).total([]) == (0, 0, 0, 0)


@pytest.mark.parametrize("count", ["high-low", RANK])
def test_with_no_other_card_out_a_count_is_exactly_counting(count):
    assert solve_bus(strategy=count).figures == solve_bus().figures
    assert solve_ladder(strategy=count).worth == solve_ladder(strategy="counting").worth
    assert solve_questions(strategy=count, ties="redraw").win == solve_questions(ties="redraw").win
    kept = solve_bus(strategy=count, restart="keep", length=4, trials=20)
    assert (kept.first_try, kept.trials) == (Exact(Fraction(788, 12495)), 20)
    assert isinstance(kept.attempts, Estimate)


def test_redrawn_ties_are_simulated_and_say_so():
    solved = solve_questions("swedish", seat=4, strategy="suits", trials=2000)
    assert [type(each) for each in solved.win] == [Exact, Estimate, Estimate, Estimate]
    assert solved.trials == 2000
    assert isinstance(count_share("suits", "swedish", seat=4, trials=2000), Estimate)


def test_a_count_past_the_solvers_reach_is_simulated(monkeypatch):
    monkeypatch.setattr("busstur.odds.count_questions._MOST_WORK", 0)
    tags = dict(zip(SUITS, (3, 1, 0, -2), strict=True))
    solved = solve_questions(seat=3, strategy=Count(lambda card: tags[card.suit]), trials=500)
    assert isinstance(solved.penalties, Estimate)
    assert_close(solved.penalties, 5.3)


def test_an_estimated_share_meets_the_exact_one():
    rules = house_rules()
    estimate = estimated_share(count_for("red-black", rules.ranking), rules, 8, 8, 20_000, 1)
    assert_close(estimate, count_share("red-black", seat=8).value)
    assert estimate.high - estimate.low < 0.03


def test_there_is_no_share_where_counting_gains_nothing():
    assert count_share("suits", seat=1, questions="colour") is None


def test_the_spread_of_a_counts_penalties_has_the_exact_mean():
    scipy_stats()
    solved = solve_questions(seat=3, strategy="red-black")
    assert solved.distribution.mean() == pytest.approx(solved.penalties.value)
    assert not solved.distribution_is_exact


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        (lambda card: 0.5, "2♥ is 0.5. It must be a whole number"),
        (lambda card: (1, "2"), "whole number"),
        (lambda card: None, "is None"),
        (lambda card: [0] * 53, "up to 52"),
        (lambda card: (1,) if card.rank < 9 else (1, 2), "2♥ has (1,), but 9♥ has (1, 2)"),
        (lambda card: card.color, "failed with AttributeError"),
        (lambda card: 1 // (card.rank - 9), "9♥, your count failed with ZeroDivisionError"),
        ({"hearts": 1}, "needs a function"),
        (lambda card: (DECK.index(card) + 7) ** 9, "too many different sums"),
    ],
)
def test_bad_tags_are_refused_with_the_cause(tag, words):
    with pytest.raises(InputError) as refusal:
        solve_questions(seat=2, strategy=Count(tag))
    assert words in str(refusal.value)


def test_tags_are_needed_only_for_the_deck_in_play():
    count = Count(lambda card: dict.fromkeys(range(7, 15), 1)[card.rank])
    assert count_share(count, seat=3, deck=32) == count_share("own-hand", seat=3, deck=32)


def test_a_saved_game_keeps_a_named_count_and_hands_a_users_to_a_person():
    game = Game(players=[Player(bot="Red black"), Player(bot=RANK)], seed=1)
    play_bots(game)
    again = game_from_json(game_to_json(game))
    assert [player.bot for player in again.players] == ["red-black", None]
    assert (again.is_over, again.scores) == (True, game.scores)


@pytest.mark.parametrize("rules", ["norwegian", "swedish", "dutch"])
def test_counts_play_whole_games(rules):
    games = simulate_games([*COUNT_NAMES, RANK], trials=2, rules=rules, seed=1)
    assert sum(each.value for each in games.drives) == 1


def test_a_count_rides_for_a_person_and_climbs_the_ladder_as_counting_does():
    game = Game(players=1, game="ride", restart="discard", seed=1)
    ride_for_me(game, "suits")
    assert game.is_over
    climbs = [simulate_games([bot], 20, game="ladder", seed=1) for bot in ("suits", "counting")]
    assert climbs[0] == climbs[1]


@pytest.mark.parametrize(
    ("line", "key", "how"),
    [
        ("solve questions --seat 8", "penalties", "exact"),
        ("solve bus", "attempts", "exact"),
        ("solve bus --restart discard --trials 50", "attempts", "interval"),
        ("solve ladder", "worth", "exact"),
        ("solve pub", "turns", "exact"),
        ("simulate bus --restart keep --trials 50", "attempts", "interval"),
    ],
)
def test_the_command_line_takes_a_named_count(run, line, key, how):
    answer = json.loads(run(*line.split(), "--strategy", "red-black", "--json")[1])
    assert (answer["strategy"], how in answer[key]) == ("red-black", True)
    assert "Red-black count" in run(*line.split(), "--strategy", "red-black")[1]


def test_the_command_line_seats_counts_as_bots(run):
    status, output, _ = run(
        *["simulate", "game", "--players", "2", "--trials", "2", "--strategy", "suits,basic"]
    )
    assert (status, "1 (suit count)" in output) == (0, True)


def test_a_whole_float_is_a_tag():
    signs = Count(lambda card: np.sign(8.0 - card.rank))
    assert repr(signs.total("2h 3h Ks")) == "1"
    assert Count(lambda card: (1.0, np.float32(-2))).total("2h 3h") == (2, -4)
