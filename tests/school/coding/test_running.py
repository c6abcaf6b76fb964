import json
import random
import subprocess
import sys

import pytest

from busstur.school.coding.console import MOST_CHARACTERS, MOST_LINES
from busstur.school.coding.outcome import MOST_PLOTS, MOST_POINTS, Outcome, Plot
from busstur.school.coding.running import run_cell

CHECK = 'lesson.check("chance-higher", f)'
RIGHT = "def f(card):\n    return (14 - card) * 4 / 51\n"


def run(code, closing="", language="en"):
    printed = []
    data = run_cell(code, closing, language, printed.append)
    outcome = Outcome.read(json.loads(json.dumps(data, allow_nan=False)))
    return outcome, "".join(printed)


def test_prints_come_in_order_and_the_last_value_is_echoed():
    assert run("1\nprint('a', 2)\n'b' * 2") == (Outcome(), "a 2\n'bb'\n")
    assert run("") == run("x = 1") == run("None") == (Outcome(), "")


ERRORS = [
    ("x = 1\nif x > 0\n    x = 2", 2, "colon `:` is missing"),
    ("for x in [1][0:]\n    x = 2", 1, "colon `:` is missing"),
    ("for x in range(0,5)\n    x = 2", 1, "colon `:` is missing"),
    ("range(2,15); () + 1", 1, "It says: `TypeError"),
    ("if True:\nx = 2", 2, "must be indented"),
    ("x = 1\n  y = 2", 2, "indented too far"),
    ("if True:\n    x = 1\n  y = 2", 3, "does not match"),
    ("def f():\n    x = 1\nreturn x", 3, "inside a function"),
    ("x = 1\nif x = 1:\n    pass", 2, "Use `==`"),
    ("x = 1\nif x % 2 = 0 and x > 1:\n    pass", 2, "Use `==`"),
    ("if 1 => 2:\n    pass", 1, "equals sign last"),
    ("if 1:\n    pass\nelse if 2:\n    pass", 3, "`elif`"),
    ("print((1 + 2)\nx = 1", 1, "`(` is opened"),
    ("x = [1, 2)", 1, "`)` has no opening"),
    ("print('a)", 1, "no quote at its end"),
    ("print(“a”)", 1, "curly"),
    ("x = ”a”", 1, "curly"),
    ("x = 2 × 3", 1, "the sign `×`"),
    ("x =\N{NO-BREAK SPACE}3", 1, "invisible"),
    ("print 'a'", 1, "needs brackets"),
    ("x = 1\ny = 4x", 2, "`*` between"),
    ("x = 1\ny = (x + 1)(x + 2)", 2, "`*` between"),
    ("x = 0,05", 1, "with a point"),
    ("if 1 < 1,5:\n    pass", 1, "with a point"),
    ("p = 0,5\nq = 1 - p", 2, "with a point"),
    ("0.5 ^ 2", 1, "power with `**`"),
    ("def f(cards):\n    return Cards\nf(1)", 2, "Did you mean `cards`"),
    ("pritn(1)", 1, "Did you mean `print`"),
    ("x = true", 1, "Did you mean `True`"),
    ("x = higher", 1, "in quotes"),
    ("random.random()", 1, "`import random`"),
    ("import random\nrandom.sampel([1], 1)", 2, "Did you mean `sample`"),
    ("def f():\n    wins += 1\nf()", 2, "`wins` is used before"),
    ("'a' + 1", 1, "Text and numbers"),
    ("1.5 + 'a'", 1, "Text and numbers"),
    ("x = 0\n\n1 / x", 3, "dividing by zero"),
    ("from fractions import Fraction\nFraction(1, 0)", 2, "dividing by zero"),
    ("[1][1]", 1, "no such place"),
    ("import random\nrandom.choice([])", 2, "list is empty"),
    ("import random\nrandom.sample([1], 2)", 2, "more cards than the deck"),
    ("range(4 / 2)", 1, "whole number"),
    ("def f():\n    print(1)\nf() + 1", 3, "no `return`"),
    ("def f(a):\n    pass\nf()", 3, "`f` is given the wrong number"),
    ("def f(a):\n    pass\nf(1, 2)", 3, "`f` is given the wrong number"),
    ("import cards_and_dice", 1, "no module `cards_and_dice`"),
    ("import busstur\nbusstur.read_card('x')", 2, "“x”"),
    ("def f():\n    f()\nf()", 2, "calls itself"),
    ("x = [0] * 10**18", 1, "out of memory"),
    ("x = [0] * 10**30", 1, "out of memory"),
    ("x = input('Card? ')", 1, "`input()` does not work"),
    ("try:\n    x = int(input())\nexcept ValueError:\n    x = 0", 2, "`input()` does not work"),
    ("while True:\n try:\n  x = input()\n except:\n  pass", 3, "`input()` does not work"),
    ("sum = 0\nx = sum([1, 2])", 2, "`sum` is a function, but a variable"),
    ("def f(x):\n    sum = sum(x)\nf([1])", 2, "`sum` is a function, but a variable"),
    ("list = [1]\nprint('å', list(range(3)))", 2, "`list` is a function, but a variable"),
    ("def f():\n    return 1\nf = f()\nf()", 4, "`f` is a function, but a variable"),
    ("from pylab import *\nmean = mean([1])\nmean([2])", 3, "`mean` is a function, but a"),
    ("p = 0.5\nx = p(1 - p)", 2, "`*` between"),
    ("for x in [1]:\n    sum += x", 2, "`sum` is a function, so it needs brackets"),
    ("def f():\n    sum += 1\nf()", 2, "`sum` is used before"),
    ("import random\nrandom.random < 0.5", 2, "brackets: `random.random(…)`"),
    ("import random\nrandint(1, 6)", 2, "in front: `random.randint`"),
    ("import random as r\nchoice([1])", 2, "in front: `r.choice`"),
    ("import random\nrandom()", 2, "in front: `random.random`"),
    ("import math\n2 * pi", 2, "in front: `math.pi`"),
    ("import numpy as np\nmean([1])", 2, "in front: `np.mean`"),
    ("import random\nprint(sample)", 2, "Give it a value first"),
    ("randint(1, 6)", 1, "`from random import randint`"),
    ("Fraction(1, 6)", 1, "`from fractions import Fraction`"),
    ("np.mean([1])", 1, "`import numpy as np`"),
    ("from random import randint\nrandom.randint(1, 6)", 2, "write just `randint`"),
    ("from random import *\nrandom.randint(1, 6)", 2, "write just `randint`"),
    ("from random import randint\nrandom.choice([1])", 2, "`import random`"),
    ("import random\nrandom = 4\nrandom.choice([1])", 3, "not the module here"),
    ("import random\nfrom pylab import *\nrandom.randint(1, 6)", 3, "not the module here"),
    ("from pylab import *\nhist([1], bins=2)", 2, "`hist` is not here. Draw with `lesson."),
    ("import numpy as np\nnp.prod(range(1, 53))", 2, "too large for NumPy"),
    ("x = 1\nexit()", 2, "`exit()` stopped"),
    ("lesson.plot_line(5)", 1, "not `5`"),
    ("lesson.plot_line([1, None])", 1, "`None` is not one"),
    ("lesson.plot_histogram([1e999])", 1, "`inf` is not one"),
    ("lesson.plot_bars(['a'], [1, 2])", 1, "have 1 and 2 items"),
    ("for i in range(99):\n    lesson.plot_line([i])", 2, f"room for {MOST_PLOTS} plots"),
    ("{}['ace']", 1, "It says: `KeyError: 'ace'`"),
    ("x = 1 +", 1, "It says: `invalid syntax`"),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("code", "line", "told"), ERRORS)
