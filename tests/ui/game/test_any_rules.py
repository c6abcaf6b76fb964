"""Whole games through the page, under rules drawn from every option."""

import random
import re

import pytest

from busstur import Game, Player
from busstur.rules.table import table_sizes
from busstur.ui.kit.words import card_name
from tests.rule_sets import drawn_rules
from tests.ui.game.games import judged, play_on, reload, sit

KINDS = [
    {"game": "full", "bus": "row", "drivers": 2},
    {"game": "full", "bus": "pyramid", "pyramid": "lay"},
    {"game": "full", "bus": "line", "questions": []},
    {"game": "full", "bus": "piles", "pyramid": "none"},
    {"game": "full", "pyramid": "bluff"},
    {"game": "ride", "bus": "row"},
    {"game": "pub"},
    {"game": "ladder"},
]
MOVES_BEFORE_STOPPING = 10


def tool(driver, key):
    return driver.html.select_one(f".game-tools [aria-keyshortcuts={key}]:not([disabled])")


def check(driver):
    """No error, no unfilled field, and no card of a hand that is not the viewer's to see."""
    assert driver.notice == ""
    assert not re.search(r"\{\w+\}", driver.text)
    live = driver.page.live
    game, shown = live.game, live.scene.view
    if shown.phase == "pyramid" and live.scene.kind == "turn":
        t, others = driver.app.visit.t, set(range(len(game.players))) - {shown.seat}
        hidden = [card_name(t, card) for seat in others for card in game.view(seat).hand]
        assert not [name for name in hidden if name in driver.frame["html"]]


def play_a_round(driver, rng):
    game, endless = driver.page.game, 0
    while not game.is_over:
        endless += game.can_stop
        wanted = tool(driver, rng.choice("HHHHSSSSU"))
        if game.can_stop and endless > MOVES_BEFORE_STOPPING and not driver.page.live.queue:
            driver.act("[data-id^=tools] button:last-child")
        elif wanted and rng.random() < 0.3:
            driver.send(**driver.message_for(wanted))
        else:
            play_on(driver, rng)
        check(driver)


def look_back(driver, rng):
    driver.act(".game-onward a")
    judged(driver)
    assert not re.search(r"\{\w+\}", driver.text)
    assert driver.html.select(".game-decisions")
    if driver.html.select("a[href*=game-retry]"):
        driver.act("a[href*=game-retry]")
        play_on(driver, rng)
        assert driver.html.select(".verdict:is(.good, .bad)")
        driver.act("a[href*=game-review]")
    driver.act("a[href*=game-replay]")
    last = int(driver.html.select_one("input[type=range]")["max"])
    for place in (*rng.sample(range(last), min(last, 5)), last):
        driver.act("input[type=range]", str(place))
        assert driver.notice == ""
    assert driver.html.select_one(".game-felt")["data-phase"] == "over"


@pytest.mark.parametrize("seed", range(len(KINDS)))
def test_any_game_is_played_with_hints_reviewed_retried_and_replayed(seed):
    rng = random.Random(seed)
    rules = drawn_rules(rng, **KINDS[seed % len(KINDS)])
    others = rng.choice(table_sizes(rules)[:2]) - 1
    players = [
        Player(),
        *(Player(bot=rng.choice([None, "guess", "counting"])) for _ in range(others)),
    ]
    storage = {
        "game-coach": rng.choice(["hint", "warn"]),
        "game-pace": rng.choice(["follow", "tap", "skip"]),
    }
    driver = sit(Game(rules, players, seed=seed), f"lang={('nb', 'sv', 'en')[seed % 3]}", storage)
    play_a_round(driver, rng)
    assert reload(driver).page.game.history == driver.page.game.history
    look_back(driver, rng)
