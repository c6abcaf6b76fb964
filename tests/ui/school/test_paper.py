import hashlib
import re
from fractions import Fraction
from itertools import permutations

import pytest

from busstur.base.i18n import ENGLISH
from busstur.cards import DECK
from busstur.rules import NORWEGIAN, house_rules
from busstur.school.worksheets import worksheet
from busstur.ui.school.worksheets.worksheet import tasks
from tests.driver import Driver


def chance(wins, cards):
    return Fraction(sum(map(wins, cards)), len(cards))


def fractions(task):
    """The last fraction in each answer that has one."""
    found = (re.findall(r"\d+/\d+", answer) for answer in task.answers.values())
    return [Fraction(each[-1]) for each in found if each]


@pytest.mark.parametrize("version", range(1, 13))
@pytest.mark.parametrize(("ace", "ties"), [("high", "double"), ("low", "redraw")])
def test_the_key_agrees_with_counting_the_cards(version, ace, ties):
    colour, single, pair, suit, two, streak, costs = tasks(
        ENGLISH, worksheet(version, house_rules(ace=ace, ties=ties))
    )

    def height(card):
        return 1 if (card.rank, ace) == (14, "low") else card.rank

    def left(task, redrawn=False):
        ranks = {card.rank for card in task.cards} if redrawn else ()
        return [card for card in DECK if card not in task.cards and card.rank not in ranks]

    red = chance(lambda card: card.colour == "red", left(colour))
    assert fractions(colour) == [red, 1 - red]
    assert colour.answers["The best call"] == ("Red" if red > 0.5 else "Black")

    [held], rest = map(height, single.cards), left(single, ties == "redraw")
    higher, lower = (
        chance(lambda c: height(c) > held, rest),
        chance(lambda c: height(c) < held, rest),
    )
    assert fractions(single) == [higher, lower]
    cost = 2 * lower + 4 * (1 - higher - lower)
    assert float(costs.answers["Higher"].split()[-1]) == pytest.approx(float(cost), abs=0.0051)

    (low, high), rest = sorted(map(height, pair.cards)), left(pair, ties == "redraw")
    inside = chance(lambda card: low < height(card) < high, rest)
    assert fractions(pair) == [inside, chance(lambda card: not low <= height(card) <= high, rest)]

    best = suit.answers["The best call"].lower()
    suits = [card.suit for card in left(suit)]
    assert fractions(suit) == [chance(best.__eq__, suits)]
    assert suits.count(best) == max(map(suits.count, suits))

    kinds = {"red?": 26, "spades?": 13, "kings?": 12, "aces?": 4}
    wanted = kinds[two.text.split()[-1]]
    both = chance(lambda places: max(places) < wanted, list(permutations(range(52), 2)))
    assert fractions(two) == [Fraction(wanted, 52) ** 2, both]
    assert fractions(streak) == [Fraction(26, 52 - int(streak.text.split()[0])), Fraction(1, 2)]


def test_versions_differ_and_a_printed_one_keeps_its_key():
    assert len({worksheet(version, NORWEGIAN).suit.seen for version in range(1, 101)}) == 100
    first = worksheet(1, NORWEGIAN)
    assert (str(first.colour.seen), str(first.inside_outside.hand)) == ("J♣ K♦ 9♦ Q♥ 10♠", "9♠ 6♠")


# The digests were made with the code of commit e7fd7ee.
@pytest.mark.parametrize("preset", ["norwegian", "swedish"])
@pytest.mark.parametrize(
    ("ace", "digest"), [("high", "c7664fd7c9ad7483"), ("low", "81bc02651910c621")]
)
def test_sheets_without_a_class_have_the_cards_that_they_always_had(preset, ace, digest):
    sheets = [worksheet(n, house_rules(preset, ace=ace)) for n in [*range(1, 41), 99_999]]
    cards = "|".join(
        f"{odds.hand} {odds.seen} {each.two_draws.kind}"
        for each in sheets
        for odds in (each.colour, each.higher_lower, each.inside_outside, each.suit, each.streak)
    )
    assert hashlib.sha256(cards.encode()).hexdigest()[:16] == digest


def test_pupils_sheets_hold_no_answers_and_keys_match_them():
    teacher = Driver("?page=worksheets")
    teacher.act("[name=versions]", "3")
    teacher.act("[name=first]", "41")
    assert len(teacher.html.select(".school-paper")) == 6
    assert not re.search(r"\d/\d", teacher.text)
    cards = [card["aria-label"] for card in teacher.html.select(".card")]
    teacher.click("Answer keys")
    reloaded = Driver(teacher.frame["place"]["query"])
    assert "key, version" not in reloaded.text
    reloaded.click("Answer keys")
    assert re.findall(r"key, version (\d+)", reloaded.text) == ["41", "42", "43"]
    assert [card["aria-label"] for card in reloaded.html.select(".card")] == cards


@pytest.mark.parametrize("typed", ["0", "41", "", "2.5", "9" * 5000], ids=lambda text: text[:5])
def test_a_bad_number_of_versions_changes_nothing(typed):
    teacher = Driver(f"?page=worksheets&first={typed[:50]}x")
    teacher.act("[name=versions]", typed)
    assert "Number of versions" in teacher.notice
    assert len(teacher.html.select(".school-paper")) == 4


@pytest.mark.parametrize("minutes", [45, 90])
def test_a_plan_fills_its_time_and_has_the_right_figures(minutes):
    teacher = Driver("?page=plan")
    teacher.click(f"{minutes} minutes")
    assert teacher.html.select(".school-timetable dt")[-1].text.endswith(f"–{minutes} min")
    for figure in "8/17", "160/221", "28 are lower and 20 higher", "16 cards are inside", "26/47":
        assert figure in teacher.text
