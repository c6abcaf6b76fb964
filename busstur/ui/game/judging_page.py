"""What the review and the retry share: whose decisions, and the wait while they are judged."""

from abc import abstractmethod

import htpy as h

from busstur.coach.review import Decision, Review
from busstur.engine import Ask
from busstur.ui.game.game_page import QUICK_REVIEW_ROUNDS, GamePage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.panels import progress_bar
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.steps import RunningWork
from busstur.ui.kit.visit import Visit


class ReviewPage(GamePage):
    """A page about one seat's decisions. The address says whose, and in which rounds."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._work: RunningWork[None] | None = None

    @property
    def seat(self) -> int:

        people = (seat for seat, player in enumerate(self.game.players) if not player.bot)
        own = next(people, 0) if self.live.seat is None else self.live.seat
        return in_address(self, "seat", range(len(self.game.players)), own)

    @property
    def rounds(self) -> range:
        """The rounds to review: all that are finished, or one of them."""
        finished, asked = self.finished_rounds, self.visit.query.get("rounds", "")
        if one := self.number_in_query("rounds", finished, 0):
            return range(one, one + 1)
        is_all = asked == "all" or (asked != "last" and len(finished) <= QUICK_REVIEW_ROUNDS)
        return finished if is_all else finished[-1:]

    @property
    def rounds_name(self) -> str:
        return str(self.rounds[0]) if len(self.rounds) == 1 else "all"

    @property
    def charted_round(self) -> int | None:
        """The round whose risks the page shows."""
        return None

    @property
    def review(self) -> Review:
        return self.live.hindsight.review(self.game, self.rounds)

    @property
    def to_retry(self) -> list[Decision]:
        """The seat's mistakes, except those of forgetting a card on a kept row."""
        mistakes = self.review.mistakes(self.seat)
        return [each for each in mistakes if not (isinstance(each.turn, Ask) and each.turn.known)]

    def link_on(self, page: str, decision: Decision | None = None) -> Binding:
        move = {"move": str(decision.number)} if decision else {}
        whose = {"seat": str(self.seat), "rounds": self.rounds_name}
        return self.link(page, table=self.name, **whose, **move)

    @abstractmethod
    def draw_judged(self, live: LiveGame) -> h.Node: ...

    def judged_or_progress(self, live: LiveGame) -> h.Node:
        wanted = self.rounds, self.seat, self.charted_round
        steps = live.hindsight.work_left(live.game, *wanted)
        if steps is None:
            self._work = None
            return self.draw_judged(live)
        settings = live, live.game.step, wanted
        if not self._work or self._work.settings != settings:
            self._work = RunningWork(settings, steps, None)
        t, work = self.t, self._work
        label = t("The coach is going through the moves…")
        return h.section(".panel.game-judging", {"data-id": "judging"})[
            h.p[label],
            progress_bar(t, work),
            h.div(".row")[button(t("Try again"), self.setting(self._start_over))]
            if work.stopped
            else self.timer(0, self._advance),
        ]

    def _advance(self) -> None:
        if self._work:
            self._work.advance()
            if self._work.done == 1:
                self.visit.announce(self.t("The review is ready."))

    def _start_over(self) -> None:
        self._work = self.visit.notice = None
