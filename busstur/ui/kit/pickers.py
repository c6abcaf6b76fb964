"""Rows of buttons that pick a setting, and settings that are kept in the address."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import htpy as h

from busstur.ui.kit.controls import choice
from busstur.ui.kit.page import Page

_Value = TypeVar("_Value")


def picker(
    page: Page,
    label: str,
    options: Mapping[_Value, str],
    chosen: _Value,
    act: Callable[..., object],
    *args: object,
) -> h.Element:
    """A button for each option. A tap calls `act` with `args` and then the option."""
    return choice(label, options, chosen, lambda value: page.setting(act, *args, value))


def in_address(page: Page, name: str, allowed: Iterable[_Value], default: _Value) -> _Value:
    """The value that the address gives for `name`, if it is allowed, and otherwise the default."""
    asked = page.visit.query.get(name)
    return next((value for value in allowed if str(value) == asked), default)


def address_choice(
    page: Page, name: str, label: str, options: Mapping[_Value, str], default: _Value
) -> tuple[_Value, h.Element]:
    """The setting's value, and a row of buttons that changes it."""
    value = in_address(page, name, options, default)
    return value, picker(page, label, options, value, page.remember, name)
