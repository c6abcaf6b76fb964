"""The choice of rule set. House rules that are left for one stay on offer."""

import htpy as h

from busstur.pages.page import Page
from busstur.pages.visit import stored_rules
from busstur.present.controls import choice
from busstur.present.rule_names import rule_sets
from busstur.rules import PRESETS, Rules
from busstur.rules.files import rules_link

# The 1 is the version of what is stored under it: the rules as a link's query.
_OWN_KEY = "rules.own.1"


class RuleSetChoice(Page):
    """A part of other pages."""

    @property
    def offered(self) -> dict[str, tuple[str, Rules]]:
        own = self.visit.rules
        if own in PRESETS.values():
            own = stored_rules(self.visit.store.get(_OWN_KEY) or "") or own
        return rule_sets(self.t, own)

    def choose(self, key: str) -> None:
        if key in self.offered:
            self.switch_to(self.offered[key][1])

    def switch_to(self, rules: Rules) -> None:
        if self.visit.rules not in PRESETS.values():
            self.visit.store.set(_OWN_KEY, rules_link(self.visit.rules))
        self.visit.rules = rules

    def render(self) -> h.Node:
        offered = self.offered
        return choice(
            self.t("Which rules"),
            {key: name for key, (name, _) in offered.items()},
            next(key for key, (_, rules) in offered.items() if rules == self.visit.rules),
            lambda key: self.setting(self.choose, key),
        )
