"""With and without replacement, and conditional probability."""

from fractions import Fraction
from math import perm

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    SmallPile,
    added,
    as_if_kept,
    as_if_put_back,
    draws,
    favourable,
    opposite,
)


def _hint_at_tree(t: Translator) -> str:
    return t("Draw a tree. What does the pile hold at the second draw?")


def _hint_at_pile(t: Translator) -> str:
    return t("Which cards are there to draw from right now?")


def _two_of(count: int, size: int, *, put_back: bool = False) -> Fraction:
    return Fraction(count**2, size**2) if put_back else Fraction(perm(count, 2), perm(size, 2))


def second_card(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick)
    wanted, size, card = pile.wanted, pile.size, t(pile.colour.one)
    return compose(
        t,
        [
            pile.told(t),
            t("You draw {card} and keep it. Then you draw again.", card=card),
            t("What is the probability of getting {card} this time too?", card=card),
        ],
        Fraction(wanted - 1, size - 1),
        steps=t("One card is gone, and it was a favourable one.")
        + " "
        + favourable(t, wanted - 1, size - 1),
        working=f"{wanted - 1}/{size - 1}",
        hint=_hint_at_pile(t),
        pitfalls=[
            as_if_put_back(t, pile.chance, size),
            WrongAnswer(
                Fraction(wanted - 1, size),
                "full-deck",
                t("The whole pile has shrunk too, to {n} cards.", n=size - 1),
            ),
            WrongAnswer(
                Fraction(wanted, size - 1),
                "full-deck",
                t("You hold one of the {n} favourable cards.", n=wanted),
            ),
            WrongAnswer(
                _two_of(wanted, size),
                "condition-ignored",
                t("That is the probability of both cards. The first has already come."),
            ),
        ],
    )


def after_a_streak(t: Translator, pick: Picker) -> Exercise:
    pile, streak = SmallPile.picked(pick, 5), pick.between(2, 4)
    return compose(
        t,
        [
            pile.told(t),
            draws(t, streak, put_back=True),
            t("You get {card} every time. Then you draw again.", card=t(pile.colour.one)),
            t("What is the probability of getting {card} this time too?", card=t(pile.colour.one)),
        ],
        pile.chance,
        steps=t("The pile is the same as at the start.")
        + " "
        + favourable(t, pile.wanted, pile.size),
        working=f"{pile.wanted}/{pile.size}",
        hint=_hint_at_pile(t),
        pitfalls=[
            WrongAnswer(
                pile.chance ** (streak + 1),
                "gamblers-fallacy",
                t(
                    "That is the probability of {n} in a row before you begin. The pile does not "
                    "remember what has come.",
                    n=streak + 1,
                ),
            ),
            as_if_kept(t, Fraction(pile.wanted - streak, pile.size - streak), pile.size),
        ],
    )


def both_alike(t: Translator, pick: Picker) -> Exercise:
    pile, put_back = SmallPile.picked(pick), pick((False, True))
    wanted, size, gone = pile.wanted, pile.size, int(not put_back)
    mixed_up = as_if_kept if put_back else as_if_put_back
    return compose(
        t,
        [
            pile.told(t),
            draws(t, 2, put_back=put_back),
            t("What is the probability of getting two {cards}?", cards=t(pile.colour.many)),
        ],
        _two_of(wanted, size, put_back=put_back),
        steps=t(
            "At the second draw, {wanted} of {size} cards are favourable. Multiply along the path:",
            wanted=wanted - gone,
            size=size - gone,
        ),
        working=f"{wanted}/{size} · {wanted - gone}/{size - gone}",
        hint=_hint_at_tree(t),
        pitfalls=[
            mixed_up(t, _two_of(wanted, size, put_back=not put_back), size),
            added(t, pile.chance + Fraction(wanted - gone, size - gone)),
        ],
    )


def one_of_each(t: Translator, pick: Picker) -> Exercise:
    pile, put_back = SmallPile.picked(pick), pick((False, True))
    wanted, others, size = pile.wanted, pile.others, pile.size
    second, mistaken = (size, size - 1) if put_back else (size - 1, size)
    path, mixed_up = (
        Fraction(wanted * others, size * second),
        as_if_kept if put_back else as_if_put_back,
    )
    return compose(
        t,
        [
            pile.told(t),
            draws(t, 2, put_back=put_back),
            t("What is the probability of getting one red and one black card, in any order?"),
        ],
        2 * path,
        steps=t("Either colour can come first. Multiply along each path, and add the two:"),
        working=f"{wanted}/{size} · {others}/{second} + {others}/{size} · {wanted}/{second}",
        hint=_hint_at_tree(t),
        pitfalls=[
            WrongAnswer(
                path, "missed-path", t("That is one of the two orders. The other counts too.")
            ),
            mixed_up(t, Fraction(2 * wanted * others, size * mistaken), size),
        ],
    )


def both_given_one(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick)
    wanted, others, size = pile.wanted, pile.others, pile.size
    both, some = perm(wanted, 2), perm(size, 2) - perm(others, 2)
    left_written = f"{size} · {size - 1} − {others} · {others - 1}"
    pairs_written = f"{wanted} · {wanted - 1}"
    return compose(
        t,
        [
            pile.told(t),
            draws(t, 2),
            t(
                "You ask a friend to look at both and say whether at least one is {card}. The "
                "answer is yes. What is the probability that both are?",
                card=t(pile.colour.one),
            ),
        ],
        Fraction(both, some),
        steps=t(
            "The answer leaves {left} = {some} ordered draws. Of those, {pairs} = {both} have two"
            " {cards}:",
            left=left_written,
            some=some,
            pairs=pairs_written,
            both=both,
            cards=t(pile.colour.many),
        ),
        working=f"{both}/{some}",
        hint=t("Divide the probability of both by the probability of at least one."),
        pitfalls=[
            WrongAnswer(
                _two_of(wanted, size),
                "condition-ignored",
                t("That was the probability before your friend answered."),
            ),
            WrongAnswer(
                Fraction(wanted - 1, size - 1),
                "missed-path",
                t(
                    "That holds if you know that the first card is {card}. Here it may be only the "
                    "second.",
                    card=t(pile.colour.one),
                ),
            ),
        ],
    )


def same_suit(t: Translator, pick: Picker) -> Exercise:
    counts = hearts, clubs, spades = [pick.between(2, 7) for _ in range(3)]
    size = sum(counts)
    key = Fraction(sum(perm(count, 2) for count in counts), perm(size, 2))
    return compose(
        t,
        [
            t(
                "A shuffled pile has {hearts} hearts, {clubs} clubs and {spades} spades.",
                hearts=hearts,
                clubs=clubs,
                spades=spades,
            ),
            draws(t, 2),
            t("What is the probability of two hearts, two clubs or two spades?"),
        ],
        key,
        steps=t("There is one path for each suit. Multiply along each, and add the three:"),
        working=" + ".join(f"{count}/{size} · {count - 1}/{size - 1}" for count in counts),
        hint=_hint_at_tree(t),
        pitfalls=[
            as_if_put_back(t, Fraction(sum(count**2 for count in counts), size**2), size),
            opposite(t, key),
            WrongAnswer(
                _two_of(hearts, size),
                "missed-path",
                t("That is two hearts. The other suits count too."),
            ),
        ],
    )


LEVELS = ((second_card, after_a_streak), (both_alike, one_of_each), (both_given_one, same_suit))
