"""Rule files and links."""

import json
import os
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import Game, InputError, house_rules, load_rules, save_game, save_rules
from busstur.rules import PRESETS, files
from busstur.rules.option_values import OPTIONS
from tests.damage import VALUES
from tests.driver import Driver
from tests.rule_sets import drawn_rules

SAMPLES = Path(__file__).parents[1] / "samples"


def test_rules_survive_a_file_and_a_link():
    drawn = [drawn_rules(random.Random(seed)) for seed in range(100)]
    for rules in [*drawn, *PRESETS.values(), house_rules(penalty_name='<b>"hopp" & sprett</b>')]:
        assert files.rules_from_toml(files.rules_to_toml(rules)) == rules
        assert files.rules_from_query(files.rules_link(rules) + "&lang=sv&token=x") == rules


def test_a_link_holds_only_what_differs_from_the_preset():
    rules = house_rules(pyramid="bluff", growing=True)
    assert files.rules_link(rules) == "rules=norwegian&pyramid=bluff&growing=true"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("bus-question=higher-lower", "Did you mean bus-questions"),
        ("lenght=7", "Did you mean length"),
        ("dek=32", "Did you mean deck"),
        ("ase=low", "Did you mean ace"),
        ("tie=snap", "Did you mean ties"),
        ("buss=line", "Did you mean bus"),
        ("questions=colour&Questions=suit", "given twice"),
    ],
)
def test_a_slip_in_a_link_is_refused_and_not_passed_over(link, cause):
    with pytest.raises(InputError, match=cause):
        files.rules_from_query(link)
    assert cause in Driver(f"?{link}").text


def test_the_pages_own_parameters_are_no_slips():
    names = "page lang hand seen seed seat set part move from back key own open now last n work"
    names += " task kind view aces ride"
    values = "3", "32", "low", "ride", "true", "swedish"
    taken = [(n, value) for n in names.split() for value in values if files.names_a_rule(n, value)]
    assert taken == []


def test_lists_in_a_link():
    rules = house_rules("english", questions=[], deal=5, worths=[2, 4, 8])
    link = "rules=english&questions=none&deal=5&worths=2,4,8"
    assert files.rules_link(rules) == link
    assert files.rules_from_query(link.replace("none", "")) == rules


def test_rules_that_were_changed_by_hand_are_saved_whole(tmp_path):
    usual = house_rules()
    rules = replace(
        usual,
        questions=replace(usual.questions, stakes=(2, 2, 5, 9), hands_out=False),
        driver=replace(usual.driver, tie_break="highest-card"),
    )
    save_rules(rules, tmp_path / "house.toml")
    assert load_rules(tmp_path / "house.toml") == rules


def test_a_hand_picked_deck_is_refused_and_not_left_out(tmp_path):
    rules = Game(game="pub", deck="2h 3h 4h 5h").rules
    with pytest.raises(InputError, match="deck of your own"):
        save_rules(rules, tmp_path / "house.toml")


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
        ("version = 3\nwarp = true", "newer busstur"),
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


@pytest.mark.parametrize(
    ("game", "option", "value"), [("ladder", "prizes", [1, 2, 3, 50]), ("ride", "length", 2)]
)
def test_a_file_that_names_no_game_is_read_for_the_one_asked_for(tmp_path, game, option, value):
    path = tmp_path / "rules.toml"
    path.write_text(f"{option} = {value}")
    assert load_rules(path, game=game) == house_rules(game=game, **{option: value})
    with pytest.raises(InputError, match=option):
        load_rules(path)


@pytest.mark.parametrize(
    "typed",
    [
        'questions = ["Red or black?", "higher or lower", "inside-or-outside", "suit"]',
        'questions = "rødt eller svart, over eller under, in eller ut?, suit"',
        "stop-from = 10\nbus-penalty = 1\npyramid = false",
    ],
)
def test_values_may_be_written_as_they_are_said(typed):
    start = 'rules = "english"\n'
    meant = 'stop-from = "ten"\nbus-penalty = "one"\npyramid = "none"' if "10" in typed else ""
    assert files.rules_from_toml(start + typed) == files.rules_from_toml(start + meant)
