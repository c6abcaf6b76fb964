"""Trees, at least once, and waiting."""

from fractions import Fraction
from itertools import count
from math import ceil, perm

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
    decimal,
    percent,
    power,
    product,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    BLACK,
    RED,
    SmallPile,
    added,
    added_tries,
    as_if_put_back,
    ask_for_any,
    by_complement,
    draws,
    hint_at_complement,
    opposite,
    pick_chance,
    weighed_by_opposite,
)


def _two_questions(t: Translator, first: Fraction, second: Fraction) -> str:
    return t(
        "You answer two questions. The first is right with probability {first} and the second"
        " with probability {second}, independently.",
        first=percent(t, first),
        second=percent(t, second),
    )


def _attempts(t: Translator, chance: Fraction) -> str:
    return t(
        "Each attempt at a game succeeds with probability {p}, independently of the others.",
        p=percent(t, chance),
    )


def _hint_at_paths(t: Translator) -> str:
    return t("Draw a tree, and mark the paths that fit. Multiply along a path.")


def both_right(t: Translator, pick: Picker) -> Exercise:
    first, second = pick_chance(pick), pick_chance(pick, 10, 90, 10)
    return compose(
        t,
        [_two_questions(t, first, second), t("What is the probability that both are right?")],
        first * second,
        steps=t("Both must happen, so multiply:"),
        working=f"{decimal(t, first)} · {decimal(t, second)}",
        hint=_hint_at_paths(t),
        pitfalls=[
            added(t, first + second),
            WrongAnswer(
                (first + second) / 2,
                "added-chances",
                t("That is the average. Getting both right is harder than getting either."),
            ),
        ],
    )


def mean_wait(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick, 2)
    mean = 1 / pile.chance
    chance_written = f"{pile.wanted}/{pile.size}"
    return compose(
        t,
        [
            pile.told(t),
            t(
                "You draw a card, put it back and shuffle, until you get {card}. How many draws "
                "does it take on average, counting the last?",
                card=t(pile.colour.one),
            ),
        ],
        mean,
        steps=t(
            "Each draw succeeds with probability p = {p}, and the mean wait is 1/p:",
            p=chance_written,
        ),
        working=f"{pile.size}/{pile.wanted}",
        hint=t(
            "If one draw in five succeeds, it takes five on average. How often does one succeed "
            "here?"
        ),
        pitfalls=[
            WrongAnswer(
                mean - 1, "waiting", t("That is the number of misses. The last draw counts too.")
            ),
            WrongAnswer(
                pile.chance,
                "stopped-early",
                t("That is the probability in one draw. How many draws does it take?"),
            ),
            weighed_by_opposite(t, 1 / (1 - pile.chance)),
        ],
        is_chance=False,
    )


def at_least_once(t: Translator, pick: Picker) -> Exercise:
    chance, tries = pick_chance(pick, 5, 40, 1), pick.between(3, 6)
    key = 1 - (1 - chance) ** tries
    return compose(
        t,
        [
            _attempts(t, chance),
            t("What is the probability of at least one success in {n} attempts?", n=tries),
        ],
        key,
        steps=by_complement(t),
        working=f"1 − {power(decimal(t, 1 - chance), tries)}",
        hint=hint_at_complement(t),
        pitfalls=[
            opposite(t, key),
            added_tries(t, tries * chance, tries),
            WrongAnswer(
                tries * chance * (1 - chance) ** (tries - 1),
                "boundary",
                t("That is exactly one success. Two or more count too."),
            ),
        ],
    )


def exactly_one_right(t: Translator, pick: Picker) -> Exercise:
    first, second = pick_chance(pick), pick_chance(pick, 10, 90, 10)
    paths = (first, 1 - second), (1 - first, second)
    key = first + second - 2 * first * second
    return compose(
        t,
        [_two_questions(t, first, second), t("What is the probability that exactly one is right?")],
        key,
        steps=t("Two paths fit: right and then wrong, or wrong and then right."),
        working=" + ".join(product(decimal(t, step) for step in path) for path in paths),
        hint=_hint_at_paths(t),
        pitfalls=[
            *(
                WrongAnswer(
                    one * other,
                    "missed-path",
                    t("That is one of the two orders. The other counts too."),
                )
                for one, other in paths
            ),
            WrongAnswer(
                key + first * second,
                "boundary",
                t("That is at least one right. Two right does not count here."),
            ),
        ],
    )


