"""Inside or outside, and sample spaces as grids."""

from fractions import Fraction

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
)
from busstur.school.exercises.guessing import CardGuess, chance_of_guess
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    as_if_put_back,
    draws,
    favourable,
)


def _two_rows(t: Translator, first: int, second: int) -> str:
    return t(
        "One pile has cards numbered 1 to {first}, and another has cards numbered 1 to "
        "{second}. You draw one card from each.",
        first=first,
        second=second,
    )


def _hint_at_grid(t: Translator) -> str:
    return t("Draw a grid, with a row for the first card and a column for the second.")


def _any_with_any(t: Translator, first: int, second: int) -> str:
    return t(
        "Each of the {first} first cards can go with any of the {second} others.",
        first=first,
        second=second,
    )


def cards_that_win(t: Translator, pick: Picker) -> Exercise:
    guess = CardGuess.on_two(pick)
    return compose(
        t,
        [guess.told(t), t("How many cards in the deck make you right?")],
        guess.winning,
        steps=t("Ranks that win: {ranks}. Each rank has four cards:", ranks=len(guess.ranks)),
        working=f"{len(guess.ranks)} · 4",
        hint=t("Write the ranks from two to ace, and ring those that win."),
        pitfalls=guess.miscounts(t),
        is_chance=False,
        cards=guess.cards,
    )


def size_of_grid(t: Translator, pick: Picker) -> Exercise:
    first, second = pick.between(3, 12), pick.between(3, 12)
    return compose(
        t,
        [
            _two_rows(t, first, second),
            t(
                "An outcome is the number from the first pile together with the number from the "
                "second. How many outcomes does the sample space have?"
            ),
        ],
        first * second,
        steps=t(
            "The grid has {first} rows and {second} columns, and each square is an outcome:",
            first=first,
            second=second,
        ),
        working=f"{first} · {second}",
        hint=_hint_at_grid(t),
        pitfalls=[WrongAnswer(first + second, "product-rule", _any_with_any(t, first, second))],
        is_chance=False,
    )


def inside_or_outside(t: Translator, pick: Picker) -> Exercise:
    return chance_of_guess(t, CardGuess.on_two(pick))


def sum_of_two(t: Translator, pick: Picker) -> Exercise:
    first, second = pick.between(4, 8), pick.between(4, 8)
    total = pick.between(4, first + second - 2)
    pairs = [(one, total - one) for one in range(1, first + 1) if 1 <= total - one <= second]
    squares, sums = first * second, first + second - 1
    pairs_written = ", ".join(f"{one} + {other}" for one, other in pairs)
    return compose(
        t,
        [
            _two_rows(t, first, second),
            t("What is the probability that the sum is {total}?", total=total),
        ],
        Fraction(len(pairs), squares),
        steps=t(
            "These squares of the grid give that sum: {pairs}.",
            pairs=pairs_written,
        )
        + " "
        + favourable(t, len(pairs), squares),
        working=f"{len(pairs)}/{squares}",
        hint=_hint_at_grid(t),
        pitfalls=[
            WrongAnswer(
                Fraction(1, sums),
                "equally-likely",
                t(
                    "The {sums} sums are not equally likely, but the {squares} squares are.",
                    sums=sums,
                    squares=squares,
                ),
            ),
            WrongAnswer(
                Fraction(len({min(pair) for pair in pairs}), squares),
                "missed-path",
                t("The same two numbers can come from opposite piles. That is another outcome."),
            ),
            WrongAnswer(
                Fraction(len(pairs), first + second), "wrong-whole", _any_with_any(t, first, second)
            ),
        ],
    )


def inside_or_outside_with_cards_out(t: Translator, pick: Picker) -> Exercise:
    return chance_of_guess(t, CardGuess.on_two(pick).with_seen(pick))


def gap_between_two(t: Translator, pick: Picker) -> Exercise:
    ranks = pick.between(6, 13)
    gap, suits = pick.between(1, ranks - 2), pick.between(2, 4)
    size, squares = ranks * suits, 2 * (ranks - gap)
    ways, possible = squares * suits**2, size * (size - 1)
    return compose(
        t,
        [
            t(
                "A deck has the numbers 1 to {ranks} in each of {suits} suits.",
                ranks=ranks,
                suits=suits,
            ),
            draws(t, 2),
            t("What is the probability that their numbers differ by {gap}?", gap=gap),
        ],
        Fraction(ways, possible),
        steps=t(
            "In the grid of numbers, {squares} squares have that difference. Each holds {suits} ·"
            " {suits} draws of cards:",
            squares=squares,
            suits=suits,
        ),
        working=f"({squares} · {suits} · {suits})/({size} · {size - 1})",
        hint=_hint_at_grid(t),
        pitfalls=[
            WrongAnswer(
                Fraction(ways // 2, possible),
                "missed-path",
                t("The higher card can come first or last."),
            ),
            as_if_put_back(t, Fraction(ways, size**2), size),
        ],
    )


LEVELS = (
    (cards_that_win, size_of_grid),
    (inside_or_outside, sum_of_two),
    (inside_or_outside_with_cards_out, gap_between_two),
)
