from fractions import Fraction

import pytest

from busstur.errors import InputError
from busstur.numbers import read_chance, read_number


@pytest.mark.parametrize(
    "text",
    ["0,72", ".72", "72 %", "72\xa0%", "72", "36/50", "1 440 / 2 000", "18 UTAV 25", "72 prosent"],
)
def test_a_chance_reads_the_same_however_it_is_typed(text):
    assert read_chance(text).value == Fraction(18, 25)


def test_the_last_digit_says_how_far_a_number_was_rounded():
    assert read_chance("72,4 %").rounds_from(Fraction(160, 221))
    assert not read_chance("72,0 %").rounds_from(Fraction(160, 221))
    assert not read_chance("18/25").rounds_from(Fraction(160, 221))
    assert read_number("−2,5").value == Fraction(-5, 2)


@pytest.mark.parametrize("text", ["", "half", "1", "1/0", "1e9", "101", "3/2", "-0,1", "9" * 5000])
def test_what_is_no_chance_is_refused(text):
    with pytest.raises(InputError):
        read_chance(text)


def test_a_fraction_may_have_decimals_as_in_bayes_rule():
    assert read_chance("0,2 / 0,28").value == Fraction(5, 7)
