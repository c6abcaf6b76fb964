import pytest

from busstur import house_rules
from busstur.engine.events import Laid, Voted
from busstur.rules import NORWEGIAN
from tests.ui.game.games import cards
from tests.ui.game.shared.phones import Party, Phone, open_table, scan

DEALT = {"questions": [], "deal": 2, "rows": 3}
LAY, BLUFF = house_rules("swedish", **DEALT), house_rules("swedish", pyramid="bluff", **DEALT)
HOPELESS = house_rules(game="ride", length=10, bus_questions=["suit"])
# Åse's hand, Bo's, Cy's, and then the pyramid.
CARDS = "2s 3s  7h 7d  7c 9s  7s 9h Jh Qh Kh Ah"


def labels(phone):
    return [
        each.select_one(":scope > span:last-of-type").get_text(" ", strip=True)
        for each in phone.moves
    ]


def moves(game):
    return [str(each.move) for each in game.history]


def test_a_move_is_pushed_to_the_others_and_said_aloud(clock, stack):
    stack("6s")
    åse, bo = Party(clock, NORWEGIAN, 2).phones
    assert (labels(bo), bo.listen()) == ([], False)
    åse.click("Red")
    assert bo.listen()
    assert "Åse called “red” and got the 6 of spades. A miss" in bo.announced[-1]
    assert "You called “red”" in åse.announced[-1]


