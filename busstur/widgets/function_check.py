"""A pupil's function, held to the author's own by the check that the lessons' tasks use."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import islice
from typing import Any

import htpy as h
import traitlets

from busstur.base.errors import InputError, speaking
from busstur.school.coding.checking import judged
from busstur.school.coding.outcome import Outcome
from busstur.school.coding.task import CalculationTask
from busstur.ui.kit.page import Page
from busstur.ui.school.verdict_view import verdict_boxes
from busstur.widgets.small import SmallWidget
from busstur.widgets.written import STYLES, Written

MOST_CASES = 10_000


def _task_of(solution: Callable[..., Any], cases: Iterable[object]) -> CalculationTask:
    if not callable(solution):
        raise InputError("The solution must be a function. Give its name, with no brackets.")
    listed = [
        each if isinstance(each, tuple) else (each,) for each in islice(cases, MOST_CASES + 1)
    ]
    if len(set(map(len, listed))) != 1 or len(listed) > MOST_CASES:
        raise InputError(
            "Give from 1 to {most} cases, with the same number of arguments in each.",
            most=lambda t: t.number(MOST_CASES),
        )
    task = CalculationTask(lambda *case: solution(*deepcopy(case)), listed)
    # A fault in the solution is for the author to see, and not for a pupil.
    for case in listed:
        if task.reference(*case) is None:
            raise InputError("The solution gives None. Does it lack a `return`?")
    return task


class FunctionCheck(SmallWidget):
    """A task to write a function that gives what the `solution` gives, in all the `cases`.

    A case is a tuple of arguments, or one argument. The first that fails is shown, with the `hint`.

    >>> task = FunctionCheck("Write `miss(p)`.", solution=lambda p: 1 - p, cases=[0, 0.25])
    >>> task.check(lambda p: p)
    >>> task.is_right, task.accepts(lambda p: -p + 1)
    (False, True)
    """

    is_right = traitlets.Bool(None, allow_none=True, read_only=True)
    _value_from = "is_right"
    _outcome = Outcome()

    def __init__(
        self,
        question: str,
        solution: Callable[..., Any],
        cases: Iterable[object],
        *,
        hint: str = "",
        **traits: Any,
    ) -> None:
        with speaking(traits.get("lang")):
            self._task = _task_of(solution, cases)
            self._question, self._hint = Written(question), Written(hint)
        super().__init__(**traits)

    def check(self, function: object) -> None:
        """Try a function, and show how it went. What it raises is explained there too."""
        with self.changing():
            self._outcome = judged(self.t, "own", self._task, function)
            self.set_trait("is_right", self._outcome.is_solved)

    def accepts(self, function: object) -> bool:
        """Whether a function would pass. The widget stays as it is, so a test can ask."""
        return judged(self.t, "own", self._task, function).is_solved

    def draw(self, page: Page) -> h.Node:
        t, has_hint = self.t, self._hint and self.is_right is False
        return [
            STYLES,
            h.div(".panel")[
                h.div(".lesson-ask")[self._question],
                h.div(".stack.in-jupyter", role="status")[
                    verdict_boxes(t, self._outcome),
                    h.details[h.summary[t("Give me a hint")], self._hint] if has_hint else None,
                ],
                h.p(".muted.under-voila")[
                    t("Open the notebook in Jupyter to write this function.")
                ],
            ],
        ]
