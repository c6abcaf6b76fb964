"""Under `busstur serve`, a pupil's tries go to the class's database as they are made."""

import htpy as h

from busstur.classroom import hosting
from busstur.classroom.database import Database
from busstur.errors import FileError, InputError
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import signed_in
from busstur.ui.school.work.try_log import all_tries, log_try, take_in_tries

RETRY_MS = 5000


class LiveLink(Page):
    """Get it with `visit.kept(LiveLink)`. Drawn, it tells of a failure and tries again."""

    # Whether the server has everything that was here at the last exchange.
    has_arrived = False
    # A `FileError` is the database's, and may pass. Any other is about the pupil's code.
    failure: InputError | None = None

    def log(self, task: str, text: str, verdict: str = "") -> None:
        log_try(self.visit.store, task, text, self.t.language, verdict)
        self.exchange()

    def exchange(self) -> None:
        """All the tries go each time, so one that failed earlier needs no note of its own."""
        store, path = self.visit.store, hosting.database_path()
        self.has_arrived, self.failure = False, None
        if not path or not (code := signed_in(store)):
            return
        try:
            on_server = Database(path).exchange(code, all_tries(store))
        except InputError as error:
            self.failure = error
            return
        self.has_arrived = on_server is not None
        take_in_tries(store, on_server or {})

    def render(self) -> h.Node:
        t = self.t
        if self.failure is None:
            return None
        kept = t("Your answers are saved here, but have not reached your teacher yet.")
        passes = isinstance(self.failure, FileError)
        return h.div(".work-waiting.no-print", {"data-id": "waiting"}, role="status")[
            h.p[kept, " ", t("Busstur keeps trying.") if passes else self.failure.say(t)],
            self.timer(RETRY_MS, self.exchange) if passes else None,
        ]
