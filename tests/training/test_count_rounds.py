import random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import house_rules, read_cards
from busstur.coach.advice import odds_of
from busstur.odds.count_odds import count_odds
from busstur.rules import NORWEGIAN
from busstur.rules.counts import count_for
from busstur.rules.strategies import strategy_calls
from busstur.training.count_record import LEVELS, RoundScore, kept_share, pace_after
from busstur.training.count_round import CountRound
from busstur.training.count_slips import recount
from tests.rule_sets import rule_sets


def by_the_count(played, odds):
    return odds.best if played.level == "keep" else count_odds(played.count, odds).best


def by_the_simple_rule(played, odds):
    return strategy_calls("basic", odds.question, odds.hand, odds.unseen, odds.rules.ranking)


def play(level, rng, calls=by_the_count, rules=NORWEGIAN):
    played, verdicts = CountRound(RoundScore(level, 0, pace=1000), rules, rng), []
    while not played.score.finished:
        if played.wants_count:
            verdicts.append(played.give_count(played.sums, timed=True))
        else:
            call = rng.choice(calls(played, odds_of(played.ask, played.rules)))
            verdicts.append(played.give_call(call, timed=True))
    return played, verdicts


@settings(max_examples=40, deadline=None)
@given(rule_sets(), st.sampled_from(LEVELS), st.integers(0, 999))
def test_a_round_is_one_deck_under_the_players_own_rules(rules, level, seed):
    played, verdicts = play(level, random.Random(seed), rules=rules)
    assert played.rules.ranking == rules.with_named_deck.ranking
    assert all(verdict.is_right for verdict in verdicts)
    assert played.score.own_cost == played.score.faultless_cost
    assert played.score.calls > 0
    if level != "keep":
        assert len(set(played.out)) == len(played.out)


@pytest.mark.parametrize("level", ["red-black", "suits", "discard"])
def test_a_call_is_judged_on_exactly_the_cards_that_were_shown(level):
    rules, rng = house_rules(deck=32, ties="redraw"), random.Random(1)
    for _ in range(10):
        played, verdicts = play(level, rng, rules=rules)
        for odds in (verdict.odds for verdict in verdicts if hasattr(verdict, "odds")):
            assert {*odds.hand, *odds.seen} == set(played.out[: len(odds.hand + odds.seen)])


def test_a_call_is_judged_by_the_count_and_not_by_every_card():
    rng = random.Random(1)
    verdicts = [each for _ in range(10) for each in play("red-black", rng)[1]]
    worse = [v for v in verdicts if hasattr(v, "odds") and v.call not in v.odds.best]
    assert worse
    assert all(verdict.is_right for verdict in worse)
    assert not all(v.is_right for v in play("keep", rng, by_the_simple_rule)[1])


@pytest.mark.parametrize(
    ("count", "said", "slips"),
    [
        ("suits", (2, 1, 0, 1), [None, "left-out", None, None]),
        ("suits", (2, 1, 1, 2), [None, None, None, "twice"]),
        ("suits", (2, 0, 2, 1), [None, None, "mistaken", None]),
        ("suits", (1, 0, 1, 1), [None] * 4),
        ("red-black", (3,), [None, "mistaken", None, "mistaken"]),
        ("red-black", (0,), ["left-out", "twice", "left-out", "twice"]),
        ("red-black", (5,), [None] * 4),
    ],
)
def test_a_card_is_suspected_only_if_one_slip_there_gives_the_answer(count, said, slips):
    cards = recount(count_for(count, NORWEGIAN.ranking), read_cards("2h 3h 4c 5d 6s"), 1, said)
    assert [each.slip for each in cards] == slips
    assert cards[-1].sums == {"suits": (2, 1, 1, 1), "red-black": (1,)}[count]


@pytest.mark.parametrize(("calls", "share"), [(by_the_count, 0.94), (by_the_simple_rule, 0)])
def test_the_shares_interval_holds_the_counts_exact_share(calls, share):
    rng = random.Random(2)
    rounds = [play("suits", rng, calls)[0].score for _ in range(100)]
    fives = [kept_share(rounds[start : start + 5]) for start in range(0, 100, 5)]
    assert mean(each.low <= share <= each.high for each in fives) >= 0.9
    assert kept_share(rounds).value == pytest.approx(share, abs=0.15)
    assert kept_share(rounds[:4]) is None


def test_leaving_a_round_does_not_raise_the_share():
    good = RoundScore("suits", 0, finished=1, basic_cost=5000)
    guessed, left = good._replace(own_cost=5000), RoundScore("suits", 0)
    assert kept_share([good] * 5 + [left]).value == kept_share([good] * 5 + [guessed]).value < 1


@pytest.mark.parametrize("needs", [500, 1000, 2000])
def test_the_pace_settles_where_a_simulated_learner_is_mostly_right(needs):
    rng, pace, marks = random.Random(1), 1500, []
    for _ in range(2000):
        marks.append(rng.random() < 1 / (1 + (needs / pace) ** 4))
        pace = pace_after(pace, marks[-1])
    assert mean(marks) == pytest.approx(0.78, abs=0.02)
