"""A pupil does set work, and it reaches the teacher by file or through the server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from busstur.base.errors import InputError
from busstur.base.pupil_codes import pupil_code
from busstur.rules import PRESETS
from busstur.school.codes import new_class_code
from busstur.school.set_tasks import DrillHand
from busstur.school.tries import Try
from busstur.school.work import SetDrill, SetLesson, Work
from busstur.training.skills import SKILLS
from busstur.training.tasks import options, solutions
from busstur.ui.school.work.try_log import log_try
from tests.driver import Driver
from tests.ui.school.pupils import (
    CODE,
    KEY,
    LINK,
    SHORT_LINK,
    WORK,
    answer_exercise,
    answer_teacher,
    at_work,
    exercise_key,
    handed_in,
    open_step,
    serve,
    sign_in,
    slip,
    standings,
)


@pytest.fixture
def database(monkeypatch, tmp_path):
    return serve(monkeypatch, tmp_path)


def play_hand(page, *, right=True):
    while "Hide these cards" in page.text:
        page.click("Hide these cards")
    task = page.page.task
    if not options(task):
        page.submit(answer=solutions(task)[0])
        return
    place = next(n for n, call in enumerate(options(task)) if (call in solutions(task)) == right)
    page.send(**page.message_for(page.html.select(".calls button")[place]))


def test_work_is_done_and_handed_in_as_a_file():
    page = Driver(LINK)
    assert "In this work What a call is worth" in page.text
    sign_in(page, 7)
    assert "0 of 10 done Next: What a call is worth" in page.text
    page.click("Hand in")
    assert "nothing to hand in" in page.notice
    for text in "", "a lot", "0,001":
        answer_exercise(page, text)
    assert "0 of 10 done · 1 to try again" in page.text
    answer_exercise(page, exercise_key(7))
    answer_exercise(page, exercise_key(7, 1), 1)
    answer_teacher(page, "x" * 301)
    assert "room for 300" in page.notice
    answer_teacher(page, "<i>Nora</i>")
    assert "Who <b>won</b>?" in page.text
    assert "Saved: “<i>Nora</i>”" in page.text
    page.click("Open the drill")
    play_hand(page, right=False)
    page = Driver(page.frame["place"]["query"], storage=page.storage)
    assert "Hand 2 of 2" in page.text
    play_hand(page)
    page.click("See how it went")
    assert "1 right of 2" in page.text
    page.click("Back to your work")
    assert "5 of 10 done Next" in page.text
    marked = handed_in(page)
    assert standings(marked, 7) == {
        "BCDF.chance.1.0": "helped",
        "BCDF.chance.1.1": "right",
        "BCDF.drill.pivot.0": "wrong",
        "BCDF.drill.pivot.1": "right",
        "BCDF.own.0": "answered",
    }
    assert [each.text for each in marked.tries_of(7)["BCDF.chance.1.0"]][:-1] == ["0,001"]
    text = page.downloads[f"busstur-{CODE}-07.txt"].decode().strip()
    assert page.html.textarea.text == page.html.select_one("[data-copy]")["data-copy"] == text
    page = Driver(LINK, storage=page.storage)
    assert "no new answers since" in page.text
    answer_teacher(page, "ingeborg")
    assert "You have new answers since" in page.text
    assert standings(handed_in(page, marked), 7)["BCDF.own.0"] == "helped"


def test_a_lesson_opens_with_what_the_teacher_chose():
    work = Work("BCDF", lessons=(SetLesson(11, ("play", "count")),), totals=(9, 20, 15, 20))
    page = at_work(7, link=f"?page=work&class={CODE}&lang=sv&work={work.in_link()}")
    assert page.html.select_one(".work-step a")["href"] == (
        f"lessons/sv/11-skill-or-luck.ipynb?lang=sv&class={CODE}&work=BCDF"
        "&leave=11.play,11.count&totals=9,20,15,20"
    )


def test_a_lesson_that_is_begun_opens_where_the_pupil_left_off():
    page = at_work(7)

    def place_after(task, text, verdict=""):
        log_try(page.app.visit.store, task, text, "en", verdict)
        page.send()
        return page.html.select_one(".work-step a")["href"].partition("#")[2]

    # Play is left out of this work.
    assert place_after("4.prediction", "0") == "count"
    assert place_after("4.suit", "1", "wrong") == "exercises"


@pytest.mark.parametrize("skill", SKILLS)
def test_a_drill_deals_by_the_classs_rules_whatever_the_visitor_plays_by(skill):
    code, work = new_class_code(PRESETS["swedish"]), Work("BCDF", drills=(SetDrill(skill, 1),))
    page = Driver(f"?page=work&class={code}&work={work.in_link()}&ace=low&deck=36")
    sign_in(page, 3, pupil_code(KEY, code, 3).letters).click("Open the drill")
    assert page.page.task == DrillHand(skill, "BCDF", 0).hand(code, 3)
    assert page.page.rules.preset == "swedish"
    play_hand(page)
    page.click("See how it went")
    assert "1 right of 1" in page.text


def test_a_second_tab_gives_no_second_try_at_a_hand():
    first = at_work(7)
    first.click("Open the drill")
    second = Driver(first.frame["place"]["query"], storage=first.storage)
    play_hand(first, right=False)
    second.send(event="stored", items=first.storage)
    play_hand(second)
    assert "already answered" in second.notice
    assert "Hand 2 of 2" in second.text


def at_drill(link=LINK):
    page = at_work(7, link=link)
    page.click("Open the drill")
    return page


def test_a_second_computer_gives_no_second_try_at_a_hand(database):
    first, second = at_drill(SHORT_LINK), at_drill(SHORT_LINK)
    play_hand(first, right=False)
    play_hand(second)
    assert "already answered" in second.notice


@pytest.mark.parametrize(("right", "mark"), [(True, "right"), (False, "wrong")])
def test_the_first_try_at_a_hand_stands_whichever_is_handed_in_first(right, mark):
    pages = at_drill(), at_drill()
    for page, is_right in zip(pages, (right, not right), strict=True):
        play_hand(page, right=is_right)
        page.click("Back to your work")
    for one, other in pages, pages[::-1]:
        assert standings(handed_in(other, handed_in(one)), 7) == {"BCDF.drill.pivot.0": mark}


def test_an_answer_to_the_teacher_needs_no_saving():
    page = at_work(7)
    open_step(page, 3)
    page.click("Hand in", {".work-own input": "Inge"})
    assert page.downloads
    page.click("Hide the tasks", {".work-own input": "Ingeborg "})
    tries = handed_in(page).tries_of(7)["BCDF.own.0"]
    assert [each.text for each in tries] == ["Inge", "Ingeborg"]


def test_school_leads_a_pupil_who_is_signed_in_back_to_their_work():
    page = Driver("?page=lessons", storage=at_work(7).storage)
    assert [each.text for each in page.html.select(".lessons .primary")] == ["Back to your class"]
    page.click("Back to your class")
    assert "For Friday" in page.text


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (LINK[:-9], "cut short"),
        (SHORT_LINK, "is not here"),
        (LINK.replace("RRN", "RRB"), "class code"),
    ],
)
def test_a_bad_link_says_what_is_wrong(link, said):
    assert said in Driver(link).text


def test_the_class_page_lists_opened_work_first_and_the_lesson_needs_no_slip():
    storage, link = {}, f"?page=class&class={CODE}&lesson=1"
    page = Driver(link, storage=storage)
    assert "For Friday" not in page.text
    assert page.html.select_one("a[href^=lessons]")["href"].endswith(f"?class={CODE}&lang=en")
    page.click("Have a slip?")
    assert "0 of 6 done" in sign_in(page, 7).text
    answer_teacher(Driver(LINK, storage=storage), "Nora")
    page = Driver(f"?page=class&class={CODE}", storage=storage)
    assert page.text.index("For Friday 1 of 10 done") < page.text.index("Start the experiment")
    assert "Your answers: 0 of 6 done" in page.text
    page.click("Open the work")
    assert "Hand in" in page.text


def test_live_answers_arrive_at_once_and_follow_their_pupil_alone(database):
    assert "For Friday" in Driver(f"?page=class&class={CODE}").text
    page = at_work(7, link=SHORT_LINK)
    answer_exercise(page, exercise_key(7))
    answer_teacher(page, "ingeborg")
    assert standings(database.get(KEY), 7) == {"BCDF.chance.1.0": "right", "BCDF.own.0": "right"}
    assert "You need not hand in" in page.text
    elsewhere = at_work(7, link=SHORT_LINK)
    open_step(elsewhere, 3)
    assert "2 of 10 done" in elsewhere.text
    assert "Saved: “ingeborg”" in elsewhere.text
    assert "right" not in elsewhere.storage["tries.1.BCDF.own.0"]
    assert "Ingeborg" not in f"{elsewhere.storage} {elsewhere.frame} {database.settings(CODE)}"
    assert database.settings(CODE).handed_in == {}
    assert "0 of 10 done" in at_work(8, link=SHORT_LINK).text


def test_an_answer_that_another_tab_could_not_send_is_sent(database):
    page, tried = at_work(7), '{"tries":[[5,"3","en","right"]]}'
    page.send(event="stored", items={"tries.1.4.suit": tried})
    assert standings(database.get(KEY), 7) == {"4.suit": "right"}


def test_the_server_refuses_a_code_that_it_never_issued(database):
    made_up = pupil_code("another secret", CODE, 7)
    assert "does not go with number 7" in sign_in(Driver(LINK), 7, made_up.letters).notice
    with pytest.raises(InputError, match="does not go with"):
        database.exchange(made_up, {})


def test_deleted_work_is_not_offered(database):
    database.change(KEY, lambda old: replace(old, work=()))
    assert "is not here" in Driver(LINK).text


def test_a_failing_database_loses_nothing(database, monkeypatch):
    page = at_work(7, link=SHORT_LINK)
    monkeypatch.setattr("busstur.base.sqlite_file._WAIT_SECONDS", 0)
    holder = sqlite3.connect(database.path)
    holder.execute("BEGIN EXCLUSIVE")
    answer_teacher(page, "Nora")
    assert "saved here, but have not reached your teacher yet" in page.text
    assert str(database.path) not in page.text
    assert standings(handed_in(page), 7) == {"BCDF.own.0": "answered"}
    assert "1 of 10 done" in Driver(SHORT_LINK, storage=dict(page.storage)).text
    newcomer = Driver(SHORT_LINK)
    assert "cannot be fetched just now" in newcomer.text
    holder.close()
    for each in page, newcomer:
        each.act("[data-after]")
    assert standings(database.get(KEY), 7) == {"BCDF.own.0": "answered"}
    assert "not reached" not in page.text
    assert "Sign in with your slip" in newcomer.text


def test_thirty_pupils_at_once_lose_nothing(database):
    tasks = ["4.suit", "4.jack", f"{WORK.name}.own.0"]

    def work(number):
        for task in tasks:
            database.exchange(slip(number), {task: [Try(5, str(number), "en")]})

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(work, range(1, 31)))
    arrived = database.get(KEY)
    for number in range(1, 31):
        texts = {task: tries[0].text for task, tries in arrived.tries_of(number).items()}
        assert texts == dict.fromkeys(tasks, str(number))
