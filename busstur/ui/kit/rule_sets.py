"""The choice of rule set. House rules that are left for one stay on offer."""

from collections.abc import Callable, Mapping

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import NORWEGIAN, PRESETS, SWEDISH
from busstur.ui.kit.controls import Binding, choice, toggle
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_names import rule_sets
from busstur.ui.kit.visit import Visit

OTHER_PRESETS = [name for name, rules in PRESETS.items() if rules not in (NORWEGIAN, SWEDISH)]


def choice_of_rules(
    t: Translator, names: Mapping[str, str], chosen: str, bind: Callable[[str], Binding]
) -> h.Element:
    """A `choice` among `rule_sets`, with all but the Nordic games and one's own a step away."""
    front = {key: name for key, name in names.items() if key not in OTHER_PRESETS}
    others = [toggle(names[key], key == chosen, bind(key)) for key in names if key not in front]
    return h.div(".rule-sets")[
        choice(t("Which rules"), front, chosen, bind),
        h.details({"data-id": "other-rules"}, open=chosen in OTHER_PRESETS)[
            h.summary[t("More ways to play")],
            h.div(".options")[others],
            h.p(".muted")[t("Each is one common way of playing, not a national standard.")],
        ],
    ]


def _choose(visit: Visit, key: str) -> None:
    if offer := rule_sets(visit.t, visit.own_rules).get(key):
        visit.choose_rules(offer[1])


def rule_set_choice(page: Page) -> h.Element:
    visit = page.visit
    offered = rule_sets(page.t, visit.own_rules)
    return choice_of_rules(
        page.t,
        {key: name for key, (name, _) in offered.items()},
        next(key for key, (_, rules) in offered.items() if rules == visit.rules),
        lambda key: page.setting(_choose, visit, key),
    )
