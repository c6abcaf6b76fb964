import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.driver import Driver
from tests.ui.game.games import cards, reload, sit, stacked, text

SAMPLES = Path(__file__).parents[2] / "samples"
KEPT = json.loads((SAMPLES / "game-storage-1.json").read_text(encoding="utf-8"))


def hear_of(driver, storage):
    driver.send(event="stored", items=dict(storage))


def test_a_game_survives_a_reload_and_is_offered_on_the_start_screen():
    driver = sit(stacked("6s 9h"))
    driver.click("Red")
    assert cards(reload(driver), ".game-hand") == ["6 of spades", "face-down card"]
    again = Driver("?page=game", storage=driver.storage)
    again.click("Carry on")
    again.click("Higher")
    assert cards(again, ".game-hand") == ["6 of spades", "9 of hearts"]


def test_a_new_game_in_another_tab_leaves_this_one_alone():
    first = sit(stacked("6s"))
    first.click("Red")
    second = sit(stacked("Kh"), storage=first.storage)
    second.click("Black")
    hear_of(first, first.storage)
    assert first.notice == ""
    assert cards(reload(first), ".game-hand")[0] == "6 of spades"
    assert cards(reload(second), ".game-hand")[0] == "king of hearts"


def test_a_second_tab_on_the_same_game_follows_and_holds_its_bots():
    first = sit(stacked("6s", rules="swedish"))
    second = reload(first)
    late = second.message_for(second.control("Black"))
    first.click("Red")
    hear_of(second, first.storage)
    assert "another tab" in second.notice
    assert not second.html.select("[data-after]")
    second.send(**late)
    assert second.page.game.history == first.page.game.history
    second.click("Carry on")
    assert len(second.page.game.history) == 2


def test_a_game_stays_until_it_is_removed_and_that_can_be_undone():
    storage = {}
    drivers = [sit(stacked("", [f"Åse {n}", "Bo"]), storage=storage) for n in range(12)]
    before = dict(storage)
    assert text(reload(drivers[0]), ".game-turn") == "Åse 0’s turn"
    start = Driver("?page=game", storage=storage)
    start.click("Older games")
    assert "Åse 1, Bo · Round 1" in text(start, ".game-stored")
    start.click("Remove all but the latest")
    assert "11 games were removed." in start.text
    assert "not kept in this browser" in reload(drivers[0]).text
    assert text(reload(drivers[-1]), ".game-turn") == "Åse 11’s turn"
    start.click("Undo")
    assert storage == before
    start.click("Remove")
    start.click("Remove")
    assert len(storage) == 10
    start.click("Undo")
    assert storage == before


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\xff\x00", "not a saved game"), (b'{"format":"busstur-game","version":3}', "newer")],
)
def test_a_bad_file_leaves_the_running_game_alone(content, message):
    storage = sit(stacked("6s")).storage
    before = dict(storage)
    driver = Driver("?page=game", storage=storage)
    driver.upload(content)
    assert message in driver.notice
    assert storage == before


def test_what_the_first_release_stored_still_opens():
    driver = Driver("?page=game-table&table=sample", storage=dict(KEPT))
    assert cards(driver, ".game-hand")[0] == "6 of spades"
    setup = Driver("?page=game-setup", storage=dict(KEPT))
    assert [box["value"] for box in setup.html.select(".game-chairs input")] == ["Åse", ""]


def test_a_game_from_a_newer_release_is_refused_and_kept():
    storage = {"game.sample": json.dumps(json.loads(KEPT["game.sample"]) | {"version": 3})}
    before = dict(storage)
    assert "newer busstur" in Driver("?page=game-table&table=sample", storage=storage).text
    assert storage == before


VALUES = st.none() | st.integers() | st.floats() | st.text(max_size=5) | st.just([{"bot": 1}])


@settings(max_examples=40)
@given(st.sampled_from(sorted(KEPT)), st.data())
def test_damaged_storage_never_breaks_a_page(key, data):
    record = json.loads(KEPT[key])
    record[data.draw(st.sampled_from(sorted(record)))] = data.draw(VALUES)
    damaged = data.draw(st.sampled_from([json.dumps(record), KEPT[key][:20], "[]"]))
    for page in "game", "game-setup", "game-table":
        driver = Driver(f"?page={page}&table=sample", storage=KEPT | {key: damaged})
        assert text(driver, ".page")
