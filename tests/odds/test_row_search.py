"""The row, the ladder and the pub game, held against brute force on small decks."""

import random
from collections import namedtuple
from dataclasses import replace
from fractions import Fraction as F
from functools import cache
from itertools import permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from busstur import DECK, Game, house_rules, read_cards
from busstur.cards import Deck, card_set, cards_in
from busstur.cards.deck import BIT
from busstur.engine.events import Called
from busstur.engine.moves import GO_ON, Choice
from busstur.odds.bus import finish_chances, first_try, optimal_calls, solved_row
from busstur.odds.bus import positions as bus_positions
from busstur.odds.bus import search as bus_search
from busstur.odds.bus.chain import chain_chance
from busstur.odds.bus.long import LongRow
from busstur.odds.bus.lookups import basic_counts, compared_code, kinds_by, winners
from busstur.odds.bus.partitions import partitions_chance
from busstur.odds.bus.patterns import counting_chance
from busstur.odds.bus.search import Search
from busstur.odds.bus.steps import reach_back, steps_of
from busstur.odds.ladder import going_on, ladder_worth
from busstur.odds.pub import four_in_a_row
from busstur.rules import RowBus
from busstur.rules.questions import (
    ACE_RULES,
    USUAL_QUESTIONS,
    Question,
    Ranking,
    cards_that_stand,
    right_call,
    winning_cards,
)
from busstur.rules.strategies import STRATEGIES, strategy_calls


def whole_ranks(*ranks):
    return [card for card in DECK if card.rank in ranks]


def own(cards):
    return Deck(card_set(cards), is_own=True)


def decks(size):
    cards = st.sampled_from(whole_ranks(2, 8, 9, 14))
    return st.lists(cards, min_size=size, max_size=size, unique=True)


def lists(longest):
    return st.lists(st.sampled_from(Question), min_size=1, max_size=longest).map(tuple)


@st.composite
def asked(draw, count):
    """Questions that each have the cards before them to compare with."""
    choices = ([each for each in Question if each.compares <= place] for place in range(count))
    return tuple(draw(st.sampled_from(allowed[::-1])) for allowed in choices)


def mean(values):
    return sum(values, F(0)) / len(values)


@pytest.mark.parametrize("ranking", [Ranking(), Ranking(own(whole_ranks(7, 8, 14)), "low", True)])
@pytest.mark.parametrize("question", Question)
def test_the_tables_are_the_rule(question, ranking):
    kinds = [cards_in(kind & ranking.deck.bits) for kind in kinds_by(question.looks_at).tolist()]
    for picks in product(filter(None, kinds), repeat=question.compares):
        hand = [cards[place] for place, cards in enumerate(picks)]
        code, winning = compared_code(question, hand), winning_cards(question, hand, ranking)
        assert winners(question, ranking)[code].tolist() == list(winning.values())
        counts = [(cards & ~card_set(hand)).bit_count() for cards in winning.values()]
        assert basic_counts(question, ranking)[code].tolist() == counts


def through_the_engine(rules, free=0):
    """Each strategy's worth and cost on a first attempt or turn, from every deal and call."""
    deck = rules.deck.cards

    def walk(row, moves):
        game = Game(rules, 1, deck=[*row, *(card for card in deck if card not in row)], seed=0)
        for move in moves:
            game.play(move)
        last = [event for event in game.last_events if isinstance(event, Called)]
        if last and last[0].outcome != "win":
            return dict.fromkeys(STRATEGIES, (0, last[0].penalty))
        if game.is_over:
            return dict.fromkeys(STRATEGIES, (game.points or 1, 0))
        if isinstance(ask := game.turn, Choice):
            onward = walk(row, (*moves, GO_ON))
            return {name: (max(worth, game.points), 0) for name, (worth, _) in onward.items()}
        ties = rules.questions.ties if ask.phase == "questions" else "single"
        cards = cards_in(cards_that_stand(ask.question, row, ask.unseen, rules.ranking, ties))
        after = {c: [walk((*row, card), (*moves, c)) for card in cards] for c in ask.question.calls}
        found = {}
        for name in STRATEGIES:
            by_call = {call: means([each[name] for each in after[call]]) for call in after}
            made = strategy_calls(name, ask.question, row, ask.unseen, rules.ranking)
            if name == "optimal":
                made = [call for call in after if by_call[call][0] == max(by_call.values())[0]]
            found[name] = means([by_call[call] for call in made])
        return found

    def means(pairs):
        return tuple(map(mean, zip(*pairs, strict=True)))

    starts = [walk(row, ()) for row in permutations(deck, free)]
    return {name: means([start[name] for start in starts]) for name in STRATEGIES}


