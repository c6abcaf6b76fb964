"""The app as a Jupyter widget."""

from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.ui.app import App
from busstur.widgets.screen import Screen


def trainer(
    lang: str | None = None, rules: str | Rules = "norwegian", *, seed: int | None = None
) -> Screen:
    """The app, open at the trainer. Without `lang` it speaks the browser's language."""
    return Screen(App(lang=lang, rules=load_rules(rules), seed=seed))


def play(
    lang: str | None = None, rules: str | Rules = "norwegian", *, seed: int | None = None
) -> Screen:
    """The app, open where a whole game starts."""
    return Screen(App("game", lang=lang, rules=load_rules(rules), seed=seed))
