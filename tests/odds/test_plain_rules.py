from fractions import Fraction
from itertools import combinations, permutations

import pytest

from busstur import count_share
from busstur.cards import Deck, card_set, read_cards
from busstur.odds.plain_rules import PlainRules, plain_chance, plain_rules, plain_share
from busstur.odds.questions import question_odds
from busstur.rules import NORWEGIAN, house_rules
from busstur.rules.counts import COUNT_NAMES, count_for
from busstur.rules.questions import Question, Ranking, right_call
from busstur.training.course_rules import course_rules

SMALL = Ranking(Deck(card_set(read_cards("2h 2s 3d 5c 5h 7s 9d 9c Kh"))))
HELD = {Question.COLOUR: 0, Question.HIGHER_LOWER: 1, Question.INSIDE_OUTSIDE: 2}


@pytest.mark.parametrize("question", Question)
@pytest.mark.parametrize("count", COUNT_NAMES)
def test_the_rules_chance_is_that_of_every_deal_of_a_small_deck(count, question):
    ranking, held, chances = SMALL, HELD.get(question, 3), []
    plain, tags = PlainRules(count, ranking, ((3, -1), (5, 0), (7, 2))), count_for(count, ranking)
    for hand in permutations(ranking.deck.cards, held):
        rest = [card for card in ranking.deck.cards if card not in hand]
        for others in combinations(rest, 2):
            total = tags.total([*hand, *others])
            calls = plain.calls(question, hand, (total,) if isinstance(total, int) else total)
            left = [card for card in rest if card not in others]
            right = sum(right_call(question, hand, card, ranking) in calls for card in left)
            chances.append(Fraction(right, len(left) * len(calls)))
    assert plain_chance(plain, question, held, 2) == sum(chances) / len(chances)


@pytest.mark.parametrize(
    ("count", "question", "hand", "total", "calls"),
    [
        ("own-hand", "suit", "2h 3h 4c", (), ["diamonds", "spades"]),
        ("red-black", "colour", "", (1,), ["black"]),
        ("red-black", "suit", "2h 3c 4s", (-1,), ["diamonds"]),
        ("red-black", "suit", "2h 3c 4d", (0,), ["spades"]),
        ("red-black", "have-suit", "2h 3d 4d", (-1,), ["yes"]),
        ("red-black", "have-suit", "2h 3c 4c", (-5,), ["no"]),
        ("suits", "colour", "", (3, 0, 2, 2), ["red"]),
        ("suits", "have-suit", "2h 3c 4c", (1, 2, 2, 2), ["yes"]),
        ("high-low", "higher-lower", "7h", (-4,), ["higher"]),
        ("high-low", "higher-lower", "7h", (-5,), ["lower"]),
        ("high-low", "higher-lower", "6h", (-20,), ["higher"]),
    ],
)
def test_the_rules_call_as_they_are_worded(count, question, hand, total, calls):
    plain = plain_rules(count, NORWEGIAN, 8)
    assert [*plain.calls(Question(question), read_cards(hand), total)] == calls


def test_the_least_tally_is_as_good_as_recalling_every_card():
    chance = plain_chance(plain_rules("suits", NORWEGIAN, 3), Question.SUIT, 3, 8)
    assert chance == question_odds(Question.SUIT, 3, 3).win


def test_the_index_numbers_follow_the_ace():
    high, low = (plain_rules("high-low", house_rules(ace=ace), 8) for ace in ("high", "low"))
    assert [(rank - 1, index) for rank, index in high.indices] == [*low.indices]


@pytest.mark.parametrize("options", [{}, {"ties": "inclusive"}, {"deck": 32, "ace": "low"}])
@pytest.mark.parametrize("count", COUNT_NAMES)
def test_the_rules_keep_most_of_their_count_s_share_and_never_more(count, options):
    rules = course_rules(house_rules(**options))
    most = count_share(count, rules, seat=4).fraction
    assert 0.85 * most < plain_share(plain_rules(count, rules, 4), rules, 4, 4) <= most
