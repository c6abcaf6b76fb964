"""The kernel's time for the pages that compare counts, each opened for the first time.

python -m benchmarks.payoff
"""

import re

from benchmarks.history import opened, timed

PAGES = "cheat-card", "payoff", "lab&study=seats&compare=counts"
RULES = "norwegian", "swedish", "dutch"


def frame_times(query):
    """Milliseconds for the first frame, and for each later one until the work is done."""
    app, frame, took = opened({}, query)
    yield took
    while timer := re.search(r'data-do="(_advance-\w+)"', frame["html"]):
        frame, took = timed(app, {"event": "act", "name": timer[1], "turn": frame["turn"]})
        yield took


def main():
    queries = [f"{page}&rules={rules}" for page in PAGES for rules in RULES]
    for query in *queries, "lab&study=rides&compare=counts":
        times = [*frame_times(query)]
        print(f"{query:50}{sum(times):6.0f} ms, longest frame {max(times):.0f} ms")


if __name__ == "__main__":
    main()
