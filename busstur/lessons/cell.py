"""A cell of Python that the pupil edits and runs.

The browser keeps the code and runs it: see ui/kit/browser/cells.js. It comes here only as text.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace

import htpy as h

from busstur.base.errors import excerpt
from busstur.lessons.outcome_view import outcome_summary, outcome_view
from busstur.lessons.part import Part
from busstur.lessons.pupil_line import pupil_line
from busstur.school.coding.outcome import MOST_SECONDS, Outcome
from busstur.school.tries import MAX_TEXT, RIGHT, WRONG
from busstur.ui.kit.controls import button
from busstur.ui.kit.fields import code_box
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.lesson_answers import SavedAnswer
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.try_log import tries_at

MOST_CHARACTERS = 20_000
_CLOSING = re.compile(r"lesson\.(check|race)\(")
_LONGEST_SPOKEN = 300
# Later frames leave an element with this as the browser has made it.
_BROWSERS_OWN = {"data-own": ""}


def split_source(source: str) -> tuple[str, str]:
    """The code that the pupil starts from, and the hidden line that checks or races it."""
    code, _, last = source.rstrip().rpartition("\n")
    return (f"{code.rstrip()}\n", last) if _CLOSING.match(last) else (f"{source.rstrip()}\n", "")


class PythonCell(Part):
    """An editor and its output. The code is the saved answer, and each run is logged as a try."""

    def __init__(self, visit: Visit, key: str, source: str) -> None:
        super().__init__(visit)
        self.saved = SavedAnswer(visit.store, key)
        self.starter, self.closing = split_source(source)
        self.outcome = Outcome()
        self.was_silent = False

    @property
    def is_solved(self) -> bool:
        """Whether the code, as it stands, passed its check at the latest try."""
        latest = tries_at(self.visit.store, self.saved.task)[-1:]
        return self.closing.startswith("lesson.check") and any(
            (each.text, each.verdict) == (self.saved.answer, RIGHT) for each in latest
        )

    def take_result(self, sent: str) -> None:
        """Take in a run's result from the browser. It has no outcome if the code was stopped.

        It has the code, unless the pupil stopped it or Python was missing.
        """
        try:
            result = json.loads(sent)
        except (ValueError, RecursionError):
            result = None
        self.outcome, self.was_silent = Outcome(), False
        match result:
            case {"outcome": dict(outcome), "printed": str(printed)}:
                self.outcome = Outcome.read(outcome)
                self.was_silent = not printed and self.outcome == Outcome()
                self._announce(excerpt(printed.strip(), _LONGEST_SPOKEN))
        match result:
            case {"code": str(code)} if self.closing and code.strip() not in (
                "",
                self.starter.strip(),
            ):
                verdict = RIGHT if self.outcome.is_right else WRONG
                self.visit.kept(LiveLink).log(self.saved.task, code[:MAX_TEXT], verdict)

    def stored(self, items: Mapping[str, str | None]) -> None:
        if self.saved.key in items and self.saved.answer is None:
            self.outcome, self.was_silent = Outcome(), False
        # Praise goes with the code that earned it. A hint stays, to be worked from.
        elif self.saved.key in items and self.outcome.is_solved and not self.is_solved:
            self.outcome = replace(self.outcome, checks=())

    def reset(self) -> None:
        self.saved.remove()
        self.visit.announce(self.t("The code is back as it was at the start."))

    def put_back(self) -> None:
        self.saved.put_back()
        self.visit.announce(self.t("Your code is back."))

    def render(self) -> h.Node:
        t = self.t
        for_the_browser = {
            "data-key": self.saved.key,
            "data-starter": self.starter,
            "data-closing": self.closing,
            "data-language": t.language,
            "data-seconds": str(MOST_SECONDS),
            "data-words": json.dumps(self._sentences(), ensure_ascii=False),
        }
        return h.div(".panel.python-cell", for_the_browser)[
            h.div(".row.cell-heading")[
                h.strong["Python"],
                h.span(".tag.good")[t("Solved")] if self.is_solved else None,
                self._tools(),
            ],
            self._editor(),
            h.div(".row.no-print")[
                h.button(".button.primary.cell-run", type="button")[t("Run")],
                h.button(".button.cell-stop", _BROWSERS_OWN, aria_disabled="true", type="button")[
                    t("Stop")
                ],
                h.span(".cell-reset")[self._reset_button()],
            ],
            h.p(".cell-status", _BROWSERS_OWN, role="status"),
            h.pre(
                ".cell-printed",
                {**_BROWSERS_OWN, "aria-label": t("What the program printed")},
                role="group",
                tabindex="0",
                hidden=True,
            ),
            h.div(".stack.cell-outcome", self.change(self.take_result))[
                h.p(".muted")[self._silence()] if self.was_silent else None,
                outcome_view(t, self.outcome),
            ],
            pupil_line(self),
        ]

    def _announce(self, printed: str) -> None:
        said = printed and self.t("The program printed: {text}", text=printed)
        whole = f"{said} {outcome_summary(self.t, self.outcome)}".strip()
        self.visit.announce(whole or self._silence())

    def _silence(self) -> str:
        return self.t("The program ran to its end, and printed nothing.")

    def _editor(self) -> h.Element:
        t, hint = self.t, f"{self.saved.key}-hint"
        size = {"rows": self.starter.count("\n") + 1, "maxlength": MOST_CHARACTERS}
        return h.div(".cell-editor", _BROWSERS_OWN)[
            code_box(t("Your Python code"), size, class_="cell-box", aria_describedby=hint),
            h.p(".muted.cell-hint.no-print", id=hint)[
                t("Ctrl+Enter runs the code. Tab indents. To leave, press Esc and then Tab.")
            ],
        ]

    def _tools(self) -> h.Element:
        """Buttons that indent and outdent, for a keyboard that has no Tab."""
        tools = [("outdent", "⇤", self.t("Indent less")), ("indent", "⇥", self.t("Indent more"))]
        return h.span(".row.cell-tools.no-print", _BROWSERS_OWN)[
            [
                h.button(f".button.cell-{name}", aria_label=label, title=label, type="button")[sign]
                for name, sign, label in tools
            ]
        ]

    def _reset_button(self) -> h.Element:
        if self.saved.is_removed:
            return button(self.t("Put my code back"), self.tap(self.put_back), "quiet")
        return button(self.t("Reset"), self.tap(self.reset), "quiet")

    def _sentences(self) -> dict[str, str]:
        t = self.t
        return {
            "fetching": t(
                "Python is on its way. The first time, that takes a minute or two. You can write "
                "while you wait."
            ),
            "starting": t("Python is starting…"),
            "running": t("The program is running…"),
            "stopped": t("The program was stopped."),
            "slow": t(
                "The program was stopped after {n} seconds. Is there a loop that never ends, or "
                "are there too many trials?",
                n=MOST_SECONDS,
            ),
            "crashed": t(
                "Python could not go on, and has been started afresh. Your code is still here."
            ),
            "unavailable": t(
                "Python could not be loaded, but the rest of the lesson works. Press Run to try "
                "again, and tell your teacher if that does not help."
            ),
            "full": t("There is room for {n} characters of code.", n=t.number(MOST_CHARACTERS)),
        }
