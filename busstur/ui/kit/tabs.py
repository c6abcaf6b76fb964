"""A row of buttons that picks which part of a page is shown."""

from collections.abc import Callable, Mapping

import htpy as h

from busstur.ui.kit.controls import Binding, toggle


def tabs(
    label: str, names: Mapping[str, str], shown: str, bind: Callable[[str], Binding], *after: h.Node
) -> h.Node:
    return h.div(".parts.no-print", {"aria-label": label}, role="group")[
        [toggle(name, part == shown, bind(part)) for part, name in names.items()], after
    ]
