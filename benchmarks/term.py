"""What one answer costs the server as a term goes on, and how much room a class takes.

python -m benchmarks.term
"""

import statistics
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from busstur.base.pupil_codes import pupil_code
from busstur.base.sqlite_file import key_hash
from busstur.rules import NORWEGIAN
from busstur.school.answers import by_piece, pack_piece
from busstur.school.classes import SchoolClass
from busstur.school.database import Database
from busstur.school.hand_ins import hand_in_text
from busstur.school.tries import Try
from busstur.ui.kit.store import Store
from busstur.ui.school.teachers_classes import ClassesInBrowser
from tests.handing_in import a_term, made_up_tries

KEY, CODE, PUPILS, ANSWERS = "benchmark", "RRNGBJ", 30, 50
SLIP = pupil_code(key_hash(KEY), CODE, 1)
locked = []


class TimedDatabase(Database):
    @contextmanager
    def _open(self, *, writing):
        start = time.process_time()
        with super()._open(writing=writing) as db:
            yield db
        if writing:
            locked.append(time.process_time() - start)


def after(pieces, tasks):
    """A class in which everyone has done everything."""
    term = SchoolClass(CODE, "en", NORWEGIAN, 1, work=a_term(pieces, tasks))
    tries = {n: by_piece(made_up_tries(term.work, n)) for n in range(1, PUPILS + 1)}
    packed = {n: {name: pack_piece(each) for name, each in own.items()} for n, own in tries.items()}
    return replace(term, handed_in=packed)


def answer_times(term, folder):
    database, piece = TimedDatabase(folder / "classes.sqlite3"), term.work[-1].name
    database.keep({KEY: term})
    tries, whole = by_piece(term.tries_of(SLIP.number))[piece], []
    locked.clear()
    for n in range(ANSWERS):
        task = list(tries)[n]
        tries = {**tries, task: [*tries[task], Try(2**42 + n, "1/2", "en")]}
        start = time.process_time()
        database.exchange(SLIP, tries, [piece])
        whole.append(time.process_time() - start)
    return [statistics.median(each) * 1000 for each in (whole, locked)]


def letters_in_browser(term):
    store = Store(lambda _: None)
    ClassesInBrowser(store).keep({KEY: term})
    return sum(len(f"busstur.{key}{text}") for key, text in store.under("").items())


def main():
    print(f"{PUPILS} pupils who have done everything; CPU time, median of {ANSWERS} answers")
    for pieces, tasks in (1, 60), (10, 60), (40, 60), (60, 200):
        term = after(pieces, tasks)
        with tempfile.TemporaryDirectory() as folder:
            whole, lock = answer_times(term, Path(folder))
        hand_in = hand_in_text(SLIP, term.tries_of(SLIP.number))
        print(
            f"  {pieces:2} pieces of {tasks:3} tasks: an answer {whole:4.1f} ms, {lock:3.1f} ms of "
            f"it locked; the class {letters_in_browser(term) / 10**6:4.2f} MB in a browser; "
            f"a hand-in {len(hand_in) / 1000:3.0f} kB"
        )


if __name__ == "__main__":
    main()
