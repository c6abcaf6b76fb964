"""How a solution prints."""

from collections.abc import Iterable

from busstur.quantity import Estimate, Quantity, Solved


def listing(figures: Iterable[tuple[str, Quantity]]) -> str:
    """A line for each figure, saying how it was obtained."""
    return "\n".join(f"{name:15}{figure.value:<12.6g}{_source(figure)}" for name, figure in figures)


def _source(figure: Quantity) -> str:
    if isinstance(figure, Estimate):
        return f"estimate: {figure.low:.5g} to {figure.high:.5g}"
    if isinstance(figure, Solved):
        return "computed"
    return f"exact: {figure.fraction}" if figure.fraction.denominator < 10**12 else "exact"
