"""What a reader is told about an exercise."""

from fractions import Fraction
from math import isclose

import pytest

from busstur import read_card
from busstur.tutorial import Checker, checker


@pytest.fixture
def shown(monkeypatch):
    bundles = []
    monkeypatch.setattr(checker, "publish_display_data", bundles.append)
    return bundles


def half(card):
    return Fraction(1, 2)


def test_a_wrong_answer_is_shown_with_its_case_and_the_right_one(shown):
    check = Checker()
    with check:
        for card in [read_card("6h")]:
            assert half(card) == Fraction(32, 51)
    assert not check.passed
    assert "✕ Not yet. `half(6♥)` gives `1/2`, but should give `32/51`." in shown[0]["text/plain"]
    with check:
        assert isclose(half(None), 0.5)
    assert check.passed
    assert shown[1]["text/plain"] == "✓ Right!"


def test_other_asserts_are_explained_in_the_readers_language(shown):
    check, length = Checker("nb"), 3
    with check:
        assert isclose(half(7), 0.25)
    with check:
        assert length >= 5
    with check:
        assert not length
    said = [bundle["text/plain"] for bundle in shown]
    assert "`half(7)` gir `1/2`, men skal gi `0.25`" in said[0]
    assert "`length >= 5` stemmer ikke, for venstre side er `3`" in said[1]
    assert "`not length` stemmer ikke" in said[2]


def test_text_in_place_of_a_number_gets_the_lessons_hint(shown):
    answer = "0.5"
    with Checker():
        assert answer == 0.5
    assert "That is text. Return a number, with no quotes." in shown[0]["text/plain"]


def test_an_error_is_shown_at_the_readers_line_and_stays_text(shown):
    def answer():
        return int("<b>")

    with Checker():
        answer()
    assert "ValueError" in shown[0]["text/plain"]
    assert 'in answer: return int("<b>")' in shown[0]["text/plain"]
    assert "&lt;b&gt;" in shown[0]["text/html"]


def test_an_exercise_that_is_not_begun_is_no_mistake(shown, tmp_path):
    cell = tmp_path / "cell.py"
    cell.write_text("answer = ...\nwith check:\n    assert answer + 1 == 2\n")
    exec(compile(cell.read_text(), cell, "exec"), {"check": Checker()})
    assert shown[0]["text/plain"].startswith("✎ Your turn.")


def test_the_stop_button_still_stops(shown):
    with pytest.raises(KeyboardInterrupt), Checker():
        raise KeyboardInterrupt
    assert shown == []
