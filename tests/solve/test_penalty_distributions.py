"""A seat's penalties as a SciPy distribution."""

import pytest

from busstur import (
    simulate_questions,
    solve_questions,
)
from tests.solve.strategies import counting

pytest.importorskip("scipy")


@pytest.mark.parametrize(
    ("options", "is_exact"),
    [
        ({"deck": 32}, True),
        ({"deck": 32, "strategy": "guess", "ties": "redraw"}, True),
        ({"deck": 32, "strategy": "basic", "seat": 3}, True),
        ({"seat": 2}, False),
        ({"strategy": counting, "seat": 2, "trials": 50}, False),
    ],
)
def test_a_seats_distribution_has_its_mean(options, is_exact):
    solved = solve_questions(**options)
    assert solved.distribution_is_exact == is_exact
    assert solved.distribution.mean() == pytest.approx(solved.penalties.value)
    assert solved.distribution.cdf(100) == 1


def test_a_distribution_has_the_counted_chances():
    solved = solve_questions(questions="colour, suit", stakes=[1, 2], strategy="guess")
    assert solved.distribution.pmf(range(4)) == pytest.approx([1 / 8, 1 / 8, 3 / 8, 3 / 8])


def test_a_simulated_seat_has_a_distribution():
    seat = simulate_questions(players=2, trials=500, seed=1).seats[1]
    assert seat.distribution.mean() == pytest.approx(seat.penalties.value)
    assert set(seat.distribution.rvs(size=20, random_state=1)) <= set(seat.counts)
