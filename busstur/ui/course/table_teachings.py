"""What the steps after the questions teach: the bus and the pyramids."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from busstur.base.i18n import Translator
from busstur.cards import SUITS, Cards
from busstur.odds.bluff import chance_holds, equilibrium
from busstur.odds.lay import lay_odds
from busstur.odds.line import line_odds
from busstur.rules import LineBus, PilesBus, PyramidBus, PyramidRules, RowBus, Rules
from busstur.rules.strategies import Strategy
from busstur.training.recipes import pyramid_kinds
from busstur.training.tasks import ClimbTask

_COMPARED: tuple[Strategy, ...] = "basic", "guess"


class Teaching(NamedTuple):
    rule: str
    why: Sequence[str]
    rows: Sequence[Sequence[str]] = ()
    # The data table's caption, unless it counts winning cards.
    caption: str = ""


def bus_teaching(t: Translator, rules: Rules) -> Teaching:
    from busstur.odds.climb import climbs

    match rules.bus:
        case RowBus():
            return _row(t, rules.bus, rules)
        case PyramidBus():
            chance = t(
                "{n} of the {total} cards end a climb. The first succeeds {chance} of the time.",
                n=len(ClimbTask(Cards(), rules.deck, rules.bus).stoppers),
                total=len(rules.deck),
                chance=t.percent(climbs(rules.bus, rules.deck).first_try, 1),
            )
            return Teaching(t("No face-down card is better than another. Just pick one."), [chance])
        case LineBus():
            count = t(
                "{n} of the {total} cards make it longer. A ride costs {mean} on average.",
                mean=t.number(line_odds(rules.bus, rules.deck).penalties, 1),
                n=len(ClimbTask(Cards(), rules.deck, rules.bus).stoppers),
                total=len(rules.deck),
            )
            return Teaching(t("The line is all luck. Just turn the cards."), [count])
        case PilesBus():
            return Teaching(
                t("Compare with the pile’s top card, and count all the piles’ cards as seen."),
                [t("Covered cards stay out until the stock is empty, so keep counting them.")],
            )
        case _:
            assert_never(rules.bus)


def _row(t: Translator, bus: RowBus, rules: Rules) -> Teaching:
    from busstur.odds.bus import is_quick, solved_row

    restart = {
        "redeal": t("After a miss the row is shuffled back, so start the count afresh."),
        "keep": t("After a miss the other cards stay where they lie, so remember them."),
        "discard": t("After a miss the turned cards are put aside, so keep counting them."),
    }
    why = [restart[bus.restart]]
    basic, guess = (
        solved_row(bus, strategy, rules.ranking) if is_quick(bus, strategy, rules.ranking) else None
        for strategy in _COMPARED
    )
    if basic and guess:
        chance = t(
            "The chance of {n} right calls in a row: {basic} by the simple rule, {guess} by"
            " guessing.",
            n=bus.length,
            basic=t.percent(basic.first_try, 2),
            guess=t.percent(guess.first_try, 2),
        )
        why.insert(0, chance)
    return Teaching(t("Call as on any hand, and count the row’s turned cards as seen."), why)


def pyramids_teaching(t: Translator, rules: Rules) -> Teaching:
    kinds = pyramid_kinds(rules)
    parts = [_lay(t, each, rules) if each.kind == "lay" else _bluff(t, rules) for each in kinds]
    return Teaching(" ".join(part.rule for part in parts), [why for p in parts for why in p.why])


def _lay(t: Translator, pyramid: PyramidRules, rules: Rules) -> Teaching:
    holds = {matching: _worth_holding(pyramid, rules, matching) for matching in (2, 1)}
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


def _worth_holding(pyramid: PyramidRules, rules: Rules, matching: int) -> list[str]:
    """The stretches of cards, counted from 1, on which holding hands out more."""

    def holds(place: int) -> bool:
        worth, later = pyramid.worths[place - 1], pyramid.worths[place:]
        unseen = len(rules.deck) - rules.questions.hand_size - place
        return not lay_odds(worth, later, matching=matching, unseen=unseen).should_lay

    places = range(1, len(pyramid.worths) + 1)
    stretches = [list(stretch) for held, stretch in groupby(places, holds) if held]
    return ["–".join(map(str, sorted({each[0], each[-1]}))) for each in stretches]


def _bluff(t: Translator, rules: Rules) -> Teaching:
    holds = chance_holds(
        matching=len(SUITS) - 1,
        unknown=len(rules.deck) - rules.questions.hand_size - 1,
        hand=rules.questions.hand_size,
    )
    return Teaching(
        t("Accept a claim if you saw the card, and call it if all four are elsewhere."),
        [t("When you cannot tell, call {share} of the claims.", share=equilibrium(holds).call)],
    )