def test_everyone_answers_a_card_at_once_and_in_any_order(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    assert list(map(labels, party.phones)) == [["Pass"], *[["Lay it", "Hold it"]] * 2]
    cy.click("Lay it")
    cy.click("Bo")
    assert "Waiting for Åse and Bo." in cy.text
    bo.click("Hold it")
    assert moves(bo.game) == []
    åse.click("Pass")
    party.settle()
    assert moves(party.game) == ["pass", "pass", "lay", "give 1 1", "pass"]
    assert all("Card 2 of 6" in phone.text for phone in party.phones)


def test_half_an_answer_shows_nowhere(clock, stack):
    """Or the wait after Bo's first seven would tell that he has another."""
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    åse.click("Pass")
    party.settle()
    for label in "Lay it", "Cy":
        bo.click(label)
        assert (åse.listen(), cy.listen()) == (False, False)
    bo.click("Hold it")
    assert cy.listen()
    assert [event.seat for event in cy.game.events if isinstance(event, Laid)] == [1]


def test_a_card_that_waits_its_turn_stays_out_of_the_hand_and_is_named(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    for label in "Lay it", "Bo":
        cy.click(label)
    for phone in cy, cy.reloaded():
        assert cards(phone, ".game-held") == ["9 of spades"]
        assert "You lay the 7 of clubs when your turn comes." in phone.text
    åse.click("Pass")
    bo.click("Hold it")
    party.settle()
    assert cards(cy, ".game-held") == ["9 of spades"]
    assert "when your turn comes" not in cy.text


def test_a_claim_that_waits_its_turn_is_named_to_its_owner_alone(clock, stack):
    stack(CARDS)
    åse, bo, cy = Party(clock, BLUFF).phones
    cy.click("Bo claim")
    assert "You point at Bo when your turn comes." in cy.text
    åse.click("Bo bluff")
    assert "You point at Bo when your turn comes." in cy.reloaded().text
    assert "when your turn comes" not in bo.reloaded().text + åse.text


def test_the_others_are_told_of_an_undo_until_the_turn_has_been_played_again(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    cy.click("Hold it")
    åse.listen()
    åse.click("Undo")
    åse.click("Pass")
    party.settle()
    for phone in bo, cy, cy.reloaded():
        assert "The host has undone" in phone.html.select_one("[role=alert]").text
    party.play_until(lambda game: len(game.view().turned) == 2)
    assert "undone" not in cy.text


def test_a_hopeless_ride_is_refused_and_can_be_stopped(clock):
    [åse] = Party(clock, HOPELESS, 1).phones
    åse.click("Ride the rest for me")
    assert "too many moves" in åse.notice
    assert (åse.reloaded().game.history, len(åse.moves)) == ([], 4)
    åse.click("Stop")
    assert åse.game.is_over


def test_a_bots_hopeless_ride_cannot_be_skipped(clock):
    host = open_table(HOPELESS)
    for label in "Add a bot", "Start the game", "Skip ahead":
        host.click(label)
    assert ("too many moves" in host.notice, host.game.history) == (True, [])


def test_a_tap_under_way_survives_the_others_answers_and_acts_once(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    other_tab = cy.reloaded()
    taps = [(tab, tab.message_for(tab.control("Hold it"))) for tab in (cy, other_tab, cy)]
    åse.click("Pass")
    bo.click("Hold it")
    party.settle()
    for tab, tap in taps:
        tab.send(**tap)
    party.settle()
    assert moves(party.game) == ["pass"] * 3
    assert labels(cy) == ["Lay it", "Hold it"]


def test_a_claim_is_answered_before_ones_own_card(clock, stack):
    stack(CARDS)
    party = Party(clock, BLUFF)
    åse, bo, cy = party.phones
    stale = cy.message_for(cy.control("Bo"))
    bo.click("Pass")
    åse.click("Cy bluff")
    cy.send(**stale)
    assert [label.split(" the")[0] for label in labels(cy)] == ["Accept you take 1", "Call"]
    cy.click("Call the bluff")
    party.settle()
    assert "It was a bluff!" in bo.text
    cy.click("Bo claim")
    party.settle()
    bo.click("Accept")
    assert moves(bo.game) == ["claim 2", "challenge", "pass", "claim 1", "accept"]


def test_everyone_votes_at_once(clock):
    party = Party(clock, house_rules(questions=["colour"], driver="vote"))
    party.play_until(lambda game: game.phase == "driver")
    åse, bo, cy = party.phones
    cy.click("Bo")
    assert "voted" not in f"{cy.text} {bo.text}"
    bo.click("Åse")
    åse.click("Bo")
    party.settle()
    votes = [tuple(event) for event in party.game.events if isinstance(event, Voted)]
    assert (votes, party.game.drivers) == ([(0, 1), (1, 0), (2, 1)], (1,))


def test_a_bot_waits_its_pause_and_moves_once_however_many_phones_are_open(clock):
    party = Party(clock, house_rules("swedish"), people=3, bots=2)
    party.play_until(lambda game: game.turn.seat == 2)
    party.phones[2].click("Red")
    party.listen()
    assert len(party.game.history) == 3
    clock.now += 2
    party.listen()
    party.listen()
    assert {len(phone.game.history) for phone in party.phones} == {4}


def test_only_the_host_undoes_and_a_card_is_taken_back_for_everyone(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    party.play_until(lambda game: len(game.view().turned) == 2, lambda moves: moves[0])
    with pytest.raises(LookupError):
        bo.control("Undo")
    åse.click("Undo")
    party.settle()
    assert moves(party.game) == []
    assert labels(bo) == labels(cy) == ["Lay it", "Hold it"]
    assert "Bring back" not in åse.text


def test_a_hint_is_for_ones_own_turn_and_counts_against_that_seat_alone(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    åse, bo, cy = party.phones
    åse.click("Pass")
    party.settle()
    åse.act("[aria-keyshortcuts=H]")
    assert not åse.html.select("[data-id=remark]")
    cy.click("Hint")
    bo.click("Hold it")
    cy.listen()
    assert cy.html.select("[data-id=remark]")
    cy.reloaded().click("Hold it")
    party.settle()
    assert [each.helped for each in party.game.history] == [None, None, "hint"]
    åse.click("Hints are allowed")
    bo.listen()
    assert not bo.html.select("[aria-keyshortcuts=H]")


def test_a_hinted_move_that_the_host_undoes_stays_hinted(clock, stack):
    stack("6h")
    åse, *_ = Party(clock, NORWEGIAN).phones
    for label in "Red", "Hint", "Bo", "Undo", "Bo":
        åse.click(label)
    assert åse.game.history[-1].helped


def test_a_bot_plays_an_absent_players_seat_until_it_is_given_back(clock):
    party = Party(clock, house_rules("swedish"), 2)
    åse, bo = party.phones
    åse.click("Let a bot play: Bo")
    åse.click("Red")
    party.settle()
    assert "A bot is playing for you." in bo.text
    åse.click("Give the seat back: Bo")
    party.play_until(lambda game: len(game.history) == 4)
    assert [each.helped for each in party.game.history] == [None, "auto", None, None]


def test_each_player_has_their_own_review_of_the_finished_rounds_alone(clock):
    party = Party(clock, house_rules(questions=["colour", "higher-lower"], length=3), 2)
    åse, bo = party.phones
    code = bo.table.record.code
    for page in "game-review", "game-replay":
        assert "Finish a round" in Phone(f"?page={page}&table={code}", storage=bo.storage).text
    party.play_until(lambda game: game.phase == "bus")
    party.phones[party.game.drivers[0]].click("Ride the rest for me")
    party.settle()
    played = len(party.game.history)
    bo.click("Review the game")
    åse.click("Next round")
    assert (åse.game.round, bo.page.seat, len(bo.page.game.history)) == (2, 1, played)
    bo.click("Back to the table")
    assert "Round 2" in bo.text
    assert labels(bo) == ["Red", "Black"]


def test_a_laptop_shows_the_table_and_no_hand(clock, stack):
    stack(CARDS)
    party = Party(clock, LAY)
    laptop = scan(party.host)
    assert "Waiting for Åse, Bo and Cy." in laptop.text
    assert {card["aria-label"] for card in laptop.html.select(".card[aria-label*=' of ']")} == {
        "7 of spades"
    }
    assert labels(laptop) == []
