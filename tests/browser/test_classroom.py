import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from busstur.school.experiment import GroupExperiment
from tests.browser.harness import PHONE, PROJECTOR, assert_accessible, eventually

pytestmark = pytest.mark.both_hosts


def press(page, name):
    page.get_by_role("button", name=name).click()


def open_tab(page, name):
    page.locator(".school-tabs").get_by_role("link", name=name).click()


def expect_groups(teacher, count):
    expect(teacher.locator("[data-groups]")).to_have_attribute("data-groups", str(count))


def play(pupils):
    """Play every group's experiment by keyboard, side by side. Gives their result codes."""
    for pupil in pupils:
        press(pupil, "Start the experiment")
    for _ in range(40):
        for pupil in pupils:
            pupil.wait_for_function("document.querySelector('.calls')")
            pupil.keyboard.press("1")
        for pupil in pupils:
            pupil.wait_for_function("document.querySelector('.after, [data-id=recount]')")
            if not pupil.locator(".after").count():
                pupil.keyboard.press("2")
                pupil.wait_for_function("document.querySelector('.after')")
            pupil.keyboard.press("n")
    return [pupil.locator(".school-finish .school-code").inner_text() for pupil in pupils]


@pytest.mark.voila_only
def test_a_hosted_class_reports_live_and_survives_a_restart(visit, start_server):
    server = start_server("--host", "0.0.0.0")
    eventually(lambda: "pupils" in server.output.lower())
    teacher = visit("?page=teacher&lang=en", at=server)
    press(teacher, "Make the class link")
    code, link = (teacher.locator(f".school-{part}").inner_text() for part in ("code", "link"))
    if "not on a network" not in server.output:
        assert link.endswith(f":{server.port}/{code}")
        assert link.removesuffix(code) in server.output
        assert "127.0.0.1" not in link
    assert_accessible(teacher)
    private = teacher.locator("[data-copy*=key]").get_attribute("data-copy")
    open_tab(teacher, "Class results")
    teacher.get_by_label("Result code").fill("half typed")

    pupils = [visit(code, at=server, locale="sv-SE", viewport=PHONE) for _ in range(3)]
    assert_accessible(pupils[0])
    play(pupils)
    expect_groups(teacher, 3)
    expect(teacher.locator(".school-shares")).to_contain_text("of 60")
    expect(teacher.locator(".chart .scatterlayer .trace").first).to_be_visible()
    expect(teacher.get_by_label("Result code")).to_have_value("half typed")
    assert_accessible(teacher)

    server.stop()
    later = visit("?" + urlsplit(private).query, at=start_server())
    expect_groups(later, 3)
    assert "key" not in later.url


def test_a_class_on_separate_servers_reads_out_codes(visit, start_server, installed, monkeypatch):
    # As on Binder, the teacher's server keeps nothing.
    with monkeypatch.context() as patch:
        patch.setitem(installed, "BUSSTUR_CLASSES", "")
        own = start_server()
    teacher = visit("?page=teacher&lang=en", at=own)
    press(teacher, "Make the class link")
    link = teacher.get_by_role("link", name="See it as pupils do").get_attribute("href")
    pupils = [visit(link) for _ in range(2)]
    codes = play(pupils)
    expect(pupils[0].get_by_text("Read this code to your teacher")).to_be_visible()
    assert_accessible(pupils[0])

    open_tab(teacher, "Class results")
    teacher.get_by_label("Result code").focus()
    for count, code in enumerate(codes, 1):
        teacher.keyboard.type(code + "\n")
        expect_groups(teacher, count)
    teacher.keyboard.type(codes[0] + "\n")
    expect(teacher.locator(".notice")).to_contain_text("counted already")
    sheet = "Gruppe;Strategi;Forsøk;Riktige\nBlå;Telling;20;15\n".encode("cp1252")
    upload = {"name": "9b.csv", "mimeType": "text/csv", "buffer": sheet}
    teacher.locator("input[type=file]").set_input_files(upload)
    teacher.locator(".school-preview .primary").click()
    expect_groups(teacher, 3)
    teacher.reload()
    expect_groups(teacher, 3)
    with teacher.expect_download() as download:
        press(teacher, "Export for Excel")
    assert "Group Blå,Counting,20,15,0.7500" in download.value.path().read_text("utf-8-sig")


@pytest.mark.voila_only
def test_the_projector_is_run_by_keyboard(visit):
    wall = visit("?page=projector&lang=en&hand=5")
    assert_accessible(wall)
    boxes = wall.get_by_role("spinbutton")
    boxes.first.focus()
    for place in range(4):
        expect(boxes.nth(place)).to_be_focused()
        wall.keyboard.type("3\n")
    expect(wall.get_by_text("3 of 12 voted")).to_be_visible()
    expect(wall.get_by_role("button", name="Turn the card")).to_be_focused()
    wall.keyboard.press("t")
    expect(wall.get_by_role("button", name="Next hand")).to_be_focused()
    assert_accessible(wall)


