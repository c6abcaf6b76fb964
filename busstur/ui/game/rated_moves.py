"""A person's moves at the table, on their way to the rating."""

import sys
from itertools import takewhile

import htpy as h

from busstur.coach.advice import advise_call, bears_on_round, odds_of
from busstur.engine import Ask, Game, Move, View
from busstur.engine.moves import AS_CALL
from busstur.training.choices import advice_among, position_name, rated_choice
from busstur.training.decisions import Rated, rated_call
from busstur.training.entries import rated_entry
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit

_AFTER_THE_FRAME_MS = 50


class RatedMoves:
    """The moves that wait to be rated. Get it with `visit.kept(RatedMoves)`."""

    def __init__(self, visit: Visit) -> None:
        self._history = visit.kept(History)
        # Choices take playouts, which no click should wait for. They are kept by their positions.
        self.waiting: dict[str, tuple[View, Move]] = {}

    def note(self, game: Game, move: Move) -> None:
        """Note an unaided move by the device's own person, before it is made."""
        turn = game.turn
        if turn is None or move not in turn.moves or _follows_a_helped_gift(game):
            return
        view = game.view(turn.seat)
        if isinstance(turn, Ask):
            self._add(position_name(view), _rated_call(turn, view, move))
        elif bears_on_round(turn, game.rules):
            self.waiting.setdefault(position_name(view), (view, move))

    def timer(self, page: Page, *, can_move: bool) -> h.Node:
        """A timer that rates the next move. It puts off loading NumPy until the others play."""
        if not self.waiting or (can_move and "numpy" not in sys.modules):
            return None
        return page.timer(_AFTER_THE_FRAME_MS, self.weigh, next(iter(self.waiting)))

    def weigh(self, name: str) -> None:
        view, move = self.waiting.pop(name)
        self._add(name, rated_choice(advice_among(view, move.amount), move))

    def _add(self, name: str, rated: Rated | None) -> None:
        if entry := rated_entry(self._history.progress, name, rated):
            self._history.add(entry)


def _follows_a_helped_gift(game: Game) -> bool:
    """Whether this gift follows a hinted one, whose hint also told where the rest should go."""
    parts = takewhile(lambda played: played.move.verb == "give", reversed(game.history))
    return bool(game.turn and game.turn.kind == "give" and any(part.helped for part in parts))


def _rated_call(ask: Ask, view: View, move: Move) -> Rated | None:
    """The call as rated. None for a tie-break, a known card, or one that is best further on."""
    if ask.phase == "driver" or ask.known:
        return None
    rated = rated_call(odds_of(ask, view.rules), AS_CALL[move])
    looks_ahead = rated and rated.cost and not advise_call(ask, view.rules).costs[move]
    return None if looks_ahead else rated
