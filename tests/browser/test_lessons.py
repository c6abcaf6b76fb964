"""The lessons under `busstur serve`, under Voilà's Jupyter extension, and in JupyterLab."""

import re
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from busstur.base.i18n import LANGUAGES
from busstur.school.outlines import outline
from busstur.school.syllabus import LESSONS, NOTEBOOKS, lesson_path
from tests.browser.harness import PHONE, assert_accessible, eventually
from tests.browser.lesson_parts import open_part
from tests.browser.notebooks import run_cell
from tests.browser.test_jupyter import TOKEN, jupyter  # noqa: F401

pytestmark = pytest.mark.both_hosts

READY = ".output .page"


# nbval runs them all in a kernel, so under Voilà a few will do.
@pytest.mark.parametrize(
    ("host", "number"),
    [*(("site", lesson.number) for lesson in LESSONS), *(("voila", n) for n in (1, 8, 11))],
)
def test_every_lesson_opens_with_its_widgets_working(visit, number):
    language = list(LANGUAGES)[number % len(LANGUAGES)]
    page = visit("voila/render/" + lesson_path(number, language), ready=READY)
    expect(page.locator("html")).to_have_attribute("lang", language)
    for part in outline(number, language):
        open_part(page, part.name)
        expect(page.locator("h2:visible").first).to_contain_text(part.title)
        unready = page.locator(":is(.output:not(:has(.page > *)), .failed, .notice):visible")
        expect(unready).to_have_count(0, timeout=60_000)
        for chart in page.locator("[data-chart]:visible").all():
            chart.scroll_into_view_if_needed()
            width = str(chart.evaluate("(chart) => chart.clientWidth"))
            expect(chart.locator(".main-svg").first).to_have_attribute("width", width)
        if (moves := page.locator(":is(.calls button, .lesson-advice .button):visible")).count():
            moves.first.click()
            expect(page.locator(":is(.after, .lesson-locked):visible")).to_be_visible()
    expect(page.locator(".printed").first).to_contain_text(re.compile(r"\d"))
    page.emulate_media(media="print")
    expect(page.locator("[data-away]:has(h2):not(:visible)")).to_have_count(0)
    assert_accessible(page)


def test_parts_are_turned_by_keyboard_and_a_reload_and_back_find_their_place(visit):
    page = visit("voila/render/" + lesson_path(1, "en"), ready=READY, viewport=PHONE)
    heading = page.locator(".prose h2:visible")
    expect(page.get_by_text("Part 1 of 7")).to_be_visible()
    expect(page.get_by_text("That gives P(higher)")).to_be_hidden()
    for title in "Play", "Count":
        page.get_by_role("link", name=f"Next: {title}").press("Enter")
        expect(heading).to_contain_text(title)
        expect(heading).to_be_focused()
        expect(heading).to_be_in_viewport()
    expect(heading).to_have_accessible_description("Part 3 of 7")
    page.reload()
    expect(page.get_by_role("slider")).to_be_visible()
    assert_accessible(page)
    page.go_back()
    expect(heading).to_contain_text("Play")
    page.get_by_role("link", name="Back: Predict").click()
    expect(page.get_by_text("A deck has 52 cards")).to_be_visible()
    for place, title in ("Your-turn", "In Python"), ("no-such-part", "Predict"):
        page.goto(page.url.partition("#")[0] + "#" + place)
        expect(heading).to_contain_text(title)


def test_a_lesson_printed_from_its_first_part_has_the_charts_of_the_others(visit):
    page = visit("voila/render/" + lesson_path(2, "nb"), ready=READY, viewport=PHONE)
    page.wait_for_function("window.Plotly")
    charts = page.locator("[data-away] [data-chart]")
    expect(charts.locator("svg")).to_have_count(0)
    page.evaluate(
        """addEventListener("afterprint", () => (window.printed =
        [...document.querySelectorAll("[data-chart]:has(.xtick)")].length))"""
    )
    page.pdf()
    assert page.evaluate("printed") == charts.count() > 1
    open_part(page, "simulate")
    chart = page.locator("[data-chart]:visible").first
    chart.scroll_into_view_if_needed()
    width = str(chart.evaluate("(chart) => chart.clientWidth"))
    expect(chart.locator(".main-svg").first).to_have_attribute("width", width)


