import json
import math
import signal
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from itertools import islice, pairwise, product

import numpy as np
import pytest

from busstur import InputError, bus_steps, simulate_bus
from busstur.cards import DECKS
from busstur.odds.bus import first_try
from busstur.odds.climb import climbs
from busstur.odds.duration import Duration
from busstur.rules import PyramidBus, RowBus
from busstur.rules.questions import Ranking
from busstur.rules.strategies import STRATEGIES
from busstur.simulate.deals import RideBatch, cut_into_rides, openings
from busstur.simulate.driver import Driver
from tests.marks import needs_a_system
from tests.simulate.close import assert_close


def test_keep():
    assert_close(simulate_bus(restart="keep", trials=50_000, seed=1).attempts, 7.21, 0.01)


def test_discard():
    assert_close(
        simulate_bus(length=4, restart="discard", trials=50_000, seed=1).attempts, 11.83, 0.04
    )


def test_growing():
    rides = simulate_bus(growing=True, trials=30_000, seed=1)
    assert_close(rides.finish, 0.047, 0.001)
    assert_close(rides.first_try, 0.0233096725)
    assert len(rides.lengths.counts) - 1 == 52 - 6 + 1


def test_the_swedish_bus():
    rides = simulate_bus("swedish", trials=300_000, seed=1)
    assert_close(rides.first_try, 66 / 455)
    assert_close(rides.attempts, 5.662986)
    assert_close(rides.penalties, 11.657465)
    assert rides.lengths.chances(30) == pytest.approx(
        climbs(PyramidBus(), DECKS[52]).chances(30), abs=0.003
    )
    assert_close(simulate_bus("swedish", restart="redeal", seed=1).penalties, 1945 / 132)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("length", "ace"), list(zip(range(1, 7), ["high", "low"] * 3, strict=True))
)
def test_redeal_agrees_with_the_solver(strategy, length, ace):
    chance = float(first_try(length, strategy, Ranking(ace=ace)))
    rides = simulate_bus(length=length, ace=ace, strategy=strategy, trials=20_000, seed=length)
    assert_close(rides.first_try, chance)
    assert_close(rides.attempts, 1 / chance)
    assert_close(rides.penalties, 1 / chance - 1)


@pytest.mark.parametrize("strategy", ["guess", "basic"])
def test_the_longest_bus_agrees_with_the_solver(strategy):
    rides = simulate_bus(length=10, strategy=strategy, trials=2000, seed=1)
    assert_close(rides.attempts, float(1 / first_try(10, strategy)))


@pytest.mark.parametrize(("strategy", "ace"), list(product(STRATEGIES, ["high", "low"])))
def test_the_table_of_openings_is_exact(strategy, ace):
    opened = openings(Driver(strategy, Ranking(ace=ace), RowBus(length=3)))
    assert Fraction(len(opened.unseen), opened.ways) == first_try(3, strategy, Ranking(ace=ace))


def test_median_and_tail():
    exact, lengths = Duration.geometric(first_try(6)), simulate_bus(seed=2).lengths
    for share in 0.5, 0.9, 0.99:
        assert_close(lengths.quantile_estimate(share), exact.quantile(share))
    assert lengths.median == 30
    assert lengths.more_than(100) == pytest.approx(exact.more_than(100), abs=0.004)
    assert sum(lengths.chances(5000)) == pytest.approx(1)


def test_two_drivers_on_one_card():
    rides = simulate_bus(length=1, drivers=2, strategy="guess", seed=1)
    assert_close(rides.attempts, 2)
    assert_close(rides.longer_ride, 8 / 3)


def test_a_ride_may_span_batches():
    def deals(*rows):
        attempts, finished = np.array(rows).T
        return RideBatch(attempts, attempts * 10, finished.astype(bool))

    batches = [deals((2, 1), (3, 0)), deals((4, 0)), deals((1, 1), (5, 1))]
    rides = list(cut_into_rides(batches))
    assert [each.attempts.tolist() for each in rides] == [[2], [], [8, 5]]
    assert rides[-1].penalties.tolist() == [80, 50]


