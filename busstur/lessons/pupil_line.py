"""On a lesson's page: who is signed in, and the way back to their work."""

import htpy as h

from busstur.base.hosting import on_site
from busstur.school.syllabus import APP_NOTEBOOK, site_page
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.saving_prompts import next_person_button
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.signing_in import pupil_number, sign_out_button


def pupil_line(page: Page, *, is_first: bool = False) -> h.Node:
    """The line that says who is signed in. Any part may be left out, so every part has it.

    Where there are no slips, a whole lesson offers the next person's turn in its first part only.
    """
    t, visit = page.t, page.visit
    class_code, work = visit.query.get("class"), visit.query.get("work")
    has_work = bool(class_code and work)
    pupil = signed_in(visit.store, class_code if has_work else None)
    if not pupil and not has_work:
        sharing = h.div(".row.muted.no-print")[t("Sharing this device?"), next_person_button(page)]
        return sharing if is_first or "leave" in visit.query else None
    who = t("You are not signed in, so your teacher does not get these answers.")
    if pupil:
        who, class_code = pupil_number(t, pupil), pupil.class_code
    app = "../../" + (site_page(APP_NOTEBOOK) if on_site() else APP_NOTEBOOK)
    place = {"page": "work", "work": str(work)} if has_work else {"page": "class"}
    href = app + visit.query_string({**place, "class": str(class_code), "lang": t.language})
    return h.div(".stack.no-print", {"data-id": "pupil"})[
        h.div(".row.work-pupil")[
            h.span[who],
            h.a(href=href)[t("Back to your work") if pupil else t("Sign in")]
            if visit.address
            else None,
            sign_out_button(page) if pupil else None,
        ],
        visit.kept(LiveLink).render(),
    ]
