import pytest

from busstur import house_rules
from busstur.forecast import _from_one_attempt, ladder_forecast, ride_forecast, seat_forecast
from busstur.solve import exact_bus
from tests.simulate.close import assert_close


def test_all_that_bears_on_a_ride_is_told_apart():
    changes = {}, {"deck": 32}, {"deck": 32, "ties": "inclusive"}
    found = [ride_forecast(house_rules(length=4, **each)).figures["first_try"] for each in changes]
    assert [each.value for each in found[:2]] == pytest.approx([788 / 12495, 160 / 2697])
    assert found[2].value > found[1].value


def test_one_attempt_tells_what_the_solver_does():
    rules = house_rules(deck=36, length=4, bus_questions="inside-outside,suit", bus_penalty="place")
    estimates = _from_one_attempt(rules.bus, rules.ranking, "counting")
    for name, figure in exact_bus(rules).figures.items():
        assert_close(estimates[name], figure.value)
        assert estimates[name].high - estimates[name].low < 0.05 * figure.value


def test_seats_follow_the_deck_and_the_list():
    asked = {"questions": "colour,higher-lower", "ties": "single", "deck": 32}
    first, _ = seat_forecast(house_rules(**asked), 2)
    assert first.value == pytest.approx(1 / 2 + 2 * 9 / 31)
    assert [seat.value for seat in seat_forecast(house_rules("swedish", questions=[]), 3)] == [0, 0]


def test_the_ladder():
    assert ladder_forecast(house_rules(game="ladder", ties="inclusive")).value == 18019 / 12495
