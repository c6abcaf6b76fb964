"""What holds for a whole notebook."""

from dataclasses import dataclass

from busstur.base.i18n import Language, Translator


@dataclass
class _Notebook:
    language: Language = "en"

    def translator(self, lang: Language = "en") -> Translator:
        """For something whose own language is `lang`. English, the default, gives way."""
        return Translator(self.language if lang == "en" else lang)


NOTEBOOK = _Notebook()
