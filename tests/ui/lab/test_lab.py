import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import DECK, InputError, lab
from busstur.base.i18n import ENGLISH, LANGUAGES
from busstur.cards import card_set
from busstur.odds.strategy import strategy_cells
from busstur.simulate import skill
from busstur.ui.kit.steps import RunningWork
from busstur.ui.kit.strategy_chart import Mark, strategy_chart
from busstur.ui.lab import rides as ride_studies
from busstur.ui.lab.lab_page import STUDIES
from tests.driver import Driver

TIMER = "[data-after]"


def settled(query):
    return settle(Driver(f"?page=lab&{query}"))


def settle(driver):
    while driver.html.select_one(TIMER):
        driver.act(TIMER)
    return driver


def finding(driver):
    return driver.html.select_one(".lab-finding").get_text(" ", strip=True)


def traces(driver):
    drawing = json.loads(driver.html.select_one("[data-chart]")["data-chart"])
    return {trace.get("name"): trace for trace in drawing["data"]}


def reloaded(driver):
    return Driver(driver.frame["place"]["query"])


def test_a_full_deck_turns_at_the_eight_and_at_gap_seven():
    cells = strategy_cells()
    assert [cells[rank,].best for rank in (7, 8, 9)] == [
        ("higher",),
        ("higher", "lower"),
        ("lower",),
    ]
    assert cells[4, 8] == (("outside",), Fraction(32, 50))
    for low, high in combinations(range(2, 15), 2):
        assert cells[low, high].best == (("inside",) if high - low >= 7 else ("outside",))


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.sets(st.sampled_from(DECK), min_size=3))
def test_each_pair_is_counted_from_the_unseen_cards(unseen):
    cells = strategy_cells(unseen=card_set(unseen))
    hands = {tuple(sorted(card.rank for card in hand)) for hand in combinations(unseen, 2)}
    assert {ranks for ranks in cells if len(ranks) == 2} == hands
    for low, high in hands:
        inside = sum(low < card.rank < high for card in unseen)
        outside = sum(not low <= card.rank <= high for card in unseen)
        assert cells[low, high].win == Fraction(max(inside, outside), len(unseen) - 2)


def test_a_mark_shows_on_both_sides_of_the_diagonal():
    html = str(strategy_chart(ENGLISH, marks={(9, 4): Mark("3", "3 <mistakes>")}))
    assert html.count("<mark>3</mark>") == 2
    assert "Outside: 56%. 3 &lt;mistakes&gt;" in html


def test_the_chart_shifts_as_cards_are_seen_and_survives_a_reload():
    driver = settled("")
    assert not driver.html.select("td.moved")
    driver.click("2 of hearts")
    assert driver.html.select_one("td.moved")["title"].startswith("Higher: 48%")
    driver.submit(cards="2s, queen of clubs")
    assert "Cards seen: 3 of 52" in driver.announced[-1]
    assert finding(reloaded(driver)) == finding(driver)
    driver.click("Put them all back")
    assert not driver.html.select("td.moved")


def test_every_card_can_be_seen_and_read_back_in_any_language():
    driver = settled("lang=nb")
    for _ in range(5):
        driver.click("Snu 12")
    assert "52 av 52" in finding(reloaded(driver))
    assert len(driver.html.select("td.gone")) == 14 * 13


def test_a_bad_card_is_named_and_loses_nothing():
    driver = settled("seen=2h")
    driver.submit(cards="3h 1x")
    assert "1x" in driver.notice
    assert "Cards seen: 1 of" in finding(driver)
    assert "zz" in settled("seen=zz").notice


def test_seats_are_exact_under_norwegian_rules():
    driver = settled("study=seats")
    counting = traces(driver)["Counting"]["y"]
    assert (counting[0], counting[7]) == pytest.approx((170873 / 31850, 4.989553))
    assert finding(driver).endswith("4.99 by counting. exact")


