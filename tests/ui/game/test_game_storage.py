"""Long games, which are stored in parts, and a browser with many games."""

import json
import random
from pathlib import Path

import pytest

from busstur import Game, Player
from busstur.bots.playing import bot_move
from busstur.engine import game as game_module
from busstur.rules.records import RecordFormat
from busstur.ui.game import game_storage
from busstur.ui.game.game_storage import PART_PREFIX, GameInParts
from busstur.ui.game.seating import with_bot_names
from busstur.ui.game.stored_games import StoredGames
from busstur.ui.kit.visit import Visit
from tests.driver import Driver
from tests.ui.game.games import reload, sit, stacked, text
from tests.ui.saved.test_backup import backup_of, restored

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(game_storage, "PART_MOVES", 6)


def rides(rounds):
    game = Game(players=1, game="ride", length=2, seed=1)
    while game.turn or game.round < rounds:
        advance(game)
    return game


def advance(game):
    game.play(bot_move(game) if game.turn else "next-round")


def stored_game(storage, name):
    return GameInParts.read(name, storage.get).game


class Tab:
    """It knows of other tabs' writes only when told to `hear`."""

    def __init__(self, storage):
        self.storage, self.visit = storage, Visit()
        self.games = StoredGames(self.visit)
        self.hear()

    def hear(self):
        self.visit.store.mirror(dict.fromkeys(self.visit.store.under("")) | self.storage)

    def start(self, game):
        self.games.start(game)
        self.flush()
        return self.visit.query["table"]

    def do(self, name, act):
        act(game := self.games.live(name).game)
        self.games.save(name)
        self.flush()
        return game

    def flush(self):
        for effect in self.visit.effects:
            self.storage.pop(effect["key"], None)
            if effect["text"] is not None:
                self.storage[effect["key"]] = effect["text"]
        self.visit.effects.clear()


def test_a_move_writes_as_little_in_a_long_game_as_in_a_short_one():
    def written(rounds):
        driver = sit(rides(rounds))
        driver.click("Next round")
        return sum(len(each.get("text", "")) for each in driver.frame["effects"] if "key" in each)

    assert written(300) < 1.3 * written(1)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_two_tabs_do_the_storage_holds_the_last_writers_whole_game(seed):
    def back(game):
        for _ in range(min(rng.randrange(9), len(game.history))):
            game.undo()

    rng, storage = random.Random(seed), {}
    tabs = [Tab(storage), Tab(storage)]
    name = tabs[0].start(rides(4))
    tabs[1].hear()
    for _ in range(80):
        tab = rng.choice(tabs)
        if rng.random() < 0.4:
            tab.hear()
        game = tab.do(name, back if rng.random() < 0.12 else advance)
        stored = stored_game(storage, name)
        assert (stored.history, stored.view(0)) == (game.history, game.view(0))
        assert stored.totals == game.totals


def test_a_tab_that_follows_plays_only_the_latest_rounds_again(monkeypatch):
    name = (first := Tab({})).start(rides(40))
    (second := Tab(first.storage)).games.live(name)
    game = first.do(name, advance)
    dealt, play_round = [], game_module.play_round
    monkeypatch.setattr(
        game_module, "play_round", lambda s: dealt.append(s.number) or play_round(s)
    )
    second.hear()
    assert second.games.live(name).game.history == game.history
    assert min(dealt) > 37


def test_removing_takes_every_part_and_undo_or_a_tab_that_plays_on_brings_them_back():
    name = (playing := Tab({})).start(rides(9))
    other, before = Tab(playing.storage), dict(playing.storage)
    other.games.remove([name])
    other.flush()
    assert playing.storage == {}
    other.games.put_back()
    other.flush()
    assert playing.storage == before
    other.games.remove([name])
    other.flush()
    playing.hear()
    assert playing.do(name, advance).history == stored_game(playing.storage, name).history


