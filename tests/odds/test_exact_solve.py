import json
import subprocess
import sys
from fractions import Fraction as F

import pytest

from busstur import InputError, house_rules, save_rules, solve_bus, solve_ladder, solve_questions
from busstur.base.quantity import Estimate, Exact
from busstur.odds.bus import first_try
from busstur.odds.questions import question_odds
from busstur.simulate.bus import simulate_bus
from busstur.simulate.questions import simulate_questions
from tests.marks import needs_a_system


@pytest.fixture
def solve(run):
    def solve(line):
        status, out, err = run("solve", *line.split(), "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return solve


def near(estimate, value):
    """Within twice the 95% margin, which an honest estimate misses once in ten thousand."""
    return abs(estimate.value - value) <= estimate.high - estimate.low


def test_questions_as_json(solve):
    answer = solve("questions")
    assert [win["exact"] for win in answer["win"]] == ["1/2", "160/221", "296/425", "13/49"]
    assert answer["penalties"] == {"value": 170873 / 31850, "exact": "170873/31850"}
    assert solve("questions --seat 8")["penalties"]["value"] == pytest.approx(4.989553, abs=5e-7)
    assert solve("questions --strategy BASIC --ace low")["penalties"]["exact"] == "3527/650"
    assert solve("questions --ties redraw")["win"][1]["exact"] == "10/13"


@pytest.mark.parametrize("ties", ["double", "redraw"])
@pytest.mark.parametrize("strategy", ["basic", "optimal"])
def test_every_norwegian_seat_is_exact(ties, strategy):
    for seat in range(1, 14):
        solved = solve_questions(seat=seat, strategy=strategy, ties=ties)
        assert all(isinstance(figure, Exact) for figure in (*solved.win, solved.penalties))


def test_a_swedish_seat_is_simulated_where_it_must_be(solve, run):
    line = "questions --rules swedish --seat 2 --players 4"
    answer = solve(line)
    assert answer["win"][0]["exact"] == "26/51"
    assert all(set(win) == {"value", "interval", "trials"} for win in answer["win"][2:])
    assert answer == solve(line) != solve(line + " --seed 1")
    assert "simulated" in run("solve", *line.split())[1]


@pytest.mark.parametrize(
    ("rules", "players", "strategy"),
    [
        (house_rules(ties="redraw"), 13, "counting"),
        (house_rules("swedish", ties="double"), 9, "counting"),
        (house_rules("swedish", pyramid="none"), 13, "basic"),
        (house_rules("dutch", deck=32, ties="redraw"), 2, "counting"),
    ],
)
def test_the_simulated_table_agrees(rules, players, strategy):
    table = simulate_questions(rules, players, strategy=strategy, trials=50_000, seed=4)
    for seat, estimate in enumerate(table.seats, 1):
        for place, win in enumerate(estimate.win):
            assert near(win, question_odds(place, seat, players, strategy, rules).win)


@pytest.mark.parametrize("length", [8, 9])
def test_the_simulated_long_bus_agrees(length):
    rides = simulate_bus(length=length, trials=20_000, seed=4)
    assert near(rides.attempts, 1 / first_try(length))


def test_the_bus_as_json(solve):
    answer = solve("bus --strategy optimal")
    chance = F(19213097, 814340800)
    exact = [F(answer[name]["exact"]) for name in ("first_try", "attempts", "penalties")]
    assert exact == [chance, 1 / chance, 1 / chance - 1]
    assert solve("bus")["median"] == {"value": 30}
    assert solve("bus --length 1")["attempts"]["exact"] == "2"


def test_the_swedish_bus_as_json(solve):
    answer = solve("bus --rules swedish")
    assert answer["first_try"]["exact"] == "66/455"
    assert answer["attempts"]["value"] == pytest.approx(5.662986, abs=5e-7)
    assert answer["penalties"]["value"] == pytest.approx(11.657465, abs=5e-7)
    assert solve("bus --rules swedish --restart redeal")["penalties"]["exact"] == "1945/132"


def test_the_ladder_is_worth_what_the_video_games_solver_prints(solve):
    assert solve("ladder --ties inclusive")["worth"]["exact"] == "18019/12495"
    assert solve("ladder --questions suit --prizes 6")["worth"]["exact"] == "3/2"
    assert solve_ladder(strategy="guess").worth.fraction < solve_ladder().worth.fraction


@pytest.mark.parametrize(
    ("line", "figure", "exact"),
    [
        ("bus --deck 32 --length 4", "first_try", "160/2697"),
        ("bus --length 5 --bus-questions higher-lower", "first_try", "19406852/114516675"),
        (
            "bus --bus pyramid --bus-rows 1,2,3,2,1 --stop-from ten --bus-penalty place "
            "--set restart=redeal",
            "penalties",
            "318257/12586",
        ),
        # Half the attempts miss at once, and 25/102 at the second card, for two penalties.
        ("bus --questions colour --length 2 --bus-penalty place", "penalties", "101/26"),
        ("questions --questions colour,suit --set Stakes=2,3", "penalties", "55/17"),
        ("pub --rules dutch", "first_try", "32111/216580"),
    ],
)
def test_house_rules_as_flags(solve, line, figure, exact):
    assert solve(line)[figure]["exact"] == exact


def test_the_line_reports_no_attempts_and_the_piles_are_simulated(solve, run):
    assert set(solve("bus --bus line")) == {"rules", "strategy", "penalties", "cards"}
    assert solve("bus --rules dutch --trials 200")["attempts"]["trials"] == 200
    assert "simulated" in run("solve", "bus", "--bus", "piles", "--trials", 200)[1]


@pytest.mark.parametrize("options", [{"game": "ladder"}, {"questions": [], "pyramid": "lay"}])
def test_any_rules_file_has_a_bus_to_solve(solve, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    save_rules(house_rules(**options), "table.toml")
    assert solve("bus --rules table.toml --length 4")["first_try"]["exact"] == "788/12495"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bus --rules german", ["Row of 5", "Higher or lower?", "32 cards", "higher and inside"]),
        ("bus --rules english", ["Pyramid bus", "Diamond", "ten and up", "by place"]),
        ("questions --rules dutch --deck 36", ["36 cards", "One question at a time", "1, 1, 1, 1"]),
        ("ladder --prizes 1,2,3,40", ["Ladder", "1, 2, 3, 40"]),
    ],
)
def test_the_heading_says_how_the_table_plays(run, line, said):
    heading = run("solve", *line.split())[1].split("\n\n")[0].lower()
    assert [part for part in said if part.lower() not in heading] == []