def table(cards, **options):
    return replace(house_rules(**options), deck=own(cards))


@settings(max_examples=6)
@given(decks(5), lists(3), st.sampled_from(ACE_RULES), st.sampled_from(["single", "inclusive"]))
@example(read_cards("2h 2s 6d 8h Ac"), USUAL_QUESTIONS, "low", "single")
# The first call does not compare with the first free card, but counts it.
@example(
    read_cards("2h 8h 9h Ah 2d"), (Question.HIGHER_LOWER, Question.HAVE_SUIT), "high", "single"
)
def test_a_row_equals_every_deal_through_the_engine(cards, questions, ace, ties):
    free = RowBus(questions=questions).free_cards
    row = {"bus_questions": questions, "length": 4 - free, "bus_penalty": "place"}
    rules = table(cards, game="ride", ace=ace, ties=ties, **row)
    for strategy, (chance, cost) in through_the_engine(rules, free).items():
        solved = solved_row(rules.bus, strategy, rules.ranking)
        assert (solved.first_try, (1 - solved.first_try) * solved.miss_cost) == (chance, cost)


@settings(max_examples=4)
@given(decks(5), asked(3), st.sampled_from(["redraw", "single", "inclusive"]))
@example(read_cards("2h 2d 8h Ac"), ("colour", "higher-lower", "inside-outside"), "redraw")
def test_the_ladder_and_the_pub_game_equal_every_deal_through_the_engine(cards, questions, ties):
    ladder = table(cards, game="ladder", questions=questions, ties=ties, prizes=[2, 3, 7])
    for strategy, (points, _) in through_the_engine(ladder).items():
        assert ladder_worth(ladder, strategy) == points
    pub = table(cards, game="pub", questions=questions, ties=ties)
    chances = through_the_engine(pub)
    for strategy in "guess", "basic", "counting":
        assert four_in_a_row(strategy, pub) == chances[strategy][0]


def by_recursion(steps, strategy, ranking, ties="single", prizes=()):
    """The worth of a position and of each call, one card at a time and with no symmetry."""
    prizes = prizes or (0,) * (len(steps) - 1) + (1,)

    def after(place, hand, unseen, card):
        kept = (*hand, card)[len(hand) + 1 - reach_back(steps[place + 1 :]) :]
        return max(prizes[place], worth(place + 1, kept, unseen ^ BIT[card]))

    def by_call(place, hand, unseen):
        question = steps[place]
        cards = cards_in(cards_that_stand(question, hand, unseen, ranking, ties))
        found = dict.fromkeys(question.calls, F(0))
        for card in cards:
            if call := right_call(question, hand, card, ranking):
                found[call] += after(place, hand, unseen, card)
        return {call: total / len(cards) for call, total in found.items()}

    @cache
    def worth(place, hand, unseen):
        if place == len(steps):
            return 0
        if steps[place] is None:
            return mean([after(place, hand, unseen, card) for card in cards_in(unseen)])
        calls = by_call(place, hand, unseen)
        if strategy == "optimal":
            return max(calls.values())
        return mean(
            [calls[c] for c in strategy_calls(strategy, steps[place], hand, unseen, ranking)]
        )

    return worth, by_call


@pytest.fixture
def _in_small_parts(monkeypatch):
    monkeypatch.setattr(bus_positions, "_AT_A_TIME", 200)
    monkeypatch.setattr(bus_search, "_NOT_WORTH_MERGING", 4)


rankings = st.builds(
    Ranking,
    (st.just(whole_ranks(5, 14)) | decks(8)).map(own),
    st.sampled_from(ACE_RULES),
    st.booleans(),
)


