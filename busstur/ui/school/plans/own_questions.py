"""A teacher's own questions: the list, and the form that adds or changes one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from busstur.base.errors import InputError
from busstur.base.i18n import Translator
from busstur.numbers import NoNumberError, read_key
from busstur.rules.records import RecordFormat
from busstur.school.work import MAX_ANSWER, MAX_QUESTION, MAX_QUESTIONS, OwnQuestion
from busstur.ui.kit.controls import button
from busstur.ui.kit.fields import form, send_button, text_area, text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import DRAFT_PREFIX
from busstur.ui.kit.visit import Visit

Questions = tuple[OwnQuestion, ...]


@dataclass(frozen=True)
class _Unfinished:
    """What is typed in the form but not yet added."""

    question: str = ""
    answer: str = ""
    # Questions are known by their words, since another tab may change the list.
    changing: OwnQuestion | None = None


_UNFINISHED = RecordFormat(_Unfinished, version=None)


def read_question(text: str, answer: str) -> OwnQuestion:
    text, answer = " ".join(text.split()), " ".join(answer.split())
    if not text:
        raise InputError("Write the question first.")
    if not answer:
        raise InputError("Write the answer too: a number, or a few words.")
    if len(text) > MAX_QUESTION:
        raise InputError(
            "The question has {n} characters, and the limit is {limit}.",
            n=len(text),
            limit=MAX_QUESTION,
        )
    if len(answer) > MAX_ANSWER:
        raise InputError(
            "The answer has {n} characters, and the limit is {limit}.",
            n=len(answer),
            limit=MAX_ANSWER,
        )
    return OwnQuestion(text, answer)


def _marking(t: Translator, answer: str) -> str:
    """How the key was read, so that the teacher sees what it will take."""
    as_words = t("Marked as words: you read the answers that differ.")
    try:
        key = read_key(answer, t.language)
    except InputError as error:
        return as_words if isinstance(error, NoNumberError) else f"{as_words} {error.say(t)}"
    if key.margin:
        point = t.number(0, 1)[1]
        ends = key.value - key.margin, key.value + key.margin
        low, high = (f"{float(end):.12g}".replace(".", point) for end in ends)
        return t("Marked as a number: anything from {low} to {high} is right.", low=low, high=high)
    if key.may_be_rounded and key.value.denominator > 1:
        return t(
            "Marked as a number: right if exact, or rounded to two significant digits or more."
        )
    return t("Marked as a number: only this value is right, in any form.")


class QuestionEditor(Page):
    """A part of a page. The questions are kept by its owner, and reached with `get` and `put`.

    What is typed but not yet added is stored under `name`.
    """

    def __init__(
        self,
        visit: Visit,
        name: str,
        get: Callable[[], Questions],
        put: Callable[[Questions], object],
    ) -> None:
        super().__init__(visit)
        self._key, self._get, self._put = f"{DRAFT_PREFIX}question.{name}", get, put
        self._typed = _UNFINISHED.read_or_none(visit.store.get(self._key)) or _Unfinished()
        self._forms_done = 0

    @property
    def is_unfinished(self) -> bool:
        return bool((self._typed.question + self._typed.answer).strip())

    def _keep(self, typed: _Unfinished) -> None:
        self._typed = typed
        self.visit.store.set(self._key, _UNFINISHED.write(typed) if self.is_unfinished else None)

    def open(self, question: OwnQuestion | None) -> None:
        self._keep(_Unfinished(*question, question) if question else _Unfinished())
        self._forms_done += 1

    def note(self, _form: int, name: str, text: str) -> None:
        """Each form has a number, so that text which arrives late never lands in the next form."""
        typed = self._typed
        self._keep(
            replace(typed, answer=text) if name == "answer" else replace(typed, question=text)
        )

    def finish(self) -> None:
        """Add what is typed, if anything is, so that it is not left behind."""
        if self.is_unfinished:
            self.save({"question": self._typed.question, "answer": self._typed.answer})

    def begin_change(self, question: OwnQuestion) -> None:
        self.finish()
        self.open(question)

    def save(self, fields: dict[str, str]) -> None:
        new = read_question(fields.get("question", ""), fields.get("answer", ""))
        questions, old = self._get(), self._typed.changing
        if any(each.text == new.text for each in questions if each != old):
            raise InputError("You already have that question.")
        if old and old in questions:
            self._swap(old, new)
            said = self.t("The question has been changed.")
            self.visit.tell(said, undo=lambda: self._swap(new, old))
        else:
            self._insert(len(questions), new)
            self.visit.tell(self.t("The question has been added."), undo=lambda: self._swap(new))
        self.open(None)

    def remove(self, question: OwnQuestion) -> None:
        if question in (questions := self._get()):
            self._swap(question)
            self.visit.tell(
                self.t("The question has been removed."),
                undo=lambda: self._insert(questions.index(question), question),
            )

    def _insert(self, place: int, question: OwnQuestion) -> None:
        questions = self._get()
        if len(questions) >= MAX_QUESTIONS:
            raise InputError("There is room for {n} questions. Remove one first.", n=MAX_QUESTIONS)
        if question not in questions:
            self._put((*questions[:place], question, *questions[place:]))

    def _swap(self, old: OwnQuestion, *new: OwnQuestion) -> None:
        self._put(tuple(kept for each in self._get() for kept in (new if each == old else [each])))

    def render(self) -> h.Node:
        questions = self._get()
        is_in_use = self._typed.changing or self.is_unfinished
        is_full = len(questions) >= MAX_QUESTIONS and not is_in_use
        full = self.t("There is room for {n} questions. Remove one first.", n=MAX_QUESTIONS)
        return h.div(".stack.own-questions")[
            h.ol[map(self._listed, questions)] if questions else None,
            h.p(".muted", {"data-focus": True}, tabindex="-1")[full] if is_full else self._form(),
        ]

    def _listed(self, question: OwnQuestion) -> h.Element:
        t = self.t

        def named(label: str) -> h.Node:
            return [label, h.span(".unseen")[f": {question.text}"]]

        return h.li[
            h.div[
                h.p[question.text],
                h.p[h.b[question.answer], " ", h.span(".muted")[_marking(t, question.answer)]],
            ],
            h.div(".row")[
                button(named(t("Change")), self.tap(self.begin_change, question), "quiet"),
                button(named(t("Remove")), self.tap(self.remove, question), "quiet"),
            ]
            if self._typed.changing is None
            else None,
        ]

    def _form(self) -> h.Element:
        t, typed, old = self.t, self._typed, self._typed.changing
        question, answer = (
            {**self.change(self.note, self._forms_done, name), "name": name}
            for name in ("question", "answer")
        )
        identity = {"data-id": f"own-question-{self._forms_done}"}
        focus = {"data-focus": self._forms_done > 0}
        return form(".stack", self.submit(self.save), identity)[
            text_area(t("Your question"), typed.question, question, focus, rows=2),
            h.div(".field-row")[
                text_field(t("Its answer: a number, or words"), answer, value=typed.answer),
                send_button(t("Save the question") if old else t("Add the question"), "plain"),
                button(t("Cancel"), self.tap(self.open, None), "quiet") if old else None,
            ],
            h.p(".muted")[t("A number is exact. To allow a margin, write it like 0.33 +- 0.01.")],
        ]
