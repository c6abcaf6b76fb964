"""A part of a page that is reused must be what drawing it anew would give."""

import random

import htpy as h
import pytest
from markupsafe import Markup

from busstur.ui.kit.page import Page
from tests.driver import Driver


@pytest.mark.parametrize("query", ["", "?page=analyse&hand=4h+Qs", "?class=ABCD&rules=swedish"])
def test_no_press_leaves_a_stale_part_or_a_dead_button(query, monkeypatch):
    driver, rng = Driver(query), random.Random(1)
    for _ in range(40):
        bound = driver.html.select(":is(button, input[type=range])[data-do]")
        # The deck's 52 buttons would crowd out the others.
        pressed = rng.choice([each for each in bound if not each.br or rng.random() < 0.1])
        driver.send(**driver.message_for(pressed, str(rng.randint(1, 4))))
        shown, controls = driver.frame["html"], set(driver.app.visit.controls)
        with monkeypatch.context() as patch:
            patch.setattr(Page, "reused", lambda _, draw, *args: Markup(h.fragment[draw(*args)]))
            driver.send(event="redraw")
        assert (driver.frame["html"], set(driver.app.visit.controls)) == (shown, controls)
