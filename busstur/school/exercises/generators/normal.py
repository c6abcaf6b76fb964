"""The normal approximation, confidence intervals and tests."""

from fractions import Fraction
from math import ceil, erfc, sqrt

from busstur.base.i18n import Translator
from busstur.odds.binomial import Z_95
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
    decimal,
    percent,
    power,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    ask_for_decimals,
    guesses,
    opposite,
    pick_chance,
    right_guesses,
    variance_for_spread,
)
from busstur.school.exercises.tails import CountTail

# Half of the last of three decimals.
_ROUNDING = 0.0005


def _above(z: float) -> float:
    return erfc(z / sqrt(2)) / 2


def _rounded_z_tolerance(z: float) -> float:
    """How far the chance can move when z and the standard deviation are cut to two decimals."""
    # Rounded, since the last digits of `erfc` differ between platforms.
    return round(_above(abs(z) - 0.008) - _above(abs(z)) + _ROUNDING, 6)


def _mean_and_spread(t: Translator, mean: Fraction, variance: Fraction) -> str:
    spread_written = f"√{decimal(t, variance)}"
    return t(
        "The expected value is np = {mean}, and the standard deviation is √(np(1 − p)) = {spread}.",
        mean=decimal(t, mean),
        spread=spread_written,
    )


def _z_written(t: Translator, value: Fraction | int, mean: Fraction, variance: Fraction) -> str:
    z = (value - mean) / sqrt(variance)
    distance = f"{decimal(t, value)} − {decimal(t, mean)}"
    return f"z = ({distance})/√{decimal(t, variance)} ≈ {decimal(t, z, 3)}."


def _sample(t: Translator, hits: int, trials: int) -> str:
    return t(
        "A player is right in {hits} of {trials} independent guesses.", hits=hits, trials=trials
    )


def _pick_sample(pick: Picker) -> tuple[int, int, Fraction]:
    share, trials = pick_chance(pick, 30, 80, 2), pick.between(50, 400, 50)
    return int(share * trials), trials, share


def _error_written(t: Translator, share: Fraction, trials: int) -> str:
    return f"√({decimal(t, share)} · {decimal(t, 1 - share)}/{trials})"


def _hint_at_error(t: Translator) -> str:
    return t("The standard error of a share p̂ in n trials is √(p̂(1 − p̂)/n).")


def _hint_at_z(t: Translator) -> str:
    return t(
        "Find the expected value and the standard deviation, and then z. Sketch the curve, "
        "and shade the area that you need."
    )


def z_score(t: Translator, pick: Picker) -> Exercise:
    mean, spread, z = (
        pick.between(40, 120, 5),
        pick((4, 6, 8)),
        Fraction(pick((-5, -4, -3, -1, 1, 3, 4, 5)), 2),
    )
    value = int(mean + z * spread)
    return compose(
        t,
        [
            t(
                "A score has expected value {mean} and standard deviation {spread}. You get "
                "{value}. What is z, the number of standard deviations from the expected value, "
                "with its sign?",
                mean=mean,
                spread=spread,
                value=value,
            )
        ],
        z,
        steps=t("Take away the expected value, and divide by the standard deviation:"),
        working=f"({value} − {mean})/{spread}",
        hint=t(
            "How far is the score from the expected value, and how many standard deviations is "
            "that?"
        ),
        pitfalls=[
            WrongAnswer(
                -z,
                "tails",
                t("Check the sign: z is negative below the expected value, and positive above it."),
            ),
            WrongAnswer(
                value - mean,
                "stopped-early",
                t(
                    "That is the distance in points. One standard deviation is {n} points.",
                    n=spread,
                ),
            ),
            variance_for_spread(t, z / spread),
        ],
        is_chance=False,
    )


def standard_error(t: Translator, pick: Picker) -> Exercise:
    hits, trials, share = _pick_sample(pick)
    variance = share * (1 - share) / trials
    return compose(
        t,
        [
            _sample(t, hits, trials),
            t("What is the standard error of the share of right guesses?"),
            ask_for_decimals(t, 3),
        ],
        sqrt(variance),
        steps=f"p̂ = {hits}/{trials} = {decimal(t, share)}. {_hint_at_error(t)}",
        working=_error_written(t, share, trials),
        hint=_hint_at_error(t),
        pitfalls=[
            variance_for_spread(t, variance),
            WrongAnswer(
                trials * sqrt(variance),
                "spread-formula",
                t("That is the spread of the count. Divide by {n} for the share.", n=trials),
            ),
            WrongAnswer(
                Z_95 * sqrt(variance),
                "margin",
                t("That is the margin of error, which is 1.96 standard errors."),
            ),
        ],
        is_chance=False,
        tolerance=_ROUNDING,
    )


def approximated_tail(t: Translator, pick: Picker) -> Exercise:
    trials, chance, upper = (
        pick.between(60, 200, 20),
        pick_chance(pick, 25, 75),
        pick((True, False)),
    )
    mean, variance, side = trials * chance, trials * chance * (1 - chance), 1 if upper else -1
    spread, steps_out = sqrt(variance), pick.between(2, 7)
    edge = int(mean) + side * steps_out
    border, z = edge - Fraction(side, 2), (steps_out - 0.5) / spread
    moved = t(
        "The bar for {edge} counts in full, so the area is cut at {border}.",
        edge=edge,
        border=decimal(t, border),
    )
    return compose(
        t,
        [
            guesses(t, trials, chance),
            right_guesses(t),
            CountTail("≥" if upper else "≤", edge).asked(t),
            t("Use the normal approximation with a continuity correction of 0.5."),
            ask_for_decimals(t, 3),
        ],
        _above(z),
        steps=(
            f"{_mean_and_spread(t, mean, variance)} {moved} {_z_written(t, border, mean, variance)}"
        ),
        working=f"P(Z {'≥' if upper else '≤'} z)",
        hint=_hint_at_z(t),
        pitfalls=[
            opposite(t, _above(z)),
            *(
                WrongAnswer(_above((steps_out + shift) / spread), "continuity", moved)
                for shift in (0, 0.5)
            ),
            variance_for_spread(t, _above(z / spread)),
        ],
        tolerance=_rounded_z_tolerance(z),
    )


