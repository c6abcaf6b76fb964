"""The widgets of lessons 9 to 11."""

import json
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from scipy import stats

from busstur.cards import DECK
from busstur.lessons import combinations as counting
from busstur.lessons import distributions, inference, playing
from busstur.lessons.own_results import OwnResults
from busstur.rules import NORWEGIAN, house_rules
from busstur.school.codes import new_class_code
from busstur.school.experiment import GroupExperiment
from busstur.ui.app import App
from tests.driver import Driver
from tests.lessons.conftest import ROOT

CLASS = new_class_code(NORWEGIAN)
REDRAWING = new_class_code(house_rules("norwegian", ties="redraw"))
LINK = f"?class={CLASS}&totals=150,300,215,300"


def driver(page, query="", storage=None):
    return Driver(query, app=App(only=page, lang="en", seed=3), storage=storage)


def slide(page, place, value):
    page.send(**page.message_for(page.html.select("input[type=range]")[place], str(value)))


def traces(page):
    return json.loads(page.html.select_one("[data-chart]")["data-chart"])["data"]


def type_totals(page, *typed):
    names = [box["name"] for box in page.html.select("form input")]
    page.submit(**dict(zip(names, map(str, typed), strict=True)))


def test_the_splits_are_those_of_every_hand():
    hands = Counter(combinations(sorted(card.suit for card in DECK), 4))
    found = Counter()
    for suits, count in hands.items():
        found[tuple(sorted(Counter(suits).values(), reverse=True))] += count
    assert found == {split: counting.hands_with(split) for split in counting.SPLITS}
    trial, rng = counting.splits_as(3, 1), Random(1)
    assert sum(trial.run(rng) for _ in range(4000)) / 4000 == pytest.approx(0.165, abs=0.02)


def test_a_bet_is_judged_by_the_cards_that_are_turned():
    page, won = driver(counting.SuitBets), 0
    for _ in range(8):
        page.click("2\xa0+\xa01\xa0+")
        suits = {card["aria-label"].split()[-1] for card in page.html.select(".front .card")}
        assert ("You were right" in page.text) == (len(suits) == 3)
        won += len(suits) == 3
        page.click("Next hand")
    assert f"{won} of 8" in page.text


def test_every_ordered_draw_is_listed_once_under_its_hand():
    page = driver(counting.Draws)
    slide(page, 0, 5)
    slide(page, 1, 3)
    orders = [each.text for each in page.html.select(".lesson-orders span")]
    assert (len(orders), len(set(orders)), len(page.html.select("tbody tr"))) == (60, 60, 10)
    assert "5 · 4 · 3 / 3 · 2 · 1 = 10" in page.text


def test_a_split_is_counted_a_choice_at_a_time():
    page = driver(counting.SplitCount)
    page.click("3")
    assert "12 · 286 · 13 / C(52, 4) = 44,616 / 270,725 ≈ 16.5%" in page.text


def test_a_round_has_twenty_calls_however_it_is_finished():
    page = driver(playing.Twenty)
    page.click("Red")
    for rounds in 1, 2:
        page.click("Guess the rest")
        hits, marks = (len(page.html.select(each)) for each in (".hit", ".hit, .miss"))
        assert (marks, len(page.page.answers)) == (20, 20 * rounds)
        assert f"{hits} of 20" in page.text
    page.click("Next card")
    assert re.search(rf"0 of 0 Your latest rounds \d+ · {hits}\b", page.text)


def test_the_binomial_bars_follow_the_sliders():
    page = driver(distributions.BinomialBars)
    for place, value in enumerate((20, 7, 25)):
        slide(page, place, value)
    assert "77,520 P(X = 7) 11.2% P(X ≥ 7) 21.4%" in page.text
    slide(page, 0, 3)
    assert "P(X = 3) 1.6%" in page.text


@pytest.mark.parametrize("calls", [1, 20, 40, 52])
def test_the_two_distributions_agree_with_scipy(calls):
    page = driver(distributions.PutBackOrNot)
    slide(page, 0, calls)
    models = stats.binom(calls, 0.5), stats.hypergeom(52, 26, calls)
    for trace, model in zip(traces(page), models, strict=True):
        assert trace["y"] == pytest.approx(100 * model.pmf(trace["x"]), abs=1e-4)
    spread = (calls / 4 * (52 - calls) / 51) ** 0.5
    assert f"Without replacement {calls / 2:.2f} {spread:.2f}" in page.text


def test_simulated_rounds_close_in_on_the_binomial():
    page = driver(distributions.ManyRounds)
    page.click("10,000")
    simulated, exact = traces(page)
    assert simulated["y"] != exact["y"]
    assert simulated["y"] == pytest.approx(exact["y"], abs=1.5)


def test_a_hidden_player_is_given_away_by_many_calls():
    page = driver(inference.HiddenPlayer)
    for _ in range(4):
        for _ in range(11):
            page.click("Watch")
        with pytest.raises(LookupError):
            page.click("Watch")
        page.click("Counting" if sum(page.page.hits) > 36 else "Guessing")
        page.click("Next player")
    assert "Players you judged right 4 of 4" in page.text


