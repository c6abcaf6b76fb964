"""The question that comes before something is thrown away."""

import htpy as h

from busstur.ui.kit.controls import Binding, button


def question(warning: str, no: tuple[str, Binding], yes: tuple[str, Binding]) -> h.Element:
    return h.div(".confirmation", {"data-id": "confirm", "data-show": True})[
        h.p(role="alert")[warning], button(*no, focus=True), button(*yes, "danger")
    ]
