"""Rows that are no group's own, and honest sheets that only look odd."""

import re

import pytest

from busstur.base.errors import InputError
from busstur.base.i18n import Translator
from busstur.school.scores import GroupScore, TrialCount, totals
from busstur.school.spreadsheets import read_spreadsheet
from busstur.ui.school.results import excel_file
from tests.school.test_spreadsheets import counted, held_back
from tests.school.test_workbooks import workbook

WIDE, LONG = "Gruppe;Forsøk;Gjetting;Telling", "Gruppe;Strategi;Forsøk;Riktige"
OF_20 = "Gruppe;Gjetting (av 20);Telling (av 20)"
RIGHTS = ["9;15", "11;14", "8;16", "10;13"]
TOTALS = {"guess": TrialCount(80, 38), "counting": TrialCount(80, 58)}
NUMBERS, NAMES = "1,2,3,4", "Blå,Rød,Grønn,Gul"
SERIES = [
    NUMBERS,
    "A,B,C,D",
    "1a,1b,2a,2b",
    "Bord 1,Bord 2,Bord 3,Bord 4",
    "Lag A,Lag B,Lag C,Lag D",
    "Gruppe Blå,Gruppe Rød,Gruppe Grønn,Gruppe Gul",
]


def sheet(*parts):
    """Each part has rows, with a bar between them."""
    return "|".join(parts).replace("|", "\n").encode()


def four(labels=NUMBERS, trials="20;"):
    """Rows 2 to 5."""
    pairs = zip(labels.split(","), RIGHTS, strict=True)
    return "|".join(f"{label};{trials}{rights}" for label, rights in pairs)


@pytest.mark.parametrize(
    "labels",
    [
        *SERIES,
        NAMES,
        "1 Ola og Kari,2 Per,3 Liv,4 Siv",
        "Blå,Blå 2,Rød,Gul",
        "Ida,Ida K,Ola og Per,Per og Liv",
        "1,2,Gruppe 3,4.",
    ],
)
def test_numbered_and_named_groups_are_read(labels):
    assert totals(counted(sheet(WIDE, four(labels)))) == TOTALS


@pytest.mark.parametrize("labels", [*SERIES, NAMES])
@pytest.mark.parametrize(
    "row",
    [
        "Gruppe 1 til 4;80;38;58",
        "Gruppe 1, 2, 3 og 4;80;38;58",
        "Klassesnitt;20;10;15",
        "Gj.snitt;20;9,5;14,5",
        "Snitt per gruppe;20;10;15",
        "Sum;80;38;58|Relativ frekvens;;0,48;0,73",
        "Sum;80;38;58|Prosent;;48 %;73 %",
        "Sum;80;38;58|Treff;;48 %;73 %",
        "5 (borte);20;0;0",
    ],
)
def test_figures_and_absent_groups_have_no_tick(labels, row):
    rows = read_spreadsheet(sheet(WIDE, four(labels), row))
    assert [each.number for each in rows if each.status == "result"] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (f"{four(NAMES)}|Keskiarvo;20;10;15", 6),
        (f"{four(NAMES)}|Forventet;20;9;14", 6),
        (f"{four(NAMES)}|Snitt;20;10;15|Median;20;10;15", 6),
        (f"Typisk;20;10;15|{four(NAMES)}", 2),
        (f"{four(NAMES)}|Sum;80;38;58|Snitt;20;10;15", 7),
        (f"{four(NAMES)}|Snitt;20;10;15|Sum;80;38;58", 6),
        (f"{four(NAMES)}|Snitt A;20;10;15||Ada;20;5;19|Bo;20;6;18", 6),
    ],
)
def test_an_average_among_named_groups_is_in_doubt(text, row):
    assert min(held_back(sheet(WIDE, text)).items()) == (
        row,
        "It equals the average of the other rows.",
    )


def test_an_average_with_decimals_is_certainly_no_group():
    assert totals(counted(sheet(WIDE, four(NAMES), "Gj.snitt;20;9,5;14,5"))) == TOTALS


@pytest.mark.parametrize("labels", SERIES)
@pytest.mark.parametrize("label", ["Keskiarvo", "Typisk", "om igjen", "9. trinn 2027"])
def test_a_row_outside_the_series_is_in_doubt_whatever_it_is_called(labels, label):
    assert held_back(sheet(WIDE, four(labels), f"{label};20;12;17")).keys() == {6}
    assert len(counted(sheet(WIDE, four(labels), "Group 5;20;10;15"))) == 10


@pytest.mark.parametrize(
    ("labels", "row", "cause"),
    [
        (NUMBERS, "Gruppe 3;20;9;16", "Group 3 has a result .* row 4"),
        (NUMBERS, "Rettet 3;20;9;16", "not numbered"),
        (NUMBERS, "Gruppe 1 til 4;80;37;58", "may be a sum"),
        (NUMBERS, "Gruppe samlet resultat;80;38;58", "the sum of"),
        (NUMBERS, "5;20;0;0", "no right calls at all"),
        (NUMBERS, "5;20;9;", "right calls are missing"),
        (NUMBERS, "5;;9;15|6;;9;15", "trials are missing"),
    ],
)
def test_a_doubtful_row_has_its_reason(labels, row, cause):
    assert re.search(cause, held_back(sheet(WIDE, four(labels), row))[6])


def test_half_a_heading_in_another_order_is_refused():
    with pytest.raises(InputError, match=r"^Row 6 has other headings"):
        read_spreadsheet(sheet(WIDE, four(), ";;Telling;Gjetting|5;20;15;9"))


@pytest.mark.parametrize(
    "text",
    [
        f"{OF_20}|{four(trials='')}|Sum;38;58",
        f"Gruppe;Gjetting (20 forsøk);Telling (20 forsøk)|{four(trials='')}",
        f"Gruppenummer;Antall forsøk;Gjetting;Telling;Planlegging|{four()}",
        f"{WIDE}|1;20;9;15|2;;11;14|3;;8;16|4;;10;13|Sum;80;38;58",
        f"{WIDE}|1;20;9;15|2;20;11;14||Gruppe;Forsøk;Telling;Gjetting|3;20;16;8|4;20;13;10",
        f"{OF_20}|1;9;15||{OF_20.replace('20', '30')}|2;14;21|3;15;22",
        f"{LONG}|1;Gjetting;30;14|;Telling;;21|2;Gjetting;50;24|;Telling;;37",
        f"{LONG}|1;Gjetting;80;38|;Telling;;58",
        f"{LONG}|1;Gjetting;30;14|2;;50;24|1;Telling;30;21|2;;50;37",
        "Gruppe;Strategi;Antall forsøk;Antall rette|1;Gjetting;80;38|1;Telling;80;58",
        "Gruppe;Strategi;Forsøk;Riktige svar|1;Gjetting;80;38|1;Telling;80;58",
    ],
)
def test_headings_and_merged_cells_give_the_right_totals(text):
    book = workbook([line.split(";") for line in text.split("|")])
    assert totals(counted(sheet(text))) == totals(counted(book)) == TOTALS


def test_a_row_with_one_result_is_not_reported_as_having_none():
    read = sheet(WIDE, four(), "5;20;9;-")
    assert totals(counted(read))["guess"] == TrialCount(100, 47)
    assert held_back(read, ["absent"]) == {}


def test_an_export_with_every_kind_of_label_is_read_back():
    labels = ["2", "3", "3 (2)", "091 009 719", "091 009 719 (2)", "Lærer", "Ola og Kari"]
    rows = [GroupScore(label, "guess", TrialCount(20, 9)) for label in labels]
    assert counted(excel_file(Translator("nb"), rows)) == rows
