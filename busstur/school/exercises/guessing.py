"""A guess at the next card: higher or lower than one card, or inside or outside two."""

from fractions import Fraction
from typing import NamedTuple

from busstur.base.i18n import Translator, mark
from busstur.cards import ACE, DECK, RANKS, SUITS, Card
from busstur.school.exercises.composing import WrongAnswer, compose
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import full_deck, opposite

_GUESSES = {
    "higher": mark("You guess that the next card is higher than yours."),
    "lower": mark("You guess that the next card is lower than yours."),
    "inside": mark("You guess inside: that the next card’s rank lies between your two."),
    "outside": mark("You guess outside: that the next card is lower or higher than both of yours."),
}
_PAIRS = [(low, high) for low in RANKS for high in RANKS if 2 <= high - low < len(RANKS) - 1]


class CardGuess(NamedTuple):
    call: str
    # The held cards, the lowest first.
    hand: tuple[Card, ...]
    seen: tuple[Card, ...] = ()

    @classmethod
    def on_one(cls, pick: Picker) -> "CardGuess":
        rank, call = pick.between(3, ACE - 1), pick(("higher", "lower"))
        return cls(call, (Card(rank, pick(SUITS)),))

    @classmethod
    def on_two(cls, pick: Picker, calls: tuple[str, ...] = ("inside", "outside")) -> "CardGuess":
        ranks, call = pick(_PAIRS), pick(calls)
        return cls(call, tuple(Card(rank, pick(SUITS)) for rank in ranks))

    def with_seen(self, pick: Picker) -> "CardGuess":
        """The guess with three more cards out: so few that every winning rank has a card left."""
        rest = [card for card in DECK if card not in self.hand]
        return self._replace(seen=tuple(rest.pop(pick(range(len(rest)))) for _ in range(3)))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.hand + self.seen

    @property
    def left(self) -> int:
        return len(DECK) - len(self.cards)

    @property
    def ranks(self) -> list[int]:
        """The ranks that win the call."""
        low, high = self.hand[0].rank, self.hand[-1].rank
        below, above = range(RANKS.start, low), range(high + 1, RANKS.stop)
        inside, outside = range(low + 1, high), [*below, *above]
        return list(
            {"higher": above, "lower": below, "inside": inside, "outside": outside}[self.call]
        )

    @property
    def winning(self) -> int:
        return self.left_of(self.ranks)

    @property
    def tying(self) -> int:
        return self.left_of([card.rank for card in self.hand])

    def left_of(self, ranks: list[int]) -> int:
        return len(SUITS) * len(ranks) - sum(card.rank in ranks for card in self.cards)

    def situation(self, t: Translator) -> str:
        held = {
            (1, False): mark("You have drawn the card shown."),
            (2, False): mark("You have drawn the two cards shown."),
            (1, True): mark("The cards shown are out of the deck, and the first is yours."),
            (2, True): mark("The cards shown are out of the deck, and the first two are yours."),
        }[len(self.hand), bool(self.seen)]
        rules = t("The ace is high, and the same rank is a miss.")
        return f"{full_deck(t)} {t(held)} {rules}"

    def told(self, t: Translator) -> str:
        return f"{self.situation(t)} {t(_GUESSES[self.call])}"

    def counted(self, t: Translator) -> str:
        ranks = len(self.ranks)
        gone = len(SUITS) * ranks - self.winning
        written = f"{ranks} · 4" + f" − {gone}" * bool(gone)
        return t(
            "Ranks that win: {ranks}. Cards that win: {working} = {count}.",
            ranks=ranks,
            working=written,
            count=self.winning,
        )

    def miscounts(self, t: Translator) -> list[WrongAnswer]:
        """The usual wrong numbers of winning cards."""
        winning, ranks = self.winning, len(self.ranks)
        pitfalls = [
            WrongAnswer(
                ranks * 4,
                "full-deck",
                t("Some of the cards that would win are already out of the deck."),
            ),
            WrongAnswer(
                winning + self.tying,
                "ties-as-wins",
                t("The same rank is a miss. Cards left with such a rank: {n}.", n=self.tying),
            ),
            WrongAnswer(
                ranks, "ranks-for-cards", t("You counted ranks. Each rank has four cards.")
            ),
        ]
        if len(self.hand) == 1:
            aces = self.left_of([ACE]) * (1 if self.call == "lower" else -1)
            pitfalls.append(
                WrongAnswer(
                    winning + aces,
                    "ace",
                    t("The ace is the highest card here, and the two is the lowest."),
                )
            )
        elif self.call == "inside":
            pitfalls.append(
                WrongAnswer(
                    winning + 4,
                    "off-by-one",
                    t(
                        "The difference between your ranks is {gap}, but there is one rank fewer "
                        "between them.",
                        gap=ranks + 1,
                    ),
                )
            )
        return pitfalls

    def undealt(self, t: Translator, value: Fraction) -> WrongAnswer:
        return WrongAnswer(
            value,
            "full-deck",
            t("The deck no longer has 52 cards. There are {n} left.", n=self.left),
        )


def chance_of_guess(t: Translator, guess: CardGuess, *, right: bool = True) -> Exercise:
    """Asks for the chance of being right, or else of a miss."""
    winning, left = guess.winning, guess.left

    def asked(wins: Fraction) -> Fraction:
        return wins if right else 1 - wins

    key = asked(Fraction(winning, left))
    return compose(
        t,
        [
            guess.told(t),
            t("What is the probability that you are right?")
            if right
            else t("What is the probability that you miss?"),
        ],
        key,
        steps=guess.counted(t) + " " + t("There are {n} cards left in the deck.", n=left),
        working=f"{winning}/{left}" if right else f"1 − {winning}/{left}",
        hint=t("Count the cards that win. Then count how many of the 52 are left in the deck."),
        pitfalls=[
            guess.undealt(t, asked(Fraction(winning, len(DECK)))),
            opposite(t, key),
            *(
                pitfall._replace(value=asked(Fraction(pitfall.value) / left))
                for pitfall in guess.miscounts(t)
                if pitfall.value
            ),
            WrongAnswer(
                Fraction(1, 2),
                "equally-likely",
                t("Right and wrong need not be equally likely. Count the cards."),
            ),
        ],
        cards=guess.cards,
    )
