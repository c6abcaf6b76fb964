from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import geom

from busstur import DECK, Card, InputError, house_rules, read_cards
from busstur.cards import FULL_DECK, RANKS, card_set, cards_in
from busstur.cards.deck import BIT
from busstur.engine import Game
from busstur.engine.events import Climbed, Restarted
from busstur.odds.bus import finish_chances, first_try, growing_finish, is_solved, optimal_calls
from busstur.odds.bus_patterns import counting_chance
from busstur.odds.bus_search import Search
from busstur.odds.bus_tables import compared_code, winners
from busstur.odds.climb import climbs, failed_climb_cost
from busstur.odds.duration import Duration
from busstur.rules.questions import (
    ACE_RULES,
    USUAL_QUESTIONS,
    compared_cards,
    question_at,
    right_call,
    winning_cards,
)
from busstur.rules.strategies import STRATEGIES, likeliest_calls, strategy_calls


@pytest.mark.parametrize("ace", ACE_RULES)
def test_first_try(ace):
    assert first_try(4, "basic", ace) == F(197, 3315)
    assert first_try(4, "counting", ace) == F(788, 12495)
    assert first_try(6, "basic", ace) == F(167767, 7796880)
    assert float(first_try(6, "counting", ace)) == pytest.approx(0.0233096725, abs=5e-11)
    assert first_try(6, "optimal", ace) == F(19213097, 814340800)


@pytest.mark.parametrize("length", range(1, 11))
def test_each_strategy_is_as_good_as_the_last_and_each_card_makes_it_harder(length):
    solved = [strategy for strategy in STRATEGIES if is_solved(length, strategy)]
    chances = [first_try(length, strategy) for strategy in solved]
    assert chances == sorted(chances)
    assert length == 1 or all(first_try(length, s) < first_try(length - 1, s) for s in solved)


@pytest.mark.parametrize("length", range(2, 8))
def test_counting_by_patterns_equals_the_search(length):
    questions = [question_at(place) for place in range(length)]
    assert counting_chance(questions, "low") == Search(questions, "counting", "low").chance(
        FULL_DECK
    )


def test_patterns_count_the_cards_after_the_last_comparison():
    row = ["colour", "higher-lower", "suit", "colour", "suit"]
    assert counting_chance(row, "high") == Search(row, "counting", "high").chance(FULL_DECK)


@pytest.mark.parametrize(("question", "ace"), list(product(USUAL_QUESTIONS, ACE_RULES)))
def test_the_table_is_the_rule(question, ace):
    for ranks in product(RANKS, repeat=question.compares):
        hand = [Card(rank, "clubs") for rank in ranks]
        row = winners(question, ace)[compared_code(hand)]
        assert row.tolist() == list(winning_cards(question, hand, ace).values())


def through_the_engine(deck, length, ace):
    """Each strategy's chance on the first attempt, from every deal and every call."""
    rules = house_rules(game="ride", length=length, ace=ace)

    def play(row, calls):
        game = Game(rules, 1, deck=[*row, *(card for card in deck if card not in row)], seed=0)
        for call in calls:
            game.play(call)
        return game

    def chances(row, calls):
        game = play(row, calls)
        if game.scores[0].bus or game.is_over:
            return dict.fromkeys(STRATEGIES, F(not game.scores[0].bus))
        ask, left = game.turn, [card for card in deck if card not in row]
        after = {
            c: [chances((*row, card), (*calls, c)) for card in left] for c in ask.question.calls
        }
        found = {}
        for strategy in STRATEGIES:
            by_call = {call: sum(a[strategy] for a in after[call]) / len(left) for call in after}
            made = strategy_calls(strategy, ask.question, ask.hand, ask.unseen, ace)
            found[strategy] = sum(by_call[call] for call in made) / len(made)
        return found | {
            "optimal": max(sum(a["optimal"] for a in each) for each in after.values()) / len(left)
        }

    return chances((), ())


@pytest.mark.parametrize(
    ("deck", "length", "ace"), [("2h 2s 6d 8h 8c Ah", 5, "low"), ("3h 5d 5s 9h Jc Ad", 6, "high")]
)
def test_the_solver_equals_every_deal_through_the_engine(deck, length, ace):
    deck = read_cards(deck)
    solved = {strategy: first_try(length, strategy, ace, card_set(deck)) for strategy in STRATEGIES}
    assert solved == through_the_engine(deck, length, ace)
    assert solved["guess"] < solved["counting"] < solved["optimal"]


def by_recursion(length, strategy, ace):
    """The chance of finishing after each call, one card at a time and with no symmetry."""

    @cache
    def by_call(place, compared, unseen):
        question, found = question_at(place), Counter()
        for card in cards_in(unseen):
            hand = compared_cards(question_at(place + 1), (*compared, card))
            if call := right_call(question, compared, card, ace):
                found[call] += chance(place + 1, hand, unseen ^ BIT[card]) / unseen.bit_count()
        return {call: F(found[call]) for call in question.calls}

    @cache
    def chance(place, compared, unseen):
        if place == length:
            return F(1)
        after = by_call(place, compared, unseen)
        if strategy == "optimal":
            return max(after.values())
        calls = strategy_calls(strategy, question_at(place), compared, unseen, ace)
        return sum(after[call] for call in calls) / len(calls)

    return chance, by_call


def decks(size):
    few_ranks = [card for card in DECK if card.rank in (2, 5, 8, 9, 13, 14)]
    return st.lists(st.sampled_from(few_ranks), min_size=size, max_size=size, unique=True)


