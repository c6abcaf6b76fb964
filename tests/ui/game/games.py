"""Ways to sit down at a game and play it, for the tests of its screens."""

import json

from busstur import Game, Player
from busstur.bots.playing import bot_move
from busstur.engine import game_to_json
from tests.driver import Driver

BOT = Player(bot="counting")


def sit(game, query="", storage=None):
    """Open a game as a saved file."""
    driver = Driver(f"?page=game&{query}", storage=storage)
    driver.upload(game_to_json(game).encode())
    return driver


def stacked(top, players=("", BOT), rules="norwegian", **options):
    return Game(rules, players, top=top, seed=1, **options)


def finish(game):
    while not game.is_over:
        game.play("stop" if game.can_stop else bot_move(game))
    return game


def set_up(query="", bots=None, **storage):
    """The set-up screen. `bots` has a strategy for each seat, or None for a person."""
    storage = {f"game-{key}": value for key, value in storage.items()}
    if bots:
        players = [{"bot": bot} for bot in bots]
        storage["game-seats"] = json.dumps({"version": 1, "players": players})
    return Driver(f"?page=game-setup&{query}", storage=storage)


def reload(driver):
    """The same address and storage, in a new process."""
    return Driver(driver.frame["place"]["query"], storage=driver.storage, seed=99)


def text(driver, selector):
    return " ".join(each.get_text(" ", strip=True) for each in driver.html.select(selector))


def cards(driver, selector):
    return [card["aria-label"] for card in driver.html.select(f"{selector} .card")]


def wait(driver):
    driver.act("[data-after]")


def judged(driver):
    """Let the review's progress bar run to its end."""
    while "game-judging" in driver.frame["html"]:
        wait(driver)
    return driver


def open_review(driver):
    driver.click("Review the game")
    return judged(driver)


def play_on(driver, rng):
    """Press one of the buttons on the felt, or else let the timer run."""
    buttons = driver.html.select(".game-below button, button.game-place")
    target = rng.choice(buttons) if buttons else driver.html.select_one("[data-after]")
    driver.send(**driver.message_for(target))
