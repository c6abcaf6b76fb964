import pytest

from busstur.base.i18n import LANGUAGES, Translator
from busstur.ui.kit.option_words import VALUES
from busstur.ui.rulebook.rulebook_page import PARTS
from tests.driver import Driver


def part(name, language="en"):
    return Driver(f"?page=rules&part={name}&lang={language}")


def test_the_examples_have_their_right_answers():
    captions = [each.get_text() for each in part("unknown").html.select("figcaption")]
    assert captions[:4] == [f"Right answer: {c}" for c in ("Red", "Higher", "Inside", "Clubs")]


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("norwegian", ["1, 2, 3 and 4", "Deal 6 cards", "fewer than 20"]),
        ("swedish", ["room for 9 players", "jack 1, queen 2, king 3 and ace 4"]),
        ("variants", ["from 3 to 7 rows", "below the 6", "2, 3, 4 or 20", "Right answer: No"]),
        ("buses", ["Only 5 cards", "from 3 to 10", "Line bus", "Piles bus"]),
        ("elsewhere", ["not a national standard", "Diamond", "5 piles", "room for 7 players"]),
        ("table&rules=dutch&stakes=2,2,2,9", ["2, 2, 2 and 9", "covers it", "three cards"]),
        ("decisions", ["After 50 misses", "line has 10 cards", "Stakes 1, 2, 3 ·"]),
    ],
)
def test_the_numbers_are_those_of_the_rules(name, facts):
    text = part(name).text
    assert [fact for fact in facts if fact not in text] == []


@pytest.mark.parametrize(("rules", "tens_stop"), [("swedish", False), ("english", True)])
def test_tens_are_named_only_where_they_end_a_climb(rules, tens_stop):
    text = part(f"table&rules={rules}&bus-penalty=face").text
    assert "A jack 1, a queen 2" in text
    said = ["A ten counts as a jack" in text, "A ten, a face card or an ace ends" in text]
    assert said == [tens_stop, tens_stop]
    assert ("A ten" in text) == tens_stop


def test_a_short_deck_says_what_it_lacks():
    assert "36 cards: every card from 2 to 5 is taken out" in part("table&deck=36").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_variants_go_by_their_names_on_the_set_up_screen(language):
    values = [each for name in ("ties", "restart", "bus") for each in VALUES[name].values()]
    text, t = part("variants", language).text + part("buses", language).text, Translator(language)
    assert [value.name for value in values if t(value.name) not in text] == []


@pytest.mark.parametrize("name", PARTS)
def test_no_paragraph_is_left_in_english(name):
    english, *others = (
        {each.get_text() for each in part(name, code).html.select(".rulebook :is(p, li, dd)")}
        for code in ("en", "nb", "sv")
    )
    assert english
    assert [english & other for other in others] == [set(), set()]


def test_the_chosen_part_survives_a_reload():
    driver = part("questions")
    driver.click("Swedish Bussen")
    assert "2. The pyramid" in Driver(driver.frame["place"]["query"]).text
