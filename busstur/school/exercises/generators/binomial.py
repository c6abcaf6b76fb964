"""The binomial distribution: chances, expected value and spread."""

from fractions import Fraction
from math import comb, sqrt

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    choose,
    compose,
    decimal,
    power,
    product,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    ask_for_decimals,
    ask_for_exactly,
    ask_for_mean,
    guesses,
    one_order,
    pick_chance,
    right_guesses,
    share_for_count,
    unweighted,
    variance_for_spread,
    weighed_by_opposite,
)
from busstur.school.exercises.tails import CountTail

# Half of the last of two decimals.
_TOLERANCE = 0.005


def _one_sequence(trials: int, chance: Fraction, hits: int) -> Fraction:
    return chance**hits * (1 - chance) ** (trials - hits)


def _exactly(trials: int, chance: Fraction, hits: int) -> Fraction:
    return comb(trials, hits) * _one_sequence(trials, chance, hits)


def _sequence_written(t: Translator, trials: int, chance: Fraction, hits: int) -> str:
    factors = (chance, hits), (1 - chance, trials - hits)
    return product(power(decimal(t, base), times) for base, times in factors if times)


def _written(t: Translator, trials: int, chance: Fraction, hits: int) -> str:
    return f"{choose(trials, hits)} · {_sequence_written(t, trials, chance, hits)}"


def _misses_left_out(t: Translator, value: Fraction, chance: Fraction) -> WrongAnswer:
    return WrongAnswer(
        value, "rest-left-out", t("Each miss has a probability too: {p}.", p=decimal(t, 1 - chance))
    )


def _hint_at_formula(t: Translator) -> str:
    return t(
        "Find the probability of one order of hits and misses, and multiply by the number of "
        "orders."
    )


def _hint_at_variance(t: Translator) -> str:
    return t("The variance of a binomial count is np(1 − p).")


def mean(t: Translator, pick: Picker) -> Exercise:
    trials, chance = pick.between(12, 60, 4), pick_chance(pick)
    return compose(
        t,
        [guesses(t, trials, chance), right_guesses(t), ask_for_mean(t)],
        trials * chance,
        steps=t("X is binomial, so its expected value is np:"),
        working=f"{trials} · {decimal(t, chance)}",
        hint=t("What share of the guesses are right in the long run?"),
        pitfalls=[
            weighed_by_opposite(t, trials * (1 - chance)),
            share_for_count(t, chance),
            unweighted(t, Fraction(trials, 2)),
        ],
        is_chance=False,
    )


def given_order(t: Translator, pick: Picker) -> Exercise:
    chance, hits, misses = pick_chance(pick, 20, 80), pick.between(2, 4), pick.between(2, 3)
    trials = hits + misses
    return compose(
        t,
        [
            guesses(t, trials, chance),
            t(
                "What is the probability that the first {hits} are right and the last {misses} are "
                "wrong?",
                hits=hits,
                misses=misses,
            ),
        ],
        _one_sequence(trials, chance, hits),
        steps=t("This is one path in the tree, with a factor for each guess:"),
        working=_sequence_written(t, trials, chance, hits),
        hint=t("Draw a tree, and mark the paths that fit. Multiply along a path."),
        pitfalls=[
            _misses_left_out(t, chance**hits, chance),
            WrongAnswer(
                _exactly(trials, chance, hits),
                "order",
                t("That is {n} right in any order. Here the order is given.", n=hits),
            ),
        ],
    )


def exactly(t: Translator, pick: Picker) -> Exercise:
    trials, chance = pick.between(6, 20), pick_chance(pick, 25, 75)
    hits = min(max(int(trials * chance) + pick.between(-1, 2), 1), trials - 1)
    key = _exactly(trials, chance, hits)
    return compose(
        t,
        [guesses(t, trials, chance), right_guesses(t), ask_for_exactly(t, hits)],
        key,
        steps=t(
            "The hits can be placed in {ways} = {n} ways, all equally likely:",
            ways=choose(trials, hits),
            n=decimal(t, comb(trials, hits)),
        ),
        working=_written(t, trials, chance, hits),
        hint=_hint_at_formula(t),
        pitfalls=[
            one_order(t, key, trials, hits),
            _misses_left_out(t, comb(trials, hits) * chance**hits, chance),
            weighed_by_opposite(t, _exactly(trials, 1 - chance, hits)),
        ],
    )


