"""The plots that a pupil can draw, as plain data."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import ceil
from typing import get_args

from busstur.base.errors import InputError, excerpt
from busstur.school.coding.outcome import LONGEST_LABEL, MOST_POINTS, Plot, PlotKind
from busstur.school.coding.values import as_number, shown

_MOST_BARS = 60
_COLUMNS = 20


class Plotter(ABC):
    """The part of `lesson` that is the same in JupyterLab and in the browser."""

    _is_drawing = True

    @abstractmethod
    def _show_plot(self, plot: Plot) -> None: ...

    def _draw(self, plot: Plot) -> None:
        if self._is_drawing:
            self._show_plot(plot)

    @contextmanager
    def _without_plots(self) -> Iterator[None]:
        """Switch plotting off, as while a function is called on many cases."""
        self._is_drawing = False
        try:
            yield
        finally:
            self._is_drawing = True

    def plot_line(self, x: object, y: object = None, *, title: object = "") -> None:
        """A line through the points. One list alone is drawn against 1, 2, 3 and so on."""
        heights = _numbers(x if y is None else y)
        places = _numbers(range(1, len(heights) + 1) if y is None else x)
        _check_lengths(places, heights)
        last = len(heights) - 1
        kept = [*range(0, last, ceil(len(heights) / (MOST_POINTS - 1))), last]
        across, up = (tuple(axis[place] for place in kept) for axis in (places, heights))
        self._draw(Plot("line", across, up, _label(title)))

    def plot_bars(self, labels: object, heights: object = None, *, title: object = "") -> None:
        """A bar for each label. A dict gives both labels and heights."""
        if heights is None and isinstance(labels, Mapping):
            heights = labels.values()
        elif heights is None:
            labels, heights = range(1, len(numbers := _numbers(labels)) + 1), numbers
        names, up = tuple(map(_label, _listed(labels))), _numbers(heights)
        _check_lengths(names, up)
        if len(up) > _MOST_BARS:
            raise InputError(
                "There is room for {most} bars. Try `lesson.plot_histogram`.", most=_MOST_BARS
            )
        self._draw(Plot("bars", names, up, _label(title)))

    def plot_histogram(self, values: object, *, title: object = "") -> None:
        """How often each value occurs. Many different values are grouped."""
        numbers = _numbers(values)
        low, span = min(numbers), max(numbers) - min(numbers)
        if all(number.is_integer() for number in numbers) or not span / _COLUMNS:
            # Every column must hold equally many whole numbers.
            width: float = ceil((span + 1) / _MOST_BARS)
            columns, first = int(span // width) + 1, low + (width - 1) / 2
        else:
            width = span / _COLUMNS
            columns, first = _COLUMNS, low + width / 2
        counts = Counter(min(int((number - low) / width), columns - 1) for number in numbers)
        middles = tuple(first + column * width for column in range(columns))
        heights = tuple(counts[column] for column in range(columns))
        self._draw(Plot("histogram", middles, heights, _label(title)))


def no_such_plotting(name: str) -> InputError:
    ways = [f"`lesson.plot_{kind}([3, 1, 4])`" for kind in get_args(PlotKind)]
    return InputError(
        "`{name}` is not here. Draw with {ways}.", name=excerpt(name), ways=lambda t: t.any_of(ways)
    )


def _label(value: object) -> str:
    return excerpt(value, LONGEST_LABEL - 1)


def _listed(values: object) -> list[object]:
    if isinstance(values, Iterable) and (items := list(values)):
        return items
    raise InputError("A plot needs a list of numbers, not `{found}`.", found=shown(values))


def _numbers(values: object) -> tuple[float, ...]:
    numbers = []
    for value in _listed(values):
        if (number := as_number(value)) is None:
            raise InputError("A plot needs numbers, and `{found}` is not one.", found=shown(value))
        numbers.append(number)
    return tuple(numbers)


def _check_lengths(x: tuple[object, ...], y: tuple[object, ...]) -> None:
    if len(x) != len(y):
        raise InputError(
            "The two lists of a plot must be equally long, but have {x} and {y} items.",
            x=len(x),
            y=len(y),
        )
