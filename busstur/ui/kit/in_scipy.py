"""The lines that compute a hand with SciPy, folded away and ready to copy."""

from dataclasses import replace

import htpy as h

from busstur.base.i18n import Translator
from busstur.odds.calls import Odds
from busstur.ui.kit.controls import copy_button


def scipy_view(t: Translator, odds: Odds) -> h.Element:
    """A fold to put inside a panel. It stays open from one hand to the next."""
    source, title = replace(odds, lang=t.language).in_scipy(), t("This hand in SciPy")
    return h.details(".in-scipy.no-print", {"data-id": "in-scipy"})[
        h.summary[title],
        h.pre({"aria-label": title}, role="group", tabindex="0")[h.code[source]],
        copy_button(t("Copy the code"), source, t("Copied")),
    ]
