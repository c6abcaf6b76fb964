from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import lessons
from busstur.errors import InputError
from busstur.i18n import ENGLISH
from busstur.lessons.exercises import Exercise, Exercises
from busstur.lessons.prediction import Predict, Prediction, Reveal
from busstur.lessons.rehearsal import rehearse
from busstur.pages.app import App
from tests.driver import Driver

FIVE = Exercise(
    "five", "Higher?", "36/51", "Solution", "Hint", {"36/52": "One is out", "5/4": "Sum"}
)
COST = Exercise("cost", "Cost?", "12/17", "Solution", "Hint", {"3": "Three"}, is_chance=False)


def driver(page, *args, storage=None):
    return Driver(app=App(only=lambda visit: page(visit, *args), lang="en"), storage=storage)


def real_exercises():
    for path in sorted((Path(__file__).parents[2] / "notebooks/lessons/en").glob("*.ipynb")):
        [code] = [c.source for c in nbformat.read(path, 4).cells if c.id == "exercises"]
        yield from eval(code.removeprefix("lesson.exercises"), {"lessons": lessons})


@pytest.mark.parametrize(
    "typed",
    ["36/51", "12/17", " 36 av 51 ", "0,71", "0.706", "71%", "70,6 %", "70.5%", "71", "≈ ,7059"],
)
def test_an_answer_is_right_however_it_is_typed(typed):
    assert FIVE.mark(ENGLISH, typed) == (True, "Solution")


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("9/13", "One is out"),
        ("69 %", "One is out"),
        ("1,25", "Sum"),
        ("7/10", "Hint"),
        ("0.72", "Hint"),
        ("0,7", "Give more decimals, or answer with a fraction."),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(typed, comment):
    assert FIVE.mark(ENGLISH, typed) == (False, comment)


@pytest.mark.parametrize("exercise", list(real_exercises()), ids=lambda exercise: exercise.name)
def test_every_exercise_tells_its_key_from_its_slips_when_rounded(exercise):
    assert exercise.slips
    for value, comment in {**exercise.slips, exercise.key: exercise.solution}.items():
        expected = value == exercise.key, comment
        assert exercise.mark(ENGLISH, value) == expected
        assert exercise.mark(ENGLISH, f"{float(Fraction(value)):.4f}".replace(".", ",")) == expected
    assert not exercise.mark(ENGLISH, str(Fraction(exercise.key) * Fraction(9, 10))).right


@given(st.text() | st.from_regex(r"-?\d{0,25}[.,/]?\d{0,25} ?%?", fullmatch=True))
def test_any_text_is_marked_or_refused(text):
    for exercise in FIVE, COST:
        try:
            marked = exercise.mark(ENGLISH, text)
        except InputError:
            continue
        assert marked.right == (marked.comment == "Solution")


def test_answers_survive_a_reload_and_a_typing_slip():
    page = driver(Exercises, "x.", [FIVE, COST])
    page.submit(answer="71 %")
    page.submit(answer="<b>many</b>")
    assert "“<b>many</b>” is not a number" in page.text
    again = driver(Exercises, "x.", [FIVE, COST], storage=page.storage)
    assert "Solved: 1 of 2" in again.text
    again.click("Clear my answers")
    assert again.storage == {}


def test_the_solution_is_offered_after_two_wrong_answers():
    page = driver(Exercises, "x.", [FIVE])
    page.submit(answer="1/2")
    assert "Solution" not in page.text
    page.submit(answer="1/3")
    assert "Show the solution Solution" in page.text


def test_a_rehearsal_fails_if_a_slip_cannot_be_told_from_the_key():
    broken = Exercise("broken", "?", "1/2", "Solution", "Hint", {"2/4": "Slip"})
    with pytest.raises(RuntimeError, match="broken"):
        rehearse(App(only=lambda visit: Exercises(visit, "x.", [broken])))


def test_a_prediction_must_be_locked_before_the_answer_is_shown():
    prediction = Prediction("x.p", "Which?", ["Nora", "Emil"], 0, "Because.")
    predict, reveal = driver(Predict, prediction), driver(Reveal, prediction)
    predict.click("Lock my prediction")
    assert "Pick one" in predict.notice
    predict.click("Emil")
    reveal.click("Check my prediction")
    assert "Lock a prediction" in reveal.notice
    assert "Because" not in reveal.text
    predict.click("Lock my prediction")
    reveal.click("Check my prediction")
    assert "You predicted: Emil. The answer: Nora. Because." in reveal.text

    after_reload = Prediction("x.p", "Which?", ["Nora", "Emil"], 0, "Because.")
    assert "is locked: Emil" in driver(Predict, after_reload, storage=predict.storage).text
    assert "is locked" not in driver(Predict, after_reload, storage={"x.p": "7"}).text


def test_the_keys_are_the_answers_that_were_worked_by_hand():
    by_lesson = [
        "12/52 40/51 24/51 23/51",
        "32/50 36/50 24 3/51",
        "1/2 11/40 12/2652 50/90",
        "3 36/51 30/13",
        "1/8 16 721/4096",
        "357/500 24/51 800",
        "71040/103776 20/28 1/3",
        "0.235 5/10 2/7",
    ]
    keys = [Fraction(exercise.key) for exercise in real_exercises()]
    assert keys == list(map(Fraction, " ".join(by_lesson).split()))
