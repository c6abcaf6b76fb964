"""What the class sees on the wall: a hand to vote on, the class link, and the pooled chart."""

import htpy as h

from busstur.base.i18n import mark
from busstur.coach.hands import Answer, turn_card
from busstur.odds.calls import Odds
from busstur.rules.questions import Call
from busstur.school.classes import SchoolClass
from busstur.school.scores import read_count
from busstur.school.votes import hand_to_vote_on
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, toggle
from busstur.ui.kit.felt import question_table, verdict_words
from busstur.ui.kit.fields import ENTER_MOVES_ON, form, send_button, text_field
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.reasons import call_counts, deck_grid
from busstur.ui.kit.visit import Visit
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.invitation import invitation

VIEWS = {"vote": mark("Class vote"), "link": mark("Class link"), "chart": mark("Class chart")}
_HANDS = range(1, 1000)


class Projector(TeacherPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.votes: dict[Call, int] | None = None
        self.answer: Answer | None = None

    @property
    def number(self) -> int:
        return self.number_in_query("hand", _HANDS, _HANDS[0])

    @property
    def odds(self) -> Odds:
        return hand_to_vote_on(self.number, self.rules)

    def go_to(self, number: int) -> None:
        self.remember("hand", number)
        self.votes = self.answer = None

    def close_vote(self, fields: dict[str, str]) -> None:
        odds = self.odds
        self.votes = {
            call: read_count(fields.get(call, "").strip() or "0", mark("Votes"))
            for call in odds.calls
        }
        self.visit.announce(words.best_calls(self.t, odds.best))

    def turn(self) -> None:
        odds = self.odds
        self.answer = turn_card(odds, odds.best[0], self.visit.rng)
        headline, _ = verdict_words(self.t, self.answer)
        self.visit.announce(f"{words.card_name(self.t, self.answer.card)}. {headline}")

    @property
    def view(self) -> str:
        return in_address(self, "view", VIEWS, "vote")

    def is_live(self) -> bool:
        return self.view != "vote"

    def content(self) -> h.Node:
        t, view, found = self.t, self.view, self.found
        body: h.Node
        if view == "vote":
            body = self._vote()
        elif found:
            body = self._invite(found) if view == "link" else self.class_chart(found)
        else:
            body = self.without_class()
        views = [
            toggle(t(title), name == view, self.setting(self.remember, "view", name))
            for name, title in VIEWS.items()
        ]
        return [
            h.div(".school-views.no-print")[
                h.div(".options")[views], self._hand_picker() if view == "vote" else None
            ],
            h.div(".school-wall", {"data-id": view})[body],
        ]

    def _hand_picker(self) -> h.Node:
        t, number = self.t, self.number
        return h.div(".row")[
            button(t("Previous hand"), self.tap(self.go_to, number - 1), disabled=number == 1),
            h.strong[t("Hand {n}", n=number)],
            button(
                t("Next hand"), self.tap(self.go_to, number + 1), key="N", focus=bool(self.answer)
            ),
        ]

    def _vote(self) -> h.Node:
        t, odds, answer = self.t, self.odds, self.answer
        drawn = answer.card if answer else None
        below: h.Node = None
        if answer:
            below = h.p(".school-outcome")[verdict_words(t, answer)[0]]
        elif self.votes is not None:
            below = button(t("Turn the card"), self.tap(self.turn), "primary", key="T", focus=True)
        side = self._ballot(odds) if self.votes is None else self._odds(odds, self.votes)
        return h.div(".split.school-vote")[
            question_table(t, odds, drawn, below, key=str(self.number)), side
        ]

    def _ballot(self, odds: Odds) -> h.Node:
        t = self.t
        boxes = [
            text_field(words.call_name(t, call), name=call, type="number", min=0)
            for call in odds.calls
        ]
        # Enter after one count must not give the odds away before the other hands are counted.
        binding = {**self.submit(self.close_vote), "data-id": f"ballot-{self.number}"}
        return form(".panel.school-ballot", binding, ENTER_MOVES_ON)[
            h.h2[t("Hands up! What would you call?")],
            h.p[t("Decide on your own first. How sure are you?")],
            h.div(".field-pairs")[boxes],
            h.p(".muted")[t("Type in the votes if you want them shown beside the odds.")],
            send_button(t("Show the odds")),
        ]

    def _odds(self, odds: Odds, votes: dict[Call, int]) -> h.Node:
        t, best, cast = self.t, odds.best[0], sum(votes.values())
        agreed = sum(votes[call] for call in odds.best)
        return h.section(".panel")[
            h.h2[t("Count the cards: {call}", call=words.call_name(t, best))],
            deck_grid(t, odds, best, self.answer.card if self.answer else None),
            call_counts(t, odds),
            h.p[h.strong[t("{n} of {total} voted for the best call.", n=agreed, total=cast)]]
            if cast
            else None,
        ]

    def _invite(self, found: SchoolClass) -> h.Node:
        link = self.teacher.link(found)
        closed = self.t(
            "Other computers cannot open this link. The overview says how to let the class in."
        )
        return h.section(".panel.school-large")[
            None if link.shared else h.p(".notice")[closed],
            invitation(self.t, found.code, link.address, scannable=link.shared),
            h.p(".school-count")[
                self.t("Is Busstur open already? Choose School, and type the class code.")
            ],
            h.p(".school-count")[self.groups_in(found)],
        ]
