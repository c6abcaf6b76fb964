"""An address names a game that this browser keeps, or a shared table on the server."""

from busstur.base import hosting
from busstur.tables.codes import is_table_code
from busstur.ui.game.shared.together_page import Together
from busstur.ui.game.table_page import TablePage
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit


def table_page(visit: Visit) -> Page:
    if not ("invitation" in visit.query or is_table_code(visit.query.get("table", ""))):
        return TablePage(visit)
    if not hosting.database_path():
        return Together(visit)
    # Only a server has SQLite to use.
    from busstur.ui.game.shared.phone_page import PhonePage

    return PhonePage(visit)
