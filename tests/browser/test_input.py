"""An action carries what is on the screen; only what must happen once is ever dropped."""

import time

import pytest
from playwright.sync_api import expect

from busstur import Game, save_game
from tests.browser.harness import PHONE, PROJECTOR

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


@pytest.fixture(params=["tap", "click"])
def device(request, visit):
    """Opens a page, and gives it with a way to press a button by finger or by a slow mouse."""

    def open_page(query):
        touch = request.param == "tap"
        options = TOUCH if touch else {"viewport": PROJECTOR}
        page = visit(query, permissions=["clipboard-read", "clipboard-write"], **options)

        def press(name):
            button = page.get_by_role("button", name=name)
            button.tap() if touch else button.click(delay=200)

        return page, press

    return open_page


def strike(page, key, *, times=2, held=False):
    """Stamped a tenth of a second apart, however long the page takes to answer."""
    keyboard, start = page.context.new_cdp_session(page), time.time()
    for count in range(times):
        text = "\r" if key == "Enter" else key
        stamp = {"key": key, "timestamp": start + count / 10, "autoRepeat": held and count > 0}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text} | stamp)
        page.wait_for_timeout(150)


def test_a_link_has_the_name_that_was_just_typed(device):
    page, press = device("?lang=en&page=game-setup")
    page.locator("[data-id=penalty] summary").click()
    page.get_by_label("Your table’s name").press_sequentially("hops")
    press("Copy a link")
    expect(page.get_by_role("button", name="Link copied")).to_be_visible()
    assert "penalty-name=hops" in page.evaluate("navigator.clipboard.readText()")


def test_print_waits_for_the_number_that_was_just_typed(device):
    page, press = device("?lang=en&page=worksheets")
    count = "document.querySelector('.school-papers').children.length"
    for_two = page.evaluate(count)
    page.evaluate(f"() => {{ window.print = () => (window.printed = {count}) }}")
    page.get_by_label("Number of versions").fill("30")
    press("Print")
    assert page.wait_for_function("window.printed").json_value() == 15 * for_two


def test_a_refused_number_stops_the_start_until_it_is_mended(device):
    page, press = device("?lang=en&page=game-setup&rules=swedish")
    page.locator("[data-id=pyramid] summary").click()
    worth = page.get_by_label("The worth of the pyramid’s row 5")
    worth.fill("500")
    for _ in range(2):
        press("Start the game")
        expect(page.locator(".notice")).to_contain_text("not 500")
        page.wait_for_timeout(450)
    worth.fill("50")
    press("Start the game")
    expect(page.locator(".calls")).to_be_visible()
    assert "top-stake=50" in page.url


def test_the_first_tap_on_start_works_once_a_name_is_corrected(device):
    page, press = device("?lang=en&page=game-setup")
    for seat in 1, 2:
        page.get_by_label(f"Name of player {seat}").fill("Bo")
    page.keyboard.press("Tab")
    expect(page.locator(".refused")).to_be_visible()
    page.get_by_label("Name of player 2").fill("Åse")
    press("Start the game")
    expect(page.locator(".calls")).to_be_visible()
    expect(page.get_by_text("Åse").first).to_be_attached()


def test_quick_taps_on_neighbouring_cards_all_count(visit):
    page = visit("?lang=en&page=lab", **TOUCH)
    for place in range(6):
        page.locator(".entry-deck button").nth(place).tap()
    expect(page.locator(".entry-deck [aria-pressed=true]")).to_have_count(6)


def test_cards_entered_faster_than_the_page_answers_all_count(visit):
    page = visit("?lang=en&page=companion")
    page.get_by_role("button", name="Cards seen outside").click()
    page.locator(".entry-keys").evaluate(
        """async keys => {
          for (let rank = 0; rank < 8; rank++) {
            keys.querySelectorAll(".ranks button")[rank].click();
            keys.querySelector(".suits button").click();
            await new Promise((resolve) => setTimeout(resolve, 15));
          }
        }"""
    )
    expect(page.locator(".page")).to_contain_text("Left in the deck: 44")


def test_quick_taps_in_one_spot_all_count(visit):
    page = visit("?lang=en&page=lab")
    page.get_by_role("button", name="Turn 12").click(click_count=3)
    expect(page.locator(".entry-deck [aria-pressed=true]")).to_have_count(36)


