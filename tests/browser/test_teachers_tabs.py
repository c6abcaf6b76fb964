"""Two of a teacher's tabs on the site, where only the browser's storage lies between them."""

import pytest
from playwright.sync_api import expect

from busstur.base.sqlite_file import key_hash
from busstur.rules import NORWEGIAN
from busstur.school.classes import SchoolClass
from tests.browser.harness import assert_accessible
from tests.handing_in import a_term, worked_through

KEY, CODE, [WORK] = "key", "RRNGBJ", a_term(1, 20)
STORE = """(items) => {
  for (const key in items) localStorage.setItem(document.body.dataset.storage + key, items[key]);
}"""


def files_from(pupils):
    texts = {n: worked_through(key_hash(KEY), CODE, n, WORK) for n in pupils}
    return [
        {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": text.encode()}
        for n, text in texts.items()
    ]


@pytest.mark.parametrize("host", ["site"])
def test_hand_ins_and_marks_from_two_tabs_all_hold(visit):
    first, thirty, one = visit("?lang=en"), files_from(range(1, 31)), files_from([31])
    whole = SchoolClass(CODE, "en", NORWEGIAN, 1, work=(WORK,), name="9B").as_text()
    first.evaluate(STORE, {f"classroom.class.{KEY}": whole, f"classroom.key.{CODE}": KEY})
    first.close()
    first, second = (visit("?lang=en&page=grid", beside=first, ready=".marks-grid") for _ in "ab")
    for tab, files in (first, thirty), (second, one):
        tab.locator("input[multiple]").set_input_files(files)
    for tab in first, second:
        expect(tab.locator("[data-id=heading]")).to_contain_text("31 of 31 have begun")
    assert first.title().startswith("9B · ")

    second.locator("tbody tr[data-id='31'] td.is-right").first.click()
    second.get_by_role("button", name="Incorrect").click()
    expect(second.locator(".marks-standing")).to_have_text("Wrong, by your mark")
    assert_accessible(second)
    expect(first.locator("tbody tr[data-id='31'] td.is-own")).to_have_text("Wrong, by your mark")
