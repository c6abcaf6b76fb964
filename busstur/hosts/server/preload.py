"""Imported by the fork server, so that every kernel starts with the app in memory."""

import gc
import signal
import sys
from importlib import import_module

# Ctrl-C may come in the middle of these imports; the fork server ends when the server does.
signal.signal(signal.SIGINT, signal.SIG_IGN)

from busstur.base.i18n import LANGUAGES  # noqa: E402
from busstur.ui.app import App  # noqa: E402
from busstur.ui.kit.registry import PAGES  # noqa: E402
from busstur.ui.lab.lab_page import STUDIES  # noqa: E402

# Without the debugger, as in kernels.py.
sys.modules["debugpy"] = None  # type: ignore[assignment]
for module in (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.debugger",
    "cattrs",
    "scipy.special",
    "busstur.coach.weighing",
    "busstur.lessons.notebook",
    "busstur.odds.climb",
    "busstur.ui.game.shared.phone_page",
    "busstur.ui.kit.forecast",
    "segno",
):
    import_module(module)
for page in PAGES.values():
    page.load()
for study in STUDIES.values():
    study.load()
for language in LANGUAGES:
    App(lang=language).receive({})

# The collector would otherwise touch, and so copy, every shared page in every kernel.
gc.freeze()