@pytest.mark.voila_only
def test_the_whole_vote_fits_on_a_projector(visit):
    wall = visit("?page=projector&lang=nb&hand=3")
    for hand in range(3, 9):
        expect(wall.get_by_text(f"Hånd {hand}")).to_be_visible()
        wall.get_by_role("spinbutton").last.fill("12")
        wall.keyboard.press("Enter")
        expect(wall.locator(".counts")).to_be_visible()
        box = wall.locator(".school-vote").bounding_box()
        assert wall.evaluate("scrollY") + box["y"] + box["height"] <= PROJECTOR["height"]
        wall.keyboard.press("n")


@pytest.mark.parametrize("language", ["nb", "sv", "en"])
@pytest.mark.voila_only
def test_a_phone_shows_the_remove_buttons_and_the_count(visit, language):
    small = {"width": 360, "height": 640}
    teacher = visit(f"?page=results&lang={language}", viewport=small)
    teacher.locator(".panel .primary").click()
    sheet = b"group,trials,guess,counting\n091 009 719,20,10,15\n"
    upload = {"name": "9b.csv", "mimeType": "text/csv", "buffer": sheet}
    teacher.locator("input[type=file]").set_input_files(upload)
    teacher.locator(".school-preview .primary").click()
    table = teacher.locator(".school-groups .scroll")
    assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0

    experiment = GroupExperiment("RRNGBJ", 1)
    while len(experiment.hits) < 20 or len(experiment.odds.best) > 1:
        experiment, _ = experiment.play(experiment.odds.best[0])
    teacher.evaluate(
        """(text) => localStorage.setItem(
          (document.body.dataset.storage ?? "busstur.") + "classroom.experiment.RRNGBJ", text)""",
        experiment.as_text(),
    )
    teacher.goto(teacher.url.split("?")[0] + f"?page=class&class=RRNGBJ&playing=1&lang={language}")
    best = list(experiment.odds.calls).index(experiment.odds.best[0])
    teacher.locator(".calls button").nth(1 - best).click()
    expect(teacher.locator("[data-id=recount] .counts")).to_be_in_viewport(ratio=0.99)
    teacher.locator(".calls button").nth(best).click()
    expect(teacher.locator(".hand")).to_be_in_viewport(ratio=0.99)


@pytest.mark.voila_only
def test_the_printed_chart_keeps_its_right_edge(visit):
    teacher = visit("?page=results&lang=en")
    press(teacher, "Make the class link")
    teacher.get_by_label("Right by guessing").fill("9")
    press(teacher, "Add the totals")
    teacher.locator(".chart [viewBox] .scatterlayer .trace").first.wait_for(state="attached")
    # Printing narrows the page and measures it at once, with no time for plotly to draw again.
    overflow = teacher.locator("[data-chart]").evaluate(
        """(chart) => {
          chart.style.width = "500px";
          const right = (element) => element.getBoundingClientRect().right;
          return right(chart.querySelector(".nsewdrag")) - right(chart);
        }"""
    )
    assert overflow <= 0


@pytest.mark.parametrize("language", ["nb", "nn", "sv", "en"])
@pytest.mark.voila_only
def test_each_sheet_prints_on_one_a4_page(visit, language):
    page = visit(f"?page=plan&minutes=90&lang={language}")

    def check(sheets):
        expect(page.locator(".school-paper")).to_have_count(sheets)
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/MediaBox \[0 0 59[45]\.\d+ 841\.\d+\]", pdf)) == sheets
        if language == "nb":
            assert_accessible(page)

    check(2)
    page.locator(".school-tabs a[href*=worksheets]").click()
    page.locator("[name=versions]").fill("3")
    page.keyboard.press("Tab")
    check(6)
    page.locator("[data-id=printing] .toggle").nth(1).click()
    check(3)


@pytest.mark.voila_only
def test_the_first_lessons_plan_and_sheet_print_apart_on_a_page_each(visit, start_server):
    page = visit("?page=teacher&lang=sv", at=start_server("--public-url", "http://school.example/"))
    press(page, "Skapa klasslänken")
    expect(page.locator(".school-code")).to_be_visible()
    assert_accessible(page)
    page.evaluate("window.print = () => {}")
    for label, shown in ("Skriv ut planen", ".school-script"), ("parens blad", ".school-sheet"):
        press(page, label)
        page.emulate_media(media="print")
        expect(page.locator(f"{shown} .school-paper")).to_be_visible()
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/MediaBox \[0 0 59[45]\.\d+ 841\.\d+\]", pdf)) == 1
        page.emulate_media(media="screen")
