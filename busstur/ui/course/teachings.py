"""What each step teaches, computed for the rules. The cheat card is these, side by side."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import htpy as h

from busstur.cards import DECK, SUITS, Card, Cards
from busstur.i18n import Translator
from busstur.odds.bluff import chance_holds, equilibrium
from busstur.odds.bus import first_try
from busstur.odds.calls import Odds
from busstur.odds.climb import climbs
from busstur.odds.lay import lay_odds
from busstur.rules import PyramidBus, PyramidRules, Rules
from busstur.rules.questions import USUAL_QUESTIONS, Question
from busstur.training.recipes import pyramid_kinds
from busstur.training.skills import gap_of, lead
from busstur.training.tasks import ClimbTask, PriceTask
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table


class Teaching(NamedTuple):
    rule: str
    why: Sequence[str]
    table: Sequence[Sequence[str]] = ()


@lru_cache(maxsize=64)
def lesson(t: Translator, step: str, rules: Rules) -> Teaching:
    return _LESSONS[step](t, rules)


def lesson_panel(t: Translator, step: str, rules: Rules, *, show: bool = False) -> h.Element:
    rule, why, table = lesson(t, step, rules)
    caption = t("Winning cards in a full deck")
    return h.section(".panel.training-lesson", {"data-id": "lesson"})[
        h.h2[t("The idea")],
        h.div(".stack", {"data-show": show})[h.p[h.strong[rule]], [h.p[line] for line in why]],
        h.div[h.span(".label")[caption], data_table(table, caption)] if table else None,
    ]


def _holding(question: Question, rules: Rules, *ranks: int) -> Odds:
    return Odds(question, Cards(map(Card, ranks, SUITS)), Cards(), rules)


def _singles(rules: Rules) -> tuple[list[Odds], int]:
    """Each rank in order, and the place of the one that is even."""
    hands = [_holding(Question.HIGHER_LOWER, rules, rank) for rank in rules.ranking.ranks]
    return hands, next(place for place, odds in enumerate(hands) if not lead(odds))


def _gaps(rules: Rules) -> tuple[list[Odds], int]:
    """Each gap in order from 0, and the first at which inside is best."""
    ranks = rules.ranking.ranks
    hands = [_holding(Question.INSIDE_OUTSIDE, rules, ranks[0], rank) for rank in ranks]
    return hands, next(gap_of(odds) for odds in hands if odds.best == ("inside",))


def _winners(t: Translator, hands: Sequence[Odds]) -> list[list[str]]:
    return [
        [words.call_name(t, call), *(str(odds[call].winning) for odds in hands)]
        for call in hands[0].calls
    ]


def _pivot(t: Translator, rules: Rules) -> Teaching:
    hands, even = _singles(rules)
    around, rank = hands[even - 2 : even + 3], hands[even].hand[0].rank
    heading = [t("Your card"), *(words.rank_sign(t, odds.hand[0].rank) for odds in around)]
    return Teaching(
        t("Call higher on a card below {rank}, and lower on a card above it.", rank=rank),
        [
            t(
                "Only {rank} is a coin toss. One step away, one side leads by {n} cards.",
                rank=rank,
                n=lead(hands[even + 1]),
            )
        ],
        [heading, *_winners(t, around)],
    )


def _gap(t: Translator, rules: Rules) -> Teaching:
    hands, turn = _gaps(rules)
    around = hands[turn - 3 : turn + 2]
    values = (
        f"{words.rank_sign(t, rank)}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{rules.ranking.height(rank)}"
        for rank in rules.ranking.ranks
        if not words.rank_sign(t, rank).isdigit()
    )
    gap = t("The gap is the higher rank minus the lower: 4 and 9 make 5. It is never a coin toss.")
    named = t("This and the turning point make up the simple rule.")
    return Teaching(
        t("Call inside when the gap is {n} or more, and otherwise outside.", n=turn),
        [gap, t("Count {values}.", values=t.all_of(values)), named],
        [[t("The gap"), *(str(gap_of(odds)) for odds in around)], *_winners(t, around)],
    )


def _ties(t: Translator, rules: Rules) -> Teaching:
    (singles, even), (gaps, turn) = _singles(rules), _gaps(rules)
    one, two = PriceTask(singles[even]), PriceTask(gaps[turn])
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
    (singles, even), (gaps, turn) = _singles(rules), _gaps(rules)
    pivot = t(
        "On {rank} the sides are level, so one card decides. A rank away, one side starts {n}"
        " cards ahead.",
        rank=singles[even].hand[0].rank,
        n=lead(singles[even + 1]),
    )
    gap = t(
        "At a gap of {low} or {high}, the lead is just {n} cards. If the table has eaten up more"
        " than the lead, call the other way.",
        low=turn - 1,
        high=turn,
        n=lead(gaps[turn]),
    )
    return Teaching(t("Cards on the table cannot come. Take them off each side."), [pivot, gap])


def _suits(t: Translator, rules: Rules) -> Teaching:
    odds = _holding(Question.SUIT, rules, *rules.ranking.ranks[: len(USUAL_QUESTIONS) - 1])
    example = t(
        "If you hold three suits, the fourth has {most} cards left and the others {fewer} each.",
        most=odds[SUITS[-1]].winning,
        fewer=odds[SUITS[0]].winning,
    )
    return Teaching(
        t("Call the colour or suit you have seen least of, your own cards too."), [example]
    )


def _bus(t: Translator, rules: Rules) -> Teaching:
    bus = rules.bus
    if isinstance(bus, PyramidBus):
        chance = t(
            "{n} of the {total} cards end a climb. The first succeeds {chance} of the time.",
            n=len(ClimbTask(Cards()).stoppers),
            total=len(DECK),
            chance=t.percent(climbs(bus.restart).first_try, 1),
        )
        return Teaching(t("No face-down card is better than another. Just pick one."), [chance])
    chance = t(
        "The chance to clear {n} cards at once: {basic} by the simple rule, {guess} by guessing.",
        n=bus.length,
        basic=t.percent(first_try(bus.length, "basic", rules.ranking), 2),
        guess=t.percent(first_try(bus.length, "guess", rules.ranking), 2),
    )
    restart = {
        "redeal": t("After a miss the row is shuffled back, so start the count afresh."),
        "keep": t("After a miss the other cards stay where they lie, so remember them."),
        "discard": t("After a miss the turned cards are put aside, so keep counting them."),
    }
    rule = t("Compare with the last card or two, and count the rest of the row as seen.")
    return Teaching(rule, [chance, restart[bus.restart]])


def _pyramids(t: Translator, rules: Rules) -> Teaching:
    parts = [_lay(t, each) if each.kind == "lay" else _bluff(t) for each in pyramid_kinds(rules)]
    return Teaching(" ".join(part.rule for part in parts), [why for p in parts for why in p.why])


def _lay(t: Translator, pyramid: PyramidRules) -> Teaching:
    holds = {matching: _worth_holding(pyramid, matching) for matching in (2, 1)}
    why = [
        t(
            "If you have yet to see {n} of that rank, holding pays on pyramid card {places},"
            " counted from the bottom.",
            n=matching,
            places=t.all_of(places),
        )
        for matching, places in holds.items()
        if places
    ]
    if not why:
        return Teaching(t("Always lay a matching card at once."), [])
    return Teaching(t("Lay a matching card, unless a higher row is worth the wait."), why)


def _worth_holding(pyramid: PyramidRules, matching: int) -> list[str]:
    """The stretches of cards, counted from 1, on which holding hands out more."""

    def holds(place: int) -> bool:
        worth, later = pyramid.worths[place - 1], pyramid.worths[place:]
        unseen = len(DECK) - len(USUAL_QUESTIONS) - place
        return not lay_odds(worth, later, matching=matching, unseen=unseen).should_lay

    places = range(1, len(pyramid.worths) + 1)
    stretches = [list(stretch) for held, stretch in groupby(places, holds) if held]
    return ["–".join(map(str, sorted({each[0], each[-1]}))) for each in stretches]


def _bluff(t: Translator) -> Teaching:
    holds = chance_holds(
        matching=len(SUITS) - 1,
        unknown=len(DECK) - len(USUAL_QUESTIONS) - 1,
        hand=len(USUAL_QUESTIONS),
    )
    return Teaching(
        t("Accept a claim if you saw the card, and call it if all four are elsewhere."),
        [t("When you cannot tell, call {share} of the claims.", share=equilibrium(holds).call)],
    )


_LESSONS: dict[str, Callable[[Translator, Rules], Teaching]] = {
    "pivot": _pivot,
    "gap": _gap,
    "ties": _ties,
    "counting": _counting,
    "suits": _suits,
    "bus": _bus,
    "pyramids": _pyramids,
}