def test_a_backup_keeps_both_ways_that_a_long_game_went_and_mends_a_lost_part():
    name = (here := Tab({})).start(rides(9))
    there, early = Tab(dict(here.storage)), backup_of(here.storage)
    for tab, call in (here, "red"), (there, "black"):
        tab.do(name, advance)
        tab.do(name, lambda game, call=call: game.play(call))
    assert "nothing new" in restored(early, here.storage).notice
    assert "New here: 1 game." in restored(backup_of(there.storage), here.storage).notice
    assert "nothing new" in restored(backup_of(there.storage), here.storage).notice
    games = [stored_game(here.storage, each) for each, _ in Tab(here.storage).games.listed()]
    assert {(g.round, g.history[-1].move.verb) for g in games} == {(10, "red"), (10, "black")}

    whole = backup_of(there.storage)
    del there.storage[next(key for key in there.storage if key.startswith(PART_PREFIX))]
    assert "damaged" in Driver(f"?page=game-table&table={name}", storage=there.storage).text
    assert stored_game(restored(whole, there.storage).storage, name).round == 10


def test_a_long_game_is_put_aside_and_taken_back_whole():
    driver = sit(game := rides(9))
    driver.click("Someone else’s turn")
    assert not any(key.startswith("game") for key in driver.storage)
    driver.click("Undo")
    assert reload(driver).page.game.history == game.history


def test_a_long_game_in_the_first_format_goes_on_in_parts():
    kept = json.loads(json.loads((SAMPLES / "game-storage-1.json").read_text())["game.sample"])
    kept["game"] = (SAMPLES / "game-1.json").read_text()
    game = (tab := Tab({"game.old": json.dumps(kept)})).do("old", advance)
    assert len(tab.storage) == 2
    assert stored_game(tab.storage, "old").history == game.history


def test_the_second_format_opens():
    storage = json.loads((SAMPLES / "game-storage-2.json").read_text())
    game = Driver("?page=game-table&table=sample", storage=storage).page.game
    assert (game.rules.preset, game.round, len(game.history)) == ("german", 7, 467)
    assert [score.total for score in game.totals] == [73, 86, 80]


def test_the_play_page_reads_and_shows_a_few_games_and_leads_to_all(monkeypatch):
    tab = Tab({"game.damaged": '{"version":2,"saved":9999999999}'})
    for n in range(30):
        tab.start(stacked("", [f"Åse {n}", "Bo"]))
    read, parse = [], RecordFormat.parse
    monkeypatch.setattr(RecordFormat, "parse", lambda *given: read.append(1) or parse(*given))
    driver = Driver("?page=game", storage=tab.storage)
    assert len(read) < 10
    for _ in range(5):
        assert len(driver.html.select(".game-kept")) == 6
        driver.click("Older games")
    assert "Åse 0, Bo" in text(driver, ".game-stored")
    for _ in range(4):
        driver.click("Remove")
    assert "Åse 4, Bo" in text(driver, ".game-stored")
    driver.click("Newer games")
    assert "Åse 9, Bo" in text(driver, ".game-stored")


@pytest.mark.parametrize(
    ("query", "tile", "players"),
    [
        ("game=ladder", "Your house rules", 1),
        ("rules=german&questions=none&deal=10", "Your house rules", 2),
        ("rules=dutch", "Dutch", 4),
    ],
)
def test_one_tap_starts_the_visitors_rules_at_a_table_that_fits(query, tile, players):
    driver = Driver(f"?page=game&{query}")
    driver.click(tile)
    assert len(driver.page.game.players) == players
    assert f"{players} player" in text(Driver("?page=game", storage=driver.storage), ".game-kept")


def test_a_table_of_more_than_thirteen_is_seated_and_listed():
    game = Game(players=with_bot_names([Player(bot="basic")] * 20), questions=["colour"], length=3)
    (tab := Tab({})).start(game)
    assert "20 players" in text(Driver("?page=game", storage=tab.storage), ".game-kept")
