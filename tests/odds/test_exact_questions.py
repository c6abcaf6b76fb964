from collections import defaultdict
from fractions import Fraction as F

import pytest

from busstur import InputError, house_rules, read_cards
from busstur.cards import DECK, card_set, cards_in
from busstur.cards.deck import BIT
from busstur.engine import Ask, Game
from busstur.engine.events import Called, Redrawn
from busstur.odds.pub import four_in_a_row, pub_turns
from busstur.odds.questions import question_odds
from busstur.rules.questions import TIE_RULES, USUAL_QUESTIONS, outcome, question_at, right_call
from busstur.rules.strategies import strategy_calls

STRATEGIES = "guess", "basic", "counting"


def seat_odds(seat=1, strategy="counting", rules="norwegian", players=1, **options):
    rules = house_rules(rules, **options)
    return [question_odds(question, seat, players, strategy, rules) for question in USUAL_QUESTIONS]


def penalties(odds):
    return sum(each.penalties for each in odds)


def test_the_first_seat_counting():
    odds = seat_odds()
    assert [each.win for each in odds] == [F(1, 2), F(160, 221), F(296, 425), F(13, 49)]
    assert penalties(odds) == F(170873, 31850)


def test_the_eighth_seat_counting():
    odds = seat_odds(8)
    wins = [0.558894, 0.730415, 0.701348, 0.337552]
    assert [float(each.win) for each in odds] == pytest.approx(wins, abs=5e-7)
    assert float(penalties(odds)) == pytest.approx(4.989553, abs=5e-7)


@pytest.mark.parametrize("seat", [1, 7, 13])
def test_the_seat_does_not_matter_without_counting(seat):
    assert penalties(seat_odds(seat, "basic")) == F(3527, 650)
    assert penalties(seat_odds(seat, "guess")) == F(5691, 850)


@pytest.mark.parametrize(("strategy", "cost"), [("basic", 4.96), ("guess", 6.23)])
def test_single_ties(strategy, cost):
    assert round(float(penalties(seat_odds(1, strategy, ties="single"))), 2) == cost


def test_redraw():
    assert seat_odds(ties="redraw")[1].win == F(10, 13)
    assert seat_odds(3, "basic", "swedish", players=9)[1].win == F(10, 13)


@pytest.mark.parametrize("ties", TIE_RULES)
def test_every_later_seat_gains_by_counting_and_the_last_card_is_known(ties):
    seats = [seat_odds(seat, ties=ties) for seat in range(1, 14)]
    costs = list(map(penalties, seats))
    assert costs == sorted(set(costs), reverse=True)
    assert seats[-1][-1].win == 1
    assert seat_odds(13, ties=ties, ace="low") == seats[-1]


def test_counting_at_a_swedish_table_is_exact_only_before_the_first_redraw():
    assert [bool(each) for each in seat_odds(1, rules="swedish", players=3)] == [1, 1, 0, 0]
    assert [bool(each) for each in seat_odds(2, rules="swedish", players=3)] == [1, 0, 0, 0]


@pytest.mark.parametrize("seat", [0, 14])
def test_a_seat_with_no_cards_is_refused(seat):
    with pytest.raises(InputError):
        seat_odds(seat)


def test_the_pub_game():
    assert (four_in_a_row("basic"), four_in_a_row("counting")) == (F(197, 3315), F(788, 12495))
    assert pub_turns("basic").mean == F(3315, 197)
    assert seat_odds(5, players=6, game="pub") == seat_odds(1)


def test_the_pub_game_with_redraw():
    # Three different ranks, the first two of which decide the calls.
    pairs = [(a, b) for a in range(13) for b in range(13) if a != b]
    right = sum(
        (F(1, 2) if a == 6 else int((b > a) == (a < 6))) * max(abs(a - b) - 1, 12 - abs(a - b))
        for a, b in pairs
    )
    rules = house_rules(ties="redraw")
    assert four_in_a_row("basic", rules) == right / F(13 * 12 * 11 * 2 * 4)


