"""The trainer's table alone: one hand at a time, with a record of each answer."""

import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from threading import RLock
from time import monotonic
from typing import Any

import traitlets

from busstur.base.errors import CardError, InputError, one_of, whole_number
from busstur.base.results import Plain
from busstur.cards import Cards, card_set, cards_in
from busstur.cards.reading import TypedCards
from busstur.coach.hands import FIRST_ASKED, Answer, cards_held, deal, turn_card
from busstur.numbers.reading import read_chance
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.asking import call_named
from busstur.rules.questions import USUAL_QUESTIONS, Call, Question
from busstur.training.skills import is_trivial
from busstur.ui.kit import words
from busstur.ui.kit.felt import spoken_hand, verdict_words
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.widgets.front_end import is_run_by_a_person, wait_for_message
from busstur.widgets.odds import AskingWidget
from busstur.widgets.quiz_answers import QuizAnswers, storage_prefix
from busstur.widgets.quiz_page import QuizPage
from busstur.widgets.small import Reading

# A named quiz ends here in any case: its answers then fill a fifth of a browser's storage.
MOST_HANDS = 2000
_LONGEST_NAME = 60
# Some rules have no close calls.
_MOST_DEALS = 200
# Some hosts handle a widget's messages on another thread, also while a cell plays the quiz.
_ONE_AT_A_TIME = RLock()


def _read_hands(typed: object, _: str) -> int | None:
    return None if typed is None else whole_number(typed, range(1, MOST_HANDS + 1), "hands")


@dataclass
class _Turn:
    """The hand on the table, from the deal until its card is turned."""

    number: int = 0
    dealt_at: float = field(default_factory=monotonic)
    call: Call | None = None
    seconds: float = 0
    estimate: float | None = None


