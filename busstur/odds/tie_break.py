"""Who loses a red-or-black tie-break among players who count.

Each caller has seen the cards of those before, and so misses a little less often than they do.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import lcm

# Counts of ways, keyed by one colour's lead among the cards left and by the misses.
_Ways = Counter[tuple[int, int]]


@cache
def tie_break_risks(level: int, deck: int, places: int = 1) -> tuple[Fraction, ...]:
    """Each caller's risk of riding, in order, from a deck of this size that is half red."""
    if level <= places:
        return (Fraction(1),) * level
    if places == 1:
        return _one_driver(level, deck)
    first, then = tie_break_risks(level, deck), tie_break_risks(level - 1, deck, places - 1)
    return tuple(
        first[at] + sum(first[by] * then[at - (by < at)] for by in range(level) if by != at)
        for at in range(level)
    )


def _one_driver(level: int, deck: int) -> tuple[Fraction, ...]:
    """Each caller's risk when one must ride. Those who miss go on, unless all or none did."""
    smaller = [tie_break_risks(size, deck) for size in range(1, level)]
    # Whole numbers, as fractions would spend seconds on cancelling at a large table.
    scale = lcm(*(risk.denominator for risks in smaller for risk in risks))
    later = [[int(risk * scale) for risk in risks] for risks in smaller]
    weights, so_far = [], _Ways({(0, 0): 1})
    for at in range(level):
        weight, coming = 0, _Ways()
        for (lead, before), ways in so_far.items():
            for missed, new_lead, cards in _next_card(lead, deck - at):
                coming[new_lead, before + missed] += ways * cards
                if missed:
                    rest = enumerate(_misses(level - at - 1, new_lead, deck - at - 1), before)
                    on = (n * later[others][before] for others, n in rest if others < level - 1)
                    weight += ways * cards * sum(on)
        weights.append(weight)
        so_far = coming
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


@cache
def _misses(callers: int, lead: int, left: int) -> tuple[int, ...]:
    """In how many ways their cards can come, for each number of misses."""
    if not callers:
        return (1,)
    total = [0] * (callers + 1)
    for missed, new_lead, cards in _next_card(lead, left):
        for misses, ways in enumerate(_misses(callers - 1, new_lead, left - 1), missed):
            total[misses] += cards * ways
    return tuple(total)


def _next_card(lead: int, left: int) -> Iterator[tuple[int, int, int]]:
    """For a right call and a miss: the misses, the lead afterwards, and the cards that do it."""
    yield 0, abs(lead - 1), (left + lead) // 2
    if lead < left:
        yield 1, lead + 1, (left - lead) // 2
