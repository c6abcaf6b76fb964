"""A seat of one's choice, and earlier hands turned face down."""

import random

import pytest

from busstur import Game
from busstur.base.i18n import ENGLISH
from busstur.engine.events import Called, Laid
from busstur.ui.kit.words import card_name
from tests.engine.tables import play
from tests.ui.game.games import BOT, cards, play_on, reload, set_up, sit, stacked, text, wait

DOWN = {"game-hands": "down"}


def on_the_page(driver, card):
    """Whether the card is anywhere in the frame: in words, in a label or as an element's name."""
    html = driver.frame["html"]
    return card_name(ENGLISH, card) in html or f'"{card!r}"' in html


def until_my_turn(driver):
    while not driver.page.live.can_move:
        wait(driver)
    return driver


def test_the_seat_and_the_hands_are_chosen_at_set_up_and_survive_a_reload():
    driver = set_up(bots=[None, "counting", "basic", "guess"])
    driver.click("3")
    driver.click("Face down")
    driver = reload(driver)
    assert {"3", "Face down"} <= {each.text for each in driver.html.select("[aria-pressed=true]")}
    driver.click("Start the game")
    assert [player.bot for player in driver.page.game.players] == [
        "counting",
        "basic",
        None,
        "guess",
    ]
    driver = reload(until_my_turn(driver))
    hands = driver.html.select(".game-seats .small-cards[aria-label]")
    assert [hand["aria-label"] for hand in hands] == ["4 hidden cards"] * 2


def test_no_seat_is_offered_where_there_is_no_one_person():
    assert "Your seat" not in set_up(bots=[None, None, "basic"]).text


@pytest.mark.parametrize(
    ("rules", "options", "pace"),
    [
        ("norwegian", {}, "follow"),
        ("norwegian", {"pyramid": "bluff", "ties": "redraw", "rows": 3}, "skip"),
        ("swedish", {"rows": 3}, "tap"),
    ],
)
def test_each_card_is_seen_and_then_stays_hidden_until_it_is_needed(rules, options, pace):
    game = Game(rules, [BOT, BOT, "", BOT], seed=4, **options)
    driver, rng = (
        sit(game, storage=DOWN | {"game-pace": pace, "game-coach": "warn"}),
        random.Random(1),
    )
    game, seen, moves_on_the_bus = driver.page.game, set(), 0
    while not game.is_over and moves_on_the_bus < 3:
        scene = driver.page.live.scene
        view = scene.view
        dealt = [e for e in game.events if isinstance(e, Called) and e.phase == "questions"]
        if view.phase in ("driver", "bus") and rules == "swedish":
            break
        in_play = view.turn.seat if view.turn and view.phase == "questions" else None
        laid = {event.card for event in game.events if isinstance(event, Laid)}
        for event in dealt:
            if event.seat == in_play and card_name(ENGLISH, event.card) in cards(
                driver, ".game-hand"
            ):
                seen.add(event.card)
            elif event.seat not in (2, in_play) and event.card not in laid:
                assert not on_the_page(driver, event.card)
                assert card_name(ENGLISH, event.card) not in driver.announced[-1]
        moves_on_the_bus += view.phase == "bus"
        play_on(driver, rng)
    assert len(dealt) == 16
    assert seen >= {event.card for event in dealt if event.seat != 2}


def test_calls_that_would_tell_a_colour_are_left_out_of_the_story():
    driver = until_my_turn(sit(stacked("6s 9h Kd 2c", [BOT, ""]), storage=dict(DOWN)))
    assert "called" not in driver.text
    driver.click("Face up")
    assert text(driver, ".game-log").count("called") == 4


def test_the_bots_cards_cannot_be_skipped():
    driver = sit(stacked("6s 9h Kd 2c", [BOT, ""]), storage=dict(DOWN))
    skip = driver.html.select_one("[aria-keyshortcuts=S]")
    assert skip.has_attr("disabled")
    driver.send(**driver.message_for(skip))
    assert not driver.page.game.history


def test_the_coach_speaks_only_when_asked_and_nothing_is_rated():
    game = play(stacked("6s 9h Kd 2c"), "red")
    driver = sit(game, storage=DOWN | {"game-coach": "warn"})
    stored = set(driver.storage)
    driver.click("Lower")
    assert "Are you sure?" not in driver.text
    assert set(driver.storage) == stored
    driver.click("Hint")
    assert "Best move: Outside." in text(driver, ".game-news")


def test_level_hands_are_shown_when_the_highest_card_picks_the_driver():
    game = stacked("2h 3h 4h 5h 6s 7s 8s 9s 10d Jd Qd Kd Ad Ac", [BOT, ""], "swedish", rows=3)
    driver, rng = sit(game, storage=dict(DOWN)), random.Random(1)
    while driver.page.live.scene.kind != "driver":
        play_on(driver, rng)
    assert "Level" in driver.text
    assert "hidden card" not in driver.frame["html"]
