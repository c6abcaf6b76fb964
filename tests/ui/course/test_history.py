import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import call_odds
from busstur.base.errors import FileError
from busstur.rules import PRESETS
from busstur.training import course
from busstur.training.count_record import rounds_played
from busstur.training.daily import days_practised
from busstur.training.record import MAX_BYTES, record_from_json
from busstur.ui.kit import history
from busstur.ui.kit.history import History, note_game_mistake
from busstur.ui.kit.visit import Visit
from tests.driver import Driver
from tests.ui.course.playing import play, play_trainer, practise, progress_of

SAMPLE = Path(__file__).parents[2] / "samples" / "progress-1.json"
DAY = 86_400


@pytest.fixture
def clock(monkeypatch):
    now = [20_000.0 * DAY]
    monkeypatch.setattr(history, "time", lambda: now[0])
    return now


def answered(storage):
    return int(Driver(storage=storage).html.select_one("[data-answered]")["data-answered"])


def exported(storage):
    driver = Driver("?page=progress", storage=storage)
    return driver.app.visit.kept(History).exported()


def imported(content, storage):
    driver = Driver("?page=progress", storage=storage)
    driver.click("Restore a backup")
    driver.upload(content)
    return driver


def played(hands):
    driver = Driver()
    play_trainer(driver, hands)
    return driver.storage


def test_tabs_that_never_hear_of_each_other_lose_nothing():
    storage = played(2)
    tabs = [Driver(storage=storage, seed=seed) for seed in range(3)]
    for tab in tabs * 3:
        play_trainer(tab)
    assert answered(storage) == 11


class Tab:
    """A history without its pages. It knows of other tabs' writes only when told to `hear`."""

    def __init__(self, storage):
        self.storage, self.visit = storage, Visit()
        self.history = History(self.visit)
        self.hear()

    def hear(self):
        self.visit.store.mirror(dict.fromkeys(self.visit.store.under("")) | self.storage)

    def do(self, act, *args):
        act(self.history, *args)
        for effect in self.visit.effects:
            self.storage.pop(effect["key"], None)
            if effect["text"] is not None:
                self.storage[effect["key"]] = effect["text"]
        self.visit.effects.clear()


_STEPS = st.sampled_from(["call", "call", "hear", "reload", "carry", "day"])


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(_STEPS, st.integers(0, 3)), min_size=10, max_size=40))
def test_every_answer_counts_once_whatever_tabs_days_and_files_do(steps):
    now, browsers, files = 20_000 * DAY, [{}, {}], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "time", lambda: now)
        tabs = [Tab(browsers[number % 2]) for number in range(4)]
        for step, number in steps:
            tab = tabs[number]
            if step == "call":
                tab.do(History.add, {"answers": {"gap": (1, 1)}})
            elif step == "hear":
                tab.hear()
            elif step == "reload":
                tabs[number] = Tab(tab.storage)
            elif step == "carry":
                files.append(tabs[number - 1].history.exported())
                tab.do(History.take_in, record_from_json(files[-1]))
            else:
                # A tab hears of the others' writes within a day.
                now += (1 + number) * DAY
                for each in tabs:
                    each.hear()
        last = Tab(browsers[0])
        for file in [Tab(browsers[1]).history.exported(), *files]:
            last.do(History.take_in, record_from_json(file))
        assert Tab(browsers[0]).history.progress.answered == sum(s == "call" for s, _ in steps)


def test_keys_and_parts_do_not_pile_up(clock):
    storage = {}
    for visit in range(30):
        clock[0] += DAY / 2
        play_trainer(Driver(storage=storage, seed=visit), 2)
    assert answered(storage) == 60
    assert len(storage) <= 3
    assert len(record_from_json(exported(storage))) <= 5


def test_an_old_export_adds_nothing_after_its_days_are_folded(clock):
    storage = played(3)
    old = exported(storage)
    clock[0] += 9 * DAY
    play_trainer(Driver(storage=storage))
    assert "nothing new" in imported(old, storage).notice
    assert answered(storage) == 4


def test_a_clock_that_is_set_back_loses_nothing(clock):
    storage = played(1)
    for days in 9, -30:
        clock[0] += days * DAY
        play_trainer(Driver(storage=storage))
    assert answered(storage) == 3


def test_importing_adds_to_what_is_there_but_only_once():
    file, storage = exported(played(3)), played(2)
    assert "3 practice hands" in imported(file, storage).notice
    assert "nothing new" in imported(file, storage).notice
    assert answered(storage) == 5


def test_erasing_asks_first_and_an_export_brings_it_back():
    storage = played(3) | {"theme": "dark"}
    file, driver = exported(storage), Driver("?page=progress", storage=storage)
    driver.click("Erase")
    driver.click("No, keep")
    assert answered(storage) == 3
    before = dict.fromkeys(storage)
    play_trainer(Driver(storage=storage))
    driver.send(event="stored", items=before | storage)
    driver.click("Erase")
    driver.click("Yes")
    assert storage == {"theme": "dark"}
    driver.click("Undo")
    assert answered(storage) == 4
    driver.click("Erase")
    driver.click("Yes")
    play_trainer(Driver(storage=storage))
    imported(file, storage)
    assert answered(storage) == 4


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file[:-20], "cut short"),
        (lambda file: b"\xff\xd8 a picture", "not a backup"),
        (lambda file: file.replace(b'"version":5', b'"version":6'), "newer busstur"),
        (lambda file: file.replace(b'"answers":{', b'"answers":{"gap ":[-1],'), "damaged"),
        (lambda file: file + b" " * MAX_BYTES, "at most 6 MB"),
    ],
)
def test_a_bad_file_is_named_and_destroys_nothing(spoil, message):
    storage = played(2)
    before = dict(storage)
    assert message in imported(spoil(exported(played(1))), storage).notice
    assert storage == before


