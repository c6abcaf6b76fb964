"""Cards move once, unless motion is reduced, and sound comes only when it is switched on."""

import pytest
from playwright.sync_api import expect

from busstur import Game
from tests.browser.harness import assert_accessible
from tests.browser.test_game import button, press, sit_step_by_step

pytestmark = pytest.mark.both_hosts

# Notes the CSS animations that start on the felt, the glides, and the tones.
WATCH = """() => {
  window.noted = [];
  document.addEventListener("animationstart", ({ target, animationName }) => {
    if (target.closest(".game-stage")) noted.push(animationName);
  });
  const spy = (owner, method, name) => {
    const real = owner[method];
    owner[method] = function (...given) {
      noted.push(name);
      return real.apply(this, given);
    };
  };
  spy(Element.prototype, "animate", "glide");
  spy(AudioScheduledSourceNode.prototype, "start", "tone");
}"""
SETTLED = """async () => {
  await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((each) => each.finished));
  return noted.splice(0);
}"""


def test_a_ride_moves_and_sounds_only_as_wanted(visit):
    page = sit_step_by_step(visit, Game(players=1, game="ride", top="2h 9s 5d Kh 3d"))
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(WATCH)
    page.evaluate(SETTLED)
    press(page, button(page, "Red"))
    assert set(page.evaluate(SETTLED)) == {"game-turn-away", "game-turn-up", "glide"}
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".game-news.hint")).to_be_visible()
    assert page.evaluate(SETTLED) == []
    button(page, "Sound").click()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "true")
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(SETTLED)
    press(page, button(page, "Higher"))
    page.wait_for_function("noted.length")
    assert set(page.evaluate(SETTLED)) == {"tone"}
    assert_accessible(page)