@pytest.mark.usefixtures("_in_small_parts")
@pytest.mark.parametrize("strategy", STRATEGIES)
@settings(max_examples=6)
@given(ranking=rankings, questions=lists(4))
def test_merging_positions_changes_nothing(strategy, ranking, questions):
    length = 6 - RowBus(questions=questions).free_cards
    worth, _ = by_recursion(steps_of(RowBus(length=length, questions=questions)), strategy, ranking)
    assert first_try(length, strategy, ranking, None, questions) == worth(0, (), ranking.deck.bits)


@settings(max_examples=12)
@given(decks(8), lists(4), st.integers(3, 6))
def test_finish_chances_in_any_position(cards, questions, turned):
    length = 7 - RowBus(questions=questions).free_cards
    steps = steps_of(RowBus(length=length, questions=questions))
    hand, unseen = tuple(cards[:turned]), card_set(cards[turned:])
    _, by_call = by_recursion(steps, "optimal", Ranking())
    assert finish_chances(hand, unseen, length, Ranking(), questions) == by_call(
        turned, hand, unseen
    )


@pytest.mark.usefixtures("_in_small_parts")
@settings(max_examples=8)
@given(rankings, lists(4), st.randoms(use_true_random=True))
# Swapped suits are alike here, but their calls are not.
@example(Ranking(own(whole_ranks(5, 14))), USUAL_QUESTIONS, random.Random(0))
def test_what_earlier_calls_solved_changes_no_later_one(ranking, questions, rng):
    free = RowBus(questions=questions).free_cards
    steps = steps_of(RowBus(length=6 - free, questions=questions))
    _, by_call = by_recursion(steps, "optimal", ranking)
    # Rides on decks that have positions in common, and then on the first deck again.
    cards = list(ranking.deck.cards)
    for deck in cards, cards[1:], cards[:-1], cards:
        for _ in range(4):
            row = tuple(rng.sample(deck, len(deck)))
            for place in range(free, len(steps)):
                hand, unseen = row[:place], card_set(row[place:])
                chances = finish_chances(hand, unseen, 6 - free, ranking, questions)
                assert chances == by_call(place, hand, unseen)


def test_the_first_call_of_a_ride_solves_the_later_ones(monkeypatch):
    rng = random.Random(15)
    deck = rng.sample(DECK, 36)
    hands = [rng.sample(deck, turned) for turned in (1, 2, 3, 4) * 5]
    positions = [(hand, card_set(deck) ^ card_set(hand)) for hand in hands]
    steps = steps_of(RowBus(length=6))
    afresh = [
        Search(steps[len(hand) :], "optimal", Ranking()).after_each_call(hand, unseen)
        for hand, unseen in positions
    ]
    optimal_calls((), card_set(deck), 6)
    monkeypatch.setattr(Search, "ways_by_call", None)
    assert [list(finish_chances(*each, 6).values()) for each in positions] == afresh


def test_a_search_keeps_only_so_many_positions(monkeypatch):
    monkeypatch.setattr(bus_search, "_MOST_REMEMBERED", 500)
    search = Search(steps_of(RowBus(length=6)), "optimal", Ranking())
    for start in range(3):
        search.after_each_call((), card_set(DECK[start::2]))
    assert 0 < sum(len(solved.unseen) for solved in search._solved.values()) < 1000


@settings(max_examples=8)
@given(decks(8), asked(6), st.sampled_from(STRATEGIES), st.integers(1, 3))
def test_going_on_up_a_long_ladder_with_ties_redrawn(cards, questions, strategy, held):
    prizes = (1, 30, 40, 100, 150, 1000)
    rules = table(cards, game="ladder", questions=questions, ties="redraw", prizes=prizes)
    _, by_call = by_recursion(questions, strategy, rules.ranking, "redraw", prizes)
    hand = tuple(cards[:held])
    assert going_on(rules, hand, strategy) == by_call(held, hand, card_set(cards[held:]))


NewQuestion = namedtuple("NewQuestion", "looks_at compares judge calls can_tie")