def test_swedish_seats_are_shown_as_estimates():
    driver = settled("study=seats&players=4")
    driver.click("Swedish")
    assert "estimate" in finding(settle(driver))
    assert traces(driver)["Counting"]["marker"]["symbol"] == ["circle-open"] * 4
    assert traces(driver)["Guessing"]["marker"]["symbol"] == ["square"] * 4


def test_the_best_calls_are_those_of_the_visitors_deck():
    driver = settled("study=strategy&rules=german&seen=7h")
    assert "Cards seen: 1 of 32" in finding(driver)
    assert "32 cards has no 2♥" in settled("study=strategy&rules=german&seen=2h").text


def test_the_visitors_own_bus_is_offered_where_it_is_solved():
    driver = settled("study=simulation&rules=english&ride=own&trials=100")
    assert f"The exact answer is {23205 / 1798:.2f}" in finding(driver)
    for query in "", "ace=low", "rules=dutch", "bus=line", "restart=keep", "length=10":
        assert "Your own bus" not in Driver(f"?page=lab&study=simulation&{query}").text


@pytest.mark.parametrize("query", ["rules=german", "rules=swedish&questions=none", "game=ladder"])
@pytest.mark.parametrize("study", ["seats", "skill"])
def test_seats_and_skill_open_under_any_rules(study, query):
    assert "Players at the table" in Driver(f"?page=lab&study={study}&{query}").text


def test_ride_lengths_by_restart_rule():
    driver = settled("study=rides")
    assert traces(driver)["Deal anew"]["y"][1] == pytest.approx(1 / 0.0233096725)
    assert traces(driver)["Keep the row"]["y"][1] == pytest.approx(7.21, abs=0.2)
    driver.click("The median")
    assert traces(driver)["Deal anew"]["y"][1] == 30


def test_the_simulation_closes_in_and_repeats_from_its_link():
    driver = settled("study=simulation&ride=up")
    assert traces(driver)["Simulated"]["y"][-1] == pytest.approx(5.662986, abs=0.2)
    first = finding(driver)
    driver.click("Simulate again")
    assert finding(settle(driver)) != first
    assert finding(settle(reloaded(driver))) == finding(driver)


def test_slow_work_shows_progress_stops_and_carries_on():
    driver = Driver("?page=lab&study=simulation&trials=1000000&strategy=guess&ride=7")
    assert driver.html.select_one("progress")["value"] == "0.00"
    driver.act(TIMER)
    late, so_far = driver.message_for(driver.html.select_one(TIMER)), finding(driver)
    driver.click("Stop")
    driver.send(**late)
    assert (driver.html.select(TIMER), finding(driver)) == ([], so_far)
    driver.click("Carry on")
    driver.act(TIMER)
    assert finding(driver) != so_far


def test_stopping_at_once_shows_no_result_of_other_settings():
    driver = settled("study=simulation&trials=100")
    driver.click("Guessing")
    driver.click("Stop")
    assert not driver.html.select(".lab-finding")


def test_a_step_that_fails_stops_the_work():
    work = RunningWork((), (1 / 0 for _ in "x"), None)
    with pytest.raises(ZeroDivisionError):
        work.advance()
    assert work.stopped


def test_holding_pays_on_the_bottom_row_and_has_its_risk_estimated():
    driver = Driver("?page=lab&study=pyramid")
    assert "on 5 of the 14" in finding(driver)
    assert "Against opponents who count" in driver.text


def test_the_bluff_equilibrium():
    figures = [each.get_text() for each in settled("study=bluff").html.select(".stats dd")]
    assert figures == ["23.9%", "1/3", "1/4"]


def test_skill_is_an_estimate_and_far_from_half():
    driver = Driver("?page=lab&study=skill")
    driver.act(TIMER)
    assert "estimate" in finding(driver)
    assert traces(driver)["Own misses"]["y"][0] < 15


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["game=ride&length=2", "pyramid=bluff&rows=7", "game=pub"])
def test_every_study_opens_whatever_the_address_holds(language, rules):
    odd = "players=99&seed=-1&trials=1e99&strategy=optimal&set=x&hand=0&matching=9&ride=11"
    for name in [*STUDIES, "unknown"]:
        driver = Driver(f"?page=lab&lang={language}&study={name}&{rules}&{odd}")
        assert (driver.notice, len(driver.html.select(".lab-result"))) == ("", 1)


