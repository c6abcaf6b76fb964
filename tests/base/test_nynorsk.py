"""What people type in Nynorsk is read as its bokmål is."""

import pytest

from busstur import call_odds
from busstur.cards.reading import read_cards
from busstur.numbers import read_number


@pytest.mark.parametrize(
    ("typed", "clean"),
    [("hjarter dame", "Qh"), ("kløver toar og sparess", "2c As"), ("Hjarter sjuar, KD", "7h Qc")],
)
def test_cards(typed, clean):
    assert read_cards(typed, "nn") == read_cards(clean, "en")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [("om lag 0,25", "1/4"), ("ein av 13", "1/13"), ("2 opphøgd i 3", "8"), ("5 over 2", "10")],
)
def test_numbers(typed, clean):
    assert read_number(typed, "nn").value == read_number(clean).value


def test_questions():
    assert call_odds("Innanfor eller utanfor?", "4h Qs").question == "inside-outside"