def first_success(t: Translator, pick: Picker) -> Exercise:
    chance, tries = pick_chance(pick, 10, 70), pick.between(2, 6)
    missed = (1 - chance) ** (tries - 1)
    return compose(
        t,
        [
            _attempts(t, chance),
            t(
                "What is the probability that the first success comes at attempt number {n}?",
                n=tries,
            ),
        ],
        missed * chance,
        steps=t("Every attempt before number {n} must fail, and then one must succeed:", n=tries),
        working=f"{power(decimal(t, 1 - chance), tries - 1)} · {decimal(t, chance)}",
        hint=_hint_at_paths(t),
        pitfalls=[
            WrongAnswer(
                chance, "rest-left-out", t("The attempts before number {n} must fail too.", n=tries)
            ),
            WrongAnswer(
                missed * chance * (1 - chance),
                "off-by-one",
                t("You have one miss too many. Attempt number {n} is the success.", n=tries),
            ),
            WrongAnswer(
                missed, "stopped-early", t("That is only the misses. Then comes the success.")
            ),
        ],
    )


def attempts_needed(t: Translator, pick: Picker) -> Exercise:
    chance, target = pick_chance(pick, 6, 29, 1), Fraction(pick((75, 80, 90, 95)), 100)
    fails, risk = int(100 * (1 - chance)), int(100 * (1 - target))
    tries = next(n for n in count(1) if fails**n <= risk * 100 ** (n - 1))
    miss = decimal(t, 1 - chance)
    before_written = f"{power(miss, tries - 1)} ≈ {decimal(t, (fails / 100) ** (tries - 1))}"
    after_written = f"{power(miss, tries)} ≈ {decimal(t, (fails / 100) ** tries)}"
    return compose(
        t,
        [
            _attempts(t, chance),
            t(
                "What is the smallest number of attempts that gives a probability of at least "
                "{target} of succeeding at least once?",
                target=percent(t, target),
            ),
        ],
        tries,
        steps=t(
            "The probability that all n attempts fail must be at most {risk}. Since {before} is "
            "too much, while {after} will do, the answer is:",
            risk=decimal(t, 1 - target),
            before=before_written,
            after=after_written,
        ),
        working="n",
        hint=hint_at_complement(t),
        pitfalls=[
            WrongAnswer(
                tries - 1,
                "off-by-one",
                t("{n} attempts are not quite enough. Round up.", n=tries - 1),
            ),
            added_tries(t, Fraction(ceil(target / chance)), ceil(target / chance)),
        ],
        is_chance=False,
    )


def at_least_one_from_pile(t: Translator, pick: Picker) -> Exercise:
    pile, drawn = (
        SmallPile(pick.between(2, 6), pick.between(7, 14), pick((RED, BLACK))),
        pick.between(3, 4),
    )
    key = 1 - Fraction(perm(pile.others, drawn), perm(pile.size, drawn))
    return compose(
        t,
        [pile.told(t), draws(t, drawn), ask_for_any(t, pile.colour)],
        key,
        steps=by_complement(t),
        working="1 − "
        + product(f"{pile.others - gone}/{pile.size - gone}" for gone in range(drawn)),
        hint=hint_at_complement(t),
        pitfalls=[
            opposite(t, key),
            as_if_put_back(t, 1 - (1 - pile.chance) ** drawn, pile.size),
            added_tries(t, drawn * pile.chance, drawn),
        ],
    )


LEVELS = (
    (both_right, mean_wait),
    (at_least_once, exactly_one_right, first_success),
    (attempts_needed, at_least_one_from_pile),
)
