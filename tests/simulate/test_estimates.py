import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.special import MANY_TRIALS, MUCH_FREEDOM
from busstur.cards import FULL_DECK
from busstur.odds.arrays.chance import Chance, nth_card
from busstur.simulate.estimates import Mean, share, student_95
from busstur.simulate.ride_results import RideLengths
from busstur.simulate.skill import explained_share


@pytest.fixture
def stats():
    return pytest.importorskip("scipy.stats")


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (0, 500), (3, 10), (500, 500)])
def test_a_share_has_wilsons_interval(hits, trials, stats):
    estimate, expected = share(hits, trials), stats.binomtest(hits, trials)
    assert (estimate.low, estimate.high) == pytest.approx(expected.proportion_ci(method="wilson"))


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 29, MUCH_FREEDOM - 1, MUCH_FREEDOM, 10**6])
def test_students_t(freedom, stats):
    assert student_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-10)


@pytest.mark.parametrize("trials", [2, 30, 2 * MANY_TRIALS])
def test_a_mean_has_the_interval_of_scipys_t_test(trials, stats):
    mean, values = Mean(least=-np.inf), np.random.default_rng(1).geometric(1 / 40, trials)
    mean.add(values)
    estimate, expected = mean.estimate(), stats.ttest_1samp(values, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected)


def test_equal_values_leave_room_for_what_was_not_met(stats):
    mean = Mean(most=1)
    mean.add([0] * 20)
    expected = stats.binomtest(0, 20, alternative="less").proportion_ci()
    assert mean.estimate().high == pytest.approx(expected.high)


@pytest.mark.parametrize("share", [0.5, 0.9, 0.99999])
@pytest.mark.parametrize("rides", [5, 6, 35, 36, 1000, MANY_TRIALS, 400_000])
def test_a_quantile_has_the_interval_of_scipys_quantile_test(rides, share, stats):
    attempts = np.arange(1, rides + 1)
    estimate = RideLengths().plus(attempts).quantile_estimate(share)
    expected = stats.quantile_test(attempts.astype(float), p=share).confidence_interval()
    if np.isnan(expected).any():
        assert estimate is None
    else:
        off = int(rides >= MANY_TRIALS)
        assert (estimate.low, estimate.high) == pytest.approx(expected, abs=off)


def test_skill_is_the_omega_squared_of_scipys_anova(stats):
    scores = np.random.default_rng(1).poisson([4, 5, 7], (200, 3))
    sums = np.stack([np.ones_like(scores), scores, scores**2], axis=-1).astype(float)
    beyond_luck = 2 * (stats.f_oneway(*scores.T).statistic - 1)
    assert float(explained_share(sums, 200)) == pytest.approx(beyond_luck / (beyond_luck + 600))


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
    sets = np.full(len(places), cards, np.int64)
    assert nth_card(sets, np.arange(len(places))).tolist() == places


def test_draws_and_tosses_are_fair(stats):
    chance = Chance(1)
    assert stats.chisquare(np.bincount(chance.draw(np.full(10**5, FULL_DECK)))).pvalue > 0.001
    picks = np.bincount(chance.pick(np.full(10**5, 0b1101, np.uint8)))
    assert picks[1] == 0
    assert stats.chisquare(picks[[0, 2, 3]]).pvalue > 0.001


def test_the_quick_draws_are_fair_too(stats):
    chance = Chance(1)
    assert stats.chisquare(np.bincount(chance.small(47, 10**6))).pvalue > 0.001
    picks = chance.pick_of_two(np.repeat(np.uint8([1, 2, 3]), 10**5)).reshape(3, -1)
    assert picks.mean(axis=1) == pytest.approx([0, 1, 0.5], abs=0.005)


@pytest.mark.parametrize("tables", [10, 5000])
def test_every_order_is_dealt_equally_often(tables, stats):
    chance, cards = Chance(1), np.full(tables, 1 << 51 | 1 << 13 | 1)
    dealt = np.hstack([chance.deal(cards, 2) for _ in range(5000 // tables)])
    orders, counts = np.unique(dealt.T, axis=0, return_counts=True)
    assert orders.tolist() == [[0, 13], [0, 51], [13, 0], [13, 51], [51, 0], [51, 13]]
    assert stats.chisquare(counts).pvalue > 0.001
