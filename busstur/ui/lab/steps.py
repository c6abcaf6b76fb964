"""What the odds lab works out. A slow study comes in steps, each with its result so far."""

from collections import deque
from collections.abc import Iterator
from typing import TypeVar

_Result = TypeVar("_Result")

# The share of the work that is done, and the result so far.
Steps = Iterator[tuple[float, _Result]]


def finished(steps: Steps[_Result]) -> _Result:
    return deque(steps, maxlen=1)[0][1]
