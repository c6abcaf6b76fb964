"""Over every exercise: the key is right in each form that it is met in, and no pitfall is."""

import re
from fractions import Fraction

import pytest

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, LANGUAGES, Translator
from busstur.school.exercises.composing import written_out
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.topics import LEVELS, TOPICS, generate
from busstur.school.outlines import outline
from busstur.school.syllabus import LESSONS

PER_LEVEL = {"en": 12, "nb": 3, "nn": 2, "sv": 3}
SOURCES = [*(lesson.number for lesson in LESSONS), *TOPICS]


def exercises(source, t):
    if source in TOPICS:
        # Each language gets other numbers.
        places = range(PER_LEVEL[t.language])
        return [generate(t, source, level, t.language, at) for level in LEVELS for at in places]
    asked = [each for part in outline(source, t.language) for each in part.asks]
    return [each for each in asked if isinstance(each, Exercise)]


def as_python_gives(exercise, answer):
    value = Fraction(answer)
    number = float(value)
    # Another order of the same operations moves a float's last digits.
    floats = {number, 1 - (1 - number), number / 49 * 49, number * 0.1 * 10}
    forms = [str(value), repr(value), f"{number:.15e}", f"np.float64({number})", *map(str, floats)]
    if exercise.is_chance and 0 < value < 1:
        forms += [f"{100 * number}%", f"{number:%}"]
    return forms


def as_the_guide_gives(t, exercise, answer):
    whole = written_out(t, exercise, answer)
    return [whole, *filter(str.strip, re.split("[=≈]", whole))]


def as_the_solution_gives(exercise):
    """Its last working: the whole chain, each side, and the first with the last in brackets."""
    chain = re.split(r"[:.] ", exercise.solution)[-1].removesuffix(".")
    sides = [side.strip() for side in re.split("[=≈]", chain) if re.search(r"\d", side)]
    forms = [chain, *sides] + [f"{sides[0]} (≈ {sides[-1]})"] * (len(sides) > 1)
    return [form for form in forms if len(form) <= 100]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", SOURCES)
def test_the_key_is_right_in_every_form_and_no_slip_is(source, language):
    t = Translator(language)

    def forms(exercise, answer):
        return {*as_python_gives(exercise, answer), *as_the_guide_gives(t, exercise, answer)}

    def is_right(exercise, text):
        try:
            return exercise.mark(t, text).right
        except InputError:
            return False

    for exercise in exercises(source, t):
        worked = as_the_solution_gives(exercise) if source in TOPICS else []
        wrong = [n for n in {*forms(exercise, exercise.key), *worked} if not is_right(exercise, n)]
        assert wrong == [], exercise
        pitfalls = {form for pitfall in exercise.slips for form in forms(exercise, pitfall)}
        # 59.3% is how the guide rounds both 121/204 and 16/27, and nothing can tell them apart.
        pitfalls -= forms(exercise, exercise.key)
        assert [form for form in pitfalls if is_right(exercise, form)] == [], exercise


def in_lessons(name, language="en"):
    t = Translator(language)
    return next(each for n in LESSONS for each in exercises(n.number, t) if each.name == name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_calculation_in_a_lessons_solution_can_be_read(language):
    t, signs = Translator(language), r"[-−+·/=≈√()%⁰¹²³⁴-⁹\d\s]|C\(|(?<=\d)[.,]"
    chains = [
        (exercise, chain)
        for lesson in LESSONS
        for exercise in exercises(lesson.number, t)
        for found in re.findall(f"(?:{signs})+", exercise.solution)
        if re.search(r"\d.*[=≈]", chain := found.strip(" .,"))
    ]
    marks = [exercise.mark(t, chain).right for exercise, chain in chains]
    # Two are steps on the way.
    assert marks.count(False) == 2
    assert len(marks) > 25


@pytest.mark.parametrize(
    ("name", "typed", "right"),
    [
        ("squares", "24 av 169", True),
        ("squares", "24 of the 169 squares", True),
        ("squares", "12 av 169", False),
        ("squares", "24 %", False),
        ("suit", "3/4", False),
        *(("streak", text, True) for text in ("50/50", "50-50", "fifty-fifty")),
        ("eight", "50/50", False),
        *(("spread", text, True) for text in ("√9", "sqrt(9)", "√3 · √3", "±3")),
        ("spread", "√81", False),
        ("margin", "±3.92%", True),
        ("margin", "±3.92", True),
        ("margin", "±7.84%", False),
        ("z", "2σ", True),
        ("alarms", "3 students", True),
        ("face", "12/52 (23%)", True),
        ("face", "12/52 = 0.23076923076923078", True),
        ("row", "1.326e5", True),
        ("row", "1.3e5", False),
        ("row", "132600.00001", False),
        # Plus or minus hedges between a gain and a loss.
        ("stall", "±2.31", False),
    ],
)
def test_answers_to_the_lessons(name, typed, right):
    for language in LANGUAGES:
        assert in_lessons(name).mark(ENGLISH, typed, language).right == right


@pytest.mark.parametrize(
    ("key", "typed", "right"),
    [
        ("1/13", "0.07692307692307693", True),
        ("1/13", "0.07692307792307693", False),
        *(("1/8091", text, True) for text in ("1,2·10^-4", "1,24 · 10⁻⁴", "1.236e-4")),
        *(("1/8091", text, False) for text in ("1·10^-4", "1,3·10^-4", "1,2·10^-3")),
    ],
)
def test_the_digits_that_count_are_those_that_were_meant(key, typed, right):
    assert Exercise("", "", key, "", "").mark(Translator("nb"), typed).right == right


def test_a_point_before_three_digits_is_asked_about_unless_python_could_have_printed_the_key():
    exercise, t = Exercise("", "", "25/8", "", "", is_chance=False), Translator("nb")
    assert exercise.mark(t, "3.125").right
    with pytest.raises(InputError, match="can mean 3,500 or 3500"):
        exercise.mark(t, "3.500")
