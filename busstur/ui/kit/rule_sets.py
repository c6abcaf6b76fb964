"""The choice of rule set. House rules that are left for one stay on offer."""

import htpy as h

from busstur.ui.kit.controls import choice
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_names import rule_sets
from busstur.ui.kit.visit import Visit


def _choose(visit: Visit, key: str) -> None:
    if offer := rule_sets(visit.t, visit.own_rules).get(key):
        visit.rules = offer[1]


def rule_set_choice(page: Page) -> h.Element:
    visit = page.visit
    offered = rule_sets(page.t, visit.own_rules)
    return choice(
        page.t("Which rules"),
        {key: name for key, (name, _) in offered.items()},
        next(key for key, (_, rules) in offered.items() if rules == visit.rules),
        lambda key: page.setting(_choose, visit, key),
    )
