"""The app's table, for a game that the user has made."""

from collections.abc import Callable
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython

from busstur.coach.advice import odds_of
from busstur.engine import Ask, Game, Move
from busstur.engine.moves import read_move
from busstur.odds.calls import Odds
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.table_page import TablePage
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.widgets.small import Reading, SmallWidget
from busstur.widgets.whole_app import check_game


class _LoneTable(TablePage):
    """No other page lies behind it, and its game is kept by whoever made it."""

    has_links = False

    def __init__(self, visit: Visit, widget: "GameTable") -> None:
        super().__init__(visit)
        self.widget = widget

    @property
    def live(self) -> LiveGame:
        return self.widget.live

    def keep(self) -> None:
        self.widget.known_step = self.widget.game.step

    def act(self, action: Callable[..., object], *args: object) -> None:
        try:
            super().act(action, *args)
        finally:
            self.widget.publish()


class GameTable(SmallWidget):
    """A widget that plays your `game` itself, not a copy: what is tapped enters its history.

    `step`, `totals`, `is_over` and `odds` follow it. `odds` is None unless a person is to call.

    >>> table = GameTable(Game(players=2, top="6s"))
    >>> table.play("red")
    >>> table.odds
    <Odds: higher 32/51, lower 16/51>
    """

    game: Reading[Game] = Reading(lambda game, _: check_game(game))
    step = traitlets.Int(read_only=True)
    totals = traitlets.Tuple(read_only=True)
    is_over = traitlets.Bool(read_only=True)
    odds = traitlets.Instance(Odds, allow_none=True, read_only=True)
    _value_from = "step"
    _live: LiveGame | None = None
    known_step = 0

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(game=game, **traits)
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)

    @property
    def live(self) -> LiveGame:
        if not self._live or self._has_moved_elsewhere():
            self._live, self.known_step = LiveGame(self.game), self.game.step
        return self._live

    def play(self, move: Move | str) -> None:
        """Make a person's move. The bots make theirs at once, before it and after."""
        with self.changing():
            chosen = move if isinstance(move, Move) else read_move(move)
            self.skip()
            if self.game.turn is None:
                # Between rounds it is nobody's turn, and the game knows what can be done.
                self.game.play(chosen)
            else:
                self.live.play(chosen)
                self.known_step = self.game.step
            self.skip()

    def skip(self) -> None:
        """Let the bots play until a person's turn, or to the end of the round."""
        live = self.live
        try:
            live.skip_to_person()
        finally:
            # The moves before a bot that fails have been made all the same.
            self.known_step = self.game.step
            self.refresh()

    def refresh(self) -> None:
        """Show moves that were made on the game itself. After a cell, this happens unasked."""
        with self.changing():
            self.publish()

    def publish(self) -> None:
        game, turn = self.game, self.game.turn
        ask = turn if isinstance(turn, Ask) and self.live.can_move else None
        with self.hold_trait_notifications():
            self.set_trait("step", game.step)
            self.set_trait("totals", tuple(score.total for score in game.totals))
            self.set_trait("is_over", game.is_over)
            self.set_trait("odds", odds_of(ask, game.rules) if ask else None)

    def make_page(self, visit: Visit) -> Page:
        return _LoneTable(visit, self)

    @traitlets.observe("game")
    def begin(self, change: object = None) -> None:
        self._live, self.app.page = None, None
        self.app.visit.rules = self.game.rules
        self.publish()

    def close(self) -> None:
        shell = get_ipython()
        if shell and self._after_cell in shell.events.callbacks["post_run_cell"]:
            shell.events.unregister("post_run_cell", self._after_cell)
        super().close()

    def _has_moved_elsewhere(self) -> bool:
        return self.known_step != self.game.step

    def _after_cell(self, result: object) -> None:
        if self.step != self.game.step:
            self.refresh()

    def __repr__(self) -> str:
        return f"GameTable({self.game!r})"
