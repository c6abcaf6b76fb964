"""Slow work comes in steps, each with its result so far, so that a page stays alive."""

import time
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

_Result = TypeVar("_Result")

# The share of the work that is done, and the result so far.
Steps = Iterator[tuple[float, _Result]]
# Work goes on for this long between two frames, so that a click gets its turn.
_SLICE_SECONDS = 0.08


@dataclass
class RunningWork(Generic[_Result]):
    settings: Hashable
    steps: Steps[_Result]
    # The result so far. It starts as the previous settings' result, so the chart does not blink.
    result: _Result | None
    done: float = 0
    stopped: bool = False

    def advance(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        # This stays True if the step fails, or the timer would ask for it again without end.
        self.stopped = True
        while self.done < 1 and time.monotonic() < deadline:
            self.done, self.result = next(self.steps, (1, self.result))
        self.stopped = False


def finished(steps: Steps[_Result]) -> _Result:
    return deque(steps, maxlen=1)[0][1]
