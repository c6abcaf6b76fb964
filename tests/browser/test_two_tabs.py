"""Two tabs, with answers, reloads, sign-ins and turns in any order, and everything delayed at will.

Each answer is a number of its own, so wherever it turns up its owner is known.
"""

import random
import re
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from busstur.lessons.exercises import Exercises
from busstur.school.exercises.marking import Exercise
from busstur.school.work import OwnQuestion, Work
from busstur.ui.app import App
from busstur.ui.kit.people import ALL_ASIDE, ASIDE_PREFIX, signed_in
from tests.browser.harness import do_without
from tests.browser.tabs import EVERY, SharedStorage, Tab
from tests.driver import Driver
from tests.ui.school.pupils import CLASS, CODE, KEY, serve, sign_in

PUPILS, STEPS = (7, 8), 300
WORK = Work("BCDF", "", questions=tuple(OwnQuestion(f"Question {n}", "") for n in range(5)))
LINK = f"?page=work&class={CODE}&work={WORK.in_link()}"
EXERCISES = [Exercise(f"n{n}", "How many?", "1", "One.", "", is_chance=False) for n in range(5)]
ANSWER = re.compile(r"\b4242\d{3}\b")


def lesson():
    return App(only=lambda visit: Exercises(visit, "lessons.1.4.", EXERCISES))


PLACES = [(LINK, App), (LINK, App), ("?leave=-", lesson), ("?page=saved", App)]


def answers_in(thing):
    return set(ANSWER.findall(str(thing)))


class Classroom:
    def __init__(self, browser, seed, database):
        self.browser, self.rng, self.database = browser, random.Random(seed), database
        # Who each `person` of the storage really is, and who gave each answer.
        self.people, self.givers = {}, {}
        # The answers that have reached the browser, and each one's tries at each form.
        self.owed, self.tries = set(), Counter()
        browser.do("a", "restart")
        self.tabs = {name: Tab(browser, name, LINK, App()) for name in "ab"}

    def step(self):
        rng, tab = self.rng, self.rng.choice(list(self.tabs.values()))
        moves = {self.think: 8, self.land: 8, self.see: 3, self.hear: 3, self.reload: 0.4}
        if tab.frame and not tab.hidden:
            moves |= {self.answer: 4, self.type: 0.5, self.sign_in: 3, self.leave: 1}
        rng.choices(list(moves), list(moves.values()))[0](tab)
        self.assert_nobody_has_anothers()

    def think(self, tab):
        tab.think()
        if not tab.frames:
            return
        _, frame = tab.frames[-1]
        gone = " ".join(each["key"] for each in frame["effects"] if each.get("text", 0) is None)
        pupil, person = signed_in(tab.app.visit.store), frame["person"]
        if taken_back := re.search(rf"{ASIDE_PREFIX}of-(\w+)", gone):
            self.people.setdefault(person, self.people[taken_back[1].replace("first", "") or None])
        self.people.setdefault(person, pupil.number if pupil else f"guest {person}")

    def land(self, tab):
        if tab.frames and tab.frames[0][0]["event"] == "act":
            message, frame = tab.frames[0]
            self.owed |= answers_in(message["value"]) & answers_in(frame["effects"])
        tab.land()

    def see(self, tab):
        tab.do("see", self.rng.choice([1, 2, 5, EVERY]))

    def hear(self, tab):
        tab.do("hear", self.rng.choice([0, 1, EVERY]))

    def reload(self, tab):
        """What is under way is lost with the page, so it waits for late writes to be put aside."""
        if not tab.holds_late_writes:
            query, app = self.rng.choice(PLACES)
            self.tabs[tab.name] = Tab(self.browser, tab.name, query, app())

    def answer(self, tab):
        if given := self._new_answer(tab, again=not any(t.is_busy for t in self.tabs.values())):
            tab.submit(f"[data-typed='{given[0]}']", answer=given[1])

    def type(self, tab):
        tab.do("see", EVERY)
        tab.do("hear", EVERY)
        if not tab.hidden and (given := self._new_answer(tab, again=False)):
            tab.do("type", *given)
            self.owed.add(given[1])
            self.tries[self.givers[given[1]], given[0]] = EVERY

    def _new_answer(self, tab, *, again):
        """Of two answers to one task at one moment, either may stand. A log keeps six tries."""
        who = self.people[tab.frame["person"]]
        most = 5 if again and who in PUPILS else 0
        forms = [form["data-typed"] for form in tab.html.select("[data-typed]")]
        if not (free := [form for form in forms if self.tries[who, form] <= most]):
            return None
        form, text = self.rng.choice(free), f"4242{len(self.givers):03}"
        self.tries[who, form] += 1
        self.givers[text] = who
        return form, text

    def sign_in(self, tab):
        if tab.html.select("[data-id=whose]"):
            tab.click("No,")
        elif tab.html.select("[data-id=sign-in]"):
            sign_in(tab, self.rng.choice(PUPILS))

    def leave(self, tab):
        ways = ("Not you?", "Someone else’s turn", "Take it back", "Undo")
        if offered := [way for way in ways if way in tab.text]:
            tab.click(self.rng.choice(offered))

    def settle(self):
        while busy := [tab for tab in self.tabs.values() if tab.is_busy or tab.is_behind]:
            for tab in busy:
                tab.do("see", EVERY)
                tab.do("hear", EVERY)
                self.think(tab)
                self.land(tab)
                self.assert_nobody_has_anothers()

    def whose(self, thing):
        return {self.givers[answer] for answer in answers_in(thing)}

    def assert_nobody_has_anothers(self):
        items = self.browser.items
        aside = {key: text for key, text in items.items() if key.startswith(ALL_ASIDE)}
        assert not self.whose(aside) & {*PUPILS}
        in_use = [text for key, text in items.items() if key not in aside]
        assert self.whose(in_use) <= {self.people.get(items.get("person"))}
        for tab in self.tabs.values():
            if tab.frame:
                assert self.whose(tab.frame["html"]) <= {self.people[tab.frame["person"]]}

    def assert_nothing_is_lost(self):
        storage = dict(self.browser.items)
        assert {tab.frame["person"] for tab in self.tabs.values()} == {storage.get("person")}
        assert not any(tab.hidden for tab in self.tabs.values())
        Driver("?page=saved", storage=storage).click("Someone else’s turn")
        found = answers_in(storage)
        for number in PUPILS:
            theirs = sign_in(Driver(LINK, storage=dict(storage)), number).storage
            found |= answers_in(theirs)
            assert self.whose(answers_in(theirs) - answers_in(storage)) <= {number}
            if self.database:
                assert self.whose(self.database.get(KEY).tries_of(number)) <= {number}
        assert self.owed <= found


@pytest.fixture(scope="module")
def shared_storage():
    if not shutil.which("node"):
        do_without("No node found: install Node.js")
    storage = SharedStorage()
    with storage.node:
        yield storage


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_and_nobody_gets_anothers_work(seed, shared_storage, monkeypatch, tmp_path):
    if database := seed % 2 and serve(monkeypatch, tmp_path):
        database.keep({KEY: replace(CLASS, work=(WORK,))})
    room = Classroom(shared_storage, seed, database)
    for _ in range(STEPS):
        room.step()
    room.settle()
    room.assert_nothing_is_lost()
    assert room.owed
