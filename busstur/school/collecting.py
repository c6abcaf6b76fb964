"""Many hand-ins at once, from files, archives and pasted text. A bad one stops no other."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from busstur.base.errors import FileError, InputError
from busstur.school.classes import SchoolClass
from busstur.school.hand_ins import count_endings, hand_ins_in, with_hand_in
from busstur.school.spreadsheet_cells import decoded

MAX_FILES = MAX_HAND_INS = 500
# The largest size of one file, of one pasted text, and of all that is unpacked at once.
MAX_FILE, MAX_PASTED, MAX_IN_ALL = 2_000_000, 4_000_000, 20_000_000
# A school's archive may hold a pupil's own, and that a document.
_DEPTH = 3
# What tells Office's and OpenDocument's files from other archives, and where they keep text.
_DOCUMENT_SIGNS = {"[Content_Types].xml", "mimetype"}
_DOCUMENT_TEXTS = {"word/document.xml", "content.xml"}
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
    """What became of some hand-ins. `new` and `repeats` have a pupil's number for each."""

    new: list[int] = field(default_factory=list)
    repeats: list[int] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)


def _too_much() -> FileError:
    return FileError(
        "That is too much at once. The limits are {n} files and {size} MB when unpacked.",
        n=MAX_FILES,
        size=MAX_IN_ALL // 10**6,
    )


class _Unpacker:
    def __init__(self) -> None:
        self._files_left, self._bytes_left = MAX_FILES, MAX_IN_ALL

    def texts(self, name: str, content: bytes | None, depth: int = 0) -> list[FileText]:
        try:
            if content and content.startswith(b"PK") and depth < _DEPTH:
                parts = self._unpacked(name, content)
                return [text for part in parts for text in self.texts(*part, depth + 1)]
            if content is None or len(content) > MAX_FILE:
                raise FileError("It is too large to be a hand-in, or cannot be opened.")
        except FileError as error:
            return [FileText(name, error)]
        return [FileText(name, _plain(decoded(content)))]

    def _unpacked(self, name: str, content: bytes) -> list[tuple[str, bytes | None]]:
        """An archive's files, or a document's text."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise FileError("It is damaged, or has a password.") from None
        parts = [part for part in archive.infolist() if _is_own(part.filename)]
        if is_document := any(part.filename in _DOCUMENT_SIGNS for part in parts):
            parts = [part for part in parts if part.filename in _DOCUMENT_TEXTS]
        size = sum(part.file_size for part in parts if _may_unpack(part))
        if len(parts) > self._files_left or size > self._bytes_left:
            raise _too_much()
        self._files_left -= 0 if is_document else len(parts)
        self._bytes_left -= size
        return [
            (name if is_document else f"{name}/{part.filename}", _content(archive, part))
            for part in parts
        ] or [(name, b"")]


def _may_unpack(part: zipfile.ZipInfo) -> bool:
    """Whether a file is small enough, and packed by a method at which `zipfile` obeys a limit."""
    is_usual = part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return is_usual and part.file_size <= MAX_IN_ALL // 4


def _content(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes | None:
    # A password and each kind of damage have errors of their own.
    with suppress(Exception), archive.open(part) as file:
        return file.read(part.file_size + 1) if _may_unpack(part) else None
    return None


def _is_own(path: str) -> bool:
    """Whether an archive's entry is a real file: not a folder, nor one that macOS has added."""
    return not path.endswith("/") and not PurePosixPath(path).name.startswith(".")


def _plain(text: str) -> str:
    """The text without the markup that a web page, a document or TextEdit puts in it."""
    if text.startswith("{\\rtf"):
        return re.sub(r"\\[a-z]+-?\d*|[\\{}]", "", text)
    return _MARKUP.sub("", text) if text.lstrip().startswith("<") else text


def texts_in(files: Sequence[tuple[str, bytes | None]]) -> list[FileText]:
    if len(files) > MAX_FILES:
        raise _too_much()
    unpacker = _Unpacker()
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
