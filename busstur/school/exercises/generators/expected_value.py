"""Expected value."""

from fractions import Fraction
from math import perm

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
    decimal,
    percent,
)
from busstur.school.exercises.guessing import CardGuess
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    ACES,
    FACES,
    GROUPS,
    SmallPile,
    as_if_put_back,
    draws,
    full_deck,
    hint_to_weigh,
    no_other_prize,
    pick_chance,
    price_of_game,
    prize_for,
    unweighted,
    weighed_by_opposite,
)


def _ask_for_payout(t: Translator) -> str:
    return t("How many kroner are you paid per game, on average?")


def _ask_for_penalties(t: Translator) -> str:
    return t("What is the expected number of penalties?")


def _stake(t: Translator, stake: int) -> str:
    return t("A miss costs {n} penalties.", n=stake)


def one_prize(t: Translator, pick: Picker) -> Exercise:
    prize, group = pick.between(20, 200, 10), pick(GROUPS)
    return compose(
        t,
        [
            full_deck(t, group),
            draws(t, 1),
            prize_for(t, group, prize),
            no_other_prize(t),
            _ask_for_payout(t),
        ],
        Fraction(prize * group.size, 52),
        steps=t("{n} of the 52 cards give the prize, and the rest give 0:", n=group.size),
        working=f"{prize} · {group.size}/52",
        hint=hint_to_weigh(t),
        pitfalls=[
            unweighted(t, Fraction(prize, 2)),
            weighed_by_opposite(t, Fraction(prize * (52 - group.size), 52)),
        ],
        is_chance=False,
    )


def cost_of_a_guess(t: Translator, pick: Picker) -> Exercise:
    chance, stake = pick_chance(pick), pick.between(2, 8)
    return compose(
        t,
        [
            t(
                "Your guess is right with probability {p}, and then costs nothing.",
                p=percent(t, chance),
            ),
            _stake(t, stake),
            _ask_for_penalties(t),
        ],
        stake * (1 - chance),
        steps=t("Only a miss costs, and its probability is {p}:", p=percent(t, 1 - chance)),
        working=f"{stake} · {decimal(t, 1 - chance)}",
        hint=hint_to_weigh(t),
        pitfalls=[weighed_by_opposite(t, stake * chance), unweighted(t, Fraction(stake, 2))],
        is_chance=False,
    )


def gain_at_a_stall(t: Translator, pick: Picker) -> Exercise:
    price, large, small = pick.between(5, 20, 5), pick.between(40, 100, 10), pick.between(10, 30, 5)
    payout = Fraction(large * ACES.size + small * FACES.size, 52)
    return compose(
        t,
        [
            full_deck(t, FACES),
            price_of_game(t, price),
            draws(t, 1),
            prize_for(t, ACES, large),
            prize_for(t, FACES, small),
            no_other_prize(t),
            t("What is your expected net gain in kroner? Give a loss as a negative number."),
        ],
        payout - price,
        steps=t(
            "There are 4 aces and 12 face cards. Find what you are paid on average, and take away"
            " the price:"
        ),
        working=f"{large} · 4/52 + {small} · 12/52 − {price}",
        hint=hint_to_weigh(t),
        pitfalls=[
            WrongAnswer(
                payout,
                "gain-or-loss",
                t(
                    "That is what you are paid on average. You also paid {price} kroner.",
                    price=price,
                ),
            ),
            WrongAnswer(
                price - payout,
                "gain-or-loss",
                t("Check the sign: the gain is what you get, less what you pay."),
            ),
            WrongAnswer(
                payout - Fraction(price * (52 - ACES.size - FACES.size), 52),
                "outcome-left-out",
                t("You pay {price} kroner when you win too.", price=price),
            ),
        ],
        is_chance=False,
    )


