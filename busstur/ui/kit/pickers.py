"""Settings that are kept in the address, where they survive a reload and can be shared."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import htpy as h

from busstur.ui.kit.page import Page

_Value = TypeVar("_Value")


def in_address(page: Page, name: str, allowed: Iterable[_Value], default: _Value) -> _Value:
    """The value that the address gives for `name`, if it is allowed, and otherwise the default."""
    asked = page.visit.query.get(name)
    return next((value for value in allowed if str(value) == asked), default)


def address_choice(
    page: Page, name: str, label: str, options: Mapping[_Value, str], default: _Value
) -> tuple[_Value, h.Element]:
    """The setting's value, and a row of buttons that changes it."""
    value = in_address(page, name, options, default)
    return value, page.picker(label, options, value, page.remember, name)
