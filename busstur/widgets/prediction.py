"""A prediction of an author's own, drawn as those of the lessons are."""

from collections.abc import Iterable
from typing import Any

import htpy as h
import traitlets

from busstur.base.errors import InputError, excerpt, speaking
from busstur.ui.kit.page import Page
from busstur.ui.school import prediction_view as view
from busstur.widgets.small import SmallWidget
from busstur.widgets.written import STYLES, Written


class Prediction(SmallWidget):
    """A choice that is locked first, and checked when the pupil is ready.

    `right` is one of the `options`, and `why` comes with it. All texts take Markdown and formulas.

    >>> guess = Prediction("Which wins on a 6?", ["Higher", "Lower"], right="Higher")
    >>> guess.lock("Lower")
    >>> guess.reveal()
    >>> guess.locked, guess.is_right
    ('Lower', False)
    """

    locked: Any = traitlets.Any(None, read_only=True)
    is_right = traitlets.Bool(None, allow_none=True, read_only=True)
    _value_from = "locked"
    _chosen: int | None = None

    def __init__(
        self,
        question: str,
        options: Iterable[object],
        *,
        right: object,
        why: str = "",
        **traits: Any,
    ) -> None:
        self._options = [options] if isinstance(options, str) else list(options)
        with speaking(traits.get("lang")):
            if not 1 < len(set(map(str, self._options))) == len(self._options):
                raise InputError("A prediction needs a list of two or more different options.")
            self._question, self._why = Written(question), Written(why)
            self._names = [Written(str(option), is_line=True) for option in self._options]
            self._right = self._place_of(right)
        super().__init__(**traits)

    def lock(self, option: object) -> None:
        """Pick an option and lock it. Once one is locked, any other is ignored."""
        with self.changing():
            place = self._place_of(option)
            if self.locked is None:
                self._chosen = place
                self.app.visit.announce(view.locked_words(self.t, self._names[place]))
                self.set_trait("locked", self._options[place])

    def reveal(self) -> None:
        """Show the right option. `is_right` is None until then."""
        with speaking(self.lang):
            if self.locked is None:
                raise InputError(view.PICK_FIRST)
            self.set_trait("is_right", self._chosen == self._right)

    def draw(self, page: Page) -> h.Node:
        t, names, chosen = self.t, self._names, self._chosen
        below: h.Node
        if self.locked is None or chosen is None:
            below = view.open_options(page, names, chosen, self._choose, self._lock_chosen)
        elif self.is_right is None:
            below = [view.locked_note(t, names[chosen]), view.check_button(page, self.reveal)]
        else:
            below = view.predicted_verdict(t, names[chosen], names[self._right], self._why)
        return [STYLES, view.prediction_panel(self._question, below)]

    def _choose(self, place: int | None) -> None:
        self._chosen = place

    def _lock_chosen(self) -> None:
        if self._chosen is None:
            self.app.visit.tell(self.t(view.PICK_FIRST))
        else:
            self.lock(self._options[self._chosen])

    def _place_of(self, option: object) -> int:
        names = list(map(str, self._options))
        if str(option) not in names:
            raise InputError(
                "“{typed}” is not one of the options: {names}.",
                typed=excerpt(option),
                names=lambda t: t.any_of(f"“{excerpt(name)}”" for name in names),
            )
        return names.index(str(option))
