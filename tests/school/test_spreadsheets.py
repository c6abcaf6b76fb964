import csv
import io
import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.errors import InputError
from busstur.base.i18n import LANGUAGES, Translator
from busstur.rules.strategies import STRATEGIES
from busstur.school.scores import GroupScore, TrialCount, read_label, totals
from busstur.school.spreadsheet_cells import MAX_BYTES
from busstur.school.spreadsheets import read_spreadsheet
from busstur.ui.school.results import blank_file, excel_file, geogebra_file

HEADING = "group,strategy,trials,right\n"
CLEAN = HEADING + "Blåbær,guess,20,9\nBlåbær,counting,20,15\n2,guess,20,11\n2,counting,1000,700\n"
NORDIC = (
    "Forsøk i 9B;;;\r\n;;;\r\nGruppe;Strategi;Forsøk;Riktige\r\n"
    "Blåbær;Gjetting;20;9\r\n;Telling;20,0;15,00\r\n;;;\r\n"
    "Gruppe 2;GJETTING; 20 ;11\r\nGruppe 2;telling;1\xa0000;700\r\nSum;;1060;735\r\n"
)
ROWS = [
    GroupScore("Blåbær", "guess", TrialCount(20, 9)),
    GroupScore("Blåbær", "counting", TrialCount(20, 15)),
    GroupScore("2", "guess", TrialCount(20, 11)),
    GroupScore("2", "counting", TrialCount(1000, 700)),
]


def counted(content):
    """The scores that have a tick from the start. A doubtful or faulty row fails the test."""
    rows = read_spreadsheet(content)
    assert held_back(content) == {}
    return [score for row in rows if row.status == "result" for score in row.scores]