def play(rules, deck, dealt, call):
    """Deal these cards through the engine, and make `call` on the last. Gives what it led to."""
    game = Game(rules, 2, deck=[*dealt, *(card for card in deck if card not in dealt)], seed=0)
    for place in range(len(dealt)):
        while not isinstance(game.turn, Ask):
            game.play(game.turn.moves[0])
        ask = game.turn
        events = game.play(call if call and place == len(dealt) - 1 else ask.moves[0])
    hands = game.view().hands
    return ask, events, tuple(frozenset(hand) if len(hand) < 3 else () for hand in hands)


def through_the_engine(rules, deck):
    """Every deal to two players: the win, tie and penalties of each seat, question and strategy."""
    totals = defaultdict(lambda: [0, 0, 0])
    positions = {None: ((), F(1))}
    for _ in deck:
        later = {}
        for dealt, chance in positions.values():
            tried = {c: play(rules, deck, (*dealt, c), None) for c in deck if c not in dealt}
            cards = [c for c in tried if not any(isinstance(e, Redrawn) for e in tried[c][1])]
            for card in cards:
                ask, _, hands = tried[card]
                key = frozenset((*dealt, card)), hands
                later[key] = (*dealt, card), later.get(key, (0, 0))[1] + chance / len(cards)
                for move in ask.moves:
                    events = play(rules, deck, (*dealt, card), move)[1]
                    called = next(event for event in events if isinstance(event, Called))
                    add_call(totals, rules, ask, called, chance / len(cards))
        positions = later
    return totals


def add_call(totals, rules, ask, called, chance):
    *_, call, _, result, cost = called
    for strategy in STRATEGIES:
        calls = strategy_calls(strategy, ask.question, ask.hand, ask.unseen, rules.ranking)
        if call in calls:
            for place, figure in enumerate((result == "win", result == "tie", cost)):
                totals[ask.seat + 1, ask.question, strategy][place] += figure * chance / len(calls)


@pytest.mark.parametrize(
    ("rules", "deck"),
    [
        (house_rules(), "2h 2s 5d 8h 8c 8d Qh As"),
        (house_rules(ace="low", ties="snap"), "3h 3s 7d 7h 9c Kh Ad As"),
        (house_rules(ties="redraw"), "4h 4d 4c 4s Jh Jd Jc Js"),
    ],
    ids=["double", "snap", "redraw"],
)
def test_the_solver_equals_every_deal_through_the_engine(rules, deck):
    deck = read_cards(deck)
    totals = through_the_engine(rules, deck)
    assert len(totals) == 2 * len(USUAL_QUESTIONS) * len(STRATEGIES)
    for (seat, question, strategy), figures in totals.items():
        odds = question_odds(question, seat, 2, strategy, rules, card_set(deck))
        assert [odds.win, odds.tie, odds.penalties] == figures, (seat, question, strategy)


def redraw_by_cards(ranks, seats, strategy):
    """The chance of each right call, following every set of cards rather than the deck's shape."""
    positions = {(card_set(card for card in DECK if card.rank in ranks), ()): F(1)}
    for seen in range(4 * seats):
        question, later, win = question_at(seen), defaultdict(F), 0
        for (unseen, hand), chance in positions.items():
            left = cards_in(unseen)
            cards = [card for card in left if right_call(question, hand, card, "high")] or left
            calls = strategy_calls(strategy, question, hand, unseen, "high")
            right = [outcome(question, hand, a, card, "high") for a in calls for card in cards]
            win += chance * F(right.count("win"), len(right))
            for card in cards:
                held = (*hand, card._replace(suit="hearts")) if seen % 4 < 2 else ()
                later[unseen ^ BIT[card], tuple(sorted(held))] += chance / len(cards)
        positions = later
        yield win


@pytest.mark.parametrize(
    ("ranks", "seats", "strategy"),
    [((2, 9, 14), 3, "counting"), ((2, 9, 14), 3, "basic"), ((2, 4, 7, 12, 13), 1, "counting")],
)
def test_redraw_equals_following_every_card(ranks, seats, strategy):
    deck, rules = card_set(c for c in DECK if c.rank in ranks), house_rules(ties="redraw")
    solved = [
        question_odds(question, seat, seats, strategy, rules, deck).win
        for seat in range(1, seats + 1)
        for question in USUAL_QUESTIONS
    ]
    assert solved == list(redraw_by_cards(ranks, seats, strategy))
