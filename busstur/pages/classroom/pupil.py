"""The page that a class link opens: today's lesson, and the group's experiment."""

import secrets
from dataclasses import replace

import htpy as h

from busstur.classroom import hosting
from busstur.classroom.codes import TRIALS, read_class_code, rules_of
from busstur.classroom.database import Database
from busstur.classroom.experiment import Experiment, read_experiment
from busstur.classroom.syllabus import LESSONS, lesson_path
from busstur.coach.hands import Answer
from busstur.errors import InputError
from busstur.i18n import Translator
from busstur.pages.page import Page
from busstur.pages.visit import STICKY, Notice, Visit
from busstur.present import words
from busstur.present.classroom import trials
from busstur.present.controls import button, field, panel
from busstur.present.reasons import call_counts, deck_grid
from busstur.present.table import call_buttons, question_table
from busstur.rules.questions import Call

_EXPERIMENT = "classroom.experiment."


class Pupil(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.code = ""
        # The server's database, if the class is in it.
        self.database: Database | None = None
        # In the address, so that a reload comes back to the table and not to the welcome.
        self.playing = "playing" in visit.query
        self.answer: Answer | None = None
        # A call that the group must count again before it may go on.
        self.refused: Call | None = None
        if typed := visit.query.get("class"):
            try:
                self.join({"code": typed})
            except InputError as error:
                visit.notice = Notice(error.say, "error")

    def join(self, fields: dict[str, str]) -> None:
        visit, code = self.visit, read_class_code(fields.get("code", ""))
        path = hosting.database_path()
        known = Database(path).settings(code) if path else None
        if path and known:
            self.database, visit.rules = Database(path), known.rules
            visit.query["lesson"] = str(known.lesson)
            if "lang" not in visit.query:
                visit.t, visit.query["lang"] = Translator(known.language), known.language
        elif path and hosting.pupil_addresses():
            raise InputError("There is no class {code} here. Ask your teacher.", code=code)
        elif visit.query.get("class") != code:
            visit.rules = rules_of(code)
        self.code = visit.query["class"] = code
        # A result that could not be sent the first time.
        if (experiment := self.experiment) and experiment.finished and not experiment.sent:
            self.hand_in(experiment)

    @property
    def experiment(self) -> Experiment | None:
        """Read from the store each time, so that two tabs play one experiment."""
        text = self.visit.store.get(_EXPERIMENT + self.code)
        try:
            return read_experiment(self.code, text) if text else None
        except InputError:
            return None

    def save(self, experiment: Experiment) -> None:
        self.visit.store.set(_EXPERIMENT + self.code, experiment.as_text())

    def start(self) -> None:
        self.save(Experiment(self.code, secrets.randbits(53)))
        self.go_on()

    def call(self, call: Call) -> None:
        experiment = self.experiment
        if experiment is None or experiment.finished:
            return
        if not experiment.allows(call):
            self.refused = call
            self.visit.announce(self.t("Count again: more cards win with the other call."))
            return
        experiment, self.answer = experiment.play(call)
        self.refused = None
        self.save(experiment)
        self.visit.announce(" ".join(trials.outcome_words(self.t, self.answer)))
        if experiment.finished:
            self.hand_in(experiment)

    def hand_in(self, experiment: Experiment) -> None:
        if self.database:
            self.database.hand_in(self.code, experiment.code, str(experiment.seed))
            self.save(replace(experiment, sent=True))

    def go_on(self) -> None:
        self.playing, self.answer = True, None
        self.visit.query["playing"] = "1"
        experiment = self.experiment
        if experiment and not experiment.finished and experiment.strategy == "counting":
            card = words.card_name(self.t, experiment.odds.hand[0])
            self.visit.announce(self.t("Your hand: {cards}", cards=card))

    def render(self) -> h.Node:
        if not self.code:
            return self._door()
        experiment = self.experiment
        if experiment and experiment.finished and not self.answer:
            return h.div(".split")[self._finish(experiment), self._lesson()]
        if experiment and self.playing:
            return self._trial(experiment)
        return h.div(".split")[self._welcome(experiment), self._lesson()]

    def _door(self) -> h.Node:
        t = self.t
        box = h.input(name="code", autocomplete="off", autocapitalize="characters")
        return h.div(".split")[
            panel(
                t("Join your class"),
                h.form(".school-inline", self.submit(self.join))[
                    field(t("Class code"), box),
                    h.button(".button.primary", type="submit")[t("Join")],
                ],
            )
        ]

    def _lesson(self) -> h.Node:
        t, visit = self.t, self.visit
        lesson = next(
            (each for each in LESSONS if str(each.number) == visit.query.get("lesson")), None
        )
        if lesson is None or not visit.address:
            return None
        query = visit.query_string({k: v for k, v in visit.query.items() if k in STICKY})
        return panel(
            t("Today’s lesson"),
            h.h3[t(lesson.title)],
            h.p[t(lesson.summary)],
            h.a(".button.plain", href=lesson_path(lesson.number, t.language) + query)[
                t("Open the lesson")
            ],
        )

    def _welcome(self, experiment: Experiment | None) -> h.Node:
        t = self.t
        label = t("Continue the experiment") if experiment else t("Start the experiment")
        onward = button(label, self.tap(self.go_on if experiment else self.start), "primary")
        return trials.welcome(t, self.code, onward)

    def _trial(self, experiment: Experiment) -> h.Node:
        t, answer = self.t, self.answer
        played = len(experiment.hits) - bool(answer)
        odds, key = answer.odds if answer else experiment.odds, str(played)
        below: h.Node = call_buttons(t, odds.question, lambda call: self.tap(self.call, call))
        if answer:
            label = t("See our result") if experiment.finished else t("Next trial")
            onward = button(label, self.tap(self.go_on), "primary", key="N", focus=True)
            below = h.div(".after", {"data-id": "after"})[trials.outcome(t, answer), onward]
        drawn = answer.card if answer else None
        if played < TRIALS:
            table = trials.blind_table(t, odds, drawn, below, key=key)
        else:
            table = question_table(t, odds, drawn, below, key=key)
        return h.div(".split", {"data-trials": str(len(experiment.hits))})[
            table,
            h.div(".stack")[
                self._recount(experiment, self.refused) if self.refused else None,
                trials.progress(t, experiment, played),
            ],
        ]

    def _recount(self, experiment: Experiment, call: Call) -> h.Node:
        t, odds = self.t, experiment.odds
        return h.div({"data-id": "recount"})[
            panel(
                t("Count again: more cards win with the other call."),
                deck_grid(t, odds, call),
                call_counts(t, odds, call),
            )
        ]

    def _finish(self, experiment: Experiment) -> h.Node:
        t = self.t
        if experiment.sent:
            again = button(t("Play again with new cards"), self.tap(self.start))
        else:
            again = button(t("The teacher has our code: play again"), self.tap(self.start))
        return trials.finish(t, experiment, again)
