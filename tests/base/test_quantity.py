from fractions import Fraction

import pytest

from busstur.base.quantity import Estimate, Exact, Solved


@pytest.mark.parametrize(
    ("figure", "shown"),
    [
        (Exact(Fraction(5, 8)), "0.625 (exact: 5/8)"),
        (Exact(Fraction(5, 8) + Fraction(1, 10**30)), "0.625 (exact)"),
        (Solved(0.625), "0.625 (computed)"),
        (Estimate(0.625, 0.6, 0.65, 1000), "0.625 (estimate: 0.6 to 0.65)"),
    ],
)
def test_a_figure_acts_as_its_value_and_prints_its_source(figure, shown):
    assert (float(figure), round(figure, 1), round(figure)) == (0.625, 0.6, 1)
    assert f"{figure:.3f} {figure:6.1%}" == "0.625  62.5%"
    assert str(figure) == f"{figure}" == repr(figure) == shown


def test_a_whole_figure_converts_too():
    assert repr(float(Solved(30))) == "30.0"
