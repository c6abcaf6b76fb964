import re
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import cache
from hashlib import sha256

import pytest
from scipy import stats

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, LANGUAGES, Translator
from busstur.lessons.build import notebooks
from busstur.numbers import read_number
from busstur.school.exercises.composing import WrongAnswer, compose
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.exercises.topics import LEVEL_NAMES, LEVELS, TOPICS, generate
from busstur.school.outlines import outline
from busstur.school.set_tasks import verdict_on
from busstur.school.syllabus import LESSONS, NOTEBOOKS
from busstur.school.tries import Try
from busstur.school.work import COUNTS
from busstur.training.mistakes import MISTAKES
from tests.school.exercises import brute_force

SEEDS = 100
KINDS = {
    kind.__name__: (name, level, place)
    for name, topic in TOPICS.items()
    for level, kinds in zip(LEVELS, topic.levels, strict=True)
    for place, kind in enumerate(kinds)
}
every_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def samples(kind, language="en", seeds=SEEDS):
    topic, level, place = KINDS[kind]
    return [generate(Translator(language), topic, level, str(n), place) for n in range(seeds)]


def shown(exercise):
    return exercise.question, exercise.cards


def rounded(value, digits):
    """To so many significant digits, with halves up as at school, but never past the units."""
    places = next(n for n in range(30) if abs(value) * 10**n >= 10 ** (digits - 1))
    return ENGLISH.number(value, places)


def test_every_lesson_has_a_topic_with_two_kinds_at_each_level():
    assert {topic.lesson for topic in TOPICS.values()} == {lesson.number for lesson in LESSONS}
    sizes = [len(kinds) for topic in TOPICS.values() for kinds in topic.levels]
    assert min(sizes) >= 2
    # So no two generators share a name, and a brute force.
    assert sum(sizes) == len(KINDS)
    assert list(LEVEL_NAMES) == list(LEVELS)


@every_kind
def test_the_key_is_what_brute_force_makes_of_the_question(kind):
    for exercise in {shown(each): each for each in samples(kind)}.values():
        question, key = brute_force.Shown(exercise), Fraction(exercise.key)
        found = getattr(brute_force, kind)(question, *question.numbers)
        expected = pytest.approx(float(key), abs=1e-6) if isinstance(found, float) else key
        assert found == expected, shown(exercise)
        assert 0 < key < 1 or not exercise.is_chance


@every_kind
def test_the_key_and_each_slip_are_told_apart_exact_or_rounded(kind):
    assert any(exercise.slips for exercise in samples(kind))
    for exercise in samples(kind)[:30]:
        marks = {exercise.key: (True, exercise.solution, None)}
        marks |= {n: (False, hint, exercise.kinds[n]) for n, hint in exercise.slips.items()}
        assert len(marks) == len(exercise.slips) + 1
        assert set(exercise.kinds.values()) <= set(PITFALLS)
        for answer, marked in marks.items():
            value = Fraction(answer)
            can_round = value and (value < 1 or not exercise.is_chance)
            # Two digits may not tell a pitfall from its neighbour, but always make the key right.
            is_close = sum(abs(Fraction(other) - value) <= abs(value) / 8 for other in marks) > 1
            digits = (6,) if is_close and answer != exercise.key else (2, 4)
            others = {Fraction(other) for other in marks} - {value}
            roundings = (rounded(value, each) for each in digits if can_round)
            for typed in [answer, *(n for n in roundings if read_number(n).value not in others)]:
                assert exercise.mark(ENGLISH, typed) == marked, (shown(exercise), typed)


def test_a_slip_next_to_the_key_is_named_unless_the_answer_could_be_the_key():
    pitfalls = [WrongAnswer(Fraction(13, 52), "full-deck", "One is out")]
    words = {"steps": "", "working": "13/51", "hint": ""}
    exercise = compose(ENGLISH, ["?"], Fraction(13, 51), pitfalls=pitfalls, **words)
    for typed in "13/52", "1/4", "25.0%":
        assert exercise.mark(ENGLISH, typed).pitfall == "full-deck"
    for typed in "13/51", "0.255", "25.5%":
        assert exercise.mark(ENGLISH, typed).right
    for typed in "0.25", "25%":
        with pytest.raises(InputError, match="too few digits"):
            exercise.mark(ENGLISH, typed)
        # An earlier release called it right, and it stays so.
        assert verdict_on(Try(1, typed, "en"), exercise, "", 1, "en") == "right"