class Quiz(AskingWidget):
    """A widget with a hand, a button for each call, and the verdict. With no `hand`, it deals one.

    It ends after so many `hands`. With `ask_chance` it asks for each call's chance before it turns
    the card. It can deal only `close_calls`, and with `deal_seen` new cards `seen` for each hand.
    With a `name`, the browser keeps the answers.

    `answered` counts the hands that were answered, and `best_calls` those that got a best call.
    `answer` is the present hand's, or None before the call.

    >>> quiz = Quiz("higher-lower", "6h", seed=1)
    >>> quiz.call("higher")
    >>> quiz.answered, quiz.best_calls
    (1, 1)
    """

    hands: Reading[int | None] = Reading(_read_hands, None)
    ask_chance = traitlets.Bool()
    close_calls = traitlets.Bool()
    deal_seen = traitlets.Bool()
    answered = traitlets.Int(read_only=True)
    best_calls = traitlets.Int(read_only=True)
    is_over = traitlets.Bool(read_only=True)
    answer = traitlets.Instance(Answer, allow_none=True, read_only=True)
    _prefix = traitlets.Unicode().tag(sync=True)
    # Where the browser is to send its answers, while the cell waits for them.
    _waiting_at = traitlets.Unicode().tag(sync=True)
    _value_from = "answer"
    # False while the browser says that it cannot save.
    is_kept = True
    # Whether the browser has said what it keeps, and for whom.
    _has_heard = False
    _person: str | None = None

    def __init__(
        self,
        question: str | None = None,
        hand: TypedCards | None = None,
        seen: TypedCards = (),
        *,
        hands: int | None = None,
        ask_chance: bool = False,
        close_calls: bool = False,
        deal_seen: bool = False,
        name: str | None = None,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        self.name, self._seed = str(name or "").strip(), seed
        self._is_given_a_hand = hand is not None
        self.turn, self._answers = _Turn(), QuizAnswers()
        if len(self.name) > _LONGEST_NAME:
            raise InputError("A quiz’s name can have at most {n} characters.", n=_LONGEST_NAME)
        traits |= {"ask_chance": ask_chance, "close_calls": close_calls, "deal_seen": deal_seen}
        traits |= {"hands": hands, "_prefix": self.name and storage_prefix(self.name)}
        super().__init__(question=question, hand=hand, seen=seen, seed=seed, **traits)
        # So that the next cell finds the answers, when a notebook is run from the top.
        if self.name and (kept := wait_for_message(partial(self.set_trait, "_waiting_at"))):
            self.reply(kept, ())
        self._waiting_at = ""

    def call(self, name: str, chance: str | float | None = None) -> None:
        """Make a call and turn the card. A hand takes one call, and ignores any more.

        With `ask_chance`, the card waits for the call's `chance`, given here or to `estimate`.
        """
        with self.changing():
            question = self.make_odds().question
            call = call_named(name, question) or one_of(name, question.calls, question)
            estimate = None if chance is None else self._read_chance(chance)
            if self.answer or self.is_over:
                return
            if call != self.turn.call:
                self.turn.call, self.turn.seconds = call, monotonic() - self.turn.dealt_at
            if estimate is not None or not self.ask_chance:
                self._turn_card(call, estimate)

    def estimate(self, chance: str | float) -> None:
        """Say how likely your call is to win, as in `"70%"`, `"36/51"` or `0.7`, and turn the card.

        >>> quiz = Quiz("higher-lower", "6h", ask_chance=True)
        >>> quiz.call("higher")
        >>> quiz.estimate("60%")
        >>> quiz.records()[0]["estimate"]
        0.6
        """
        with self.changing():
            if self.turn.call:
                self.call(self.turn.call, chance)
            elif not self.is_over:
                raise InputError("Make a call first, and then give its chance.")

    def deal(self) -> None:
        """Deal a new hand, unless the quiz is over."""
        with self.changing():
            if not self.is_over:
                self._deal()

    def records(self) -> list[dict[str, Plain]]:
        """A flat dict for each answer, oldest first, as `pandas.DataFrame` takes them.

        >>> quiz = Quiz("higher-lower", "6h")
        >>> quiz.call("lower")
        >>> [(each["hand"], each["call"], each["is_best"]) for each in quiz.records()]
        [('6♥', 'lower', False)]
        """
        with self._all_answers() as answers:
            return answers.records()

    def csv(self) -> str:
        """The records as the text of a CSV file, the same in every language.

        >>> Quiz().csv().split(",")[:4]
        ['player', 'id', 'number', 'time']
        """
        with self._all_answers() as answers:
            return answers.csv()

    def start_afresh(self) -> None:
        """Throw away all the answers, also those that the browser keeps, and deal a new hand."""
        with self.changing(), self._all_answers() as answers:
            answers.throw_away()
            self._keep()
            self._recount()
            self._deal()

    def make_page(self, visit: Visit) -> Page:
        return QuizPage(visit, self)

    def begin(self) -> None:
        self._follow_seed()
        if not self._is_given_a_hand:
            self._deal()
        super().begin()

    def check(self, changed: str, rules: Rules, piles: Mapping[str, Cards]) -> None:
        """Check a change. Once the quiz runs, its hand gives way to a new deck or to seen cards."""
        gives_way = self.has_begun and changed != "hand"
        super().check(changed, rules, {"seen": piles["seen"]} if gives_way else piles)

    def follow(self, changed: str = "") -> None:
        is_gone = card_set(self.hand) & (card_set(self.seen) | ~self.rules.deck.bits)
        is_misfit = changed == "question" and len(self.hand) != cards_held(self.asked, self.rules)
        if self.has_begun and (is_gone or is_misfit):
            self._deal()
        if changed != "lang":
            self._turn_back()
        super().follow()

    @contextmanager
    def changing(self) -> Iterator[None]:
        with _ONE_AT_A_TIME, super().changing():
            yield

    def _deal(self) -> None:
        rng, asked = self.app.visit.rng, self.rules.questions.asked or USUAL_QUESTIONS
        usual = [question for question in asked if question in FIRST_ASKED] or asked
        question = self.question or rng.choice(usual)
        for _ in range(_MOST_DEALS):
            hand, seen = self._some_cards(question, rng)
            if not self.close_calls or self._is_close(question, hand, seen):
                break
        with self.changing():
            with self.hold_trait_notifications():
                self.hand, self.seen = hand, seen
            self._turn_back()
            self.app.visit.announce(spoken_hand(self.t, self.hand))

    def _some_cards(self, question: Question, rng: random.Random) -> tuple[Cards, Cards]:
        if self.deal_seen:
            dealt = deal(question, self.rules, rng, others=True)
            return dealt.hand, dealt.seen
        left = cards_in(self.rules.deck.bits & ~card_set(self.seen))
        return Cards(rng.sample(left, min(cards_held(question, self.rules), len(left)))), self.seen

    def _is_close(self, question: Question, hand: Cards, seen: Cards) -> bool:
        with suppress(CardError):
            return not is_trivial(Odds(question, hand, seen, self.rules))
        return False

    def _read_chance(self, chance: object) -> float:
        if isinstance(chance, Real) and 0 <= float(chance) <= 1:
            return float(chance)
        return float(read_chance(str(chance), self.lang).value)

    def _turn_card(self, call: Call, estimate: float | None) -> None:
        answer = turn_card(self.make_odds(), call, self.app.visit.rng)
        self.turn.estimate = estimate
        self._answers.add(answer, estimate, self.turn.seconds)
        self._keep()
        self._follow_seed()
        said = words.card_name(self.t, answer.card), *verdict_words(self.t, answer)
        self.app.visit.announce(". ".join(said))
        # Held, so that an observer of one of them finds all up to date.
        with self.hold_trait_notifications():
            self.set_trait("answer", answer)
            self._count(self.best_calls + answer.is_best)

    def _turn_back(self) -> None:
        self.turn = _Turn(self.turn.number + 1)
        self.set_trait("answer", None)

    def _count(self, best_calls: int) -> None:
        with self.hold_trait_notifications():
            self.set_trait("best_calls", best_calls)
            self.set_trait("answered", len(self._answers))
            self._see_if_over()

    @traitlets.observe("hands")
    def _see_if_over(self, change: object = None) -> None:
        last = self.hands or (self.name and MOST_HANDS)
        self.set_trait("is_over", bool(last and len(self._answers) >= last))

    def _recount(self) -> None:
        self._follow_seed()
        self._count(sum(bool(each["is_best"]) for each in self._answers.records()))

    def _follow_seed(self) -> None:
        """After a restart a seeded quiz goes on where it was, and deals no old hand again."""
        if self.name and self._seed is not None:
            self.app.visit.rng.seed(f"{self._seed} {len(self._answers)}")

    def reply(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        with _ONE_AT_A_TIME:
            match message:
                case {"event": "kept", "items": dict(items), "person": person, "works": works}:
                    self._hear(items, person, bool(works))
                case _:
                    # The line may have been down, and lost some of what was sent either way.
                    if self.name and message.get("event") == "redraw":
                        self.send({"tellKept": True})
                    super().reply(message, buffers)

    def _hear(self, items: Mapping[str, str], person: str | None, can_save: bool) -> None:
        is_another = self._has_heard and person != self._person
        if is_another:
            self._answers = QuizAnswers()
        is_news, self._person = self._answers.take_in(items) or is_another, person
        self._has_heard = True
        self._keep()
        if is_news or can_save != self.is_kept:
            with self.changing():
                self.is_kept, before = can_save, self.answered
                if is_news:
                    self._recount()
                if is_news and (self._seed is not None or is_another or self.answered < before):
                    self._deal()

    def _keep(self) -> None:
        if self._has_heard and (items := self._answers.hand_out()):
            self.send({"keep": items, "person": self._person})

    @contextmanager
    def _all_answers(self) -> Iterator[QuizAnswers]:
        if self.name and not self._has_heard and is_run_by_a_person():
            late = self.t(
                "The browser has not yet sent the answers that it keeps. When the quiz shows, run"
                " this cell again."
            )
            print(late, file=sys.stderr)
        with _ONE_AT_A_TIME:
            yield self._answers
