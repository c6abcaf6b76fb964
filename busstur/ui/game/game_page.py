"""What the pages about one game share."""

from abc import abstractmethod
from typing import Literal

import htpy as h

from busstur.base import hosting
from busstur.base.errors import InputError
from busstur.engine import Game
from busstur.tables.codes import is_table_code
from busstur.ui.game.cast import Cast
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.stored_games import StoredGames
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import dead_end, link_button

# A longer game is judged in full only on request, as that takes a while.
QUICK_REVIEW_ROUNDS = 5


class GamePage(Page):
    """A page about the game that the address names."""

    @property
    def name(self) -> str:
        return self.visit.query.get("table", "")

    @property
    def is_shared(self) -> bool:
        return is_table_code(self.name) and bool(hosting.database_path())

    @property
    def live(self) -> LiveGame:
        if not self.is_shared:
            return self.visit.kept(StoredGames).live(self.name)
        # Only a server has SQLite to use.
        from busstur.ui.game.shared.sittings import Sittings

        return self.visit.kept(Sittings).at(self.name).looking_back()

    @property
    def game(self) -> Game:
        return self.live.game

    @property
    def cast(self) -> Cast:
        return Cast(self.t, self.game.players, self.game.rules, self.live.seat)

    @property
    def finished_rounds(self) -> range:
        """The rounds that can be looked back at. An unfinished one would show hidden cards."""
        return range(1, self.game.round + self.game.is_over)

    @abstractmethod
    def draw(self, live: LiveGame) -> h.Node: ...

    def render(self) -> h.Node:
        try:
            live = self.live
        except InputError as error:
            onward = link_button(self.t("New game"), self.link("game"), "primary")
            if self.is_shared:
                onward = self.link_to("game-table", self.t("Back to the table"), "primary")
            return dead_end(error.say(self.t), onward)
        if not self.is_shared:
            return self.draw(live)
        from busstur.ui.game.shared.looking_back import around_shared_game

        return around_shared_game(self, self.name, self.draw(live))

    def link_to(
        self, page: str, label: str, kind: Literal["plain", "primary"] = "plain"
    ) -> h.Element:
        """A link to another page about this game."""
        return link_button(label, self.link(page, table=self.name), kind)

    def unfinished(self) -> h.Element:
        back = self.link_to("game-table", self.t("Back to the table"), "primary")
        return dead_end(self.t("Finish a round first, and then look back at it here."), back)
