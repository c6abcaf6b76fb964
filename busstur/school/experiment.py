"""A group's experiment: higher or lower by guessing, and then by counting."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Annotated

from busstur.base.errors import MoveError
from busstur.coach.hands import Answer, deal, turn_card
from busstur.odds.calls import Odds
from busstur.odds.questions import question_odds
from busstur.rules import Rules, house_rules
from busstur.rules.questions import Call, Question
from busstur.rules.records import RecordFormat
from busstur.rules.strategies import Strategy
from busstur.school.codes import TRIALS, result_code, rules_of
from busstur.school.scores import TrialCount

QUESTION: Question = Question.HIGHER_LOWER
ROUNDS: tuple[Strategy, Strategy] = ("guess", "counting")


@cache
def exact_share(strategy: Strategy, rules: Rules) -> Fraction:
    """The chance of a right call, when every trial starts from a full deck."""
    alone = house_rules(game="pub", deck=rules.deck, ace=rules.ace, ties=rules.questions.ties)
    odds = question_odds(QUESTION, strategy=strategy, rules=alone)
    assert odds is not None
    return odds.win


@dataclass(frozen=True)
class GroupExperiment:
    """One group's trials. The cards follow from its seed, so a reload cannot deal better ones."""

    class_code: str
    seed: int
    hits: tuple[bool, ...] = ()
    sent: bool = False

    @property
    def finished(self) -> bool:
        return len(self.hits) >= TRIALS * len(ROUNDS)

    @property
    def strategy(self) -> Strategy:
        """How the next trial is to be called."""
        return ROUNDS[len(self.hits) >= TRIALS]

    @property
    def odds(self) -> Odds:
        return deal(QUESTION, rules_of(self.class_code), self._stream("hand"))

    def allows(self, call: Call) -> bool:
        """Whether the call may be made. A group that counts must make a best call."""
        return self.strategy == "guess" or call in self.odds.best

    def play(self, call: Call) -> tuple["GroupExperiment", Answer]:
        if self.finished or not self.allows(call):
            raise MoveError("Count again: more cards win with the other call.")
        answer = turn_card(self.odds, call, self._stream("card"))
        return replace(self, hits=(*self.hits, answer.outcome == "win")), answer

    def hits_with(self, strategy: Strategy) -> tuple[bool, ...]:
        start = TRIALS * ROUNDS.index(strategy)
        return self.hits[start : start + TRIALS]

    def score(self, strategy: Strategy) -> TrialCount:
        hits = self.hits_with(strategy)
        return TrialCount(len(hits), sum(hits))

    @property
    def code(self) -> str:
        guessed, counted = (self.score(strategy).right for strategy in ROUNDS)
        return result_code(self.class_code, self.seed, guessed, counted)

    def _stream(self, purpose: str) -> random.Random:
        return random.Random(f"{self.seed} {len(self.hits)} {purpose}")

    def as_text(self) -> str:
        return _RECORD.write(_SavedExperiment(self.seed, list(map(int, self.hits)), self.sent))


@dataclass(frozen=True)
class _SavedExperiment:
    seed: int
    hits: list[Annotated[int, (0, 1)]]
    sent: bool


_RECORD = RecordFormat(_SavedExperiment, version=1)


def read_experiment(class_code: str, text: str) -> GroupExperiment:
    saved = _RECORD.read(text)
    return GroupExperiment(class_code, saved.seed, tuple(map(bool, saved.hits)), saved.sent)
