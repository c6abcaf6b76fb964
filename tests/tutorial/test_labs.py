"""The labs as students do them: answers in other forms, and files as they are handed in."""

import functools

import pandas as pd
import pytest

from busstur.lessons.writing import read_source
from busstur.school.syllabus import LABS, NOTEBOOKS
from busstur.tutorial import checker
from busstur.tutorial.build import filled_in, in_language, with_check

RIGHT, WRONG = "✓ Right!", "✕ Not yet."
LEAD = "answers.best_win - answers.blind_win"
ANSWERS = [
    (1, "close", f"answers[{LEAD} < 0.1].reset_index(drop=True)", RIGHT),
    (1, "close", f"answers[{LEAD} < 0.3]", WRONG),
    (1, "close", "answers[answers.best_win < 0.6]", WRONG),
    (1, "brier", "((1 - estimates) ** 2).mean()", WRONG),
    (1, "brier", "((won - estimates) ** 2).sum() / 2", WRONG),
    (1, "bonferroni", "players[players.p * len(players) <= 0.05].reset_index()", RIGHT),
    (1, "bonferroni", "players[players.p < 0.05 / players.size]", WRONG),
    (2, "digits", "[1, 10, 100, 1000]", "room for 13 cards"),
    (3, "likelihood", "(np.log(p) + (attempts - 1) * np.log(1 - p)).sum()", RIGHT),
    (3, "power", "np.mean([p_value(group) < 0.05 / 3 for group in groups])", WRONG),
    (3, "power", "np.mean([p_value(group) < 0.5 for group in groups])", WRONG),
]


@functools.cache
def lab(number):
    """A lab's source, and its names once its cells have run."""
    source = read_source(NOTEBOOKS / LABS.folder / f"{LABS.parts[number - 1].name}.toml")
    names = {}
    for cell in source["cell"]:
        exec(in_language(cell.get("code", ""), "en"), names)
    return source, names


@pytest.mark.parametrize(("number", "name", "answer", "verdict"), ANSWERS)
def test_an_answer_gets_its_verdict(number, name, answer, verdict, monkeypatch):
    shown, (source, names) = [], lab(number)
    monkeypatch.setattr(checker, "publish_display_data", shown.append)
    (exercise,) = (each for each in source["exercise"] if each["id"] == name)
    exec(in_language(with_check(exercise, filled_in(exercise, answer)), "en"), names.copy())
    assert verdict in shown[-1]["text/plain"]


@pytest.fixture
def pool(tmp_path, monkeypatch):
    """Hand in files, and run the first lab from where it pools them."""
    source, names = lab(1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()

    def run(files):
        for name, content in files.items():
            (tmp_path / "class" / name).write_bytes(content)
        code = "\n".join(in_language(cell.get("code", ""), "en") for cell in source["cell"])
        exec(code[code.index("def read_file") :], after := names.copy())
        return after["players"]

    return run


def handed_in(place):
    return lab(1)[1]["everyone"][50 * place : 50 * (place + 1)]


def as_saved(rows, true="True", false="False", encoding="utf-8", **marks):
    text = rows.to_csv(index=False, **marks).replace("True", true).replace("False", false)
    return text.encode(encoding, errors="replace")


def test_files_that_a_spreadsheet_has_saved_count_as_the_originals(pool):
    nordic = {"sep": ";", "decimal": ",", "float_format": "%.9g", "lineterminator": "\r\n"}
    files = {
        "0.csv": as_saved(handed_in(0)),
        "0 again.csv": as_saved(handed_in(0), **nordic),
        "1.csv": as_saved(handed_in(1), "SANN", "USANN", "utf-8-sig", **nordic),
        "2.CSV": as_saved(handed_in(2), "SANT", "FALSKT", "cp1252", **nordic),
        "3.csv": as_saved(handed_in(3), "TRUE", "FALSE", sep=";"),
    }
    pd.testing.assert_frame_equal(pool(files), lab(1)[1]["players"][:4])


@pytest.mark.parametrize("good", [0, 1])
def test_a_file_that_cannot_be_read_is_named(pool, capsys, good):
    bad = {
        "empty.csv": b"",
        "grades.csv": b"name,points\nA,1\n",
        "sheet.xlsx": b"PK\x03\x04\xff\x00",
        "words.csv": as_saved(handed_in(1), "TOSI", "EPÄTOSI"),
    }
    players = pool(bad | {".DS_Store": b"\0"} | ({"a.csv": as_saved(handed_in(0))} if good else {}))
    said = capsys.readouterr().out.splitlines()
    assert [line.split(": ")[1] for line in said if line.startswith("Unreadable")] == list(bad)
    assert (len(players), "Your class" in said) == ((1, True) if good else (6, False))


def test_a_small_class_gets_no_impossible_interval(pool, capsys):
    twin = handed_in(0).assign(player="twin", id=lambda rows: rows.id + "x")
    pool({"a.csv": as_saved(handed_in(0)), "b.csv": as_saved(twin)})
    assert "Player by player" not in capsys.readouterr().out
    pool({"b.csv": as_saved(handed_in(5))})
    assert "Player by player: [0. 1.]" in capsys.readouterr().out
