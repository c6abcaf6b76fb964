"""Every link to work fits in Google Classroom, and no work is too much for its links."""

import random
import string
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from busstur.base.i18n import Translator
from busstur.school.exercises.topics import TOPICS, generate
from busstur.school.long_links import MAX_LINK
from busstur.school.setting import with_work
from busstur.school.work import MAX_QUESTION, OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from tests.driver import Driver
from tests.ui.school.test_lesson import reload
from tests.ui.school.test_setting_work import setting_work

ADDRESS = "https://a-school-with-a-long-name.example/matematikk/9b/busstur/"
BESIDE = Work(
    "BCDF",
    "Lekse til fredag",
    (SetLesson(2, ("predict",)),),
    (SetTopic("chance", 1, 5), SetTopic("gap", 2, 5)),
    (SetDrill("pivot", 5),),
)


@pytest.fixture(params=["site", "binder"])
def host(request, monkeypatch):
    if request.param == "site":
        monkeypatch.setenv("BUSSTUR_PUBLIC_URL", ADDRESS)
    else:
        monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
        monkeypatch.setenv("BINDER_REQUEST", "v2/gh/a-school/busstur/main")


def norwegian(count):
    topics = list(TOPICS) * 4
    texts = (generate(Translator("nb"), topics[n], 2, "", n).question for n in range(count))
    return tuple(OwnQuestion(text[:MAX_QUESTION], "a secret") for text in texts)


def noise(count):
    rng, letters = random.Random(1), string.ascii_letters + 'æøå♠😀"\\'
    texts = ("".join(rng.choices(letters, k=MAX_QUESTION)) for _ in range(count))
    return tuple(OwnQuestion(text, "a secret") for text in texts)


def links_to(work):
    teacher = setting_work()
    teacher.page.teacher.change(teacher.page.found.code, lambda old: with_work(old, work))
    teacher.click("Print the slips")
    shown = Driver(f"?page=work-link&work={work.name}", storage=teacher.storage)
    assert not shown.html.select(".school-qr")
    return [each["data-copy"] for each in shown.html.select("[data-copy]")]


def opened(link, storage):
    [target] = parse_qs(urlsplit(link).query).get("urlpath", [link])
    return Driver("?" + urlsplit(target).query, storage=storage)


@pytest.mark.parametrize(
    ("questions", "most_links"), [(norwegian(10), 1), (norwegian(40), 2), (noise(40), 9)]
)
def test_the_links_fit_and_give_all_the_work_in_any_order(host, questions, most_links):
    work, storage = replace(BESIDE, questions=questions), {}
    links = links_to(work)
    assert 1 <= len(links) <= most_links
    assert max(map(len, links)) <= MAX_LINK == 2024
    *others, last = reversed(links)
    for link in others:
        assert f"comes in {len(links)} links. Open link 1 too" in opened(link, storage).text
    pupil = opened(last, storage)
    assert pupil.page.opened.work == reload(pupil).page.opened.work == work.for_pupils()
    assert all(opened(link, storage).page.opened for link in links)
    onward = (
        f"?page=work&class={pupil.page.opened.class_work.code}&work={pupil.page.opened.in_link}"
    )
    assert len(ADDRESS + onward) <= MAX_LINK
    assert Driver(onward, storage=storage).page.opened.work == work.for_pupils()


def test_a_damaged_part_is_named_and_a_whole_one_mends_it(host):
    first, second = links_to(replace(BESIDE, questions=noise(7)))
    storage, middle = {}, len(second) // 2
    assert "Open link 2 too" in opened(first, storage).text
    for damaged in second[:middle] + second[middle + 8 :], second[:middle]:
        assert "cut short or damaged" in opened(damaged, storage).text
    assert opened(second, storage).page.opened


def test_the_sample_of_work_in_two_links_opens():
    storage, sample = {}, Path(__file__).parents[2] / "samples/work-link-parts-1.txt"
    for part in sample.read_text().split():
        pupil = Driver(f"?page=work&class=RRNGBJ&work={part}", storage=storage)
    work = pupil.page.opened.work
    assert replace(work, questions=()) == BESIDE
    assert sum(len(each.text) for each in work.questions) == 1969


def test_a_released_link_of_full_length_still_opens():
    work = replace(BESIDE, questions=noise(7))
    assert MAX_LINK < len(work.in_link()) <= 3800
    pupil = Driver(f"?page=work&class=RRNGBJ&work={work.in_link()}")
    assert pupil.page.opened.work == work.for_pupils()