def test_the_notebook_strategy_chart():
    pairs, strip = lab.strategy_chart("ruter 2", lang="nb").data
    assert (len(pairs.z), len(pairs.z[0]), pairs.text[0][12]) == (13, 13, "I 90")
    assert strip.text[0][6] == "<b>[↑ 48]</b>"
    assert lab.strategy_chart(ace="low").data[0].x[0] == "A"


def test_the_other_notebook_charts():
    guess, basic, _ = lab.seat_chart(2).data
    assert (guess.y[0], basic.y[1]) == pytest.approx((5691 / 850, 3527 / 650))
    assert lab.ride_chart(measure="nine_in_ten").data[0].y[1] == 98
    _, simulated, exact = lab.convergence_chart(500, strategy="basic", seed=1).data
    assert (simulated.x[-1], exact.y[0]) == (500, pytest.approx(7796880 / 167767))
    assert len(lab.convergence_chart(1, restart="keep").data) == 2


@pytest.mark.parametrize(
    "draw",
    [
        lambda: lab.convergence_chart(10**12),
        lambda: lab.convergence_chart(length=500),
        lambda: lab.seat_chart(14),
        lambda: lab.seat_chart(10, rules="swedish"),
        lambda: lab.ride_chart("best"),
        lambda: lab.ride_chart(measure="mode"),
        lambda: lab.strategy_chart("2h 2h"),
        lambda: lab.strategy_chart(lang="de"),
    ],
)
def test_absurd_charts_are_refused(draw):
    with pytest.raises(InputError):
        draw()


def test_a_long_ride_can_be_stopped_before_it_is_over(monkeypatch):
    monkeypatch.setattr(ride_studies, "_worked_out", {})
    monkeypatch.setattr(ride_studies, "LENGTHS", [7])
    sizes = [len(table) for _, table in ride_studies.length_steps("basic")]
    assert sizes.count(2) > 10
    assert sizes[-1] == 3


def test_skill_comes_a_few_games_at_a_time_and_ends_the_same(monkeypatch):
    options = {"trials": 200, "seed": 1, "length": 5, "restart": "keep"}
    whole = skill.skill_share(**options)
    monkeypatch.setattr(skill, "SECONDS_A_STEP", 0)
    steps = list(skill.skill_steps(**options))
    assert steps[0].trials < 10
    assert all(0 <= step.own.low <= step.own.high <= 1 for step in steps)
    assert steps[-1] == whole


def test_the_counts_are_compared_by_seat():
    driver = settled("study=seats&lang=en")
    driver.click("Counts")
    settle(driver)
    assert "red-black count 54%, high-low count 18% and suit count 94%. exact" in finding(driver)
    lines = traces(driver)
    assert lines["Red-black count"]["y"][3] == pytest.approx(5.286946, abs=1e-3)
    assert lines["Suit count"]["y"][7] == pytest.approx(5.017052, abs=1e-3)
    driver.click("Strategies")
    assert "by guessing" in finding(settle(driver))


def test_the_counts_are_compared_on_rides(monkeypatch):
    monkeypatch.setattr(ride_studies, "LENGTHS", range(6, 7))
    driver = settled("study=rides&compare=counts&lang=en")
    attempts = {name: line["y"][0] for name, line in traces(driver).items()}
    assert attempts["Simple rule"] > attempts["Red-black count"] + 10 > attempts["Counting"] + 10
    assert "estimate" in finding(driver)
    driver.click("Deal anew")
    assert finding(settle(driver)).endswith(
        "46 attempts by the simple rule, 43 by the best of the counts, and 43 with every card"
        " recalled. exact"
    )
