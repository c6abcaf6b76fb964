"""The position in an address. What cannot be read is reported, and left there to be mended."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from busstur.base.errors import InputError, one_of, whole_number
from busstur.cards import DECKS, Cards, read_cards
from busstur.coach.hands import question_for
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.description import STAKES
from busstur.rules.option_values import read_question
from busstur.rules.questions import ACE_RULES, TIE_RULES, Question
from busstur.ui.kit.positions import ACES, DECK_SIZE, MISS, SAME_RANK

_Value = TypeVar("_Value")
_Name = TypeVar("_Name", bound=str)


class AddressedPosition:
    """`usual` has the rules that the address does not mention."""

    def __init__(self, query: Mapping[str, str], usual: Rules) -> None:
        self._query = query
        self.faults: list[InputError] = []
        self.hand = self._read("hand", read_cards, Cards())
        self.seen = self._read("seen", read_cards, Cards())
        self.question: Question = self._read(
            "question", read_question, question_for(self.hand, usual)
        )
        size = self._choice(DECK_SIZE, [*map(str, DECKS)], "")
        ties = self._choice(SAME_RANK, TIE_RULES, usual.questions.ties)
        # Built on the usual game, as the visitor's own may need more cards than this deck has.
        self.rules = replace(
            NORWEGIAN,
            deck=DECKS[int(size)] if size else usual.deck,
            ace=self._choice(ACES, ACE_RULES, usual.ace),
            questions=replace(NORWEGIAN.questions, ties=ties),
        )
        stake = usual.questions.stake(self.question, len(self.hand))
        self.stake = self._read(MISS, partial(whole_number, allowed=STAKES, option=MISS), stake)
        self.cards_lacking = max(self.question.compares - len(self.hand), 0)
        self.odds = None if self.faults or self.cards_lacking else self._odds()

    def _odds(self) -> Odds | None:
        try:
            return Odds(self.question, self.hand, self.seen, self.rules, at_stake=self.stake)
        except InputError as error:
            self.faults.append(error)
            return None

    def _choice(self, name: str, allowed: Iterable[_Name], usual: _Name) -> _Name:
        return self._read(name, lambda typed: one_of(typed, allowed, name), usual)

    def _read(self, name: str, read: Callable[[str], _Value], usual: _Value) -> _Value:
        try:
            return read(self._query[name]) if name in self._query else usual
        except InputError as error:
            self.faults.append(error)
            return usual
