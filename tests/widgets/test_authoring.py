"""The widgets that an author writes a lesson with."""

from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from ipywidgets.embed import dependency_state
from markupsafe import escape
from scipy.stats import hypergeom

import busstur
from busstur import InputError
from busstur.base.notebook import NOTEBOOK
from busstur.runtime.sources import own_files
from busstur.widgets import Exercise, FunctionCheck, Prediction
from busstur.widgets.written import Written


def typeset(markdown):
    return BeautifulSoup(escape(Written(markdown)), "html.parser")


@pytest.mark.parametrize(
    ("key", "lang", "right", "wrong"),
    [
        ("32/51", "en", ["32/51", "0.63", " 62.7 % ", "32 of 51", Fraction(32, 51)], ["0.6", "63"]),
        ("0,25", "nb", ["1/4", "0,25", "25 %", 0.25], ["0,3", "25"]),
        ("25 %", "sv", ["25", "0,25"], ["26 %"]),
        ("12.5", "en", ["25/2"], ["12", "13"]),
        ("0.33 ± 0.01", "en", ["1/3", "0.32"], ["0.3"]),
        ("-2", "en", ["−2"], ["2"]),
        (0, "en", ["0"], ["0.001"]),
        (np.int64(270725), "en", ["270,725", "C(52, 4)"], ["270,000"]),
        (Fraction(1, 3), "nb", ["0,33"], ["0,3"]),
        (hypergeom.pmf(1, 51, 32, 1), "nb", ["32/51", "63 %"], ["31/51"]),
        (0.1 * 3 * 10, "en", ["3"], ["3.1"]),
        (busstur.solve_bus(length=4).first_try, "en", ["788/12495", "6.3%"], ["6%"]),
    ],
)
def test_an_answer_is_marked_against_the_key(key, lang, right, wrong):
    exercise = Exercise("?", key=key, lang=lang)
    assert [text for text in right + wrong if exercise.accepts(text)] == right
    assert (exercise.is_right, exercise.tries) == (None, 0)
    for text in right + wrong:
        exercise.answer(text)
        assert exercise.is_right is (text in right)


@pytest.mark.parametrize("text", ["", "many", "1/0", None])
def test_text_that_is_no_number_is_refused_and_changes_nothing(text):
    exercise = Exercise("?", key="1/4")
    exercise.answer("1/4")
    with pytest.raises(InputError):
        exercise.answer(text)
    assert (exercise.is_right, exercise.typed, exercise.tries) == (True, "1/4", 1)


def test_the_box_gives_hints_and_then_the_solution(view):
    exercise = Exercise(
        "?", "1/4", hint="*Count*.", solution="So:\n\n- $13$", pitfalls={"1/13": "Not ranks."}
    )
    page, seen = view(exercise), []
    exercise.observe(lambda _: seen.append((exercise.is_right, exercise.typed)), "tries")
    page.submit(answer="1/13")
    assert "Not ranks." in page.text
    assert not page.html.details
    page.submit(answer="1/2")
    assert (page.html.em.text, page.html.details.li.math.text) == ("Count", "13")
    page.submit(answer="0.25")
    assert page.html.select(".verdict.good + .written li")
    assert seen == [(False, "1/13"), (False, "1/2"), (True, "0.25")]


def test_what_a_pupil_types_stays_text(view):
    page = view(Exercise("?", "1/4"))
    page.submit(answer="<i>$x$ **a**")
    assert "<i>$x$ **a**" in page.notice
    assert not page.html.select("i, math, strong")


def test_a_text_takes_markdown_and_formulas():
    assert typeset(r"**Half** is $\frac{1}{2}$").select("span > strong + math mfrac")
    assert typeset("$a*b*c < d_1 + e_2$").math.text == "a∗b∗c<d1+e2"
    assert typeset(r"$\text{rød på}$").math.text.split() == ["rød", "på"]
    assert typeset(r"`$x$` \$y\$ <b>or</b> $5 or $10").text == "$x$ $y$ <b>or</b> $5 or $10"
    indented = typeset("""
        A table:

        | a |
        |---|
        | $x$ |

        $$y$$
    """)
    assert indented.select("div > table td math")
    assert indented.select("div > math[display=block]")


