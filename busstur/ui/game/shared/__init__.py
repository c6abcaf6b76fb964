"""A shared table, with everyone on their own phone."""

from busstur.base.i18n import mark

NO_SERVER = mark(
    "A shared table needs a server: install Busstur on a laptop, and run "
    "“busstur serve --host 0.0.0.0” there."
)
UNDONE = mark("The host has undone the last move.")
