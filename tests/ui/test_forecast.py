import pytest
from bs4 import BeautifulSoup

from busstur import house_rules
from busstur.base.i18n import ENGLISH
from busstur.ui.kit.forecast import rules_forecast


def lines(rules="norwegian", players=4, **options):
    html = rules_forecast(ENGLISH, house_rules(rules, **options), players)
    return [line.get_text().strip() for line in BeautifulSoup(str(html), "html.parser")("li")]


def test_the_usual_rules_are_forecast_exactly():
    ride, cost, seats = lines(players=8)
    assert ride == "Half of all rides take 30 attempts or more; one in ten takes 98 or more. exact"
    assert "41.9 (exact)" in cost
    assert seats.endswith("5.4 penalties on average, and the last seat 5.0. exact")


def test_the_swedish_ride_is_exact_and_its_seats_are_not():
    _, cost, seats = lines("swedish")
    assert "11.7 (exact)" in cost
    assert "estimate" in seats


def test_it_warns_that_most_growing_rides_never_finish_only_where_that_is_so():
    assert lines(growing=True)[0].startswith("Most growing rides never finish")
    assert lines(growing=True, restart="keep", game="ride", length=1)[0].startswith("About")


def test_the_pub_game_has_turns_and_no_ride():
    [turns] = lines(game="pub", players=1)
    assert turns.startswith("Half of all games take 11 turns")


def test_an_impossible_table_still_gets_its_ride():
    assert lines("swedish", players=12) == lines("swedish")[:-1]


@pytest.mark.parametrize(
    ("rules", "options", "facts"),
    [
        ("english", {}, ["exact", "25.3 (exact)", "exact"]),
        ("dutch", {}, ["trials", "(estimate", "exact"]),
        ("swedish", {"bus": "line", "questions": []}, ["22.4 (exact)"]),
        ("norwegian", {"game": "ladder", "ties": "inclusive"}, ["1.44 points on average. exact"]),
        ("german", {"game": "ride"}, ["exact", "(exact)"]),
        ("german", {"game": "ride", "restart": "keep"}, ["trials", "(estimate"]),
        ("german", {"game": "ride", "growing": True}, ["trials"]),
    ],
)
def test_every_kind_of_game_has_its_lines_and_tells_exact_from_simulated(rules, options, facts):
    found = lines(rules, **options)
    assert [fact for fact, line in zip(facts, found, strict=True) if fact not in line] == []


def test_a_ride_that_is_too_long_to_forecast_gets_no_figure():
    [line] = lines(game="ride", bus_questions="suit", length=10, restart="discard")
    assert "too long to forecast" in line


@pytest.mark.parametrize("restart", ["discard", "redeal"])
def test_one_drivers_figures_are_not_passed_off_as_those_of_two(restart):
    found = lines(game="ride", length=10, drivers=2, restart=restart)
    assert found[-1].startswith("These figures are for one driver")
