import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import Companion, InputError, house_rules
from busstur.rules import files
from tests.damage import VALUES, changed

SAMPLES = Path(__file__).parents[1] / "samples"
COUNT = (SAMPLES / "companion-1.json").read_text(encoding="utf-8")
COUNT_2 = (SAMPLES / "companion-2.json").read_text(encoding="utf-8")


def test_the_first_companion_format_still_opens():
    companion = Companion.from_json(COUNT)
    assert (companion.turn.question, len(companion.seen)) == ("higher-lower", 4)
    assert Companion.from_json(companion.to_json()) == companion


def first_format(entries, players=1, rules="norwegian", **options):
    table = files.rules_as_dict(house_rules(rules, **options))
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


def test_the_third_companion_format_opens_with_its_gathered_cards():
    companion = Companion.from_json((SAMPLES / "companion-3.json").read_text(encoding="utf-8"))
    assert (companion.turn.phase, companion.turn.seat, repr(companion.seen)) == ("bus", 1, "2♥")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(json.loads(COUNT_2))), VALUES, st.text())
def test_any_stored_count_gives_a_companion_or_an_input_error(name, value, noise):
    for content in changed(COUNT, **{name: value}), changed(COUNT_2, **{name: value}), noise:
        with suppress(InputError):
            assert Companion.from_json(content).totals


@pytest.mark.parametrize(
    ("field", "value"),
    [("entries", ["deal 1♥"]), ("round", 0), ("earlier_scores", [[0, -1, 0]]), ("players", "3")],
)
def test_a_damaged_count_names_the_part(field, value):
    with pytest.raises(InputError, match=f"damaged: “{field}”"):
        Companion.from_json(changed(COUNT_2, **{field: value}))
