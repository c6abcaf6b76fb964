"""Total probability and Bayes' rule."""

from fractions import Fraction

from busstur.base.i18n import Translator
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
    added,
    draws,
    favourable,
    opposite,
    pick_chance,
    weighed_by_opposite,
)


def _bluffer(t: Translator, holds: Fraction, bluffs: Fraction) -> str:
    return t(
        "Kim has an ace in {holds} of deals, and then always says “I have an ace”. In "
        "{bluffs} of the deals without an ace, Kim bluffs and says the same.",
        holds=percent(t, holds),
        bluffs=percent(t, bluffs),
    )


def _pick_bluffer(pick: Picker) -> tuple[Fraction, Fraction]:
    return pick_chance(pick, 10, 45), pick_chance(pick, 10, 70)


def _ask_if_true(t: Translator) -> str:
    return t("Kim says “I have an ace”. What is the probability that it is true?")


def _hint_at_deals(t: Translator) -> str:
    return t(
        "Imagine 1,000 deals. Split them by whether Kim has an ace, and then by what Kim says."
    )


def _bluffs_in_every_deal(t: Translator, value: Fraction, holds: Fraction) -> WrongAnswer:
    return WrongAnswer(
        value,
        "base-rate",
        t("Kim can bluff only in the {p} of deals that have no ace.", p=percent(t, 1 - holds)),
    )


def _joint(t: Translator, value: Fraction) -> WrongAnswer:
    return WrongAnswer(
        value,
        "condition-ignored",
        t("That is a share of all the cases. Look only at those that fit what you know."),
    )


def from_counts(t: Translator, pick: Picker) -> Exercise:
    true, bluffs, quiet, deals = (
        pick.between(12, 30),
        pick.between(8, 28),
        pick.between(2, 7),
        pick((80, 100, 120)),
    )
    return compose(
        t,
        [
            t(
                "In {deals} deals, Kim had an ace {held} times, and said so in {true} of them. Kim "
                "also claimed an ace in {bluffs} deals without one. One of the deals is picked at "
                "random.",
                deals=deals,
                held=true + quiet,
                true=true,
                bluffs=bluffs,
            ),
            _ask_if_true(t),
        ],
        Fraction(true, true + bluffs),
        steps=t("Look only at the deals where Kim claimed an ace.")
        + " "
        + favourable(t, true, true + bluffs),
        working=f"{true}/{true + bluffs}",
        hint=t("In how many deals did Kim claim an ace, and how many of those claims were true?"),
        pitfalls=[
            WrongAnswer(
                Fraction(true, true + quiet),
                "reversed-condition",
                t("That is the probability that Kim says so, given an ace. You need the reverse."),
            ),
            _joint(t, Fraction(true, deals)),
            opposite(t, Fraction(true, true + bluffs)),
        ],
    )


def chance_of_a_bluff(t: Translator, pick: Picker) -> Exercise:
    holds, bluffs = _pick_bluffer(pick)
    return compose(
        t,
        [
            _bluffer(t, holds, bluffs),
            t("What is the probability that Kim bluffs in a random deal?"),
        ],
        (1 - holds) * bluffs,
        steps=t("Kim must first lack an ace, and then bluff:"),
        working=f"{decimal(t, 1 - holds)} · {decimal(t, bluffs)}",
        hint=_hint_at_deals(t),
        pitfalls=[
            _bluffs_in_every_deal(t, bluffs, holds),
            weighed_by_opposite(t, holds * bluffs),
            added(t, 1 - holds + bluffs),
        ],
    )


def chance_of_a_claim(t: Translator, pick: Picker) -> Exercise:
    holds, bluffs = _pick_bluffer(pick)
    false = (1 - holds) * bluffs
    return compose(
        t,
        [
            _bluffer(t, holds, bluffs),
            t("What is the probability that Kim says “I have an ace” in a random deal?"),
        ],
        holds + false,
        steps=t("The claim is either true or a bluff. Add the two paths:"),
        working=f"{decimal(t, holds)} · 1 + {decimal(t, 1 - holds)} · {decimal(t, bluffs)}",
        hint=_hint_at_deals(t),
        pitfalls=[
            _bluffs_in_every_deal(t, holds + bluffs, holds),
            WrongAnswer(
                false, "missed-path", t("Those are the bluffs. The true claims count too.")
            ),
        ],
    )


def claim_is_true(t: Translator, pick: Picker) -> Exercise:
    holds, bluffs = _pick_bluffer(pick)
    false = (1 - holds) * bluffs
    key = holds / (holds + false)
    bluff_written = f"{decimal(t, 1 - holds)} · {decimal(t, bluffs)} = {decimal(t, false)}"
    return compose(
        t,
        [_bluffer(t, holds, bluffs), _ask_if_true(t)],
        key,
        steps=t(
            "The probability of a bluff is {bluff}. Divide the true claims by all the claims:",
            bluff=bluff_written,
        ),
        working=f"{decimal(t, holds)}/({decimal(t, holds)} + {decimal(t, false)})",
        hint=_hint_at_deals(t),
        pitfalls=[
            WrongAnswer(
                1 - bluffs,
                "reversed-condition",
                t(
                    "{p} is a share of the deals without an ace, not of the claims.",
                    p=percent(t, bluffs),
                ),
            ),
            _joint(t, holds),
            _bluffs_in_every_deal(t, holds / (holds + bluffs), holds),
            opposite(t, key),
        ],
    )


def _which_pile(t: Translator, pick: Picker, drawn: int) -> Exercise:
    first, second, prior = pick.between(5, 9), pick.between(1, 4), pick_chance(pick, 10, 80, 10)
    likely, unlikely = Fraction(first, 10) ** drawn, Fraction(second, 10) ** drawn
    one, other = prior * likely, (1 - prior) * unlikely
    paths = [
        f"{decimal(t, share)} · {power(decimal(t, Fraction(red, 10)), drawn)}"
        for share, red in ((prior, first), (1 - prior, second))
    ]
    return compose(
        t,
        [
            t(
                "Piles A and B have 10 cards each. The number of red cards is {first} in A and "
                "{second} in B. A friend hands you pile A with probability {p}, and otherwise "
                "pile B.",
                first=first,
                second=second,
                p=percent(t, prior),
            ),
            draws(t, drawn, put_back=True),
            t("It is red.") if drawn == 1 else t("The card is red every time."),
            t("What is the probability that you have pile A?"),
        ],
        one / (one + other),
        steps=t(
            "Two paths lead to what you saw. By Bayes’ rule, divide the probability of the "
            "path through A by the sum for both:"
        ),
        working=f"({paths[0]})/({paths[0]} + {paths[1]})",
        hint=t(
            "Draw a tree with the pile first and the cards next. Which paths lead to what you saw?"
        ),
        pitfalls=[
            WrongAnswer(
                likely,
                "reversed-condition",
                t("That is the probability of what you saw, given pile A. You need the reverse."),
            ),
            WrongAnswer(
                likely / (likely + unlikely),
                "base-rate",
                t(
                    "The piles were not equally likely to begin with: A had {p}.",
                    p=percent(t, prior),
                ),
            ),
            _joint(t, one),
            _joint(t, prior),
        ],
    )


def pile_after_one_card(t: Translator, pick: Picker) -> Exercise:
    return _which_pile(t, pick, 1)


def pile_after_several_cards(t: Translator, pick: Picker) -> Exercise:
    return _which_pile(t, pick, pick.between(2, 3))


LEVELS = (
    (from_counts, chance_of_a_bluff),
    (chance_of_a_claim, claim_is_true),
    (pile_after_one_card, pile_after_several_cards),
)
