"""Sheets saved as .xlsx, and sheets with a column for each strategy."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from busstur.base.errors import InputError
from busstur.school.spreadsheet_cells import MAX_BYTES
from busstur.school.spreadsheets import read_spreadsheet
from tests.school.test_spreadsheets import ROWS, counted, held_back

HEADING = ["group", "strategy", "trials", "right"]
LONG = [HEADING, *([r.group, r.strategy, r.score.trials, r.score.right] for r in ROWS)]


def workbook(*sheets, hidden=()):
    book, file = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Ark {number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(content, old, new):
    """With XML that Excel writes and openpyxl does not."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w", 8) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        workbook(LONG),
        workbook([["Notes"]], [["9B"], [], *([None, *row] for row in LONG)], [HEADING]),
        workbook(LONG[:2], LONG, hidden=[0]),
        workbook([*LONG[:2], [None, "Telling", 20.0, "15"], [2, *LONG[3][1:]], LONG[4]]),
        workbook([*LONG, ["Us", "guess", "=C2+C4", "=SUM($D$2,D4)"]]),
        edited(workbook(LONG), b'ref="A1:D5"', b'ref="A1:A1"'),
        edited(workbook(LONG), b"<v>700</v>", b"<f>350*2</f><v>700</v>"),
    ],
    ids=range(7),
)
def test_a_workbook_reads_like_a_clean_sheet(content):
    assert counted(content) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(LONG, LONG), "“Ark 0” and “Ark 1” both"),
        (workbook(), "needs the headings"),
        (workbook(LONG)[:-99], "cannot be opened"),
        (edited(workbook(LONG), b"</sheetData>", b""), "cannot be opened"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx or CSV"),
        (edited(workbook(LONG), b"<v>700", b" " * MAX_BYTES + b"<v>700"), "5 MB when unpacked"),
        (edited(workbook(LONG), b'<row r="5"', b'<row r="999999999"'), "holds too much"),
    ],
    ids=range(7),
)
def test_a_workbook_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read_spreadsheet(content)


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        (workbook([*LONG, [], [3, "guess", 2000, 1.234]]), 7, "“1.2340”"),
        (workbook([*LONG, [3, "guess", "=10+10", "=4+5"]]), 6, "“=10"),
        (edited(workbook(LONG), b"<v>700</v>", b"<f>SUM(D2:D3)</f><v>700</v>"), 5, "a formula"),
    ],
    ids=range(3),
)
def test_a_cell_that_is_no_plain_count_holds_its_row_back(content, row, cause):
    assert cause in held_back(content)[row]


def test_summary_reads_a_workbook(run, tmp_path):
    (sheet := tmp_path / "9b.xlsx").write_bytes(workbook(LONG))
    status, output, _ = run("class", "summary", sheet, "--json")
    assert (status, json.loads(output)["strategies"]["guess"]) == (0, {"trials": 40, "right": 20})


@pytest.mark.parametrize(
    "text",
    [
        "group;trials;guess;counting\n1;20;9;15\n2;20;11;14\n3;20;;\n;40;20;29",
        "Gruppe;Forsøk per strategi;Riktige med gjetting;Gjetting %;Riktige med telling;Sum\n"
        "1;20;9;45;15;24\n2;20;11;55;14;25\nHele klassen;40;20;50;29;49",
        "group;guess_trials;guess_right;counting_right;counting_trials\n1;20;9;15;20\n2;20;11;14;20",
        "Grupp;Gissning (av 20);Räkning (av 20)\n1;9;15\n2;11;14",
        "Gruppe;Gjetting;Telling\n1;9/20;15 av 20\n2;11 / 20;14/20\n3;borte;borte",
        ";Gjetting;;Telling;\nGruppe;Forsøk;Riktige;Forsøk;Riktige\n1;20;9;20;15\n2;20;11;20;14",
        "Gruppe;Gjetting;;Telling;\n;Riktige;Forsøk;Riktige;Forsøk\n1;9;20;15;20\n2;11;20;14;20",
        "group;trials;guess;trials;counting\n1;20;9;20;15\ngroup;trials;guess;trials;counting\n"
        "2;20;11;20;14",
    ],
)
def test_each_strategy_may_have_a_column(text):
    expected = counted(
        b"group,strategy,trials,right\n1,guess,20,9\n1,counting,20,15\n2,guess,20,11\n2,counting,20,14"
    )
    assert counted(text.encode()) == expected
    assert counted(workbook([line.split(";") for line in text.splitlines()])) == expected


def test_columns_that_leave_doubt_are_not_counted():
    assert "The trials are missing" in held_back(b"group,guess,counting\n1,9,15")[2]
    assert "Group 1 has a result" in held_back(b"group,trials,guess\n1,20,9\n1,20,8")[3]
    with pytest.raises(InputError, match="two columns for guess"):
        read_spreadsheet(b"group,trials,guess,guess again\n1,20,9,8")
