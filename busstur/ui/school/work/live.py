"""Under `busstur serve`, a pupil's tries go to the class's database as they are made."""

from collections.abc import Iterable

import htpy as h

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.school.answers import piece_of
from busstur.school.database import Database
from busstur.school.tries import Tries
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import TRIES_PREFIX, signed_in
from busstur.ui.kit.store import Store
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.try_log import all_tries, log_try, take_in_tries, tries_at

RETRY_MS = 5000


def _tries_in(store: Store, pieces: Iterable[str]) -> Tries:
    keys = (key for piece in pieces for key in store.under(f"{TRIES_PREFIX}{piece}."))
    return {task: tries_at(store, task) for task in (k.removeprefix(TRIES_PREFIX) for k in keys)}


class LiveLink(Page):
    """Sends a pupil's tries to the server, and shows and retries a failure. Use `visit.kept`."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # Whether the server has taken all that was sent.
        self.has_arrived = False
        # A `FileError` is the database's, and may pass. Any other is about the pupil's code.
        self.failure: InputError | None = None
        # The pieces of work that are still to send, or None for all.
        self._unsent: set[str] | None = set()
        self._lacked_class = False
        # Whether the latest answer was to a task that the class does not have.
        self._was_unasked = False

    def log(self, task: str, text: str, verdict: str = "") -> None:
        log_try(self.visit.store, task, text, self.t.language, verdict)
        self.exchange(task)

    def exchange(self, *tasks: str) -> None:
        """Send and fetch the tries at these tasks' pieces of work. With none, at all the work."""
        unsent = self._unsent
        self._unsent = {*unsent, *map(piece_of, tasks)} if tasks and unsent is not None else None
        known, sent = self._send(), [task for task in tasks if tries_at(self.visit.store, task)]
        self._was_unasked = known is not None and any(task not in known for task in sent)

    def retry(self) -> None:
        self._send()

    def _send(self) -> Tries | None:
        store, path, pieces = self.visit.store, hosting.database_path(), self._unsent
        self.has_arrived, self.failure = False, None
        if not path or not (code := signed_in(store)):
            return None
        tries = all_tries(store) if pieces is None else _tries_in(store, pieces)
        try:
            on_server = Database(path).exchange(code, tries, pieces)
        except InputError as error:
            self.failure = error
            return None
        is_back, self._lacked_class = self._lacked_class, on_server is None
        self._unsent, self.has_arrived = set(), on_server is not None
        take_in_tries(store, on_server or {})
        if is_back and self.has_arrived and pieces is not None:
            # The class has been restored, and lacks what was answered meanwhile.
            self.exchange()
        return on_server

    def render(self) -> h.Node:
        t = self.t
        if self._was_unasked and "work" in self.visit.query:
            said = t(
                "Your teacher does not get the answer: this task is not set, or has been deleted."
            )
            return h.div(".work-waiting.no-print", {"data-id": "unasked"}, role="status")[h.p[said]]
        if self.failure is None:
            return None
        kept = t("Your answers are saved here, but have not reached your teacher yet.")
        passes = isinstance(self.failure, FileError)
        return h.div(".work-waiting.no-print", {"data-id": "waiting"}, role="status")[
            h.p[kept, " ", t("Busstur keeps trying.") if passes else self.failure.say(t)],
            self.timer(RETRY_MS, self.retry) if passes else None,
        ]
