import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from busstur.cards import FULL_DECK
from busstur.simulate.chance import Chance, nth_card
from busstur.simulate.estimates import Mean, share, student_95


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (0, 500), (3, 10), (500, 500)])
def test_a_share_has_wilsons_interval(hits, trials):
    estimate, expected = share(hits, trials), stats.binomtest(hits, trials)
    assert (estimate.low, estimate.high) == pytest.approx(expected.proportion_ci(method="wilson"))


@pytest.mark.parametrize("freedom", [1, 99, 100, 10**6])
def test_students_t(freedom):
    assert student_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-5)


@given(st.lists(st.lists(st.integers(0, 1000)), min_size=1).filter(any))
def test_a_mean_is_the_same_in_any_batches(batches):
    mean, values = Mean(), [value for batch in batches for value in batch]
    for batch in batches:
        mean.add(batch)
    estimate = mean.estimate()
    assert estimate.value == pytest.approx(np.mean(values), abs=1e-9)
    assert mean.squares == pytest.approx(np.var(values) * len(values), abs=1e-6)
    assert estimate.low <= estimate.value < estimate.high


@pytest.mark.parametrize("trials", [1, 100, 1000])
def test_intervals_cover_a_skewed_mean(trials):
    covered = 0
    for rides in np.random.default_rng(1).geometric(1 / 40, (2000, trials)):
        mean = Mean(least=1)
        mean.add(rides)
        estimate = mean.estimate()
        covered += estimate.low <= 40 <= estimate.high
    assert 0.925 < covered / 2000 < 0.97


@given(st.integers(1, FULL_DECK))
def test_every_card_of_a_set_has_its_number(cards):
    places = [place for place in range(52) if cards >> place & 1]
    assert nth_card(np.full(len(places), cards), np.arange(len(places))).tolist() == places


def test_draws_and_tosses_are_fair():
    chance = Chance(1)
    assert stats.chisquare(np.bincount(chance.draw(np.full(10**5, FULL_DECK)))).pvalue > 0.001
    picks = np.bincount(chance.pick(np.full(10**5, 0b1101, np.uint8)))
    assert picks[1] == 0
    assert stats.chisquare(picks[[0, 2, 3]]).pvalue > 0.001


def test_the_quick_draws_are_fair_too():
    chance = Chance(1)
    assert stats.chisquare(np.bincount(chance.small(47, 10**6))).pvalue > 0.001
    picks = chance.pick_of_two(np.repeat(np.uint8([1, 2, 3]), 10**5)).reshape(3, -1)
    assert picks.mean(axis=1) == pytest.approx([0, 1, 0.5], abs=0.005)


@pytest.mark.parametrize("tables", [10, 5000])
def test_every_order_is_dealt_equally_often(tables):
    chance, cards = Chance(1), np.full(tables, 1 << 51 | 1 << 13 | 1)
    dealt = np.hstack([chance.deal(cards, 2) for _ in range(5000 // tables)])
    orders, counts = np.unique(dealt.T, axis=0, return_counts=True)
    assert orders.tolist() == [[0, 13], [0, 51], [13, 0], [13, 51], [51, 0], [51, 13]]
    assert stats.chisquare(counts).pvalue > 0.001
