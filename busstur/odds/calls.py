"""The exact odds of each call on one question."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from busstur.base.errors import CardError, one_of, speaking, translator_for
from busstur.base.i18n import Language, Translator
from busstur.base.notebook import NOTEBOOK
from busstur.base.quantity import Exact
from busstur.base.results import Result, Row
from busstur.cards import Card, Cards, CardSet, card_set, read_cards
from busstur.cards.reading import refuse_missing, refuse_repeats
from busstur.odds.hypergeometric import chance_of
from busstur.odds.in_scipy import scipy_source
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.files import load_rules
from busstur.rules.option_values import read_question
from busstur.rules.questions import (
    Call,
    Question,
    cards_that_stand,
    penalty,
    winning_cards,
)
from busstur.rules.strategies import likeliest_calls

_FIGURES = "win", "tie", "penalties"


@dataclass(frozen=True)
class CallOdds:
    """One call: how many unseen cards win, lose and tie, and what that comes to."""

    winning: int
    losing: int
    tying: int
    # The cards that can settle the call: under `redraw` the tying ones cannot.
    possible: int
    win: Fraction
    tie: Fraction
    penalties: Fraction


@dataclass(frozen=True)
class Odds(Result):
    """A question about the next card, given the player's hand and the other cards seen.

    >>> odds = call_odds("higher-lower", "6s")
    >>> odds.best, odds["higher"].winning, odds["higher"].win
    (('higher',), 32, Fraction(32, 51))
    """

    question: Question
    hand: Cards
    seen: Cards
    rules: Rules = NORWEGIAN
    lang: Language = "en"
    # What a miss costs, where that is not the question's own stake, as on the bus.
    at_stake: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "question", Question(self.question))
        refuse_repeats(self.hand + self.seen)
        refuse_missing(self.hand + self.seen, self.rules.deck)
        if len(self.hand) < self.question.compares:
            raise CardError(
                "Too few cards in the hand: {question} needs {needed}, and it has {n}.",
                question=self.question,
                needed=self.question.compares,
                n=len(self.hand),
            )
        if not self.unseen:
            raise CardError(
                "The deck is empty: all {n} cards have been seen.", n=len(self.rules.deck)
            )

    @cached_property
    def unseen(self) -> CardSet:
        return self.rules.deck.bits & ~card_set(self.hand + self.seen)

    @property
    def stake(self) -> int:
        if self.at_stake is not None:
            return self.at_stake
        return self.rules.questions.stake(self.question, len(self.hand))

    @property
    def best(self) -> tuple[Call, ...]:
        """Every call with the fewest expected penalties: ties cost each call the same."""
        return likeliest_calls(self.question, self.hand, self.unseen, self.rules.ranking)

    @property
    def best_chance(self) -> Fraction:
        """The chance that a best call wins. It is quicker than working out all the `calls`."""
        winners = winning_cards(self.question, self.hand, self.rules.ranking).values()
        most = max((cards & self.unseen).bit_count() for cards in winners)
        return chance_of(1, wanted=most, deck=self._possible)

    @property
    def _possible(self) -> int:
        ranking, ties = self.rules.ranking, self.rules.questions.ties
        return cards_that_stand(self.question, self.hand, self.unseen, ranking, ties).bit_count()

    @cached_property
    def calls(self) -> dict[Call, CallOdds]:
        winners = winning_cards(self.question, self.hand, self.rules.ranking)
        counts = {call: (cards & self.unseen).bit_count() for call, cards in winners.items()}
        settling, left = sum(counts.values()), self.unseen.bit_count()
        ties, possible = self.rules.questions.ties, self._possible
        tie = chance_of(1, wanted=possible - settling, deck=possible)
        on_tie, on_miss = penalty("tie", self.stake, ties), penalty("miss", self.stake, ties)
        calls = {}
        for call, winning in counts.items():
            win = chance_of(1, wanted=winning, deck=possible)
            penalties = tie * on_tie + (1 - win - tie) * on_miss
            losing, tying = settling - winning, left - settling
            calls[call] = CallOdds(winning, losing, tying, possible, win, tie, penalties)
        return calls

    def __getitem__(self, call: str) -> CallOdds:
        return self.calls[one_of(call, self.question.calls, self.question)]

    def cost(self, call: str) -> Fraction:
        """How many more penalties this call takes than the best one, on average."""
        return self[call].penalties - self[self.best[0]].penalties

    def in_scipy(self) -> str:
        """Python that counts this hand's cards, and leaves each call's chance in `chances`.

        It needs SciPy and not busstur. Its comments are in the odds' language.

        >>> exec(call_odds("colour", seen="Ah Kh").in_scipy())  # doctest: +ELLIPSIS
        {'red': 0.4..., 'black': 0.5...}
        """
        t, redraws = Translator(self.lang), self._possible < self.unseen.bit_count()
        return scipy_source(t, self.question, self.hand, self.seen, self.rules, redraws=redraws)

    def as_json(self) -> dict[str, object]:
        return {
            "question": self.question,
            "hand": list(map(repr, self.hand)),
            "seen": list(map(repr, self.seen)),
            "calls": {
                call: {name: Exact(getattr(odds, name)).as_json() for name in _FIGURES}
                for call, odds in self.calls.items()
            },
            "best": list(self.best),
        }

    def _rows(self) -> Iterator[Row]:
        for call, odds in self.calls.items():
            figures = {name: getattr(odds, name) for name in _FIGURES}
            yield {"call": call, **figures, "best": call in self.best}

    def __repr__(self) -> str:
        wins = ", ".join(f"{call} {odds.win}" for call, odds in self.calls.items())
        return f"<Odds: {wins}>"

    def _repr_html_(self) -> str:
        return NOTEBOOK.draw_odds(self)


def call_odds(
    question: str,
    hand: str | Card | Iterable[str | Card] = (),
    seen: str | Card | Iterable[str | Card] = (),
    *,
    rules: str | Rules = "norwegian",
    lang: str = "en",
    **options: object,
) -> Odds:
    """The exact odds of each call. `hand` is your own cards, oldest first.

    Other keywords are house rules, such as `deck=32`.

    >>> call_odds("higher-lower", "9h")
    <Odds: higher 20/51, lower 28/51>
    """
    with speaking(lang):
        return Odds(
            read_question(question),
            read_cards(hand, lang),
            read_cards(seen, lang),
            load_rules(rules, **options),
            translator_for(lang).language,
        )
