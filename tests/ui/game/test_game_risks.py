"""The review of the whole round: the risk of riding, the new decisions, and the wait for them."""

import json

import pytest

from busstur import Game
from busstur.coach import weighing
from tests.ui.game.games import BOT, cards, finish, judged, open_review, reload, sit, text, wait
from tests.ui.game.positions import BO, after_the_questions, last_gift, played


@pytest.fixture
def playouts(monkeypatch):
    """Counts each time that a position is played out."""
    made, play = [], weighing.played_out
    monkeypatch.setattr(weighing, "played_out", lambda *how: made.append(how) or play(*how))
    return made


def wrong_gift():
    """Åse leaves all three level, when a gift to Bo would have kept her off the bus."""
    return finish(played(last_gift(), "give 1 1"))


def table(driver, selector):
    rows = driver.html.select(f"{selector} tr")
    return [[cell.get_text(" ", strip=True) for cell in row] for row in rows]


def test_the_chart_and_its_table_end_with_the_driver():
    game = wrong_gift()
    driver = open_review(sit(game))
    heading, *rows = table(driver, ".game-risks")
    assert heading == ["Move", "Bo", "Cy", "Åse"]
    assert ["8", "34%", "33%", "33%"] in rows
    assert rows[-1][1:] == ["100%" if seat in game.drivers else "0%" for seat in range(3)]
    figure = json.loads(driver.html.select_one(".game-risks [data-chart]")["data-chart"])
    strips = [trace["y"] for trace in figure["data"] if trace.get("fill")]
    # From the top down, each within its own row.
    assert [(int(min(strip)), int(max(strip))) for strip in strips] == [(2, 2), (1, 1), (0, 0)]


def test_a_tie_break_is_a_turning_point_in_one_sentence():
    last = open_review(sit(wrong_gift())).html.select(".game-turning p")[-1].get_text()
    assert "to 100%. The tie-break decided it. " in last
    assert "said" not in last


def test_a_gift_is_listed_counted_and_retried():
    driver = open_review(sit(wrong_gift()))
    assert text(driver, ".game-decisions .bad .what").startswith(
        "Give 1 to Cy Best move: Give 1 to Bo. The risk of riding is then 0%, not 33%."
    )
    assert table(driver, ".game-kinds")[-1][:2] == ["Handing out", "0 of 1"]
    driver.click("Retry 1 mistake")
    driver.click("Bo")
    assert driver.announced[-1].startswith("That is sound play. Best move: Give 1 to Bo.")
    driver = judged(reload(driver))
    driver.click("Cy")
    assert driver.announced[-1].startswith("That is a mistake.")
    assert "your move" in table(driver, ".game-compared")[-1][0]


def test_a_held_card_is_a_turning_point_that_the_replay_shows():
    top = "6s 2h 7s 3h 8s 4h 9s 5h 6d Kd Qd Jd Kc Qc"
    game = played(after_the_questions(top, ["Åse", BO], rules="swedish", rows=3), "pass")
    driver = open_review(sit(finish(game)))
    [mistake] = driver.html.select(".game-decisions .bad:-soup-contains('Hold it')")
    assert "±" in mistake.select_one(".cost").text
    assert mistake.select_one(".card")["aria-label"] == "6 of diamonds"
    point = driver.html.select_one(".game-turning li:-soup-contains('Åse held a matching card.')")
    assert "The risk for Åse rose" in point.text
    assert point.a.text == "See move 9"
    driver.send(**driver.message_for(point.a))
    for shown in driver, reload(driver):
        assert "Move 9 of" in shown.text
        assert "Åse held a matching card." in shown.text
        assert "6 of spades" in cards(shown, ".game-held")


def test_the_work_is_done_in_steps_once_and_only_for_what_is_shown(playouts):
    game = wrong_gift()
    game.next_round()
    driver = sit(finish(game))
    driver.click("Review the game")
    assert driver.html.select("progress")
    assert not playouts
    driver.act("select", "1")
    judged(driver)
    assert "in round 1" in text(driver, "[data-id=risks] > summary")
    assert "Round 2" not in text(driver, ".game-decisions")
    assert {play.args[0].round for play, _ in playouts} == {1}
    gifts = (play for play, _ in playouts if "moves" in play.keywords)
    assert {play.args[0].seat for play in gifts} == {2}
    playouts.clear()
    for onward in "Retry 1 mistake", "Back to the review", "See move", "Back to the review":
        driver.click(onward)
        assert not driver.html.select("progress")
    assert "in round 1" in text(driver, "[data-id=risks] > summary")
    assert not playouts


def test_a_round_that_ends_otherwise_after_an_undo_is_judged_anew():
    driver = open_review(sit(wrong_gift()))
    driver.click("Back to the table")
    while len(driver.page.game.history) > 7:
        driver.click("Undo")
    for button in "Bo", "Skip ahead", "Board the bus", "Skip ahead":
        driver.click(button)
    open_review(driver)
    assert table(driver, ".game-risks")[-1] == ["8", "100%", "0%", "0%"]


def test_a_step_that_fails_is_not_asked_for_again_and_again(monkeypatch):
    driver = sit(wrong_gift())
    driver.click("Review the game")
    with monkeypatch.context() as broken:
        broken.setattr(weighing, "played_out", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            judged(driver)
    driver.send(event="stored", items={})
    assert not driver.html.select("[data-after]")
    driver.click("Try again")
    wait(driver)
    assert judged(driver).html.select(".game-risks")


@pytest.mark.parametrize(("kind", "players"), [("ladder", 1), ("ride", 1), ("pub", 2)])
def test_a_game_without_a_driver_has_no_risks(kind, players):
    driver = open_review(sit(finish(Game(players=["", BOT][:players], game=kind, seed=1))))
    assert driver.html.select("[data-id=skill]")
    assert not driver.html.select(".game-risks")