def test_a_pupil_predicts_simulates_and_answers_and_a_reload_keeps_it(visit):
    page = visit("?page=lessons&lang=nb")
    page.get_by_role("link", name="Hvor stor er sjansen?").click()
    page.get_by_role("button", name="Omtrent 50").press("Enter")
    page.get_by_role("button", name="Lås tipset").press("Enter")
    expect(page.locator(".lesson-locked")).to_be_focused()
    open_part(page, "count")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".lesson-equation").first).to_contain_text("62,7")
    open_part(page, "simulate")
    page.get_by_role("button", name=re.compile(r"^\+1\s000")).click()
    expect(page.get_by_role("columnheader", name=re.compile(r"1\s000"))).to_be_visible()
    open_part(page, "exercises")
    exercise = page.locator(".lesson-exercise").nth(1)
    for typed, said in ("40/52", "ligger ikke i stokken"), ("78,4 %", "Det er riktig"):
        exercise.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(exercise).to_contain_text(said)

    page.get_by_role("button", name="Slett svarene mine").click()
    expect(exercise.get_by_role("textbox")).to_be_empty()
    page.get_by_role("button", name="Hent tilbake svarene mine").click()
    expect(exercise.get_by_role("textbox")).to_have_value("78,4 %")

    page.reload()
    expect(page.get_by_text("Løst: 1 av 4")).to_be_visible()
    open_part(page, "explain")
    page.get_by_role("button", name="Sjekk tipset mitt").click()
    expect(page.get_by_text(re.compile(r"Du tippet: Omtrent 50"))).to_be_visible()


@pytest.mark.voila_only
def test_quick_taps_count_and_the_check_follows_the_prediction(visit):
    page = visit("voila/render/" + lesson_path(1, "en"), ready=READY, has_touch=True)
    for name in "About 50%", "Lock my prediction":
        page.get_by_role("button", name=name).tap()
    open_part(page, "simulate")
    page.get_by_role("button", name="+10", exact=True).click(click_count=10)
    expect(page.get_by_role("columnheader", name="Trials: 100")).to_be_visible()
    open_part(page, "explain")
    page.get_by_role("button", name="Check my prediction").tap()
    expect(page.get_by_text("You predicted: About 50%")).to_be_visible()


@pytest.mark.voila_only
def test_links_on_binder_keep_the_query_and_drop_the_token(jupyter, visit):  # noqa: F811
    folder = "user/pupil/voila/render/notebooks/"
    query = f"?token={TOKEN}&rules=swedish&class=1"
    page = visit(folder + lesson_path(5, "en") + query, at=jupyter, ready=READY)
    kept = {"rules": ["swedish"], "class": ["1"], "lang": ["sv"]}
    assert TOKEN not in page.locator("#cells").inner_html()

    page.get_by_role("link", name="Svenska").click()
    page.get_by_role("link", name="Nästa lektion").first.click()
    open_part(page, "race-the-bots")
    page.get_by_role("button", name="Tävla mot robotarna").click()
    expect(page.locator(".panel strong", has_text="slog 1 av 3 robotar")).to_be_visible()
    expect(page.locator(".python-cell", has_text="def räkna_korten")).to_have_count(1)
    expect(page.locator(".code", has_text="def räkna_korten")).to_have_count(0)
    assert parse_qs(urlsplit(page.url).query) == kept

    page.get_by_role("link", name="Alla lektioner").first.click()
    expect(page.locator(".lessons li")).to_have_count(len(LESSONS))
    assert parse_qs(urlsplit(page.url).query) == kept | {"page": ["lessons"]}
    assert_accessible(page)


@pytest.mark.voila_only
def test_a_strategy_is_raced_and_a_simulation_checked_in_jupyterlab(jupyter, visit):  # noqa: F811
    address = f"user/pupil/lab/tree/notebooks/{lesson_path(6, 'en')}?token={TOKEN}"
    written = nbformat.read(NOTEBOOKS / lesson_path(6, "en"), 4)
    tall = {"width": 1280, "height": 8000}
    idle = ".jp-Notebook-ExecutionIndicator[data-status=idle]"
    page = visit(address, at=jupyter, ready=idle, viewport=tall)

    def all_have_run():
        # JupyterLab drops the command if it comes while the notebook is still settling.
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        page.wait_for_timeout(2000)
        return page.locator(".jp-CodeCell .jp-InputPrompt").first.text_content() != "[ ]:"

    def rewrite(name, old, new):
        [code] = [cell.source for cell in written.cells if cell.id == name]
        run_cell(page, name, code.replace(old, new))

    eventually(all_have_run, 60)
    cell = page.locator(".jp-CodeCell", has_text="lesson.race(my_strategy)")
    expect(cell).to_contain_text("beat 1 of 3 bots")
    rewrite("own", "card < 5", "card < 8")
    expect(cell).to_contain_text("You are level with Simple rule")

    cell = page.locator(".jp-CodeCell", has_text='lesson.check("simulate-higher"')
    expect(cell).to_contain_text("simulate([2, 3], 1000) gives 0, but should be close to 0.5")
    loop = "for i in range(trials):\n        a, b = random.sample(deck, 2)\n        wins += b > a"
    rewrite("task", "# repeat the trial here, and count", loop)
    expect(cell).to_contain_text("Right!")
    expect(cell.locator(".js-plotly-plot")).to_be_visible()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


@pytest.mark.voila_only
def test_the_links_above_a_lesson_fit_on_one_line_of_a_phone(visit):
    page = visit("voila/render/" + lesson_path(1, "sv"), ready=READY, viewport=PHONE)
    assert len({link.bounding_box()["y"] for link in page.locator(".links a:visible").all()}) == 1