@every_kind
def test_each_language_has_the_same_numbers_and_a_solution_that_ends_in_the_key(kind):
    for versions in zip(*(samples(kind, language, 8) for language in LANGUAGES), strict=True):
        assert len({(each.key, each.cards, *each.kinds.items()) for each in versions}) == 1
        texts = [
            (each.question, each.solution, each.hint, *each.slips.values()) for each in versions
        ]
        # Bokmål and Nynorsk may agree.
        assert all(len(set(said)) >= len(LANGUAGES) - 1 for said in zip(*texts, strict=True))
        for language, exercise in zip(LANGUAGES, versions, strict=True):
            last = re.split("[=≈]", exercise.solution)[-1]
            assert read_number(last, language).rounds_from(Fraction(exercise.key))
            assert exercise.mark(Translator(language), last).right


@every_kind
def test_the_last_working_of_a_solution_gives_the_key(kind):
    for exercise in samples(kind)[:20]:
        working = re.split(r"[:.] ", exercise.solution)[-1]
        if exercise.tolerance or working.startswith("n ="):
            # Roots, areas and inequalities are not arithmetic that can be read back.
            assert re.search(r"√|P\(Z|^n =", working)
        else:
            first = re.split("[=≈]", working)[0]
            assert read_number(first).value == Fraction(exercise.key), working


@pytest.mark.parametrize("topic", TOPICS)
def test_a_series_never_repeats_and_neighbours_seldom_share(topic):
    for level in LEVELS:
        series = [
            [
                shown(generate(ENGLISH, topic, level, f"pupil {n}", place))
                for place in range(COUNTS[-1])
            ]
            for n in range(6)
        ]
        # Another suit does not make another question.
        for each in series:
            assert len({(text, *(card.rank for card in cards)) for text, cards in each}) == len(
                each
            )
    for kind in (kind for kind, (name, *_) in KINDS.items() if name == topic):
        assert len(set(map(shown, samples(kind)))) >= 30, kind


@pytest.mark.parametrize("kind", ["approximated_tail", "p_value"])
def test_a_table_gives_the_right_answer_and_the_other_method_does_not(kind):
    for exercise in samples(kind):
        question = brute_force.Shown(exercise)
        if kind == "p_value":
            k, trials, p, _ = question.numbers
            asked, other = k, k - 0.5
        else:
            trials, p, k, *_ = question.numbers
            asked, other = k + (0.5 if "at most" in question else -0.5), k
        centre, spread = float(trials * p), round(float(trials * p * (1 - p)) ** 0.5, 2)
        for border in (asked, other):
            area = round(stats.norm.sf(round(abs(border - centre) / spread, 2)), 4)
            for typed in (f"{area:.3f}", f"{area:.4f}"):
                assert exercise.mark(ENGLISH, typed).right == (border == asked), question.text


@pytest.mark.parametrize("kind", ["standard_error", "p_value", "end_of_interval", "spread"])
def test_a_solution_has_the_decimals_that_the_question_asks_for(kind):
    for exercise in samples(kind):
        asked = re.search(r"Answer with (\d) decimals", exercise.question)[1]
        assert re.search(rf"≈ \d+\.\d{{{asked}}}\.$", exercise.solution)


def test_a_nearly_certain_chance_is_not_shown_as_certain():
    exercise = compose(
        ENGLISH, ["?"], Fraction(2916, 2917), steps="", working="", hint="", pitfalls=[]
    )
    assert exercise.solution.endswith("≈ 99.97%.")


