"""The static site from Python's plain file server, beside the bare Voilà page.

python -m benchmarks.site [ratios] [later] [lessons] [clicks] [slowed]
"""

import asyncio
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.async_api import async_playwright

from benchmarks.everything import OPEN
from benchmarks.visitors import (
    BUTTON,
    CLICK,
    PLAIN,
    launch,
    new_page,
    percentile,
    serving,
    two_hands,
)
from busstur.hosts.site.contents import site_files
from busstur.hosts.site.folder import write_site
from busstur.runtime.packing import runtime_folder
from busstur.school.syllabus import LESSONS, lesson_path, site_page
from busstur.ui.kit.registry import PAGES
from busstur.ui.lab.lab_page import STUDIES
from tests.browser.cells import SOLUTION
from tests.browser.harness import FileServer
from tests.browser.relay import Relay

ROUNDS, CLICKS, SLOWER = 5, 60, 4
KEPT = "body[data-offline=remembered]"
FORGET = "caches.open(site.python.memory.cache).then((it) => it.delete(site.python.memory.address))"
ALL_LIVE = "!document.querySelector('[data-cell]:not(:has(.page)), [data-ahead]')"
# Picks the first answer to a lesson's prediction, and locks it.
PREDICT = """async () => {
  const find = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return document.querySelector(selector);
  };
  const first = await find(":is(.lesson-predict, .lesson-advice) button");
  first.click();
  if (first.ariaPressed) {
    await find(".lesson-predict [aria-pressed=true]");
    (await find(".lesson-predict .primary")).click();
  }
  await find(".lesson-locked");
  await new Promise(requestAnimationFrame);
}"""
# Runs the first cell, and gives the milliseconds until its verdict is painted.
RUN = """async () => {
  const cell = document.querySelector(".python-cell"), start = performance.now();
  const isBusy = () => cell.querySelector(".cell-stop").ariaDisabled !== "true";
  cell.querySelector(".cell-outcome > *")?.setAttribute("data-old", "");
  cell.querySelector(".cell-run").click();
  do await new Promise(requestAnimationFrame);
  while (isBusy() || !cell.querySelector(".cell-outcome > :not([data-old])"));
  return performance.now() - start;
}"""
# The milliseconds that a worker takes over a fixed sum.
SPIN = """() => new Promise((done) => {
  const work = `let sum = 0, start = performance.now();
    for (let i = 0; i < 2e8; i++) sum += i % 7; postMessage([performance.now() - start, sum]);`;
  new Worker(URL.createObjectURL(new Blob([work]))).onmessage = ({ data }) => done(data[0]);
})"""


class Line(Relay):
    """Counts what a server sends. Chromium's own throttle does not reach a worker's requests."""

    def __init__(self, server, bytes_a_second=None, latency=0):
        self.sent, self._rate, self._latency = 0, bytes_a_second, latency
        self._free_at, self._turn = 0, threading.Lock()
        super().__init__(server.port)
        self.url += server.url.split("/", 3)[3]

    def _to_server(self, data):
        time.sleep(self._latency)
        return data

    def _to_browser(self, data):
        with self._turn:
            now = time.monotonic()
            self._free_at = max(self._free_at, now) + (len(data) / self._rate if self._rate else 0)
            self.sent, wait = self.sent + len(data), self._free_at - now
        time.sleep(wait)
        return data


@contextmanager
def serving_site():
    with tempfile.TemporaryDirectory() as root:
        write_site(Path(root) / FileServer.PATH, site_files(runtime_folder()))
        site = FileServer(Path(root))
        try:
            yield site
        finally:
            site.stop()


@contextmanager
def slowed():
    """Lets this program's Chromium run a quarter of the time. Its own throttle spares workers."""
    done = threading.Event()

    def pulse():
        while not done.is_set():
            children = psutil.Process().children(recursive=True)
            with suppress(psutil.Error):
                drawing = [
                    each for each in children if "--type=renderer" in " ".join(each.cmdline())
                ]
                for _ in range(10):
                    for change, share in (
                        (psutil.Process.suspend, SLOWER - 1),
                        (psutil.Process.resume, 1),
                    ):
                        for each in drawing:
                            with suppress(psutil.Error):
                                change(each)
                        time.sleep(0.004 * share)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


async def _newcomer(browser, server):
    page = await new_page(browser)
    seconds = await two_hands(page, server)
    await page.context.close()
    return seconds


async def _on_slow_line(browser, server):
    line = Line(server, 1.25e6, 0.02)
    seconds = await _newcomer(browser, line)
    line.close()
    return seconds


async def _at_new_server(browser, name):
    with serving(name) as server:
        return await _newcomer(browser, server)


