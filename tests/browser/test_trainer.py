import re
import time

import pytest
from playwright.sync_api import expect

from busstur import call_odds
from busstur.base.i18n import LANGUAGES
from busstur.coach.hands import hand_code
from tests.browser.harness import PHONE, assert_accessible
from tests.browser.test_course import press

pytestmark = pytest.mark.both_hosts

SMALL_PHONE = {"width": 360, "height": 560}
WORDS = {
    "en": ("Higher|Inside", "Next", r"\d+ of 5[01]"),
    "nb": ("Over|Innenfor", "Neste", r"\d+ av 5[01]"),
    "nn": ("Over|Innanfor", "Neste", r"\d+ av 5[01]"),
    "sv": ("Högre|In$", "Nästa", r"\d+ av 5[01]"),
}


def named(page, start):
    return page.locator(".felt").get_by_role("button", name=re.compile(f"^({start})"))


def expect_answered(page, count):
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", str(count))


@pytest.mark.parametrize("language", WORDS)
def test_hands_are_played_in_each_language(visit, language):
    call, onward, count = WORDS[language]
    page = visit(f"?lang={language}")
    expect(page.locator("html")).to_have_attribute("lang", language)
    for hand in range(3):
        expect_answered(page, hand)
        named(page, call).click()
        expect(page.locator(".turned .front .card")).to_be_visible()
        expect(page.locator(".deck-grid i")).to_have_count(52)
        expect(page.locator(".counts strong").first).to_have_text(re.compile(count))
        expect(page.locator(".chart .trace.bars").first).to_be_visible()
        named(page, onward).click()
    page.reload()
    expect_answered(page, 3)


