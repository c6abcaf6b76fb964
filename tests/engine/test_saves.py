"""Saved games."""

import json
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import InputError, house_rules, load_game, review, save_game
from busstur.engine import game_from_json, game_to_json
from tests.damage import VALUES, changed

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = (SAMPLES / "game-1.json").read_text(encoding="utf-8")


def test_the_first_save_format_still_opens(tmp_path):
    game = load_game(SAMPLES / "game-1.json")
    save_game(game, tmp_path / "again.json")
    again = load_game(tmp_path / "again.json")
    assert (again.round, again.players[0].name) == (2, "<b>Åse</b>")
    assert [tuple(score) for score in again.totals] == [(7, 13, 0), (3, 15, 0), (5, 10, 7)]
    assert review(again).skill(0).helped == 2


def test_the_second_save_format_opens_with_its_house_rules():
    game = load_game(SAMPLES / "game-2.json")
    assert game.rules == house_rules(
        "dutch", deck=36, ties="inclusive", stakes=[1, 1, 2, 5], length=3
    )
    assert {"yes", "no"} < {played.move.verb for played in game.history}
    assert (game.round, game.totals) == (2, ((13, 6, 2), (6, 3, 0), (7, 10, 0)))


def test_the_second_save_format_opens_a_ladder():
    game = game_from_json(game_to_json(load_game(SAMPLES / "game-2-ladder.json")))
    assert (game.rules.prizes, game.prizes) == ((2, 3, 5, 25), [3, 0, 0, 0, 0, 0])
    assert {"go-on", "stop"} < {played.move.verb for played in game.history}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAVED[:200], "cut short"),
        ("[]", "not a saved game"),
        (changed(SAVED, version=3), "newer busstur"),
        (changed(SAVED, moves="hh"), "moves"),
        (changed(SAVED, shuffles="ab"), "damaged"),
        (changed(SAVED, moves="r", shuffles=""), "shuffles"),
        (changed(SAVED, deck="aa"), "deck"),
        (changed(SAVED, players=[]), "at least one player"),
        (changed(SAVED, step="3"), "“step”"),
        (changed(SAVED, players=[{"name": None}]), "“players.name”"),
        (
            changed(SAVED, rules={"bus": "line", "growing": True}),
            "“rules” cannot be right. .*growing",
        ),
        (" " * 8_000_001, "limit is 8 MB"),
    ],
    ids=range(12),
)
def test_a_damaged_or_too_new_save_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        game_from_json(content)


@pytest.mark.parametrize(
    ("field", "bloated"),
    [
        ("shuffles", lambda: " " * 7_000_000),
        ("shuffles", lambda: "a " * 3_500_000),
        ("moves", lambda: "g" + "10," * 2_300_000),
        ("players", lambda: [{}] * 1_700_000),
        ("players", lambda: [{"name": "ab " * 2_300_000, "memory": 1}]),
        ("rules", lambda: {"penalty-name": "ab " * 2_300_000}),
        ("deck", lambda: [[]] * 1_700_000),
    ],
)
def test_a_bloated_save_is_refused_in_little_memory(field, bloated):
    content = changed(SAVED, **{field: bloated()})
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="saved game"):
            game_from_json(content)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(content)
    finally:
        tracemalloc.stop()


@given(st.data())
def test_any_save_gives_a_game_or_an_input_error(data):
    saved = json.loads(SAVED)
    part = data.draw(st.sampled_from([saved, saved["rules"], saved["players"][0]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(VALUES)
    at = data.draw(st.integers(0, len(SAVED)))
    typo = SAVED[:at] + data.draw(st.text("abgsnZ019, ?", max_size=2)) + SAVED[at + 1 :]
    for content in json.dumps(saved), typo, data.draw(st.binary()):
        with suppress(InputError):
            assert game_from_json(content).view().round
