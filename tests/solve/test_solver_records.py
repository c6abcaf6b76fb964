"""The solvers' and simulators' results as records and as tables."""

import pytest
from bs4 import BeautifulSoup

from busstur import (
    Game,
    lay_risk,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_ladder,
    solve_questions,
)


def risk_of_laying():
    game = Game("swedish", seed=1)
    while not (game.phase == "pyramid" and len(game.turn.moves) > 1):
        game.play(game.turn.moves[0])
    return lay_risk(game, trials=4, seed=1)


@pytest.mark.parametrize(
    ("make", "columns", "hows"),
    [
        (lambda: solve_bus(length=4), "figure value", {"exact", "computed"}),
        (
            lambda: solve_bus(length=4, restart="keep", trials=50),
            "figure value",
            {"exact", "estimate"},
        ),
        (solve_questions, "question win tie penalties", {"exact"}),
        (solve_ladder, "figure value", {"exact"}),
        (
            lambda: simulate_questions(players=2, trials=50, seed=1),
            "seat question win tie penalties",
            {"estimate"},
        ),
        (lambda: simulate_games(2, 3, seed=1, length=3), "seat drives penalties own", {"estimate"}),
        (risk_of_laying, "figure value", {"estimate"}),
    ],
)
def test_the_records_and_the_table_have_the_same_rows(make, columns, hows):
    result, columns = make(), [*columns.split(), "how"]
    records, table = result.records(), BeautifulSoup(result._repr_html_(), "html.parser")
    assert {tuple(record) for record in records} == {tuple(records[0])}
    assert list(records[0])[: len(columns)] == [th.text for th in table.select("th")] == columns
    assert {type(cell) for record in records for cell in record.values()} <= {
        str,
        int,
        float,
        type(None),
    }
    assert {record["how"] for record in records} == hows
    for record, row in zip(records, table.select("tbody tr"), strict=True):
        assert row.td.text == str(record[columns[0]])
        assert ("≈" in row.text) == (record["how"] == "estimate") == bool(record.get("trials"))


def test_pandas_gets_numbers_that_add_up():
    pd = pytest.importorskip("pandas")
    solved = solve_questions()
    frame = pd.DataFrame(solved.records()).set_index("question")
    assert frame.penalties.drop("all").sum() == pytest.approx(float(solved.penalties))
    assert frame.penalties_exact["all"] == "170873/31850"
    assert (frame.win.dtype, int(solved.penalties)) == (float, 5)


def test_the_ride_chart_takes_a_function(monkeypatch):
    def first_call(question, hand, seen):
        return question.calls[0]

    pytest.importorskip("plotly")
    from busstur import lab

    monkeypatch.setattr(lab, "LENGTHS", [5])
    monkeypatch.setattr(lab, "RESTARTS", ["redeal"])
    [attempts] = lab.ride_chart(first_call).data[0].y
    assert attempts == pytest.approx(float(solve_bus(strategy=first_call, length=5).attempts))
