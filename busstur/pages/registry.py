"""The app's pages by their name in `?page=`. Each is imported when it is first opened."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from busstur.i18n import mark
from busstur.pages.page import Page
from busstur.pages.visit import Visit


class Entry(NamedTuple):
    title: str
    # `module:Class`, within this package.
    source: str
    # The page whose menu item this one lies under. None gives it an item of its own.
    under: str | None = None

    def load(self) -> Callable[[Visit], Page]:
        page: type[Page] = resolve_name(f"{__package__}.{self.source}")
        return page


PAGES = {
    "": Entry(mark("Trainer"), "trainer:Trainer"),
    "course": Entry(mark("Course"), "training.overview:Course"),
    "stage": Entry(mark("Course"), "training.stage:Stage", under="course"),
    "drill": Entry(mark("Drills"), "training.drill:Drill", under="course"),
    "speed": Entry(mark("Speed round"), "training.drill:Speed", under="course"),
    "progress": Entry(mark("My progress"), "training.progress:ProgressPage", under="course"),
    "cheat-card": Entry(mark("Cheat card"), "training.cheat_card:CheatCard", under="course"),
    "saved": Entry(mark("Backup"), "saved.overview:Saved", under="course"),
    "game": Entry(mark("Play"), "game.start:Start"),
    "game-setup": Entry(mark("Table and house rules"), "game.setup:Setup", under="game"),
    "game-table": Entry(mark("At the table"), "game.table:Table", under="game"),
    "game-review": Entry(mark("Review the game"), "game.review:GameReview", under="game"),
    "game-retry": Entry(mark("Retry the game’s mistakes"), "game.retry:Retry", under="game"),
    "game-replay": Entry(mark("Watch the replay"), "game.replay:Replay", under="game"),
    "companion": Entry(mark("With a real deck"), "companion:RealDeck", under="game"),
    "lab": Entry(mark("Lab"), "lab:Lab"),
    "lessons": Entry(mark("School"), "lessons:Lessons"),
    "teacher": Entry(mark("For the teacher"), "classroom.teacher:Teacher", under="lessons"),
    "plan": Entry(mark("Lesson plan"), "classroom.printouts:Plan", under="lessons"),
    "worksheets": Entry(mark("Worksheets"), "classroom.printouts:Worksheets", under="lessons"),
    "projector": Entry(mark("Projector"), "classroom.projector:Projector", under="lessons"),
    "results": Entry(mark("Class results"), "classroom.results:Results", under="lessons"),
    "class": Entry(mark("Your class"), "classroom.pupil:Pupil", under="lessons"),
    "rules": Entry(mark("Rules"), "rules:Rulebook"),
}
