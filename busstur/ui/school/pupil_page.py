"""The page that a class link opens: set work, today's lesson, and the group's experiment."""

import secrets
from contextlib import suppress
from dataclasses import replace

import htpy as h

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.coach.hands import Answer
from busstur.rules.questions import Call
from busstur.school.codes import TRIALS, read_class_code, rules_of
from busstur.school.database import Database
from busstur.school.experiment import GroupExperiment, read_experiment
from busstur.ui.kit.confirmation import Confirmation
from busstur.ui.kit.controls import button, panel
from busstur.ui.kit.felt import after_answer, call_buttons, question_table, spoken_hand
from busstur.ui.kit.fields import CAPITALS, form, send_button, text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import EXPERIMENT_PREFIX
from busstur.ui.kit.reasons import call_counts, deck_grid
from busstur.ui.kit.visit import Notice, Visit
from busstur.ui.school import trials
from busstur.ui.school.work.class_work import take_class_settings
from busstur.ui.school.work.live import RETRY_MS
from busstur.ui.school.work.work_list import WorkList


def _linked_lessons(_: Visit) -> dict[str, str]:
    """The lesson that each class's link named, as the menu's link names none."""
    return {}


class Pupil(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.code = ""
        # The server's database, if the class belongs in it.
        self.database: Database | None = None
        # In the address, so that a reload comes back to the table and not to the welcome.
        self.playing = "playing" in visit.query
        self.answer: Answer | None = None
        # A call that the group must count again before it may go on.
        self.refused: Call | None = None
        # A round after the group's own. It is neither stored nor handed in.
        self.practice: GroupExperiment | None = None
        self.confirmation = Confirmation(self)
        self._seed_drawn: int | None = None
        if typed := visit.query.get("class"):
            try:
                self.join({"code": typed})
            except InputError as error:
                visit.notice = Notice(error.say, "error")

    def join(self, fields: dict[str, str]) -> None:
        visit, code = self.visit, read_class_code(fields.get("code", ""))
        path, known = hosting.database_path(), None
        self.database = Database(path) if path else None
        # The code says all that the experiment needs, so a failing database stops no one.
        with suppress(FileError):
            known = self.database.settings(code) if self.database else None
            if not known and not hosting.pupil_addresses():
                self.database = None
            elif self.database and not known and not visit.store.get(EXPERIMENT_PREFIX + code):
                raise InputError("There is no class {code} here. Ask your teacher.", code=code)
        if known:
            visit.query["lesson"] = str(known.lesson)
            take_class_settings(visit, known)
        elif self.database or visit.query.get("class") != code:
            visit.rules = rules_of(code)
        linked = visit.kept(_linked_lessons)
        if lesson := visit.query.get("lesson") or linked.get(code):
            visit.query["lesson"] = linked[code] = lesson
        self.code = visit.query["class"] = code
        self.work = WorkList(visit, code)
        self.hand_in()

    @property
    def own(self) -> GroupExperiment | None:
        """The experiment that counts. It is read from the store each time, so two tabs share it."""
        text = self.visit.store.get(EXPERIMENT_PREFIX + self.code)
        try:
            return read_experiment(self.code, text) if text else None
        except InputError:
            return None

    @property
    def experiment(self) -> GroupExperiment | None:
        """The experiment that is being played: a practice round, or the one that counts."""
        return self.practice or self.own

    def save(self, experiment: GroupExperiment) -> None:
        if self.practice:
            self.practice = experiment
        else:
            self.visit.store.set(EXPERIMENT_PREFIX + self.code, experiment.as_text())

    def start(self) -> None:
        self.practice = None
        self.save(GroupExperiment(self.code, secrets.randbits(53)))
        self.go_on()

    def practise(self) -> None:
        self.practice = GroupExperiment(self.code, secrets.randbits(53))
        self.go_on()

    def clear_table(self) -> None:
        self.practice = self.answer = self.refused = None
        self.confirmation.cancel()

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
        self.confirmation.cancel()
        self.save(experiment)
        self.visit.announce(" ".join(trials.outcome_words(self.t, self.answer)))
        self.hand_in()

    def hand_in(self) -> None:
        """Send a finished result. If that fails, the group sees its code and it is tried again."""
        own = self.own
        if self.database and own and own.finished and not own.sent and not self.practice:
            with suppress(InputError):
                self.database.hand_in(self.code, own.code, str(own.seed))
                self.save(replace(own, sent=True))

    def go_on(self) -> None:
        self.playing, self.answer = True, None
        self.confirmation.cancel()
        self.visit.query["playing"] = "1"
        experiment = self.experiment
        if experiment and not experiment.finished and experiment.strategy == "counting":
            self.visit.announce(spoken_hand(self.t, experiment.odds.hand))

    def render(self) -> h.Node:
        if not self.code:
            return self._door()
        seed = own.seed if (own := self.own) else None
        # It may have been removed for someone else's turn, or replaced in another tab.
        if seed != self._seed_drawn:
            self._seed_drawn = seed
            self.clear_table()
        experiment = self.experiment
        if experiment and experiment.finished and not self.answer:
            return self._with_work(self._finish(experiment))
        if experiment and self.playing:
            return self._trial(experiment)
        way_out = self._way_out(experiment) if experiment else None
        return self._with_work(h.div(".stack")[self._welcome(experiment), way_out])

    def _with_work(self, experiment: h.Node) -> h.Node:
        return h.div(".stack")[self.work.render(), h.div(".split")[experiment, self.work.today()]]

    def _door(self) -> h.Node:
        t = self.t
        joining = form(".field-row", self.submit(self.join))[
            text_field(t("Class code"), CAPITALS, name="code"), send_button(t("Join"))
        ]
        return h.div(".split")[panel(t("Join your class"), joining)]

    def _welcome(self, experiment: GroupExperiment | None) -> h.Node:
        t = self.t
        label = t("Continue the experiment") if experiment else t("Start the experiment")
        onward = button(label, self.tap(self.go_on if experiment else self.start), "primary")
        return trials.welcome(t, self.code, onward)

    def _trial(self, experiment: GroupExperiment) -> h.Node:
        t, answer = self.t, self.answer
        played = len(experiment.hits) - bool(answer)
        odds, key = answer.odds if answer else experiment.odds, str(played)
        below: h.Node = call_buttons(t, odds.question, lambda call: self.tap(self.call, call))
        if answer:
            label = t("See our result") if experiment.finished else t("Next trial")
            below = after_answer(trials.outcome(t, answer), label, self.tap(self.go_on))
        drawn = answer.card if answer else None
        if played < TRIALS:
            table = trials.blind_table(t, odds, drawn, below, key=key)
        else:
            table = question_table(t, odds, drawn, below, key=key)
        return h.div(".split", {"data-trials": str(len(experiment.hits))})[
            table,
            h.div(".stack")[
                self._recount(experiment, self.refused) if self.refused else None,
                trials.progress(t, experiment, played, practice=bool(self.practice)),
                h.div(".row")[self._way_out(experiment)],
            ],
        ]

    def _recount(self, experiment: GroupExperiment, call: Call) -> h.Node:
        t, odds = self.t, experiment.odds
        return h.div({"data-id": "recount", "data-show": True})[
            panel(
                t("Count again: more cards win with the other call."),
                deck_grid(t, odds, call),
                call_counts(t, odds, call),
            )
        ]

    def _finish(self, experiment: GroupExperiment) -> h.Node:
        t = self.t
        again = button(t("Play again for practice"), self.tap(self.practise))
        buttons = [again, self._way_out(experiment)]
        if self.practice:
            return trials.practice_finish(t, experiment, buttons)
        retrying = self.database is not None and not experiment.sent
        return [
            trials.finish(t, experiment, buttons, retrying=retrying),
            self.timer(RETRY_MS, self.hand_in) if retrying else None,
        ]

    def _way_out(self, experiment: GroupExperiment) -> h.Node:
        """The button that leaves a practice round, or starts a new experiment that counts."""
        t = self.t
        if self.practice:
            return button(t("Back to our result"), self.tap(self.clear_table))
        label = t("Start as a new group") if experiment.finished else t("Start afresh")
        warning, yes = trials.restart_warning(t, experiment), t("Yes, start afresh")
        return self.confirmation.button(label, warning, self.start, yes=yes, kind="plain")
