"""What a lesson shows as answered. It lives in the store alone, so every widget sees the same."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, LANGUAGES, Language, mark, pick_language
from busstur.school.exercises.marking import Exercise
from busstur.school.outlines import Poll, PythonTask, outline
from busstur.school.set_tasks import lesson_task_name, verdict_of
from busstur.school.syllabus import LESSONS
from busstur.school.tries import MAX_TEXT, RIGHT, SEEN, Try
from busstur.ui.kit.people import LESSON_PREFIX, TYPED_PREFIX
from busstur.ui.kit.store import Store

# The 1 is the version of what is stored under it: plain text, as the pupil chose or typed it.
STORE_PREFIX = f"{LESSON_PREFIX}1."
# The notes on a prediction whose answer has been seen, and on code that has passed its check.
CHECKED, SOLVED = "checked", "solved"
NOT_CHECKED = mark("This answer has not been checked yet.")
_CODE_LANGUAGE = re.compile(rf"(?<=\.code\.)(?:{'|'.join(LANGUAGES)})\.")


@dataclass(frozen=True)
class SavedAnswer:
    """One answer, with a note on it. A removed answer can be put back until another is given."""

    store: Store
    key: str

    @property
    def answer(self) -> str | None:
        return self.store.get(self.key)

    @property
    def note(self) -> str | None:
        return None if self.answer is None else self.store.get(f"{self.key}.note")

    @property
    def task(self) -> str:
        """The name that its tries are logged under."""
        return _CODE_LANGUAGE.sub("", self.key.removeprefix(STORE_PREFIX))

    @property
    def is_removed(self) -> bool:
        return self.answer is None and self.store.get(f"{self.key}.removed") is not None

    def give(self, answer: str, note: str | None = None) -> None:
        self._write({"": answer, ".note": note, ".removed": None})

    def add_note(self, note: str) -> None:
        if self.answer is not None:
            self._write({".note": note})

    def remove(self) -> None:
        if self.answer is not None:
            self._write({".removed": self.answer, "": None})

    def put_back(self) -> None:
        if self.is_removed:
            self._write({"": self.store.get(f"{self.key}.removed"), ".removed": None})

    def _write(self, texts: dict[str, str | None]) -> None:
        for ending, text in texts.items():
            if text != self.store.get(self.key + ending):
                self.store.set(self.key + ending, text)


def code_key(prefix: str, language: str, cell: str) -> str:
    """The storage key of a cell's code: one for each language, as the function names differ."""
    return f"{prefix}code.{language}.{cell}"


def keeps_typed(task: str) -> dict[str, str]:
    """The attributes that make the browser store what is typed in a task's form."""
    return {"data-typed": TYPED_PREFIX + task}


def unchecked(store: Store, task: str, answer: str | None) -> str:
    """What was left standing in a task's box, if it is not the answer."""
    typed = (store.get(TYPED_PREFIX + task) or "").strip()
    return "" if typed == answer else typed


def typed_in(text: str, note: str | None) -> Language:
    """An answer's language. With no note, one in which its comma or point is a decimal sign."""
    return pick_language([note or ""]) or ("nb" if "," in text else "en")


def answered_tasks(store: Store) -> set[str]:
    return {saved.task for saved in _saved_under(store, STORE_PREFIX)}


def unlogged_tries(store: Store, task: str) -> list[Try]:
    """An answer that was stored with no log, as a try that is earlier than any other."""
    asked = _asked(task)
    for language in LANGUAGES if asked else ():
        key = _key_of(task, language)
        text, note = store.get(key) or store.get(f"{key}.removed"), store.get(f"{key}.note")
        if not text or len(text) > MAX_TEXT:
            continue
        match asked:
            case Exercise():
                with suppress(InputError):
                    marked = asked.mark(ENGLISH, text, typed_in(text, note))
                    return [Try(1, text, typed_in(text, note), verdict_of(marked))]
            case Poll() if text in asked.options:
                return [Try(1, text, "en"), Try(2, text, "en", SEEN)][: 1 + (note == CHECKED)]
            # Other code may never have been run.
            case PythonTask() if note == SOLVED:
                return [Try(1, text, language, RIGHT)]
    return []


def show_in_lesson(store: Store, task: str, latest: Try, before: Sequence[Try]) -> None:
    """Make a try from elsewhere the lesson's answer. Code that has not been run here stays."""
    saved = SavedAnswer(store, _key_of(task, latest.language))
    match _asked(task):
        case Exercise():
            saved.give(latest.text, latest.language)
        case Poll():
            saved.give(latest.text, CHECKED if latest.verdict == SEEN else None)
        case PythonTask(check=check) if saved.answer in (None, *(each.text for each in before)):
            saved.give(latest.text, SOLVED if check and latest.verdict == RIGHT else None)


def _key_of(task: str, language: Language) -> str:
    return STORE_PREFIX + task.replace(".code.", f".code.{language}.")


@lru_cache(maxsize=512)
def _asked(task: str) -> Exercise | Poll | PythonTask | None:
    for lesson in LESSONS:
        if task.startswith(lesson_task_name(lesson.number, "")):
            asks = (asked for part in outline(lesson.number, "en") for asked in part.asks)
            return next((a for a in asks if lesson_task_name(lesson.number, a.name) == task), None)
    return None


def _saved_under(store: Store, prefix: str) -> list[SavedAnswer]:
    stored = store.under(prefix)
    keys = {key.removesuffix(".note").removesuffix(".removed") for key in stored}
    return [SavedAnswer(store, key) for key in sorted(keys)]
