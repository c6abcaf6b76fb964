"""Rule files, links, saved games and the companion's stored count."""

import json
import os
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import (
    Game,
    InputError,
    house_rules,
    load_game,
    load_rules,
    review,
    save_game,
    save_rules,
)
from busstur.engine import Companion, game_from_json
from busstur.rules import files
from busstur.rules.option_values import OPTIONS
from tests.engine.test_properties import RULE_SETS

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = (SAMPLES / "game-1.json").read_text(encoding="utf-8")
COUNT = (SAMPLES / "companion-1.json").read_text(encoding="utf-8")
COUNT_2 = (SAMPLES / "companion-2.json").read_text(encoding="utf-8")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def changed(text, **fields):
    return json.dumps(json.loads(text) | fields)


def test_rules_survive_a_file_and_a_link():
    for rules in [*RULE_SETS[::23], house_rules(penalty_name='<b>"hopp" & sprett</b>')]:
        assert files.rules_from_toml(files.rules_to_toml(rules)) == rules
        assert files.rules_from_query(files.rules_link(rules) + "&lang=sv&token=x") == rules


def test_a_link_holds_only_what_differs_from_the_preset():
    rules = house_rules(pyramid="bluff", growing=True)
    assert files.rules_link(rules) == "rules=norwegian&pyramid=bluff&growing=true"


def test_the_first_rule_file_format_still_opens():
    expected = house_rules("swedish", ace="low", top_stake=10, penalty_name="armhävning")
    assert load_rules(SAMPLES / "rules-1.toml") == expected


def test_a_rule_file_as_people_type_it():
    typed = '\ufeff# Hytta\r\n\r\nRules = "Swedish"\r\nACE = " Low"\r\ntop_stake = "10"\r\n'
    assert files.rules_from_toml(typed.encode()) == house_rules("swedish", ace="low", top_stake=10)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("lenght = 7", "“lenght”. Did you mean length"),
        ('rule = "swedish"', "“rule”"),
        ("version = 2\nwarp = true", "newer busstur"),
        ("version = 0", "not known"),
        ("ace = low", "line 1"),
        ('ace = "low"\nAce = "high"', "twice"),
        ("[bus]\nlength = 7", "single value"),
        ("length = 6.5", "whole number"),
        ("", "empty"),
        ('ace = "låg"'.encode("latin-1"), "UTF-8"),
        pytest.param("#" * 70_000, "at most 64 kB", id="large"),
        pytest.param("a." * 31_000 + "a = 1", "not a rule file", id="dotted"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
    ],
)
def test_a_bad_rule_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        files.rules_from_toml(content)


def test_the_command_line_reads_a_rule_file(run, tmp_path):
    path = tmp_path / "house.toml"
    save_rules(house_rules(ace="low"), path)
    _, out, _ = run("odds", "higher-lower", "--hand", "As", "--rules", path, "--json")
    assert json.loads(out)["best"] == ["higher"]
    status, _, error = run("odds", "colour", "--rules", tmp_path / "none.toml")
    assert (status, "none.toml" in error) == (2, True)


@given(st.binary() | st.text(), st.sampled_from([*OPTIONS, "rules", "version"]), VALUES)
def test_any_rule_file_or_link_gives_rules_or_an_input_error(noise, option, value):
    for content in noise, f"{option} = {json.dumps(value)}":
        with suppress(InputError):
            assert files.rules_from_toml(content).preset
    with suppress(InputError):
        assert files.rules_from_query(f"{option}={value}&{noise}").preset


def test_the_first_save_format_still_opens(tmp_path):
    game = load_game(SAMPLES / "game-1.json")
    save_game(game, tmp_path / "again.json")
    again = load_game(tmp_path / "again.json")
    assert (again.round, again.players[0].name) == (2, "<b>Åse</b>")
    assert [tuple(score) for score in again.totals] == [(7, 13, 0), (3, 15, 0), (5, 10, 7)]
    assert review(again).skill(0).helped == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAVED[:200], "cut short"),
        ("[]", "not a saved game"),
        (changed(SAVED, version=2), "newer busstur"),
        (changed(SAVED, moves="hh"), "moves"),
        (changed(SAVED, shuffles="ab"), "damaged"),
        (changed(SAVED, moves="r", shuffles=""), "shuffles"),
        (changed(SAVED, deck="aa"), "deck"),
        (changed(SAVED, players=[]), "from 1 to 13"),
        (" " * 8_000_001, "at most 8 MB"),
    ],
    ids=range(9),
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


@pytest.mark.parametrize(("save", "saved"), [(save_game, Game()), (save_rules, house_rules())])
def test_a_write_that_fails_leaves_the_old_file(save, saved, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="kept” cannot be written: No space left"):
        save(saved, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(os.name != "posix", reason="Links and modes differ on Windows")
def test_a_file_that_is_written_again_keeps_its_link_and_mode(tmp_path):
    path, link = tmp_path / "house.toml", tmp_path / "link.toml"
    path.touch(0o600)
    link.symlink_to(path)
    save_rules(house_rules(ace="low"), link)
    assert (load_rules(path).ace, path.stat().st_mode & 0o777) == ("low", 0o600)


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


def test_the_first_companion_format_still_opens():
    companion = Companion.from_json(COUNT)
    assert (companion.turn.question, len(companion.seen)) == ("higher-lower", 4)
    assert Companion.from_json(companion.to_json()) == companion


def first_format(entries, players=1, rules="norwegian", **options):
    table = files.rules_as_table(house_rules(rules, **options))
    stored = changed(COUNT, rules=table, players=players, entries=entries.split(", "))
    return Companion.from_json(stored)


def test_undo_reaches_past_the_reshuffle_in_the_first_companion_format():
    companion = Companion.from_json(COUNT)
    for _ in range(6):
        companion = companion.undo()
    assert repr(companion.seen) == "2♣"


@pytest.mark.parametrize(
    ("entries", "options", "seen", "hand"),
    [
        ("deal 2♥, deal 3♥, deal 4♥, deal 5♥, deal 6♥", {}, "2♥ 3♥ 4♥ 5♥ 6♥", "6♥"),
        ("bus, deal 2♥, deal 9♥, see K♣, bus, deal 9♥", {}, "9♥ K♣", "9♥"),
        ("bus, deal 2♥, deal 2♣, bus, deal 9♥", {"restart": "discard"}, "2♥ 9♥ 2♣", "9♥"),
        ("deal 2♥, see 3♥", {"players": 13, "rules": "swedish"}, "2♥ 3♥", ""),
        ("deal 7♥, deal 7♣, deal 8♣", {"rules": "swedish"}, "7♥ 8♣", "7♥ 8♣"),
    ],
)
def test_a_count_in_the_first_format_stands_where_it_stood(entries, options, seen, hand):
    companion = first_format(entries, **options)
    assert (repr(companion.seen), " ".join(map(repr, companion.turn.hand))) == (seen, hand)


def test_the_second_companion_format_still_opens():
    companion = Companion.from_json(COUNT_2)
    assert (companion.round, companion.turn.seat, repr(companion.seen)) == (2, 1, "7♥ A♠")
    assert [tuple(score) for score in companion.totals] == [(2, 0, 0), (0, 0, 1), (0, 2, 0)]
    assert companion.before.rules.ace == "high" != companion.rules.ace


@given(st.sampled_from(sorted(json.loads(COUNT_2))), VALUES, st.text())
def test_any_stored_count_gives_a_companion_or_an_input_error(name, value, noise):
    for content in changed(COUNT, **{name: value}), changed(COUNT_2, **{name: value}), noise:
        with suppress(InputError):
            assert Companion.from_json(content).totals