@pytest.mark.parametrize(("times", "held"), [(2, False), (8, True)])
def test_enter_struck_twice_or_held_acts_once(visit, times, held):
    page = visit()
    page.locator(".calls button").first.focus()
    strike(page, "Enter", times=times, held=held)
    page.get_by_role("button", name="Dark").click()
    expect(page.locator(".busstur")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".verdict")).to_be_visible()


def test_a_shortcut_struck_twice_answers_one_hand_of_a_test(visit):
    page = visit("?lang=en&page=stage&stage=final")
    strike(page, "1")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator(".busstur")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".training-run .status")).to_have_text("Hand 2 of 18")


def test_tapping_on_and_on_never_shows_the_next_hand(visit, tmp_path):
    game = Game("norwegian", 6, seed=1, pyramid="bluff")
    while game.phase != "pyramid":
        game.play(game.legal_moves[0])
    save_game(game, tmp_path / "game.json")
    page = visit("?lang=en&page=game", viewport={"width": 360, "height": 640}, has_touch=True)
    page.get_by_label("Open a saved game").set_input_files(tmp_path / "game.json")
    reveal = page.get_by_role("button", name="Show my cards")
    reveal.tap()
    expect(reveal).to_have_count(0)
    expect(page.get_by_role("button", name="Hide my cards")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Pass")).to_be_in_viewport()
    mouse, start = page.context.new_cdp_session(page), time.time() + 1
    # A claim, and then five more taps where the next player's button has come.
    for count, button in enumerate([page.locator(".game-below button").first, *[reveal] * 5]):
        box = button.bounding_box()
        tap = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": count + 1}
        for kind in "mousePressed", "mouseReleased":
            stamp = {"type": kind, "timestamp": start + count * 0.3}
            mouse.send("Input.dispatchMouseEvent", tap | stamp)
    page.get_by_role("button", name="Dark").click()
    expect(page.locator(".busstur")).to_have_attribute("data-theme", "dark")
    expect(reveal).to_be_visible()


def test_quick_undos_all_count_and_the_button_stays_put(visit):
    page = visit("?lang=en&page=companion", **TOUCH)
    page.get_by_label("Or type the cards").fill("2h 3s 9d Kc 4h 5s 8d Qc")
    page.keyboard.press("Enter")
    expect(page.locator(".page")).to_contain_text("Left in the deck: 44")
    page.get_by_role("button", name="Undo").click(click_count=4, delay=40)
    expect(page.locator(".page")).to_contain_text("Left in the deck: 48")


def test_enter_twice_in_the_first_vote_box_shows_no_odds(visit):
    page = visit("?lang=en&page=projector")
    page.locator(".school-ballot input").first.fill("5")
    strike(page, "Enter")
    expect(page.get_by_role("button", name="Show the odds")).to_be_focused()


def test_a_slider_shows_its_value_while_it_is_dragged(visit):
    page = visit()
    box = page.get_by_label("Your seat").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 8, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle, steps=10)
    expect(page.get_by_text("Your seat: 7")).to_be_visible()
    page.mouse.move(box["x"] + box["width"] - 2, middle, steps=10)
    expect(page.get_by_text("Your seat: 13")).to_be_visible()
    page.mouse.up()


def test_two_clicks_in_one_spot_both_count_with_typing_between(visit):
    page = visit("?lang=en&page=plan&lesson=1")
    page.locator("summary", has_text="Your own questions").click()
    for question in "First?", "Second?":
        page.locator("[name=question]").fill(question)
        page.locator("[name=answer]").fill("1")
        # The same instant on the same spot, however slow the machine is.
        page.locator(".own-questions [type=submit]").evaluate(
            """button => {
              const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
              button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 0 }));
            }"""
        )
        expect(page.locator(".plan-answers")).to_contain_text(question)


def test_a_frame_that_comes_after_back_leaves_forward_alone(visit):
    page = visit("?lang=en&page=rules")
    page.get_by_role("link", name="Lab").click()
    card = page.locator(".entry-deck button").first
    # The click is sent as Back begins, so that its frame comes before the earlier page's.
    card.evaluate(
        """card => {
          navigation.addEventListener("navigate", () => card.click(), { once: true });
          history.back();
        }"""
    )
    expect(card).to_have_count(0)
    assert page.evaluate("navigation.canGoForward")
    page.go_forward()
    expect(card).to_be_visible()
