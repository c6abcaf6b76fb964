"""What exercises are about, in the words that several topics share."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.composing import WrongAnswer, choose, percent
from busstur.school.exercises.picking import Picker


class CardGroup(NamedTuple):
    """A kind of card and how many the deck has. The words are English, to be translated."""

    one: str
    many: str
    size: int


RED = CardGroup(mark("a red card"), mark("red cards"), 26)
BLACK = CardGroup(mark("a black card"), mark("black cards"), 26)
FACES = CardGroup(mark("a face card"), mark("face cards"), 12)
SUIT_GROUPS = (
    CardGroup(mark("a heart"), mark("hearts"), 13),
    CardGroup(mark("a diamond card"), mark("diamonds"), 13),
    CardGroup(mark("a club"), mark("clubs"), 13),
    CardGroup(mark("a spade"), mark("spades"), 13),
)
ACES = CardGroup(mark("an ace"), mark("aces"), 4)
RANK_GROUPS = (
    ACES,
    CardGroup(mark("a king"), mark("kings"), 4),
    CardGroup(mark("a queen"), mark("queens"), 4),
    CardGroup(mark("a jack"), mark("jacks"), 4),
)
GROUPS = (*SUIT_GROUPS, *RANK_GROUPS, FACES)


def full_deck(t: Translator, *groups: CardGroup) -> str:
    deck = t("A deck has 52 cards: 13 ranks in each of 4 suits.")
    faces = t("The face cards are the jacks, queens and kings.")
    return f"{deck} {faces}" if FACES in groups else deck


class SmallPile(NamedTuple):
    """Red and black cards, of which one colour is asked about."""

    wanted: int
    others: int
    colour: CardGroup

    @classmethod
    def picked(cls, pick: Picker, fewest: int = 3, most: int = 12) -> "SmallPile":
        """Pick a pile with more of one colour, as equal numbers would hide a mix-up of the two."""
        wanted = pick.between(fewest, most)
        others = pick([count for count in range(fewest, most + 1) if count != wanted])
        return cls(wanted, others, pick((RED, BLACK)))

    @property
    def size(self) -> int:
        return self.wanted + self.others

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wanted, self.size)

    def told(self, t: Translator) -> str:
        red = self.wanted if self.colour == RED else self.others
        return t(
            "A shuffled pile has {red} red and {black} black cards.", red=red, black=self.size - red
        )


def pick_chance(pick: Picker, low: int = 15, high: int = 85, step: int = 5) -> Fraction:
    """A whole percentage. It is never a half, which is its own complement."""
    return Fraction(pick([each for each in range(low, high + 1, step) if each != 50]), 100)


def draws(t: Translator, count: int, *, put_back: bool = False) -> str:
    if count == 1:
        return t("You draw one card.")
    if put_back:
        return t("You draw {n} times, and put the card back and shuffle each time.", n=count)
    return t("You draw {n} cards without replacement.", n=count)


def guesses(t: Translator, count: int, chance: Fraction) -> str:
    return t(
        "You guess {n} times. Each guess is right with probability {p}, independently of the "
        "others.",
        n=count,
        p=percent(t, chance),
    )


def ask_for(t: Translator, group: CardGroup) -> str:
    return t("What is the probability of getting {card}?", card=t(group.one))


def ask_for_any(t: Translator, group: CardGroup) -> str:
    return t("What is the probability that at least one of the cards is {card}?", card=t(group.one))


def favourable(t: Translator, count: int, possible: int) -> str:
    return t(
        "Favourable outcomes: {count}. Possible outcomes: {possible}.",
        count=count,
        possible=possible,
    )


def hint_to_count(t: Translator) -> str:
    return t("Count the favourable outcomes, and divide by all the possible ones.")


def hint_at_complement(t: Translator) -> str:
    return t("Start with the opposite: that it does not happen a single time.")


def by_complement(t: Translator) -> str:
    return t("The opposite of at least one is none. Take the probability of none from 1:")


def opposite(t: Translator, key: Fraction | float) -> WrongAnswer:
    return WrongAnswer(
        1 - key,
        "other-side",
        t("That is the probability of the opposite. Read again what is asked."),
    )


def as_if_put_back(t: Translator, value: Fraction | int, size: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "replacement",
        t("That is with replacement. Here the second card is one of only {n}.", n=size - 1),
    )


def as_if_kept(t: Translator, value: Fraction | int, size: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "replacement",
        t("The card is put back, so every draw is from the same {n} cards.", n=size),
    )


def added(t: Translator, value: Fraction) -> WrongAnswer:
    return WrongAnswer(
        value,
        "added-chances",
        t("You added. When one thing and then another must happen, multiply."),
    )


def added_tries(t: Translator, value: Fraction, tries: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "overlap",
        t(
            "Adding the {n} probabilities counts outcomes with several hits more than once. Use "
            "the complement.",
            n=tries,
        ),
    )


def wrong_whole(t: Translator, value: Fraction, whole: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "wrong-whole",
        t("Compare with the whole, which is {n}, and not with a part of it.", n=whole),
    )


def prize_for(t: Translator, group: CardGroup, prize: int) -> str:
    return t("If you get {card}, you are paid {prize} kroner.", card=t(group.one), prize=prize)


def no_other_prize(t: Translator) -> str:
    return t("Otherwise you get nothing.")


def price_of_game(t: Translator, price: int) -> str:
    return t("A game costs {price} kroner, which you do not get back.", price=price)


def hint_to_weigh(t: Translator) -> str:
    return t("Multiply each value by its probability, and add up.")


def weighed_by_opposite(t: Translator, value: Fraction) -> WrongAnswer:
    return WrongAnswer(value, "other-side", t("You used the probability of the opposite event."))


def unweighted(t: Translator, value: Fraction) -> WrongAnswer:
    return WrongAnswer(
        value,
        "unweighted",
        t("The outcomes are not equally likely, so a plain average will not do."),
    )


def share_for_count(t: Translator, value: Fraction) -> WrongAnswer:
    return WrongAnswer(value, "count-or-share", t("That is a share. The question asks how many."))


def ask_for_mean(t: Translator) -> str:
    return t("What is the expected value of X?")


def ask_for_exactly(t: Translator, hits: int) -> str:
    return t("What is the probability that X is exactly {k}?", k=hits)


def right_guesses(t: Translator) -> str:
    return t("Let X be the number of right guesses.")


def ask_for_decimals(t: Translator, places: int) -> str:
    return t("Answer with {n} decimals.", n=places)


def one_order(t: Translator, key: Fraction, trials: int, hits: int) -> WrongAnswer:
    orders = comb(trials, hits)
    return WrongAnswer(
        key / orders,
        "no-coefficient",
        t(
            "That is the probability of one order. There are {ways} = {n} orders.",
            ways=choose(trials, hits),
            n=orders,
        ),
    )


def variance_for_spread(t: Translator, value: Fraction | float) -> WrongAnswer:
    return WrongAnswer(
        value, "variance", t("You used the variance. The standard deviation is its square root.")
    )
