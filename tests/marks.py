"""Marks for the tests that also run in Pyodide."""

import sys

import pytest

needs_a_system = pytest.mark.skipif(
    sys.platform == "emscripten", reason="Pyodide has no processes or ports"
)
