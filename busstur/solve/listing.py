"""How a solution prints."""

from collections.abc import Iterable

from busstur.base.quantity import Quantity


def listing(figures: Iterable[tuple[str, Quantity]]) -> str:
    """A line for each figure, saying how it was obtained."""
    return "\n".join(f"{name:15}{figure.value:<12.6g}{figure.source}" for name, figure in figures)
