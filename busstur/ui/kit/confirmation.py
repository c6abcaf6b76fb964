"""The question that comes before something is thrown away."""

from collections.abc import Callable
from typing import Literal, TypeVarTuple

import htpy as h

from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page

_Args = TypeVarTuple("_Args")


class Confirmation:
    """Draws a page's buttons that ask once more, and knows which of them is asking now."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.asking = ""

    def ask(self, name: str) -> None:
        self.asking = name

    def cancel(self) -> None:
        self.asking = ""

    def confirmed(self, act: Callable[[*_Args], object], args: tuple[*_Args]) -> None:
        self.cancel()
        act(*args)

    def button(
        self,
        label: str,
        warning: str,
        act: Callable[[*_Args], object],
        *args: *_Args,
        yes: str = "",
        kind: Literal["plain", "danger"] = "danger",
        focus: bool = False,
    ) -> h.Element:
        """A button that shows `warning` when pressed, and calls `act` only after a yes.

        `yes` is the text of the button that agrees, if that is not `label`.
        """
        page, name = self._page, f"{act.__name__} {args}"
        if self.asking != name:
            return button(label, page.tap(self.ask, name), kind, focus=focus)
        return h.div(".confirmation", {"data-id": "confirm", "data-show": True})[
            h.p(role="alert")[warning],
            button(page.t("No, keep it"), page.tap(self.cancel), focus=True),
            button(yes or label, page.tap(self.confirmed, act, args), "danger"),
        ]
