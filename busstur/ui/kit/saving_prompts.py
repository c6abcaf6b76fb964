"""The buttons for a backup and for the next person, which any page can show."""

import htpy as h

from busstur.base.hosting import on_binder
from busstur.ui.kit import people
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.kit.registry import save_backup
from busstur.ui.kit.visit import Visit


def files_to_save(_: Visit) -> dict[str, bytes]:
    """A large backup's further files by name, one for each press. Get it with `visit.kept`."""
    return {}


def _save_next(visit: Visit, name: str) -> None:
    visit.download(name, visit.kept(files_to_save).pop(name))


def backup_button(page: Page) -> h.Element:
    if name := next(iter(page.visit.kept(files_to_save)), None):
        label = page.t("Save {name} too", name=name)
        return button(label, page.tap(_save_next, page.visit, name), "primary")
    return button(page.t("Save a backup"), page.tap(save_backup, page.visit))


def next_person_button(page: Page) -> h.Element:
    return button(page.t("Someone else’s turn"), page.tap(people.next_person, page.visit))


def binder_note(page: Page) -> h.Node:
    if not on_binder():
        return None
    text = page.t("Binder’s address can change, and then your work is not here next time.")
    return h.div(".aside-note.no-print", {"data-id": "binder"})[h.p[text], backup_button(page)]
