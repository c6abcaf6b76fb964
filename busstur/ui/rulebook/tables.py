"""How any one table plays, told from its rules: the visitor's, and three from elsewhere."""

from collections.abc import Mapping
from typing import Any

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import PRESETS, Rules
from busstur.ui.kit import words
from busstur.ui.kit.option_words import (
    VALUES,
    option_phrase,
    room_sentence,
    rules_summary,
    table_sentence,
)
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.rule_parts import GAME_PARTS, LABELS, played_parts
from busstur.ui.kit.rule_sets import OTHER_PRESETS
from busstur.ui.kit.visit import stored_rules
from busstur.ui.rulebook.buses import bus_rule
from busstur.ui.rulebook.pictures import bus_picture, pyramid_picture, terms, topic, topics


def own_table(page: Page) -> h.Node:
    """The rules of the visitor's own table, or of the game whose link names other rules."""
    t, in_play = page.t, page.visit.query.get("played")
    rules = (in_play and stored_rules(in_play)) or page.visit.rules
    parts = played_parts(rules)
    return [
        h.p(".rulebook-lead")[table_sentence(t, rules)],
        h.div(".row")[
            None if in_play else link_button(t("Change the rules"), page.link("game-setup")),
            h.p(".muted")[rules_summary(t, rules)],
        ],
        topics([_part(t, rules, name, parts[name]) for name in _told(parts)]),
    ]


def other_presets(t: Translator) -> h.Node:
    lead = t("These games come from other countries.")
    caveat = t("Each is one common way of playing, not a national standard.")
    return topics([_preset(t, PRESETS[name]) for name in OTHER_PRESETS], lead=f"{lead} {caveat}")


def _told(parts: Mapping[str, object]) -> list[str]:
    return [name for name in parts if name not in ("game", "penalty")]


def _preset(t: Translator, rules: Rules) -> h.Element:
    parts = played_parts(rules)
    phrases = {
        name: [option_phrase(t, rules, *each) for each in parts[name].items()]
        for name in _told(parts)
    }
    return topic(
        words.rule_set_name(t, rules.preset),
        bus_picture(t, rules.bus),
        f"{table_sentence(t, rules)} {room_sentence(t, rules)}",
        terms(
            *(
                (t(GAME_PARTS[name].title), " · ".join(filter(None, said)))
                for name, said in phrases.items()
            )
        ),
    )


def _part(t: Translator, rules: Rules, name: str, options: Mapping[str, Any]) -> h.Element:
    picture: h.Node = None
    about: h.Node = None
    if name == "cards":
        about = room_sentence(t, rules)
    elif name == "questions" and rules.questions.asked:
        options = {option: value for option, value in options.items() if option != "questions"}
        about = h.ol[
            [
                h.li[h.b[words.question_text(t, each)], " ", words.question_explained(t, each)]
                for each in rules.questions.asked
            ]
        ]
    elif name == "pyramid" and rules.pyramid:
        picture = pyramid_picture(t, rules.pyramid)
    elif name == "bus":
        picture, about = bus_picture(t, rules.bus), bus_rule(t, rules.bus)
    said = [_explained(t, rules, *each) for each in options.items()]
    return topic(t(GAME_PARTS[name].title), picture, about, terms(*filter(all, said)))


def _explained(t: Translator, rules: Rules, option: str, value: Any) -> tuple[str, str]:
    if option in VALUES:
        name, meaning = VALUES[option][value]
        return t(LABELS[option]), f"{t(name)}. {t(meaning)}" if meaning else t(name)
    if option in ("stakes", "prizes", "worths"):
        return t(LABELS[option]), t.all_of(map(str, value))
    phrase = option_phrase(t, rules, option, value)
    return t(LABELS[option]), t("Yes") if phrase == t(LABELS[option]) else phrase
