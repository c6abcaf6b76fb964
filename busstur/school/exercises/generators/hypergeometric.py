"""Hands drawn without replacement."""

from fractions import Fraction
from itertools import combinations
from math import comb, perm

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    choose,
    compose,
    product,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    ACES,
    FACES,
    GROUPS,
    RANK_GROUPS,
    SUIT_GROUPS,
    CardGroup,
    SmallPile,
    added_tries,
    as_if_put_back,
    ask_for_any,
    ask_for_exactly,
    ask_for_mean,
    by_complement,
    draws,
    full_deck,
    hint_at_complement,
    one_order,
    opposite,
    share_for_count,
    weighed_by_opposite,
)
from busstur.school.exercises.tails import CountTail


def _hint_at_hands(t: Translator) -> str:
    return t("Count the hands that fit, group by group, and divide by all the possible hands.")


def _rest_left_out(t: Translator, value: Fraction, rest: int) -> WrongAnswer:
    return WrongAnswer(
        value,
        "rest-left-out",
        t("The rest of the hand must be chosen too, among the {n} other cards.", n=rest),
    )


def _hands(pile: SmallPile, drawn: int, hits: int) -> int:
    return comb(pile.wanted, hits) * comb(pile.others, drawn - hits)


def _hands_written(pile: SmallPile, drawn: int, hits: int) -> str:
    return f"{choose(pile.wanted, hits)} · {choose(pile.others, drawn - hits)}"


def _as_binomial(pile: SmallPile, drawn: int, hits: int) -> Fraction:
    return Fraction(
        comb(drawn, hits) * pile.wanted**hits * pile.others ** (drawn - hits), pile.size**drawn
    )


def _count_of(t: Translator, group: CardGroup) -> str:
    return t("Let X be the number of {cards} that you get.", cards=t(group.many))


def all_of_one_colour(t: Translator, pick: Picker) -> Exercise:
    pile, drawn = SmallPile.picked(pick, 4, 10), pick.between(3, 4)
    return compose(
        t,
        [
            pile.told(t),
            draws(t, drawn),
            t("What is the probability of getting only {cards}?", cards=t(pile.colour.many)),
        ],
        Fraction(comb(pile.wanted, drawn), comb(pile.size, drawn)),
        steps=t("For each card drawn, there is one favourable and one possible card fewer:"),
        working=product(f"{pile.wanted - gone}/{pile.size - gone}" for gone in range(drawn)),
        hint=t("Take one card at a time, and keep track of what is left."),
        pitfalls=[
            as_if_put_back(t, pile.chance**drawn, pile.size),
            WrongAnswer(
                Fraction(perm(pile.wanted, drawn), pile.size**drawn),
                "full-deck",
                t("The whole pile shrinks too, by one card at each draw."),
            ),
        ],
    )


def mean_in_a_hand(t: Translator, pick: Picker) -> Exercise:
    drawn, group = pick.between(3, 15), pick(GROUPS)
    chance = Fraction(group.size, 52)
    chance_written = f"{group.size}/52"
    return compose(
        t,
        [full_deck(t, group), draws(t, drawn), _count_of(t, group), ask_for_mean(t)],
        drawn * chance,
        steps=t(
            "Before you look, each of the {n} cards is {card} with probability {p}:",
            n=drawn,
            card=t(group.one),
            p=chance_written,
        ),
        working=f"{drawn} · {group.size}/52",
        hint=t("On average, a hand has the same share of such cards as the deck."),
        pitfalls=[share_for_count(t, chance), weighed_by_opposite(t, drawn * (1 - chance))],
        is_chance=False,
    )


def exactly_so_many(t: Translator, pick: Picker) -> Exercise:
    pile, drawn = SmallPile.picked(pick, 4, 10), pick.between(3, 5)
    hits, hands = pick.between(1, drawn - 1), comb(pile.size, drawn)
    key = Fraction(_hands(pile, drawn, hits), hands)
    return compose(
        t,
        [pile.told(t), draws(t, drawn), _count_of(t, pile.colour), ask_for_exactly(t, hits)],
        key,
        steps=t(
            "Choose {hits} of the {wanted} {cards} and {rest} of the {others} others. Divide by "
            "all the hands:",
            hits=hits,
            wanted=pile.wanted,
            cards=t(pile.colour.many),
            rest=drawn - hits,
            others=pile.others,
        ),
        working=(
            f"{_hands_written(pile, drawn, hits)}/{choose(pile.size, drawn)} "
            f"= {_hands(pile, drawn, hits)}/{hands}"
        ),
        hint=_hint_at_hands(t),
        pitfalls=[
            _rest_left_out(t, Fraction(comb(pile.wanted, hits), hands), pile.others),
            one_order(t, key, drawn, hits),
            as_if_put_back(t, _as_binomial(pile, drawn, hits), pile.size),
        ],
    )


