"""Busstur, counted: cards, exact odds, whole games and a trainer."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, to keep start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
