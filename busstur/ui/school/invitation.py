"""The class link as pupils meet it: a QR code, an address and a class code."""

import re
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from busstur.i18n import Translator

# A longer link gives squares too small to scan from a desk.
MAX_SCANNABLE = 1000


@lru_cache(maxsize=8)
def _qr_code(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))


def _breakable(link: str) -> h.Node:
    """A line ends after a slash rather than in the middle of a code."""
    return [[part, h.wbr] for part in re.split(r"(?<=\w/)", link)]


def invitation(t: Translator, class_code: str, link: str, *, scannable: bool) -> h.Element:
    label = t("QR code for the class link")
    return h.div(".school-invitation")[
        h.div(".school-qr", {"aria-label": label}, role="img")[_qr_code(link)]
        if scannable and len(link) <= MAX_SCANNABLE
        else None,
        h.dl[
            [
                h.dt(".label")[t("Pupils open")],
                h.dd(class_=["school-link", {"long": len(link) > 50}])[_breakable(link)],
            ]
            if link
            else None,
            h.dt(".label")[t("Class code")],
            h.dd(".school-code")[class_code],
        ],
    ]
