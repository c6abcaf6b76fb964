"""Ordered and unordered draws, with and without replacement."""

from fractions import Fraction
from math import comb, factorial, perm

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    choose,
    compose,
    power,
    product,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    GROUPS,
    RED,
    SmallPile,
    as_if_kept,
    as_if_put_back,
    draws,
    full_deck,
    hint_at_complement,
)


def _different_cards(t: Translator, size: int) -> str:
    return t("A pile has {n} different cards.", n=size)


def _ask_for_sequences(t: Translator) -> str:
    return t("How many different results are there, if the order matters?")


def _hint_to_sort(t: Translator) -> str:
    return t(
        "Does the order matter? Can the same card come twice? Then count the choices at each step."
    )


def _not_multiplied(t: Translator, value: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "product-rule",
        t(
            "Every choice at one step goes with every choice at the next, so multiply the numbers"
            " of choices."
        ),
    )


def _counted_in_order(t: Translator, value: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "order",
        t("You counted the same hand once for every order. The order does not matter here."),
    )


def ordered_with_replacement(t: Translator, pick: Picker) -> Exercise:
    size, drawn = pick.between(5, 26), pick.between(2, 4)
    return compose(
        t,
        [_different_cards(t, size), draws(t, drawn, put_back=True), _ask_for_sequences(t)],
        size**drawn,
        steps=t("Each of the {drawn} draws has {size} possibilities:", drawn=drawn, size=size),
        working=power(size, drawn),
        hint=_hint_to_sort(t),
        pitfalls=[as_if_kept(t, perm(size, drawn), size), _not_multiplied(t, size * drawn)],
        is_chance=False,
    )


def ordered_without_replacement(t: Translator, pick: Picker) -> Exercise:
    size, drawn = pick.between(5, 26), pick.between(2, 4)
    choices = range(size, size - drawn, -1)
    return compose(
        t,
        [_different_cards(t, size), draws(t, drawn), _ask_for_sequences(t)],
        perm(size, drawn),
        steps=t(
            "The first draw has {size} possibilities, and each later draw has one fewer:", size=size
        ),
        working=product(choices),
        hint=_hint_to_sort(t),
        pitfalls=[
            as_if_put_back(t, size**drawn, size),
            WrongAnswer(
                comb(size, drawn),
                "order",
                t(
                    "The order matters here, and the same cards can come in {n} orders.",
                    n=factorial(drawn),
                ),
            ),
            _not_multiplied(t, sum(choices)),
        ],
        is_chance=False,
    )


def unordered(t: Translator, pick: Picker) -> Exercise:
    size, drawn = pick((*range(7, 21), 24, 26, 32, 36, 52)), pick.between(2, 5)
    return compose(
        t,
        [
            _different_cards(t, size),
            draws(t, drawn),
            t("How many different hands are there, if the order does not matter?"),
        ],
        comb(size, drawn),
        steps=t(
            "Count the ordered draws, and divide by the {n} orders of each hand:",
            n=factorial(drawn),
        ),
        working=f"{choose(size, drawn)} = ({product(range(size, size - drawn, -1))})/{drawn}!",
        hint=_hint_to_sort(t),
        pitfalls=[
            _counted_in_order(t, perm(size, drawn)),
            as_if_put_back(t, size**drawn, size),
            WrongAnswer(
                perm(size, drawn) // drawn,
                "order",
                t("{n} cards can be ordered in {n}! ways, not in {n}.", n=drawn),
            ),
        ],
        is_chance=False,
    )


def hands_of_two_colours(t: Translator, pick: Picker) -> Exercise:
    red, black, reds, blacks = (
        pick.between(5, 10),
        pick.between(5, 10),
        pick.between(2, 3),
        pick.between(2, 3),
    )
    ways = comb(red, reds), comb(black, blacks)
    return compose(
        t,
        [
            SmallPile(red, black, RED).told(t),
            t(
                "All the cards are different, and the order does not matter. How many hands "
                "consist of {reds} red and {blacks} black cards?",
                reds=reds,
                blacks=blacks,
            ),
        ],
        ways[0] * ways[1],
        steps=t("Choose the red cards and the black cards separately, and multiply:"),
        working=f"{choose(red, reds)} · {choose(black, blacks)} = {product(ways)}",
        hint=_hint_to_sort(t),
        pitfalls=[
            _not_multiplied(t, sum(ways)),
            _counted_in_order(t, perm(red, reds) * perm(black, blacks)),
            WrongAnswer(
                comb(red + black, reds + blacks),
                "condition-ignored",
                t("That is every hand of {n} cards, whatever their colours.", n=reds + blacks),
            ),
        ],
        is_chance=False,
    )


def hands_with_at_least_one(t: Translator, pick: Picker) -> Exercise:
    drawn, group = pick.between(2, 7), pick(GROUPS)
    others = 52 - group.size
    without = comb(others, drawn)
    return compose(
        t,
        [
            full_deck(t, group),
            draws(t, drawn),
            t(
                "The order does not matter. In how many different hands is at least one of the "
                "cards {card}?",
                card=t(group.one),
            ),
        ],
        comb(52, drawn) - without,
        steps=t(
            "Count all the hands, and take away those made only of the {n} other cards:", n=others
        ),
        working=f"{choose(52, drawn)} − {choose(others, drawn)}",
        hint=hint_at_complement(t),
        pitfalls=[
            WrongAnswer(
                group.size * comb(51, drawn - 1),
                "overlap",
                t(
                    "Choosing one first and the rest freely counts a hand with several {cards} "
                    "more than once.",
                    cards=t(group.many),
                ),
            ),
            WrongAnswer(
                group.size * comb(others, drawn - 1),
                "boundary",
                t("Those are the hands with exactly one. Two or more count too."),
            ),
            WrongAnswer(
                without,
                "other-side",
                t("Those are the hands with no {cards}.", cards=t(group.many)),
            ),
        ],
        is_chance=False,
    )


def flush(t: Translator, pick: Picker) -> Exercise:
    ranks, drawn, suits = pick.between(7, 13), pick.between(3, 6), pick.between(3, 4)
    size = ranks * suits
    one_suit = Fraction(comb(ranks, drawn), comb(size, drawn))
    return compose(
        t,
        [
            t(
                "A deck has the numbers 1 to {ranks} in each of {suits} suits.",
                ranks=ranks,
                suits=suits,
            ),
            draws(t, drawn),
            t("What is the probability that they all have the same suit?"),
        ],
        suits * one_suit,
        steps=t(
            "Choose the suit, and then {drawn} of its {ranks} cards. Divide by all the hands:",
            drawn=drawn,
            ranks=ranks,
        ),
        working=f"{suits} · {choose(ranks, drawn)}/{choose(size, drawn)}",
        hint=t("Count the hands that fit, group by group, and divide by all the possible hands."),
        pitfalls=[
            WrongAnswer(
                one_suit,
                "missed-path",
                t("That is for one given suit. There are {n} to choose from.", n=suits),
            ),
            as_if_put_back(t, Fraction(1, suits ** (drawn - 1)), size),
            WrongAnswer(
                suits * one_suit / factorial(drawn),
                "order",
                t(
                    "Count in the same way above and below the line: with order in both, or in "
                    "neither."
                ),
            ),
        ],
    )


LEVELS = (
    (ordered_with_replacement, ordered_without_replacement),
    (unordered, hands_of_two_colours),
    (hands_with_at_least_one, flush),
)
