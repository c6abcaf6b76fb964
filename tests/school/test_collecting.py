"""Hand-ins as they come back from a school's system."""

import io
import textwrap
import zipfile
from pathlib import Path

import pytest

from busstur.base.errors import FileError
from busstur.rules import NORWEGIAN
from busstur.school.classes import SchoolClass
from busstur.school.collecting import MAX_FILES, collected, texts_in
from tests.handing_in import hand_in

SAMPLE = (Path(__file__).parents[1] / "samples" / "hand-ins-1.txt").read_text(encoding="utf-8")
CLASS = SchoolClass("VFLTBJ", "nb", NORWEGIAN, 1)
LINES = textwrap.wrap(SAMPLE, 40, break_on_hyphens=False)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def read(files):
    return collected(CLASS, "secret", texts_in(list(files.items())))


def pupils_text(pupil):
    return hand_in("secret", CLASS.code, pupil, {"1.face": ["3/13"]})


SAVED_AGAIN = {
    "as it is": SAMPLE.encode(),
    "byte order mark and CRLF": SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": SAMPLE.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + SAMPLE).encode("utf-16-be"),
    "Windows": SAMPLE.encode("cp1252"),
    "Mac Roman": SAMPLE.encode("mac-roman"),
    "rich text": ("{\\rtf1\\ansi \\f0\\fs24 " + "\\\n".join(LINES) + "}").encode(),
    "web page": ("<html><p>" + "<br />".join(LINES) + "</p>").encode(),
    "Word": zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": "".join(f"<w:r><w:t>{line}</w:t></w:r>" for line in LINES),
        }
    ),
    "archive in an archive": zipped(
        {"9B/": "", "9B/a.zip": zipped({"a.txt": SAMPLE, "__MACOSX/._a.txt": "x"})}
    ),
}


@pytest.mark.parametrize("form", SAVED_AGAIN)
def test_the_sample_reads_the_same_however_it_was_saved(form):
    found, receipt = read({"file": SAVED_AGAIN[form]})
    assert (receipt.new, receipt.refused) == ([7, 12], [])
    assert [each.text for each in found.tries_of(7)["1.face"]] == ["3/52", "3/13"]
    assert found.tries_of(12)["1.queen"][0].verdict == "right"


def test_thirty_are_read_among_bad_ones_which_are_named():
    good = {f"Pupil {n}/work.txt": pupils_text(n) for n in range(1, 31)}
    bad = {
        "foreign.txt": pupils_text(31).replace(CLASS.code, "BBBBBB"),
        "forged.txt": hand_in("guess", CLASS.code, 32, {"1.face": ["3/13"]}),
        "headless.txt": pupils_text(33)[5:] + pupils_text(1),
        "photo.jpg": b"\xff\xd8" + bytes(range(256)),
        "film.mov": bytes(6_000_000),
        "project.zip": zipped(dict.fromkeys(map(str, range(MAX_FILES)), "")),
        "talk.pptx": zipped({"[Content_Types].xml": "", "a.xml": "", "b.xml": ""}),
    }
    found, receipt = read({"all.zip": zipped(good | bad), "cut.zip": zipped(good)[:500]})
    assert sorted(found.handed_in) == sorted(receipt.new) == list(range(1, 31))
    assert receipt.repeats == [1]
    refused = {
        name.removeprefix("all.zip/"): (n, str(why)[:24]) for name, n, why in receipt.refused
    }
    assert refused == {
        "project.zip": (None, "That is too much at once"),
        "talk.pptx": (None, "It holds no hand-in."),
        "foreign.txt": (31, "It is for another class:"),
        "forged.txt": (32, "It was not made with the"),
        "headless.txt": (None, "A hand-in here has lost "),
        "photo.jpg": (None, "It holds no hand-in."),
        "film.mov": (None, "It is too large to be a "),
        "cut.zip": (None, "It is damaged, or has a "),
    }


def test_too_much_at_once_is_refused():
    many = dict.fromkeys(map(str, range(MAX_FILES + 1)), b"")
    large = dict.fromkeys("abcde", bytes(4_500_000))
    with pytest.raises(FileError, match="500 files and 20 MB"):
        read(many)
    _, receipt = read({"large.zip": zipped(large), "small.txt": SAMPLE.encode()})
    assert ([each.name for each in receipt.refused], receipt.new) == (["large.zip"], [7, 12])
    with pytest.raises(FileError, match="more than 500 hand-ins"):
        read({"all.txt": pupils_text(1).encode() * 501})
