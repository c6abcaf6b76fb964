from fractions import Fraction as F

import pytest

from busstur import DECK, InputError, house_rules, read_cards
from busstur.cards import DECKS, FULL_DECK, card_set
from busstur.odds.bus import (
    first_try,
    growing_finish,
    is_quick,
    is_solved,
    optimal_calls,
    solved_row,
)
from busstur.odds.bus.looking_ahead import can_look_ahead, check_strategy
from busstur.odds.climb import climbs
from busstur.odds.duration import Duration
from busstur.odds.ladder import going_on, ladder_worth
from busstur.odds.pub import pub_turns
from busstur.rules import PRESETS, PyramidBus, RowBus
from busstur.rules.questions import ACE_RULES, USUAL_QUESTIONS, Question, Ranking
from busstur.rules.strategies import STRATEGIES, likeliest_calls

ONLY_HIGHER_LOWER = (Question.HIGHER_LOWER,)
LADDER = house_rules(game="ladder")


@pytest.mark.parametrize("ranking", [Ranking(ace=ace) for ace in ACE_RULES])
def test_first_try(ranking):
    assert first_try(4, "basic", ranking) == F(197, 3315)
    assert first_try(4, "counting", ranking) == F(788, 12495)
    assert first_try(6, "basic", ranking) == F(167767, 7796880)
    assert float(first_try(6, "counting", ranking)) == pytest.approx(0.0233096725, abs=5e-11)
    assert first_try(6, "optimal", ranking) == F(19213097, 814340800)


def test_other_decks_and_questions():
    short = house_rules(deck=32)
    assert pub_turns("counting", short).first_try == F(160, 2697)
    assert pub_turns("basic", short).first_try == F(5, 93)
    assert pub_turns("counting", PRESETS["dutch"]).first_try == F(32111, 216580)
    row = solved_row(RowBus(length=5, questions=ONLY_HIGHER_LOWER), "counting", Ranking())
    assert (row.first_try, row.miss_cost) == (F(19406852, 114516675), 1)


def test_the_ladder():
    rules = house_rules(game="ladder", ties="inclusive")
    assert ladder_worth(rules) == F(18019, 12495)
    assert going_on(rules, ()) == dict.fromkeys(("red", "black"), F(18019, 12495))
    last = going_on(rules, read_cards("2c 9c Kh"))
    assert (last["clubs"], last["spades"]) == (20 * F(11, 49), 20 * F(13, 49))


def test_each_strategy_is_as_good_as_the_last_and_each_card_makes_it_harder():
    ranking = Ranking(DECKS[32])
    rows = [[first_try(length, s, ranking) for s in STRATEGIES] for length in (1, 4, 7, 10)]
    assert all(chances == sorted(chances) for chances in rows)
    assert all(list(chances) == sorted(chances)[::-1] for chances in zip(*rows, strict=True))


def test_what_is_within_reach():
    rankings = [Ranking(deck, inclusive=True) for deck in DECKS.values()]
    assert all(is_solved(10, s, ranking) for s in STRATEGIES for ranking in rankings)
    assert not is_solved(0, "guess")
    assert not is_solved(11, "guess")
    assert is_quick(RowBus(length=7), "optimal", Ranking())
    assert is_quick(RowBus(length=9), "counting", Ranking())
    assert not is_quick(RowBus(length=10), "counting", Ranking(), patience=2)
    assert is_quick(RowBus(length=10, questions=ONLY_HIGHER_LOWER), "optimal", Ranking(), 20)


@pytest.mark.parametrize(
    "questions",
    ["inside-outside", "inside-outside, have-suit, inside-outside", "have-suit, inside-outside"],
)
def test_the_hardest_lists_are_within_reach_of_those_who_do_not_look_ahead(questions, monkeypatch):
    monkeypatch.setattr("busstur.odds.bus._row_odds", lambda *_: "solved")
    for strategy, length in ("guess", 10), ("basic", 10), ("counting", 7):
        rules = house_rules(bus_questions=questions, length=length, ties="inclusive")
        assert solved_row(rules.bus, strategy, rules.ranking) == "solved"


