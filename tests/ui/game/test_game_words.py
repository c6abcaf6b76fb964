"""One thing has one name, from the table to the rules and the lab."""

from pathlib import Path

import pytest

import busstur
from busstur import Game, Player
from busstur.base.i18n import Translator
from busstur.engine.events import Gave, Level
from busstur.rules import NORWEGIAN
from busstur.ui.game.cast import Cast
from busstur.ui.game.story import lines
from tests.engine.tables import play, scripted
from tests.ui.game.games import BOT, sit, stacked, text, wait

LOCALE = Path(busstur.__file__).parent / "locale"
AREAS = "game", "lab", "rules", "engine", "solve", "simulate"


@pytest.mark.parametrize(
    ("language", "areas", "stray"),
    [("nb", AREAS, "påstand"), ("sv", AREAS, "bott"), ("sv", ["game", "rules"], "omgång")],
)
def test_claims_bots_and_rounds_keep_their_names(language, areas, stray):
    for area in areas:
        lines = (LOCALE / language / f"{area}.po").read_text(encoding="utf-8").lower().splitlines()
        assert not [line for line in lines if line.startswith("msgstr") and stray in line]


@pytest.mark.parametrize(
    ("language", "names", "turn", "gift"),
    [
        ("en", ["Me", "you", "I"], "Your turn", "Bot 2 gave you 1 penalty."),
        ("nb", ["Jeg", "Meg", "Du"], "Din tur", "Robot 2 ga deg 1 straffepoeng."),
        ("sv", ["Jag", "Mig", "Du"], "Din tur", "Robot 2 gav dig 1 straffpoäng."),
        ("en", ["Meg"], "Meg’s turn", "Bot 2 gave Meg 1 penalty."),
    ],
)
def test_the_one_person_who_is_called_me_is_spoken_to(language, names, turn, gift):
    for name in names:
        driver = sit(stacked("6s", [name, BOT]), f"lang={language}")
        assert text(driver, ".game-turn") == turn
        assert str(lines(driver.page.cast, [Gave(1, 0, 1)])[0]) == gift


def test_someone_else_who_is_called_you_is_not_taken_for_the_reader():
    cast = Cast(Translator(), (Player("You"), Player("Bo")), NORWEGIAN, you=1)
    assert list(map(str, lines(cast, [Gave(0, 1, 1), Level((0, 1))]))) == [
        "Player 1 (You) gave you 1 penalty.",
        "Level: You and Player 1 (You).",
    ]


def test_the_loser_of_a_tie_break_gets_no_green_verdict():
    options = {"questions": ["colour"], "hands_out": False, "shuffle": scripted("2h 3h", "4s 5h")}
    game = play(Game(players=["", BOT], **options), "red", "red", "red")
    # A saved game has only the cards that have been dealt.
    game.play("red")
    game.undo()
    driver = sit(game)
    driver.click("Red")
    while "You must ride the bus" not in driver.text:
        wait(driver)
        assert not driver.html.select(".verdict.good, .verdict strong")
    assert "4 of spades. A miss." in text(driver, ".game-news")


def test_a_badge_keeps_the_ring_of_a_decomposed_letter():
    cast = Cast(Translator(), (Player("A\N{COMBINING RING ABOVE}se"),), NORWEGIAN)
    assert 'data-sign="Å"' in str(cast.badge(0))
