"""What the tutorial and the statistics labs import. Their text is in `notebooks/`."""

from busstur.tutorial.checker import Checker

__all__ = ["Checker"]