def cost_with_double(t: Translator, pick: Picker) -> Exercise:
    stake, guess = pick.between(2, 5), CardGuess.on_one(pick)
    tying, left = guess.tying, guess.left
    losing = left - guess.winning - tying
    return compose(
        t,
        [
            guess.told(t),
            _stake(t, stake),
            t("With the same rank it costs double."),
            _ask_for_penalties(t),
        ],
        Fraction(stake * (losing + 2 * tying), left),
        steps=t(
            "Of the {left} cards left, {losing} are on the wrong side and {tying} have the same "
            "rank:",
            left=left,
            losing=losing,
            tying=tying,
        ),
        working=f"{stake} · {losing}/{left} + {2 * stake} · {tying}/{left}",
        hint=hint_to_weigh(t),
        pitfalls=[
            WrongAnswer(
                Fraction(stake * losing, left),
                "outcome-left-out",
                t("You left out the {n} cards of the same rank.", n=tying),
            ),
            WrongAnswer(
                Fraction(stake * (losing + tying), left),
                "outcome-left-out",
                t("The same rank costs double, which is {n}.", n=2 * stake),
            ),
            guess.undealt(t, Fraction(stake * (losing + 2 * tying), 52)),
        ],
        is_chance=False,
        cards=guess.cards,
    )


def prizes_for_two_cards(t: Translator, pick: Picker) -> Exercise:
    pile, large, small = (
        SmallPile.picked(pick, 3, 8),
        pick.between(30, 60, 10),
        pick.between(5, 20, 5),
    )
    wanted, others, size = pile.wanted, pile.others, pile.size
    two, one, pairs = perm(wanted, 2), 2 * wanted * others, perm(size, 2)
    two_written = f"{wanted}/{size} · {wanted - 1}/{size - 1} = {two}/{pairs}"
    one_written = f"2 · {wanted}/{size} · {others}/{size - 1} = {one}/{pairs}"
    return compose(
        t,
        [
            pile.told(t),
            draws(t, 2),
            t(
                "Two {cards} pay {large} kroner, and exactly one pays {small} kroner.",
                cards=t(pile.colour.many),
                large=large,
                small=small,
            ),
            no_other_prize(t),
            _ask_for_payout(t),
        ],
        Fraction(large * two + small * one, pairs),
        steps=t(
            "The probability of two is {two}, and of exactly one {one}. Weigh the prizes by these:",
            two=two_written,
            one=one_written,
        ),
        working=f"{large} · {two}/{pairs} + {small} · {one}/{pairs}",
        hint=hint_to_weigh(t),
        pitfalls=[
            WrongAnswer(
                Fraction(large * two + small * one // 2, pairs),
                "missed-path",
                t("Exactly one can happen in two orders."),
            ),
            as_if_put_back(t, Fraction(large * wanted**2 + small * one, size**2), size),
            unweighted(t, Fraction(large + small, 3)),
        ],
        is_chance=False,
    )


def worth_of_best_guess(t: Translator, pick: Picker) -> Exercise:
    inside, stake = CardGuess.on_two(pick, ("inside",)), pick.between(2, 6)
    left = inside.left
    misses = left - inside.winning, left - inside._replace(call="outside").winning
    fewest, most = sorted(misses)
    return compose(
        t,
        [
            inside.situation(t),
            t("You guess whether the next card’s rank lies between your two or outside them."),
            _stake(t, stake),
            t(
                "How many penalties do you save on average by making the better guess instead of "
                "the worse?"
            ),
        ],
        Fraction(stake * (most - fewest), left),
        steps=t(
            "Of the {left} cards left, inside misses on {inside} and outside on {outside}. "
            "Subtract the expected penalties:",
            left=left,
            inside=misses[0],
            outside=misses[1],
        ),
        working=f"{stake} · {most}/{left} − {stake} · {fewest}/{left}",
        hint=t("Find the expected penalties of each guess, and compare them."),
        pitfalls=[
            *(
                WrongAnswer(
                    Fraction(stake * each, left),
                    "stopped-early",
                    t("That is what one of the guesses costs. How much do the two differ?"),
                )
                for each in misses
            ),
            WrongAnswer(
                Fraction(most - fewest, left),
                "stopped-early",
                t("That is the difference in probability. Each miss costs {n}.", n=stake),
            ),
            inside.undealt(t, Fraction(stake * (most - fewest), 52)),
        ],
        is_chance=False,
        cards=inside.cards,
    )


LEVELS = (
    (one_prize, cost_of_a_guess),
    (gain_at_a_stall, cost_with_double),
    (prizes_for_two_cards, worth_of_best_guess),
)
