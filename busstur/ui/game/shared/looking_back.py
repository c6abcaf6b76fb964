"""Round a shared table's review or replay: a call when the table wants you, and a way to save."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.engine import game_to_json
from busstur.engine.dealer import Dealer
from busstur.tables.table_file import KEPT_HOURS
from busstur.ui.game.shared import UNDONE
from busstur.ui.game.shared.sittings import Sitting, Sittings
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit


def save_finished_rounds(visit: Visit, sitting: Sitting) -> None:
    finished = sitting.looking_back().game
    if finished.is_over:
        game = finished.at(len(finished.history))
        # Nothing of the round that is being played, nor the cards that an undo could yet bring.
        dealt = [stock.order[: stock.dealt] for stock in game.dealer.record[: game.dealer.used]]
        game.dealer = Dealer(game.dealer.source, dealt)
        visit.download("busstur-game.json", game_to_json(game).encode())


def around_shared_game(page: Page, code: str, content: h.Node) -> h.Node:
    t, sitting = page.t, page.visit.kept(Sittings).at(code)
    is_finished = sitting.looking_back().game.is_over
    call = _call(t, sitting)
    page.redraw_when(lambda: sitting.refresh() and _call(t, sitting) != call)
    back = link_button(t("Back to the table"), page.link("game-table", table=code), "primary")
    kept = t(
        "The server clears a table away {n} hours after its last change. Save the game to keep it.",
        n=KEPT_HOURS,
    )
    save = button(t("Save the game"), page.setting(save_finished_rounds, page.visit, sitting))
    return h.div(".stack")[
        h.div(".stack.shared-calls", {"data-id": "requests"})[
            h.div(".notice")[h.p(role="alert")[h.strong[call]], back] if call else None
        ],
        content,
        h.div(".panel", {"data-id": "keeping"})[h.p(".muted")[kept], h.div[save]]
        if is_finished
        else None,
    ]


def _call(t: Translator, sitting: Sitting) -> str:
    table, shared = sitting.table, sitting.table.shared
    if sitting.failure:
        return sitting.failure.say(t)
    if shared and shared.is_undone:
        return t(UNDONE)
    is_asked = shared and table.seat in shared.waiting_for()
    if is_asked or (table.is_host and (table.record.heir or table.record.knocks)):
        return t("The table is waiting for you.")
    if shared is None:
        return t("The host is setting up a new game.")
    return "" if shared.game.is_over else t("A round is being played at the table.")
