"""Busstur, counted: cards, exact odds, whole games and a trainer."""

from typing import Any

import lazy_loader

from busstur.base.notebook import NOTEBOOK

# The public names are listed in __init__.pyi. Each loads on first use, to keep start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _draw_odds(odds: Any) -> str:
    from busstur.ui.kit.notebook import odds_picture

    return odds_picture(odds)


NOTEBOOK.draw_odds = _draw_odds