@settings(max_examples=16)
@given(decks(8), st.integers(1, 7), st.sampled_from(STRATEGIES), st.sampled_from(ACE_RULES))
def test_the_symmetries_change_nothing(deck, length, strategy, ace):
    chance, _ = by_recursion(length, strategy, ace)
    assert first_try(length, strategy, ace, card_set(deck)) == chance(0, (), card_set(deck))


@pytest.mark.parametrize("strategy", ["guess", "basic"])
def test_ten_cards_without_counting(strategy):
    deck = card_set(read_cards("2h 2s 4d 6c 8h 8d 9s Jh Kc Ah"))
    assert first_try(10, strategy, "high", deck) == by_recursion(10, strategy, "high")[0](
        0, (), deck
    )


@settings(max_examples=25)
@given(decks(9), st.integers(0, 6), st.sampled_from(ACE_RULES))
def test_finish_chances_in_any_position(deck, place, ace):
    turned, unseen = deck[:place], card_set(deck[place:])
    _, by_call = by_recursion(7, "optimal", ace)
    expected = by_call(place, compared_cards(question_at(place), turned), unseen)
    assert finish_chances(turned, unseen, 7, ace) == expected


def test_looking_ahead_breaks_a_tie_that_counting_cannot():
    # After three clubs, a fourth black card makes red the likeliest for card 5.
    turned = read_cards("2c 9c Kc")
    unseen = FULL_DECK & ~card_set(turned)
    assert likeliest_calls("suit", turned, unseen, "high") == ("hearts", "diamonds", "spades")
    assert optimal_calls(turned, unseen, 5) == ("spades",)
    assert optimal_calls(turned, unseen, 4) == ("hearts", "diamonds", "spades")


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: first_try(0),
        lambda: first_try(10, "counting"),
        lambda: first_try(8, "optimal"),
        lambda: first_try(10**9, "guess"),
        lambda: first_try(5, deck=card_set(DECK[:4])),
        lambda: optimal_calls((), FULL_DECK, 8),
        lambda: optimal_calls(DECK[:5], card_set(DECK[5:]), 5),
        lambda: Duration.geometric(F(0)),
        lambda: Duration.geometric(F(1, 2)).quantile(1),
    ],
)
def test_what_cannot_be_solved_is_refused(impossible):
    with pytest.raises(InputError):
        impossible()


@pytest.mark.parametrize("chance", [F(1, 2), F(197, 3315), F(1, 6339)])
def test_redealing_gives_a_geometric_length(chance):
    ride, reference = Duration.geometric(chance), geom(float(chance))
    assert ride.mean == 1 / chance
    assert [ride.quantile(q) for q in (0.5, 0.9, 0.99)] == reference.ppf([0.5, 0.9, 0.99]).tolist()
    assert ride.more_than(30) == pytest.approx(reference.sf(30))
    assert ride.chances(20) == pytest.approx(reference.pmf(range(1, 21)))


def test_a_growing_bus_is_mostly_finished_early_or_never():
    assert growing_finish(6, 6) == first_try(6)
    assert growing_finish(1, 2, "guess") == F(1, 2) + F(1, 2) * F(4, 17)
    assert 0.9 * 0.047 < growing_finish(6, 9) < 0.046


def test_a_sure_thing_takes_one_attempt():
    ride = Duration.geometric(F(1))
    assert (ride.mean, ride.median, ride.more_than(0), ride.chances(2)) == (1, 1, 1, [1, 0])


def test_the_swedish_bus():
    discard, redeal = climbs("discard"), climbs("redeal")
    assert discard.first_try == redeal.first_try == F(66, 455)
    assert float(discard.mean) == pytest.approx(5.662986, abs=5e-7)
    assert float((discard.mean - 1) * failed_climb_cost()) == pytest.approx(11.657465, abs=5e-7)
    assert (redeal.mean - 1) * failed_climb_cost() == F(1945, 132)


def test_the_swedish_distribution_has_the_exact_mean():
    ride = climbs("discard")
    chances = ride.chances(300)
    assert sum(chances) == pytest.approx(1)
    assert sum(n * p for n, p in enumerate(chances, 1)) == pytest.approx(float(ride.mean))
    assert sum(chances[: ride.median - 1]) < 0.5 <= sum(chances[: ride.median])
    assert ride.more_than(12) == pytest.approx(sum(chances[12:]))


@pytest.mark.parametrize("restart", ["discard", "redeal"])
def test_the_swedish_bus_equals_every_deal_through_the_engine(restart):
    faces, plain = read_cards("Jh Ks Ad"), [card for card in DECK if card.rank < 6]
    deals = list(combinations(range(len(faces) + len(plain)), len(faces)))
    ends = Counter()
    for places in deals:
        deck = list(plain)
        for place, face in zip(places, faces, strict=True):
            deck.insert(place, face)
        game = Game("swedish", 1, deck=deck, game="ride", restart=restart, seed=0)
        while not game.is_over and Restarted(0, True) not in game.last_events:
            game.play(game.turn.moves[-1])
        attempts = sum(isinstance(event, Climbed) and event.row == 0 for event in game.events)
        ends[game.is_over, attempts] += F(1, len(deals))
    ride = climbs(restart, card_set([*faces, *plain]))
    solved = {(True, n): chance for n, chance in enumerate(ride.finishes, 1)}
    solved |= {(False, n): chance for n, chance in enumerate(ride.redeals, 1)}
    assert +Counter(solved) == ends