async def ratios(browser, site):
    print("First visit: to the first answer, the bare page's, their ratio, and to the second hand")
    with serving("bare") as bare, serving("busstur") as served, serving(PLAIN) as plain:
        # Each row is a way to visit, and our page and the bare one.
        rows = {
            "the site": (_newcomer, site, bare),
            "the site at 10 Mbit/s": (_on_slow_line, site, bare),
            "busstur serve": (_newcomer, served, bare),
            "plain Voilà": (_newcomer, plain, bare),
            "its very first visitor": (_at_new_server, PLAIN, "bare"),
        }
        for name, (visit, ours, theirs) in rows.items():
            rounds = [
                (*await visit(browser, ours), *await visit(browser, theirs)) for _ in range(ROUNDS)
            ]
            first, second, usual, _ = map(statistics.median, zip(*rounds, strict=True))
            print(f"  {name:24}{first:6.2f} s{usual:6.2f} s{first / usual:6.2f}{second:7.2f} s")


async def later(browser, site):
    print(f"A later visit to the site, median of {ROUNDS}")
    for name, is_kept in ("from the snapshot", True), ("without it", False):
        page, rounds = await _returning(browser, site), []
        await two_hands(page, site)
        for _ in range(ROUNDS):
            seconds = []
            for query in "", "?page=game":
                await page.wait_for_selector(KEPT)
                if not is_kept:
                    await page.evaluate(FORGET)
                await page.goto("about:blank")
                start = time.perf_counter()
                if query:
                    await page.goto(site.url + query, wait_until="commit")
                    await page.wait_for_function("document.querySelector('.page')", polling=25)
                else:
                    await two_hands(page, site)
                seconds.append(time.perf_counter() - start)
            rounds.append(seconds)
        second, other = map(statistics.median, zip(*rounds, strict=True))
        print(f"  {name}: {second:.2f} s to the second hand, {other:.2f} s to the Play page")
        await page.context.close()


async def lessons(browser, site):
    print("First visit to a lesson, slowed: its prediction is locked; every widget is live")
    for lesson in LESSONS:
        page = await new_page(browser)
        with slowed():
            start = time.perf_counter()
            await page.goto(
                site.url + site_page(lesson_path(lesson.number, "nb")), wait_until="commit"
            )
            await page.evaluate(PREDICT)
            locked = time.perf_counter() - start
            await page.wait_for_function(ALL_LIVE, polling=100)
            print(
                f"  lesson {lesson.number:2}: {locked:5.2f} s{time.perf_counter() - start:6.2f} s"
            )
        await page.context.close()


async def _returning(browser, site):
    page = await new_page(browser)
    await page.goto(site.url)
    await page.wait_for_selector(KEPT)
    return page


def _spread(what, delays):
    middle, high = (percentile(delays, share) for share in (0.5, 0.95))
    print(f"  {what}: {middle:.0f} ms median, {high:.0f} ms at 95%")


async def _clicks(page, site):
    await two_hands(page, site)
    await asyncio.sleep(3)
    delays = []
    for _ in range(CLICKS):
        await asyncio.sleep(0.25)
        delays.append((await page.evaluate(CLICK, BUTTON))[1])
    _spread("a click in the trainer", delays)

    await page.goto(site.url + site_page(lesson_path(1, "en")) + "#in-python")
    await page.locator(".python-cell").scroll_into_view_if_needed()
    await page.locator(".cm-content").fill(SOLUTION)
    print(f"  the first Run, at once after typing: {await page.evaluate(RUN):.0f} ms")
    delays = []
    for _ in range(CLICKS // 3):
        await asyncio.sleep(0.5)
        delays.append(await page.evaluate(RUN))
    _spread("Run, with its check", delays)


async def clicks(browser, site):
    print("Until it is painted")
    await _clicks(await _returning(browser, site), site)


async def slowed_down(browser, site):
    page = await _returning(browser, site)
    usual = await page.evaluate(SPIN)
    with slowed():
        print(f"With the browser {await page.evaluate(SPIN) / usual:.1f} times as slow")
        newcomer = await new_page(browser)
        print(
            "  {:6.2f} and {:.2f} s  two hands, first visit".format(
                *await two_hands(newcomer, site)
            )
        )
        await newcomer.context.close()
        await two_hands(page, site)
        print("  {:6.2f} and {:.2f} s  two hands, later visit".format(*await two_hands(page, site)))
        studies = [f"lab&study={study}" for study in STUDIES]
        for name in [*filter(lambda name: not PAGES[name].needs_server, PAGES), *studies]:
            await page.goto(site.url)
            await page.wait_for_selector(KEPT)
            await asyncio.sleep(1)
            print(f"  {await page.evaluate(OPEN, name) / 1000:6.2f} s  to the page {name}")
        await _clicks(page, site)


PARTS = {
    "ratios": ratios,
    "later": later,
    "lessons": lessons,
    "clicks": clicks,
    "slowed": slowed_down,
}


async def main(parts):
    with serving_site() as site:
        async with async_playwright() as playwright:
            for part in parts or PARTS:
                browser = await launch(playwright)
                await PARTS[part](browser, site)
                await browser.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
