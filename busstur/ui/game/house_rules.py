"""The house rules on the set-up screen. They are the visitor's, and so in the address."""

from collections.abc import Iterable, Mapping
from functools import partial

import htpy as h

from busstur.errors import RulesError, excerpt
from busstur.rules import RowBus, house_rules
from busstur.rules.bus import BUS_LENGTHS, RIDE_LENGTHS
from busstur.rules.description import MAX_PENALTY_NAME, PYRAMID_ROWS, STAKES
from busstur.rules.files import rules_as_table, rules_from_table, rules_from_toml, rules_to_toml
from busstur.rules.options import options_of
from busstur.rules.questions import ACE_RULES
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, choice, copy_button, field, file_button, panel, toggle
from busstur.ui.kit.option_words import VALUES, part_summaries
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_sets import rule_set_choice


class HouseRules(Page):
    def set(self, option: str, value: object) -> None:
        """Change an option, and with it any other that could not stand."""
        rules, changes = self.visit.rules, {option: value}
        if option == "game":
            if value != "ride" and rules.bus.length not in BUS_LENGTHS:
                changes["length"] = BUS_LENGTHS[0]
        elif option == "rows" and "top-stake" in options_of(rules):
            changes["top-stake"] = max(rules.pyramid.worths[-1], int(str(value)))
        self.visit.rules = house_rules(rules, **changes)

    def set_top_stake(self, typed: str) -> None:
        """An empty field is the usual worth."""
        rules = self.visit.rules
        table = {**rules_as_table(rules), "top-stake": typed.strip() or None}
        try:
            self.visit.rules = rules_from_table(table)
        except RulesError:
            raise RulesError(
                "Under Pyramid, the top card must be worth from {low} to {high}, not {typed}.",
                low=options_of(rules).get("rows"),
                high=STAKES[-1],
                typed=excerpt(typed),
            ) from None

    def save(self) -> None:
        self.visit.download("busstur-rules.toml", rules_to_toml(self.visit.rules).encode())

    def open(self, content: bytes) -> None:
        undo = partial(setattr, self.visit, "rules", self.visit.rules)
        self.visit.rules = rules_from_toml(content)
        self.visit.tell(self.t("The house rules have been opened."), undo=undo)

    def render(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        parts = {
            "cards": (t("Cards"), self._cards),
            "pyramid": (t("Pyramid"), self._pyramid),
            "driver": (t("Driver"), self._driver),
            "bus": (t("Bus"), self._bus),
        }
        return panel(
            t("House rules"),
            rule_set_choice(self),
            self._explained("game", t("What to play")),
            h.div[
                [
                    self._part(part, parts[part][0], chosen, parts[part][1]())
                    for part, chosen in part_summaries(t, rules).items()
                ],
                None if "class" in self.visit.query else self._penalty_name(),
            ],
            self._sharing(),
        )

    def _part(self, part: str, title: str, chosen: Iterable[str], content: h.Node) -> h.Element:
        return h.details(".game-part", {"data-id": part})[
            h.summary[h.strong[title], " ", h.span[" · ".join(chosen)]], h.div(".stack")[content]
        ]

    def _choice(self, option: str, label: str, names: Mapping[object, str]) -> h.Element:
        chosen: object = options_of(self.visit.rules)[option]
        return choice(label, names, chosen, lambda value: self.setting(self.set, option, value))

    def _explained(self, option: str, label: str, without: str | None = None) -> h.Element:
        t, values = self.t, VALUES[option]
        names: dict[object, str] = {v: t(each.name) for v, each in values.items() if v != without}
        chosen = values[str(options_of(self.visit.rules)[option])]
        return h.div[self._choice(option, label, names), h.p(".muted")[t(chosen.meaning)]]

    def _cards(self) -> h.Node:
        t = self.t
        return [
            self._choice("ace", t("The ace"), {ace: words.ace_rule(t, ace) for ace in ACE_RULES}),
            self._explained("ties", t("A card of the same rank"))
            if self.visit.rules.game != "ride"
            else None,
        ]

    def _pyramid(self) -> h.Node:
        t, pyramid = self.t, self.visit.rules.pyramid
        kinds = self._explained("pyramid", t("Between the questions and the bus"))
        if pyramid is None:
            return kinds
        top = h.input(
            self.change(self.set_top_stake),
            inputmode="numeric",
            value=str(options_of(self.visit.rules).get("top-stake", "")),
            placeholder=str(pyramid.rows),
        )
        rows = self._choice("rows", t("Rows in the pyramid"), {n: str(n) for n in PYRAMID_ROWS})
        return [kinds, rows, field(t("What the top card is worth"), top)]

    def _driver(self) -> h.Node:
        t = self.t
        return self._explained(
            "driver", t("Who rides the bus"), None if self.visit.rules.pyramid else "most-cards"
        )

    def _bus(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        in_a_row = isinstance(rules.bus, RowBus)
        return [
            self._explained("bus", t("Kind of bus")),
            self._explained("restart", t("After a miss"), None if in_a_row else "keep"),
            self._row_bus() if in_a_row else None,
        ]

    def _row_bus(self) -> h.Node:
        t, rules, bus = self.t, self.visit.rules, self.visit.rules.bus
        lengths: dict[object, str] = {
            n: t("{n}: mercy bus", n=n) if n == BUS_LENGTHS[0] else str(n)
            for n in (RIDE_LENGTHS if rules.game == "ride" else BUS_LENGTHS)
        }
        two = bus.drivers > 1
        growing = self.setting(self.set, "growing", not bus.growing)
        return [
            self._choice("length", t("Cards in the row"), lengths),
            h.div[
                toggle(t("Growing bus"), bus.growing, growing),
                h.p(".muted")[t("Every restart adds a card. Dealt anew, most rides never finish.")],
            ],
            h.div[
                toggle(t("Bus for two"), two, self.setting(self.set, "drivers", 1 if two else 2)),
                h.p(".muted")[t("Two drivers take turns, each with a row to clear.")],
            ],
        ]

    def _penalty_name(self) -> h.Element:
        t, name = self.t, self.visit.rules.penalty_name
        box = h.input(
            self.change(self.set, "penalty-name"),
            value=name,
            maxlength=MAX_PENALTY_NAME,
            placeholder=t("push-ups, for example"),
        )
        content = field(t("Your table’s name for a penalty"), box)
        return self._part("penalty", t("Penalty"), [name or t("Plain points")], content)

    def _sharing(self) -> h.Element:
        t, visit = self.t, self.visit
        return h.div(".row.game-sharing")[
            copy_button(t("Copy a link"), visit.link("game-setup"), t("Link copied"))
            if visit.address
            else None,
            button(t("Save the rules"), self.tap(self.save)),
            file_button(t("Open a rule file"), self.upload(self.open), ".toml"),
        ]
