import json
import re
from fractions import Fraction
from urllib.parse import parse_qs

import pytest

from busstur import Game
from busstur.bots.playing import bot_move
from busstur.coach.advice import advise
from tests.engine.tables import HANDS, play, play_until, pyramid_game
from tests.ui.game.games import BOT, cards, finish, judged, open_review, reload, sit, stacked, text


def costs(driver, selector):
    return [cost.get_text(" ").split()[1] for cost in driver.html.select(f"{selector} .cost")]


@pytest.fixture
def driver():
    """Three mistakes: lower than a six, inside a six and a nine, and a suit that is out."""
    game = stacked("6s 9h Kd 2c", ["<i>Åse</i>", BOT])
    for call in "red", "lower", "inside", "hearts":
        game.play(call)
    driver = sit(finish(game))
    open_review(driver)
    return driver


def test_the_three_parts_add_up_to_the_penalties(driver):
    # The suit call, after three other suits, costs 4 × (13 − 12) / 49.
    mistakes = Fraction(32, 51) + Fraction(3 * (36 - 8), 50) + Fraction(4, 49)
    figures = text(driver, ".game-sum dd").replace("−", "-")
    expected, added, luck, taken = re.findall(r"[-+]?[\d.]+", figures)
    assert (added, taken) == (f"+{float(mistakes):.2f}", "10")
    assert Fraction(expected) + Fraction(added) + Fraction(luck) == 10
    figure = json.loads(driver.html.select_one(".game-sum ~ .chart [data-chart]")["data-chart"])
    *parts, total = (trace["x"] for trace in figure["data"])
    assert list(map(sum, zip(*parts, strict=True))) == pytest.approx(total)
    assert figure["layout"]["yaxis"]["ticktext"][0].startswith("&lt;i&gt;")


def test_every_decision_has_its_cost(driver):
    assert costs(driver, ".game-decisions") == ["0.00", "0.63", "1.68", "0.08"]


def test_it_opens_with_the_three_costliest_and_the_rest_is_folded():
    game = stacked("6s 9h Kd 2c", ["Åse", BOT])
    while game.round == 1 or not game.is_over:
        turn = game.turn
        if turn and turn.seat == 0 and game.phase == "questions" and turn.kind == "call":
            game.play(max(turn.moves, key=advise(game.view(0)).costs.get))
        else:
            game.play("stop" if game.can_stop else bot_move(game) if turn else "next-round")
    driver = open_review(sit(game))
    mistakes = costs(driver, ".game-decisions .bad")
    assert len(mistakes) > 3
    assert costs(driver, ".game-costliest") == sorted(mistakes, key=float, reverse=True)[:3]
    first, *rest = driver.html.select(".game-review .panel")
    assert first.select(".game-costliest")
    assert [(each.name, each.has_attr("open")) for each in rest] == [("details", False)] * 4


def test_a_player_without_mistakes_is_told_so():
    game = play(stacked("6s 9h Kd", [""], game="ladder"), "red")
    assert text(open_review(sit(game)), ".game-review h2") == "No mistakes"


def test_each_call_links_to_its_position(driver):
    links = driver.html.select(".game-decisions .analysis-link")
    queries = [parse_qs(link["href"][1:]) for link in links]
    assert [(query["question"], query.get("hand")) for query in queries] == [
        (["colour"], None),
        (["higher-lower"], ["6s"]),
        (["inside-outside"], ["6s 9h"]),
        (["suit"], ["6s 9h Kd"]),
    ]
    assert len(driver.html.select(".game-costliest .analysis-link")) == 3


def test_mistakes_are_retried_at_once_the_costliest_first(driver):
    history = list(driver.page.game.history)
    driver.click("Retry 3 mistakes")
    assert cards(driver, ".game-hand") == ["6 of spades", "9 of hearts", "face-down card"]
    driver.click("Outside")
    assert "That is sound play." in driver.announced[-1]
    driver.click("Next mistake")
    driver = judged(reload(driver))
    driver.click("Lower")
    assert "That is a mistake. Best move: Higher." in text(driver, ".game-news")
    assert driver.page.game.history == history


def test_a_round_that_is_not_over_is_not_shown():
    game = Game("swedish", ["", BOT], seed=1)
    driver = sit(game)
    driver.app.visit.query["page"] = "game-review"
    driver.send(event="stored", items={})
    assert "Finish a round first" in driver.text
    finish(game).next_round()
    for _ in range(4):
        game.play(bot_move(game))
    driver = sit(game)
    open_review(driver)
    assert "Round 2" not in driver.text
    driver.click("Watch the replay")
    driver.act("input[type=range]", driver.html.select_one("input[type=range]")["max"])
    assert text(driver, ".question") == "Round 1 is over"


def test_the_tables_own_penalty_is_named_by_the_notes_the_coach_and_the_review():
    game = stacked("6s 9h Kd 2c", penalty_name="push-ups")
    game.play("red")
    driver = sit(game, storage={"game-coach": "warn"})
    assert "A miss costs 2 × push-ups" in text(driver, ".notes")
    driver.click("Lower")
    assert "costs you 0.63 × push-ups more on this card" in text(driver, ".game-news")
    driver = sit(finish(game))
    assert "One penalty is 1 × push-ups." in text(driver, ".game-standings")
    open_review(driver)
    assert driver.text.count("One penalty is 1 × push-ups.") == 2


def test_a_caught_bluff_is_in_the_sum_and_in_the_list():
    game = stacked("2h 2d 5c 9s 3h 4d 6c Ks 7d", ["Åse", BOT], pyramid="bluff")
    while game.phase == "questions":
        game.play(bot_move(game))
    game.play("claim 1")
    game.play("challenge")
    driver = sit(finish(game))
    open_review(driver)
    assert text(driver, ".game-sum dd").endswith(f"= {game.scores[0].own}")
    assert "Åse took 2 penalties. It was a bluff!" in text(driver, ".game-decisions")


def test_the_own_penalties_lead_on_to_the_total_in_the_standings():
    game = stacked("6s 9h Kd 2c 2h 9d 5s 7c", ["Åse", BOT], length=3)
    play(game, "red", "lower", "inside", "hearts")
    while not game.is_over:
        game.play(bot_move(game))
    driver, (own, received, bus) = open_review(sit(game)), game.scores[0]
    assert min(own, received, bus) > 0
    assert text(driver, ".game-sum").endswith(f"Own penalties = {own}")
    assert text(driver, ".game-total") == (
        f"With {received} received and {bus} on the bus, that makes {own + received + bus} in all."
    )


def test_only_the_move_that_an_undo_spoilt_goes_unjudged_and_it_has_no_tick_or_cost():
    game = pyramid_game("lay", HANDS, "3c 7h 8h 10h Jh Kh", rows=3, tie_break="highest-card")
    play(game, "pass", "pass").undo()
    driver = open_review(sit(finish(play_until(game, "bus"))))
    driver.click("Player 2")
    judged(driver)
    *_, retaken, blunder = driver.html.select(".game-decisions li")
    assert retaken.select_one(".sign")["aria-label"] == "Not judged"
    assert not retaken.select(".cost")
    assert blunder.select_one(".sign")["aria-label"] == "Mistake"
