"""Many hand-ins at once, from files, archives and pasted text. A bad one stops no other."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from busstur.classroom.classes import SchoolClass
from busstur.classroom.hand_ins import count_endings, hand_ins_in, with_hand_in
from busstur.classroom.tables import decoded
from busstur.errors import FileError, InputError

MAX_FILES = MAX_HAND_INS = 500
# Of one file, of one pasted text, and of all that one go unpacks.
MAX_FILE, MAX_PASTED, MAX_IN_ALL = 1_000_000, 4_000_000, 20_000_000
# A school's archive may hold a pupil's own, and that a document.
_DEPTH = 3
# Where Word and OpenDocument keep their text.
_DOCUMENTS = {"word/document.xml", "content.xml"}
_MARKUP = re.compile(r"<[^<>]*>|&(?:nbsp|gt|shy);")


class FileText(NamedTuple):
    """A file's text, or why it has none. A pasted text has no name."""

    name: str
    text: str | InputError


class Refusal(NamedTuple):
    name: str
    pupil: int | None
    cause: InputError


@dataclass
class Receipt:
    """`new` and `repeats` have a pupil's number for each hand-in."""

    new: list[int] = field(default_factory=list)
    repeats: list[int] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)


class _Unpacker:
    def __init__(self) -> None:
        self._files = self._bytes = 0

    def count(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MAX_FILES or self._bytes > MAX_IN_ALL:
            raise FileError(
                "That is too much at once. The limits are {n} files and {size} MB when unpacked.",
                n=MAX_FILES,
                size=MAX_IN_ALL // 10**6,
            )

    def texts(self, name: str, content: bytes | None, depth: int = 0) -> Iterator[FileText]:
        if content and content.startswith(b"PK") and depth < _DEPTH:
            yield from self._archive(name, content, depth)
        elif content is None or len(content) > MAX_FILE:
            yield FileText(name, FileError("It is too large to be a hand-in, or cannot be opened."))
        else:
            yield FileText(name, _plain(decoded(content)))

    def _archive(self, name: str, content: bytes, depth: int) -> Iterator[FileText]:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            yield FileText(name, FileError("It is damaged, or has a password."))
            return
        parts = [part for part in archive.infolist() if _is_own(part.filename)]
        document = [part for part in parts if part.filename in _DOCUMENTS]
        self.count(files=0 if document else len(parts))
        if not parts:
            yield FileText(name, "")
        for part in document or parts:
            inner = name if document else part.filename
            if part.file_size > MAX_IN_ALL // 4:
                yield from self.texts(inner, None)
                continue
            self.count(size=part.file_size)
            try:
                with archive.open(part) as file:
                    unpacked = file.read(part.file_size + 1)
            # Each way of packing has errors of its own.
            except Exception:
                yield FileText(inner, FileError("It is damaged, or has a password."))
            else:
                yield from self.texts(inner, unpacked, depth + 1)


def _is_own(path: str) -> bool:
    """Not a folder, nor what macOS adds to an archive."""
    return not path.endswith("/") and not PurePosixPath(path).name.startswith(".")


def _plain(text: str) -> str:
    """Without what a web page, a document or TextEdit puts between the letters."""
    if text.startswith("{\\rtf"):
        return re.sub(r"\\[a-z]+-?\d*|[\\{}]", "", text)
    return _MARKUP.sub("", text) if text.lstrip().startswith("<") else text


def texts_in(files: Sequence[tuple[str, bytes | None]]) -> list[FileText]:
    unpacker = _Unpacker()
    unpacker.count(files=len(files))
    in_order = sorted(files, key=lambda file: file[0])
    return [text for name, content in in_order for text in unpacker.texts(name, content)]


def collected(
    school_class: SchoolClass, key_hash: str, texts: Iterable[FileText]
) -> tuple[SchoolClass, Receipt]:
    receipt, given = Receipt(), []
    for name, text in texts:
        if isinstance(text, InputError):
            receipt.refused.append(Refusal(name, None, text))
            continue
        found = hand_ins_in(text)
        given += [(name, each) for each in found]
        if count_endings(text) > len(found):
            cause = FileError("A hand-in here has lost its beginning. Ask for all of it.")
            receipt.refused.append(Refusal(name, None, cause))
        elif not found:
            receipt.refused.append(Refusal(name, None, FileError("It holds no hand-in.")))
    if len(given) > MAX_HAND_INS:
        raise FileError("That is more than {n} hand-ins. Take fewer at a time.", n=MAX_HAND_INS)
    for name, each in given:
        try:
            before, school_class = school_class, with_hand_in(school_class, key_hash, each)
        except InputError as error:
            receipt.refused.append(Refusal(name, each.pupil, error))
        else:
            (receipt.repeats if school_class is before else receipt.new).append(each.pupil)
    return school_class, receipt
