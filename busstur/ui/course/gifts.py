"""Whom to give to: the table, the reasons, and what the step teaches."""

from collections.abc import Callable

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.engine import Player
from busstur.rules import Rules
from busstur.training import giving
from busstur.training.tasks import GiftTask
from busstur.training.yardstick import YARDSTICK, GivingRule
from busstur.ui.course.table_teachings import Teaching
from busstur.ui.game.cast import Cast
from busstur.ui.game.comparison import risks_apart, side_by_side
from busstur.ui.game.prompts import move_buttons
from busstur.ui.game.seats import seats
from busstur.ui.kit.asking import SEAT_NAMES
from busstur.ui.kit.controls import Binding

_RULES: dict[GivingRule, str] = {
    "fewest": mark("Whoever has fewest"),
    "anyone": mark("Anyone, at random"),
    "most": mark("Whoever has most"),
    "most-then-last": mark("Whoever has most; if level, the last"),
}


def _cast(t: Translator, task: GiftTask) -> Cast:
    return Cast(t, tuple(map(Player, SEAT_NAMES)), task.view.rules, task.view.seat)


def players(t: Translator, task: GiftTask) -> h.Element:
    return seats(_cast(t, task), task.view)


def buttons(t: Translator, task: GiftTask, bind: Callable[[str], Binding]) -> h.Node:
    cast, view = _cast(t, task), task.view
    order = t("The order of play: {names}.", names=", ".join(map(cast.name, view.order)))
    moves = move_buttons(cast, view, lambda move: bind(str(move.target)))
    return [h.p(".game-caption")[order], moves]


def outcome(t: Translator, task: GiftTask, given: object) -> str:
    move = task.gift(given)
    moves = dict.fromkeys([task.advice.best[0], move])
    risk, *other = risks_apart(t, *(task.advice.prospects[each].risk for each in moves))
    name = SEAT_NAMES[task.best]
    best = t("Give to {name}, and your risk of riding is {risk}.", name=name, risk=risk)
    own = (t("With {name} it is {risk}.", name=SEAT_NAMES[move.target], risk=r) for r in other)
    return " ".join([best, *own])


def comparison(t: Translator, task: GiftTask, given: object) -> h.Node:
    assert task.view.turn is not None
    return side_by_side(_cast(t, task), task.view.turn, task.advice, task.gift(given))


def reason(t: Translator, task: GiftTask) -> str:
    name, view = SEAT_NAMES[task.best], task.view
    if task.best != giving.by_thumb(view):
        return t(
            "Here the rule of thumb misses: it points at {name}.",
            name=SEAT_NAMES[giving.by_thumb(view)],
        )
    if len(giving.with_most(view)) > 1:
        return t("Of the others who have most, {name} plays last.", name=name)
    return t("{name} has most of the others, and one player above you is enough.", name=name)


def departures(t: Translator, rules: Rules) -> list[str]:
    if not giving.gifts_pick_the_driver(rules):
        return [
            t(
                "At your table, gifts do not pick the driver. This is for when you play Norwegian"
                " rules."
            )
        ]
    if not giving.thumb_holds(rules):
        return [t("Your table’s rounds go differently, so the rules of thumb may not hold there.")]
    return []


def giving_teaching(t: Translator, _rules: Rules) -> Teaching:
    rule = t("Give it all to whoever has most. If several are level, pick the one who plays last.")
    why = t(
        "One player above you keeps you off the bus. But whoever has most hits back at the"
        " runner-up, and the later their turn comes, the less often that is you."
    )
    rows = [[t(name), t.percent(YARDSTICK.risks[each], 1)] for each, name in _RULES.items()]
    caption = t(
        "Simulated: {n} Norwegian rounds for each, with {players} players who count cards",
        n=t.number(YARDSTICK.playouts),
        players=giving.GIVING_PLAYERS,
    )
    return Teaching(rule, [why], [[t("Given to"), t("Risk of riding")], *rows], caption)
