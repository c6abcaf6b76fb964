"""The house rules that are lists: the questions with their stakes or prizes, and the worths."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from busstur.base.errors import whole_number
from busstur.base.i18n import mark
from busstur.rules import PRESETS, RowBus
from busstur.rules.description import PRIZES, STAKES
from busstur.rules.questions import Question
from busstur.ui.game.rule_changes import change_rule
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, toggle
from busstur.ui.kit.fields import text_box
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_parts import LABELS, played_options
from busstur.ui.kit.visit import Visit

# A list of numbers has a box for each, as a phone's number pad has no comma.
_NUMBERS = {
    "stakes": (mark("The stake for question {n}"), STAKES),
    "prizes": (mark("The prize for question {n}"), PRIZES),
    "worths": (mark("The worth of the pyramid’s row {n}"), STAKES),
}


def _numbers(visit: Visit, option: str) -> Any:
    return played_options(visit.rules)[option]


def _set_number(visit: Visit, option: str, place: int, typed: str) -> None:
    (label, allowed), numbers = _NUMBERS[option], _numbers(visit, option)
    numbers[place] = whole_number(typed, allowed, visit.t(label, n=place + 1))
    change_rule(visit, option, numbers)


def number_boxes(page: Page, option: str) -> list[h.VoidElement]:
    boxes = []
    for place, number in enumerate(_numbers(page.visit, option)):
        label = page.t(_NUMBERS[option][0], n=place + 1)
        typed = {**page.change(_set_number, page.visit, option, place), "value": str(number)}
        boxes.append(text_box(label, typed, class_="game-number", inputmode="numeric"))
    return boxes


class QuestionList(Page):
    """The editor of `questions` or of `bus-questions`."""

    def __init__(self, visit: Visit, option: str) -> None:
        super().__init__(visit)
        self.option = option
        # A question that is removed takes the focus with it, and the next drawing gives it a place.
        self._lost_focus = False

    @property
    def asked(self) -> list[Question]:
        rules = self.visit.rules
        if self.option == "bus-questions" and isinstance(rules.bus, RowBus):
            return list(rules.bus.questions)
        return list(rules.questions.asked)

    def ask(self, questions: Sequence[Question], removed: int | None = None) -> None:
        change_rule(self.visit, self.option, questions, removed=removed)

    def add(self, question: Question) -> None:
        self.ask([*self.asked, question])

    def remove(self, place: int) -> None:
        self.ask(self.asked[:place] + self.asked[place + 1 :], place)
        self._lost_focus = True

    def swap(self, place: int, other: int) -> None:
        asked = self.asked
        asked[place], asked[other] = asked[other], asked[place]
        self.ask(asked)

    def render(self) -> h.Node:
        t, rules, label = self.t, self.visit.rules, self.t(LABELS[self.option])
        is_of_hands = self.option == "questions"
        beside = "prizes" if rules.game == "ladder" else "stakes"
        boxes = number_boxes(self, beside) if is_of_hands and self.asked else []
        rows = [self._row(place, boxes[place : place + 1]) for place in range(len(self.asked))]
        return h.div(".game-list", {"aria-label": label}, role="group")[
            h.p(".label", {"aria-hidden": "true"})[
                h.span[label], h.span[t(LABELS[beside])] if boxes else None
            ],
            h.ol[rows] if rows else None,
            h.div(".options")[
                self._additions(),
                self._no_questions() if is_of_hands and rules.game == "full" else None,
            ],
        ]

    def _row(self, place: int, box: h.Node) -> h.Element:
        t, asked, question = self.t, self.asked, self.asked[place]
        fields = {"n": place + 1, "question": words.question_text(t, question)}
        # The first goes down instead, so the button that has the focus is never switched off.
        arrow, other, move = "↑", place - 1, t("Move up number {n}: {question}", **fields)
        if not place:
            arrow, other, move = "↓", 1, t("Move down number {n}: {question}", **fields)
        swap = {**self.tap(self.swap, place, other), "aria-label": move}
        remove = t("Remove number {n}: {question}", **fields)
        return h.li({"data-id": f"{question}-{asked[:place].count(question)}-of-{len(asked)}"})[
            h.span[f"{place + 1}. {fields['question']}"],
            box,
            button(arrow, swap, "quiet", disabled=len(asked) == 1),
            button("✕", {**self.tap(self.remove, place), "aria-label": remove}, "quiet"),
        ]

    def _additions(self) -> h.Node:
        t, focus, self._lost_focus = self.t, self._lost_focus, False
        names = {question: words.question_text(t, question) for question in Question}
        return [
            button(
                f"+ {name}",
                {**self.tap(self.add, question), "aria-label": t("Add: {n}", n=name)},
                focus=focus and not place,
            )
            for place, (question, name) in enumerate(names.items())
        ]

    def _no_questions(self) -> h.Element:
        flipped = () if self.asked else PRESETS[self.visit.rules.preset].questions.asked
        return toggle(self.t("No questions"), not self.asked, self.setting(self.ask, flipped))
