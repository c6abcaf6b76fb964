"""The teacher's view of a class: results come in, are pooled, and go out to a spreadsheet."""

from itertools import count

import htpy as h

from busstur.base.errors import InputError
from busstur.base.hosting import lesson_address
from busstur.school.classes import SchoolClass
from busstur.school.codes import TRIALS, read_result_code
from busstur.school.experiment import ROUNDS
from busstur.school.merging import merged
from busstur.school.parts import Change
from busstur.school.scores import (
    MAX_LABEL,
    MAX_TRIALS,
    GroupScore,
    read_label,
    read_score,
    totals,
)
from busstur.school.syllabus import lesson_link
from busstur.school.totals import TOTALS_LESSON, class_scores, totals_text
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, copy_button, data_table, file_button, panel
from busstur.ui.kit.fields import ENTER_MOVES_ON, form, number_field, send_button, text_field
from busstur.ui.kit.visit import Visit
from busstur.ui.school import results
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.upload_preview import UploadPreview

_EXPORTS = {
    "excel": results.excel_file,
    "geogebra": results.geogebra_file,
    "blank": results.blank_file,
}


class Results(TeacherPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # A form is replaced by an empty one when it has been used, and then takes the focus.
        self.uses = {"code": 0, "totals": 0}
        self.last_form = ""
        # Each group that was removed, as a class of its own, by a number that is used only once.
        self.removed: dict[int, SchoolClass] = {}
        self._removals = count()
        self.preview: UploadPreview | None = None

    def add(self, code: str, change: Change, used: str = "") -> None:
        def unless_known(old: SchoolClass) -> SchoolClass:
            new = change(old)
            if new.rows == old.rows:
                raise InputError("That has been counted already, so nothing was added.")
            return new

        self.teacher.change(code, unless_known)
        self.last_form = used
        if used:
            self.uses[used] += 1
        label = self.teacher.label(code)
        self.visit.tell(self.t("Added to the results of class {code}.", code=label))

    def add_code(self, class_code: str, fields: dict[str, str]) -> None:
        typed = fields.get("code", "")

        def unless_taken(old: SchoolClass) -> SchoolClass:
            code, guessed, counted = read_result_code(old.code, typed)
            if code in old.groups:
                raise InputError(
                    "Code {code} has been counted already. If a second group really has the same "
                    "code, add its totals instead: {guessed} right by guessing and {counted} by "
                    "counting.",
                    code=code,
                    guessed=guessed,
                    counted=counted,
                )
            return old.with_code(code)

        self.add(class_code, unless_taken, "code")

    def add_totals(self, code: str, fields: dict[str, str]) -> None:
        label, trials = read_label(fields.get("group", "")), fields.get("trials", "")
        given = [strategy for strategy in ROUNDS if fields.get(strategy, "").strip()]
        if not given:
            raise InputError("Fill in how many calls were right.")
        rows = [
            GroupScore(label, strategy, read_score(trials, fields[strategy])) for strategy in given
        ]
        self.add(code, lambda old: old.with_rows(rows), "totals")
        self.remember("trials", rows[0].score.trials)

    def open_spreadsheet(self, code: str, content: bytes) -> None:
        self.preview, self.last_form = UploadPreview(code, content), ""

    def add_sheet(self, preview: UploadPreview) -> None:
        self.add(preview.class_code, lambda old: old.with_rows(preview.scores))
        self.close_spreadsheet()

    def close_spreadsheet(self) -> None:
        self.preview = None

    def remove(self, code: str, label: str) -> None:
        before = self.teacher.get(code)
        self.teacher.change(code, lambda old: old.without(label))
        self.last_form = ""
        if before and label in before.groups:
            self.removed[next(self._removals)] = before.only(label)

    def put_back(self, code: str, removal: int) -> None:
        if removed := self.removed.get(removal):
            self.add(code, lambda old: merged(old, removed))
            del self.removed[removal]

    def reset(self, code: str) -> None:
        self.teacher.change(code, SchoolClass.emptied)
        self.removed.clear()

    def export(self, program: str) -> None:
        if found := self.found:
            content = _EXPORTS[program](self.t, found.rows)
            self.visit.download(f"busstur-{found.code}-{program}.csv", content)

    def is_live(self) -> bool:
        return True

    def content(self) -> h.Node:
        found = self.found
        if found is None:
            return self.without_class()
        if self.preview and self.preview.class_code == found.code:
            accept = self.tap(self.add_sheet, self.preview)
            return self.preview.render(self, accept, self.tap(self.close_spreadsheet))
        return h.div(".split.school-results", {"data-groups": str(len(found.groups))})[
            h.div(".stack")[
                self.class_chart(found),
                self._groups(found) if found.rows or self.removed else None,
                self._test_link(found),
            ],
            h.div(".stack.no-print")[
                self._code_form(found), self._totals_form(found), self._files(found)
            ],
        ]

    def _test_link(self, found: SchoolClass) -> h.Node:
        t, visit, scores = self.t, self.visit, class_scores(found)
        if not visit.address or not scores:
            return None
        path = lesson_link(TOTALS_LESSON, t.language)
        query = visit.query_string({"class": found.code, "totals": totals_text(scores)})
        shared = lesson_address(path, query, self.teacher.address, visit.address)
        return h.section(".panel.no-print")[
            h.h2[t("Skill or luck?")],
            h.p[
                t(
                    "Lesson {n} tests whether counting really helped. The link holds the class’s "
                    "totals as they are now, so share it when every group has handed in.",
                    n=TOTALS_LESSON,
                )
            ],
            h.div(".row")[
                h.a(".button.plain", href=path + query)[t("Open the lesson with these totals")],
                copy_button(t("Copy the pupils’ link"), shared, t("Copied")),
            ],
        ]

    def _code_form(self, found: SchoolClass) -> h.Node:
        t, sent = self.t, self.submit(self.add_code, found.code)
        focus = {"data-focus": self.last_form == "code"}
        return panel(
            t("From a group’s screen"),
            form(".field-row", sent, {"data-id": f"code-{self.uses['code']}"})[
                number_field(t("Result code"), focus, name="code", placeholder="000 000 000"),
                send_button(t("Add the code")),
            ],
        )

    def _totals_form(self, found: SchoolClass) -> h.Node:
        t, taken, sent = self.t, found.groups, self.submit(self.add_totals, found.code)
        free = next(label for label in map(str, count(1)) if label not in taken)
        last = self.number_in_query("trials", range(1, MAX_TRIALS + 1), TRIALS)
        focus = {"data-focus": self.last_form == "totals"}
        use = {"data-id": f"totals-{self.uses['totals']}"}
        return panel(
            t("Totals, as from a real deck"),
            form(".field-pairs", sent, ENTER_MOVES_ON, use)[
                text_field(t("Group"), name="group", value=free, maxlength=MAX_LABEL),
                number_field(t("Trials of each"), name="trials", value=str(last)),
                number_field(t("Right by guessing"), focus, name="guess"),
                number_field(t("Right by counting"), name="counting"),
                send_button(t("Add the totals"), "plain"),
            ],
        )

    def _files(self, found: SchoolClass) -> h.Node:
        t = self.t
        return panel(
            t("Spreadsheets"),
            h.p(".muted")[
                t(
                    "A sheet needs the columns group, strategy, trials and right, or group, trials "
                    "and one for each strategy."
                )
            ],
            h.div(".row")[
                file_button(
                    t("Upload Excel or CSV"), self.upload(self.open_spreadsheet, found.code)
                ),
                button(t("Download a sheet to fill in"), self.setting(self.export, "blank")),
                button(t("Export for Excel"), self.setting(self.export, "excel")),
                button(t("Export for GeoGebra"), self.setting(self.export, "geogebra")),
            ],
        )

    def _groups(self, found: SchoolClass) -> h.Node:
        t, strategies = self.t, list(totals(found.rows))
        heading: list[h.Node] = [t("Group"), *(words.strategy_name(t, s) for s in strategies)]
        rows = [[*heading, h.span(".unseen")[t("Remove")]]]
        for label, scores in found.groups.items():
            cells = [results.score_text(t, scores[s]) if s in scores else "–" for s in strategies]
            name = {"aria-label": t("Remove group {label}", label=label)}
            remove = button("✕", {**self.tap(self.remove, found.code, label), **name}, "quiet")
            rows.append([label, *cells, remove])
        warning = t(
            "Delete every result in class {code}? The link goes on working.", code=found.label
        )
        return h.section(".panel.school-groups")[
            h.h2[t("The groups")],
            data_table(rows, t("The groups")),
            h.div(".row.no-print")[
                [
                    button(
                        t("Put back group {label}", label=label),
                        self.tap(self.put_back, found.code, removal),
                    )
                    for removal, removed in self.removed.items()
                    for label in removed.groups
                    if removed.code == found.code
                ],
                self.risky(t("Reset the results"), warning, self.reset, found.code),
            ],
        ]
