"""The trainer, the course and the progress record under the open house rules."""

import random

import pytest
from hypothesis import given, settings

from busstur import call_odds, house_rules
from busstur.base.i18n import ENGLISH
from busstur.coach.hands import hand_code
from busstur.rules.files import rules_link
from busstur.training.course import STEPS
from busstur.training.course_rules import course_rules
from busstur.training.recipes import RECIPES
from busstur.training.tasks import judge, solutions
from busstur.ui.course.teachings import lesson
from busstur.ui.kit.asking import task_table
from tests.driver import Driver
from tests.rule_sets import rule_sets
from tests.ui.course.playing import play, progress_of

CALL = ".calls button:nth-child({})"


def call(driver, name):
    driver.act(CALL.format(list(driver.page.odds.calls).index(name) + 1))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(rule_sets())
def test_the_trainer_deals_judges_and_records_under_any_rules(rules):
    stored = {"trainer-settings.1": "colour suit have-suit inside-outside seat-52"}
    driver = Driver(f"?{rules_link(rules)}", storage=stored)
    odds, table = driver.page.odds, driver.page.rules.questions
    assert odds.rules.ranking == rules.ranking
    assert table == rules.questions or not rules.questions.asked
    place = len(odds.hand)
    assert (odds.question, odds.stake) == (table.asked[place], table.stakes[place])
    worst = min(odds.calls, key=lambda name: odds[name].winning)
    call(driver, worst)
    assert len(driver.html.select(".deck-grid i")) == len(rules.deck)
    progress = progress_of(Driver("?page=course", storage=driver.storage))
    assert progress.answered == 1
    assert [kept.calls for kept in progress.open_mistakes] == [odds.calls] * (
        worst not in odds.best
    )


@settings(max_examples=15, deadline=None, derandomize=True)
@given(rule_sets())
def test_the_course_has_every_lesson_and_task_under_any_rules(rules):
    course, rng = course_rules(rules), random.Random(1)
    assert course.ranking == rules.ranking
    assert all(lesson(ENGLISH, step, course).rule for step in STEPS)
    for recipes in RECIPES.values():
        task = rng.choice(recipes)(course, rng)
        assert judge(task, solutions(task)[0]).right
        assert "question" in str(task_table(ENGLISH, task, None, key=""))


@settings(max_examples=3, deadline=None, derandomize=True)
@given(rule_sets())
def test_each_page_of_the_course_opens_under_any_rules(rules):
    for page in "course", "cheat-card", "stage&stage=bus", "drill", "today", "speed", "progress":
        driver = Driver(f"?page={page}&{rules_link(rules)}")
        assert driver.html.select(".page h2")
        assert not driver.notice


@pytest.mark.parametrize(
    ("rules", "question", "hand", "counts"),
    [
        ("german", "higher-lower", "Jh", ["15 of 31", "16 of 31"]),
        ("german", "inside-outside", "8h Qs", ["18 of 30", "12 of 30"]),
        ("dutch", "have-suit", "2h 5h 9s", ["23 of 49", "26 of 49"]),
    ],
)
def test_a_linked_hand_is_counted_by_the_tables_rules(rules, question, hand, counts):
    driver = Driver(f"?rules={rules}&hand={hand_code(call_odds(question, hand, rules=rules))}")
    driver.act(CALL.format(1))
    assert [count.text for count in driver.html.select(".counts strong")] == counts


def test_a_link_that_names_no_question_means_the_usual_one():
    assert Driver("?rules=dutch&hand=abc-").page.odds.question == "suit"


def test_a_repeated_question_is_asked_at_each_place_and_stake():
    driver, asked = Driver("?questions=colour,higher-lower,higher-lower&stakes=1,5,9"), set()
    for _ in range(8):
        odds = driver.page.odds
        asked.add((len(odds.hand), odds.stake, "Compare with the last card" in driver.text))
        driver.page.deal()
        driver.send(event="redraw", seen=99)
    assert asked == {(1, 5, False), (2, 9, True)}


@pytest.mark.parametrize(
    ("query", "words", "last_seat"),
    [
        ("rules=german", "A deck of 32 cards", "7"),
        ("questions=suit", "Which suit?", "52"),
        ("rules=swedish&questions=none", "Your table asks no questions", "9"),
        ("game=ladder", "prizes play no part", None),
    ],
)
def test_the_first_screen_follows_the_table(query, words, last_seat):
    driver = Driver(f"?{query}")
    assert words in driver.text
    assert (driver.html.select_one("[type=range]") or {}).get("max") == last_seat


def test_the_course_says_where_it_leaves_the_tables_rules():
    assert "Unlike your table" in Driver("?page=cheat-card&rules=german").text
    assert "Unlike your table" not in Driver("?page=cheat-card&rules=dutch").text
    crowded = house_rules("german", questions=["colour"], rows=7)
    assert "here it has 5 rows" in Driver(f"?page=course&{rules_link(crowded)}").text


def test_a_mistake_with_32_cards_is_never_taken_for_one_with_52():
    def visit(query):
        return Driver(f"?{query}", storage=storage)

    def marks(rules):
        return len(visit(f"page=progress&rules={rules}").html.select(".marked"))

    # On a nine, lower is wrong with 32 cards and right with 52.
    storage, nine = {}, hand_code(call_odds("higher-lower", "9h"))
    call(visit(f"rules=german&hand={nine}"), "lower")
    call(visit(f"rules=norwegian&hand={nine}"), "lower")
    assert (marks("german"), marks("norwegian")) == (1, 0)
    retry = visit("page=today&rules=norwegian")
    play(retry)
    assert solutions(retry.page.task) == ("higher",)
    assert "from a deck of 32 cards" in retry.text
    other_nine = hand_code(call_odds("higher-lower", "9s"))
    call(mending := visit(f"rules=german&hand={other_nine}"), "higher")
    assert (marks("german"), len(progress_of(mending).open_mistakes)) == (0, 1)
