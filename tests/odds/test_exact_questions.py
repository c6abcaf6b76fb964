from collections import defaultdict
from dataclasses import replace
from fractions import Fraction as F

import pytest

from busstur import InputError, house_rules, read_cards
from busstur.cards import DECK, Deck, card_set, cards_in
from busstur.cards.deck import BIT
from busstur.engine import Ask, Game
from busstur.engine.events import Called, Redrawn
from busstur.odds.pub import four_in_a_row, pub_turns
from busstur.odds.questions import question_odds
from busstur.rules.questions import cards_that_stand, right_call
from busstur.rules.strategies import strategy_calls

STRATEGIES = "guess", "basic", "counting"


def seat_odds(seat=1, strategy="counting", rules="norwegian", players=1, **options):
    rules = house_rules(rules, **options)
    places = range(len(rules.questions.asked))
    return [question_odds(place, seat, players, strategy, rules) for place in places]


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


@pytest.mark.parametrize("ties", ["double", "redraw"])
def test_every_later_seat_gains_by_counting_and_the_last_card_is_known(ties):
    seats = [seat_odds(seat, ties=ties) for seat in range(1, 14)]
    costs = list(map(penalties, seats))
    assert costs == sorted(set(costs), reverse=True)
    assert seats[-1][-1].win == 1
    assert seat_odds(13, ties=ties, ace="low") == seats[-1]


def test_the_first_seat_with_32_cards():
    assert [each.win for each in seat_odds(deck=32)] == [F(1, 2), F(22, 31), F(102, 155), F(8, 29)]


def test_the_first_seat_asked_for_a_suit_that_it_has():
    assert seat_odds(rules="dutch")[3].win == F(13026, 20825)


def test_a_repeated_question_has_its_own_odds_and_stake_at_each_place():
    first, second = seat_odds(questions="colour, colour", stakes=[5, 2])
    assert (first.penalties, second.penalties) == (F(5, 2), 2 * F(25, 51))


def test_counting_with_redraw_is_exact_while_few_hands_are_open():
    assert all(seat_odds(3, rules="swedish", players=3))
    assert [bool(each) for each in seat_odds(1, rules="swedish", players=9)] == [1, 1, 0, 0]


def test_redraw_is_not_solved_where_the_ranks_differ_in_size():
    rules = replace(house_rules(ties="redraw"), deck=Deck(card_set(DECK[1:]), is_own=True))
    assert [bool(question_odds(place, rules=rules)) for place in range(4)] == [1, 1, 0, 0]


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
    return ask, events, tuple(still_compared(rules, hand) for hand in game.view().hands)


def still_compared(rules, hand):
    """The last cards of a hand, as far back as any later question looks."""
    later = list(enumerate(rules.questions.asked))[len(hand) :]
    return tuple(hand[min([len(hand), *(at - question.compares for at, question in later)]) :])


def through_the_engine(rules):
    """Every deal to two players: the win, tie and penalties of each seat, place and strategy."""
    totals, deck = defaultdict(lambda: [0, 0, 0]), rules.deck.cards
    positions = {None: ((), F(1))}
    for _ in rules.turns(range(2)):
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
            for kind, figure in enumerate((result == "win", result == "tie", cost)):
                totals[ask.seat + 1, ask.place, strategy][kind] += figure * chance / len(calls)


def on_deck(cards, **options):
    rules = house_rules(bus="line", length=3, **options)
    return replace(rules, deck=Deck(card_set(cards), is_own=True))


@pytest.mark.parametrize(
    ("deck", "options"),
    [
        ("2h 2s 8h 8c 8d As", {"questions": "suit, higher-lower, inside-outside"}),
        (
            "3h 3s 7d Kh Ad As",
            {"questions": "colour, higher-lower", "ace": "low", "ties": "snap", "stakes": "3, 2"},
        ),
        (
            "3h 7s 7d Kh Ad As",
            {"questions": "colour, colour, inside-outside", "ties": "inclusive"},
        ),
        (
            "4h 4d 4c 4s Jh Jd Jc Js",
            {"questions": "colour, higher-lower", "ties": "redraw", "order": "by-question"},
        ),
    ],
    ids=["double", "snap", "inclusive", "redraw"],
)
def test_the_solver_equals_every_deal_through_the_engine(deck, options):
    rules = on_deck(read_cards(deck), **options)
    totals = through_the_engine(rules)
    assert len(totals) == 2 * len(rules.questions.asked) * len(STRATEGIES)
    for (seat, place, strategy), figures in totals.items():
        odds = question_odds(place, seat, 2, strategy, rules)
        assert [odds.win, odds.tie, odds.penalties] == figures, (seat, place, strategy)


def by_cards(rules, players):
    """The wins and ties of each turn and strategy, following every set of cards."""
    ranking, ties = rules.ranking, rules.questions.ties
    positions = {(rules.deck.bits, ((),) * players): 1.0}
    for seat, place in rules.turns(range(players)):
        question, later = rules.questions.asked[place], defaultdict(float)
        wins, tie = dict.fromkeys(STRATEGIES, 0), 0
        for (unseen, hands), chance in positions.items():
            hand = hands[seat]
            cards = cards_in(cards_that_stand(question, hand, unseen, ranking, ties))
            right = [right_call(question, hand, card, ranking) for card in cards]
            tie += chance * right.count(None) / len(cards)
            for strategy in STRATEGIES:
                calls = strategy_calls(strategy, question, hand, unseen, ranking)
                wins[strategy] += chance * sum(map(right.count, calls)) / len(calls) / len(cards)
            for card in cards:
                held = still_compared(rules, (*[None] * (place - len(hand)), *hand, card))
                then = (*hands[:seat], held, *hands[seat + 1 :])
                later[unseen ^ BIT[card], then] += chance / len(cards)
        positions = later
        yield from ((seat + 1, place, strategy, win, tie) for strategy, win in wins.items())


@pytest.mark.parametrize(
    ("ranks", "players", "options"),
    [
        ((2, 9), 2, {}),
        ((2, 9), 2, {"questions": "colour, colour, inside-outside, have-suit"}),
        ((2, 9), 2, {"questions": "suit, colour, colour, have-suit", "ties": "double"}),
        ((2, 9), 3, {"questions": "suit, higher-lower", "order": "by-question"}),
        ((2, 9, 14), 3, {"questions": "colour, higher-lower, suit"}),
        ((2, 9, 14), 1, {"questions": "suit, higher-lower, colour, inside-outside, have-suit"}),
        ((2, 4, 7, 14), 1, {"questions": "colour, higher-lower, inside-outside", "ace": "low"}),
    ],
)
def test_the_solver_equals_following_every_card(ranks, players, options):
    rules = on_deck([card for card in DECK if card.rank in ranks], **{"ties": "redraw", **options})
    for seat, place, strategy, *chances in by_cards(rules, players):
        odds = question_odds(place, seat, players, strategy, rules)
        assert [odds.win, odds.tie] == pytest.approx(chances, abs=1e-12), (seat, place, strategy)