def test_a_sample_size_that_is_not_rounded_is_told_to_round_up():
    for exercise in samples("trials_for_margin"):
        p, _, margin, z = brute_force.Shown(exercise).numbers
        bound = f"{float(z**2 * p * (1 - p) / margin**2):.2f}"
        assert bound.endswith(".00") or "Round up" in exercise.mark(ENGLISH, bound).comment


def test_an_interval_may_be_built_on_a_rounded_standard_error():
    for exercise in samples("end_of_interval"):
        question = brute_force.Shown(exercise)
        hits, trials, *_ = question.numbers
        share, side = hits / trials, 1 if "upper" in question else -1
        error = round((share * (1 - share) / trials) ** 0.5, 3)
        assert exercise.mark(ENGLISH, f"{share + side * 1.96 * error:.3f}").right
        assert not exercise.mark(ENGLISH, f"{share + side * error:.3f}").right


@pytest.mark.parametrize(
    ("key", "typed", "right"),
    [
        *(("33/16660", text, True) for text in ("0,00198", "0,198 %", "1 av 505", "1,98e-3")),
        *(("33/16660", text, True) for text in ("1,98 · 10⁻³", "4 · 13C5/52C5")),
        *(("33/16660", text, False) for text in ("1 av 504", "1 av 500", "2 av 1010", "0,0198")),
        ("4/203", "1/51", False),
        *(("2598960", text, True) for text in ("2 598 960", "2.598.960", "C(52,5)", "52 nCr 5")),
        *(("2598960", text, True) for text in ("52!/(5!·47!)", "52!/5!47!", "52!/(5!(52-5)!)")),
        *(("2598960", text, True) for text in ("nCr(52, 5)", "nPr(52,5)/5!", "52P5/120")),
        ("2598960", "2 598 961", False),
    ],
)
def test_tiny_chances_and_large_counts_are_marked_as_pupils_type_them(key, typed, right):
    exercise = Exercise("", "", key, "", "", is_chance="/" in key)
    assert exercise.mark(Translator("nb"), typed).right == right


def test_printed_tests_and_set_homework_keep_their_keys():
    """A new digest means that papers in teachers' drawers no longer fit their marking guides."""
    keys = [(each.key, *each.cards) for kind in KINDS for each in samples(kind)[:20]]
    keys += [generate(ENGLISH, topic, level, "x", 19).key for topic in TOPICS for level in LEVELS]
    assert sha256(repr(keys).encode()).hexdigest()[:16] == "753b81c1b79bce53"


def test_generators_load_neither_numpy_nor_scipy():
    script = (
        "import sys; from busstur.school.exercises.topics import *\n"
        "from busstur.base.i18n import ENGLISH\n"
        "[generate(ENGLISH, t, n, '', p) for t in TOPICS for n in LEVELS for p in range(3)]\n"
        "sys.exit(bool({'numpy', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_every_slip_in_a_lesson_has_a_kind_and_every_kind_is_met():
    fixed = [
        asked
        for lesson in LESSONS
        for part in outline(lesson.number, "en")
        for asked in part.asks
        if isinstance(asked, Exercise)
    ]
    assert [each.name for each in fixed if set(each.kinds) != set(each.slips)] == []
    generated = [each for kind in KINDS for each in samples(kind)]
    assert {kind for each in fixed + generated for kind in each.kinds.values()} == set(PITFALLS)


def test_a_slip_without_a_kind_stops_the_build(tmp_path):
    folder, name = NOTEBOOKS / "lessons", f"{LESSONS[0].name}.toml"
    shutil.copy(folder / "shared.toml", tmp_path)
    source = re.sub(r"\nkinds = .*", "", (folder / name).read_text("utf-8"), count=1)
    (tmp_path / name).write_text(source, "utf-8")
    with pytest.raises(ValueError, match="face: give one name in `kinds`"):
        notebooks(tmp_path, LESSONS[0])


def test_a_slip_shares_its_name_with_a_drills_mistake_only_where_they_mean_the_same():
    assert set(PITFALLS) & set(MISTAKES) == {"ace", "other-side", "ties-as-wins"}
