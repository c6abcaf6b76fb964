"""Someone who looks away from the table, and what calls them back."""

import json

import pytest

from busstur import house_rules
from busstur.engine import game_from_json
from busstur.rules import NORWEGIAN
from tests.ui.game.shared.phones import Party, Phone, open_table, scan

SHORT = house_rules(questions=["colour"], length=3)


def calls(phone):
    phone.listen()
    return phone.html.select_one(".shared-calls").get_text(" ", strip=True)


@pytest.fixture
def finished(clock):
    party = Party(clock, SHORT)
    party.play_until(lambda game: game.phase == "bus")
    party.phones[party.game.drivers[0]].click("Ride the rest for me")
    party.settle()
    return party


@pytest.mark.parametrize("page", ["game-review", "game-replay", "game-retry"])
def test_someone_who_looks_back_is_told_when_the_table_waits(finished, page):
    åse, bo, cy = finished.phones
    reader = Phone(f"?page={page}&table={cy.table.record.code}", storage=cy.storage)
    assert calls(reader) == ""
    åse.click("Next round")
    assert calls(reader).startswith("A round is being played")
    bo.listen()
    bo.click("Red")
    if bo.game.turn.kind == "give":
        assert not reader.listen()
        bo.click("Åse")
    assert calls(reader).startswith("The table is waiting for you.")
    reader.act(".shared-calls a")
    reader.run_timers()
    assert reader.page.live.can_move


def test_a_host_in_the_review_hears_of_a_take_over(finished):
    åse, bo, _ = finished.phones
    åse.click("Review the game")
    bo.click("Take over as host")
    assert calls(åse).startswith("The table is waiting for you.")


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        (["New game"] * 2, "The host is setting up"),
        (["New game", "New game", "Start"], "A round is being played"),
        (["Close the table"] * 2, "This table has been closed"),
    ],
)
def test_a_review_that_is_open_outlasts_its_game_and_can_be_saved(finished, taps, said):
    åse, bo, _ = finished.phones
    played = åse.game.history
    bo.click("Review the game")
    for label in taps:
        åse.click(label)
        bo.listen()
    assert calls(bo).startswith(said)
    bo.click("Save the game")
    assert game_from_json(bo.downloads["busstur-game.json"]).history == played


def test_a_saved_game_has_nothing_of_the_round_that_is_being_played(finished):
    åse, bo, _ = finished.phones
    [first] = åse.table.record.rounds
    åse.click("Next round")
    bo.listen()
    bo.click("Red")
    bo.click("Save the game")
    saved = json.loads(bo.downloads["busstur-game.json"])
    assert (saved["shuffles"].count(" "), saved["moves"]) == (
        first.shuffles.count(" "),
        first.moves,
    )
    assert bo.table.record.rounds[1].shuffles[:8] not in saved["shuffles"]


def test_a_saved_game_has_no_card_that_was_never_dealt(finished):
    _, bo, _ = finished.phones
    bo.click("Save the game")
    saved = json.loads(bo.downloads["busstur-game.json"])["shuffles"].split(" ")
    piles = bo.table.shared.game.dealer.record
    assert len(piles[-1]) > 0
    assert list(map(len, saved)) == [pile.dealt for pile in piles]


def test_the_play_tab_leads_back_to_the_table(clock):
    _, bo = Party(clock, NORWEGIAN, 2).phones
    assert "Save the game" not in bo.text
    for label in "Rules", "Play", "Back to the table":
        bo.click(label)
    assert bo.table.seat == 1


@pytest.fixture
def at_the_last_look(clock):
    party = Party(clock, house_rules("swedish", questions=["colour"], rows=3, pyramid="bluff"))
    party.play_until(lambda game: len(game.history) == 2)
    party.phones[2].click("Red")
    party.wait()
    return party


def face_up(phone):
    phone.listen()
    return len(phone.html.select(".game-seats .card"))


def test_the_last_look_lasts_until_ones_own_tap_in_any_tab(at_the_last_look):
    åse, bo, cy = at_the_last_look.phones
    other_tab = cy.reloaded()
    assert face_up(other_tab) == 3
    other_tab.click("Pick up the cards")
    assert list(map(face_up, (åse, cy, cy.reloaded()))) == [3, 1, 1]
    assert "Waiting for Åse and Bo." in cy.text
    åse.click("Pick up the cards")
    bo.click("Pick up the cards")
    åse.listen()
    åse.click("Cy")
    again = cy.reloaded()
    assert (face_up(again), again.html.select_one(".question").text) == (1, "True, or a bluff?")


def test_someone_who_was_away_neither_holds_up_the_pyramid_nor_gets_a_late_look(at_the_last_look):
    åse, bo, cy = at_the_last_look.phones
    for phone in åse, bo:
        phone.click("Pick up the cards")
    åse.click("Let a bot play: Cy")
    assert "Card 1 of 6" in åse.text
    cy.listen()
    cy.click("Take my seat back")
    assert (face_up(cy), face_up(cy.reloaded())) == (1, 1)


def test_an_undo_during_the_last_look_leads_back_to_the_question(at_the_last_look):
    åse, _, cy = at_the_last_look.phones
    åse.click("Undo")
    cy.listen()
    assert cy.control("Red")


def test_someone_in_the_review_is_told_of_an_undo(finished):
    åse, bo, _ = finished.phones
    bo.click("Review the game")
    åse.click("Undo")
    assert calls(bo).startswith("The host has undone")


def test_each_phone_shows_who_is_asked(clock):
    party = Party(clock, house_rules("swedish", questions=["colour"], rows=3), 2)
    åse, bo = party.phones

    def asked():
        return [each.html.select_one(".shared-game")["data-asks"] for each in party.phones]

    assert asked() == ["you", "another"]
    assert "Waiting for Åse." in bo.text
    party.play_until(lambda game: game.phase == "pyramid")
    bo.tap(bo.moves[-1])
    åse.listen()
    assert asked() == ["you", "everyone"]


def test_a_players_seat_goes_to_a_latecomer_only_after_a_second_question(clock):
    åse, bo = Party(clock, NORWEGIAN, 2).phones
    scan(åse).submit(name="Cy")
    assert calls(åse).startswith("Cy asks for a seat.")
    åse.click("Bo")
    bo.listen()
    assert ("Bo loses the seat" in calls(åse), bo.table.seat) == (True, 1)
    åse.click("Bo")
    bo.listen()
    assert bo.table.seat is None


def test_a_host_who_types_a_name_and_starts_at_once_plays_against_the_bot_they_chose(clock):
    host = open_table(NORWEGIAN)
    host.click("Add a bot")
    host.act(".shared-chairs select", "expert")
    assert "You have no seat yet." in host.text
    host.click("Start the game", {"input[name=name]": "Åse"})
    assert ([each.bot for each in host.game.players], host.table.seat) == (["expert", None], 1)
