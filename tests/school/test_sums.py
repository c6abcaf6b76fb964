"""A sheet's totals are right, or the row in doubt is held back."""

import random

import pytest

from busstur.school.scores import TrialCount, totals
from tests.school.test_spreadsheets import counted, held_back

HEADING = "group,strategy,trials,right"
NUMBERS, NAMES = ["1", "2", "3"], ["Ada", "Bo", "Cy"]
TOTALS = {"guess": TrialCount(60, 28), "counting": TrialCount(60, 45)}


def sheet(*lines):
    return "\n".join([HEADING, *lines]).encode()


def pair(label, trials, guessed, by_count, *, merged=False):
    return [
        f"{label},guess,{trials},{guessed}",
        f"{'' if merged else label},counting,{trials},{by_count}",
    ]


def three(labels, *, merged=False):
    """Rows 2 to 7."""
    scores = zip(labels, (9, 11, 8), (15, 14, 16), strict=True)
    return [line for name, *rights in scores for line in pair(name, 20, *rights, merged=merged)]


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize("labels", [NUMBERS, NAMES])
@pytest.mark.parametrize(
    "label", ["", "Sum", "Hele klassen", "9B", "Σ alt", "Yhteensä", "Gruppe 1–3"]
)
def test_a_sum_is_left_out_whatever_it_is_called(label, labels, merged):
    groups, sums = three(labels, merged=merged), pair(label, 60, 28, 45, merged=merged)
    below, above = sheet(*groups, *sums), sheet(*sums, *groups)
    assert (totals(counted(below)), [*held_back(below, ["figure"])]) == (TOTALS, [8, 9])
    assert (totals(counted(above)), [*held_back(above, ["figure"])]) == (TOTALS, [2, 3])


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize("labels", [NUMBERS, NAMES])
@pytest.mark.parametrize("label", ["", "Sum", "Hele klassen", "Yhteensä"])
@pytest.mark.parametrize("stale", [(60, 27, 45), (60, 27, 44), (40, 20, 29), (80, 37, 60)])
def test_a_stale_sum_is_held_back(stale, label, labels, merged):
    assert (
        min(held_back(sheet(*three(labels, merged=merged), *pair(label, *stale, merged=merged))))
        == 8
    )


@pytest.mark.parametrize(
    "lines",
    [
        [*three(NUMBERS), ",,120,73"],
        [*three(NAMES), "Yhteensä,,120,73"],
        [*three(NAMES), 'Snitt,guess,20,"9,3"', "Snitt,counting,20,15"],
        [*three(NUMBERS)[:2], "1,Totalt,40,24", *three(NUMBERS)[2:], "3,,40,24"],
        [*three(NUMBERS)[::2], ",guess,60,28", *three(NUMBERS)[1::2], ",counting,60,45"],
        [*three(NUMBERS)[:4], *pair("9A", 40, 20, 29), *three(NUMBERS)[4:], *pair("", 60, 28, 45)],
    ],
)
def test_subtotals_grand_totals_and_averages_are_left_out(lines):
    assert totals(counted(sheet(*lines))) == TOTALS


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        (["Ada,guess,20,9", "Bo,guess,20,11", "Duo,guess,40,20"], 4),
        ([*three(NUMBERS), *pair("4", 60, 28, 45)], 8),
        ([*three(NUMBERS)[:4], "3,counting,20,16", ",guess,40,19"], 7),
        ([*three(NAMES), *pair("Gjengen", 40, 17, 31)], 8),
        (
            [
                *three(NAMES),
                *pair("Di", 40, 1, 2),
                *pair("9A", 100, 29, 47),
                *three(["Ed", "Fe", "Gry"])[:4],
                *pair("9B", 40, 20, 29),
            ],
            16,
        ),
        ([",guess,20,9", ",guess,20,11", ",guess,40,20"], 4),
        (["1,guess,20,9", "2,guess,20,11", "3,,40,20"], 4),
    ],
)
def test_a_row_that_could_be_either_is_held_back(lines, row):
    assert min(held_back(sheet(*lines))) == row


@pytest.mark.parametrize(
    "lines",
    [
        ["1,guess,20,9", "2,guess,20,11", "3,guess,40,20"],
        ["A,guess,20,9", "B,guess,20,11", "C,guess,40,20"],
        ["Ada,guess,20,9", "Bo,guess,20,9", "Dim Sum,guess,20,12"],
        ["Ada,guess,20,9", "Bo,guess,20,11", "Cy,guess,40,20", "Di,guess,40,17"],
        [*three(NAMES)[:4], *pair("Cy", 30, 20, 21)],
        [*three(NUMBERS), *pair("Gruppe Lærer", 30, 14, 22)],
        [*three(NUMBERS), *pair("4", 1000, 470, 724)],
    ],
)
def test_an_honest_group_counts_even_if_it_equals_others(lines):
    assert len(counted(sheet(*lines))) == len(lines)


def test_a_subtotal_no_larger_than_a_group_is_held_back():
    lines = [*three(NAMES)[:4], *pair("Ved vinduet", 40, 20, 29), *pair("Di", 50, 22, 37)]
    assert min(held_back(sheet(*lines))) == 6


def test_a_subtotal_does_not_hide_behind_an_honest_match():
    lines = ["1,guess,20,9", "2,guess,20,11", "3,guess,40,20", "Yhteensä,guess,80,40"]
    assert totals(counted(sheet(*lines))) == {"guess": TrialCount(80, 40)}


def test_classes_whose_groups_play_for_different_times_are_read_whole():
    rng = random.Random(1)
    for _ in range(100):
        lines = []
        for group in range(rng.randint(3, 15)):
            trials = rng.choice([10, 20, 20, 30, 40])
            rights = (sum(rng.random() < p for _ in range(trials)) for p in (0.47, 0.72))
            lines += pair(group + 1, trials, *rights)
        assert len(counted(sheet(*lines))) == len(lines)


@pytest.mark.parametrize("label", ["2", "Gruppe 2", "2 (rettet)", "2 ny", "2*"])
@pytest.mark.parametrize("right", [11, 12])
def test_a_corrected_or_copied_row_is_held_back(label, right):
    assert min(held_back(sheet(*three(NUMBERS), f"{label},guess,20,{right}"))) == 8


def test_a_correction_without_a_label_is_held_back():
    assert min(held_back(sheet(*three(NUMBERS), ",counting,20,17"))) == 8


@pytest.mark.parametrize(
    "cells", [",", "20,", "-,-", "20,–", "borte,", "20,sjuk", "på tur,", "0,0"]
)
def test_an_absent_group_is_skipped(cells):
    read = sheet(f"4,guess,{cells}", f"4,counting,{cells}", *three(NUMBERS))
    assert (totals(counted(read)), [*held_back(read, ["absent"])]) == (TOTALS, [2, 3])


@pytest.mark.parametrize("cells", ["20,", "20,ni", "#REF!,#REF!", ",9"])
def test_half_a_result_is_not_an_absence(cells):
    assert min(held_back(sheet("4,guess,20,9", f"4,counting,{cells}"))) == 3
