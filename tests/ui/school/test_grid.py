"""What the teacher sees of the pupils' answers."""

import csv
import io
import json
from dataclasses import replace

import pytest

from busstur.base.i18n import ENGLISH
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import RIGHT, SEEN
from busstur.school.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from tests.driver import Driver
from tests.handing_in import hand_in, right_and_wrong
from tests.ui.school.test_lesson import reload

WORK = Work(
    "BCDF",
    "Week 12",
    (SetLesson(1),),
    (SetTopic("chance", 1, 2),),
    (SetDrill("pivot", 1),),
    (OwnQuestion("Half of 3/2?", "3/4"), OwnQuestion("Why?", "The deck shrinks")),
)
TASKS = {task.name: task for task in tasks_in(WORK)}
CODE = "def chance_higher(mine):\n    return '</pre><script>'\n=1+1"


class Class:
    """A teacher with the grid of `WORK` open, and four pupils."""

    def __init__(self):
        teacher = Driver("?page=set-work")
        teacher.click("Make the class link")
        classes = teacher.page.teacher
        self.code, self.secret = classes.code, classes.secret(classes.code)
        classes.change(self.code, lambda old: replace(old, work=(WORK,), pupils=4))
        teacher.send(event="redraw", seen=teacher.frame["number"])
        teacher.click("Week 12")
        self.teacher = teacher

    def text(self, pupil, answers):
        return hand_in(self.secret, self.code, pupil, answers)

    def hand_in(self, *everyone):
        files = {f"{n}.txt": self.text(n, each).encode() for n, each in enumerate(everyone, 1)}
        self.teacher.uploads(files)

    def column(self, task):
        place = list(TASKS).index(task)
        rows = self.teacher.html.select(".marks-grid tbody tr")
        return [row.select("td[class]")[place].text for row in rows]


@pytest.fixture
def school():
    return Class()


def rows_of(content, separator=","):
    return list(
        csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator)
    )


def test_the_grid_tells_each_standing_in_words_with_totals(either_host):
    school = Class()
    school.hand_in(
        {"1.face": ["12/52"], "BCDF.own.0": ["1/2", "0.75"], "1.prediction": ["1"]},
        {"1.face": ["3/52", "3/13"], "BCDF.own.1": ["No idea"]},
        {"1.face": [("1/2", RIGHT)]},
    )
    teacher = school.teacher
    assert school.column("1.face") == [
        "Right at once",
        "Right after help",
        "Wrong answer",
        "Not begun",
    ]
    assert school.column("BCDF.own.0")[0] == "Right at once"
    assert (
        school.column("BCDF.own.1")[1] == school.column("1.prediction")[0] == "Answered, not marked"
    )
    totals = [[td.text for td in tr.select("td")[:2]] for tr in teacher.html.select("tbody tr")]
    assert totals == [["2", "3"], ["1", "2"], ["0", "1"], ["0", "0"]]
    feet = [[td.text for td in tr.select("td")[2:4]] for tr in teacher.html.select("tfoot tr")]
    assert feet == [["–", "2"], ["1", "3"]]
    assert len(teacher.html.select(".marks-grid a:not([tabindex])")) == 2
    assert "3 of 4 have begun" in teacher.text
    assert "no secure exam" in teacher.text


def test_predictions_count_as_they_were_before_the_answer_which_is_hidden(school):
    school.hand_in(
        {"1.prediction": ["3", "0", ("0", SEEN), "2"]},
        {"1.prediction": ["0"]},
        {"1.prediction": ["2"]},
    )
    teacher = school.teacher
    assert [each.text for each in teacher.html.select(".marks-poll li b")] == ["2", "0", "1", "0"]
    assert not teacher.html.select(".marks-poll .tag")
    teacher.click("Show the answer")
    assert teacher.html.select_one(".marks-poll li:has(.tag) span").text.startswith("About 70%")


