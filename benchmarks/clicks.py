"""From a click to its painted answer, and the height of a review.

python -m benchmarks.clicks
"""

import asyncio
from itertools import product
from statistics import median, quantiles

import psutil
from playwright.async_api import async_playwright

from benchmarks.visitors import launch, serving
from busstur import Game, Player
from busstur.bots.playing import bot_move
from busstur.cards import DECK
from busstur.engine import game_to_json
from busstur.ui.kit.positions import in_english
from busstur.ui.trainer.trainer_page import SETTINGS_KEY
from tests.browser.harness import PHONE, PROJECTOR

CLICKS, TARGET = 80, 50
TABLE = ["Åse", *[Player(bot="counting")] * 3]
MANY_CARDS = f"page=analyse&question=suit&hand=Ah&seen={in_english(DECK[13:])}"
# The address, the button to click, and the trainer's settings.
PLACES = {
    "trainer, seat 1": ("", ".felt button", "seat-1"),
    "trainer, seat 9": ("", ".felt button", "suit seat-9"),
    "analysis, 2 cards": ("page=analyse&hand=4h+Qs", ".entry-deck button", ""),
    "analysis, 40 cards": (MANY_CARDS, ".entry-deck button", ""),
}
# Gives the milliseconds until the frame that shows the answer has been drawn.
CLICK = """async (selector) => {
  const start = performance.now();
  await new Promise((changed) => {
    const watch = new MutationObserver(() => changed(watch.disconnect()));
    const felt = document.querySelector(".felt");
    watch.observe(felt, { subtree: true, childList: true, attributes: true, characterData: true });
    document.querySelector(selector).click();
  });
  await new Promise(requestAnimationFrame);
  await new Promise((drawn) => setTimeout(drawn));
  return performance.now() - start;
}"""


async def click_times(page, server, selector):
    """The wait, and the processor time within it, which a busy machine disturbs less."""
    session, waits, work = await page.context.new_cdp_session(page), [], []
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})
    processes = [psutil.Process(server.process.pid), *server.kernels()]

    async def worked():
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        in_page = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
        return in_page + sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())

    for _ in range(CLICKS):
        before = await worked()
        waits.append(await page.evaluate(CLICK, selector))
        work.append(1000 * (await worked() - before))
        await page.wait_for_timeout(200)
    return f"{median(waits):8.0f}{quantiles(waits, n=20)[-1]:8.0f}{median(work):11.0f}"


async def open_game(page, url, game):
    await page.goto(f"{url}?lang=en&page=game")
    saved = {"name": "game.json", "mimeType": "text/plain", "buffer": game_to_json(game).encode()}
    await page.locator("input[type=file]").set_input_files(saved)
    await page.locator(".game-felt").wait_for()


def two_rounds():
    """The person always takes the first move on offer, except on the bus."""
    game = Game("norwegian", TABLE, seed=1)
    while game.round == 1 or game.turn:
        is_careless = game.turn and game.turn.seat == 0 and game.phase != "bus"
        game.play(
            game.turn.moves[0] if is_careless else bot_move(game) if game.turn else "next-round"
        )
    return game


async def hands_and_positions(browser, server):
    for (name, (query, button, settings)), size in product(PLACES.items(), [PHONE, PROJECTOR]):
        page = await browser.new_page(viewport=size)
        await page.add_init_script(f"localStorage['busstur.{SETTINGS_KEY}'] = '{settings}'")
        await page.goto(f"{server.url}?lang=en&{query}")
        # Not a frame that was drawn ahead, before Python was there to answer.
        await page.wait_for_selector(f":not([data-ahead]) > .busstur {button}")
        print(f"{name:20}{size['width']:5}{await click_times(page, server, button)}")
        await page.close()


async def main():
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with serving("busstur") as server:
            print(f"{f'ms, target {TARGET}':20}width  median    95th  processor")
            await hands_and_positions(browser, server)
            page = await browser.new_page(viewport=PHONE)
            await page.goto(f"{server.url}?lang=en")
            await page.evaluate("localStorage.setItem('busstur.game-pace', 'tap')")
            for rules in "norwegian", "swedish":
                await open_game(page, server.url, Game(rules, TABLE, seed=1))
                moves = ".game-below .button, button.game-place"
                print(f"{rules:20}{PHONE['width']:5}{await click_times(page, server, moves)}")
            await open_game(page, server.url, two_rounds())
            await page.locator(".game-felt").get_by_role("link", name="Review the game").click()
            await page.locator(".game-review .split").wait_for()
            height = await page.evaluate("document.documentElement.scrollHeight")
            print(f"The review of two rounds is {height} px high, at a width of {PHONE['width']}")


if __name__ == "__main__":
    asyncio.run(main())
