from fractions import Fraction as F

import numpy as np
import pytest

from busstur import simulate_bus, solve_bus
from busstur.odds.duration import Duration
from busstur.simulate.ride_results import RideLengths

stats = pytest.importorskip("scipy.stats")
pytestmark = pytest.mark.filterwarnings("error")
SHARES = [0, 1e-9, 0.1, 0.5, 0.9, 0.999999]


def test_alike_attempts_are_scipys_geometric():
    ride = solve_bus(length=4).lengths.distribution
    assert (ride.dist.name, ride.mean()) == ("geom", pytest.approx(12495 / 788))


@pytest.mark.parametrize("p", [F(1, 3), F(1, 6339)])
def test_a_chain_of_alike_attempts_equals_the_geometric(p):
    ride = Duration((p, (1 - p) * p), (F(0), (1 - p) ** 2)).distribution
    reference = stats.geom(float(p))
    attempts = np.array([[-1, 0, 1, 2], [7, 300, 50_000, 1e30]])
    for name in "pmf", "cdf", "sf":
        assert getattr(ride, name)(attempts) == pytest.approx(getattr(reference, name)(attempts))
        assert getattr(ride, name)(3) == pytest.approx(getattr(reference, name)(3))
    assert (ride.pmf(2.5), ride.cdf(2.5), ride.cdf(np.inf)) == (0, ride.cdf(2), 1)
    assert ride.ppf(SHARES).tolist() == reference.ppf(SHARES).tolist()
    assert ride.stats("mvsk") == pytest.approx(reference.stats("mvsk"))
    assert (ride.expect(), ride.entropy()) == pytest.approx((1 / p, reference.entropy()))


def test_the_swedish_ride():
    lengths = solve_bus("swedish").lengths
    ride, attempts = lengths.distribution, np.arange(1, 400)
    assert (ride.pmf(1), ride.mean()) == pytest.approx((66 / 455, 5.662986))
    assert ride.var() == pytest.approx(ride.pmf(attempts) @ (attempts - 5.662986) ** 2)
    assert ride.cdf(attempts) == pytest.approx(ride.pmf(attempts).cumsum())
    assert (ride.median(), ride.ppf(0.9)) == (lengths.median, lengths.quantile(0.9))
    drawn = np.bincount(np.minimum(ride.rvs(20_000, random_state=1), 20))[1:]
    expected = 20_000 * np.append(ride.pmf(range(1, 20)), ride.sf(19))
    assert stats.chisquare(drawn, expected).pvalue > 0.001


def test_a_line_takes_one_attempt():
    ride = solve_bus(bus="line").lengths.distribution
    assert (ride.mean(), ride.var(), ride.ppf(0.5), ride.rvs(), ride.sf(1)) == (1, 0, 1, 1, 0)
    assert ride.pmf([0, 1, 2]).tolist() == [0, 1, 0]


def test_simulated_rides_have_their_observed_shares():
    rides = np.array([1, 3, 3, 3, 4, 9, 700, 700, 5000, 90_000])
    ride, attempts = RideLengths().plus(rides).distribution, [0, 1, 2, 3, 3.5, 700, 90_000, 10**6]
    assert ride.pmf(attempts).tolist() == [np.mean(rides == n) for n in attempts]
    assert ride.cdf(attempts).tolist() == [np.mean(rides <= n) for n in attempts]
    assert ride.sf(attempts).tolist() == [np.mean(rides > n) for n in attempts]
    assert ride.ppf(np.arange(1, 11) / 10).tolist() == rides.tolist()
    assert ride.stats("mvs") == pytest.approx((rides.mean(), rides.var(), stats.skew(rides)))
    assert ride.expect(np.log) == pytest.approx(np.log(rides).mean())
    assert set(ride.rvs(500, random_state=1)) == set(rides)


def test_a_ride_that_outgrows_the_deck_counts_with_the_attempts_it_got():
    rides = simulate_bus(growing=True, trials=500, seed=1)
    ride = rides.lengths.distribution
    assert ride.mean() == pytest.approx(float(rides.attempts))
    assert ride.pmf(1) == float(rides.first_try)
    assert ride.cdf(ride.support()[1] - 1) == float(rides.finish)
