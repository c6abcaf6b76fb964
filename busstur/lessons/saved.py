"""What a pupil has answered. It lives in the store alone, so every widget sees the same."""

from dataclasses import dataclass

from busstur.ui.kit.store import Store


@dataclass(frozen=True)
class SavedAnswer:
    """One answer, with a note on it. A removed answer can be put back until another is given."""

    store: Store
    key: str

    @property
    def answer(self) -> str | None:
        return self.store.get(self.key)

    @property
    def note(self) -> str | None:
        return None if self.answer is None else self.store.get(f"{self.key}.note")

    @property
    def is_removed(self) -> bool:
        return self.answer is None and self.store.get(f"{self.key}.removed") is not None

    def give(self, answer: str, note: str | None = None) -> None:
        self._write({"": answer, ".note": note, ".removed": None})

    def add_note(self, note: str) -> None:
        if self.answer is not None:
            self._write({".note": note})

    def remove(self) -> None:
        if self.answer is not None:
            self._write({".removed": self.answer, "": None})

    def put_back(self) -> None:
        if self.is_removed:
            self._write({"": self.store.get(f"{self.key}.removed"), ".removed": None})

    def _write(self, texts: dict[str, str | None]) -> None:
        for ending, text in texts.items():
            if text != self.store.get(self.key + ending):
                self.store.set(self.key + ending, text)


def code_key(prefix: str, language: str, cell: str) -> str:
    """Each language has code of its own, since it has its own names for the functions."""
    return f"{prefix}code.{language}.{cell}"


def saved_code(store: Store, prefix: str) -> list[SavedAnswer]:
    """The code in a lesson's cells, also what has been removed."""
    stored = store.under(f"{prefix}code.")
    keys = {key.removesuffix(".note").removesuffix(".removed") for key in stored}
    return [SavedAnswer(store, key) for key in sorted(keys)]
