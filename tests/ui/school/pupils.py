"""A class with set work, and pupils who do it."""

from busstur.base import hosting
from busstur.base.i18n import ENGLISH
from busstur.base.pupil_codes import pupil_code
from busstur.base.sqlite_file import key_hash
from busstur.rules import NORWEGIAN
from busstur.school.classes import SchoolClass
from busstur.school.database import Database
from busstur.school.hand_ins import hand_ins_in, with_hand_in
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import standing
from busstur.school.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from tests.driver import Driver

KEY, CODE = "the teacher's key", "RRNGBJ"
WORK = Work(
    "BCDF",
    "For Friday",
    (SetLesson(4, ("play",)),),
    (SetTopic("chance", 1, 2),),
    (SetDrill("pivot", 2),),
    (OwnQuestion("Who <b>won</b>?", "Ingeborg"),),
)
CLASS = SchoolClass(CODE, "en", NORWEGIAN, 1, work=(WORK,))
LINK = f"?page=work&class={CODE}&work={WORK.in_link()}"
SHORT_LINK = f"?page=work&class={CODE.lower()}&work=bcdf"


def slip(number):
    return pupil_code(key_hash(KEY), CODE, number)


def serve(monkeypatch, folder):
    database = Database(folder / "classes.sqlite3")
    monkeypatch.setenv(hosting.DATABASE_VARIABLE, str(database.path))
    database.keep({KEY: CLASS})
    return database


def sign_in(page, number, letters=None):
    page.submit(".work-slip", number=str(number), code=letters or slip(number).printed.lower())
    return page


def at_work(number, storage=None, link=LINK):
    return sign_in(Driver(link, storage=storage), number)


def open_step(page, place):
    if page.html.select_one(f"[data-id=step-{place}] [aria-expanded=false]"):
        page.act(f"[data-id=step-{place}] [aria-expanded]")


def exercise_key(number, place=0):
    asked = {task.name: task.asked for task in tasks_in(WORK)}[f"BCDF.chance.1.{place}"]
    return asked.exercise(ENGLISH, CODE, number).key


def answer_exercise(page, text, place=0):
    open_step(page, 1)
    page.submit(f"[data-id='BCDF.chance.1.{place}'] form", answer=text)


def answer_teacher(page, text):
    open_step(page, 3)
    page.submit(".work-own", answer=text)


def handed_in(page, into=CLASS):
    page.click("Hand in")
    [given] = hand_ins_in(list(page.downloads.values())[-1].decode())
    return with_hand_in(into, key_hash(KEY), given)


def standings(school_class, number):
    return {task: standing(tries) for task, tries in school_class.tries_of(number).items()}
