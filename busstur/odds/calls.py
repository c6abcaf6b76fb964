"""The exact odds of each call on one question."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from busstur.cards import FULL_DECK, Card, Cards, CardSet, card_set, read_cards
from busstur.cards.reading import refuse_repeats
from busstur.errors import CardError, one_of, translator_for
from busstur.i18n import Language
from busstur.odds.hypergeometric import chance_of
from busstur.quantity import Exact
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.files import load_rules
from busstur.rules.questions import (
    CALLS,
    CARDS_COMPARED,
    QUESTIONS,
    Call,
    Question,
    penalty,
    winning_cards,
)
from busstur.rules.strategies import likeliest_calls

_OTHER_NAMES: dict[str, Question] = {
    "color": "colour",
    "red-black": "colour",
    "over-under": "higher-lower",
    "innenfor-utenfor": "inside-outside",
    "högre-lägre": "higher-lower",
    "in-ut": "inside-outside",
}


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
class Odds:
    """A question about the next card, given the player's hand and the other cards seen."""

    question: Question
    hand: Cards
    seen: Cards
    rules: Rules = NORWEGIAN
    lang: Language = "en"

    def __post_init__(self) -> None:
        refuse_repeats(self.hand + self.seen)
        if len(self.hand) < CARDS_COMPARED[self.question]:
            raise CardError(
                "Too few cards in the hand: {question} needs {needed}, and it has {n}.",
                question=self.question,
                needed=CARDS_COMPARED[self.question],
                n=len(self.hand),
            )
        if not self.unseen:
            raise CardError("The deck is empty: all 52 cards have been seen.")

    @cached_property
    def unseen(self) -> CardSet:
        return FULL_DECK & ~card_set(self.hand + self.seen)

    @property
    def stake(self) -> int:
        return self.rules.questions.stake(self.question)

    @property
    def best(self) -> tuple[Call, ...]:
        """Every call with the fewest expected penalties: ties cost each call the same."""
        return likeliest_calls(self.question, self.hand, self.unseen, self.rules.ace)

    @cached_property
    def calls(self) -> dict[Call, CallOdds]:
        winners = winning_cards(self.question, self.hand, self.rules.ace)
        counts = {call: (cards & self.unseen).bit_count() for call, cards in winners.items()}
        settling, left = sum(counts.values()), self.unseen.bit_count()
        ties = self.rules.questions.ties
        possible = settling if ties == "redraw" and settling else left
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
        return self.calls[one_of(call, CALLS[self.question], self.question)]

    def cost(self, call: str) -> Fraction:
        """How many more penalties this call takes than the best one, on average."""
        return self[call].penalties - self[self.best[0]].penalties

    def as_json(self) -> dict[str, object]:
        figures = "win", "tie", "penalties"
        return {
            "question": self.question,
            "hand": list(map(repr, self.hand)),
            "seen": list(map(repr, self.seen)),
            "calls": {
                call: {name: Exact(getattr(odds, name)).as_json() for name in figures}
                for call, odds in self.calls.items()
            },
            "best": list(self.best),
        }

    def __repr__(self) -> str:
        wins = ", ".join(f"{call} {odds.win}" for call, odds in self.calls.items())
        return f"<Odds: {wins}>"

    def _repr_html_(self) -> str:
        from busstur.ui.kit.notebook import odds_picture

        return odds_picture(self)


def call_odds(
    question: str,
    hand: str | Card | Iterable[str | Card] = (),
    seen: str | Card | Iterable[str | Card] = (),
    *,
    rules: str | Rules = "norwegian",
    ace: str | None = None,
    ties: str | None = None,
    lang: str = "en",
) -> Odds:
    """The exact odds of each call. `hand` is your own cards, oldest first."""
    return Odds(
        _OTHER_NAMES.get(question.lower().replace("/", "-"))
        or one_of(question, QUESTIONS, "QUESTION"),
        read_cards(hand, lang),
        read_cards(seen, lang),
        load_rules(rules, ace=ace, ties=ties),
        translator_for(lang).language,
    )