def held_back(content, statuses=("doubt", "fault")):
    """The reason for each row that has one of the statuses, by its number."""
    return {
        row.number: str(row.reason) for row in read_spreadsheet(content) if row.status in statuses
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        NORDIC,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(HEADING, "Matte 1c, v. 12\n\nGRUPP,Strategi,Antal försök,Rätt\n"),
        CLEAN + "3,guess,,\nThe rest were away\n" + HEADING + "All,guess,40,20\nAll,count,1020,715",
        "".join(f"note,{','.join(line.split(',')[::-1])}\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_sheet_as_teachers_save_it_reads_like_a_clean_one(text, encoding):
    assert counted(text.encode(encoding)) == ROWS


@pytest.mark.parametrize("trials", ["1200", "1 200", "1.200", "1,200", "1.200,00", "1200.0"])
def test_thousands_are_read_and_groups_need_no_labels(trials):
    scores = counted(f'{HEADING},guess,"{trials}",600'.encode())
    assert totals(scores) == {"guess": TrialCount(1200, 600)}


@pytest.mark.parametrize("label", [*"æøåäöÆØÅÄÖ", "Bjørn", "Räven", "Søt–Sur"])
def test_nordic_letters_come_out_right_from_windows(label):
    assert counted(f"{HEADING}{label},guess,20,9".encode("cp1252"))[0].group == label


def test_an_old_mac_file_gives_the_same_totals():
    content = NORDIC.replace("9B", "Åsen").replace("\xa0", "").encode("mac_roman")
    assert totals(counted(content)) == totals(ROWS)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,guess,20,25", "25 right of 20 trials is impossible"),
        ("2,guess,20,-1", "“-1”"),
        ("2,guess,20,9.5", "“9.5”"),
        ("2,guess,20,9,5", "more numbers than there are headings"),
        ("2,guess,1.000,9", "“1.000”"),
        ("2,guess,20,45%", "“45%”"),
        ("2,guess,20,", "right calls are missing"),
        ("2,guess," + "9" * 5000 + ",1", "Trials"),
        ("2;guess;20;9", "not separated as the headings are"),
        ("2,lucky,20,9", "“lucky” is not a strategy"),
        ("2,,20,9", "The strategy is missing"),
        ("2,guess,,9", "The trials are missing"),
        ("Sum,,99,9", "The strategy is missing"),
        ("x" * 61 + ",guess,20,9", "at most 60"),
    ],
    ids=lambda text: text[:20],
)
def test_an_impossible_row_cannot_be_ticked_and_says_why(row, cause):
    good, bad = read_spreadsheet(f"9B\n{HEADING}1,guess,20,9\n\n{row}\n".encode())
    assert (good.status, bad.number, bad.status, bad.scores) == ("result", 5, "fault", [])
    assert cause in str(bad.reason)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "needs the headings"),
        (b"group;strategy;trials\n1;guess;20", "Missing: right"),
        (b"Navn;Trials;Gjetting;Telling\n1;20;9;15", "Missing: group"),
        (b"group,strategy,trials,right,right\n1,guess,20,9,8", "two columns for right"),
        (HEADING.encode(), "no results"),
        (b"PK\x03\x04 and so on", "Save it as .xlsx or CSV"),
        (b" " * (MAX_BYTES + 1), "limit is 5 MB"),
        (HEADING.encode() + b'1,guess,20,9\n"2,guess,20,9\n3,guess,20,9\n', "Row 3 cannot"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_sheet_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read_spreadsheet(content)


cells = st.sampled_from(["1", "20", "guess", "", "Sum", '"', "trials", "٣", "²"]) | st.text(
    max_size=5
)
lines = st.lists(st.lists(cells, max_size=6).map(",".join), max_size=5).map("\n".join)


@given(st.binary(max_size=200) | lines.map(lambda text: (HEADING + text).encode()))
def test_any_file_gives_possible_scores_or_a_message(content):
    with suppress(InputError):
        for row in read_spreadsheet(content):
            assert (row.status == "result") == (row.reason is None)
            assert all(0 <= each.score.right <= each.score.trials for each in row.scores)


def test_summary_pools_the_groups(run, tmp_path):
    (sheet := tmp_path / "9b.csv").write_bytes(NORDIC.encode("cp1252"))
    status, output, _ = run("class", "summary", sheet, "--json", "--lang", "sv")
    assert status == 0
    assert json.loads(output) == {
        "strategies": {
            "guess": {"trials": 40, "right": 20},
            "counting": {"trials": 1020, "right": 715},
        }
    }
    _, output, _ = run("class", "summary", sheet)
    assert all(part in output for part in ("20 of 40", "35.2% – 64.8%", "8/17", "160/221"))
    assert "10/13" in run("class", "summary", sheet, "--rules", "swedish")[1]


def test_summary_says_which_rows_it_left_out(run, tmp_path):
    (sheet := tmp_path / "9b.csv").write_text(HEADING + "1,guess,20,9\n2,guess,,\nSum,,20,9\n")
    status, output, errors = run("class", "summary", sheet)
    assert (status, "9 of 20" in output) == (0, True)
    assert errors == "Rows left out as sums or averages: 4.\nRows with no result: 3.\n"


def test_summary_refuses_a_doubtful_row_until_it_is_told_to_count_it(run, tmp_path):
    text = "group,trials,guess,counting\nAda,20,9,17\nBo,20,11,13\nCy,20,10,15\n"
    (sheet := tmp_path / "9b.csv").write_text(text)
    refusal = "Row 4: It equals the average of the other rows. Delete the row, or add --count 4.\n"
    assert run("class", "summary", sheet) == (2, "", refusal)
    assert "30 of 60" in run("class", "summary", sheet, "--count", "4")[1]


def test_summary_refuses_in_a_line(run, tmp_path):
    (sheet := tmp_path / "9b.csv").write_text(HEADING + "1,guess,20,25\n")
    refusal = "Rad 2: 25 riktige av 20 forsøk er umulig.\n"
    assert run("class", "summary", sheet, "--lang", "nb") == (2, "", refusal)
    for path in tmp_path, tmp_path / "missing.csv":
        status, _, errors = run("class", "summary", path)
        assert (status, errors.count("\n"), "cannot be opened" in errors) == (2, 1, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_excel_export_can_be_read_back(language):
    rows = [*ROWS, *(GroupScore("3", strategy, TrialCount(20, 10)) for strategy in STRATEGIES)]
    assert counted(excel_file(Translator(language), rows)) == rows


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sheet_to_fill_in_is_read_when_some_groups_have_played(language):
    blank = blank_file(Translator(language), ROWS)
    mark = b"," if language == "en" else b";"
    filled = blank.replace(b"\n3,20,,".replace(b",", mark), b"\n3,20,9,15".replace(b",", mark))
    assert counted(filled) == [replace(row, group="3") for row in ROWS[:2]]
    assert [row.label for row in read_spreadsheet(blank)[:3]] == ["1", "3", "4"]


@pytest.mark.parametrize("label", ["=1+1", "+47", "-2", "@A1", "3/4", "1-2", 'a;=B1,"=C1\t=D1'])
def test_no_label_becomes_a_formula_or_a_date(label):
    content = excel_file(
        Translator("nb"), [GroupScore(read_label(label), "guess", TrialCount(20, 9))]
    )
    assert content.startswith("\ufeffGruppe;Strategi;".encode())
    group, *rest = content.decode().splitlines()[1].split(";")
    assert group.startswith("Gruppe ")
    assert not set(group) & set(',"\t')
    assert rest == ["Gjetting", "20", "9", "0,4500"]


def test_the_english_export_has_commas_and_decimal_points():
    lines = excel_file(Translator("en"), ROWS[:1]).decode("utf-8-sig").splitlines()
    assert lines[1] == "Group Blåbær,Guessing,20,9,0.4500"


def test_the_geogebra_export_has_only_numbers():
    content = geogebra_file(Translator("sv"), ROWS[:3]).decode()
    assert list(csv.reader(io.StringIO(content)))[1:] == [
        ["20", "0.4500", "0.4500", "20", "0.7500", "0.7500"],
        ["40", "0.5000", "0.5500", "", "", ""],
    ]
