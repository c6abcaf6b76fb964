import marshal
import subprocess
import sys

import htpy as h
import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.rules.option_values import OPTIONS
from busstur.ui.app import App
from busstur.ui.kit.page import Page
from busstur.ui.kit.registry import PAGES
from tests.driver import Driver


class Counter(Page):
    count = 0

    def add(self):
        self.count += 1

    def render(self):
        return [
            h.button(self.tap(self.add))["Add"],
            h.button(self.tap(divmod, 1, 0))["Break"],
        ]


def test_a_replayed_click_acts_once():
    driver = Driver(app=App(only=Counter))
    click = driver.message_for(driver.control("Add"))
    driver.send(**click)
    driver.send(**click)
    assert driver.page.count == 1


def test_a_link_is_followed_even_straight_after_a_move():
    driver = Driver()
    follow = driver.message_for(driver.control("Rules"))
    driver.act(".calls button")
    driver.send(**follow)
    assert driver.frame["place"]["page"] == "rules"


def test_writes_in_a_lost_frame_are_sent_again():
    driver = Driver()
    driver.app.receive(driver.message_for(driver.html.select_one(".calls button")))
    assert Driver(storage=dict(driver.storage)).html.select("[data-answered='0']")
    driver.send(event="redraw", seen=driver.frame["number"])
    assert Driver(storage=driver.storage).html.select("[data-answered='1']")


def test_an_error_in_a_callback_is_logged_and_shown(caplog):
    driver = Driver(app=App(only=Counter))
    frame = driver.app.receive(driver.message_for(driver.control("Break")))
    assert "Something went wrong (ZeroDivisionError)" in frame["html"]
    assert "Traceback" in caplog.text


def test_binders_token_reaches_no_link():
    driver = Driver("?token=secret&lang=sv")
    assert "secret" not in str(driver.frame)


def test_a_link_cannot_name_a_file_on_the_server(tmp_path):
    (tmp_path / "rules.toml").write_text('rules = "swedish"')
    driver = Driver(f"?rules={tmp_path / 'rules.toml'}")
    assert "is not a choice for rules" in driver.notice


def test_a_wrong_rule_in_a_link_is_named_and_the_usual_rules_apply():
    driver = Driver("?ties=sometimes")
    assert "sometimes" in driver.notice
    assert "Same rank costs double" in driver.text


@pytest.mark.parametrize("language", ["nb", "nn", "sv", "en"])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens(page, language):
    driver = Driver(f"?page={page}&lang={language}")
    assert driver.html.select_one(".page").text
    assert not driver.html.select(".notice.error")


@pytest.mark.parametrize("page", PAGES)
def test_a_frame_holds_only_plain_values(page):
    """marimo sends a subclass of `str` as an object, and marshal refuses one."""
    frame = App(page).receive({"event": "hello", "items": {}, "languages": []})
    assert marshal.loads(marshal.dumps(frame)) == frame


@given(st.dictionaries(st.sampled_from(["page", "lang", "rules", *OPTIONS]), st.text(max_size=8)))
def test_any_query_gives_a_page(query):
    driver = Driver("&".join(f"{name}={value}" for name, value in query.items()))
    assert driver.html.select_one(".page").text


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(
    st.sampled_from(["hello", "stored", "act", "other"]),
    st.dictionaries(
        st.sampled_from(["items", "languages", "query", "name", "turn", "fields"]), _JSON
    ),
)
def test_a_malformed_message_changes_nothing(event, fields):
    driver = Driver(app=App(only=Counter))
    driver.send(event=event, **fields)
    assert driver.page.count == 0


def test_the_first_hand_loads_no_heavy_library():
    code = (
        "import sys, busstur.ui.app as pages; pages.App().receive({});"
        "print(*{'plotly', 'ipywidgets', 'scipy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_pages_that_need_no_numpy_do_not_load_it():
    """On the site that takes seconds on a slow device."""
    script = """
import os, sys
os.environ["BUSSTUR_SITE"], sys.modules["scipy"] = "1", None
from busstur.hosts.site import inside
from busstur.ui.app import App
from busstur.ui.kit.registry import PAGES
inside.start()
import busstur.lessons.notebook
for page in PAGES.keys() - {"plan", "cheat-card"}:
    assert "Something went wrong" not in App(page).receive({})["html"], page
    assert "numpy" not in sys.modules, page
"""
    subprocess.run([sys.executable, "-c", script], check=True)
