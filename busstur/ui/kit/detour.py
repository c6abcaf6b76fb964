"""A page waits while its visitor analyses a position, so that Back finds it as it was."""

from busstur.ui.kit.page import Page


def _place(query: dict[str, str]) -> dict[str, str]:
    """A blank is lost on its way through the browser, and the language may change meanwhile."""
    return {name: text for name, text in query.items() if text and name != "lang"}


class WaitingPage:
    def __init__(self, page: Page, query: dict[str, str]) -> None:
        self._page, self._place = page, _place(query)
        self._items = page.visit.store.under("")

    def resumed(self) -> Page | None:
        """The page, if the visitor is back where it was. It hears what was stored meanwhile."""
        visit = self._page.visit
        if _place(visit.query) != self._place:
            return None
        then, now = self._items, visit.store.under("")
        if news := {key: now.get(key) for key in then | now if then.get(key) != now.get(key)}:
            self._page.stored(news)
        return self._page
