"""The app's pages by their name in `?page=`. Each is imported when it is first opened."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import NamedTuple

from busstur.base.hosting import on_site
from busstur.base.i18n import mark
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit


class ListedPage(NamedTuple):
    title: str
    # `module:Class`, within `busstur.ui`.
    source: str
    # The page whose menu item this one lies under. None gives it an item of its own.
    under: str | None = None
    # Whether it is of use only with Jupyter.
    needs_server: bool = False

    def load(self) -> Callable[[Visit], Page]:
        page: type[Page] = resolve_name(f"busstur.ui.{self.source}")
        return page


PAGES = {
    "": ListedPage(mark("Trainer"), "trainer.trainer_page:Trainer"),
    "course": ListedPage(mark("Course"), "course.overview_page:Course"),
    "stage": ListedPage(mark("Course"), "course.stage_page:Stage", under="course"),
    "today": ListedPage(mark("Today’s practice"), "course.today_page:Today", under="course"),
    "count": ListedPage(mark("Count the cards"), "course.count_page:CountPage", under="course"),
    "payoff": ListedPage(
        mark("Where counting pays"), "course.payoff_page:PayoffPage", under="course"
    ),
    "drill": ListedPage(mark("Drills"), "course.drill_pages:Drill", under="course"),
    "speed": ListedPage(mark("Speed round"), "course.drill_pages:Speed", under="course"),
    "progress": ListedPage(
        mark("My progress"), "course.progress_page:ProgressPage", under="course"
    ),
    "cheat-card": ListedPage(
        mark("Cheat card"), "course.cheat_card_page:CheatCard", under="course"
    ),
    "saved": ListedPage(mark("Backup"), "saved.saved_page:SavedPage", under="course"),
    "game": ListedPage(mark("Play"), "game.start_page:Start"),
    "game-setup": ListedPage(mark("Table and house rules"), "game.setup_page:Setup", under="game"),
    "game-table": ListedPage(mark("At the table"), "game.which_table:table_page", under="game"),
    "together": ListedPage(
        mark("Everyone on their own phone"), "game.shared.together_page:Together", under="game"
    ),
    "game-review": ListedPage(mark("Review the game"), "game.review_page:GameReview", under="game"),
    "game-retry": ListedPage(
        mark("Retry the game’s mistakes"), "game.retry_page:Retry", under="game"
    ),
    "game-replay": ListedPage(mark("Watch the replay"), "game.replay_page:Replay", under="game"),
    "companion": ListedPage(
        mark("With a real deck"), "companion.companion_page:RealDeck", under="game"
    ),
    "lab": ListedPage(mark("Lab"), "lab.lab_page:Lab"),
    "analyse": ListedPage(
        mark("Analyse a position"), "analysis.analysis_page:Analysis", under="lab"
    ),
    "lessons": ListedPage(mark("School"), "school.notebook_pages:Lessons"),
    "practice": ListedPage(
        mark("Practise a topic"), "school.practice_page:Practice", under="lessons"
    ),
    "teacher": ListedPage(mark("For the teacher"), "school.teacher_page:Teacher", under="lessons"),
    "plan": ListedPage(mark("Lesson plan"), "school.plans.plan_page:Plan", under="lessons"),
    "weeks": ListedPage(mark("The three weeks"), "school.plans.plan_page:Weeks", under="lessons"),
    "worksheets": ListedPage(
        mark("Worksheets"), "school.worksheets.worksheets_page:Worksheets", under="lessons"
    ),
    "projector": ListedPage(mark("Projector"), "school.projector_page:Projector", under="lessons"),
    "results": ListedPage(mark("Class results"), "school.results_page:Results", under="lessons"),
    "set-work": ListedPage(mark("Set work"), "school.marks.set_work_page:SetWork", under="lessons"),
    "work-link": ListedPage(mark("Link"), "school.marks.set_work_page:WorkLink", under="lessons"),
    "slips": ListedPage(mark("Slips"), "school.marks.slips_page:Slips", under="lessons"),
    "grid": ListedPage(
        mark("Pupils against tasks"), "school.marks.grid_page:Grid", under="lessons"
    ),
    "grid-wall": ListedPage(mark("Projector"), "school.marks.grid_page:GridWall", under="lessons"),
    "pupil-answers": ListedPage(
        mark("A pupil’s answers"), "school.marks.answer_pages:PupilAnswers", under="lessons"
    ),
    "task-answers": ListedPage(
        mark("The answers to a task"), "school.marks.answer_pages:TaskAnswers", under="lessons"
    ),
    "class": ListedPage(mark("Your class"), "school.pupil_page:Pupil", under="lessons"),
    "work": ListedPage(
        mark("Work from your teacher"), "school.work.work_page:WorkPage", under="lessons"
    ),
    "work-drill": ListedPage(
        mark("Work from your teacher"), "school.work.set_drill_page:set_drill_page", under="lessons"
    ),
    "rules": ListedPage(mark("Rules"), "rulebook.rulebook_page:Rulebook"),
    "tutorial": ListedPage(mark("Tutorial"), "school.notebook_pages:Tutorial", needs_server=True),
}
# Bookmarks of retired drills, as `?page=drill&drill=weak`, and the page that took over from each.
_MOVED = {
    ("drill", "weak"): "today",
    ("drill", "retry"): "today",
    ("drill", "rating"): "today",
    ("drill", "memory"): "count",
    ("stage", "daily"): "today",
}


def moved_to(query: Mapping[str, str]) -> str | None:
    page = query.get("page", "")
    return _MOVED.get((page, query.get(page, "")))


def is_offered(page: str | None) -> bool:
    return page is not None and page in PAGES and not (PAGES[page].needs_server and on_site())


def save_backup(visit: Visit) -> None:
    """Save a backup from any page. Its module knows games and classes, so it is imported late."""
    resolve_name("busstur.ui.saved.backup:save_backup")(visit)
