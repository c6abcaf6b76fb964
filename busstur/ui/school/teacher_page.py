"""The teacher's first page: all that a first lesson takes, and then the classes and the rest."""

from dataclasses import replace
from urllib.parse import parse_qs

import htpy as h

from busstur.base import hosting
from busstur.base.i18n import LANGUAGES, mark
from busstur.school.classes import SchoolClass, read_name
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, copy_button, panel, print_button
from busstur.ui.kit.fields import form, send_button, text_field
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.invitation import invitation
from busstur.ui.school.lesson_rules import lesson_rules_note
from busstur.ui.school.paper import paper, rules_line
from busstur.ui.school.plans.experiment_plan import PLANS, experiment_timetable
from busstur.ui.school.projector_page import VIEWS
from busstur.ui.school.teachers_classes import pupils_query
from busstur.ui.school.worksheets.worksheet import experiment_page

# The form for a new class counts as a question, so it and a confirmation close each other.
_NEW_CLASS = "new"
_MINUTES = min(PLANS)
_LATER = {
    "weeks": (
        mark("The three weeks"),
        mark("Period by period, with a one-page plan for each lesson."),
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

    @property
    def is_reachable(self) -> bool:
        """Whether a class link opens on other computers."""
        return bool(self.teacher.address or hosting.own_server_link(""))

    def content(self) -> h.Node:
        t, found = self.t, self.found
        chosen = self._class(found) if found else self.without_class()
        about = t("Open with a vote on the projector, and an experiment for the whole class.")
        needs = t("Each pair needs a sheet, and a deck of cards or a computer.")
        return [
            h.div(".school-first")[
                h.div(".school-hero.no-print")[
                    h.h2[t("Tomorrow, {n} minutes", n=_MINUTES)],
                    h.p[f"{about} {needs}"],
                ],
                h.div(".stack.school-needs")[
                    None if self.is_reachable else self._unreachable(),
                    chosen if found else h.div(".stack.no-print")[chosen],
                    h.div(".row.no-print")[
                        print_button(t("Print the plan"), "plan"),
                        print_button(t("Print the pairs’ sheet"), "sheet"),
                    ],
                ],
                h.div(".school-script")[self.plans_withheld() or self._plan()],
                h.div(".stack.school-later.no-print")[
                    self._later(),
                    self._own_classes(found),
                    h.div({"data-id": "adding", "data-show": True})[self.class_starter()]
                    if found and self._is_adding
                    else None,
                    self._reopener() if self.teacher.on_server else None,
                ],
            ],
            h.div(".school-sheet")[experiment_page(t, self.rules, t("One for each pair"))],
        ]

    @property
    def _is_adding(self) -> bool:
        return self.confirmation.asking == _NEW_CLASS

    def _plan(self) -> h.Node:
        t = self.t

        def wall(view: str) -> h.Node:
            label = t("On the projector: {view}", view=t(VIEWS[view]))
            return h.a(self.tab("projector", view=view))[label]

        links: dict[str, h.Node] = {
            "vote": wall("vote"),
            "link": wall("link") if self.is_reachable else None,
            "chart": [h.a(self.tab("results"))[t("Class results")], wall("chart")],
        }
        rows = {view: h.p(".row.no-print")[each] for view, each in links.items() if each}
        return paper(
            t("Can you beat chance?"),
            t("Lesson plan, {n} minutes", n=_MINUTES),
            rules_line(t, self.rules),
            experiment_timetable(t, _MINUTES, self.rules, rows),
        )

    def _later(self) -> h.Node:
        t = self.t
        links = [
            h.li[h.a(self.tab(name))[t(title)], h.p(".muted")[t(text)]]
            for name, (title, text) in _LATER.items()
        ]
        about = t("From the first card to the test, for lower and upper secondary.")
        return panel(t("If you want more"), h.p[about], h.ul[links])

    def _unreachable(self) -> h.Node:
        t = self.t
        remedy = t(
            "To let them in, stop Busstur with Ctrl-C, and start it again with a command that "
            "ends in “busstur serve --host 0.0.0.0”."
        )
        if hosting.on_site():
            remedy = t("To let them in, publish the site, and make the class there.")
        decks = t(
            "Pupils cannot reach this computer, so use real decks. The projector works, and you "
            "type in the totals once you have started a class."
        )
        return h.div(".panel.no-print", {"data-id": "unreachable"})[h.p[h.b[decks]], h.p[remedy]]

    def _own_classes(self, found: SchoolClass | None) -> h.Node:
        t, teacher = self.t, self.teacher
        if not teacher.codes:
            return None
        codes = teacher.labels()
        chosen = "" if self._is_adding else teacher.code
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
            self._settings(found) if found and chosen else None,
            self._private_link() if found and teacher.on_server else None,
            h.div(".row", {"data-id": "class-actions"})[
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

    def _settings(self, found: SchoolClass) -> h.Node:
        t = self.t
        fixed = [
            LANGUAGES[found.language],
            words.rule_set_name(t, found.rules.preset),
            words.ace_rule(t, found.rules.ace),
            t(LESSON_BY_NUMBER[found.lesson].title),
        ]
        tags = h.div(".row")[[h.span(".tag")[each] for each in fixed]]
        return [tags, lesson_rules_note(t, found.rules)]

    def _class(self, found: SchoolClass) -> h.Node:
        t, teacher, link = self.t, self.teacher, self.teacher.link(found)
        elsewhere = t("If pupils cannot connect, try another address")
        addresses = {address: address for address in teacher.addresses}
        focus = {"data-focus": not self.confirmation.asking}
        return h.section(".panel" if link.shared else ".panel.no-print", {"data-id": "class"})[
            h.h2(focus, tabindex="-1")[self.class_title(found)],
            invitation(t, found.code, link.address if link.shared else "", scannable=True),
            h.p(".muted")[self._route(link.live)] if link.shared else None,
            h.div(".no-print")[
                self.picker(elsewhere, addresses, teacher.address, teacher.use_address)
            ]
            if len(addresses) > 1
            else None,
            h.div(".row.no-print")[
                copy_button(t("Copy the pupils’ link"), link.address, t("Copied"))
                if link.shared
                else None,
                h.a(".button.plain", href=pupils_query(found))[t("See it as pupils do")],
            ]
            if self.visit.address
            else None,
        ]

    def _route(self, is_live: bool) -> str:
        t = self.t
        if is_live:
            return t("Pupils must be on the same network as this computer. Results arrive live.")
        codes = t(
            "Each group ends with a result code, which you type in under Class results. "
            "The results are kept in this browser."
        )
        binder = t(
            "On Binder the link starts a copy for each pair, which can take minutes, so have real "
            "decks ready. Binder may forget your class overnight: make the link on the day."
        )
        return f"{binder} {codes}" if hosting.on_binder() else codes
