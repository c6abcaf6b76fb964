"""A picture of the odds for a notebook, where the app's stylesheet is not loaded."""

import htpy as h
from markupsafe import Markup

from busstur.base.notebook import NOTEBOOK
from busstur.odds.calls import Odds
from busstur.ui.kit import words
from busstur.ui.kit.assets import stylesheet
from busstur.ui.kit.reasons import deck_grid, odds_panel

# Under the app's own class, a picture's styles would overrule those of a widget above it.
_OWN_CLASS = "busstur-picture"


def odds_picture(odds: Odds) -> str:
    t = NOTEBOOK.translator(odds.lang)
    styles = stylesheet("base", "cards", "reasons")
    return str(
        h.div(f".{_OWN_CLASS}", lang=t.language, style="max-width:34rem")[
            h.style[Markup(styles.replace(".busstur", f".{_OWN_CLASS}"))],
            odds_panel(
                t, odds, h.h3[words.best_calls(t, odds.best)], deck_grid(t, odds, odds.best[0])
            ),
        ]
    )