def end_of_interval(t: Translator, pick: Picker) -> Exercise:
    (hits, trials, share), side = _pick_sample(pick), pick((-1, 1))
    error = sqrt(share * (1 - share) / trials)
    margin = Z_95 * error
    chance_written = f"{hits}/{trials} = {decimal(t, share)}"
    return compose(
        t,
        [
            _sample(t, hits, trials),
            t(
                "What is the upper end of a 95% confidence interval for the probability of being "
                "right?"
            )
            if side > 0
            else t(
                "What is the lower end of a 95% confidence interval for the probability of being "
                "right?"
            ),
            t("Use the normal approximation with z = 1.96."),
            ask_for_decimals(t, 3),
        ],
        share + side * margin,
        steps=t(
            "The share is {p}, and the interval reaches 1.96 standard errors to each side:",
            p=chance_written,
        ),
        working=(
            f"{decimal(t, share)} {'+' if side > 0 else '−'} "
            f"{decimal(t, Z_95)} · {_error_written(t, share, trials)}"
        ),
        hint=_hint_at_error(t),
        pitfalls=[
            WrongAnswer(
                share + side * error,
                "margin",
                t("That is one standard error from the share. Go 1.96 of them."),
            ),
            WrongAnswer(
                margin,
                "margin",
                t(
                    "That is the margin of error. Measure it out from the share, {p}.",
                    p=decimal(t, share),
                ),
            ),
            WrongAnswer(
                share - side * margin, "margin", t("That is the other end of the interval.")
            ),
        ],
        # The standard error may have been rounded to three decimals on the way.
        tolerance=3 * _ROUNDING,
    )


def p_value(t: Translator, pick: Picker) -> Exercise:
    trials, chance = pick.between(100, 400, 20), Fraction(pick((25, 40, 50, 60, 70)), 100)
    mean, variance = trials * chance, trials * chance * (1 - chance)
    hits = int(mean) + int(sqrt(variance)) + pick.between(1, 6)
    z = (hits - mean) / sqrt(variance)
    key = _above(z)
    return compose(
        t,
        [
            _sample(t, hits, trials),
            t(
                "Test the null hypothesis that the probability of being right is {p}, against the "
                "alternative that it is higher. What is the p-value? Use the normal approximation "
                "without a continuity correction.",
                p=percent(t, chance),
            ),
            ask_for_decimals(t, 3),
        ],
        key,
        steps=" ".join(
            [
                t("Assume that the null hypothesis is true."),
                _mean_and_spread(t, mean, variance),
                _z_written(t, hits, mean, variance),
                t("The p-value is the probability of a result at least this high:"),
            ]
        ),
        working="P(Z ≥ z)",
        hint=_hint_at_z(t),
        pitfalls=[
            opposite(t, key),
            WrongAnswer(
                2 * key, "tails", t("The alternative is “higher”, so only the upper tail counts.")
            ),
            variance_for_spread(t, _above(z / sqrt(variance))),
            WrongAnswer(
                _above(z - 0.5 / sqrt(variance)),
                "continuity",
                t("That is with a continuity correction. This question asks for none."),
            ),
        ],
        tolerance=_rounded_z_tolerance(z),
    )


def trials_for_margin(t: Translator, pick: Picker) -> Exercise:
    share, margin = Fraction(pick.between(20, 80, 5), 100), Fraction(pick.between(2, 8), 100)
    bare = share * (1 - share) / margin**2
    needed = Z_95**2 * bare
    condition_written = f"{decimal(t, Z_95)} · √(p̂(1 − p̂)/n) ≤ {decimal(t, margin)}"
    bound_written = (
        f"{power(decimal(t, Z_95), 2)} · {decimal(t, share)} · {decimal(t, 1 - share)}/"
        f"{power(decimal(t, margin), 2)} ≈ {decimal(t, needed, 2)}"
    )
    return compose(
        t,
        [
            t(
                "A player is right about {p} of the time. What is the smallest number of trials "
                "that gives a 95% confidence interval with a margin of error of at most {margin}?",
                p=percent(t, share),
                margin=decimal(t, margin),
            ),
            t("Use the normal approximation with z = 1.96."),
        ],
        ceil(needed),
        steps=t(
            "Solving {condition} gives n ≥ {bound}. Round up:",
            condition=condition_written,
            bound=bound_written,
        ),
        working="n",
        hint=_hint_at_error(t),
        pitfalls=[
            WrongAnswer(
                ceil(needed) - 1,
                "off-by-one",
                t("{n} attempts are not quite enough. Round up.", n=decimal(t, ceil(needed) - 1)),
            ),
            WrongAnswer(
                needed, "stopped-early", t("The number of trials must be a whole number. Round up.")
            ),
            WrongAnswer(
                ceil(bare), "margin", t("The margin of error is 1.96 standard errors, not one.")
            ),
            WrongAnswer(
                ceil(Z_95 * bare),
                "margin",
                t("When you square both sides, 1.96 is squared too."),
            ),
        ],
        is_chance=False,
    )


LEVELS = (
    (z_score, standard_error),
    (p_value, end_of_interval),
    (approximated_tail, trials_for_margin),
)
