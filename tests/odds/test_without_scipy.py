import sys

import pytest

from busstur import InputError, solve_bus, solve_questions
from busstur.base.special import ways


@pytest.fixture(autouse=True)
def no_scipy(monkeypatch):
    for name in "scipy", "scipy.special":
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, "busstur.odds.attempt_distributions", raising=False)


def test_hands_are_still_counted():
    counted = [ways.__wrapped__(52, drawn) for drawn in (-1, 0, 5, 26, 53)]
    assert counted == [0, 1, 2_598_960, 495_918_532_948_104, 0]


@pytest.mark.parametrize("solved", [lambda: solve_bus(length=2).lengths, solve_questions])
def test_a_distribution_says_what_it_needs(solved):
    with pytest.raises(InputError, match="needs SciPy"):
        _ = solved().distribution
