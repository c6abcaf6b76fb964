"""The pupils' link to a piece of work, or its links, if one cannot hold it all."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.school.long_links import MAX_LINK
from busstur.school.work import Work
from busstur.ui.kit.controls import copy_button
from busstur.ui.kit.qr import breakable


def fitting_links(address: str, work: Work) -> list[str]:
    """The link `address` if it is short enough to post, or else several that each hold a part."""
    before, letters, after = address.partition(work.in_link())
    if len(address) <= MAX_LINK or not letters:
        return [address]
    return [before + part + after for part in work.in_parts(MAX_LINK - len(before + after))]


def several_links(t: Translator, links: list[str]) -> h.Node:
    total = len(links)
    why = t(
        "Your questions need {n} links, as Google Classroom takes no longer ones. Post them "
        "together: a pupil opens each once, in any order.",
        n=total,
    )
    return h.div(".stack")[
        h.p[why],
        [
            h.div(".stack")[
                h.div(".row")[
                    copy_button(t("Copy link {n} of {total}", n=n, total=total), link, t("Copied"))
                ],
                h.details[h.summary[t("Show the link")], h.p(".school-link.long")[breakable(link)]],
            ]
            for n, link in enumerate(links, 1)
        ],
    ]
