"""Reading what a notebook hands to a widget. None stands for the usual."""

from collections.abc import Iterable

from busstur.base.errors import whole_number
from busstur.cards import Cards, read_cards
from busstur.rules import Rules
from busstur.rules.files import load_rules


def given_cards(typed: object, lang: str) -> Cards:
    return read_cards(typed if isinstance(typed, Iterable) else str(typed or ""), lang)


def given_rules(rules: object, /, **options: object) -> Rules:
    return load_rules(rules if isinstance(rules, Rules) else str(rules or "norwegian"), **options)


def given_seed(seed: object) -> int | None:
    return None if seed is None else whole_number(seed, None, "seed")
