"""The class link as pupils meet it: a QR code, an address and a class code."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.ui.kit.qr import breakable, qr_code

# A longer link gives squares too small to scan from a desk.
MAX_SCANNABLE = 1000


def invitation(t: Translator, class_code: str, link: str, *, scannable: bool) -> h.Element:
    label = t("QR code for the class link")
    return h.div(".school-invitation")[
        h.div(".school-qr", {"aria-label": label}, role="img")[qr_code(link)]
        if scannable and 0 < len(link) <= MAX_SCANNABLE
        else None,
        h.dl[
            [
                h.dt(".label")[t("Pupils open")],
                h.dd(class_=["school-link", {"long": len(link) > 50}])[breakable(link)],
            ]
            if link
            else None,
            h.dt(".label")[t("Class code")],
            h.dd(".school-code")[class_code],
        ],
    ]