@pytest.mark.parametrize(
    ("looks_at", "compares", "is_yes"),
    [
        ("rank", 0, lambda _, card: card.rank % 2),
        ("suit", 0, lambda _, card: card.suit == "spades"),
        ("colour", 1, lambda hand, card: hand[0].colour == card.colour == "red"),
    ],
)
@pytest.mark.parametrize("strategy", ["basic", "optimal"])
def test_a_new_question_needs_nothing_of_the_solver(looks_at, compares, is_yes, strategy):
    def judge(hand, card, _):
        return "yes" if is_yes(hand, card) else "no"

    new = NewQuestion(looks_at, compares, judge, ("yes", "no"), False)
    questions = Question.COLOUR, new, Question.HIGHER_LOWER
    ranking = Ranking(own(whole_ranks(5, 14)))
    worth, _ = by_recursion(steps_of(RowBus(length=5, questions=questions)), strategy, ranking)
    assert first_try(5, strategy, ranking, None, questions) == worth(0, (), ranking.deck.bits)


@pytest.mark.parametrize(
    ("length", "ranking"),
    [(8, Ranking()), (9, Ranking(ace="low")), (10, Ranking(ace="low", inclusive=True))],
)
@pytest.mark.parametrize("strategy", ["counting", "optimal"])
def test_tables_by_set_equal_the_search(length, ranking, strategy):
    deck, steps = card_set(whole_ranks(2, 5, 9, 14)), steps_of(RowBus(length=length))
    [searched] = Search(steps, strategy, ranking).expected(deck)
    assert LongRow(length, strategy == "optimal", ranking, deck).chance() == searched


@pytest.mark.parametrize(("length", "inclusive"), [(4, True), (5, False), (8, False), (9, True)])
@pytest.mark.parametrize("ranks", [(2, 5, 14), (2, 3, 9, 14)])
def test_counting_by_patterns_equals_the_search(length, inclusive, ranks):
    deck, steps = card_set(whole_ranks(*ranks)), steps_of(RowBus(length=length))
    ranking = Ranking(ace="low", inclusive=inclusive)
    assert [counting_chance(steps, ranking, deck)] == Search(steps, "counting", ranking).expected(
        deck
    )


def row_of(questions, cards):
    return steps_of(house_rules(bus_questions=questions, length=10).bus)[:cards]


@pytest.mark.parametrize("inclusive", [False, True])
@pytest.mark.parametrize(
    "questions",
    [
        "higher-lower, have-suit",
        "have-suit, higher-lower, suit",
        "have-suit, inside-outside, colour",
        "suit, higher-lower, inside-outside, higher-lower",
    ],
)
def test_patterns_count_any_list_as_the_search_does(questions, inclusive):
    steps, ranking = row_of(questions, 7), Ranking(own(whole_ranks(2, 9, 14)), "low", inclusive)
    [searched] = Search(steps, "counting", ranking).expected(ranking.deck.bits)
    assert counting_chance(steps, ranking, ranking.deck.bits) == searched


@pytest.mark.parametrize("strategy", ["guess", "basic"])
@pytest.mark.parametrize("questions", ["inside-outside", "higher-lower, inside-outside"])
def test_the_chain_counts_what_the_search_does(strategy, questions):
    steps, deck = row_of(questions, 10), card_set(whole_ranks(2, 7, 9, 14)[2:])
    [searched] = Search(steps, strategy, Ranking(ace="low")).expected(deck)
    assert chain_chance(steps, strategy, Ranking(ace="low"), deck) == searched


def test_the_chain_counts_past_64_bits():
    # Nothing ties, so each guess is right half the time.
    ranking, steps = Ranking(inclusive=True), row_of("higher-lower", 11)
    assert chain_chance(steps, "guess", ranking, ranking.deck.bits) == F(1, 2**10)


@pytest.mark.parametrize("inclusive", [False, True])
@pytest.mark.parametrize(
    ("questions", "cards"),
    [("have-suit, higher-lower", 7), ("inside-outside, have-suit, inside-outside", 9)],
)
def test_partitions_count_what_the_search_does(questions, cards, inclusive):
    steps, ranking = row_of(questions, cards), Ranking(own(whole_ranks(2, 9, 14)), "low", inclusive)
    [searched] = Search(steps, "basic", ranking).expected(ranking.deck.bits)
    assert partitions_chance(steps, "basic", ranking, ranking.deck.bits) == searched


def test_basic_is_exact_on_a_long_row_with_have_suit():
    rules = house_rules("dutch", bus="row", length=8)
    assert solved_row(rules.bus, "basic", rules.ranking).first_try == F(1483675057, 67427418240)
