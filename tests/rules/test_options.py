"""House rules as options: what follows what, and what is refused."""

import json

import pytest

from busstur import InputError, house_rules
from busstur.rules import LineBus, PilesBus, PyramidBus
from busstur.rules.files import rules_from_query, rules_from_toml
from busstur.rules.questions import Question

THREE = ["colour", "higher-lower", "suit"]


def test_a_question_is_its_id():
    assert {"colour": 1}[Question.COLOUR] == 1
    assert (repr(Question.SUIT), f"{Question.SUIT}") == ("'suit'", "suit")


def test_the_usual_stakes_follow_the_questions():
    assert house_rules(questions=THREE).questions.stakes == (1, 2, 3)
    assert house_rules("swedish", questions=THREE * 2).questions.stakes == (1,) * 6


def test_the_row_asks_the_tables_questions_unless_it_has_its_own():
    assert list(house_rules(questions=THREE).bus.questions) == THREE
    assert list(house_rules("swedish", questions=THREE, bus="row").bus.questions) == THREE
    assert house_rules(questions=[], pyramid="lay").bus == house_rules().bus
    assert house_rules("german", questions=THREE).bus.questions == ("higher-lower",)


@pytest.mark.parametrize(
    ("asked", "free"),
    [("colour", 0), ("higher-lower", 1), ("inside-outside", 2), ("colour have-suit", 2)],
)
def test_a_row_turns_what_its_questions_need(asked, free):
    assert house_rules(bus_questions=asked).bus.free_cards == free


def test_each_bus_starts_from_its_own_defaults():
    buses = [house_rules(length=8, growing=True), house_rules("german")]
    for kind in PyramidBus, LineBus, PilesBus:
        assert {house_rules(rules, bus=kind.name).bus for rules in buses} == {kind()}


def test_the_pyramids_size_and_worths():
    def worths(rules="swedish", **options):
        return house_rules(rules, **options).pyramid.row_worths

    raised = house_rules("swedish", top_stake=10)
    assert worths(raised, rows=3) == (1, 2, 10)
    assert worths(raised, worths=[2, 4, 6]) == (2, 4, 6)
    assert worths(house_rules(raised, worths=[2, 4, 6]), top_stake=9) == (2, 4, 9)
    assert house_rules("swedish", worths=[5, 1, 7]).pyramid.worths == (5, 5, 5, 1, 1, 7)


def test_the_usual_prizes_follow_the_questions():
    ladder = house_rules(game="ladder")
    assert (ladder.prizes, house_rules(ladder, questions=THREE).prizes) == (
        (2, 3, 4, 20),
        (2, 3, 20),
    )


@pytest.mark.parametrize(
    "typed", ["1,2,3,2,1", "1 2 3 2 1", "1; 2; 3; 2; 1;", "[1, 2, 3, 2, 1]", "1-2-3-2-1"]
)
def test_a_list_of_numbers_as_people_type_it(typed):
    assert house_rules("swedish", bus_rows=typed).bus.rows == (1, 2, 3, 2, 1)


@pytest.mark.parametrize(
    "typed",
    ["colour higher-lower suit", "Color, Higher Lower, SUIT", "['colour', 'over/under', 'suit']"],
)
def test_a_list_of_questions_as_people_type_it(typed):
    assert list(house_rules(questions=typed).questions.asked) == THREE


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"deck": 40}, "52, 36 or 32"),
        ({"questions": ["higher-lower"]}, "number 2 or later"),
        ({"questions": ["colour", "suit", "have-suit"]}, "number 4 or later"),
        ({"questions": ["colour"] * 7}, "at most 6 questions"),
        ({"questions": ["colour", "odd"]}, "“odd” is not a choice"),
        ({"questions": []}, "needs a pyramid"),
        ({"questions": [], "game": "ladder"}, "at least one question"),
        ({"questions": [], "pyramid": "lay", "deal": 11}, "from 1 to 10"),
        ({"deal": 4}, "without questions"),
        ({"stakes": [1, 2]}, "4, not 2"),
        ({"stakes": [1, 2, 0, -4]}, "from 1 to 100"),
        ({"worths": [1, 2, 3]}, "needs a pyramid"),
        ({"pyramid": "lay", "worths": [1, 2]}, "from 3 to 7 rows"),
        ({"pyramid": "lay", "worths": [1, 2, 3], "rows": 4}, "4, not 3"),
        ({"pyramid": "lay", "worths": [1, 2, 3], "top-stake": 9}, "different worths"),
        ({"pyramid": "lay", "rows": 7, "deck": 32}, "needs 36 cards"),
        ({"prizes": [1, 2, 3, 4]}, "needs the ladder"),
        ({"game": "ladder", "prizes": [1, 2]}, "4, not 2"),
        ({"bus-questions": []}, "from 1 to 10 questions"),
        ({"bus-penalty": "face"}, "Only on the pyramid bus"),
        ({"bus": "piles", "bus-penalty": "face"}, "Only on the pyramid bus"),
        ({"bus-rows": [1, 2]}, "needs pyramid"),
        ({"stop-from": "ten"}, "needs pyramid"),
        ({"bus": "pyramid", "length": 5}, "needs row, line or piles"),
        ({"bus": "pyramid", "restart": "keep"}, "not keep"),
        ({"bus": "pyramid", "bus-rows": [3, 0]}, "from 1 to 10"),
        ({"bus": "pyramid", "bus-rows": [9, 9, 9, 9], "deck": 32}, "needs 36 cards"),
        ({"bus": "line", "restart": "discard"}, "needs row or pyramid"),
        ({"bus": "line", "bus-penalty": "one"}, "does not go with bus = line"),
        ({"bus": "piles", "drivers": 2}, "needs row"),
        ({"bus": "piles", "growing": True}, "needs row"),
    ],
)
def test_an_impossible_combination_is_refused_alike_everywhere(options, reason):
    toml = "\n".join(f"{name} = {json.dumps(value)}" for name, value in options.items())
    link = "&".join(f"{name}={value}" for name, value in options.items())
    for read in (
        lambda: house_rules(**options),
        lambda: rules_from_toml(toml),
        lambda: rules_from_query(link),
    ):
        with pytest.raises(InputError, match=reason):
            read()


@pytest.mark.parametrize(
    ("chosen", "change"),
    [
        ({"stakes": [2, 2, 4, 8]}, {"questions": THREE}),
        ({"pyramid": "lay", "worths": [2, 4, 8]}, {"rows": 4}),
        ({"game": "ladder", "prizes": [1, 2, 3, 9]}, {"questions": THREE}),
    ],
)
def test_a_chosen_list_that_no_longer_fits_is_refused_and_not_dropped(chosen, change):
    with pytest.raises(InputError, match="one number for each"):
        house_rules(house_rules(**chosen), **change)
