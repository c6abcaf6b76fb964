import json
import random
import socket
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import DECK, call_odds, chance_of, chance_of_any
from busstur.odds.hypergeometric import draw_chance
from tests.marks import needs_a_system

STAKES = {"colour": 1, "higher-lower": 2, "inside-outside": 3, "suit": 4}


def judge(call, hand, card, ace):
    """The rules once more, in other words, to check the product's against."""
    *_, older, last, new = [0, 0] + [
        1 if (c.rank, ace) == (14, "low") else c.rank for c in (*hand, card)
    ]
    if call in ("higher", "lower"):
        return "tie" if new == last else (new > last) == (call == "higher")
    if call in ("inside", "outside"):
        side = (new - older) * (new - last)
        return "tie" if side == 0 else (side < 0) == (call == "inside")
    return call in (card.suit, "red" if card.suit[0] in "hd" else "black")


@pytest.mark.parametrize("ties", ["double", "single", "snap", "redraw"])
@pytest.mark.parametrize("ace", ["high", "low"])
@given(st.sampled_from(list(STAKES)), st.integers(0), st.integers(2, 4), st.integers(4, 51))
def test_odds_equal_brute_force(ace, ties, question, seed, held, out):
    deck = random.Random(seed).sample(DECK, len(DECK))
    hand, seen, stock = deck[:held], deck[held:out], deck[out:]
    odds = call_odds(question, hand, seen, ace=ace, ties=ties)
    stake, expected = STAKES[question], {}
    for call, each in odds.calls.items():
        results = [judge(call, hand, card, ace) for card in stock]
        if ties == "redraw":
            results = [result for result in results if result != "tie"] or results
        costs = {True: 0, False: stake, "tie": stake * (2 if ties == "double" else 1)}
        expected[call] = Fraction(sum(map(costs.get, results)), len(results))
        assert each.win == Fraction(results.count(True), len(results))
        assert each.tie == Fraction(results.count("tie"), len(results))
        assert each.penalties == expected[call]
    assert set(odds.best) == {call for call in expected if expected[call] == min(expected.values())}


@pytest.mark.parametrize(("ties", "chance"), [("double", "160/221"), ("redraw", "10/13")])
def test_the_best_higher_lower_call_on_average(ties, chance):
    each = [call_odds("higher-lower", card, ties=ties) for card in DECK]
    assert sum(odds[odds.best[0]].win for odds in each) / 52 == Fraction(chance)


def test_only_tying_cards_left_is_a_plain_miss_under_redraw():
    odds = call_odds("higher-lower", "9h", [c for c in DECK if c.rank != 9], ties="redraw")
    assert (odds["higher"].win, odds["higher"].penalties) == (0, 2)
    assert odds.best == ("higher", "lower")


def test_many_card_chances_equal_brute_force():
    draws = list(combinations("aaabbcccc", 4))
    for hits in range(-1, 6):
        share = Fraction(sum(draw.count("a") == hits for draw in draws), len(draws))
        assert chance_of(hits, wanted=3, deck=9, drawn=4) == share
    assert chance_of_any(wanted=2, deck=9, drawn=4) == Fraction(sum("b" in d for d in draws), 126)
    assert draw_chance([3, 2, 4], [2, 1, 1]) == Fraction(draws.count(tuple("aabc")), 126)


@pytest.mark.parametrize("numbers", [(5, 4, 1), (1, 4, 5), (-1, 4, 1), (0, 0, 1)])
def test_an_impossible_draw_is_refused(numbers):
    wanted, deck, drawn = numbers
    with pytest.raises(ValueError, match="draw"):
        chance_of_any(wanted=wanted, deck=deck, drawn=drawn)


def test_odds_show_as_a_picture_in_their_language():
    picture = call_odds("higher-lower", "H6", lang="nb")._repr_html_()
    assert "32 av 51" in picture
    assert picture.count('<i class="win">') == 32 + 1


def test_the_command_gives_exact_json(run):
    status, output, _ = run("odds", "higher-lower", "--hand", "6h", "--lang", "sv", "--json")
    answer = json.loads(output)
    assert (status, answer["best"]) == (0, ["higher"])
    assert answer["calls"]["higher"] == {
        "win": {"value": 32 / 51, "exact": "32/51"},
        "tie": {"value": 1 / 17, "exact": "1/17"},
        "penalties": {"value": 44 / 51, "exact": "44/51"},
    }


def test_the_command_takes_any_question_deck_and_stakes(run):
    table = "--rules", "dutch", "--deck", 32, "--set", "stakes=1,1,1,29"
    answer = json.loads(run("odds", "have-suit", "--hand", "7h 8h 9s", *table, "--json")[1])
    yes = answer["calls"]["yes"]
    assert (answer["best"], yes["win"]["exact"], yes["penalties"]["exact"]) == (
        ["no"],
        "13/29",
        "16",
    )


def test_the_command_shows_the_cards_that_it_understood(run):
    _, output, _ = run("odds", "Inside/Outside", "--hand", "KD,H4", "--lang=nb", "--ace", "LOW")
    assert "kløver dame og hjerter 4" in output
    assert "28 av 50" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "higher-lower", "--hand", "1x"], "“1x” is not a card"),
        (["odds", "suit", "--hand", "4h", "--seen", "H4"], "4♥ is given twice"),
        (["odds", "inside-outside", "--hand", "4h"], "Too few cards"),
        (["odds", "colour", "--seen", repr(DECK)], "The deck is empty"),
        (["odds", "colour", "--ties", "never", "--lang", "sv"], "inget giltigt val för ties"),
        (["odds", "colour", "--lang", "xx"], "nb, nn, sv or en"),
        (["odds", "higher-lower", "--hand", "2h", "--deck", "32"], "32 cards has no 2♥"),
        (["odds", "poker"], "“poker” is not a choice"),
        (["odds"], "is missing"),
        (["odds", "suit", "--hnad", "4h"], "--hnad"),
        pytest.param(["serve", "--port", "70000"], "70000", marks=needs_a_system),
        (["simulate", "bus", "--trials", "1,5", "--lang", "nb"], "må være et helt tall"),
        (["dance"], "dance"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_line_or_two(run, arguments, cause):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "")
    assert cause in errors
    assert len(errors.splitlines()) <= 2


@needs_a_system
def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, errors = run("--port", port)
    assert (status, errors) == (2, f"Port {port} is in use. Choose another with --port.\n")


def test_help_is_translated(run):
    assert "Kortene dine" in run("odds", "--help", "--lang", "nb")[1]


@pytest.mark.parametrize("typed", ["1 000", "1,000", "1.000", "1_000"])
def test_a_large_number_may_be_typed_in_groups(run, typed):
    simulate = "simulate", "bus", "--seed", "1", "--json", "--trials"
    assert run(*simulate, typed) == run(*simulate, "1000")
