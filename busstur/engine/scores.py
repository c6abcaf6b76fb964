"""The scores of a whole table."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from busstur.base.results import Result, Row
from busstur.engine.state import Score


class Scores(tuple[Score, ...], Result):
    """A `Score` for each seat."""

    def _rows(self) -> Iterator[Row]:
        for seat, score in enumerate(self, 1):
            yield {"seat": seat, **score._asdict(), "total": score.total}


def seat_by_seat(
    combine: Callable[[int, int], int], left: Iterable[Score], right: Iterable[Score]
) -> Scores:
    """Add or subtract two tables' scores. A seat that one of them lacks has none there."""
    pairs = zip_longest(left, right, fillvalue=Score())
    return Scores(Score(*map(combine, *both)) for both in pairs)
