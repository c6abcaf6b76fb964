"""Python in the browser has 32-bit integers in NumPy and no SciPy, yet gives the same figures."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from busstur.runtime.fetching import libraries_folder, pyodide_folder
from tests.browser.harness import do_without
from tests.browser.pyodide import figures

HERE = Path(__file__).parent
TESTS = (
    "tests/odds",
    "tests/solve",
    "tests/simulate",
    "tests/test_forecast.py",
    "tests/school/coding/test_pupils_numpy.py",
)
# The project's own options name plugins for notebooks.
OPTIONS = (
    "-q -rs --tb=short -o addopts= --import-mode=importlib --capture=sys"
    " -p no:cacheprovider -p no:tests.notebook_kernels"
)
REASONS_TO_SKIP = r"No module named '(scipy|pandas|plotly)'|Pyodide has no processes or ports"


class InPyodide:
    """`python -m`, started at once and waited for when its output is wanted."""

    def __init__(self, folder, module, *arguments):
        self._output, self._errors = folder / f"{module}.out", folder / f"{module}.err"
        folders = pyodide_folder(), libraries_folder(), libraries_folder(HERE / "test-tools.txt")
        with self._output.open("w") as output, self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                ["node", HERE / "python.mjs", *folders, module, *arguments],
                cwd=HERE.parents[2],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )

    def output(self):
        status, output = self.process.wait(), self._output.read_text("utf-8")
        if status:
            pytest.fail(output + self._errors.read_text("utf-8"), pytrace=False)
        return output


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The two go side by side, as each takes a minute or two."""
    if not shutil.which("node"):
        do_without("No Node.js found")
    folder = tmp_path_factory.mktemp("pyodide")
    started = {
        "figures": InPyodide(folder, "tests.browser.pyodide.figures"),
        "tests": InPyodide(folder, "pytest", *OPTIONS.split(), *TESTS),
    }
    yield started
    for run in started.values():
        run.process.kill()
        run.process.wait()


def differ(a, b):
    """Floats may round differently. Whole numbers and fractions come as text."""
    return a != (pytest.approx(b, rel=1e-12, abs=1e-15) if isinstance(b, float) else b)


@pytest.mark.parametrize("group", figures.GROUPS)
def test_figures_equal_the_desktops(runs, group):
    here = figures.figures_of(group)
    there = json.loads(runs["figures"].output())[group.__name__]
    assert here
    assert there.keys() == here.keys()
    assert [
        (name, here[name], there[name]) for name in here if differ(here[name], there[name])
    ] == []


def test_the_tests_of_odds_solvers_and_simulators_pass(runs):
    output = runs["tests"].output()
    passed, skipped = map(int, re.search(r"(\d+) passed, (\d+) skipped", output).groups())
    assert skipped < passed / 5
    for line in re.findall(r"^SKIPPED.*", output, re.MULTILINE):
        assert re.search(REASONS_TO_SKIP, line)
