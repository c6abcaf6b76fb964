"""What a long history costs: the kernel's time for the first hand, a click and each page.

python benchmarks/history.py [ANSWERS]
"""

import random
import re
import sys
import time
from statistics import median

from busstur.rules import NORWEGIAN
from busstur.training.entries import answer_entry, rated_answer_entry
from busstur.training.progress import Progress
from busstur.training.recipes import RECIPES
from busstur.training.record import RecordPart, Source, fold, record_to_json
from busstur.training.skills import SET_SKILLS
from busstur.training.tallies import combine
from busstur.training.tasks import judge, options, solutions
from busstur.ui.app import App
from busstur.ui.kit.history import BROWSER_KEY, PREFIX

ANSWERS_A_DAY, DAY = 50, 24 * 60 * 60


def stored_history(answers):
    """The browser's storage after this many answers, given over as many days as they take."""
    rng, record = random.Random(1), {}
    recipes = [recipe for skill in SET_SKILLS for recipe in RECIPES[skill]]
    tasks = [rng.choice(recipes)(NORWEGIAN, rng) for _ in range(2000)]
    given = [judge(task, rng.choice(options(task) + solutions(task) * 3)) for task in tasks]
    for ago in range(answers // ANSWERS_A_DAY, 0, -1):
        moments = [Progress({}, time.time() - ago * DAY + n) for n in range(ANSWERS_A_DAY)]
        entries = (
            entry
            for moment, judged in zip(moments, rng.sample(given, len(moments)), strict=True)
            for entry in (
                answer_entry(moment, judged, rng.choice(("dealt", "selected"))),
                rated_answer_entry(moment, judged),
            )
        )
        record[Source("keen", moments[0].today, "tab")] = RecordPart(
            ANSWERS_A_DAY, combine(entries)
        )
    folded = fold(record, "keen", Progress({}, time.time()).today)
    return {BROWSER_KEY: "keen", f"{PREFIX}all": record_to_json(folded)}


def timed(app, message):
    start = time.process_time()
    frame = app.receive(message)
    return frame, 1000 * (time.process_time() - start)


def opened(items, page):
    app = App(seed=1)
    hello = {"event": "hello", "items": items, "languages": [], "address": "http://localhost/"}
    return app, *timed(app, hello | {"query": f"?page={page}"})


def clicks(items, page):
    app, frame, _ = opened(items, page)
    # Today's practice is timed up to its first counting round.
    for _ in range(15 if page == "today" else 100):
        name = re.search(r'data-do="((call|answer|next_hand|deal|hide)[^"]*)', frame["html"])[1]
        value = {"answer": "20"}
        frame, took = timed(
            app, {"event": "act", "name": name, "turn": frame["turn"], "value": value}
        )
        yield took


def main(answers=50_000):
    histories = {0: {}, answers: stored_history(answers)}
    pages = "", "course", "drill", "today", "progress"
    for page in pages:
        opened(histories[answers], page)
    for count, items in histories.items():
        print(f"{count} answers: {sum(map(len, items.values()))} characters stored")
        for page in pages:
            took = median(opened(items, page)[2] for _ in range(5))
            print(f"  open {page or 'trainer':10}{took:6.1f} ms")
        for page in "", "drill", "today":
            times = list(clicks(items, page))
            print(f"  click {page or 'trainer':9}{median(times):6.1f} ms, at most {max(times):.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