def test_a_screen_reader_hears_a_formula_whole(view):
    page = view(Exercise(r"**Is** $a < \frac12$?", "1/4", hint=r"Try $\frac{13}{52}$."))
    page.submit(answer="1")
    assert page.html.form["aria-label"] == r"Is a < \frac12?"
    assert page.announced == [r"Not quite. Try \frac{13}{52}."]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Exercise("$\frac12$", "1"), "Put an r"),
        (lambda: Exercise("$2 \times 3$", "1"), "Put an r"),
        (lambda: Exercise("?", "1", hint=r"$\frak{1$"), "cannot be read"),
        (lambda: Exercise("?", "many"), "many"),
        (lambda: Exercise("?", float("nan")), "nan"),
        (lambda: Exercise("?", "1/4", pitfalls={"25%": "No."}), "is a right answer"),
        (lambda: Exercise("?", "1", hnit="Count."), "takes no “hnit”"),
        (lambda: Prediction("?", ["a", "b"], right=1), "“a” or “b”"),
        (lambda: Prediction("?", ["a", "a"], right="a"), "two or more"),
        (lambda: Prediction("?", "ab", right="a"), "two or more"),
        (lambda: FunctionCheck("?", 3, [1]), "must be a function"),
        (lambda: FunctionCheck("?", abs, []), "cases"),
        (lambda: FunctionCheck("?", abs, range(10**12)), "10,000"),
        (lambda: FunctionCheck("?", lambda n: None, [1]), "return"),
    ],
)
def test_an_authors_mistake_is_named_at_once(make, said):
    with pytest.raises(InputError, match=said):
        make()


def test_errors_and_keys_follow_the_language(monkeypatch):
    with pytest.raises(InputError, match="Formelen"):
        Exercise(r"$\frak{1$", "1", lang="nb")
    with pytest.raises(InputError, match="alternativen"):
        Prediction("?", ["a", "b"], right="a", lang="sv").lock("c")
    with pytest.raises(InputError, match="Løsningen"):
        FunctionCheck("?", 3, [1], lang="nb")
    with pytest.raises(InputError, match="tall"):
        Exercise("?", "1", lang="nb").answer("mange")
    monkeypatch.setattr(NOTEBOOK, "language", "nb")
    assert Exercise("?", "1,250").accepts("5/4")


def test_a_prediction_is_locked_before_it_is_checked(view):
    guess = Prediction("?", ["Low {x}", r"$\frac12$"], right=r"$\frac12$", why="As *said*.")
    page = view(guess)
    page.click("Lock")
    assert (page.notice, guess.locked) == ("Pick one of the answers first.", None)
    with pytest.raises(InputError):
        guess.reveal()
    page.click("Low")
    page.click("Lock")
    guess.lock(r"$\frac12$")
    assert (guess.locked, guess.is_right) == ("Low {x}", None)
    assert "said" not in page.text
    page.click("Check")
    assert guess.is_right is False
    assert page.html.select_one(".verdict.bad:has(mfrac)").em.text == "said"


def test_an_option_keeps_a_sign_that_markdown_would_take(view):
    page = view(Prediction("?", ["> 50%", "- 3", "1.", "$50 % + 1$"], right="1."))
    assert [each.text for each in page.html.select(".toggle")] == ["> 50%", "- 3", "1.", "50%+1"]


def test_an_option_may_be_a_number():
    guess = Prediction("?", [0, 1], right=0)
    guess.lock(0)
    guess.reveal()
    assert (guess.value, guess.is_right) == (0, True)


def test_a_function_is_shown_the_first_case_that_fails(view):
    task = FunctionCheck("?", lambda a, b: Fraction(a, b), [(1, 1), (1, 2)], hint="Divide.")
    task.check(lambda a, b: a // b)
    assert "(1, 2) gives 0 , but should give 1/2" in view(task).text
    assert "Divide." in view(task).text
    task.check(lambda a, b: a / (b - 1))
    assert (task.is_right, "dividing by zero" in view(task).text) == (False, True)
    task.check(lambda a, b: a / b)
    assert (task.is_right, "Divide." in view(task).text) == (True, False)


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        ("higher", "higher", 1),
        (np.True_, True, False),
        (10**12, 1e12, 10**12 + 1),
        (np.array([0.3, 1]), [0.1 + 0.2, 1], [0.3]),
        ({"a": Fraction(1, 3)}, {"a": 1 / 3}, {"a": 0.33}),
        ({1, 2}, {2, 1}, np.array([1, 2])),
        (busstur.solve_bus(length=4).first_try, 788 / 12495, 0.063),
    ],
)
def test_a_function_may_give_more_than_numbers(wanted, right, wrong):
    task = FunctionCheck("?", lambda: wanted, [()])
    assert [task.accepts(lambda each=each: each) for each in (right, wrong, None)] == [1, 0, 0]


def test_a_function_cannot_spoil_the_cases():
    task = FunctionCheck("?", lambda piles: piles[0].pop(), [[[1, 2]]])
    assert all(task.accepts(lambda piles: piles[0].pop()) for _ in range(3))
    assert not task.accepts(lambda piles: piles[0].pop(0))


def test_an_export_holds_the_formulas_and_their_styles():
    exercise = Exercise(r"$\frac12$?", "1/2")
    html = dependency_state(exercise)[exercise.model_id]["state"]["_frame"]["html"]
    assert ("<mfrac>" in html, ".written math" in html, "//" in html) == (True, True, False)


def test_the_website_gets_nothing_that_typesets():
    assert [name for name, content in own_files() if b"mistune" in content] == []