@pytest.mark.parametrize("text", ["{", '{"format":"busstur-progress","version":6}'])
def test_a_stored_key_that_cannot_be_read_is_left_alone(text):
    storage = played(2) | {"progress.other": text}
    play_trainer(Driver(storage=storage))
    assert (answered(storage), storage["progress.other"]) == (3, text)
    assert "left out" in Driver("?page=progress", storage=storage).text


def test_without_storage_the_drill_goes_on_and_says_so():
    driver = Driver("?page=drill")
    driver.send(event="saving", works=False)
    play(driver)
    assert "cannot save" in driver.notice
    assert progress_of(driver).answered == 1
    driver.send(event="saving", works=True)
    assert driver.notice == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_still_opens(encoding):
    progress = progress_of(imported(SAMPLE.read_text().encode(encoding), {}))
    assert (progress.answered, progress.trainer.calls) == (20, 2)
    assert course.result_of(progress, "opening") == (8, 9)
    assert course.next_stage(progress) == "gap"
    assert course.saved_run(progress, "gap").place == 2
    assert len(progress.open_mistakes) == 2


def test_the_second_format_opens():
    driver = imported(SAMPLE.with_name("progress-2.json").read_bytes(), {})
    ending = Driver("?page=stage&stage=final", storage=driver.storage)
    assert len(ending.html.select(".training-missed li")) == 18
    assert "Not passed yet" in ending.text


def test_the_third_format_opens():
    progress = progress_of(imported(SAMPLE.with_name("progress-3.json").read_bytes(), {}))
    rankings = {cell.ranking for cell in progress.unmended.values()}
    assert (progress.answered, rankings) == (8, {PRESETS["german"].ranking})


def test_the_fifth_format_opens():
    progress = progress_of(imported(SAMPLE.with_name("progress-5.json").read_bytes(), {}))
    assert days_practised(progress) == {20_000: True, 20_001: False}
    assert [score.is_clean for score in rounds_played(progress)] == [True] * 3


@pytest.mark.parametrize("finished_here", [True, False])
def test_a_practice_that_is_only_begun_never_replaces_one_that_is_finished(clock, finished_here):
    finished, begun = Driver("?page=today"), Driver("?page=today")
    practise(finished)
    clock[0] += 60
    play(begun, right=False)
    here, there = (finished, begun) if finished_here else (begun, finished)
    imported(exported(there.storage), here.storage)
    assert "practice done" in Driver("?page=today", storage=here.storage).text


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


_VALUES = st.sampled_from([0, 1, 99_999, 2**53 - 1, 2**60, -1, 0.5, None, True, "", "past", {}])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data())
def test_an_altered_file_is_refused_or_works(data):
    sample = SAMPLE.with_name(f"progress-{data.draw(st.sampled_from([1, 2, 5]))}.json")
    stored = json.loads(sample.read_text())
    node, key = data.draw(st.sampled_from(list(_places(stored))))
    if isinstance(node, dict) and data.draw(st.booleans()):
        node[key[:-1] + data.draw(st.text("0199 -az", max_size=2))] = node.pop(key)
    else:
        node[key] = data.draw(_VALUES | st.lists(st.integers(0, 1), max_size=30))
    driver = imported(json.dumps(stored).encode(), {})
    assert bool(driver.storage) == ("is restored" in driver.notice)
    for query in "course", "drill", "today", "stage&stage=opening", "stage&stage=final":
        assert Driver(f"?page={query}", storage=driver.storage).notice == ""


@given(st.binary())
def test_any_bytes_are_a_file_error(content):
    with pytest.raises(FileError):
        record_from_json(content)


def test_a_game_mistake_is_noted_once_and_can_be_retried():
    driver, odds = Driver("?page=course"), call_odds("higher-lower", "9h", "2c", ace="low")
    for call in "lower", "higher", "higher":
        note_game_mistake(driver.app.visit, odds, call)
    assert (progress_of(driver).errors, progress_of(driver).answered) == ([("pivot", 1)], 0)
    driver.click("Start today’s practice")
    play(driver)
    assert driver.page.task.odds.calls == odds.calls
    play(driver)
    note_game_mistake(driver.app.visit, odds, "higher")
    assert driver.app.visit.kept(History).progress.open_mistakes == []


def test_the_first_hand_reads_a_history_without_fsrs_or_numpy():
    code = (
        "import sys, busstur.ui.app as pages; items = {'progress.a': sys.stdin.read()};"
        "frame = pages.App().receive({'event': 'hello', 'items': items, 'languages': []});"
        "print('data-answered=\"20\"' in frame['html'], *{'fsrs', 'numpy'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=SAMPLE.read_bytes())
    assert output.split() == [b"True"]