def at_least_one_in_a_hand(t: Translator, pick: Picker) -> Exercise:
    drawn, group = pick.between(3, 9), pick(GROUPS)
    others = 52 - group.size
    key = 1 - Fraction(comb(others, drawn), comb(52, drawn))
    return compose(
        t,
        [full_deck(t, group), draws(t, drawn), ask_for_any(t, group)],
        key,
        steps=by_complement(t),
        working=f"1 − {choose(others, drawn)}/{choose(52, drawn)}",
        hint=hint_at_complement(t),
        pitfalls=[
            opposite(t, key),
            added_tries(t, Fraction(drawn * group.size, 52), drawn),
            as_if_put_back(t, 1 - Fraction(others, 52) ** drawn, 52),
        ],
    )


def tail_of_a_hand(t: Translator, pick: Picker) -> Exercise:
    pile, drawn, upper = SmallPile.picked(pick, 6, 12), pick.between(4, 6), pick((True, False))
    tail, hands = (
        CountTail.picked(pick, drawn - 1 if upper else 2, upper=upper),
        comb(pile.size, drawn),
    )
    values = tail.values(drawn)
    key = Fraction(sum(_hands(pile, drawn, hits) for hits in values), hands)
    return compose(
        t,
        [pile.told(t), draws(t, drawn), _count_of(t, pile.colour), tail.asked(t)],
        key,
        steps=tail.steps(t, drawn),
        working=(
            f"({' + '.join(_hands_written(pile, drawn, hits) for hits in values)})/"
            f"{choose(pile.size, drawn)}"
        ),
        hint=_hint_at_hands(t),
        pitfalls=[
            *tail.pitfalls(t, key, lambda hits: Fraction(_hands(pile, drawn, hits), hands)),
            as_if_put_back(t, sum(_as_binomial(pile, drawn, hits) for hits in values), pile.size),
        ],
    )


def two_groups_in_a_hand(t: Translator, pick: Picker) -> Exercise:
    first, second, rest = pick.between(2, 3), pick.between(2, 3), pick.between(1, 4)
    one, other = pick([*combinations(SUIT_GROUPS, 2), (ACES, FACES), *combinations(RANK_GROUPS, 2)])
    drawn, others = first + second + rest, 52 - one.size - other.size
    chosen, hands = comb(one.size, first) * comb(other.size, second), comb(52, drawn)
    return compose(
        t,
        [
            full_deck(t, other),
            draws(t, drawn),
            t(
                "What is the probability of getting exactly {first} {ones} and exactly {second} "
                "{others}?",
                first=first,
                ones=t(one.many),
                second=second,
                others=t(other.many),
            ),
        ],
        Fraction(chosen * comb(others, rest), hands),
        steps=t(
            "Choose from each of the two groups, and then {rest} of the {others} other cards. "
            "Divide by all the hands:",
            rest=rest,
            others=others,
        ),
        working=(
            f"{choose(one.size, first)} · {choose(other.size, second)} "
            f"· {choose(others, rest)}/{choose(52, drawn)}"
        ),
        hint=_hint_at_hands(t),
        pitfalls=[
            _rest_left_out(t, Fraction(chosen, hands), others),
            WrongAnswer(
                Fraction(chosen * comb(52 - first - second, rest), hands),
                "boundary",
                t(
                    "The rest must come from the {n} other cards, or you may get too many.",
                    n=others,
                ),
            ),
        ],
    )


LEVELS = (
    (all_of_one_colour, mean_in_a_hand),
    (exactly_so_many, at_least_one_in_a_hand),
    (tail_of_a_hand, two_groups_in_a_hand),
)
