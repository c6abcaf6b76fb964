"""A link that is shown to a room: as a QR code, and as text to be typed."""

import re
from functools import lru_cache

import htpy as h
from markupsafe import Markup


@lru_cache(maxsize=8)
def qr_code(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))


def breakable(link: str) -> h.Node:
    """A line ends after a slash rather than in the middle of a code."""
    return [[part, h.wbr] for part in re.split(r"(?<=\w/)", link)]
