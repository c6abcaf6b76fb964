import pytest
from playwright.sync_api import expect

from busstur.training.count_record import LEVELS
from tests.browser.harness import assert_accessible
from tests.ui.course.card_counter import CardCounter

SMALL_PHONE = {"width": 360, "height": 560}
# Presses the keys, waits for the next stop, and taps through the cards before it.
TAKE_A_TURN = """async (keys) => {
  const find = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const stop = () => find(".count-felt fieldset")?.dataset.id;
  const before = stop();
  for (const key of keys) {
    all(".page button").find((each) => each.innerText.replace("−", "-").trim() === key).click();
  }
  while (keys.length && stop() === before) await new Promise((done) => setTimeout(done, 5));
  const name = (card) => card.getAttribute("aria-label");
  const fits = () => find(".count-felt").getBoundingClientRect().bottom + scrollY <= innerHeight;
  const shown = () => find(".count-run > :not([hidden]) .card");
  let [cards, allFit] = [[], fits()];
  while (shown()) {
    cards.push(name(shown()));
    find(".count-run").click();
    allFit &&= fits();
  }
  const hand = all(".count-hand > span .card").map(name);
  return [cards, find(".count-felt h2")?.textContent, hand, allFit];
}"""


def play_round(page, level, start):
    counter, keys = CardCounter(level), [start]
    while True:
        cards, heading, hand, fits = page.evaluate(TAKE_A_TURN, keys)
        counter.see(cards)
        assert heading, page.locator(".verdict").inner_text()
        assert fits, heading
        if "?" not in heading:
            return heading
        keys = counter.answer(heading, hand)


@pytest.mark.both_hosts
def test_a_player_on_a_phone_passes_every_level(visit):
    page = visit("?page=count&lang=en", viewport=SMALL_PHONE, has_touch=True)
    page.get_by_role("button", name="Untimed").tap()
    expect(page.get_by_role("button", name="Untimed")).to_have_attribute("aria-pressed", "true")
    for number, level in enumerate(LEVELS, 1):
        expect(page.locator(".count-method h2")).to_contain_text(f"Level {number}")
        ending = play_round(page, level, "Deal the cards")
        while ending != "Level passed":
            ending = play_round(page, level, "Another round")
        page.locator(".count-onward button").nth(int(level == LEVELS[-1])).dispatch_event("click")
    page.reload()
    expect(page.locator(".training-list .done")).to_have_count(len(LEVELS))
    expect(page.locator(".count-shares h3")).to_have_count(len(LEVELS))


def test_the_browser_times_the_cards_and_never_runs_them_unseen(visit):
    page = visit("?page=count&lang=en", viewport=SMALL_PHONE)
    assert_accessible(page)
    page.clock.install()
    page.get_by_role("button", name="Deal the cards").click()
    run, keys = page.locator(".count-run"), page.locator(".count-keys")
    card = run.locator("> :not([hidden]) .card")
    expect(run).to_be_focused()
    page.clock.run_for(1000)
    page.keyboard.press("1")
    hide = "(value) => Object.defineProperty(document, 'hidden', {value, configurable: true})"
    page.evaluate(hide, True)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    paused_at = card.get_attribute("aria-label")
    page.clock.run_for(5000)
    page.evaluate(hide, False)
    expect(card).to_be_hidden()
    expect(page.get_by_text("Paused.").filter(visible=True)).to_be_visible()
    assert_accessible(page)
    run.click()
    expect(card).to_have_attribute("aria-label", paused_at)

    counter = CardCounter("red-black")
    counter.see(card.get_attribute("aria-label") for card in run.locator(".card").all())
    expect(keys).to_be_hidden()
    page.clock.run_for(1500 * len(counter.out))
    expect(run).to_be_hidden()
    expect(page.locator(".count-felt h2")).to_be_focused()
    assert_accessible(page)
    if keys.count():
        keys.get_by_role("button", name="0" if counter.lead else "+1", exact=True).click()
        expect(page.locator(".count-again li")).to_have_count(len(counter.out))
        assert_accessible(page)
