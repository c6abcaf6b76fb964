"""Fields to type in or tick, and the forms that send them.

A field takes HTML attributes as htpy does: mappings, such as a binding, and then keywords.
"""

from collections.abc import Mapping
from typing import Literal

import htpy as h

from busstur.ui.kit.controls import Binding, field

Attributes = Mapping[str, h.Attribute]

# For text that is not words, which a phone should leave as it is typed.
AS_TYPED: Attributes = {"autocapitalize": "off", "spellcheck": "false"}
CAPITALS: Attributes = {"autocapitalize": "characters", "spellcheck": "false"}
# For a form: Enter goes to the next field, and only the last one sends it.
ENTER_MOVES_ON: Attributes = {"data-enter": "next"}


def text_box(label: str, *attributes: Attributes, **named: h.Attribute) -> h.VoidElement:
    """A box whose label is for screen readers only."""
    return h.input({"aria-label": label, "autocomplete": "off"}, *attributes, **named)


def text_field(label: str, *attributes: Attributes, **named: h.Attribute) -> h.Element:
    """The browser suggests nothing in it, as the next person may use the same browser."""
    return field(label, h.input({"autocomplete": "off"}, *attributes, **named))


def number_field(
    label: str, *attributes: Attributes, steps: range | None = None, **named: h.Attribute
) -> h.Element:
    """A field for a whole number. With `steps`, its arrows go from the least to the greatest."""
    if steps is None:
        return text_field(label, *attributes, inputmode="numeric", **named)
    return text_field(label, *attributes, type="number", min=steps[0], max=steps[-1], **named)


def text_area(label: str, text: str, *attributes: Attributes, **named: h.Attribute) -> h.Element:
    return field(label, h.textarea({}, *attributes, **named)[text])


def code_box(label: str, *attributes: Attributes, **named: h.Attribute) -> h.Element:
    """A box for a program, whose label is for screen readers only."""
    unaided = {"aria-label": label, "autocomplete": "off", "autocorrect": "off"}
    return h.textarea(unaided, AS_TYPED, *attributes, **named)


def tick_box(label: str, ticked: bool, binding: Binding, *, unseen: bool = False) -> h.Element:
    """Bind it with `change`: the action gets "on" or "". `unseen` hides the label from sight."""
    box = h.input(binding, type="checkbox", checked=ticked)
    return h.label(".tick-box")[box, h.span(class_={"unseen": unseen})[label]]


def send_button(label: str, kind: Literal["plain", "primary"] = "primary") -> h.Element:
    """Sends the form that it is in."""
    return h.button(f".button.{kind}", type="submit")[label]


def form(classes: str, binding: Binding, *attributes: Attributes) -> h.Element:
    """Bind it with `submit`, and give it its content in square brackets.

    The classes `.field-row` and `.field-pairs` put its fields in a row, or in two columns.
    A new `data-id` empties it.
    """
    return h.form(classes, binding, *attributes)