def test_language_follows_the_browser_until_it_is_switched(visit):
    page = visit("", locale="nn-NO")
    expect(named(page, WORDS["nn"][0])).to_be_visible()
    expect(page.get_by_role("button", name="Nynorsk")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Svenska").click()
    expect(named(page, WORDS["sv"][0])).to_be_visible()
    expect(named(visit("", beside=page), WORDS["sv"][0])).to_be_visible()


def test_the_keyboard_plays_and_focus_survives(visit):
    page = visit()
    page.keyboard.press("1")
    expect_answered(page, 1)
    page.keyboard.press("n")
    named(page, "Lower|Outside").focus()
    page.keyboard.press("Enter")
    expect(named(page, "Next")).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text(re.compile("best call", re.IGNORECASE))
    page.keyboard.press("Space")
    expect(page.locator(".question")).to_be_focused()


def test_a_double_tap_acts_once(visit):
    page = visit()
    mouse, start = page.context.new_cdp_session(page), time.time()
    # The second half lands on the button that has appeared, stamped 0.1 s after the first.
    for count, name in enumerate(["Lower|Outside", "Next"], 1):
        box = named(page, name).bounding_box()
        click = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": count}
        for kind in "mousePressed", "mouseReleased":
            stamp = {"type": kind, "timestamp": start + count / 10}
            mouse.send("Input.dispatchMouseEvent", click | stamp)
    page.get_by_role("button", name="Dark").click()
    expect(page.locator(".busstur")).to_have_attribute("data-theme", "dark")
    expect_answered(page, 1)
    expect(named(page, "Next")).to_be_visible()


def test_a_phone_shows_hand_and_calls_without_scrolling(visit):
    page = visit("?lang=sv", viewport=PHONE, has_touch=True, is_mobile=True)
    call = named(page, WORDS["sv"][0])
    expect(call).to_be_in_viewport(ratio=1)
    assert call.bounding_box()["height"] >= 48
    call.tap()
    expect(named(page, "Nästa")).to_be_in_viewport()


@pytest.mark.parametrize("height", [640, 740])
@pytest.mark.voila_only
def test_a_phone_shows_the_count_after_a_call_and_the_question_after_that(visit, height):
    page = visit("?lang=sv", viewport={"width": 360, "height": height}, has_touch=True)
    for call in "12":
        page.keyboard.press(call)
        expect(page.locator(".tallies")).to_be_in_viewport(ratio=1)
        expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
        # Any sooner, the second round's tap would be half of a double tap.
        page.wait_for_timeout(500)
        named(page, "Nästa").tap()
        expect(page.locator(".calls")).to_be_in_viewport(ratio=1)
        expect(page.locator(".question")).to_be_in_viewport(ratio=1)


def expect_short_verdict(page):
    """The verdict, the count, the reason and Next lie within the first screen."""
    for part in ".verdict", ".why .tallies", ".why > p", ".after > button":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    bottom = page.locator(".after").evaluate("box => box.getBoundingClientRect().bottom + scrollY")
    assert bottom <= SMALL_PHONE["height"]
    expect(page.locator(".deck")).to_be_hidden()


@pytest.mark.voila_only
def test_a_wrong_suit_call_at_a_late_seat_is_explained_in_one_small_screen(visit):
    # One heart is left, and three other suits are level.
    seen = "5h 6h 7h 8h 9h 10h Jh Qh Kh " + " ".join(f"{n}{s}" for n in range(2, 9) for s in "dcs")
    hand = hand_code(call_odds("suit", "2h 3h 4h", seen))
    page = visit(f"?lang=en&hand={hand}", viewport=SMALL_PHONE)
    named(page, "Hearts").click()
    expect(page.locator(".tallies")).to_have_text("★ Diamonds 6 of 19Hearts 1 of 19")
    for language, name in LANGUAGES.items():
        page.get_by_role("button", name=name).click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect_short_verdict(page)
        assert page.evaluate("document.documentElement.scrollHeight") < 2.2 * SMALL_PHONE["height"]
    page.locator("[data-id=explanation] > details > summary").click()
    expect(page.locator(".deck")).to_be_visible()
    assert_accessible(page)


@pytest.mark.voila_only
def test_a_mistake_in_the_course_is_explained_in_one_small_screen(visit):
    page = visit("?lang=nb&page=stage&stage=counting", viewport=SMALL_PHONE)
    while not page.locator(".verdict.bad").count():
        if page.locator(".after").count():
            press(page.locator(".after > button"))
            page.locator(".calls, .training-hero").first.wait_for()
        if page.locator(".training-hero").count():
            press(page.locator(".training-hero .button:not(.primary)"))
        press(page.locator(".calls button").first)
        page.locator(".verdict").wait_for()
    expect_short_verdict(page)


def test_an_address_opens_its_position(visit):
    page = visit("?page=analyse&question=inside-outside&hand=4h+Qs&seen=7c+9d")
    expect(page.locator(".counts .best")).to_contain_text("26 of 48")


def test_a_hand_is_analysed_and_back_finds_its_verdict(visit):
    page = visit(viewport=PHONE)
    press(named(page, "Higher|Inside"))
    verdict = page.locator(".short-verdict").inner_text()
    page.get_by_text("See the whole count").click()
    link = page.get_by_role("link", name="Analyse")
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = link.bounding_box()["y"]
    link.press("Enter")
    page.get_by_label("Your hand, oldest").fill("4h, queen of spades")
    page.get_by_role("textbox", name="Cards seen").fill("7c")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("seen=7c"))
    page.get_by_label("Question").select_option("inside-outside")
    page.get_by_role("button", name="9 of diamonds").click()
    expect(page.locator(".tallies")).to_contain_text("26 of 48")
    expect(page).to_have_url(re.compile(r"question=inside-outside&hand=4h\+Qs.*&seen=7c\+9d"))
    assert_accessible(page)
    page.go_back()
    expect(page.locator(".short-verdict")).to_have_text(verdict, use_inner_text=True)
    expect(page.locator(".deck")).to_be_visible()
    assert link.bounding_box()["y"] == pytest.approx(place, abs=2)
    page.go_forward()
    expect(page.locator(".tallies")).to_contain_text("26 of 48")


@pytest.mark.voila_only
def test_the_card_does_not_move_for_those_who_ask(visit):
    page = visit(reduced_motion="reduce")
    expect(page.locator(".turning .front")).to_have_css("transition-duration", "0s")


def test_the_trainer_is_accessible(visit):
    page = visit()
    assert_accessible(page)
    named(page, "Higher|Inside").click()
    expect(page.locator(".chart .trace.bars").first).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize(
    "query", ["?lang=xx&page=<b>&template=nope&theme=../x", "?%ff=%00&&==", "?ties=sometimes"]
)
def test_a_nonsense_query_still_deals(visit, query):
    expect(named(visit(query), "Higher|Inside")).to_be_visible()


def test_visitors_get_their_own_deals(visit):
    def deals(page):
        page.get_by_label("Your seat").fill("5")
        expect(page.locator(".others .card")).to_have_count(16)
        return page.locator(".others").inner_html()

    assert deals(visit()) != deals(visit())
