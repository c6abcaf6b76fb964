"""The rules that bear on a turn, in a few words each."""

from collections.abc import Callable
from itertools import groupby
from typing import assert_never

from busstur.base.i18n import Translator
from busstur.cards import SUITS, Card
from busstur.engine import Ask, Choice, View
from busstur.rules import PyramidBus
from busstur.rules.bus import face_value
from busstur.rules.description import DriverRules
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.kit import words
from busstur.ui.kit.rule_parts import tie_in_play


def notes(cast: Cast, scene: Scene) -> list[str]:
    t, view, turn = cast.t, scene.view, scene.view.turn
    if scene.kind == "pick-up":
        return [t("Take a last look at the hands")] if scene.shows_every_hand else []
    if scene.kind == "driver":
        return _on_driver(t, view.rules.driver)
    match turn:
        case None:
            return []
        case Ask():
            return _on_call(cast, turn)
        case Choice():
            return _on_choice(cast, view, turn)
        case _:
            assert_never(turn)


def _on_driver(t: Translator, rules: DriverRules) -> list[str]:
    match rules.pick:
        case "most-penalties":
            reason = t("Most penalties drives")
        case "most-cards":
            reason = t("Most cards left drives")
        case "vote":
            reason = t("Most votes drives")
        case other:
            assert_never(other)
    return [reason] + [t("If level, the highest card")] * (rules.tie_break == "highest-card")


def _on_call(cast: Cast, ask: Ask) -> list[str]:
    t, rules, stake = cast.t, cast.rules, cast.amount(ask.stake)
    ties, price = rules.questions.ties, [t("A miss costs {n}", n=stake)]
    if ask.phase == "driver":
        return [t("Tie-break: a miss keeps you in")]
    if rules.game == "ladder":
        prize = cast.points(rules.prizes[ask.place])
        price = [t("For {points}", points=prize), t("A miss leaves nothing")]
        ties = tie_in_play(rules, ties)
    if not ask.question.can_tie:
        return price
    ace = words.ace_rule(t, rules.ace)
    if ask.phase == "bus" and not rules.ranking.inclusive:
        return [t("A miss or the same rank costs {n}", n=stake), ace]
    tie = words.tie_rule(t, ties, ask.stake)
    # The long note on `inclusive` goes last, so that two lines will do on a phone.
    return [*price, ace, tie] if rules.ranking.inclusive else [*price, tie, ace]


def _on_choice(cast: Cast, view: View, turn: Choice) -> list[str]:
    t, rules = cast.t, view.rules
    match turn.kind:
        case "give" | "lay" | "claim" | "answer":
            if view.phase != "pyramid":
                return []
            worth = view.pyramid[len(view.turned) - 1].worth
            place = t("Card {n} of {total}", n=len(view.turned), total=len(view.pyramid))
            return [place, t("Worth {penalties}", penalties=cast.penalties(worth))]
        case "vote":
            return _on_driver(t, rules.driver)
        case "climb":
            bus, row = rules.bus, view.rides[0].place
            assert isinstance(bus, PyramidBus)
            return _card_costs(cast, lambda card: bus.cost(card, row))
        case "line":
            return [*_card_costs(cast, face_value), t("The line grows by as many cards")]
        case "ladder":
            coming = rules.questions.asked[len(view.hands[turn.seat])]
            return [t("Next up: {question}", question=words.question_text(t, coming))]
        case other:
            assert_never(other)


def _card_costs(cast: Cast, cost_of: Callable[[Card], int]) -> list[str]:
    """The ranks that cost something, with those that cost the same together."""
    t = cast.t
    by_cost = groupby(sorted(cast.rules.deck.ranks), lambda rank: cost_of(Card(rank, SUITS[0])))
    costs = [
        (t.any_of(words.rank_name(t, rank) for rank in ranks), cost)
        for cost, ranks in by_cost
        if cost
    ]
    if len(costs) == 1:
        [(ranks, cost)] = costs
        return [t("{ranks} costs {n}", ranks=ranks.capitalize(), n=cast.amount(cost))]
    return [f"{ranks}: {cost}" for ranks, cost in costs] + [cast.unit()] * bool(cast.unit())
