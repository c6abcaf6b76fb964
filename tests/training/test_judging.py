from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import call_odds, read_cards
from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH
from busstur.numbers import read_chance, read_count
from busstur.training.mistakes import position_from, position_key
from busstur.training.scoring import brier
from busstur.training.skills import is_trivial, skill_of
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    ClimbTask,
    CountTask,
    PriceTask,
    judge,
    solutions,
)
from busstur.ui.course.names import mistake_words

HIGH_LOW, IN_OUT = "higher-lower", "inside-outside"


@pytest.mark.parametrize(
    "typed",
    [
        *("0,72", "0.72", ",72", "72 %", "72%", "72\xa0%", " 72 ", "72,0 %", "72 Prosent"),
        *("36/50", "36 / 50", "18/25", "36 av 50", "36 out of 50"),
    ],
)
def test_a_chance_is_read_however_it_is_written(typed):
    assert read_chance(typed).value == Fraction(18, 25)


@pytest.mark.parametrize(
    ("typed", "chance"), [("0", 0), ("1.0", 1), ("1 %", "1/100"), ("0,5 %", "1/200"), ("100", 1)]
)
def test_the_ends_of_the_scale(typed, chance):
    assert read_chance(typed).value == Fraction(chance)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1", "1% or 100%"), ("120", "from 0%"), ("3/0", "not a"), ("-5", "from 0%"), ("", "not a")],
)
def test_a_doubtful_chance_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_chance(typed)


@pytest.mark.parametrize("typed", ["28", " 28 ", "028", "28 kort", "28 of 51", "28/51", "28,0"])
def test_a_count_is_read_however_it_is_written(typed):
    assert read_count(typed) == 28


@given(st.text() | st.text("0123456789.,/% -e²", max_size=8))
def test_any_text_is_a_number_or_an_input_error(typed):
    with suppress(InputError):
        assert 0 <= read_chance(typed).value <= 1
    with suppress(InputError):
        assert read_count(typed) >= 0


@given(st.fractions(0, 1), st.fractions(0, 1))
def test_the_scoring_rule_is_strictly_proper(said, true):
    assert brier(said, true) - brier(true, true) == (said - true) ** 2


@pytest.mark.parametrize(
    ("question", "hand", "seen", "call", "mistake", "evidence"),
    [
        (HIGH_LOW, "9h", "", "higher", "pivot", "Lower has 28 cards and Higher only 20"),
        (HIGH_LOW, "Ah", "", "higher", "ace", "Ace is high"),
        (IN_OUT, "4h 9s", "", "inside", "gap-as-even", "gap is 5"),
        (IN_OUT, "4h 10s", "", "inside", "ties-as-wins", "20 cards. It would be 26"),
        (IN_OUT, "2h Qs", "", "outside", "gap", "gap is 10"),
        (IN_OUT, "4h 10s", "2c 2d 3c Kd Ks", "outside", "simple-rule", "20 to 19 for Inside"),
        (HIGH_LOW, "8h", "2c", "lower", "table-ignored", "24 to 23 for Higher"),
        ("suit", "2h 3d 4c", "", "clubs", "table-ignored", "13 to 12 for Spades"),
    ],
)
def test_a_wrong_call_is_named(question, hand, seen, call, mistake, evidence):
    judged = judge(CallTask(call_odds(question, hand, seen)), call)
    assert (judged.right, judged.mistake) == (False, mistake)
    assert evidence in mistake_words(ENGLISH, judged)[1]


@pytest.mark.parametrize(
    ("typed", "right", "mistake"),
    [
        ("18", True, None),
        ("21", False, "ties-as-wins"),
        ("20", False, "seen-counted"),
        ("28", False, "other-side"),
        ("17", False, None),
    ],
)
def test_a_wrong_count_is_named(typed, right, mistake):
    judged = judge(CountTask(call_odds(HIGH_LOW, "9h", "Kc Qd"), "higher"), typed)
    assert (judged.right, judged.mistake) == (right, mistake)


@pytest.mark.parametrize(
    ("typed", "right", "mistake"),
    [("45%", True, None), ("46%", False, None), ("52%", False, "ties-as-wins")],
)
def test_an_estimate_may_be_five_points_off(typed, right, mistake):
    judged = judge(ChanceTask(call_odds(IN_OUT, "4h 10s"), "inside"), typed)
    assert (judged.right, judged.mistake) == (right, mistake)


@pytest.mark.parametrize(("ties", "cost"), [("double", "36"), ("snap", "18"), ("redraw", "0")])
def test_what_ties_cost_follows_the_rules(ties, cost):
    assert solutions(PriceTask(call_odds(IN_OUT, "4h 10s", ties=ties))) == (cost,)


def test_turned_face_cards_no_longer_end_a_climb():
    assert solutions(ClimbTask(read_cards("Jh As 10c 2d"))) == ("14",)


@pytest.mark.parametrize(
    ("question", "hand", "seen", "skill", "trivial"),
    [
        (HIGH_LOW, "9h", "", "pivot", False),
        (HIGH_LOW, "Kh", "", "pivot", True),
        (HIGH_LOW, "8h", "", "pivot", True),
        (HIGH_LOW, "8h", "2c", "counting", False),
        (IN_OUT, "4h 9s", "", "gap", False),
        (IN_OUT, "4h Js", "", "ties", False),
        ("colour", "", "2c", "suits", False),
    ],
)
def test_a_hand_shows_one_skill(question, hand, seen, skill, trivial):
    odds = call_odds(question, hand, seen)
    assert (skill_of(odds), is_trivial(odds)) == (skill, trivial)


@pytest.mark.parametrize(
    ("question", "hand", "options", "call", "mistake", "evidence"),
    [
        (HIGH_LOW, "9h", {"deck": 32}, "lower", "pivot", "Higher has 20 cards and Lower only 8"),
        (HIGH_LOW, "8h", {"ties": "inclusive"}, "lower", "ties-left-out", "Higher 27 and Lower 24"),
        (IN_OUT, "7h Qs", {"deck": 32}, "outside", "gap", "gap is 5, which gives Inside 16"),
        (IN_OUT, "Ah 7s", {"deck": 32, "ace": "low"}, "inside", "ace", "Outside has 24"),
        ("have-suit", "Ah 7h 9s", {}, "yes", "pivot", "No has 26 cards and Yes only 23"),
    ],
)
def test_a_wrong_call_is_named_by_its_own_rules(question, hand, options, call, mistake, evidence):
    judged = judge(CallTask(call_odds(question, hand, **options)), call)
    assert judged.mistake == mistake
    assert evidence in mistake_words(ENGLISH, judged)[1]


@pytest.mark.parametrize(
    "odds",
    [
        call_odds(IN_OUT, "2c Ah 7s", "Kd 3c", rules="swedish", ace="low"),
        call_odds(HIGH_LOW, "9h", "Kd", rules="german", stakes=[1, 100, 1]),
        call_odds("have-suit", "2c 3c Ah 7s", "Kd", rules="dutch"),
    ],
)
def test_a_kept_position_has_the_same_odds(odds):
    kept = position_from(position_key(odds))
    assert (kept.calls, kept.rules.ranking) == (odds.calls, odds.rules.ranking)


def test_a_position_with_52_cards_keeps_the_key_that_it_was_first_stored_under():
    assert position_key(call_odds(HIGH_LOW, "8h", "2h")) == "call higher-lower high double 2 1 6"
