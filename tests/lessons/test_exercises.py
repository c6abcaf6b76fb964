from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import lessons
from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH
from busstur.lessons.exercises import Exercise, Exercises
from busstur.lessons.rehearsal import rehearse
from busstur.ui.app import App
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
    assert FIVE.mark(ENGLISH, typed)[:2] == (True, "Solution")


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("9/13", "One is out"),
        ("69 %", "One is out"),
        ("1,25", "Sum"),
        ("7/10", "Hint"),
        ("0.72", "Hint"),
        ("0,7", "Give more decimals, or answer with a fraction."),
        ("70,7 %", "You are very close. Check your rounding, and round only at the end."),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(typed, comment):
    assert FIVE.mark(ENGLISH, typed)[:2] == (False, comment)


@pytest.mark.parametrize("exercise", list(real_exercises()), ids=lambda exercise: exercise.name)
def test_every_exercise_tells_its_key_from_its_slips_when_rounded(exercise):
    assert exercise.slips
    for value, comment in {**exercise.slips, exercise.key: exercise.solution}.items():
        expected = value == exercise.key, comment
        assert exercise.mark(ENGLISH, value)[:2] == expected
        number = float(Fraction(value))
        rounded = f"{number:.{6 if 0 < number < 0.001 else 4}f}".replace(".", ",")
        assert exercise.mark(ENGLISH, rounded)[:2] == expected
    assert not exercise.mark(ENGLISH, str(Fraction(exercise.key) * Fraction(9, 10))).right


@pytest.mark.parametrize("exercise", list(real_exercises()), ids=lambda exercise: exercise.name)
def test_no_wrong_fraction_passes_and_no_near_decimal_is_taken_for_a_wrong_method(exercise):
    key = Fraction(exercise.key)
    for bottom in [*range(2, 60), 169, 2704]:
        top = round(key * bottom)
        assert exercise.mark(ENGLISH, f"{top}/{bottom}").right == (Fraction(top, bottom) == key)
    for decimals in range(2, 6):
        cut_off = Fraction(int(key * 10**decimals), 10**decimals)
        if cut_off:
            marked = exercise.mark(ENGLISH, f"{float(cut_off):.{decimals}f}")
            assert marked.right or marked.comment.startswith("Give more decimals")


@pytest.mark.parametrize(
    ("name", "typed", "right", "comment"),
    [
        ("mixed", "0,55", True, "Two paths"),
        ("always", "6/13", False, "That is with replacement"),
        ("always", "0,4615", False, "That is with replacement"),
        ("always", "7/15", False, "Count a trial"),
        ("always", "0,4763", True, "The ranks are equal"),
        ("always", "4763/10000", True, "The ranks are equal"),
        ("stall", "2,31 kr", True, "You expect"),
        ("stall", "10 - 7,69", True, "You expect"),
        ("mean", "16 försök", True, "One attempt"),
        ("face", "12/52 = 3/13", True, "12 of the 52"),
        ("complement", "1-28/51", True, "Use the complement"),
        ("aces", "4/52*3/51", True, "4/52"),
        ("aces", "0,45", False, "If you mean a percentage"),
        ("aces", "4/52*4/52", False, "That is with replacement"),
        ("within", "1 − (15/16)³ ≈ 17.6%", True, "Use the complement"),
    ],
)
def test_answers_that_pupils_give(name, typed, right, comment):
    [exercise] = [each for each in real_exercises() if each.name == name]
    marked = exercise.mark(ENGLISH, typed)
    assert (marked.right, marked.comment[: len(comment)]) == (right, comment)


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
    assert "“<b>many</b>” is not a chance" in page.text
    again = driver(Exercises, "x.", [FIVE, COST], storage=page.storage)
    assert "Solved: 1 of 2" in again.text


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
        "132600 2024 1024 6768/270725",
        "270/1024 56/1024 3 100/210",
        "9/256 2 0.0392 3",
    ]
    keys = [Fraction(exercise.key) for exercise in real_exercises()]
    assert keys == list(map(Fraction, " ".join(by_lesson).split()))
