"""The buttons for a backup and for the next person, which any page can show."""

import htpy as h

from busstur.base.hosting import on_binder
from busstur.ui.kit import people
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.kit.registry import save_backup


def backup_button(page: Page) -> h.Element:
    return button(page.t("Save a backup"), page.tap(save_backup, page.visit))


def next_person_button(page: Page) -> h.Element:
    return button(page.t("Someone else’s turn"), page.tap(people.next_person, page.visit))


def binder_note(page: Page) -> h.Node:
    if not on_binder():
        return None
    text = page.t("Binder’s address can change, and then your work is not here next time.")
    return h.div(".aside-note.no-print", {"data-id": "binder"})[h.p[text], backup_button(page)]
