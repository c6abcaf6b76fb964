"""What the tutorial's notebooks import. Their text is in `notebooks/tutorial/`."""

from busstur.tutorial.checker import Checker

__all__ = ["Checker"]