@pytest.mark.parametrize("bus", [{}, {"restart": "keep"}, {"restart": "discard"}, {"growing": 1}])
def test_steps_close_in_on_the_seeded_result(bus):
    steps = list(bus_steps(trials=3000, seed=5, **bus))
    assert (steps[0].trials, steps[-1].trials) == (1, 3000)
    assert all(a.trials < b.trials for a, b in pairwise(steps))
    assert all(step.lengths.rides == step.trials for step in steps)
    assert steps[-1].as_json() == simulate_bus(trials=3000, seed=5, **bus).as_json()
    assert steps[-1].figures() != simulate_bus(trials=3000, seed=6, **bus).figures()
    for figure in steps[0].figures().values():
        assert figure.low <= figure.value <= figure.high < math.inf
        assert figure.low < figure.high


def test_an_unseeded_run_tells_its_seed():
    rides = simulate_bus(trials=100)
    assert simulate_bus(trials=100, seed=rides.seed).as_json() == rides.as_json()


def test_a_huge_run_can_be_left_early():
    assert len(list(islice(bus_steps(trials=100_000_000, seed=1), 30))) == 30


def test_memory_does_not_grow_with_the_trials():
    def peak(trials):
        tracemalloc.start()
        simulate_bus(length=2, trials=trials, seed=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(5_000_000) < 1.2 * peak(500_000)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"trials": 0}, "trials"),
        ({"trials": 10**30}, "trials"),
        ({"trials": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"length": 11}, "length"),
        ({"strategy": "lucky"}, "lucky"),
        ({"strategy": "optimal", "length": 10}, "optimal"),
        ({"strategy": "optimal", "restart": "keep"}, "optimal"),
        ({"strategy": "guess", "length": 10, "trials": 10**7}, "at most"),
        ({"bus": "pyramid", "restart": "keep"}, "keep"),
    ],
)
def test_refused_before_any_work(asked, cause):
    with pytest.raises(InputError, match=cause):
        bus_steps(**asked)


def test_json_is_the_same_in_every_language(run):
    command = "simulate", "bus", "--trials", 2000, "--seed", 3, "--json"
    status, out, err = run(*command)
    assert (status, err) == (0, "")
    assert run(*command, "--lang", "sv")[1] == out
    for name in "first_try", "attempts", "penalties":
        assert json.loads(out)[name].keys() == {"value", "interval", "trials"}
    assert json.loads(run(*command, "--growing")[1])["finish"]["trials"] == 2000


def test_a_rule_file_keeps_its_growing_bus(run, tmp_path):
    (tmp_path / "ours.toml").write_text("growing = true")
    _, out, _ = run("simulate", "bus", "--trials", 10, "--rules", tmp_path / "ours.toml")
    assert "ever finish" in out


def test_the_command_speaks_norwegian(run):
    _, out, _ = run("simulate", "bus", "--trials", 500, "--rules", "swedish", "--lang", "nb")
    assert "500 simulerte turer" in out


@pytest.mark.parametrize("bad", ["--trials 0", "--trials x", "--trials 9 --length 0", ""])
def test_bad_input_is_a_line_or_two(run, bad):
    status, out, err = run("simulate", "bus", *bad.split())
    assert (status, out) == (2, "")
    assert 1 <= len(err.splitlines()) <= 2


def test_ctrl_c_gives_the_estimate_so_far(run, monkeypatch):
    def interrupted(*arguments, **options):
        for step in bus_steps(*arguments, **options):
            if step.trials > 1000:
                signal.raise_signal(signal.SIGINT)
            yield step

    monkeypatch.setattr("busstur.simulate.bus.bus_steps", interrupted)
    before = signal.getsignal(signal.SIGINT)
    _, out, err = run("simulate", "bus", "--trials", 10**8, "--json")
    assert 1000 < json.loads(out)["attempts"]["trials"] < 2000
    assert "Stopped after" in err
    assert signal.getsignal(signal.SIGINT) is before


@needs_a_system
def test_a_run_does_not_load_scipy():
    code = "import busstur, sys; busstur.simulate_bus(trials=100).as_json(); print(*sys.modules)"
    assert "scipy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_the_groups_help_is_translated(run):
    status, out, _ = run("simulate", "--help", "--lang", "sv")
    assert status == 0
    assert "Åk buss många gånger" in out
