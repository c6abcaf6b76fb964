"""One generated exercise after another. The address holds the exercise and the count."""

import htpy as h

from busstur.school.exercises.marking import Exercise, Marked
from busstur.school.exercises.topics import LEVEL_NAMES, LEVELS, TOPICS, generate
from busstur.school.syllabus import LESSON_BY_NUMBER, lesson_link
from busstur.ui.kit.controls import button, dropdown, field
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import stats
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.visit import Visit
from busstur.ui.school.exercise_view import Reply, exercise_form, reply_to

_NUMBERS = range(10**9)
# How an exercise stands: not begun, right at once, right after help, or not solved.
_NEW, _RIGHT, _HELPED, _OPEN = "", "r", "h", "o"
# So many in a row lead to a suggestion of a harder level, and of an easier one.
_EASY_RUN, _HARD_RUN = 5, 3
# `n` exercises are left behind. `last` has how the latest stood, and `now` how this one does.
_COUNT = "series", "n", _RIGHT, _HELPED, "last", "now"


class Practice(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._clear()

    def _clear(self) -> None:
        self.answer, self.misses, self.hints = "", 0, 0
        self.reply: Reply | None = None

    @property
    def topic(self) -> str:
        return in_address(self, "topic", TOPICS, next(iter(TOPICS)))

    @property
    def level(self) -> int:
        return self.number_in_query("level", LEVELS, LEVELS[0])

    @property
    def standing(self) -> str:
        return in_address(self, "now", (_RIGHT, _HELPED, _OPEN), _NEW)

    @property
    def _is_solved(self) -> bool:
        return self.standing in (_RIGHT, _HELPED)

    def _number(self, name: str) -> int:
        return self.number_in_query(name, _NUMBERS, 0)

    def _exercise(self, place: int) -> Exercise:
        # Only a number is taken from the address, so it can name no homework, worksheet or test.
        series = f"practice {self._number('series')}"
        return generate(self.t, self.topic, self.level, series, place)

    @property
    def exercise(self) -> Exercise:
        return self._exercise(self._number("n"))

    def start(self, topic: str, level: int) -> None:
        if (topic, level) != (self.topic, self.level):
            for name in _COUNT:
                self.visit.query.pop(name, None)
            self.visit.query |= {"topic": topic, "level": str(level)}
            self._clear()

    def set_topic(self, topic: str) -> None:
        self.start(topic, self.level)

    def check(self, fields: dict[str, str]) -> None:
        text = fields.get("answer", "").strip()
        self.reply = reply_to(self.visit, self.exercise, text)
        self.answer = text
        if not isinstance(self.reply, Marked) or self._is_solved:
            return
        if self.reply.right:
            self.remember("now", _HELPED if self.standing else _RIGHT)
            self.remember(self.standing, self._number(self.standing) + 1)
        else:
            self.misses += 1
            self.hints = max(self.hints, int(self.reply.comment == self.exercise.hint))
            self.remember("now", _OPEN)

    def ask_for_help(self) -> None:
        """The hint first, and then the solution."""
        self.hints += 1
        self.remember("now", _OPEN)
        self.visit.announce(self.exercise.hint if self.hints == 1 else self.exercise.solution)

    def go_on(self) -> None:
        self.remember("last", self._latest())
        self.remember("n", self._number("n") + 1)
        self.visit.query.pop("now", None)
        self._clear()

    def _latest(self) -> str:
        return (self.visit.query.get("last", "") + self.standing)[-_EASY_RUN:]

    def render(self) -> h.Node:
        t = self.t
        if not self._number("series"):
            self.remember("series", self.visit.rng.randrange(1, _NUMBERS.stop))
        exercise, place = self.exercise, self._number("n")
        identity = f"{self._number('series')}-{place}"
        topics = {name: f"{topic.lesson}. {t(topic.title)}" for name, topic in TOPICS.items()}
        levels = {level: t(LEVEL_NAMES[level]) for level in LEVELS}
        return h.div(".stack.practice")[
            h.h2[t("Practise a topic")],
            h.div(".lesson-choices")[
                field(t("Topic"), dropdown(topics, self.topic, self.change(self.set_topic))),
                self.picker(t("Level"), levels, self.level, self.start, self.topic),
            ],
            exercise_form(
                t,
                exercise,
                self.submit(self.check),
                number=place + 1,
                answer=self.answer,
                reply=self.reply,
                tried_again=self.misses > 1 and self.hints < 2,
                box_id=f"answer-{identity}",
                focus=not self.hints,
            ),
            self._help(exercise),
            # Made anew with each exercise, which sends the focus to its box.
            h.div(".row", {"data-id": f"onward-{identity}"})[self._buttons()],
            self._suggestion(),
            stats(
                (t("Right at once"), t.number(self._number(_RIGHT))),
                (t("Right after help"), t.number(self._number(_HELPED))),
                (t("Not solved"), t.number(self._unsolved())),
            ),
            self._lesson_link(),
        ]

    def _unsolved(self) -> int:
        done = self._number("n") + self._is_solved
        return max(0, done - self._number(_RIGHT) - self._number(_HELPED))

    def _help(self, exercise: Exercise) -> h.Node:
        if self._is_solved:
            return None
        helps = [(self.t("Hint"), exercise.hint), (self.t("Solution"), exercise.solution)]
        said = self.reply.comment if isinstance(self.reply, Marked) else ""
        return [
            h.p(".lesson-rules")[h.strong[f"{name}: "], text]
            for name, text in helps[: self.hints]
            if text != said
        ]

    def _buttons(self) -> h.Node:
        t, solved = self.t, self._is_solved
        onward = button(
            t("Next exercise") if solved or self.standing else t("Skip this one"),
            {**self.tap(self.go_on), "data-id": "next"},
            "primary" if solved else "plain",
            focus=self.hints > 1,
        )
        # After a second miss, the exercise itself offers the solution.
        if solved or self.hints > 1 or self.misses > 1:
            return onward
        label = t("Show the solution") if self.hints else t("Give me a hint")
        return [button(label, self.tap(self.ask_for_help)), onward]

    def _suggestion(self) -> h.Node:
        t, topic, level, latest = self.t, self.topic, self.level, self._latest()
        # One that is still being worked on says nothing yet.
        if self.standing == _OPEN:
            latest = latest[:-1]
        later = list(TOPICS)[list(TOPICS).index(topic) + 1 :]
        going_well = t("{n} in a row, right at once. Ready for more?", n=_EASY_RUN)
        if latest == _RIGHT * _EASY_RUN and level + 1 in LEVELS:
            return self._offer(going_well, t("Try the next level"), topic, level + 1)
        if latest == _RIGHT * _EASY_RUN and later:
            return self._offer(going_well, t("Try the next topic"), later[0], LEVELS[0])
        if len(latest) < _HARD_RUN or _RIGHT in latest[-_HARD_RUN:]:
            return None
        if level - 1 in LEVELS:
            text = t("These are hard. A few easier ones may help.")
            return self._offer(text, t("Try the level below"), topic, level - 1)
        return h.p(".lesson-rules")[t("These are hard. The lesson explains them step by step.")]

    def _offer(self, text: str, label: str, topic: str, level: int) -> h.Node:
        return h.div(".row.lesson-spread.lesson-rules")[
            h.p[text], button(label, self.tap(self.start, topic, level))
        ]

    def _lesson_link(self) -> h.Node:
        t, lesson = self.t, LESSON_BY_NUMBER[TOPICS[self.topic].lesson]
        if not self.visit.address:
            return None
        href = lesson_link(lesson.number, t.language) + self.visit.href("").rstrip("?")
        return h.p[h.a(href=href)[t("Go to the lesson: {title}", title=t(lesson.title))]]
