"""What the lessons keep in the browser, through the widgets of the real notebooks."""

import pytest


def hear(page, before):
    """Tell a widget what has changed in the storage, as the browser does."""
    page.send(event="stored", items={key: page.storage.get(key) for key in before | page.storage})


def test_stored_answers_open(widgets, sample):
    predict, exercises = widgets(4, sample, "predict", "exercises")
    assert "is locked: One time in three" in predict.text
    assert "Solved: 3 of 3" in exercises.text
    claims, wheel, exercises = widgets(8, sample, "claims", "wheel", "exercises")
    assert "is locked: It does not hold" in claims.text
    assert "Claims checked: 1 of 10" in claims.text
    assert "You predicted: It falls by less than half" in wheel.text
    exercises.click("Put my answers back")
    assert "Solved: 2 of 3" in exercises.text


@pytest.mark.parametrize(
    ("number", "names"),
    [(4, ["predict", "reveal", "exercises"]), (8, ["claims", "wheel", "exercises"])],
)
def test_a_widget_shows_what_is_stored_now(widgets, sample, number, names):
    storage = {}
    pages = widgets(number, storage, *names)
    fresh = [page.text for page in pages]
    storage.update(sample)
    for page in pages:
        hear(page, {})
    assert "Solved: 0" not in pages[-1].text
    assert "is locked" in pages[0].text
    storage.clear()
    for page in pages:
        hear(page, sample)
    assert [page.text for page in pages] == fresh


def test_the_check_forgets_a_removed_prediction_until_it_is_put_back(widgets):
    predict, reveal = widgets(2, {}, "predict", "reveal")

    def do(*names):
        before = dict(predict.storage)
        for name in names:
            predict.click(name)
        hear(reveal, before)

    reveal.click("Check my prediction")
    assert "Lock a prediction" in reveal.notice
    do("Lock my prediction")
    assert "Pick one" in predict.notice
    do("Inside", "Lock my prediction")
    reveal.click("Check my prediction")
    hear(predict, {})
    assert "You predicted: Inside. The answer: Outside." in reveal.text
    do("Remove the prediction")
    assert "You predicted" not in reveal.text
    do("Put the prediction back")
    assert "You predicted: Inside" in reveal.text
    do("Remove the prediction", "Inside", "Lock my prediction")
    assert "You predicted" not in reveal.text


def test_a_prediction_that_is_no_option_counts_as_none(widgets):
    [predict] = widgets(2, {"lessons.1.2.prediction": "7"}, "predict")
    assert predict.control("Lock my prediction")


def test_cleared_answers_come_back_after_a_reload_and_leave_newer_ones(widgets, sample):
    [page] = widgets(4, sample, "exercises")
    page.click("Clear my answers")
    assert "Solved: 0 of 3" in page.text
    page.submit(answer="12/4")
    [page] = widgets(4, sample, "exercises")
    page.click("Put my answers back")
    assert [box["value"] for box in page.html.select("input")] == ["12/4", "0.706", "2,308"]
    assert "Put my answers back" not in page.text


def test_an_answer_keeps_its_meaning_in_another_language(widgets):
    [page] = widgets(4, {}, "exercises", lang="nb")
    page.submit("form:nth-of-type(3)", answer="2,308 kr")
    [page] = widgets(4, page.storage, "exercises")
    assert "Solved: 1 of 3" in page.text
    page.submit("form:nth-of-type(3)", answer="2,308 kr")
    assert "Solved: 0 of 3" in page.text


def test_the_next_pupil_is_not_offered_the_solution_early(widgets):
    [page] = widgets(4, {}, "exercises")
    for answer in "7", "8":
        page.submit(answer=answer)
    before = dict(page.storage)
    page.storage.clear()
    hear(page, before)
    page.submit(answer="7")
    assert "Show the solution" not in page.text


def test_the_claims_that_are_done_are_ticked(widgets):
    [page] = widgets(8, {}, "claims")
    for name in "3", "It holds", "Show the verdict", "Next claim", "It holds":
        page.click(name)
    [page] = widgets(8, page.storage, "claims")
    assert "1 2 3 ✓ 4 5 6 7 8 9 10 Claims checked: 1 of 10" in page.text
    for name in "3", "Remove the prediction":
        page.click(name)
    assert "✓" not in page.text
    page.click("Put the prediction back")
    assert "3 ✓" in page.text


def test_clearing_the_answers_leaves_the_python_cells(widgets):
    code = {"lessons.1.4.code.en.task": "x = 2"}
    [page] = widgets(4, dict(code), "exercises")
    assert "Clear my answers" not in page.text
    page.submit(answer="3")
    page.storage["typed.1.4.suit"] = "half typed"
    [page] = widgets(4, page.storage, "exercises")
    page.click("Clear my answers")
    assert code.items() <= page.storage.items()
    assert "typed.1.4.suit" not in page.storage


def test_an_answer_that_was_only_typed_does_not_get_the_last_ones_mark(widgets):
    [page] = widgets(4, {}, "exercises")
    page.submit(answer="3")
    page.storage[page.html.form["data-typed"]] = "4"
    [page] = widgets(4, page.storage, "exercises")
    assert "not been checked" in page.html.form.text
    assert "That is right" not in page.text
    page.submit(answer="4")
    assert "Not quite" in page.html.form.text