def test_an_error_is_explained_at_its_line_in_every_language(code, line, told):
    faults = [run(code, CHECK, language)[0].error for language in ("en", "nb", "sv")]
    assert told in faults[0].text
    assert {fault.line for fault in faults} == {line}
    assert len({fault.text for fault in faults}) == 3


def test_matplotlib_is_answered_with_our_own_plots(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "`lesson.plot_line(" in run("import matplotlib.pyplot as plt")[0].error.text


@pytest.mark.parametrize(
    ("flood", "length"), [("print(1)", 2 * MOST_LINES), ("print('a' * 999)", MOST_CHARACTERS)]
)
def test_a_flood_is_stopped_whatever_the_pupil_catches(flood, length):
    outcome, printed = run(f"while True:\n try:\n  {flood}\n except Exception:\n  pass")
    assert (outcome.error.line, len(printed)) == (3, length)
    assert "2,000 lines or 100,000 characters" in outcome.error.text


@pytest.mark.parametrize(
    ("code", "closing"),
    [(RIGHT, CHECK), ("def f(card, left):\n    return 'lower'", "lesson.race(f)")],
)
def test_a_function_neither_prints_nor_plots_while_it_is_tried(code, closing):
    noisy = "print('a' * 99_999); card > 13 and lesson.plot_line([1]); return"
    outcome, printed = run(code.replace("return", noisy), closing)
    assert (outcome.error, outcome.plots, printed) == (None, (), "")
    assert outcome.race or outcome.checks[0].passed


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("def g(card):\n    return 0", "must be a function called `f`"),
        ("f = 0.5", "needs a function, but got `0.5`"),
        ("def f():\n    return 0", "`f` must take 1 value"),
        ("def f(card):\n    return card ^ 2", "power with `**`"),
        ("def f(card):\n    return 10**5000", "but should give `4/51"),
        ("def f(card):\n    return float('nan')", "gives `nan`"),
        (RIGHT.replace("(14", "card % 7 and (14"), "`f(7)` gives `0`, but should give `28/51 ≈"),
    ],
)
def test_a_check_says_what_is_amiss(code, told):
    outcome, _ = run(code, CHECK)
    assert told in (outcome.error or outcome.checks[0]).text


