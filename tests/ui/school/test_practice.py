"""A pupil who practises one topic."""

import pytest

from busstur.base.i18n import ENGLISH
from busstur.school.exercises.topics import generate
from tests.driver import Driver
from tests.ui.school.test_lesson import reload

WRONG = "0.98765"


def question(pupil):
    form = pupil.html.select_one(".lesson-exercise")
    return form["aria-label"], [card["aria-label"] for card in form.select(".card")]


def counts(pupil):
    return [int(each.text) for each in pupil.html.select(".stats dd")]


def solve(pupil):
    pupil.submit(answer=pupil.page.exercise.key)


def test_the_count_tells_how_each_exercise_went_and_survives_a_reload():
    pupil = Driver("?page=lessons")
    pupil.click("Practise a topic")
    solve(pupil)
    assert pupil.page.exercise.solution in pupil.text
    again = reload(pupil)
    assert question(again) == question(pupil)
    solve(again)
    assert counts(again) == counts(pupil) == [1, 0, 0]

    pupil.click("Next exercise")
    assert not pupil.html.select(".verdict")
    pupil.submit(answer=WRONG)
    pupil = reload(pupil)
    solve(pupil)
    pupil.click("Next exercise")
    pupil.click("Skip this one")
    assert counts(pupil) == [1, 1, 1]


def test_an_unreadable_answer_is_no_miss_and_a_double_tap_skips_one():
    pupil = Driver("?page=practice")
    pupil.submit(answer="dunno")
    assert pupil.notice
    solve(pupil)
    tap = pupil.message_for(pupil.control("Next exercise"))
    pupil.send(**tap)
    pupil.send(**tap)
    assert counts(pupil) == [1, 0, 0]
    assert pupil.html.select_one(".lesson-number").text == "2"


def test_help_comes_as_a_hint_and_then_the_solution():
    pupil = Driver("?page=practice&topic=binomial&level=2")
    exercise = pupil.page.exercise
    pupil.click("Give me a hint")
    assert exercise.hint in pupil.text
    assert exercise.solution not in pupil.text
    pupil.submit(answer=WRONG)
    assert pupil.text.count(exercise.hint) == 1
    pupil.click("Show the solution")
    assert exercise.solution in pupil.text
    solve(pupil)
    assert counts(pupil) == [0, 1, 0]


def test_the_level_is_suggested_by_how_it_goes():
    pupil = Driver("?page=practice&topic=gap")
    for _ in range(5):
        assert "Ready for more?" not in pupil.text
        solve(pupil)
        pupil.click("Next exercise")
    pupil.click("Try the next level")
    assert "topic=gap&level=2" in pupil.frame["place"]["query"].replace("page=practice&", "")
    for _ in range(3):
        assert "These are hard" not in pupil.text
        pupil.submit(answer=WRONG)
        pupil.click("Next exercise")
    pupil.click("Try the level below")
    assert (pupil.page.level, counts(pupil)) == (1, [0, 0, 0])


@pytest.mark.parametrize("series", ["RRNGBJ 7 BCDF", "paper test  0 0 0", "7"])
def test_the_address_cannot_name_another_series(series):
    def practised(place):
        return Driver(f"?page=practice&topic=gap&series={series}&n={place}").page.exercise

    places = range(4)
    assert [*map(practised, places)] != [generate(ENGLISH, "gap", 1, series, n) for n in places]


def test_a_damaged_address_still_gives_an_exercise():
    pupil = Driver(f"?page=practice&topic=x&level=9&n=-1&r=x&now=rr&last=<b>&series={'9' * 99}")
    solve(pupil)
    assert counts(pupil) == [1, 0, 0]
