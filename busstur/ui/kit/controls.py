"""Buttons, switches and other small parts that every page uses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, TypeVar

import htpy as h

_Value = TypeVar("_Value")

# The attributes that tie an element to Python. A page makes them with `tap`, `change` and so on.
Binding = Mapping[str, str]


def button(
    label: h.Node,
    binding: Binding,
    kind: Literal["plain", "primary", "quiet", "danger"] = "plain",
    *,
    key: str | None = None,
    focus: bool = False,
    disabled: bool = False,
) -> h.Element:
    """A button with the shortcut `key`. With `focus`, it takes the focus if that has been lost."""
    return h.button(
        f".button.{kind}",
        {**binding, "aria-keyshortcuts": key, "data-focus": focus},
        type="button",
        disabled=disabled,
    )[label, h.kbd({"aria-hidden": "true"})[key] if key else None]


def choice(
    label: str,
    options: Mapping[_Value, str],
    chosen: _Value,
    bind: Callable[[_Value], Binding],
) -> h.Element:
    """A row of buttons that picks one of a few options. `Page.picker` binds one in one step."""
    toggles = [toggle(name, value == chosen, bind(value)) for value, name in options.items()]
    return labelled(label, h.div(".options")[toggles])


def dropdown(options: Mapping[str, str], chosen: str, binding: Binding) -> h.Element:
    """A menu that picks one of many options. `options` has each value's name."""
    return h.select(binding)[
        [h.option(value=value, selected=value == chosen)[name] for value, name in options.items()]
    ]


def labelled(label: str, controls: h.Node) -> h.Element:
    """Several controls under one label."""
    return h.div(".choice", {"aria-label": label}, role="group")[
        h.span(".label", {"aria-hidden": "true"})[label], controls
    ]


def toggle(label: h.Node, on: bool, binding: Binding) -> h.Element:
    return h.button(".toggle", {**binding, "aria-pressed": str(on).lower()}, type="button")[label]


def field(label: str, control: h.Node) -> h.Element:
    return h.label(".field")[h.span(".label")[label], control]


def slider(label: str, values: range, value: int, binding: Binding) -> h.Element:
    """A slider. `label` says the value, and follows it while the slider is dragged."""
    ends = {"min": values[0], "max": values[-1], "step": values.step}
    return field(label, h.input(binding, ends, type="range", value=value))


def file_button(label: str, binding: Binding, classes: str = "") -> h.Element:
    """An upload button. It takes any file, as iOS greys out unknown kinds such as `.toml`."""
    return h.label(f".button.plain.file{classes}")[label, h.input(binding, type="file")]


def copy_button(label: str, text: str, done: str) -> h.Element:
    """Puts `text` on the clipboard, and then says `done`."""
    return button(label, {"data-copy": text, "data-copied": done})


def print_button(label: str, part: str = "") -> h.Element:
    """Prints the page, without the menus and whatever has the class `no-print`.

    Styles can leave out more, by `[data-printing=PART]` on the page's root.
    """
    return button(label, {"data-print": part})


def panel(title: str, *content: h.Node) -> h.Element:
    return h.section(".panel")[h.h2[title], content]


def terms(classes: str, pairs: Iterable[tuple[h.Node, h.Node]]) -> h.Element:
    """A list of terms, each with its description."""
    return h.dl(classes)[[h.div[h.dt[term], h.dd[about]] for term, about in pairs]]


def with_code(text: str) -> h.Node:
    """Text in which backticks mark code."""
    return [h.code[part] if n % 2 else part for n, part in enumerate(text.split("`"))]


def data_table(rows: Sequence[Sequence[h.Node]], label: str) -> h.Element:
    """Rows and columns of data, where the first row and the first column are headings."""
    heading, *body = rows
    return h.div(".scroll", {"aria-label": label}, role="group", tabindex="0")[
        h.table(".data")[
            h.thead[h.tr[[h.th(scope="col")[cell] for cell in heading]]],
            h.tbody[
                [
                    h.tr[h.th(scope="row")[first], [h.td[cell] for cell in cells]]
                    for first, *cells in body
                ]
            ],
        ]
    ]