def test_slips_are_counted_by_pupils_and_lead_to_practice(school):
    task, drill = TASKS["BCDF.chance.1.0"], TASKS["BCDF.drill.pivot.0"]
    exercise = task.asked.exercise(ENGLISH, school.code, 1)
    typed, kind = next(iter(exercise.kinds.items()))
    other_call = {
        pupil: {"higher": "lower", "lower": "higher"}[right_and_wrong(drill, school.code, pupil)[0]]
        for pupil in (1, 2)
    }
    school.hand_in(
        {task.name: [typed, typed, exercise.key], drill.name: [other_call[1]]},
        {drill.name: [other_call[2]]},
    )
    teacher = school.teacher
    pitfalls, hardest = (each.select("li") for each in teacher.html.select(".marks-findings"))
    [pitfall] = [each for each in pitfalls if PITFALLS[kind].words in each.text]
    assert (pitfall.select_one(".tag").text, PITFALLS[kind].advice in pitfall.text) == (
        "1 pupil",
        True,
    )
    assert sum(int(each.select_one(".tag").text[0]) for each in pitfalls) == 3
    assert hardest[0].p.text == "Drill: The turning point · Hand 1 2 pupils"
    assert pitfall.a["href"].startswith(f"lessons/en/{PITFALLS[kind].lesson:02}-")
    teacher.send(**teacher.message_for(pitfall.select("a")[-1]))
    assert "Favourable over possible, level 1" in teacher.html.select_one(".setting-list").text


def test_a_pupil_opens_to_their_own_questions_tries_and_code(school):
    task = TASKS["BCDF.chance.1.1"]
    answers = {
        "1.code.task": [(CODE, RIGHT)],
        task.name: ["<i>7", "\ud83d"],
        "BCDF.drill.pivot.0": ["lower"],
    }
    school.hand_in({"1.face": ["1/2"]}, answers)
    teacher = school.teacher
    teacher.click("Pupil 2")
    assert teacher.html.select_one(".marks-code").text == CODE
    assert task.asked.exercise(ENGLISH, school.code, 2).question in teacher.text
    assert [each.text for each in teacher.html.select(".marks-tries b")] == ["<i>7", "?", "Lower"]
    assert "pupil’s own browser" in teacher.text
    teacher.click("Back to the grid")
    teacher.act(".marks-grid table", "1 4")
    assert [each.text for each in teacher.html.select(".marks-tries b")] == ["1/2"]
    teacher.click("Lesson 1: What are the chances? · Exercise 1")
    assert [each.text for each in reload(teacher).html.select("h3")] == ["Pupil 1"]


def test_the_wall_is_the_same_whoever_gave_which_answer(school):
    answers = [
        {"1.face": ["3/13"]},
        {"1.queen": ["40/51"], "BCDF.own.1": ["I am Ola"]},
        {"1.face": ["1/9"]},
    ]
    regrouped = [
        answers[2],
        {"BCDF.own.1": ["I am Kari"]},
        {"1.face": ["3/13"], "1.queen": ["40/51"]},
    ]
    walls = []
    for each, everyone in (school, answers), (Class(), regrouped):
        each.hand_in(*everyone)
        each.teacher.click("Show on the projector")
        walls.append(each.teacher)
    assert walls[0].html.select_one("table") == walls[1].html.select_one("table")
    assert len({wall.text.replace(wall.page.found.code, "") for wall in walls}) == 1
    assert len(walls[0].html.select("td.is-right")) == 2
    assert not walls[0].html.select("[href*=answers], [href*='page=grid']")


