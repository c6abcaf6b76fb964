"""The settings that need the `test` extra's plugins.

They cannot stand in pyproject.toml: the tutorial's last chapter runs pytest somewhere below this
folder, and its reader has only nbval.
"""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.getoption("dist", None) == "load":
        # A notebook's cells share a kernel, and so a worker.
        config.option.dist, config.option.loadscopereorder = "loadscope", False
    if config.getoption("timeout", 0) is None:
        config.option.timeout = 600
