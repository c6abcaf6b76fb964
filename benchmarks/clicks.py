"""A click until it is painted, on the pages where a player clicks most.

python -m benchmarks.clicks [site] [voila]
"""

import asyncio
import sys
from contextlib import nullcontext
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.site import KEPT, SPIN, serving_site, slowed
from benchmarks.visitors import launch, new_page, percentile, serving
from busstur import Game, Player
from busstur.cards import DECK
from busstur.engine import game_to_json
from busstur.ui.kit.positions import in_english
from tests.browser.harness import PHONE, PROJECTOR

CLICKS, WARM_UP = 16, 4
PLAYING = ".page :is(.felt button[data-do], .felt form button, .count-method .primary)"
SEEN = in_english(DECK[13:])
PAGES = {
    "trainer": ("?lang=en", PLAYING),
    "counting": ("?lang=en&page=count", PLAYING),
    "today": ("?lang=en&page=today", PLAYING),
    "analysis": ("?lang=en&page=analyse&hand=4h+Qs", ".entry-deck button"),
    "40 cards": (f"?lang=en&page=analyse&hand=Ah&question=suit&seen={SEEN}", ".entry-deck button"),
    "game": ("?lang=en&page=game", ".game-below .button, button.game-place"),
}
GAME = Game("norwegian", ["Åse", *[Player(bot="counting")] * 3], seed=1)
BY_TAPS = """() => {
  const prefix = document.body.dataset.storage ?? "busstur.";
  Object.assign(localStorage, { [prefix + "count-way"]: "untimed", [prefix + "game-pace"]: "tap" });
}"""
# Gives the milliseconds until the frame with the answer begins, as `benchmarks.site` times it, and
# until that frame is painted. The taps through a run of cards need no Python, and are not timed.
CLICK = """async (selector) => {
  for (let run; (run = document.querySelector(".count-run:not([hidden])")); ) run.click();
  for (const box of document.querySelectorAll(".felt form input")) box.value = "1";
  await new Promise((rested) => setTimeout(rested, 250));
  const start = performance.now();
  await new Promise((changed) => {
    const watch = new MutationObserver(() => changed(watch.disconnect()));
    const changes = { subtree: true, childList: true, attributeFilter: ["data-do"] };
    watch.observe(document.querySelector(".page"), changes);
    document.querySelector(selector).click();
  });
  await new Promise(requestAnimationFrame);
  const begun = performance.now() - start;
  await new Promise((painted) => setTimeout(painted));
  return [begun, performance.now() - start];
}"""
AS_IT_IS = {"phone": (PHONE, nullcontext), "projector": (PROJECTOR, nullcontext)}


async def _time_pages(page, host, url, conditions):
    for name, (query, selector) in PAGES.items():
        await page.goto(url + query)
        if name == "game":
            saved = {"name": "game.json", "mimeType": "text/plain"}
            await page.set_input_files(
                "[type=file]", saved | {"buffer": game_to_json(GAME).encode()}
            )
        await page.wait_for_selector(selector)
        await page.wait_for_selector("[data-ahead]", state="detached")
        await page.evaluate(BY_TAPS)
        for _ in range(WARM_UP):
            await page.evaluate(CLICK, selector)
            # Time for the first chart to load plotly.js.
            await asyncio.sleep(0.6 * (name == "trainer"))
        for condition, (size, speed) in conditions.items():
            await page.set_viewport_size(size)
            with speed():
                times = [await page.evaluate(CLICK, selector) for _ in range(CLICKS)]
            figures = "".join(
                f"{median(each):10.0f}{percentile(each, 0.95):6.0f}"
                for each in zip(*times, strict=True)
            )
            print(f"{host:7}{name:10}{condition:10}{figures}", flush=True)


async def site(page):
    with serving_site() as server:
        await page.goto(server.url)
        await page.wait_for_selector(KEPT)
        usual = await page.evaluate(SPIN)
        with slowed():
            slower = await page.evaluate(SPIN) / usual
        await _time_pages(page, "site", server.url, AS_IT_IS | {"slowed": (PROJECTOR, slowed)})
        print(f"Slowed, the browser was {slower:.1f} times as slow.")


async def voila(page):
    with serving("busstur") as server:
        await _time_pages(page, "Voilà", server.url, AS_IT_IS)


PARTS = {"site": site, "voila": voila}


async def main(parts):
    print(f"{'ms: median and 95%':27}{'frame begun':>16}{'painted':>16}")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for part in parts or PARTS:
            page = await new_page(browser)
            await PARTS[part](page)
            await page.context.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
