"""Relative frequency and simulation."""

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
    GROUPS,
    SmallPile,
    draws,
    full_deck,
    pick_chance,
    share_for_count,
    weighed_by_opposite,
    wrong_whole,
)


def relative_frequency(t: Translator, pick: Picker) -> Exercise:
    trials = pick((40, 50, 80, 200, 250, 400, 500))
    hits = pick.between(trials // 5, trials * 9 // 20)
    key = Fraction(hits, trials)
    return compose(
        t,
        [
            t(
                "A simulation gives {hits} hits and {misses} misses. What is the relative "
                "frequency of hits?",
                hits=hits,
                misses=trials - hits,
            )
        ],
        key,
        steps=t(
            "There were {hits} + {misses} = {trials} trials. Divide the hits by the trials:",
            hits=hits,
            misses=trials - hits,
            trials=trials,
        ),
        working=f"{hits}/{trials}",
        hint=t("What share of all the trials were hits?"),
        pitfalls=[
            wrong_whole(t, Fraction(hits, trials - hits), trials),
            WrongAnswer(1 - key, "other-side", t("That is the share of misses.")),
        ],
    )


def expected_count(t: Translator, pick: Picker) -> Exercise:
    group, trials = pick(GROUPS), 52 * pick.between(2, 19)
    chance = Fraction(group.size, 52)
    chance_written = f"{group.size}/52"
    return compose(
        t,
        [
            full_deck(t, group),
            draws(t, trials, put_back=True),
            t("How many times do you expect to get {card}?", card=t(group.one)),
        ],
        trials * chance,
        steps=t(
            "The probability is {p} each time. Multiply by the number of trials:",
            p=chance_written,
        ),
        working=f"{trials} · {group.size}/52",
        hint=t("Find the probability in one draw. That share of the trials is expected."),
        pitfalls=[share_for_count(t, chance), weighed_by_opposite(t, trials * (1 - chance))],
        is_chance=False,
    )


def pooled_groups(t: Translator, pick: Picker) -> Exercise:
    few, many = pick((20, 40, 60)), pick((100, 140, 200, 240))
    first, second = pick_chance(pick, 55, 75), pick_chance(pick, 25, 45)
    hits = int(first * few), int(second * many)
    first_written = f"{decimal(t, first)} · {few} = {hits[0]}"
    second_written = f"{decimal(t, second)} · {many} = {hits[1]}"
    return compose(
        t,
        [
            t(
                "One group has a relative frequency of {first} in {few} trials. Another has "
                "{second} in {many} trials. What is the relative frequency in all the trials "
                "together?",
                first=percent(t, first),
                few=few,
                second=percent(t, second),
                many=many,
            )
        ],
        Fraction(sum(hits), few + many),
        steps=t(
            "The groups had {first} and {second} hits. Divide all the hits by all the trials:",
            first=first_written,
            second=second_written,
        ),
        working=f"({hits[0]} + {hits[1]})/({few} + {many})",
        hint=t("First find how many hits each group had."),
        pitfalls=[
            WrongAnswer(
                (first + second) / 2,
                "unweighted",
                t(
                    "The group with {many} trials must count for more than the one with {few}.",
                    many=many,
                    few=few,
                ),
            )
        ],
    )


def more_than_expected(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick)
    rounds, extra = pick.between(10, 30, 5), pick.between(2, 9)
    trials, expected = pile.size * rounds, pile.wanted * rounds
    written = f"{trials} · {pile.wanted}/{pile.size} = {expected}"
    return compose(
        t,
        [
            pile.told(t),
            draws(t, trials, put_back=True),
            t(
                "You get {card} {hits} times. How far above the expected number is that?",
                card=t(pile.colour.one),
                hits=expected + extra,
            ),
        ],
        extra,
        steps=t(
            "The expected number is {working}. Compare with what happened:",
            working=written,
        ),
        working=f"{expected + extra} − {expected}",
        hint=t("Find the probability in one draw. That share of the trials is expected."),
        pitfalls=[
            WrongAnswer(
                expected,
                "stopped-early",
                t("That is the expected number. How many more did you get?"),
            ),
            share_for_count(t, Fraction(extra, trials)),
            WrongAnswer(
                expected + extra,
                "frequency-or-chance",
                t("That is what happened. What did the probability lead you to expect?"),
            ),
        ],
        is_chance=False,
    )


def trials_for_less_error(t: Translator, pick: Picker) -> Exercise:
    times, trials = pick((2, 3, 4, 5, 10)), pick.between(50, 950, 50)
    return compose(
        t,
        [
            t(
                "You estimate a probability from {trials} simulated trials. How many trials do you "
                "need in all, for the typical error to be 1/{times} of what it is now?",
                trials=trials,
                times=times,
            )
        ],
        trials * times**2,
        steps=t(
            "The error shrinks with the square root of the number of trials, so you need {factor}"
            " times as many:",
            factor=power(times, 2),
        ),
        working=f"{trials} · {times**2}",
        hint=t("A hundred times as many trials give a tenth of the error."),
        pitfalls=[
            WrongAnswer(
                trials * times,
                "square-root",
                t("{n} times as many trials divide the error only by √{n}.", n=times),
            ),
            WrongAnswer(
                times**2,
                "stopped-early",
                t("That is how many times as many you need. How many trials is it?"),
            ),
        ],
        is_chance=False,
    )


def hidden_cards(t: Translator, pick: Picker) -> Exercise:
    red, black, rounds = pick.between(5, 16), pick.between(17, 26), pick.between(10, 20, 5)
    hits, trials = red * rounds, (red + black) * rounds
    return compose(
        t,
        [
            t("A pile has {black} black cards and an unknown number of red ones.", black=black),
            draws(t, trials, put_back=True),
            t(
                "You get a red card {hits} times. What is the best estimate of the number of red "
                "cards?",
                hits=hits,
            ),
        ],
        red,
        steps=t(
            "Black came {misses} times. Red and black should be in the same ratio in the pile as "
            "in the draws:",
            misses=trials - hits,
        ),
        working=f"{black} · {hits}/{trials - hits}",
        hint=t(
            "Use the relative frequency of black as its probability. How large is the pile then?"
        ),
        pitfalls=[
            WrongAnswer(
                Fraction(black * hits, trials),
                "wrong-whole",
                t(
                    "The relative frequency is a share of the whole pile, not of the {n} black "
                    "cards.",
                    n=black,
                ),
            ),
            WrongAnswer(
                red + black,
                "stopped-early",
                t("That is the whole pile. How many of its cards are red?"),
            ),
            share_for_count(t, Fraction(hits, trials)),
        ],
        is_chance=False,
    )


LEVELS = (
    (relative_frequency, expected_count),
    (pooled_groups, more_than_expected),
    (trials_for_less_error, hidden_cards),
)
