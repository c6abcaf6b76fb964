"""What a lesson's notebook calls to show its widgets."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from busstur.base.errors import translator_for
from busstur.lessons.advice import Claim, FolkAdvice
from busstur.lessons.cell import PythonCell
from busstur.lessons.exercises import Exercise, Exercises
from busstur.lessons.outcome_view import OutcomePage
from busstur.lessons.prediction import LessonPrediction, Predict, PredictAndTry, Reveal
from busstur.lessons.rehearsal import rehearse
from busstur.school.coding.checking import check
from busstur.school.coding.outcome import Outcome, Plot
from busstur.school.coding.plots import Plotter
from busstur.school.coding.race import PupilStrategy, race
from busstur.ui.app import App
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.lesson_answers import STORE_PREFIX, code_key
from busstur.widgets.screen import Screen

_Args = ParamSpec("_Args")


class Notebook(Plotter):
    def __init__(self, number: int, lang: str) -> None:
        self.t = translator_for(lang)
        self._prefix = f"{STORE_PREFIX}{number}."
        self._prediction: LessonPrediction | None = None
        self._shown: dict[object, Callable[[Visit], Page]] = {}

    def show(
        self,
        page: Callable[Concatenate[Visit, _Args], Page],
        *args: _Args.args,
        **options: _Args.kwargs,
    ) -> Screen:
        def make(visit: Visit) -> Page:
            return page(visit, *args, **options)

        self._shown[page, repr(args), repr(options)] = make
        return Screen(App(only=make, lang=self.t.language))

    def predict(self, question: str, options: Sequence[str], *, right: int, why: str) -> Screen:
        self._prediction = LessonPrediction(
            self._prefix + "prediction", question, options, right, why
        )
        return self.show(Predict, self._prediction)

    def predict_and_try(
        self,
        name: str,
        tool: Callable[[Visit], Page],
        question: str,
        options: Sequence[str],
        *,
        right: int,
        why: str,
    ) -> Screen:
        prediction = LessonPrediction(
            f"{self._prefix}{name}-prediction", question, options, right, why
        )
        self._shown[name] = tool
        return self.show(PredictAndTry, prediction, tool)

    def reveal(self) -> Screen | None:
        return self.show(Reveal, self._prediction) if self._prediction else None

    def exercises(self, *exercises: Exercise) -> Screen:
        return self.show(Exercises, self._prefix, exercises)

    def claims(self, *claims: Claim) -> Screen:
        self._shown |= {claim.text: claim.tool for claim in claims if claim.tool}
        return self.show(FolkAdvice, self._prefix, claims)

    def cell(self, name: str, source: str) -> Screen:
        """An editor with the source in it. The code runs in the pupil's browser, never here."""
        return self.show(PythonCell, code_key(self._prefix, self.t.language, name), source)

    def check(self, task: str, function: object) -> Screen:
        """Try a function on a task's cases, and show one that fails."""
        with self._without_plots():
            return self._outcome(check(self.t, task, function))

    def race(self, strategy: PupilStrategy) -> Screen:
        """Race a function against the bots. A fault in it is told with the pupil's own line."""
        with self._without_plots():
            return self._outcome(race(self.t, strategy))

    def _show_plot(self, plot: Plot) -> None:
        from IPython.display import display

        display(self._outcome(Outcome(plots=(plot,))))  # type: ignore[no-untyped-call]

    def _outcome(self, outcome: Outcome) -> Screen:
        return Screen(App(only=lambda visit: OutcomePage(visit, outcome), lang=self.t.language))

    def rehearse(self) -> None:
        """Work a copy of every widget, and raise if one fails. The pupil's answers stand."""
        for make in self._shown.values():
            rehearse(App(only=make, lang=self.t.language, seed=0))
