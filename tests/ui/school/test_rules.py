"""A class keeps to what its plans and worksheets are made for, and says so."""

import pytest

from busstur import house_rules
from busstur.base.i18n import ENGLISH
from busstur.school.codes import class_rules, new_class_code, rules_of
from busstur.ui.school.lesson_rules import lesson_rules_note
from tests.driver import Driver
from tests.engine.test_properties import RULE_SETS


def test_a_class_code_can_carry_what_comes_of_any_rules():
    for rules in map(class_rules, RULE_SETS[:100]):
        coded = rules_of(new_class_code(rules))
        assert (coded.ranking, coded.questions) == (rules.ranking, rules.questions)


def test_house_rules_that_leave_the_questions_alone_are_kept():
    rules = house_rules("swedish", ace="low", bus="line")
    assert class_rules(rules) == rules


@pytest.mark.parametrize("page", ["teacher", "plan", "worksheets"])
@pytest.mark.parametrize("query", ["rules=german", "rules=dutch&questions=none", "game=ladder"])
def test_the_teacher_is_told_when_her_own_rules_are_not_used(page, query):
    assert "your own rules are not used here" in Driver(f"?page={page}&{query}").text


def test_the_lessons_say_how_they_differ():
    note = str(lesson_rules_note(ENGLISH, house_rules("german")))
    assert all(part in note for part in ("your rules use 32", "usual four", "count it as higher"))
