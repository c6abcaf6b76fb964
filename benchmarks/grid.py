"""The teacher's grid of 35 pupils and 100 tasks, and thirty hand-ins at once, in Chromium.

python -m benchmarks.grid [voila] [site]
"""

import asyncio
import statistics
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from playwright.async_api import async_playwright

from benchmarks.site import KEPT, serving_site
from benchmarks.visitors import launch, new_page, serving
from busstur.base.sqlite_file import key_hash
from busstur.rules import NORWEGIAN
from busstur.school.classes import SchoolClass
from busstur.school.codes import new_class_code
from busstur.school.database import Database
from busstur.school.exercises.topics import TOPICS
from busstur.school.set_tasks import tasks_in
from busstur.school.work import SetDrill, SetLesson, SetTopic, Work
from tests.handing_in import worked_through

PUPILS, TASKS, AT_ONCE, ROUNDS = 35, 100, 30, 5
KEY = "benchmark"
# Clicks, and gives the milliseconds until `wanted` has been painted.
OPEN = """async ([link, wanted]) => {
  const start = performance.now();
  await new Promise((drawn) => {
    const look = () => document.querySelector(wanted) && drawn(watch.disconnect());
    const watch = new MutationObserver(look);
    watch.observe(document.body, { subtree: true, childList: true });
    document.querySelector(link).click();
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""
STORE = """(items) => {
  const prefix = document.body.dataset.storage ?? "busstur.";
  for (const key in items) localStorage.setItem(prefix + key, items[key]);
}"""


def large_class():
    topics = tuple(SetTopic(name, 2, 10) for name in list(TOPICS)[:7])
    work = Work("BCDF", lessons=(SetLesson(1), SetLesson(2)), topics=topics)
    work = replace(work, drills=(SetDrill("gap", TASKS - len(list(tasks_in(work)))),))
    return SchoolClass(new_class_code(NORWEGIAN), "en", NORWEGIAN, 1, pupils=PUPILS, work=(work,))


@contextmanager
def under_voila(school_class):
    """The server, and what the teacher's browser holds."""
    with serving("busstur") as server:
        path = Path(server.folder) / "busstur" / "classes.sqlite3"
        Database(path).keep({KEY: school_class})
        yield server, {}


@contextmanager
def on_the_site(school_class):
    with serving_site() as site:
        yield site, {f"classroom.class.{KEY}": school_class.as_text()}


async def hand_in(page, files):
    start = time.perf_counter()
    await page.locator("input[multiple]").set_input_files(files)
    await page.get_by_text(f"New: {len(files)}. Repeats: 0. Not read: 0.").first.wait_for()
    return time.perf_counter() - start


async def measure(browser, name, school_class, files):
    with HOSTS[name](school_class) as (host, items):
        page = await new_page(browser)
        await page.goto(host.url)
        await page.wait_for_selector(KEPT if name == "site" else ".page")
        await page.evaluate(STORE, items | {f"classroom.key.{school_class.code}": KEY})
        await page.goto(host.url + "?page=grid&lang=en")
        await page.wait_for_selector(".marks-grid")
        seconds = await hand_in(page, files[:AT_ONCE])
        await hand_in(page, files[AT_ONCE:])
        delays = []
        # Each round loads the app anew, so nothing of the grid has been worked out before.
        for _ in range(ROUNDS):
            await page.goto(host.url + "?page=teacher&lang=en")
            await page.wait_for_selector(".school-tabs")
            await asyncio.sleep(2)
            listing = await page.evaluate(OPEN, ["[href*='page=set-work']", ".setting-list"])
            await asyncio.sleep(0.5)
            delays.append(
                (listing, await page.evaluate(OPEN, ["[href*='page=grid']", ".marks-grid"]))
            )
            cells = page.locator(".marks-grid td[class]:not(.is-not-begun)")
            assert await cells.count() == PUPILS * TASKS
        await page.context.close()
    listing, grid = zip(*delays, strict=True)
    print(
        f"  {name}: the list of work {statistics.median(listing):.0f} ms, then the grid "
        f"{statistics.median(grid):.0f} ms (at worst {max(grid):.0f}); "
        f"{AT_ONCE} hand-ins read and marked in {seconds:.1f} s"
    )


HOSTS = {"voila": under_voila, "site": on_the_site}


async def main(names):
    school_class = large_class()
    [work], secret = school_class.work, key_hash(KEY)
    texts = [worked_through(secret, school_class.code, n, work) for n in range(1, PUPILS + 1)]
    files = [
        {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": text.encode()}
        for n, text in enumerate(texts, 1)
    ]
    print(f"{PUPILS} pupils and {TASKS} tasks, click to paint on first opening, median of {ROUNDS}")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for name in names or HOSTS:
            await measure(browser, name, school_class, files)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