def test_an_error_in_a_case_has_both_the_call_and_the_line():
    outcome, _ = run("def f(card):\n    x = 1\n    return x / (card - 13)", CHECK)
    assert (outcome.error.line, outcome.checks[0].text) == (3, "`f(13)` stopped with an error.")
    outcome, _ = run("def f(card, left):\n    return left[99]", "lesson.race(f)")
    assert (outcome.error.line, outcome.race) == (2, None)
    assert "no such place" in outcome.error.text


@pytest.mark.parametrize("closing", ["f(1)", CHECK, "lesson.race(f)"])
def test_the_hosts_own_signals_get_through(closing):
    stdout = sys.stdout
    with pytest.raises(BaseException, match="fetch NumPy"):
        run("def f(*case):\n    raise BaseException('fetch NumPy')", closing)
    assert sys.stdout is stdout


def test_one_run_does_not_spoil_the_next():
    before = random.sample, sys.getrecursionlimit(), sys.stdout
    spoiling = (
        "import builtins, busstur, random, sys\n"
        "random.seed(1); random.sample = busstur.DECK = builtins.extra = lesson = x = 0\n"
        "sys.setrecursionlimit(500); sys.stdout = None\n"
    )
    assert run(spoiling + RIGHT, CHECK)[0].checks[0].passed
    assert (random.sample, sys.getrecursionlimit(), sys.stdout) == before
    assert random.random() != random.Random(1).random()
    assert run("import busstur\nlen(busstur.DECK)")[1] == "52\n"
    assert all("does not know" in run(name)[0].error.text for name in ("x", "extra"))


@pytest.mark.parametrize(
    ("module", "change", "look"),
    [
        ("decimal", "decimal.getcontext().prec = 2", "decimal.Decimal(1) / 3"),
        ("statistics", "statistics.mean = 2", "statistics.mean([1, 3])"),
        ("numpy", "numpy.set_printoptions(precision=2)", "numpy.ones(1) / 3"),
        ("numpy", "numpy.random.rand = numpy.pi = 3", "numpy.pi, numpy.random.rand() < 1"),
    ],
)
def test_what_one_run_sets_in_a_module_is_gone_in_the_next(module, change, look):
    codes = look, f"{change}\n{look}", look
    before, changed, after = (run(f"import {module}\n{code}") for code in codes)
    assert before == after != changed


@pytest.mark.parametrize(
    ("call", "plot"),
    [
        ("line([5, 7], title='A')", Plot("line", (1, 2), (5, 7), "A")),
        ("line(range(2), (Fraction(1, 2), True))", Plot("line", (0, 1), (0.5, 1))),
        ("bars({'red': 2, 5: 1})", Plot("bars", ("red", "5"), (2, 1))),
        ("bars([3, 1])", Plot("bars", ("1", "2"), (3, 1))),
        ("histogram([2, 4, 4])", Plot("histogram", (2, 3, 4), (1, 0, 2))),
        ("histogram([0.5, 0.5])", Plot("histogram", (0.5,), (2,))),
    ],
)
def test_plots(call, plot):
    assert run(f"from fractions import Fraction\nlesson.plot_{call}")[0] == Outcome(plots=(plot,))


def test_long_lists_are_thinned_or_grouped():
    code = "r = range(3000)\nlesson.plot_line(r)\nlesson.plot_histogram(r)\n"
    line, whole, shares = run(code + "lesson.plot_histogram(n / 7 for n in r)")[0].plots
    assert (line.y[0], line.y[-1]) == (0, 2999)
    assert len(line.y) <= MOST_POINTS
    assert (whole.y, shares.y) == ((50,) * 60, (150,) * 20)


def test_nothing_heavy_is_imported():
    script = """
import sys
from busstur.school.coding.running import run_cell
from busstur.school.coding.tasks import TASKS
for task in TASKS:
    assert run_cell("def f(*case): return 0", f"lesson.check({task!r}, f)", "en", print)["checks"]
assert run_cell("def f(*case): return 'lower'", "lesson.race(f)", "en", print)["race"]
assert not {"numpy", "scipy", "plotly", "ipywidgets", "anywidget", "IPython"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
