"""The house rules on the set-up screen. They are the visitor's, and so in the address."""

from collections.abc import Collection, Mapping
from typing import Any

import htpy as h

from busstur.cards import DECKS
from busstur.rules import PyramidBus, RowBus
from busstur.rules.bus import BUS_LENGTHS, RIDE_LENGTHS
from busstur.rules.description import DEALS, MAX_PENALTY_NAME, PYRAMID_ROWS
from busstur.rules.files import rules_from_toml, rules_to_toml
from busstur.ui.game.rule_changes import change_rule
from busstur.ui.game.rule_lists import QuestionList, number_boxes
from busstur.ui.kit.controls import (
    button,
    copy_button,
    file_button,
    labelled,
    panel,
    toggle,
)
from busstur.ui.kit.fields import text_field
from busstur.ui.kit.option_words import (
    DIAMOND,
    MERCY_LENGTH,
    VALUES,
    option_phrase,
    table_sentence,
    unusual_options,
)
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_parts import GAME_PARTS, LABELS, played_options, played_parts, tie_in_play
from busstur.ui.kit.rule_sets import rule_set_choice
from busstur.ui.kit.visit import Visit

# A folded part names these, and any other option that is not as in the rule set.
_ALWAYS_NAMED = {"game", "ace", "ties", "questions", "pyramid", "driver", "penalty-name"}
_ALWAYS_NAMED |= {"length", "bus-rows", "restart"}


class HouseRules(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.lists = {name: QuestionList(visit, name) for name in ("questions", "bus-questions")}

    def set(self, option: str, value: object) -> None:
        if value != played_options(self.visit.rules).get(option):
            change_rule(self.visit, option, value)

    def save(self) -> None:
        self.visit.download("busstur-rules.toml", rules_to_toml(self.visit.rules).encode())

    def open(self, content: bytes) -> None:
        undo = self.visit.choose_rules(rules_from_toml(content))
        self.visit.tell(self.t("The house rules have been opened."), undo=undo)

    def render(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        parts, named = played_parts(rules), _ALWAYS_NAMED | unusual_options(rules).keys()
        if "class" in self.visit.query:
            parts.pop("penalty", None)
        return panel(
            t("House rules"),
            rule_set_choice(self),
            h.p(".game-sentence")[table_sentence(t, rules)],
            h.div[[self._part(name, options, named) for name, options in parts.items()]],
            self._sharing(),
        )

    def alone(self, way_back: h.Node) -> h.Element:
        """The rules on a screen of their own, with a button that leaves it."""
        bar = h.div(".game-go", {"data-id": "go"})[way_back]
        return h.div(".stack.game-setup.rules-only")[self.render(), bar]

    def _part(self, name: str, options: Mapping[str, Any], named: Collection[str]) -> h.Element:
        t, rules = self.t, self.visit.rules
        phrases = [option_phrase(t, rules, *each) for each in options.items() if each[0] in named]
        return h.details(".game-part", {"data-id": name})[
            h.summary[
                h.strong[t(GAME_PARTS[name].title)],
                " ",
                h.span[" · ".join(dict.fromkeys(phrases)) or t("Plain points")],
            ],
            h.div(".stack")[
                [
                    h.div({"data-id": f"option-{option}"})[control]
                    for option, value in options.items()
                    if (control := self._control(option, value))
                ]
            ],
        ]

    def _control(self, option: str, value: Any) -> h.Node:
        t = self.t
        match option:
            case "questions" | "bus-questions":
                return self.lists[option].render()
            case "stakes" | "prizes":
                # These options are edited beside their questions.
                return None
            case "worths":
                boxes = h.div(".options", {"data-id": len(value)})[number_boxes(self, option)]
                return labelled(t(LABELS[option]), boxes)
            case "bus-rows":
                return self._bus_rows(value)
            case "growing":
                about = t("Every restart adds a card. Dealt anew, most rides never finish.")
                return self._switch(option, value, not value, about)
            case "drivers":
                about = t("Two drivers take turns, each with a row to clear.")
                return self._switch(option, value > 1, 1 if value > 1 else 2, about)
            case "penalty-name":
                hint = t("push-ups, for example")
                return self._box(option, value, maxlength=MAX_PENALTY_NAME, placeholder=hint)
            case _:
                return self._choice(option, value)

    def _choice(self, option: str, chosen: Any) -> h.Node:
        t = self.t
        if option == "deck" and self.visit.rules.deck.is_own:
            chosen = None
        meaning = VALUES[option][chosen].meaning if option in VALUES else ""
        return [
            self.picker(t(LABELS[option]), self._offered(option), chosen, self.set, option),
            h.p(".muted")[t(meaning)] if meaning else None,
        ]

    def _offered(self, option: str) -> dict[Any, str]:
        """The values that fit the other rules, with their names."""
        t, rules, bus = self.t, self.visit.rules, self.visit.rules.bus
        match option:
            case "deck":
                return {size: t.plural("{n} card", "{n} cards", size) for size in DECKS}
            case "deal" | "rows":
                return {n: str(n) for n in (DEALS if option == "deal" else PYRAMID_ROWS)}
            case "length":
                names = {n: str(n) for n in (RIDE_LENGTHS if rules.game == "ride" else BUS_LENGTHS)}
                mercy = {MERCY_LENGTH: t("{n}: mercy bus", n=MERCY_LENGTH)}
                return names | mercy if isinstance(bus, RowBus) else names
        unfit = {
            ("driver", "most-cards"): rules.pyramid is None,
            ("restart", "keep"): not isinstance(bus, RowBus),
            ("bus-penalty", "face"): not isinstance(bus, PyramidBus),
            **{("ties", ties): tie_in_play(rules, ties) != ties for ties in VALUES["ties"]},
        }
        values = VALUES[option].items()
        return {value: t(each.name) for value, each in values if not unfit.get((option, value))}

    def _switch(self, option: str, is_on: bool, flipped: object, about: str) -> h.Node:
        binding = self.setting(self.set, option, flipped)
        return [toggle(self.t(LABELS[option]), is_on, binding), h.p(".muted")[about]]

    def _box(self, option: str, text: str, **attributes: str | int) -> h.Element:
        binding = self.change(self.set, option)
        return text_field(self.t(LABELS[option]), binding, attributes, value=text)

    def _bus_rows(self, rows: list[int]) -> h.Node:
        t = self.t
        shapes = {PyramidBus.rows: t("Pyramid"), DIAMOND: t("Diamond")}
        return [
            self.picker(t("Shape"), shapes, tuple(rows), self.set, "bus-rows"),
            self._box("bus-rows", " ".join(map(str, rows))),
            h.p(".muted")[
                t("For another shape, type its rows in the order that they are climbed.")
            ],
        ]

    def _sharing(self) -> h.Element:
        t, visit = self.t, self.visit
        return h.div(".row.game-sharing")[
            copy_button(t("Copy a link"), visit.link("game-setup"), t("Link copied"))
            if visit.address and not visit.rules.deck.is_own
            else None,
            button(t("Save the rules"), self.tap(self.save)),
            file_button(t("Open a rule file"), self.upload(self.open)),
        ]
