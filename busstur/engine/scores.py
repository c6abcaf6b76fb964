"""The scores of a whole table."""

from collections.abc import Iterator

from busstur.base.results import Result, Row
from busstur.engine.state import Score


class Scores(tuple[Score, ...], Result):
    """A `Score` for each seat."""

    def _rows(self) -> Iterator[Row]:
        for seat, score in enumerate(self):
            yield {"seat": seat, **score._asdict(), "total": score.total}
