import pytest
from playwright.sync_api import expect

from busstur import call_odds
from busstur.cards import DECK
from busstur.training.daily import PLAN
from busstur.ui.kit.history import note_game_mistake
from tests.browser.harness import assert_accessible
from tests.driver import Driver

pytestmark = pytest.mark.both_hosts

SMALL_PHONE = {"width": 360, "height": 560}
WAYS_ON = ".after button, .count-felt .primary, .count-method .primary"
ANSWERS = ".calls button, .count-keys button, .training-answer button"
# Taps through a run of cards or types a number, and gives the place in the practice.
PREPARE = """() => {
  for (const run of document.querySelectorAll(".count-run")) while (!run.hidden) run.click();
  for (const box of document.querySelectorAll(".training-answer input")) box.value = "0";
  return document.querySelector(".training-run .status")?.textContent;
}"""


def tap(control):
    """Click, and wait for the frame. A click without a pointer is never taken for a double one."""
    control.evaluate("it => { it.closest('main').dataset.old = ''; it.click() }")
    control.page.wait_for_function("!document.querySelector('main[data-old]')")


def practise(page, until=None):
    """Give the first answer on offer each time, up to a place in the practice or to its end."""
    untimed = page.locator("[aria-pressed=false]", has_text="Untimed")
    while (status := page.evaluate(PREPARE)) not in (None, f"{until} of {len(PLAN)}"):
        if status == f"{PLAN.index('round') + 1} of {len(PLAN)}" and untimed.count():
            tap(untimed)
        tap(page.locator(f"{WAYS_ON}, {ANSWERS}").first)
        for verdict in page.locator(".training-play .short-verdict").all():
            expect(verdict).to_be_in_viewport(ratio=0.99)


def test_two_days_of_practice_on_a_phone(visit):
    page = visit("?lang=en&page=course", viewport=SMALL_PHONE, reduced_motion="reduce")
    emulation = page.context.new_cdp_session(page)

    def arrive_in(zone):
        emulation.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        page.goto(page.url.partition("?")[0] + "?lang=en&page=course")
        tap(page.get_by_role("link", name="Start today’s practice"))

    arrive_in("Pacific/Honolulu")
    practise(page, until=12)
    hand = page.locator(".training-run, .felt").all_inner_texts()
    page.reload()
    expect(page.locator(".training-run, .felt")).to_have_text(hand, use_inner_text=True)
    practise(page)
    expect(page.get_by_role("heading", name="That is today’s practice done")).to_be_focused()
    expect(page.locator(".stats")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("1 day practised")).to_be_visible()

    # The clock there says the same, a day later.
    arrive_in("Pacific/Kiritimati")
    practise(page)
    expect(page.locator(".stats")).to_contain_text("Missed before")
    expect(page.locator(".training-days .done")).to_have_count(2)
    assert_accessible(page)


@pytest.mark.voila_only
def test_the_calls_are_in_view_under_a_table_full_of_cards(visit):
    driver = Driver("?page=course")
    note_game_mistake(driver.app.visit, call_odds("inside-outside", "2s Ks", DECK[:32]), "outside")
    driver.click("Start today’s practice")
    page = visit("?lang=nb&page=today", viewport=SMALL_PHONE, reduced_motion="reduce")
    page.evaluate(
        "all => { for (const key in all) localStorage[`busstur.${key}`] = all[key] }",
        driver.storage,
    )
    page.reload()
    tap(page.locator(ANSWERS).first)
    tap(page.locator(WAYS_ON).first)
    expect(page.locator(".others .card")).to_have_count(32)
    expect(page.locator(".calls")).to_be_in_viewport(ratio=1)
