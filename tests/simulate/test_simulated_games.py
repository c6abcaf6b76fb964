"""Whole bot games against figures that were worked out independently."""

import json

import pytest

from busstur import InputError, simulate_games


def near(estimate, figure):
    return abs(estimate.value - figure) < estimate.high - estimate.low


def test_own_penalties_by_strategy():
    results = simulate_games(["counting", "guess"], 600, seed=1, length=5, restart="keep")
    assert near(results.own[0], 170873 / 31850)
    assert near(results.own[1], 5691 / 850)
    assert results.drives[0].high < results.drives[1].low


@pytest.mark.parametrize(
    ("options", "penalties"),
    [
        ({"restart": "keep"}, 7.21 - 1),
        ({"restart": "discard", "length": 4}, 11.83 - 1),
        ({"length": 4}, 12495 / 788 - 1),
        ({"bus": "pyramid", "restart": "discard"}, 11.657465),
        ({"bus": "pyramid", "restart": "redeal"}, 1945 / 132),
    ],
)
def test_a_lone_ride(options, penalties):
    assert near(simulate_games(1, 600, seed=1, game="ride", **options).penalties[0], penalties)


def test_optimal_plays_where_it_is_solved_and_is_refused_elsewhere():
    results = simulate_games(1, 300, seed=1, game="ride", length=2, strategy="optimal")
    assert near(results.penalties[0], 221 / 80 - 1)
    with pytest.raises(InputError, match="optimal needs"):
        simulate_games(2, 1, strategy="optimal", restart="keep")


def test_the_command_gives_the_same_json_for_the_same_seed(run):
    command = "simulate", "game", "--players", 3, "--trials", 30, "--seed", 5, "--json"
    status, out, _ = run(*command)
    assert (status, out) == run(*command, "--lang", "sv")[:2]
    answer = json.loads(out)
    assert sum(seat["value"] for seat in answer["drives"]) == pytest.approx(1)
    assert [seat["trials"] for seat in answer["penalties"]] == [30] * 3


def test_the_command_names_each_seats_strategy(run):
    _, out, _ = run("simulate", "game", "--players", 2, "--trials", 3, "--strategy", "Guess, basic")
    assert "1 (guessing)" in out
    assert "2 (simple rule)" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 14 --trials 1", "13"),
        ("--players 10 --trials 1 --rules swedish", "9 players"),
        ("--players 4 --trials 0", "trials"),
        ("--players 4 --trials 10000000000", "trials"),
        ("--players 4 --trials 1 --strategy luck", "luck"),
        ("--players 4 --trials 1 --strategy guess,basic", "one for each"),
    ],
)
def test_the_command_refuses_bad_input(run, arguments, cause):
    status, out, error = run("simulate", "game", *arguments.split())
    assert (status, out, cause in error) == (2, "", True)


@pytest.mark.parametrize("language", ["nb", "sv"])
@pytest.mark.parametrize(
    "command",
    [
        "solve bus --length 3",
        "solve bus --rules swedish",
        "simulate bus --restart keep --trials 5",
        "simulate game --players 2 --trials 2",
    ],
)
def test_people_are_not_shown_raw_option_names(run, command, language):
    status, out, _ = run(*command.split(), "--lang", language)
    assert status == 0
    assert not [raw for raw in ("redeal", "discard", "keep", "counting") if raw in out]
