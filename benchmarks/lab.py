"""Time the odds lab's controls and the set-up forecast, with empty caches at the start.

A click is answered by one frame. Work behind a progress bar goes in steps, and the longest step is
how long Stop may have to wait.
"""

import re
import time
from itertools import product

from busstur import house_rules
from busstur.base.i18n import ENGLISH
from busstur.ui.app import App
from busstur.ui.kit.forecast import rules_forecast
from busstur.ui.lab.lab_page import STUDIES

HARDEST = [
    "study=seats&players=13",
    "study=seats&players=13&ties=redraw",
    "study=seats&players=9&rules=swedish",
    "study=rides&strategy=basic",
    "study=simulation&trials=1000000",
    "study=simulation&trials=1000000&ride=7&strategy=guess",
    "study=pyramid&players=9",
    "study=skill&players=13",
    "study=skill&players=9&rules=swedish",
]
TIMER = re.compile(r'data-do="([^"]+)" data-after')


def timed(work, *args):
    start = time.perf_counter()
    return work(*args), 1000 * (time.perf_counter() - start)


def open_lab(query):
    hello = {"event": "hello", "items": {}, "languages": [], "address": "http://127.0.0.1/"}
    app, steps = App(), []
    frame, first = timed(app.receive, hello | {"query": f"page=lab&{query}"})
    while timer := TIMER.search(frame["html"]):
        frame, step = timed(app.receive, {"event": "act", "name": timer[1], "turn": 0})
        steps.append(step)
    return first, max(steps, default=0), sum(steps)


def forecasts():
    options = product(range(5, 11), ("redeal", "keep", "discard"), (False, True), (1, 2))
    for length, restart, growing, drivers in options:
        rules = house_rules(length=length, restart=restart, growing=growing, drivers=drivers)
        yield timed(rules_forecast, ENGLISH, rules, 4)[1]
    for players, ties in product(range(2, 14), ("double", "redraw")):
        yield timed(rules_forecast, ENGLISH, house_rules(ties=ties), players)[1]


if __name__ == "__main__":
    print(f"slowest forecast: {max(forecasts()):.0f} ms\n")
    print(f"{'milliseconds':56}{'answer':>8}{'longest step':>14}{'all steps':>11}")
    for query in [f"study={name}" for name in STUDIES] + HARDEST:
        print("{:56}{:8.0f}{:14.0f}{:11.0f}".format(query, *open_lab(query)), flush=True)
