"""“Give at a time”: how many of the penalties that were won each tap hands out."""

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h

from busstur.engine import Move, Turn
from busstur.ui.kit.controls import Binding
from busstur.ui.kit.page import Page

_SIZES = 1, 2, 3, 4, 10


@dataclass
class Portion:
    """A tap hands out all that are left, unless a smaller portion has been chosen."""

    chosen: int | None = None
    handing_out: object = None

    def follow(self, handing_out: object) -> None:
        """A choice lasts for one handing out. Any value that tells it from the next will do."""
        if handing_out != self.handing_out:
            self.handing_out, self.chosen = handing_out, None

    def choose(self, size: int) -> None:
        self.chosen = size

    def of(self, turn: Turn) -> int:
        return min(self.chosen or turn.stake, turn.stake)

    def offered(self, turn: Turn) -> list[Move]:
        """The turn's moves, without the gifts of any other size."""
        return [move for move in turn.moves if move.verb != "give" or move.amount == self.of(turn)]

    def bind(self, page: Page, give: Callable[[int, object], None], to: int) -> Binding:
        """Bind a gift. With a size chosen, its button is tapped repeatedly and each tap counts."""
        return (page.setting if self.chosen else page.tap)(give, to, self.handing_out)

    def picker(self, page: Page, turn: Turn) -> h.Node:
        """The choice of how many to give at a time. Once used it stays, so that no button moves."""
        if turn.kind != "give" or (turn.stake == 1 and not self.chosen):
            return None
        t, chosen = page.t, self.of(turn)
        sizes = {n: str(n) for n in sorted({*_SIZES, chosen, turn.stake}) if n <= turn.stake}
        return page.picker(t("Give at a time"), sizes, chosen, self.choose)
