"""Favourable over possible, and the complement."""

from fractions import Fraction
from itertools import combinations

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
    decimal,
    percent,
)
from busstur.school.exercises.guessing import CardGuess, chance_of_guess
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    BLACK,
    RED,
    SUIT_GROUPS,
    SmallPile,
    ask_for,
    draws,
    favourable,
    full_deck,
    hint_to_count,
    opposite,
    pick_chance,
    wrong_whole,
)


def colour_from_pile(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick)
    return compose(
        t,
        [pile.told(t), draws(t, 1), ask_for(t, pile.colour)],
        pile.chance,
        steps=favourable(t, pile.wanted, pile.size),
        working=f"{pile.wanted}/{pile.size}",
        hint=hint_to_count(t),
        pitfalls=[
            wrong_whole(t, Fraction(pile.wanted, pile.others), pile.size),
            opposite(t, pile.chance),
            WrongAnswer(
                Fraction(1, 2),
                "equally-likely",
                t("There are two colours, but not as many cards of each."),
            ),
        ],
    )


def run_of_ranks(t: Translator, pick: Picker) -> Exercise:
    low, high = pick(list(combinations(range(2, 11), 2)))
    ranks, group = high - low + 1, pick((RED, BLACK))
    return compose(
        t,
        [
            full_deck(t),
            draws(t, 1),
            t(
                "What is the probability of getting {card} with a number from {low} to {high}, "
                "both included?",
                card=t(group.one),
                low=low,
                high=high,
            ),
        ],
        Fraction(2 * ranks, 52),
        steps=t(
            "There are {ranks} such ranks, and each has two {cards}.",
            ranks=ranks,
            cards=t(group.many),
        )
        + " "
        + favourable(t, 2 * ranks, 52),
        working=f"{2 * ranks}/52",
        hint=hint_to_count(t),
        pitfalls=[
            WrongAnswer(
                Fraction(2 * ranks - 2, 52),
                "off-by-one",
                t("Both {low} and {high} count. Write out the ranks.", low=low, high=high),
            ),
            WrongAnswer(
                Fraction(ranks, 52),
                "ranks-for-cards",
                t("You counted ranks. Each rank has two {cards}.", cards=t(group.many)),
            ),
            WrongAnswer(
                Fraction(ranks, 13),
                "condition-ignored",
                t("Only the {cards} count.", cards=t(group.many)),
            ),
        ],
    )


def complement(t: Translator, pick: Picker) -> Exercise:
    chance = pick_chance(pick, 6, 94, 1)
    return compose(
        t,
        [
            t(
                "The probability of winning a game is {p}. What is the probability of not winning?",
                p=percent(t, chance),
            )
        ],
        1 - chance,
        steps=t("Either you win or you do not, so the two probabilities add up to 1."),
        working=f"1 − {decimal(t, chance)}",
        hint=t("What do the probabilities of winning and of not winning add up to?"),
        pitfalls=[opposite(t, 1 - chance)],
    )


def higher_or_lower(t: Translator, pick: Picker) -> Exercise:
    return chance_of_guess(t, CardGuess.on_one(pick))


def a_miss(t: Translator, pick: Picker) -> Exercise:
    return chance_of_guess(t, CardGuess.on_one(pick), right=False)


def higher_or_lower_with_cards_out(t: Translator, pick: Picker) -> Exercise:
    return chance_of_guess(t, CardGuess.on_one(pick).with_seen(pick))


def either_or(t: Translator, pick: Picker) -> Exercise:
    rank, group = pick.between(3, 10), pick((*SUIT_GROUPS, RED, BLACK))
    above = 4 * (14 - rank)
    both = above * group.size // 52
    either = group.size + above - both
    return compose(
        t,
        [
            full_deck(t),
            draws(t, 1),
            t(
                "The ace is high. What is the probability of getting {card}, a card higher than "
                "{rank}, or both?",
                card=t(group.one),
                rank=rank,
            ),
        ],
        Fraction(either, 52),
        steps=t(
            "There are {size} {cards} and {above} cards higher than {rank}. The {both} cards that"
            " are both must count only once:",
            size=group.size,
            cards=t(group.many),
            above=above,
            rank=rank,
            both=both,
        ),
        working=f"({group.size} + {above} − {both})/52",
        hint=t("Draw a Venn diagram. Which cards belong to both events?"),
        pitfalls=[
            WrongAnswer(
                Fraction(either + both, 52), "overlap", t("You counted {n} cards twice.", n=both)
            ),
            WrongAnswer(
                Fraction(both, 52),
                "missed-path",
                t("Those are the cards that are both. One of the two is enough."),
            ),
            WrongAnswer(
                Fraction(either - both, 52),
                "missed-path",
                t("The {n} cards that are both count too.", n=both),
            ),
        ],
    )


LEVELS = (
    (colour_from_pile, run_of_ranks, complement),
    (higher_or_lower, a_miss),
    (higher_or_lower_with_cards_out, either_or),
)