def test_the_pub_game_as_json(solve):
    assert solve("pub --strategy basic")["turns"]["exact"] == "3315/197"


@pytest.mark.parametrize(
    ("options", "figure", "value"),
    [
        ({"restart": "keep"}, "attempts", 7.21),
        ({"restart": "discard", "length": 4}, "attempts", 11.83),
        ({"growing": True}, "finish", 0.047),
    ],
)
def test_the_first_try_stays_exact_when_the_rest_is_simulated(options, figure, value):
    solved = solve_bus(trials=10_000, **options)
    assert solved.first_try == Exact(first_try(solved.rules.bus.length))
    assert near(getattr(solved, figure), value)
    assert solved.figures[figure].trials == solved.trials == 10_000


def test_beyond_the_solver_it_is_all_simulated_and_says_so(run):
    solved = solve_bus("dutch", bus="row", length=10, trials=500)
    assert all(isinstance(figure, Estimate) for figure in solved.figures.values())
    # The tenth call is higher or lower, which counting gets right about seven times in ten.
    nine = first_try(9, questions=solved.rules.bus.questions)
    assert nine * 0.55 < solved.first_try.low < solved.first_try.high < nine * 0.9
    line = "solve bus --rules dutch --bus row --length 10 --trials 50"
    assert "simulated (trials: 50," in run(*line.split())[1]
    assert "simulated" not in run("solve", "bus", "--trials", 50)[1]


def test_one_simulated_ride_gives_a_chance_from_zero_to_one():
    figure = solve_bus("dutch", bus="row", length=10, trials=1).first_try
    assert 0 < figure.low <= figure.value <= figure.high <= 1


def test_the_growing_bus_as_json(solve):
    answer = solve("bus --growing --trials 500")
    assert "exact" in answer["first_try"]
    assert answer["finish"]["trials"] == 500


@pytest.mark.parametrize(
    ("lang", "shown"), [("en", "160/221 ≈ 72.40%"), ("nb", "Plass 1"), ("sv", "72,40\xa0%")]
)
def test_output_for_people(run, lang, shown):
    assert shown in run("solve", "questions", "--lang", lang)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("questions --seat 0", "seat"),
        ("questions --seat 14", "13"),
        ("questions --seat 5 --players 3", "no seat 5"),
        ("questions --players 0", "players"),
        ("questions --rules swedish --players 10", "room for 9"),
        ("questions --strategy lucky", "lucky"),
        ("questions --deck 32 --seat 9", "from 1 to 8"),
        ("questions --rules swedish --questions none", "no questions"),
        ("questions --set game=ladder", "solve ladder"),
        ("questions --set game=pub --set order=by-player", "order does not apply"),
        ("questions --bus line", "--bus"),
        ("questions --set length=5", "length does not apply"),
        ("questions --set stakes", "NAME=VALUE"),
        ("questions --set staeks=1", "stakes"),
        ("questions --ace low --set ace=high", "twice"),
        ("ladder --prizes 1,2", "prizes"),
        ("bus --set game=pub", "game does not apply"),
        ("bus --set pyramid=lay", "pyramid does not apply"),
        ("bus --bus line --restart keep", "restart"),
        ("bus --stop-from ten", "stop-from"),
        ("bus --rules german --questions colour", "--bus-questions"),
        ("bus --rules dutch --strategy optimal", "optimal"),
        ("bus --length 0", "length"),
        ("bus --length 99999999999999999999", "length"),
        ("bus --length six", "six"),
        ("bus --rules dutch --bus row --length 10 --strategy optimal", "optimal"),
        ("bus --restart keep --strategy optimal", "redeal"),
        ("bus --growing --strategy optimal", "optimal"),
        ("bus --rules swedish --restart keep", "keep"),
        ("bus --restart keep --trials 1000000000000", "trials"),
        ("bus --seed -1", "seed"),
    ],
)
def test_bad_input_names_its_cause(run, line, cause):
    status, out, err = run("solve", *line.split())
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2


@pytest.mark.parametrize("options", [{"seat": 1.5}, {"seat": "two"}, {"lenght": 5}])
def test_bad_arguments_are_input_errors(options):
    with pytest.raises(InputError):
        solve_questions(**options)


@needs_a_system
def test_solving_loads_nothing_heavy():
    code = (
        "import sys, busstur; busstur.solve_bus(); busstur.solve_questions(seat=8);"
        "print({'scipy.stats', 'plotly', 'ipywidgets', 'busstur.simulate.bus'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
