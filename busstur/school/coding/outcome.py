"""What came of running a cell. In its texts, backticks mark code."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, Self, TypeGuard, get_args

from busstur.base.errors import excerpt
from busstur.cards import DECK

PlotKind = Literal["line", "bars", "histogram"]

RACE_DECKS = 500
MOST_SECONDS = 30
MOST_PLOTS = 6
MOST_POINTS = 1000
LONGEST_LABEL = 60
LARGEST_NUMBER = 1e300
_MOST_CHECKS = 6
_LONGEST_TEXT = 1000
_LINES = range(1, 100_000)


@dataclass(frozen=True)
class Fault:
    """An error, at a line of the pupil's code if it has one."""

    line: int | None
    text: str


@dataclass(frozen=True)
class Verdict:
    task: str
    passed: bool
    text: str


@dataclass(frozen=True)
class Plot:
    """A pupil's plot. For bars `x` has the labels, and for a histogram the columns' middles."""

    kind: PlotKind
    x: tuple[float | str, ...]
    y: tuple[float, ...]
    title: str = ""


@dataclass(frozen=True)
class Outcome:
    error: Fault | None = None
    checks: tuple[Verdict, ...] = ()
    plots: tuple[Plot, ...] = ()
    # The right calls in each of the race's decks.
    race: tuple[int, ...] | None = None

    @property
    def is_solved(self) -> bool:
        return bool(self.checks) and all(verdict.passed for verdict in self.checks)

    @property
    def is_right(self) -> bool:
        """Whether set work counts this as right: the task is solved, or the strategy could race."""
        return self.is_solved or bool(self.race)

    def as_data(self) -> dict[str, Any]:
        return {
            "error": self.error and asdict(self.error),
            "checks": [asdict(verdict) for verdict in self.checks],
            "plots": [vars(plot) | {"x": list(plot.x), "y": list(plot.y)} for plot in self.plots],
            "race": self.race and list(self.race),
        }

    @classmethod
    def read(cls, data: object) -> Self:
        """Take whatever a browser sent. What is malformed is left out, and what is long is cut."""
        fields = _fields(data)
        return cls(
            _fault(fields.get("error")),
            tuple(filter(None, map(_verdict, _items(fields.get("checks"), _MOST_CHECKS)))),
            tuple(filter(None, map(_plot, _items(fields.get("plots"), MOST_PLOTS)))),
            _race(fields.get("race")),
        )


def _fields(data: object) -> dict[str, object]:
    return data if isinstance(data, dict) else {}


def _items(data: object, most: int) -> list[Any]:
    return data[:most] if isinstance(data, list) else []


def _text(data: object, longest: int) -> str:
    return excerpt(data, longest) if isinstance(data, str) else ""


def _is_among(data: object, allowed: range) -> TypeGuard[int]:
    return type(data) is int and data in allowed


def _is_number(data: Any) -> bool:
    return type(data) in (int, float) and abs(data) <= LARGEST_NUMBER


def _fault(data: object) -> Fault | None:
    line, text = _fields(data).get("line"), _text(_fields(data).get("text"), _LONGEST_TEXT)
    return Fault(line if _is_among(line, _LINES) else None, text) if text else None


def _verdict(data: object) -> Verdict | None:
    fields = _fields(data)
    task, text = _text(fields.get("task"), LONGEST_LABEL), _text(fields.get("text"), _LONGEST_TEXT)
    return Verdict(task, fields.get("passed") is True, text) if task else None


def _plot(data: object) -> Plot | None:
    fields = _fields(data)
    kind: Any = fields.get("kind")
    x, y = (_items(fields.get(axis), MOST_POINTS) for axis in "xy")
    numbers = y if kind == "bars" else x + y
    if kind not in get_args(PlotKind) or not 0 < len(x) == len(y):
        return None
    if not all(map(_is_number, numbers)):
        return None
    places = [_text(place, LONGEST_LABEL) if kind == "bars" else float(place) for place in x]
    title = _text(fields.get("title"), LONGEST_LABEL)
    return Plot(kind, tuple(places), tuple(map(float, y)), title)


def _race(data: object) -> tuple[int, ...] | None:
    scores = _items(data, RACE_DECKS + 1)
    possible = all(_is_among(score, range(len(DECK))) for score in scores)
    return tuple(scores) if possible and len(scores) == RACE_DECKS else None
