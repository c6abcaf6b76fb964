"""The parts that results are shown in: figures, links onward, folded panels and progress."""

from typing import Any, Literal

import htpy as h

from busstur.base.i18n import Translator
from busstur.ui.kit.controls import Binding, terms
from busstur.ui.kit.steps import RunningWork


def stats(*figures: tuple[h.Node, str], classes: str = "") -> h.Element:
    """A row of figures. Each is given as its caption and its value."""
    return terms(f".stats{classes}", figures)


def out_of(t: Translator, count: int, total: int) -> str:
    return t("{count} of {total}", count=t.number(count), total=t.number(total))


def signed(t: Translator, value: Any, decimals: int) -> str:
    """A number with a plus sign if it is shown as more than zero, or with a true minus."""
    text = t.number(value, decimals).replace("-", "\N{MINUS SIGN}")
    return ("+" if round(value, decimals) > 0 else "") + text


def link_button(
    label: str, link: Binding, kind: Literal["plain", "primary"] = "plain"
) -> h.Element:
    """A link that looks like a button."""
    return h.a(f".button.{kind}", link)[label]


def captioned(caption: str, content: h.Node) -> h.Element:
    return h.div[h.span(".label")[caption], content]


def dead_end(reason: str, way_on: h.Node) -> h.Element:
    """Stands in place of a page that has nothing to show, and leads to another."""
    return h.section(".panel")[h.p[reason], h.div(".row")[way_on]]


def folded_panel(title: str, name: str, *content: h.Node, is_open: bool = False) -> h.Element:
    """A panel that shows only its title until opened. `name` keeps it open between frames."""
    return h.details(".panel.folded", {"data-id": name}, open=is_open)[
        h.summary[title], h.div(".stack")[content]
    ]


def progress_bar(t: Translator, work: RunningWork[Any]) -> h.Element:
    return h.progress({"aria-label": t("Work done")}, value=f"{work.done:.2f}")
