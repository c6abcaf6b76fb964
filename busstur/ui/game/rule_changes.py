"""A change of house rules on screen, with the others that it needs, and what to say of them."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from busstur.base.errors import InputError, RulesError
from busstur.base.i18n import Translator
from busstur.rules import PRESETS, PyramidBus, Rules, house_rules
from busstur.rules.bus import BUS_LENGTHS
from busstur.rules.files import changed_options
from busstur.rules.options import options_of
from busstur.rules.questions import Question
from busstur.ui.kit import words
from busstur.ui.kit.option_words import option_phrase
from busstur.ui.kit.rule_parts import GAME_PARTS, LABELS
from busstur.ui.kit.visit import Notice, Visit


def change_rule(visit: Visit, option: str, value: Any, *, removed: int | None = None) -> None:
    """Set an option, or refuse and change nothing. `removed` is where a question was."""
    old = visit.rules
    # A hand-picked deck cannot be written as an option, and bears on none of this.
    chosen = changed_options(old.with_named_deck)
    needed = _needed(old, chosen, option, value, removed)
    try:
        new = house_rules(old, **{option: value}, **needed)
    except InputError as error:
        raise RulesError("{reason}", reason=partial(_in_plain_words, error)) from None
    undo = visit.choose_rules(new)
    before, after = _options(old), _options(new)
    moved = [name for name in LABELS if name != option and before.get(name) != after.get(name)]
    also = [name for name in moved if name in (*needed, "driver") and name in after]
    chosen |= {"worths": []} if "top-stake" in chosen else {}
    lost = [name for name in moved if name in chosen and name not in also]

    def say(t: Translator) -> str:
        said = [t("This changed too: {rules}.", rules=_named(t, new, also))] if also else []
        if lost:
            said.append(t("This no longer applies: {rules}.", rules=_named(t, old, lost)))
        return " ".join(said)

    if also or lost:
        visit.notice = Notice(say, "info", undo)


def _named(t: Translator, rules: Rules, options: list[str]) -> str:
    """Each option's value, after the title of the part where it is set."""
    values, said = _options(rules), []
    for part in GAME_PARTS.values():
        if own := [option_phrase(t, rules, o, values[o]) for o in options if o in part.labels]:
            said.append(f"{t(part.title)} – {' · '.join(own)}")
    return "; ".join(said)


def _options(rules: Rules) -> dict[str, Any]:
    return options_of(rules) | ({"worths": list(rules.pyramid.row_worths)} if rules.pyramid else {})


def _needed(
    rules: Rules, chosen: Mapping[str, Any], option: str, value: Any, removed: int | None
) -> dict[str, object]:
    """The other options that must change with this one, beyond what `house_rules` adjusts."""
    needed: dict[str, object] = {}
    game = value if option == "game" else rules.game
    asked = value if option == "questions" else rules.questions.asked
    if option in ("game", "questions") and game == "full" and not (asked or rules.pyramid):
        needed["pyramid"] = "lay"
    if option == "game" and game != "ride":
        if not asked and game != "full":
            needed["questions"] = PRESETS[rules.preset].questions.asked
        if not isinstance(rules.bus, PyramidBus) and rules.bus.length not in BUS_LENGTHS:
            needed["length"] = BUS_LENGTHS[0]
    if option == "questions" and asked:
        for name in {"stakes", "prizes"} & chosen.keys():
            kept = [number for place, number in enumerate(chosen[name]) if place != removed]
            needed[name] = _resized(kept, len(asked))
    if option == "rows" and rules.pyramid and {"top-stake", "worths"} & chosen.keys():
        *below, top = rules.pyramid.row_worths
        if "top-stake" in chosen:
            needed["worths"] = [*range(1, value), max(top, value)]
        else:
            needed["worths"] = [*_resized(below, value - 1), top]
    return needed


def _resized(numbers: list[int], count: int) -> list[int]:
    return (numbers + numbers[-1:] * count)[:count]


def _in_plain_words(error: InputError, t: Translator) -> str:
    """The reason, with the screen's names for the ids that a file or a link would have used."""
    fields = dict(error.fields)
    if isinstance(question := fields.get("question"), Question):
        fields["question"] = t("“{name}”", name=words.question_text(t, question))
    ids = "|".join(option for option in LABELS if "-" in option)
    return re.sub(
        ids, lambda found: t("“{name}”", name=t(LABELS[found[0]])), t(error.text, **fields)
    )
