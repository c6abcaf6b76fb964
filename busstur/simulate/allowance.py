"""When to end a run for which no `trials` were given."""

from time import monotonic

USUAL_TRIALS = 100_000
# Where a function is asked for every card, counting its calls ends the same seed at the same trial.
# Only a slow function meets the clock.
MOST_CALLS = 200_000
MOST_SECONDS = 8.0


class Allowance:
    def __init__(self, *, is_limited: bool) -> None:
        self._is_limited, self._calls, self._deadline = is_limited, 0, monotonic() + MOST_SECONDS

    def is_spent_after(self, calls: int) -> bool:
        self._calls += calls
        return self._is_limited and (self._calls >= MOST_CALLS or monotonic() > self._deadline)
