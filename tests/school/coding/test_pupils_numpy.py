"""These also run in Pyodide, where NumPy's own whole numbers have 32 bits."""

from math import perm

import pytest

from busstur.school.coding.running import run_cell

HANDS = perm(52, 6)


def run(code):
    printed = []
    error = run_cell(f"import numpy as np\n{code}", "", "en", printed.append)["error"]
    return error["text"] if error else "".join(printed).strip()


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("x = np.prod(range(47, 53))", HANDS),
        ("x = np.cumprod([47, 48, 49, 50, 51, 52])[-1]", HANDS),
        ("x = np.arange(47, 53).prod()", HANDS),
        ("x = np.multiply.reduce(range(47, 53))", HANDS),
        ("x = np.linspace(47, 52, 6).astype(int).prod()", HANDS),
        ("a = np.arange(47, 53); x = a[0] * a[1] * a[2] * a[3] * a[4] * a[5]", HANDS),
        ("from numpy import *; x = prod(arange(47, 53))", HANDS),
        ("from pylab import *; x = prod(arange(47, 53))", HANDS),
        ("x = np.sum(range(100_000))", sum(range(100_000))),
        ("x = np.sum(n for n in range(100_000))", sum(range(100_000))),
        ("x = np.dot([10**5], [10**5])", 10**10),
        ("x = np.power(52, 6)", 52**6),
        ("x = (52 ** np.arange(7))[-1]", 52**6),
        ("x = (np.ones(52) > 0).sum() ** 6", 52**6),
        ("x = (np.random.randint(52, 53, 3) ** 6)[0]", 52**6),
        ("x = np.random.default_rng().choice([52]) ** 6", 52**6),
        ("a = np.ones(1, dtype=int); a *= 52**6; x = a[0]", 52**6),
        ("a = np.ones(1).astype(int); a *= 52**6; x = a[0]", 52**6),
        ("x = [365**n for n in np.arange(24)][-1]", 365**23),
        ("x = np.prod(range(48, 53), dtype=object) ** 9", perm(52, 5) ** 9),
    ],
)
def test_large_whole_numbers_are_right(code, wanted):
    assert run(f"{code}\nprint(x)") == str(wanted)


@pytest.mark.parametrize(
    "code",
    [
        "np.prod(range(1, 53))",
        "np.arange(1, 53).cumprod()",
        "365 ** np.arange(24)",
        "np.power(52, 20)",
        "np.sum([2**62, 2**62])",
        "a = np.array([2**40]); a *= a",
        "a = np.array([2**40]); a[0] * a[0]",
    ],
)
def test_a_number_that_numpy_cannot_hold_is_an_error(code):
    assert "too large for NumPy" in run(code)


@pytest.mark.parametrize(
    "code",
    [
        "np.bincount(np.random.randint(1, 7, 50)), np.bincount([1, 1, 2])",
        "np.repeat([1, 2], np.array([2, 3])), np.take([5, 6], np.arange(2)), np.tile([1, 2], 2)",
        "np.arange(2).repeat(np.arange(2)), np.arange(2).take(np.arange(2))",
        "np.unique([3, 1, 3], return_counts=True), np.histogram([1, 2, 2], bins=np.arange(4))",
        "a = [1, 2, 3, 4]; np.random.shuffle(a); b = np.array(a); np.random.shuffle(b); a, b",
        "a = np.arange(6).reshape(2, 3); a.sum(1), a.T @ a, a[a > 2], np.sum(a, (0, 1)), list(a)",
        "a = np.arange(5); a.mean(), a.std(), np.median(a), a.sum(where=a > 1), a[np.argsort(-a)]",
        "a = np.zeros((2, 3), int); np.add.at(a, ([0, 0], [1, 1]), 1); a, divmod(a, 2)",
        "np.concatenate([[1], [2, 3]]), np.vstack([[1], [2]]), np.where(np.arange(3) > 0, 1, 0)",
        "np.random.binomial(np.array([5, 9]), 0.5), np.random.choice(range(9), 3, replace=False)",
        "g = np.random.default_rng(1); g.permutation(5), g.integers(1, 7, 2), g.choice([1, 2])",
        "np.prod(np.arange(1, 53), dtype=float), np.prod(np.arange(1.0, 53)), np.sqrt(4), np.e",
        "np.apply_along_axis(np.sum, 0, np.eye(2)), np.vectorize(abs)([-1]), np.array(['a'])",
        "np.cumsum(np.random.rand(4) < 0.5) / np.arange(1, 5), np.add.outer(range(2), range(2))",
        "from numpy.random import randint; import numpy.linalg as l; randint(6), l.norm([3, 4])",
        "import copy; copy.deepcopy(np.random.default_rng(1)).random(), np.add.reduce([[1]], 1)",
    ],
)
def test_all_else_is_as_in_numpy(code):
    *before, shown = f"np.random.seed(1); {code}".split("; ")
    code, printed = "; ".join([*before, f"print(*map(str, ({shown})), sep=';')"]), []
    exec(f"import numpy as np\n{code}", {"print": lambda *all, sep: printed.append(sep.join(all))})
    assert run(code) == printed[0].replace(", dtype=int32", "")


def test_a_seed_repeats_its_own_run_and_no_other():
    seeded = "np.random.seed(1); np.random.rand()"
    runs = [(run(seeded), run("np.random.rand()")) for _ in range(2)]
    assert runs[0][0] == runs[1][0]
    assert runs[0][1] != runs[1][1]
