"""A round of the counting trainer, from how the count is kept to how it went."""

from collections.abc import Callable

import htpy as h

from busstur.base.i18n import mark
from busstur.cards import SUITS
from busstur.rules.questions import Call, compared_cards
from busstur.training import count_record as record
from busstur.training.count_record import CLEAN_TO_PASS, LEVELS, CountLevel, RoundScore
from busstur.training.count_round import CallVerdict, CountRound, CountVerdict
from busstur.ui.course import count_views as views
from busstur.ui.course.count_views import Way
from busstur.ui.course.count_words import (
    call_reason,
    level_method,
    level_name,
    pace_text,
    slip_text,
    turn_text,
    verdict_text,
)
from busstur.ui.kit import felt, words
from busstur.ui.kit.controls import button
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import out_of, stats
from busstur.ui.kit.positions import analysis_link
from busstur.ui.kit.sounds import play_sound
from busstur.ui.kit.visit import Visit

_WAY_KEY = "count-way"
_WAYS: dict[Way, str] = {
    "timed": mark("Timed"),
    "untimed": mark("Untimed"),
    "spoken": mark("Screen reader"),
}


class CountTable(Page):
    """A part of a page. `finished` hears of a round's end, and `onward` replaces another round."""

    def __init__(
        self,
        visit: Visit,
        level: CountLevel | None = None,
        *,
        finished: Callable[[RoundScore], object] | None = None,
        onward: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        self.level = level or record.next_level(self.history.progress)
        self._finished, self._onward = finished, onward
        self.round: CountRound | None = None
        # The last answer's. A wrong one holds up the cards until it has been read.
        self.verdict: CountVerdict | CallVerdict | None = None
        self._typed: list[int] = []
        self._was_paused = False

    @property
    def way(self) -> Way:
        return next((way for way in _WAYS if way == self.visit.store.get(_WAY_KEY)), "timed")

    def choose_way(self, way: Way) -> None:
        self.visit.store.set(_WAY_KEY, way)

    def open_level(self, level: CountLevel) -> None:
        self.level, self.round = level, None

    def start(self) -> None:
        progress = self.history.progress
        score = RoundScore(self.level, progress.stamp, pace=record.pace_at(progress, self.level))
        self.round, self.verdict = CountRound(score, self.visit.rules, self.visit.rng), None
        self._way, self._was_paused = self.way, False
        # It counts from its first card, so a reload cannot undo a bad one.
        self.history.add(record.round_entry(progress, score))

    def pause(self) -> None:
        # The browser has stopped the cards itself.
        self._was_paused = self.visit.is_unchanged = True

    def press(self, played: CountRound, _stop: int, number: int) -> None:
        self._typed.append(number)
        if self.level == "red-black" or len(self._typed) == len(SUITS):
            self._judged(played, played.give_count(tuple(self._typed), timed=self._is_timed))
        else:
            self._ask_for_tally()

    def take_back(self) -> None:
        del self._typed[-1:]
        self._ask_for_tally()

    def call(self, played: CountRound, call: Call) -> None:
        self._judged(played, played.give_call(call, timed=self._is_timed))

    def go_on(self) -> None:
        self.verdict = None

    @property
    def _is_timed(self) -> bool:
        return self._way == "timed" and not self._was_paused

    def _ask_for_tally(self) -> None:
        self.visit.announce(words.call_name(self.t, SUITS[len(self._typed)]))

    def _judged(self, played: CountRound, verdict: CountVerdict | CallVerdict) -> None:
        self.verdict, self._typed, self._was_paused = verdict, [], False
        self.history.add(record.round_entry(self.history.progress, played.score))
        self.visit.announce(" ".join(verdict_text(self.t, verdict, spoken=True)))
        play_sound(self.visit, "right" if verdict.is_right else "wrong")
        if played.score.finished and self._finished:
            self._finished(played.score)

    def render(self) -> h.Node:
        if self.round is None:
            return self._method()
        t, played, score = self.t, self.round, self.round.score
        stop = f"{score.started}-{score.total}"
        pace = pace_text(t, score.pace) if self._way == "timed" else t(_WAYS["untimed"])
        body: h.Node
        if self.verdict and not self.verdict.is_right:
            body = self._correction(self.verdict)
        else:
            praise = self.verdict and "✓ " + verdict_text(t, self.verdict)[0]
            body = [
                h.p(".praise", {"data-id": f"praise-{stop}"})[praise],
                views.card_run(t, played, self._way, self.setting(self.pause), f"run-{stop}"),
                h.fieldset({"data-id": f"stop-{stop}"})[self._stop(played)],
            ]
        return h.section(".felt.count-felt", {"data-id": "counting"})[
            h.p(".status")[h.span[level_name(t, self.level)], h.span[pace]], body
        ]

    def _method(self) -> h.Element:
        t, number = self.t, LEVELS.index(self.level) + 1
        title = t("Level {n}: {name}", n=number, name=level_name(t, self.level))
        ways = {way: t(name) for way, name in _WAYS.items()}
        return h.section(".panel.count-method", {"data-id": self.level, "data-show": True})[
            h.h2({"data-focus": True}, tabindex="-1")[title],
            h.ul[[h.li[line] for line in level_method(t, self.level, self.visit.rules)]],
            button(t("Deal the cards"), self.tap(self.start), "primary", key="N"),
            self.picker(t("How the cards come"), ways, self.way, self.choose_way),
        ]

    def _heading(self, *text: h.Node) -> h.Element:
        return h.h2(".question", {"data-focus": True}, tabindex="-1")[text]

    def _stop(self, played: CountRound) -> h.Node:
        t = self.t
        if not played.wants_count:
            return self._call(played) if played.ask else self._summary(played)

        def bind(number: int) -> dict[str, str]:
            return dict(self.setting(self.press, played, played.score.total, number))

        if self.level == "red-black":
            return [self._heading(t("What is the count?")), views.number_keys(t, bind)]
        order = h.span(".unseen")[" ", t.all_of(words.call_name(t, suit) for suit in SUITS)]
        most, back = len(played.rules.deck.ranks), self.setting(self.take_back)
        return [
            self._heading(t("How many of each are out?"), order),
            views.tally_keys(t, most, self._typed, bind, back),
        ]

    def _call(self, played: CountRound) -> h.Node:
        t, ask, rules = self.t, played.ask, played.rules
        assert ask
        hand = compared_cards(ask.question, ask.hand) if self.level == "keep" else ask.hand
        notes = [turn_text(t, played, played.turn, ask.place)]
        notes += [t("You have seen this card")] * bool(ask.known)
        if ask.question.can_tie:
            notes.append(words.ace_rule(t, rules.ace))
            notes += [words.tie_rule(t, "inclusive", ask.stake)] * rules.ranking.inclusive
        notes += felt.deck_notes(t, rules.deck)
        spoken = h.span(".unseen")[" ", ". ".join([*notes, felt.spoken_hand(t, hand)])]
        return [
            self._heading(words.question_text(t, ask.question), spoken),
            h.ul(".notes", {"aria-hidden": "true"})[[h.li[note] for note in notes]],
            views.row_places(played, ask.place) if self.level == "keep" else None,
            views.hand_of(t, hand, ask.question.compares, ends_face_down=True),
            felt.call_buttons(t, ask.question, lambda call: self.tap(self.call, played, call)),
        ]

    def _correction(self, verdict: CountVerdict | CallVerdict) -> h.Node:
        t = self.t
        shown: h.Node
        if isinstance(verdict, CountVerdict):
            shown = [views.recounted(t, verdict), h.p[slip_text(t, verdict)]]
        elif verdict.recalled:
            shown = views.hand_of(t, [verdict.recalled])
        else:
            # A wrong colour or suit most likely comes of a lost count.
            odds = verdict.odds
            is_lost = verdict.sums and verdict.cards and not odds.question.can_tie
            hand = views.hand_of(t, odds.hand, odds.question.compares)
            cards = views.recounted(t, verdict) if is_lost else hand
            shown = [cards, h.p[call_reason(t, self.level, verdict)], analysis_link(self, odds)]
        return h.div(".count-correction", {"data-id": "correction", "data-show": True})[
            felt.verdict_box(False, *verdict_text(t, verdict)),
            h.div(".panel")[shown],
            button(t("Go on"), self.tap(self.go_on), "primary", key="N", focus=True),
        ]

    def _summary(self, played: CountRound) -> h.Node:
        t, score, progress = self.t, played.score, self.history.progress
        clean = record.clean_rounds(progress, self.level)
        if score.is_clean:
            title = t("Level passed") if clean == CLEAN_TO_PASS else t("A clean round")
        else:
            title = t("You are off the bus") if played.is_off_the_bus else t("The round is over")
        counts = t("Cards recalled") if self.level == "keep" else t("Counts right")
        to_pass = t(
            "Clean rounds: {n} of the {total} that pass the level. A clean one has no wrong count"
            " and at most one wrong call.",
            n=clean,
            total=CLEAN_TO_PASS,
        )
        if score.is_sound and not score.is_clean:
            to_pass = t("This round asked too little of your memory to count towards the level.")
        return [
            self._heading(title),
            h.div(".panel")[
                stats(
                    (counts, out_of(t, score.counts_right, score.counts)),
                    (t("Calls right"), out_of(t, score.calls_right, score.calls)),
                ),
                h.p[to_pass] if clean < CLEAN_TO_PASS else None,
            ],
            h.div(".count-onward")[self._ways_on(is_new=score.is_clean and clean == CLEAN_TO_PASS)],
        ]

    def _ways_on(self, *, is_new: bool) -> h.Node:
        t, ahead = self.t, record.next_level(self.history.progress)
        if self._onward:
            return button(t("Go on"), self.tap(self._onward), "primary", key="N")
        if is_new and not record.is_passed(self.history.progress, ahead):
            label = t("Next level: {name}", name=level_name(t, ahead))
            first = button(label, self.tap(self.open_level, ahead), "primary", key="N")
        else:
            first = button(t("Another round"), self.tap(self.start), "primary", key="N")
        return [first, button(t("All levels"), self.tap(self.open_level, self.level))]
