import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from busstur import Game, Player
from busstur.engine import game_to_json
from tests.browser.harness import PHONE, PROJECTOR, assert_accessible

pytestmark = pytest.mark.both_hosts

START = "?page=game&lang=en"
MOVES = ".game-below button, button.game-place"


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def open_game(page, game):
    content = game_to_json(game).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    page.locator(".game-felt").wait_for()


def press(page, control):
    """Click, and wait for the felt to answer."""
    before = page.locator(".game-felt").inner_html()
    # Real clicks on one spot, as quick as these, would be taken for double taps.
    control.click(trial=True)
    control.dispatch_event("click")
    changed = "before => document.querySelector('.game-felt').innerHTML !== before"
    page.wait_for_function(changed, arg=before)


def expect_moves(page, count):
    expect(page.locator(".game-table")).to_have_attribute("data-step", str(count))


def sit_step_by_step(visit, game, viewport=PHONE):
    page = visit(START, viewport=viewport, reduced_motion="reduce")
    open_game(page, game)
    page.get_by_text("Coach, pace and saving").click()
    button(page, "Step by step").click()
    expect(button(page, "Step by step")).to_have_attribute("aria-pressed", "true")
    page.evaluate("scrollTo(0, 0)")
    return page


def play_to_the_end(page, audited):
    """Gives the phases that were played. The `audited` ones are checked for accessibility."""
    moves = Counter()
    while (phase := page.locator(".game-felt").get_attribute("data-phase")) != "over":
        moves[phase] += 1
        expect(page.locator(MOVES).last).to_be_in_viewport()
        if moves[phase] == 2 and phase in audited:
            assert_accessible(page)
        handed_over = phase == "bus" and moves[phase] > 4 and button(page, "Ride").is_enabled()
        # The last button of the pyramid passes for everyone.
        move = page.locator(MOVES).nth(-1 if phase == "pyramid" and moves[phase] > 6 else 0)
        press(page, button(page, "Ride the rest") if handed_over else move)
    return set(moves)


@pytest.mark.parametrize(
    ("rules", "options", "viewport"),
    [("norwegian", {"pyramid": "bluff", "rows": 3}, PHONE), ("swedish", {"rows": 3}, PROJECTOR)],
)
def test_a_whole_game_is_played_and_reviewed(visit, rules, options, viewport):
    page = sit_step_by_step(visit, Game(rules, ["<b>Åse</b>", "Bo"], seed=5, **options), viewport)
    phases = {"questions", "pyramid", "driver", "bus"}
    assert play_to_the_end(page, phases if viewport == PHONE else {"pyramid", "bus"}) == phases
    expect(page.locator(".game-standings")).to_contain_text("<b>Åse</b>")
    page.locator(".game-felt").get_by_role("link", name="Review the game").click()
    page.get_by_text("Mistakes, or just luck?").click()
    page.get_by_text("Every decision").click()
    expect(page.locator(".chart .ytick").first).to_contain_text("<b>Åse</b>")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("rules", "options", "audited", "bus"),
    [
        ("norwegian", {}, set(), ".game-road"),
        ("swedish", {}, set(), ".game-climb"),
        ("english", {}, {"bus"}, ".game-climb"),
        ("dutch", {}, {"bus"}, ".game-pile"),
        ("german", {}, {"bus"}, ".game-road .free"),
        ("english", {"questions": [], "deal": 10, "bus": "line"}, {"pyramid", "bus"}, ".game-line"),
    ],
    ids=["norwegian", "swedish", "english", "dutch", "german", "pyramid-and-line"],
)
@pytest.mark.voila_only
def test_each_preset_and_bus_is_played_to_its_end_on_a_phone(visit, rules, options, audited, bus):
    page = sit_step_by_step(visit, Game(rules, ["Åse", "Bo"], seed=5, **options))
    assert play_to_the_end(page, audited) >= audited | {"bus"}
    expect(page.locator(".game-news strong")).to_have_text("Off the bus!")
    expect(page.locator(bus).first).to_be_visible()


@pytest.mark.voila_only
def test_the_ladder_is_climbed_on_a_phone_and_reviewed(visit):
    page = sit_step_by_step(visit, Game(players=1, game="ladder", top="2h 9s 5d Kh"))
    play_to_the_end(page, {"questions"})
    expect(page.locator(".game-news strong")).to_have_text("Prize: 20 points.")
    expect(button(page, "Play again")).to_be_in_viewport()
    page.locator(".game-felt").get_by_role("link", name="Review the game").click()
    expect(page.locator(".game-sum")).to_contain_text("= 20")
    assert_accessible(page)


