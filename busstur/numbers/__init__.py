"""Numbers as people type them: `0,72`, `72 %`, `1 in 13`, `1½`, `2,31 kr`, `1 − 28/51 ≈ 0.45`."""

from busstur.numbers.keys import Key, read_key
from busstur.numbers.reading import Typed, read_chance, read_count, read_number
from busstur.numbers.tokens import NoNumberError

__all__ = ["Key", "NoNumberError", "Typed", "read_chance", "read_count", "read_key", "read_number"]
