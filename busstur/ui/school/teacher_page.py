"""The teacher's first page: the unit in four steps, and the class link."""

from dataclasses import replace
from urllib.parse import parse_qs

import htpy as h

from busstur.base.hosting import on_site
from busstur.base.i18n import LANGUAGES, mark
from busstur.school.classes import SchoolClass, read_name
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, copy_button
from busstur.ui.kit.fields import form, send_button, text_field
from busstur.ui.kit.panels import link_button
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.invitation import invitation
from busstur.ui.school.lesson_rules import lesson_rules_note
from busstur.ui.school.teachers_classes import ClassLink

# The form for a new class counts as a question, so it and a confirmation close each other.
_NEW_CLASS = "new"
_STEPS = {
    "weeks": (
        mark("The three weeks"),
        mark("Period by period, with a one-page plan for each lesson."),
    ),
    "projector": (
        mark("Can you beat chance?"),
        mark("Open with a vote on the projector, and an experiment for the whole class."),
    ),
    "set-work": (
        mark("Set work"),
        mark("One link for class or homework, and you see who understood what."),
    ),
    "worksheets": (
        mark("Worksheets and the test"),
        mark("A4 sheets in as many versions as you like, with answer keys."),
    ),
}


class Teacher(TeacherPage):
    def choose(self, code: str) -> None:
        self.confirmation.cancel()
        self.teacher.choose(code)

    def reopen(self, fields: dict[str, str]) -> None:
        """Open a class from a pasted private link, whose address may no longer be this server's."""
        query = fields.get("link", "").strip().partition("?")[2]
        self.teacher.admit(parse_qs(query).get("key", [""])[0])
        self.confirmation.cancel()

    def delete_class(self, code: str) -> None:
        label = self.teacher.label(code)
        self.teacher.delete(code)
        self.visit.tell(self.t("Class {code} has been deleted.", code=label))

    def rename(self, code: str, typed: str) -> None:
        name = read_name(typed)
        self.teacher.change(code, lambda old: replace(old, name=name))

    def content(self) -> h.Node:
        t, found = self.t, self.found
        steps = [
            h.li[h.a(self.tab(name))[h.strong[t(title)], h.span[t(text)]]]
            for name, (title, text) in _STEPS.items()
        ]
        chosen = self._class(found) if found else self.without_class()
        return h.div(".split")[
            h.div(".stack")[
                h.div(".school-hero")[
                    h.h2[t("Three weeks of probability")],
                    h.p[t("From the first card to the test, for lower and upper secondary.")],
                ],
                h.ol(".school-steps")[steps],
            ],
            h.div(".stack")[
                self.class_starter() if self.confirmation.asking == _NEW_CLASS else chosen,
                self._own_classes(found),
                self._reopener() if self.teacher.on_server else None,
            ],
        ]

    def _own_classes(self, found: SchoolClass | None) -> h.Node:
        t, teacher = self.t, self.teacher
        if not teacher.codes:
            return None
        codes = teacher.labels()
        chosen = "" if self.confirmation.asking == _NEW_CLASS else teacher.code
        warning = t(
            "Delete class {code}, with its set work and all answers and results? You can no "
            "longer take in its pupils’ work, or open the keys to its sheets and tests.",
            code=codes.get(teacher.code, teacher.code),
        )
        return h.section(".panel.no-print", {"data-id": "classes"})[
            self.picker(t("Your classes"), codes, chosen, self.choose),
            h.div({"data-id": found.code})[
                self.name_field(found.name, self.change(self.rename, found.code))
            ]
            if found and chosen
            else None,
            self._private_link() if found and teacher.on_server else None,
            h.div(".row")[
                button(t("New class"), self.tap(self.confirmation.ask, _NEW_CLASS)),
                self.risky(t("Delete the class"), warning, self.delete_class, teacher.code)
                if teacher.code in codes
                else None,
            ],
        ]

    def _reopener(self) -> h.Node:
        t = self.t
        return h.details(".no-print", {"data-id": f"reopen-{self.teacher.code}"})[
            h.summary[t("Open a class that you made elsewhere")],
            form(".field-row", self.submit(self.reopen))[
                text_field(t("Your private link"), name="link"),
                send_button(t("Open the class"), "plain"),
            ],
        ]

    def _private_link(self) -> h.Node:
        t = self.t
        link = self.visit.link("results", key=self.teacher.key(self.teacher.code))
        return [
            h.p(".muted")[
                t(
                    "Only this browser and your private link can see the groups, reset or delete. "
                    "Keep the link somewhere safe, away from pupils."
                )
            ],
            h.div(".row")[copy_button(t("Copy my private link"), link, t("Copied"))],
        ]

    def _class(self, found: SchoolClass) -> h.Node:
        t, teacher, link = self.t, self.teacher, self.teacher.link(found)
        fixed = [
            LANGUAGES[found.language],
            words.rule_set_name(t, found.rules.preset),
            words.ace_rule(t, found.rules.ace),
            t(LESSON_BY_NUMBER[found.lesson].title),
        ]
        elsewhere = t("If pupils cannot connect, try another address")
        addresses = {address: address for address in teacher.addresses}
        focus = {"data-focus": not self.confirmation.asking}
        return h.section(".panel", {"data-id": "class"})[
            h.h2(focus, tabindex="-1")[self.class_title(found)],
            h.div(".row")[[h.span(".tag")[each] for each in fixed]],
            invitation(t, found.code, link.address, scannable=link.shared),
            h.p(".muted")[self._route(link)],
            lesson_rules_note(t, found.rules),
            self.picker(elsewhere, addresses, teacher.address, teacher.use_address)
            if len(addresses) > 1
            else None,
            h.div(".row.no-print")[
                copy_button(t("Copy the pupils’ link"), link.address, t("Copied"))
                if link.address
                else None,
                link_button(
                    t("Show on the projector"), self.tab("projector", view="link"), "primary"
                ),
            ],
        ]

    def _route(self, link: ClassLink) -> str:
        t = self.t
        if link.live:
            return t("Pupils must be on the same network as this computer. Results arrive live.")
        if link.shared:
            return t(
                "Each group ends with a result code, which you type in under Class results. "
                "The results are kept in this browser."
            )
        if on_site():
            return t(
                "Other computers cannot open this address. Publish the site, and make the class "
                "there."
            )
        return t(
            "Other computers cannot reach this one. To let the class in, start the app with "
            "“busstur serve --host 0.0.0.0”. Or collect result codes from pupils who run Busstur "
            "themselves, or totals from real decks."
        )