def spread(t: Translator, pick: Picker) -> Exercise:
    trials, chance = pick.between(20, 120, 10), pick_chance(pick)
    variance = trials * chance * (1 - chance)
    return compose(
        t,
        [
            guesses(t, trials, chance),
            right_guesses(t),
            t("What is the standard deviation of X?"),
            ask_for_decimals(t, 2),
        ],
        sqrt(variance),
        steps=t("X is binomial, so its standard deviation is √(np(1 − p)):"),
        working=f"√({trials} · {decimal(t, chance)} · {decimal(t, 1 - chance)})",
        hint=_hint_at_variance(t),
        pitfalls=[
            variance_for_spread(t, variance),
            WrongAnswer(
                sqrt(trials * chance),
                "spread-formula",
                t("The factor 1 − p = {q} is missing.", q=decimal(t, 1 - chance)),
            ),
            WrongAnswer(
                sqrt(variance) / trials,
                "spread-formula",
                t("That is the spread of the share. X is a count."),
            ),
        ],
        is_chance=False,
        tolerance=_TOLERANCE,
    )


def tail(t: Translator, pick: Picker) -> Exercise:
    trials, chance = pick.between(6, 12), pick_chance(pick, 20, 80)
    upper = 2 * chance > 1
    asked = CountTail.picked(pick, trials - 2 if upper else 2, upper=upper)
    values = asked.values(trials)
    key = sum((_exactly(trials, chance, hits) for hits in values), Fraction(0))
    return compose(
        t,
        [guesses(t, trials, chance), right_guesses(t), asked.asked(t)],
        key,
        steps=asked.steps(t, trials),
        working=" + ".join(_written(t, trials, chance, hits) for hits in values),
        hint=t("Which values of X count? Find the probability of each."),
        pitfalls=asked.pitfalls(t, key, lambda hits: _exactly(trials, chance, hits)),
    )


def spread_of_score(t: Translator, pick: Picker) -> Exercise:
    trials, chance, won, lost = (
        pick.between(20, 60, 10),
        pick_chance(pick, 20, 80),
        pick.between(2, 5),
        pick.between(2, 4),
    )
    variance, swing = trials * chance * (1 - chance), won + lost
    score_written = f"{won}X − {lost}({trials} − X) = {swing}X − {lost * trials}"
    return compose(
        t,
        [
            guesses(t, trials, chance),
            t(
                "You win {won} points for each right guess, and lose {lost} for each miss. What is "
                "the standard deviation of your total score?",
                won=won,
                lost=lost,
            ),
            ask_for_decimals(t, 2),
        ],
        swing * sqrt(variance),
        steps=t(
            "With X right guesses the score is {score}. The constant does not change the spread, "
            "so multiply that of X by {swing}:",
            score=score_written,
            swing=swing,
        ),
        working=f"{swing} · √({trials} · {decimal(t, chance)} · {decimal(t, 1 - chance)})",
        hint=t("Write the score in terms of the number of right guesses.")
        + " "
        + _hint_at_variance(t),
        pitfalls=[
            variance_for_spread(t, swing**2 * variance),
            WrongAnswer(
                sqrt(variance),
                "stopped-early",
                t("That is the spread of the number of right guesses, not of the score."),
            ),
            WrongAnswer(
                won * sqrt(variance),
                "outcome-left-out",
                t(
                    "One more right guess is also one miss fewer, so the score moves by {n}.",
                    n=swing,
                ),
            ),
        ],
        is_chance=False,
        tolerance=swing * _TOLERANCE + _TOLERANCE,
    )


LEVELS = ((mean, given_order), (exactly, spread), (tail, spread_of_score))
