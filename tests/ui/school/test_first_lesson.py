"""The teacher's first page, and the menu of a pupil who comes by its link."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from busstur.base.hosting import SITE_VARIABLE
from busstur.ui.kit.registry import PAGES
from busstur.ui.school.plans.experiment_plan import PLANS
from tests.driver import Driver
from tests.ui.school.test_lesson import groups, reload, shown

CLASS_MENU = ["Your class", "Lessons", "Practise a topic", "Trainer"]


def with_class(query=""):
    teacher = Driver(f"?page=teacher&{query}")
    teacher.click("Make the class link")
    return teacher


def pupils_link(teacher):
    return teacher.html.find("a", string="See it as pupils do")["href"]


def menu(page):
    return [link.text for link in page.html.select(".top nav a")]


def test_one_press_gives_all_that_a_first_lesson_takes(hosted):
    teacher = with_class()
    assert sorted(PLANS) == [45, 90]
    assert len(teacher.html.select(".school-say")) == len(PLANS[45])
    assert len(teacher.html.select(".school-qr")) == 1
    assert len(teacher.html.select(".school-sheet .school-boxes span")) == 40
    assert not re.search("slip|backup", teacher.html.main.text, re.IGNORECASE)
    teacher.click("On the projector: Class link")
    assert teacher.html.select(".school-wall .school-qr")


def test_a_reload_or_a_second_tab_makes_no_second_class(either_host):
    first = Driver("?page=teacher")
    second = Driver("?page=teacher", storage=first.storage)
    assert not first.storage
    late = second.message_for(second.control("Make the class link"))
    first.click("Make the class link")
    second.send(event="stored", items=dict(first.storage))
    second.send(**late)
    for tab in second, reload(first), Driver("?page=teacher", storage=first.storage):
        assert tab.page.teacher.codes == [shown(first, "code")] == [shown(tab, "code")]


@pytest.mark.parametrize(("site", "remedy"), [(False, "--host 0.0.0.0"), (True, "publish the")])
def test_out_of_pupils_reach_the_lesson_is_given_with_real_decks(monkeypatch, site, remedy):
    if site:
        monkeypatch.setenv(SITE_VARIABLE, "1")
    assert remedy in Driver("?page=teacher").text
    teacher = with_class()
    assert "use real decks" in teacher.text
    assert "127.0.0.1" not in teacher.text
    teacher.click("Class results")
    teacher.submit("form.field-pairs", guess="9", counting="15")
    assert groups(teacher) == 1


def test_on_binder_the_teacher_is_warned_of_slow_starts(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/busstur/HEAD")
    text = with_class().text
    assert ("have real decks ready" in text, "--host" in text) == (True, False)


def test_the_plans_answers_are_withheld_from_a_pupil():
    teacher = with_class()
    assert "160/221" in teacher.text
    assert "160/221" not in Driver(f"?page=teacher&class={shown(teacher, 'code')}").text


def test_the_class_menu_lasts_as_long_as_the_address_names_the_class():
    pupil = Driver(pupils_link(with_class()))
    pupil.click("Trainer")
    assert menu(pupil) == menu(reload(pupil)) == CLASS_MENU
    assert "Play" in menu(Driver(storage=pupil.storage))
    pupil.click("Your class")
    assert "Today’s lesson" in pupil.text


def test_no_page_of_a_pupils_leads_to_the_party_game():
    waiting, seen = [pupils_link(with_class())], set()
    while waiting:
        page = Driver(waiting.pop())
        if page.html.select(".calls"):
            page.act(".calls button")
        for link in page.html.select("a[href]"):
            address = urlsplit(link["href"])
            query = parse_qs(address.query)
            [name] = query.get("page", [""])
            assert "class" in query, link
            if not address.path and name not in seen:
                seen.add(name)
                waiting.append(link["href"])
    assert {"class", "lessons", "course", "analyse", "saved"} <= seen
    assert not [name for name in seen if {name, PAGES[name].under} & {"game", "rules"}]
    assert "teacher" not in seen


def test_a_teacher_who_tries_the_link_finds_the_way_back():
    teacher = with_class("rules=swedish")
    trying = Driver(pupils_link(teacher), storage=teacher.storage)
    assert menu(trying) == [*CLASS_MENU, "For the teacher"]
    trying.click("For the teacher")
    assert shown(trying, "code") == shown(teacher, "code")
    assert "Play" in menu(reload(trying))
