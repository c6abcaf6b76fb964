"""The slips that give each pupil a number and a code, and the teacher's list of who is who."""

from dataclasses import replace

import htpy as h

from busstur.base.errors import whole_number
from busstur.base.i18n import Translator, mark
from busstur.base.pupil_codes import PUPILS, pupil_code
from busstur.school.classes import SchoolClass
from busstur.school.scores import read_count
from busstur.ui.kit.controls import button, print_button
from busstur.ui.kit.fields import number_field
from busstur.ui.kit.visit import Visit
from busstur.ui.school.marks.marks_page import SetWorkPage
from busstur.ui.school.paper import paper

_SLIPS_A_PAGE = 18
_HOW_MANY = mark("Number of pupils")


class Slips(SetWorkPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # Never in the address: after a reload or Back, this screen may be on the wall.
        self.shown = False

    def show(self, shown: bool) -> None:
        self.shown = shown

    def set_pupils(self, code: str, typed: str) -> None:
        pupils = whole_number(read_count(typed, _HOW_MANY), PUPILS, self.t(_HOW_MANY))
        self.teacher.change(code, lambda old: replace(old, pupils=pupils))

    def for_class(self, found: SchoolClass) -> h.Node:
        t = self.t
        binding = self.change(self.set_pupils, found.code)
        box = number_field(t(_HOW_MANY), binding, steps=PUPILS, name="pupils", value=found.pupils)
        switch = {**self.tap(self.show, not self.shown), "data-secret": ""}
        return [
            self.way_back(),
            h.p(".no-print")[
                t(
                    "Print the slips on one side of the paper, cut them, and write down who gets "
                    "which number. They hold for all the class’s work, and a new print has the "
                    "same codes."
                )
            ],
            h.div(".school-tools.no-print")[
                box,
                h.div[button(t("Hide the codes") if self.shown else t("Show the codes"), switch)],
                print_button(t("Print")) if self.shown else None,
            ],
            h.div(".school-papers", lang=found.language)[self._papers(found)]
            if self.shown
            else h.p(".school-empty")[
                t("The codes are hidden. Turn off the projector before you show and print them.")
            ],
        ]

    def _papers(self, found: SchoolClass) -> h.Node:
        t, numbers = Translator(found.language), range(1, found.pupils + 1)
        whose, link = t("Class {code}", code=found.label), self.teacher.link(found)
        # With no server the link is too long to type, and another for each piece of work.
        where = link.address if link.live else t("Open the link that your teacher gives you.")
        slips = [self._slip(t, found.code, number, where) for number in numbers]
        return [
            [
                paper(t("Slips"), whose, h.ul(".slips")[slips[first : first + _SLIPS_A_PAGE]])
                for first in range(0, len(slips), _SLIPS_A_PAGE)
            ],
            paper(
                t("Who is who"),
                whose,
                h.p[t("For the teacher alone. The names stay on this paper: Busstur has none.")],
                h.ul(".slips-names")[[h.li[number] for number in numbers]],
            ),
        ]

    def _slip(self, t: Translator, class_code: str, number: int, where: str) -> h.Element:
        code = pupil_code(self.teacher.secret(class_code), class_code, number)
        facts = {t("Pupil number"): str(number), t("Your code"): code.printed}
        return h.li[
            h.dl[[h.div[h.dt[name], h.dd[value]] for name, value in facts.items()]],
            h.p[where],
            h.p[t("Class code"), ": ", h.b[class_code]],
            h.p[t("Keep the slip, and show it to no one.")],
        ]
