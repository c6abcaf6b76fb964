"""The way from a class's results to the lesson that tests them."""

from urllib.parse import parse_qs, urlsplit

from busstur.base.hosting import SITE_VARIABLE, lesson_address
from tests.ui.school.test_lesson import shown, start_class

LESSON = "lessons/en/11-skill-or-luck.ipynb"


def test_the_link_holds_the_pooled_totals_at_the_pupils_address(hosted):
    teacher = start_class()
    code = shown(teacher, "code")
    teacher.click("Class results")
    assert "Skill or luck?" not in teacher.text
    teacher.submit("[data-enter]", counting="15")
    assert "totals=0,0,15,20" in teacher.html.select_one("a[href*=totals]")["href"]
    teacher.submit("[data-enter]", guess="9", counting="13")
    link = teacher.html.select_one("a[href*=totals]")["href"]
    query = parse_qs(urlsplit(link).query)
    assert (urlsplit(link).path, query["class"], query["totals"]) == (
        LESSON,
        [code],
        ["9,20,28,40"],
    )
    copied = teacher.html.select_one("[data-copy*=totals]")["data-copy"]
    assert copied == f"http://203.0.113.7:8866/voila/render/{link}"


def test_on_binder_each_pupil_gets_a_server_of_their_own(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/a/b/main")
    link = urlsplit(lesson_address(LESSON, "?totals=1,2,3,4", "", "https://hub.example/user/x/"))
    assert link.hostname == "binder.example"
    assert parse_qs(link.query) == {"urlpath": [f"voila/render/notebooks/{LESSON}?totals=1,2,3,4"]}


def test_on_the_site_the_lesson_lies_beside_the_app(monkeypatch):
    monkeypatch.setenv(SITE_VARIABLE, "1")
    app = "https://school.example/maths/index.html"
    assert lesson_address("a/b.html", "?c", app, app) == "https://school.example/maths/a/b.html?c"
