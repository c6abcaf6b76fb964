"""What holds for a whole notebook."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from busstur.base.i18n import Language, Translator


@dataclass
class _Notebook:
    language: Language = "en"
    # Set by the package itself, since the odds know nothing of the pages that draw them.
    draw_odds: Callable[[Any], str] = repr

    def translator(self, lang: Language = "en") -> Translator:
        """For something whose own language is `lang`. English, the default, gives way."""
        return Translator(self.language if lang == "en" else lang)


NOTEBOOK = _Notebook()
