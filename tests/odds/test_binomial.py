from fractions import Fraction
from itertools import product

import pytest

from busstur.odds.binomial import Binomial, margin_of_error

GUESS = Fraction(8, 17)


def test_the_exact_chances_are_those_of_every_list_of_calls():
    lists = list(product(range(4), repeat=5))
    for hits in range(6):
        count = sum(calls.count(0) == hits for calls in lists)
        assert Binomial(5, Fraction(1, 4)).exactly(hits) == Fraction(count, len(lists))


@pytest.mark.parametrize("trials", [1, 2, 20, 600, 12_000, 100_000])
@pytest.mark.parametrize("chance", [GUESS, Fraction(1, 2), Fraction(1, 20)])
def test_both_tails_agree_with_scipy(trials, chance):
    stats = pytest.importorskip("scipy.stats")
    ours, theirs = Binomial(trials, chance), stats.binom(trials, float(chance))
    curve = stats.norm(theirs.mean(), theirs.std())
    near = ours.around_mean(6)
    for hits in {0, trials, int(ours.mean), *near[:: len(near) // 7 + 1]}:
        assert ours.at_least(hits) == pytest.approx(theirs.sf(hits - 1), rel=1e-8, abs=1e-300)
        assert ours.normal_at_least(hits) == pytest.approx(curve.sf(hits - 0.5), abs=1e-12)
        assert ours.normal_density(hits) == pytest.approx(curve.pdf(hits))


def test_the_margin_is_the_textbooks():
    assert margin_of_error(320, 400) == pytest.approx(0.0392)
    assert margin_of_error(0, 10) == 0