def test_bots_play_by_themselves_and_the_keyboard_keeps_its_place(visit):
    page = visit(START)
    assert_accessible(page)
    open_game(page, Game("swedish", ["", Player(bot="guess")], top="6s 9h"))
    button(page, "Red").focus()
    page.keyboard.press("Enter")
    expect(button(page, "Higher")).to_be_visible()
    expect(page.locator(".question")).to_be_focused()
    page.keyboard.press("h")
    expect(page.get_by_role("status")).to_contain_text("Best move: Higher.")
    page.keyboard.press("u")
    expect(button(page, "Red")).to_be_visible()


def test_a_game_survives_a_restarted_server_and_a_second_tab(visit, start_server):
    server = start_server()
    page = visit(START, at=server)
    button(page, "Norwegian Busstur").click()
    button(page, "Red").click()
    expect_moves(page, 1)
    card = page.locator(".game-hand .card").first.get_attribute("aria-label")
    server.stop()
    server = start_server("--port", server.port)
    page.reload()
    expect(page.locator(".game-hand .card").first).to_have_attribute("aria-label", card)
    other = visit(START, at=server, beside=page)
    other.get_by_role("link", name="Carry on").click()
    other.locator(".calls button").first.click()
    expect_moves(page, 2)
    expect(page.locator(".notice")).to_contain_text("another tab")


@pytest.mark.voila_only
def test_a_name_typed_just_before_the_start_is_used(visit):
    page = visit("?page=game-setup&lang=en", viewport=PHONE)
    page.locator("[data-id=bus] summary").click()
    assert_accessible(page)
    page.get_by_label("Name of player 1").fill("Åse")
    button(page, "Start the game").click()
    expect(page.locator(".game-turn")).to_have_text("Åse’s turn")
    page.get_by_text("Coach, pace and saving").click()
    with page.expect_download() as download:
        button(page, "Save the game").click()
    assert json.loads(download.value.path().read_bytes())["players"][0]["name"] == "Åse"


@pytest.mark.voila_only
def test_six_hands_and_the_calls_fit_on_a_phone(visit):
    game = Game("norwegian", ["Åse", "Bo", "Kari", "Ola", "Nils", "Eva"], seed=1)
    while len(game.view().hands[-1]) < 2 or game.turn.kind == "give":
        game.play(game.legal_moves[0])
    page = visit("?page=game&lang=nb", viewport=PHONE, reduced_motion="reduce")
    open_game(page, game)
    expect(page.locator(".game-seats .card").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("key", ["Enter", "p"])
@pytest.mark.voila_only
def test_no_repeated_key_shows_the_next_hand(visit, key):
    game = Game("swedish", ["Åse", "Bo", "Cy"], top="2s 3h 4d 5s 6h 7d 8s 9h 10d Js Qh Kd Ac")
    while game.phase == "questions":
        game.play(game.legal_moves[0])
    page = visit(START)
    open_game(page, game)
    button(page, "Show my cards").click()
    page.locator(".calls button").focus()
    page.keyboard.press(key)
    expect(page.locator(".game-curtain")).to_contain_text("Bo")
    expect(page.locator(".question")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("n")
    # The answer to this comes after any answer to the keys.
    pace = page.locator(".toggle", has_text="Step by step")
    pace.dispatch_event("click")
    expect(pace).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".game-held")).to_have_count(0)
    page.keyboard.press("v")
    expect(page.locator(".game-held")).to_be_visible()
    page.keyboard.press("x")
    expect(page.locator(".game-held")).to_have_count(0)


# The words in these elements that run over more than one line.
BROKEN_WORDS = """elements => elements.flatMap(({firstChild: text}) =>
    [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR])
@pytest.mark.voila_only
def test_no_name_is_cut_in_two_at_six_players(visit, viewport):
    names = ["Ingeborg", "Kristoffer", "Alexandra", "Anne Margrethe", "Bartholomeus", "Sebastian"]
    game = Game("norwegian", names, top="2s 2h 2d 9c")
    for call in "red", "higher", "outside", "clubs":
        game.play(call)
    page = visit(START, viewport=viewport)
    open_game(page, game)
    shown = page.locator(".who strong, .total [aria-hidden], .game-two > span")
    expect(shown).to_have_count(17)
    assert shown.evaluate_all(BROKEN_WORDS) == []