@pytest.mark.parametrize(
    ("bus", "strategy"),
    [
        (RowBus(length=10, questions=USUAL_QUESTIONS[::-1]), "counting"),
        (RowBus(length=9, penalty="place"), "optimal"),
        (RowBus(restart="keep"), "optimal"),
        (RowBus(drivers=2), "basic"),
    ],
)
def test_what_is_out_of_reach_has_no_answer(bus, strategy):
    assert solved_row(bus, strategy, Ranking()) is None


@pytest.mark.parametrize(
    ("options", "looks_ahead", "reason"),
    [
        ({"length": 7}, True, None),
        ({"preset": "german"}, True, None),
        ({"bus": "line"}, False, None),
        ({"preset": "swedish"}, False, None),
        ({"game": "ladder", "restart": "keep"}, False, None),
        ({"length": 8}, False, "up to length 7"),
        ({"restart": "discard"}, False, "redeal"),
        ({"drivers": 2}, False, "one driver"),
        ({"growing": True}, False, "grow"),
        ({"bus": "piles"}, False, "row bus"),
    ],
)
def test_where_optimal_looks_ahead(options, looks_ahead, reason):
    rules = house_rules(options.pop("preset", "norwegian"), **options)
    assert can_look_ahead(rules) == looks_ahead
    check_strategy(rules, "counting")
    if reason is None:
        check_strategy(rules, "optimal")
    else:
        with pytest.raises(InputError, match=reason):
            check_strategy(rules, "optimal")


def test_looking_ahead_breaks_a_tie_that_counting_cannot():
    # After three clubs, a fourth black card makes red the likeliest for card 5.
    turned = read_cards("2c 9c Kc")
    unseen = FULL_DECK & ~card_set(turned)
    assert likeliest_calls(Question.SUIT, turned, unseen, Ranking()) == (
        "hearts",
        "diamonds",
        "spades",
    )
    assert optimal_calls(turned, unseen, 5) == ("spades",)
    assert optimal_calls(turned, unseen, 4) == ("hearts", "diamonds", "spades")


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: first_try(0),
        lambda: first_try(10, "counting", deck=card_set(DECK[1:])),
        lambda: first_try(10**9, "guess"),
        lambda: first_try(5, deck=card_set(DECK[:4])),
        lambda: optimal_calls((), FULL_DECK, 9),
        lambda: optimal_calls(DECK[:5], card_set(DECK[5:]), 5),
        lambda: optimal_calls((), FULL_DECK, 5, questions=ONLY_HIGHER_LOWER),
        lambda: going_on(LADDER, DECK[:4]),
        lambda: going_on(LADDER, DECK[:1] * 2),
        lambda: going_on(house_rules(game="ladder", deck=32), DECK[:1]),
        lambda: ladder_worth(house_rules()),
        lambda: Duration.geometric(F(0)),
        lambda: Duration.geometric(F(1, 2)).quantile(1),
    ],
)
def test_what_cannot_be_solved_is_refused(impossible):
    with pytest.raises(InputError):
        impossible()


@pytest.mark.parametrize("chance", [F(1, 2), F(197, 3315), F(1, 6339)])
def test_redealing_gives_a_geometric_length(chance):
    stats = pytest.importorskip("scipy.stats")
    ride, reference = Duration.geometric(chance), stats.geom(float(chance))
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


def test_the_swedish_distribution_has_the_exact_mean():
    ride = climbs(PyramidBus(), DECKS[52])
    chances = ride.chances(300)
    assert sum(chances) == pytest.approx(1)
    assert sum(n * p for n, p in enumerate(chances, 1)) == pytest.approx(float(ride.mean))
    assert sum(chances[: ride.median - 1]) < 0.5 <= sum(chances[: ride.median])
    assert ride.more_than(12) == pytest.approx(sum(chances[12:]))
