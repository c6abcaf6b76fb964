"""Every command, public function, page and lesson, on small and large inputs.

python -m benchmarks.everything [commands] [functions] [pages]
"""

import asyncio
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright

from benchmarks.visitors import LIVE, launch, new_page, serving
from busstur import DECK
from busstur.school.syllabus import LESSONS, lesson_path
from busstur.ui.kit.registry import PAGES

MOST_CARDS = " ".join(map(repr, DECK[2:-1]))
COMMANDS = [
    "--help",
    "odds higher-lower --hand 9h",
    f"odds inside-outside --hand '2h 3h' --seen '{MOST_CARDS}' --lang sv",
    "solve questions",
    "solve questions --seat 13 --ties redraw",
    "solve questions --rules swedish --seat 9",
    "solve pub",
    "solve bus",
    "solve bus --length 9",
    "solve bus --length 10",
    "solve bus --restart keep",
    "simulate bus --trials 100",
    "simulate bus --trials 5000000",
    "simulate game --players 2 --trials 10",
    "simulate game --players 13 --trials 1000",
    "class summary small.csv",
    "class summary large.csv",
]
PLAYED = "game = Game('norwegian', [Player(bot='counting')] * {players}, seed=2); play_bots(game)"
# Each is a set-up and the call to time.
QUIZ = """from busstur.widgets import Quiz
quiz = Quiz(close_calls=True, deal_seen=True)
for _ in range({hands}): quiz.call(quiz.odds.best[0]); quiz.deal()"""
FUNCTIONS = [
    ("", "read_cards('Qh')"),
    ("", f"read_cards('{MOST_CARDS}')"),
    ("", "shuffled()"),
    ("", "chance_of(3, wanted=13, deck=52, drawn=26)"),
    ("", "call_odds('higher-lower', '9h').calls"),
    ("", "call_odds('suit', seen=DECK[:48])._repr_html_()"),
    ("", "call_odds('suit', seen=DECK[:48]).in_scipy()"),
    (QUIZ.format(hands=0), "quiz.call(quiz.odds.best[0]); quiz.deal()"),
    (QUIZ.format(hands=2000), "quiz.records(); quiz.csv()"),
    ("", "save_rules(house_rules('swedish', ace='low'), 'r.toml'); load_rules('r.toml')"),
    ("", "solve_questions(seat=13)"),
    ("", "solve_bus()"),
    ("", "solve_bus(length=7, strategy='optimal')"),
    ("", "simulate_bus(trials=100_000)"),
    ("", "simulate_questions('swedish', 9, trials=100_000)"),
    ("", "simulate_games(4, trials=500)"),
    ("", "skill_share('norwegian', 4)"),
    ("", PLAYED.format(players=4)),
    ("", PLAYED.format(players=13)),
    ("game = Game('norwegian', 1, game='ride')", "hint(game)"),
    ("game = Game('norwegian', 1, game='ride', length=10, seed=1)", "ride_for_me(game)"),
    (PLAYED.format(players=13), "review(game).split(0)"),
    (PLAYED.format(players=13), "save_game(game, 'g.json'); load_game('g.json')"),
    ("", "Companion(players=3).see('Ah Kh').deal('6s')"),
    ("from busstur import lab", "lab.strategy_chart()"),
    ("from busstur import lab", "lab.seat_chart()"),
    ("from busstur import lab", "lab.ride_chart()"),
    ("from busstur import lab", "lab.convergence_chart()"),
    ("", "trainer().app.receive({})"),
]
TIMED = """
from busstur import *
from time import perf_counter
{setup}
start = perf_counter()
{call}
print(perf_counter() - start)
"""
# Goes to a page as the menu does, and gives the milliseconds until it is painted.
OPEN = """async (name) => {
  const main = document.querySelector("main"), start = performance.now();
  main.dataset.old = "";
  history.pushState(null, "", `?page=${name}`);
  dispatchEvent(new Event("popstate"));
  while ("old" in main.dataset) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def report(seconds, what):
    print(f"{seconds * 1000:8.1f} ms  {what[:90]}")


def commands(folder):
    print("Whole commands, median of 3")
    for name, rows in ("small", 30), ("large", 100_000):
        lines = (f"{row},counting,20,{row % 21}\n" for row in range(rows))
        (folder / f"{name}.csv").write_text("group,strategy,trials,right\n" + "".join(lines))
    for command in COMMANDS:
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.check_output(
                [sys.executable, "-m", "busstur", *shlex.split(command)], cwd=folder
            )
            seconds.append(time.perf_counter() - start)
        report(statistics.median(seconds), command)


def functions(folder):
    print("A function's first call in a new interpreter, with what it imports")
    for setup, call in FUNCTIONS:
        code = TIMED.format(setup=setup, call=call)
        report(float(subprocess.check_output([sys.executable, "-c", code], cwd=folder)), call)


async def _pages():
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with serving("busstur") as server:
            print("From the front page to another, the first time")
            page = await new_page(browser)
            for name in PAGES:
                await page.goto(server.url)
                await page.wait_for_selector(f"{LIVE} .page")
                report(await page.evaluate(OPEN, name) / 1000, name or "trainer")
            print("A lesson, until all its widgets show")
            for lesson in LESSONS:
                start = time.perf_counter()
                await page.goto(f"{server.url}voila/render/{lesson_path(lesson.number, 'nb')}")
                await page.wait_for_function(
                    "!document.querySelector('.output:not(:has(.page)), [data-ahead]')"
                )
                report(time.perf_counter() - start, lesson.title)


PARTS = {"commands": commands, "functions": functions, "pages": lambda _: asyncio.run(_pages())}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(scratch))
