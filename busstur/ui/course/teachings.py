"""What each step teaches, computed for `course_rules`. The cheat card is these, side by side."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import cycle

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.cards import SUITS, Card, Cards
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.questions import Question
from busstur.training.recipes import holding
from busstur.training.skills import gap_of, lead, ties_losing
from busstur.training.tasks import PriceTask
from busstur.ui.course.gifts import giving_teaching
from busstur.ui.course.table_teachings import Teaching, bus_teaching, pyramids_teaching
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table
from busstur.ui.kit.panels import captioned


@lru_cache(maxsize=64)
def lesson(t: Translator, step: str, rules: Rules) -> Teaching:
    return _LESSONS[step](t, rules)


def lesson_panel(t: Translator, step: str, rules: Rules, *, show: bool = False) -> h.Element:
    rule, why, rows, caption = lesson(t, step, rules)
    caption = caption or t("Winning cards in a full deck")
    return h.section(".panel.training-lesson", {"data-id": "lesson"})[
        h.h2[t("The idea")],
        h.div(".stack", {"data-show": show})[h.p[h.strong[rule]], [h.p[line] for line in why]],
        captioned(caption, data_table(rows, caption)) if rows else None,
    ]


def _singles(rules: Rules) -> tuple[list[Odds], int]:
    """The odds for each rank, and the index of the first on which lower is as good as higher."""
    hands = [holding(Question.HIGHER_LOWER, rules, rank) for rank in rules.ranking.ranks]
    return hands, next(place for place, odds in enumerate(hands) if "lower" in odds.best)


def _gaps(rules: Rules) -> tuple[list[Odds], int]:
    """The odds for each gap from 0 up, and the first gap at which inside is best."""
    ranks = rules.ranking.ranks
    hands = [holding(Question.INSIDE_OUTSIDE, rules, ranks[0], rank) for rank in ranks]
    return hands, next(gap_of(odds) for odds in hands if odds.best == ("inside",))


def _winners(t: Translator, hands: Sequence[Odds]) -> list[list[str]]:
    return [
        [words.call_name(t, call), *(str(odds[call].winning) for odds in hands)]
        for call in hands[0].calls
    ]


def _held(t: Translator, odds: Odds) -> str:
    return words.rank_name(t, odds.hand[0].rank)


def _leads(t: Translator, low: Odds, high: Odds) -> str:
    return t(
        "Counted in cards, the lead is {one} on {low} and {two} on {high}.",
        low=_held(t, low),
        high=_held(t, high),
        one=lead(low),
        two=lead(high),
    )


def _pivot(t: Translator, rules: Rules) -> Teaching:
    hands, turn = _singles(rules)
    low, high = hands[turn - 1], hands[turn]
    if lead(high):
        around = hands[turn - 2 : turn + 2]
        ends = {"low": _held(t, low), "high": _held(t, high)}
        rule = t("Call higher up to and including {low}, and lower from {high} up.", **ends)
        why = [t("No card is a coin toss."), _leads(t, low, high)]
    else:
        around, rank = hands[turn - 2 : turn + 3], _held(t, high)
        rule = t("Call higher on a card below {rank}, and lower on a card above it.", rank=rank)
        text = mark("Only {rank} is a coin toss. One step away, one side leads by {n} cards.")
        why = [t(text, rank=rank, n=lead(low))]
    heading = [t("Your card"), *(words.rank_sign(t, odds.hand[0].rank) for odds in around)]
    return Teaching(rule, why, [heading, *_winners(t, around)])


def _gap(t: Translator, rules: Rules) -> Teaching:
    hands, turn = _gaps(rules)
    around, ranks = hands[turn - 3 : turn + 2], rules.ranking.ranks
    # Counted from the ten, so that a low ace comes just below a short deck's lowest number.
    values = (
        f"{words.rank_sign(t, rank)}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{value}"
        for value, rank in enumerate(ranks, start=10 - ranks.index(10))
        if not words.rank_sign(t, rank).isdigit()
    )
    why = [
        t("The gap is the higher rank minus the lower: 7 and 10 make 3."),
        t("It is never a coin toss.")
        if lead(hands[turn - 1])
        else t("A gap of {n} is a coin toss.", n=turn - 1),
    ]
    named = t("This and the turning point make up the simple rule.")
    return Teaching(
        t("Call inside when the gap is {n} or more, and otherwise outside.", n=turn),
        [" ".join(why), t("Count {values}.", values=t.all_of(values)), named],
        [[t("The gap"), *(str(gap_of(odds)) for odds in around)], *_winners(t, around)],
    )


def _ties(t: Translator, rules: Rules) -> Teaching:
    (singles, pivot), (gaps, turn) = _singles(rules), _gaps(rules)
    hands = singles[pivot], gaps[turn]
    if rules.ranking.inclusive:
        higher, inside = (PriceTask(ties_losing(odds)).tying for odds in hands)
        text = mark("That gives higher up to {one} more cards, and inside up to {two}.")
        rule = t("Nothing ties. Count a card of the same rank for higher, and for inside.")
        return Teaching(rule, [t(text, one=higher, two=inside)])
    one, two = map(PriceTask, hands)
    count = t(
        "Up to {one} cards tie on higher or lower, and up to {two} on inside or outside.",
        one=one.tying,
        two=two.tying,
    )
    cost = t(
        "Whatever you call, a tie costs {one} on the first and {two} on the second.",
        one=one.each,
        two=two.each,
    )
    return Teaching(
        t("A card of the same rank never wins. Count it for neither side."),
        [count, cost if one.each else t("A tie costs nothing here: another card is drawn.")],
    )


def _counting(t: Translator, rules: Rules) -> Teaching:
    (singles, pivot), (gaps, turn) = _singles(rules), _gaps(rules)
    low, high = singles[pivot - 1], singles[pivot]
    level = t(
        "On {rank} the sides are level, so one card decides. A rank away, one side starts {n}"
        " cards ahead.",
        rank=_held(t, high),
        n=lead(low),
    )
    one, two = lead(gaps[turn - 1]), lead(gaps[turn])
    text = mark("At a gap of {low} the lead is {one} cards, and at {high} it is {two}.")
    if one == two:
        text = mark("At a gap of {low} or {high}, the lead is just {one} cards.")
    gap = t(text, low=turn - 1, high=turn, one=one, two=two)
    turning = t("If the table has eaten up more than the lead, call the other way.")
    return Teaching(
        t("Cards on the table cannot come. Take them off each side."),
        [_leads(t, low, high) if lead(high) else level, f"{gap} {turning}"],
    )


def _suits(t: Translator, rules: Rules) -> Teaching:
    if Question.HAVE_SUIT in rules.questions.asked:
        return _have_suit(t, rules)
    odds = holding(Question.SUIT, rules, *rules.deck.ranks[: len(SUITS) - 1])
    example = t(
        "If you hold three suits, the fourth has {most} cards left and the others {fewer} each.",
        most=odds[SUITS[-1]].winning,
        fewer=odds[SUITS[0]].winning,
    )
    return Teaching(
        t("Call the colour or suit you have seen least of, your own cards too."), [example]
    )


def _have_suit(t: Translator, rules: Rules) -> Teaching:
    question, ranks = Question.HAVE_SUIT, rules.deck.ranks[: Question.HAVE_SUIT.compares]
    counts = range(1, len(ranks) + 1)
    cards = (Cards(map(Card, ranks, cycle(SUITS[:suits]))) for suits in counts)
    hands = [Odds(question, hand, Cards(), rules) for hand in cards]
    turn = next(place for place, odds in enumerate(hands) if odds.best == ("yes",))
    rule = t(
        "Call the colour you have seen least of. Say that you have the suit only if you hold {n}"
        " different suits.",
        n=counts[turn],
    )
    why = t(
        "With {n} suits, yes has {yes} cards and no has {no}, so the table can turn the call.",
        n=counts[turn - 1],
        yes=hands[turn - 1]["yes"].winning,
        no=hands[turn - 1]["no"].winning,
    )
    return Teaching(rule, [why], [[t("Suits in hand"), *map(str, counts)], *_winners(t, hands)])


_LESSONS: dict[str, Callable[[Translator, Rules], Teaching]] = {
    "pivot": _pivot,
    "gap": _gap,
    "ties": _ties,
    "counting": _counting,
    "suits": _suits,
    "bus": bus_teaching,
    "pyramids": pyramids_teaching,
    "giving": giving_teaching,
}
