"""A user's function's calls on very many hands, asking it once for all that look alike to it.

A function that gave its call without reading a rank or a suit gives the same call whatever that is,
provided that it always answers alike. That is checked by asking again, with the real cards.
"""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

import numpy as np

from busstur.cards import DECK, RANKS, Card, Cards
from busstur.odds.bus.tables import Hands, Ints, digits
from busstur.odds.own_chance import GlobalChance, generator_states
from busstur.odds.own_tracing import Traced
from busstur.odds.own_watching import Sight, Watch
from busstur.rules.asking import StrategyError, own_call
from busstur.rules.questions import Question
from busstur.rules.strategies import OwnStrategy

# An answer is promised within 10 seconds. Work that would clearly pass that is given up, which is
# the one choice that depends on the machine.
MOST_SECONDS = 15.0
_SECONDS_TO_JUDGE_PACE = 0.25
# Hands longer than a five-card row's are given up by their number, and so alike everywhere.
_LONGEST_PROMISED, _MOST_LONGER_HANDS = 4, 400_000
# A slow function is asked again less often.
_ASKED_AGAIN, _FEWEST_ASKED_AGAIN, _SECONDS_TO_ASK_AGAIN = 400, 60, 0.1
_MOST_AT_A_TIME = 4096
_NONE_SEEN = Cards()


class OutOfReach(Exception):
    """There is no exact answer this way: the function reads too much, varies, or is too slow."""


class _Answers(NamedTuple):
    question: Question
    hands: Hands
    calls: Ints


class Survey:
    """Where other cards may have been seen, a function that reads `seen` is out of reach."""

    def __init__(self, function: OwnStrategy, *, others_are_seen: bool) -> None:
        self._function, self._others_are_seen = function, others_are_seen
        self._deadline = monotonic() + MOST_SECONDS
        self._picks, self._chance = np.random.default_rng(0), GlobalChance(0)
        self._samples: list[_Answers] = []
        self._has_varied = self.reads_suits = False

    def calls(self, question: Question, hands: Hands, hidden: int = 0) -> Ints:
        """Each hand's call, by its number. The function may not read the first `hidden` cards."""
        if self._has_varied:
            raise OutOfReach
        watches = [Watch() for _ in range(hands.shape[1])]
        with self._chance:
            while (found := self._by_sight(question, hands, watches, hidden)) is None:
                pass
        self.reads_suits |= any(watch.sight & Sight.SUIT for watch in watches)
        picked = self._picks.integers(len(hands), size=_ASKED_AGAIN)
        self._samples.append(_Answers(question, hands[picked], found[picked]))
        self._ask_again(self._samples[-1])
        return found

    def confirm(self) -> None:
        """Ask again in other orders, for a function that keeps notes between the questions."""
        for sample in reversed(self._samples):
            self._ask_again(sample)
        self._ask_in_turn()

    def _ask_in_turn(self) -> None:
        samples = self._samples
        enough = monotonic() + _SECONDS_TO_ASK_AGAIN * len(samples)
        with self._chance:
            for at in range(_ASKED_AGAIN):
                for question, hands, calls in samples:
                    hand = Cards(map(DECK.__getitem__, hands[at].tolist()))
                    call = own_call(self._function, question, hand, _NONE_SEEN)
                    self._has_varied |= call != question.calls[calls[at]]
                if self._has_varied or (at >= _FEWEST_ASKED_AGAIN and monotonic() > enough):
                    break
        if self._has_varied:
            raise OutOfReach

    def answers_in_order(self, questions: Sequence[Question | None], hand: Cards) -> bool:
        """Whether it has a call for this hand when it is led there card by card, as in a game."""
        try:
            with self._chance:
                for held, question in enumerate(questions[: len(hand) + 1]):
                    if question:
                        own_call(self._function, question, Cards(hand[:held]), _NONE_SEEN)
        except StrategyError:
            return False
        return True

    def _by_sight(
        self, question: Question, hands: Hands, watches: list[Watch], hidden: int
    ) -> Ints | None:
        """The calls, or None if the function read more than the watches knew of."""
        sights, seen = [watch.sight for watch in watches], Watch()
        _, firsts, where = np.unique(_looks(hands, sights), return_index=True, return_inverse=True)
        if len(watches) > _LONGEST_PROMISED and len(firsts) > _MOST_LONGER_HANDS:
            raise OutOfReach
        decks = [[watch.over(card) for card in DECK] for watch in watches]
        shown = seen.over(_NONE_SEEN) if self._others_are_seen else _NONE_SEEN
        are_real = all(sight == Sight.ALL for sight in sights)
        asked = self._function if are_real and shown is _NONE_SEEN else Traced(self._function)
        calls: list[int] = []
        try:
            for part in self._ask(asked, question, hands[firsts], decks, shown):
                calls += part
                if seen.sight or any(watch.sight for watch in watches[:hidden]):
                    raise OutOfReach
                if sights != [watch.sight for watch in watches]:
                    return None
        except StrategyError:
            # The fault may lie with a stand-in. Only one on the real cards is the user's.
            if self._others_are_seen or hidden:
                raise OutOfReach from None
            if are_real:
                raise
            for watch in watches:
                watch.sight = Sight.ALL
            return None
        return np.array(calls, np.int64)[where]

    def _ask_again(self, sample: _Answers) -> None:
        decks = [DECK] * sample.hands.shape[1]
        calls: list[int] = []
        enough = monotonic() + _SECONDS_TO_ASK_AGAIN
        with self._chance:
            for part in self._ask(self._function, sample.question, sample.hands, decks, _NONE_SEEN):
                calls += part
                if len(calls) >= _FEWEST_ASKED_AGAIN and monotonic() > enough:
                    break
        if calls != sample.calls[: len(calls)].tolist():
            self._has_varied = True
            raise OutOfReach

    def _ask(
        self,
        function: OwnStrategy,
        question: Question,
        hands: Hands,
        decks: Sequence[Sequence[Card]],
        seen: Cards,
    ) -> Iterator[list[int]]:
        """The calls in ever larger parts. Each place in a hand takes its card from its own deck."""
        number = question.calls.index
        states, started, done = generator_states(self._function), monotonic(), 0
        while done < len(hands):
            part = hands[done : done + min(done + 1, _MOST_AT_A_TIME)]
            places = zip(decks, part.T.tolist(), strict=True)
            cards = [map(deck.__getitem__, numbers) for deck, numbers in places]
            held = map(Cards, zip(*cards, strict=True)) if cards else [Cards()] * len(part)
            yield [number(own_call(function, question, hand, seen)) for hand in held]
            done, spent = done + len(part), monotonic() - started
            expected = spent * len(hands) / done if spent > _SECONDS_TO_JUDGE_PACE else spent
            if started + expected > self._deadline:
                raise OutOfReach
            is_time_to_look = done in (_MOST_AT_A_TIME - 1, len(hands))
            if is_time_to_look and generator_states(self._function) != states:
                self._has_varied = True
                raise OutOfReach


def _looks(hands: Hands, sights: list[Sight]) -> Ints:
    """A number for each hand, shared by those that differ only in what is not read."""
    looks = np.zeros(len(hands), np.int64)
    for cards, sight in zip(hands.T, sights, strict=True):
        if sight:
            by_rank = digits("rank") * bool(sight & Sight.RANK)
            by_suit = digits("suit") * bool(sight & Sight.SUIT)
            looks = looks * len(DECK) + (by_suit * len(RANKS) + by_rank)[cards]
    return looks