def test_exported_answers_stay_text(school):
    school.hand_in(
        {"BCDF.own.0": ["=1+1", "3/4"], "1.code.task": [CODE], "BCDF.own.1": ["a;@b,-1"]}
    )
    teacher = school.teacher
    teacher.click("Export the answers")
    teacher.click("Export the grid")
    answers, grid = teacher.downloads.values()
    assert rows_of(answers)[2] == [
        "1",
        "Own questions · Question 1",
        "Right at once",
        "“=1+1”",
        "“3/4”",
    ]
    for separator in ",;\t":
        cells = [cell for row in rows_of(answers, separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    heading, first, *others = rows_of(grid)
    assert (len(heading), len(others), first[:3]) == (3 + len(TASKS), 3, ["1", "1", "3"])


def test_the_grid_fills_in_live_and_sends_nothing_while_nothing_is_new(hosted):
    school = Class()
    watcher = reload(school.teacher)
    watcher.act("[data-after]")
    assert watcher.frame["html"] is None
    school.hand_in({"1.face": ["3/13"]})
    watcher.act("[data-after]")
    assert len(watcher.html.select("td.is-right")) == 1
    watcher.act("[data-after]")
    watcher.click("Pupil 1")
    assert "3/13" in watcher.text


def test_deleted_work_takes_its_own_answers_along_and_no_others(school):
    school.hand_in(
        {"1.face": ["3/13"], "BCDF.own.1": ["Because"]}, {"BCDF.own.1": ["So"]}, {"1.face": ["1"]}
    )
    teacher, grid = school.teacher, school.teacher.frame["place"]["query"]
    for name in "Overview", "Delete the class":
        teacher.click(name)
    assert "or open the keys to its sheets and tests" in teacher.text
    teacher = school.teacher = Driver(grid, storage=teacher.storage)
    for name in "Pupil 3", "Delete the answers":
        teacher.click(name)
    assert "they come back" in teacher.text
    for name in "Yes, delete", "Back to the grid":
        teacher.click(name)
    assert school.column("1.face")[::2] == ["Right at once", "Not begun"]
    old_address = teacher.frame["place"]["query"]
    for name in "Link", "Delete the work", "No, keep it", "Delete the work", "Yes, delete":
        teacher.click(name)
    found = teacher.page.found
    assert (found.work, list(found.handed_in), list(found.tries_of(1))) == ((), [1], ["1.face"])
    assert "no such work" in Driver(old_address, storage=teacher.storage).notice


def test_damaged_answers_of_one_pupil_hide_nobody_elses(school):
    school.hand_in({"1.face": ["3/13"]})
    teacher = school.teacher
    damage = lambda old: old.with_answers(9, {"BCDF": "AAAA"})  # noqa: E731
    teacher.page.teacher.change(school.code, damage)
    teacher.send(event="redraw", seen=teacher.frame["number"])
    assert "cannot be read: 9" in teacher.notice
    assert school.column("1.face")[0] == "Right at once"
    for name in "Pupil 9", "Delete the answers", "Yes, delete", "Back to the grid":
        teacher.click(name)
    assert not teacher.notice


def test_the_receipt_names_what_was_not_read(school):
    good, other = school.text(1, {"1.face": ["3/13"]}), school.text(2, {"1.face": ["1"]})
    teacher = school.teacher
    files = {"a.txt": good, "a (1).txt": good, "<b>.txt": other[:-20], "empty.txt": ""}
    teacher.uploads({name: text.encode() for name, text in files.items()} | {"film.mov": None})
    receipt = teacher.html.select_one(".marks-receipt")
    assert receipt.strong.text == teacher.announced[-1] == "New: 1. Repeats: 1. Not read: 3."
    assert [each.text for each in receipt.select("li")] == [
        "empty.txt: It holds no hand-in.",
        "film.mov: It is too large to be a hand-in, or cannot be opened.",
        "<b>.txt (Pupil 2): These answers are damaged or cut short.",
    ]
    teacher.submit(pasted=f"Hi!\n{other}\n\n> {good}")
    assert "New: 1. Repeats: 1. Not read: 0." in teacher.text
    assert "2 of 4 have begun" in reload(teacher).text


def test_python_that_fails_on_the_teachers_side_stays_wrong(either_host):
    school, claimed = Class(), {"1.code.task": [(CODE, RIGHT)]}
    teacher = school.teacher
    school.hand_in(claimed, claimed, claimed, {"1.code.task": ["pass"]})
    teacher.click("Check the Python again")
    teacher.act("[data-code-job]", '{"halt": "unavailable"}')
    assert "could not be loaded" in teacher.notice
    teacher.click("Check the Python again")
    for passed in True, False, None:
        job = json.loads(teacher.html.select_one("[data-code-job]")["data-code-job"])
        assert job["code"] == CODE
        assert job["closing"] == 'lesson.check("chance-higher", chance_higher)'
        checks = [{"task": "chance-higher", "passed": passed, "text": "Said"}]
        result = {"halt": "slow"} if passed is None else {"outcome": {"checks": checks}}
        teacher.act("[data-code-job]", json.dumps(result))
    assert "for these pupils: 2. Never finished, and left as marked, for these: 3." in teacher.text
    school.hand_in(claimed, claimed)
    assert school.column("1.code.task") == ["Right at once", "Wrong answer"] * 2