def test_the_marked_bars_add_up_to_the_tail():
    page = driver(inference.Tail)
    assert sum(traces(page)[1]["y"]) == pytest.approx(100 * stats.binom.sf(12, 20, 8 / 17), 1e-3)
    slide(page, 0, 200)
    slide(page, 1, 55)
    assert "110 Exact tail 1.5% Normal curve 1.5%" in page.text


def test_most_intervals_hold_the_true_chance_and_the_rest_are_marked():
    page = driver(inference.ManyIntervals)
    page.click("400")
    held, missed = (
        list(zip(each["y"][::3], each["y"][1::3], strict=True)) for each in traces(page)[:2]
    )
    assert len(held) + len(missed) == 100
    assert 88 <= len(held) < 100
    assert all(low <= 72.4 <= high for low, high in held)
    assert f"{len(held)} of the 100 simulated" in page.text


@pytest.mark.parametrize(
    ("code", "chance"), [(CLASS, 8 / 17), (REDRAWING, 1 / 2)], ids=["lose", "redraw"]
)
def test_the_null_hypothesis_follows_the_classs_tie_rule(code, chance):
    page = driver(OwnResults, f"?class={code}&totals=140,300,158,300")
    test = stats.binomtest(158, 300, chance, alternative="greater")
    low, high = stats.binomtest(158, 300).proportion_ci(method="wilson")
    assert f"exact binomial {test.pvalue:.1%}" in page.text
    assert f"textbook 47.0% – 58.3% 95% interval, Wilson {low:.1%} – {high:.1%}" in page.text
    assert ("we reject" in page.text) == (code == CLASS) == (test.pvalue < 0.05)
    page.click("Guessing")
    assert "at least 140 right of 300" in page.text


def test_stored_totals_open_over_their_own_link_and_in_their_own_class_only():
    sample = json.loads((ROOT / "tests/samples/lessons-totals-1.json").read_bytes())
    link = "?class=RRNGBJ&totals=150,300,215,300"
    assert "Counting: 230 of 320" in driver(OwnResults, link, sample).text
    assert "230 of 320" not in driver(OwnResults, f"?class={REDRAWING}", sample).text


def test_the_totals_come_from_the_best_source_there_is():
    storage = {}
    page = driver(OwnResults, storage=storage)
    assert not page.html.select("[data-chart]")
    page.click("Simulate a class")
    assert ("simulated class of 15 groups" in page.text, storage) == (True, {})

    experiment = GroupExperiment(CLASS, 1, (True, False) * 10 + (True,) * 20)
    storage[f"classroom.experiment.{CLASS}"] = experiment.as_text()
    assert "Counting: 20 of 20" not in driver(OwnResults, f"?class={REDRAWING}", storage).text
    page = driver(OwnResults, storage=storage)
    assert "Guessing: 10 of 20 Counting: 20 of 20" in page.text
    assert "trust the exact p-value" in page.text

    type_totals(page, "", "", " 8 700", "12 000")
    assert "Counting: 8,700 of 12,000" in driver(OwnResults, storage=storage).text
    page = driver(OwnResults, LINK, storage)
    assert "Counting: 215 of 300" in page.text

    type_totals(page, 150, 300, 230, 320)
    page = driver(OwnResults, LINK, storage)
    assert "Counting: 230 of 320" in page.text
    page.click("Remove the typed")
    assert "Counting: 215 of 300" in page.text
    page.click("Undo")
    assert "Counting: 230 of 320" in page.text


def test_typed_totals_keep_their_classs_rule():
    storage = {}
    type_totals(driver(OwnResults, f"?class={REDRAWING}", storage), 1, 2, 3, 4)
    assert "p = 1/2" in driver(OwnResults, storage=storage).text
    assert "3 of 4" not in driver(OwnResults, f"?class={CLASS}", storage).text


@pytest.mark.parametrize(
    ("totals", "told"),
    [
        ("10,20,30,20", "30 right of 20 trials is impossible"),
        ("10,20,5,", "whole number"),
        ("-1,20,<b>,20", "whole number"),
        ("0,0,0,0", "at least one strategy"),
        ("1,2,3,100001", "at most 100,000"),
    ],
)
def test_bad_totals_are_refused_from_a_link_and_from_the_form(totals, told):
    page = driver(OwnResults, f"?totals={totals}")
    assert told in page.html.select_one("[role=alert]").text
    assert not page.html.select("[data-chart]")
    page = driver(OwnResults, LINK)
    type_totals(page, *totals.split(","))
    assert (told in page.notice, "215 of 300" in page.text, page.storage) == (True, True, {})


@pytest.mark.parametrize("totals", ["0,1,1,1", "0,100000,100000,100000", "47059,100000,0,0"])
def test_extreme_totals_give_a_small_frame(totals):
    page = driver(OwnResults, f"?totals={totals}")
    assert (page.notice, len(page.frame["html"]) < 30_000) == ("", True)
    assert "p-value" in page.text
