from itertools import product

import pytest
from bs4 import BeautifulSoup

from busstur import house_rules
from busstur.i18n import ENGLISH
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
    ("length", "restart", "growing", "drivers"),
    list(product((1, 5, 10), ("redeal", "keep", "discard"), (False, True), (1, 2))),
)
def test_no_bus_is_called_exact_unless_it_is(length, restart, growing, drivers):
    found = lines(game="ride", length=length, restart=restart, growing=growing, drivers=drivers)
    exact = found[0].endswith("exact")
    assert exact == (restart == "redeal" and not growing and length < 10)
    if exact and drivers == 2:
        assert found[-1].startswith("These figures are for one driver")
