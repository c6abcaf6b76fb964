"""What a visitor waits for, beside two plain Voilà pages, all on loopback.

python -m benchmarks.visitors [first] [class] [hour]
"""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from playwright.async_api import async_playwright

from tests.browser.harness import CHROMIUM_FLAGS, PROJECTOR, Server, find_chromium, free_port

BARE = """
import ipywidgets as w
count, button = w.HTML('<p data-answered="0">0</p>'), w.Button(description="Higher")
answers = []
def answer(_):
    answers.append(1)
    count.value = f'<p data-answered="{len(answers)}">{len(answers)}</p>'
button.on_click(answer)
"""
PLAIN_PAGES = {
    "bare": BARE + "w.VBox([count, button])",
    "stock": BARE
    + """
import scipy.stats, plotly.graph_objects as go
chart = go.FigureWidget(go.Bar(y=scipy.stats.hypergeom(52, 13, 5).pmf(range(6))))
w.VBox([count, button, chart])
""",
}
# As on macOS and Windows, and as under any Voilà, such as Binder's.
UNFORKED, PLAIN = "busstur, not forked", "busstur in plain Voilà"
# Voilà's own template asks a CDN for a font. It fails at once here, which favours those pages.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SLOW_LINK = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
BUTTON = ".felt button, .jupyter-button"
# A widget that Python has taken over.
LIVE = ":not([data-ahead]) > .busstur"
VISITORS, ROUNDS, CLICKS, HOUR = 30, 3, 10, 2000

# Clicks, and gives the milliseconds until the page has changed and until that is painted.
CLICK = """async (selector) => {
  const state = () => document.querySelector("[data-answered]")?.dataset.answered + location.search
    + document.querySelectorAll(selector).length;
  const [before, start] = [state(), performance.now()];
  await new Promise((changed) => {
    const watch = new MutationObserver(() => state() !== before && changed(watch.disconnect()));
    watch.observe(document.body, { subtree: true, childList: true, attributes: true });
    document.querySelector(selector).click();
  });
  const answered = performance.now() - start;
  await new Promise(requestAnimationFrame);
  return [answered, performance.now() - start];
}"""


@contextmanager
def serving(name):
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["-m", "busstur", "--no-browser", "--port", 0]
        if name not in ("busstur", UNFORKED):
            notebook = Path(__file__).parents[1] / "notebooks" / "app.ipynb"
            if name in PLAIN_PAGES:
                notebook = Path(folder) / "page.ipynb"
                cells = [nbformat.v4.new_code_cell(PLAIN_PAGES[name])]
                nbformat.write(nbformat.v4.new_notebook(cells=cells), notebook)
            arguments = ["-m", "voila", notebook, "--no-browser", "--Voila.ip=127.0.0.1"]
            arguments += [f"--port={free_port()}"]
        server = Server(
            arguments,
            Path(folder),
            os.environ | {"BUSSTUR_FORK": str(int(name != UNFORKED)), "XDG_DATA_HOME": folder},
        )
        try:
            yield server
        finally:
            server.stop()


def megabytes(processes):
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def launch(playwright):
    flags = [*CHROMIUM_FLAGS, OFFLINE]
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=flags)


async def new_page(browser, *, slow=False):
    page = await (await browser.new_context(viewport=PROJECTOR)).new_page()
    page.set_default_timeout(400_000)
    if slow:
        session = await page.context.new_cdp_session(page)
        await session.send("Network.enable")
        await session.send("Network.emulateNetworkConditions", SLOW_LINK)
    return page


async def first_answer(page, server):
    start = time.perf_counter()
    await page.goto(server.url, wait_until="commit")
    await page.wait_for_function(
        "(s) => document.querySelector(s)?.offsetParent", arg=BUTTON, polling=25
    )
    await page.evaluate(CLICK, BUTTON)
    return time.perf_counter() - start


async def two_hands(page, server):
    """The seconds to the first answer, and to the next hand if it is asked for at once."""
    start = time.perf_counter()
    answered = await first_answer(page, server)
    await page.evaluate(CLICK, BUTTON)
    return answered, time.perf_counter() - start


async def first(browser):
    print(f"Request to first answer and to the second hand, empty cache, median of {ROUNDS}")
    for name in "bare", "stock", "busstur", UNFORKED, PLAIN:
        with serving(name) as server:
            medians = []
            for slow in False, True:
                seconds = []
                for _ in range(ROUNDS):
                    page = await new_page(browser, slow=slow)
                    seconds.append(await two_hands(page, server))
                    if len(seconds) == 1 and not slow:
                        memory = megabytes(server.kernels())
                    await page.context.close()
                medians += map(statistics.median, zip(*seconds, strict=True))
        print(
            f"  {name:24}{medians[0]:6.2f} and{medians[1]:6.2f} s, {medians[2]:6.2f} and"
            f"{medians[3]:6.2f} s at 10 Mbit/s, {memory:5.0f} MB a kernel"
        )


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


async def _think_and_click(page, rng):
    delays = []
    for _ in range(CLICKS):
        await asyncio.sleep(rng.uniform(1, 5))
        delays.append((await page.evaluate(CLICK, BUTTON))[0])
    return delays


async def whole_class(browser):
    print(f"{VISITORS} visitors at once, with their browsers on the same machine")
    for name in "bare", "stock", "busstur":
        with serving(name) as server:
            pages = [await new_page(browser) for _ in range(VISITORS)]
            hands = await asyncio.gather(*(two_hands(page, server) for page in pages))
            arrived = [second for _, second in hands]
            # Lets the first charts load: in a class, each pupil's own computer does that.
            await asyncio.sleep(20)
            rng = random.Random(1)
            played = await asyncio.gather(*(_think_and_click(page, rng) for page in pages))
            delays = [delay for each in played for delay in each]
            memory = megabytes([psutil.Process(server.process.pid), *server.processes()])
            for page in pages:
                await page.context.close()
        print(
            f"  {name:10} all playing in {max(arrived):5.1f} s, {memory:5.0f} MB in all, clicks "
            f"{percentile(delays, 0.5):.0f} ms median and {percentile(delays, 0.95):.0f} ms at 95%"
        )


async def hour(browser):
    print(f"{HOUR} actions in one tab")
    with serving("busstur") as server:
        page = await new_page(browser)
        await two_hands(page, server)
        session = await page.context.new_cdp_session(page)
        for quarter in range(1, 5):
            delays = []
            for _ in range(HOUR // 4):
                await asyncio.sleep(0.08)
                delays.append((await page.evaluate(CLICK, BUTTON))[1])
            await session.send("HeapProfiler.collectGarbage")
            heap = (await session.send("Runtime.getHeapUsage"))["usedSize"] / 1e6
            print(
                f"  after {quarter * HOUR // 4:5}: "
                f"click to paint {statistics.median(delays):.0f} ms, "
                f"kernel {megabytes(server.kernels()):.1f} MB, browser heap {heap:.1f} MB"
            )


PARTS = {"first": first, "class": whole_class, "hour": hour}


async def main(parts):
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for part in parts or PARTS:
            await PARTS[part](browser)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
