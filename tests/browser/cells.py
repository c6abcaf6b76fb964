"""A lesson's Python cell, as a pupil uses it."""

from playwright.sync_api import expect

from busstur.school.syllabus import lesson_path
from tests.browser.lesson_parts import open_part

LESSON = "voila/render/" + lesson_path(1, "en") + "#in-python"
READY = ".python-cell"
SOLUTION = "def chance_higher(mine):\n    return (14 - mine) * 4 / 51\n"
# Python has to start, on a machine that may be busy.
START_MS = 90_000


class Cell:
    def __init__(self, page, place=0):
        self.page, self.whole = page, page.locator(READY).nth(place)
        self.code, self.plain_box, self.status, self.printed, self.outcome = (
            self.whole.locator(name)
            for name in (
                ".cm-content",
                "textarea",
                ".cell-status",
                ".cell-printed",
                ".cell-outcome",
            )
        )
        open_part(page, "in-python")
        self.whole.scroll_into_view_if_needed()

    def button(self, name):
        return self.whole.get_by_role("button", name=name, exact=True)

    def write(self, code):
        self.whole.scroll_into_view_if_needed()
        self.code.click(timeout=START_MS)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(code)

    def start(self, code):
        self.write(code)
        self.page.keyboard.press("Control+Enter")

    def run(self, code):
        self.start(code)
        self.wait()

    def wait(self):
        stop = self.whole.locator(".cell-stop")
        expect(stop).to_have_attribute("aria-disabled", "true", timeout=START_MS)

    def expect_code(self, code):
        """In the editor, or in the plain box of a cell that has not been near the view."""
        holds = """(code) => [...document.querySelectorAll(".cm-content, .cell-box")]
            .some((box) => (box.value ?? box.innerText).includes(code))"""
        self.page.wait_for_function(holds, arg=code, polling=50)

    @property
    def text(self):
        return "\n".join(self.code.locator(".cm-line").all_text_contents())
