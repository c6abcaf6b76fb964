"""Names for rule sets and options, and what each restart rule does."""

from busstur.base.i18n import Translator, mark
from busstur.rules import PRESETS, Rules
from busstur.rules.bus import Restart
from busstur.ui.kit import words
from busstur.ui.kit.option_words import VALUES

_RESTARTS: dict[Restart, str] = {
    "redeal": mark("After a miss the whole row is shuffled back, and a new one is dealt."),
    "keep": mark(
        "Only the missed card is shuffled back and replaced. The others go face down where they "
        "lie, so it pays to remember them."
    ),
    "discard": mark(
        "The turned cards are put aside and replaced. When the stock runs short, the ride’s cards "
        "are gathered and dealt anew."
    ),
}


def option_name(t: Translator, option: str, value: str) -> str:
    return t(VALUES[option][value].name)


def restart_name(t: Translator, restart: Restart) -> str:
    return option_name(t, "restart", restart)


def restart_rule(t: Translator, restart: Restart) -> str:
    return t(_RESTARTS[restart])


def rule_sets(t: Translator, own: Rules | None = None) -> dict[str, tuple[str, Rules]]:
    """The rule sets with their names, and the visitor's own rules if they are none of them."""
    sets = {preset: (words.rule_set_name(t, preset), rules) for preset, rules in PRESETS.items()}
    if own and own not in PRESETS.values():
        sets["own"] = t("Your own house rules"), own
    return sets
