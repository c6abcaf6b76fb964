"""A teacher and her pupils, each in a browser of their own."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from busstur.base.hosting import DATABASE_VARIABLE
from busstur.school.codes import result_code
from tests.driver import Driver

SHEET = b"group,strategy,trials,right\n<b>A</b>,guess,20,9\n<b>A</b>,counting,20,15\n"


def add_sheet(driver, content):
    driver.upload(content)
    driver.act(".school-preview .primary")


def start_class(query=""):
    teacher = Driver(f"?page=teacher&{query}")
    teacher.act("select", "3")
    teacher.act(".panel .primary")
    return teacher


def shown(driver, name):
    return driver.html.select_one(f".school-{name}").text


def reload(driver):
    return Driver(driver.frame["place"]["query"], storage=driver.storage)


def groups(teacher):
    return int(teacher.html.select_one("[data-groups]")["data-groups"])


def play(pupil, trials=40):
    if not pupil.html.select(".calls"):
        pupil.act(".felt .primary")
    for _ in range(trials):
        pupil.act(".calls button")
        if not pupil.html.select(".after"):
            pupil.act(".calls button:last-child")
        pupil.act(".after button")
    return pupil


def join(teacher):
    return Driver(f"?page=class&class={shown(teacher, 'code').lower()}")


@pytest.fixture
def results(either_host):
    teacher = start_class()
    teacher.click("Class results")
    return teacher


def test_a_hosted_link_fixes_language_rules_and_lesson(hosted):
    teacher = start_class("lang=sv&rules=swedish&ace=low")
    code = shown(teacher, "code")
    assert shown(teacher, "link") == f"http://203.0.113.7:8866/{code}"
    pupil = join(teacher)
    lesson = pupil.html.select_one(".panel a")["href"]
    assert lesson.startswith("lessons/sv/03-memory.ipynb?")
    expected = {"class": [code], "lang": ["sv"], "rules": ["swedish"], "ace": ["low"]}
    assert parse_qs(urlsplit(lesson).query) == expected
    assert not pupil.html.select("input")
    assert "10/13" in Driver("?page=plan&lesson=experiment", storage=teacher.storage).text


def test_results_arrive_live_and_once(hosted):
    teacher = start_class()
    pupils = [play(join(teacher)) for _ in range(3)]
    teacher.click("Class results")
    assert "has been sent" in reload(pupils[0]).text
    play(Driver(pupils[0].frame["place"]["query"]))
    teacher.act("[data-after]")
    assert teacher.announced[-1] == "4 groups have handed in"
    teacher.submit(code=shown(pupils[1], "code"))
    assert "counted already" in teacher.notice
    teacher.click("Show the exact values")
    assert re.search(r"\d+ of 80 .* Exact: 160/221", teacher.text)


def test_a_result_that_cannot_be_sent_is_kept_and_sent_later(hosted):
    teacher = start_class()
    pupil = play(join(teacher), 39)
    good = hosted.read_bytes()
    hosted.write_bytes(b"Not a database. " * 20)
    pupil.click(pupil.page.experiment.odds.best[0].title())
    pupil.click("See our result")
    assert "Read this code" in pupil.text
    assert "Lesson plan" in reload(teacher).text
    hosted.write_bytes(good)
    assert "has been sent" in reload(pupil).text


def test_the_key_is_only_in_the_copy_button(hosted):
    teacher = start_class()
    code = shown(teacher, "code")
    private = teacher.html.select_one("[data-copy*=key]")["data-copy"]
    [key] = parse_qs(urlsplit(private).query)["key"]
    assert teacher.frame["html"].count(key) == 1
    assert key not in str(join(teacher).frame)
    play(join(teacher))
    elsewhere = Driver(urlsplit(private).query)
    assert groups(elsewhere) == 1
    assert key not in elsewhere.frame["html"] + str(elsewhere.frame["place"])
    for query in "projector&view=link", "projector&view=chart", "plan", "worksheets":
        assert key not in str(Driver(f"?page={query}", storage=teacher.storage).frame)
    for query in f"class={code}", f"key={code}":
        assert not Driver(f"?page=results&{query}").html.select("[data-groups]")
    moved = Driver("?page=teacher")
    moved.submit(link=f" {private} ")
    assert shown(moved, "code") == code


def test_a_deleted_or_mistyped_class_says_so(hosted):
    teacher = start_class()
    code = shown(teacher, "code")
    teacher.click("Delete the class")
    teacher.click("No, keep it")
    assert not join(teacher).notice
    teacher.click("Delete the class")
    teacher.click("Yes, delete")
    pupil = Driver(f"?page=class&class={code}")
    assert "There is no class" in pupil.notice
    pupil.submit(code="AEIOUY")
    assert "not a class code" in pupil.notice


def test_on_binder_the_link_starts_a_new_server_and_codes_are_read_out(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/busstur/HEAD")
    teacher = start_class("rules=swedish&token=secret")
    link = shown(teacher, "link")
    assert link.startswith("https://binder.example/v2/gh/owner/busstur/HEAD?urlpath=voila%2F")
    assert "secret" not in link
    [target] = parse_qs(urlsplit(link).query)["urlpath"]
    pupil = play(Driver(urlsplit(target).query))
    code, scores = shown(pupil, "code"), [dd.text for dd in pupil.html.select(".stats dd")]
    assert shown(reload(pupil), "code") == code
    teacher.click("Class results")
    teacher.submit(code=str((int(code[0]) + 1) % 10) + code[1:])
    assert "typing error" in teacher.notice
    teacher.submit(code=code)
    teacher.submit(code=code.replace(" ", ""))
    assert "counted already" in teacher.notice
    cells = reload(teacher).html.select(".school-groups tbody td")
    assert [cell.text for cell in cells] == [*scores, "✕"]


def test_on_loopback_the_teacher_is_told_how_to_host(monkeypatch, tmp_path):
    monkeypatch.setenv(DATABASE_VARIABLE, str(tmp_path / "classes.sqlite3"))
    teacher = start_class()
    assert "--host 0.0.0.0" in teacher.text
    assert not teacher.html.select(".school-qr")


def test_guesses_are_blind_and_counting_takes_the_best_call():
    pupil = Driver("?page=class")
    pupil.submit(code="rrn gbj")
    play(pupil, 19)
    assert {card["aria-label"] for card in pupil.html.select(".card")} == {"face-down card"}
    pupil = play(reload(pupil), 1)
    while len(pupil.page.experiment.odds.best) > 1:
        pupil = play(reload(pupil), 1)
    before = pupil.page.experiment
    pupil.click("Lower" if before.odds.best == ("higher",) else "Higher")
    assert "Count again" in pupil.text
    assert reload(pupil).page.experiment == before


def test_totals_are_checked_and_a_double_click_counts_once(results):
    form = "form.field-pairs"
    results.submit(form, guess="9", counting="25")
    assert ("25 right of 20" in results.notice, groups(results)) == (True, 0)
    fields = {"group": "1", "trials": "20", "guess": "9", "counting": " 15 "}
    message = results.message_for(results.html.select_one(form), fields)
    results.send(**message)
    results.send(**message)
    results.submit(form, counting="13")
    assert re.search("9 of 20.*28 of 40", shown(reload(results), "shares"))


def test_a_sheet_counts_only_when_it_has_been_checked_and_only_once(results):
    results.upload(SHEET + b"B,guess,20,25\n")
    assert ("25 right of 20" in results.text, groups(reload(results))) == (True, 0)
    results.click("Cancel")
    add_sheet(results, SHEET)
    assert results.html.select_one("tbody th").text == "<b>A</b>"
    results.click("Export for Excel")
    [exported] = results.downloads.values()
    for content in SHEET, exported:
        add_sheet(results, content)
        assert "counted already" in results.notice
        results.click("Cancel")
        assert groups(results) == 1


def test_the_ticks_decide_which_rows_count(results):
    results.upload(b"group,trials,guess\nAda,20,8\nBo,20,12\nCy,20,10\nAll,60,30\nDi,20,25\n")
    ticks = results.html.select("[type=checkbox]")
    assert [each.has_attr("checked") for each in ticks] == [True, True, False, False]
    assert re.search("Cy.*equals the average.*All.*is the sum.*Di.*impossible", results.text)
    results.act("tbody tr:nth-child(1) input", "")
    results.act("tbody tr:nth-child(3) input", "on")
    results.click("Add 2 rows")
    assert "22 of 40" in shown(reload(results), "shares")


def test_a_group_is_removed_and_put_back_and_the_class_reset(results):
    add_sheet(results, SHEET)
    results.click("Remove group")
    assert groups(results) == 0
    results.click("Put back")
    results.click("Reset")
    assert groups(results) == 1
    results.click("Yes, delete")
    assert groups(reload(results)) == 0


@pytest.mark.parametrize("way", [[], ["Projector", "Class chart"]])
def test_the_exact_values_are_held_back(results, way):
    add_sheet(results, SHEET)
    for name in way:
        results.click(name)
    assert not re.search(r"8/17|47\.[01]|72\.[34]", results.frame["html"])
    results.click("Show the exact values")
    assert "160/221" in results.text


def test_the_projector_hides_the_odds_until_the_class_has_voted():
    wall = Driver("?page=projector")
    wall.click("Next hand")
    assert not re.search(r"%|of 51|best", wall.text)
    wall.submit(higher="9", lower="17")
    assert all(part in wall.text for part in ("28 of 51", "17 of 26 voted"))
    wall.click("Turn the card")
    assert "Best call" in shown(wall, "outcome")
    for _ in range(8):
        wall.click("Next hand")
        assert "%" not in wall.text
        wall.submit()
        assert "%" in wall.text
    assert "Hand 10" in reload(wall).text


def test_a_second_group_with_the_same_code_is_added_by_the_totals_that_the_message_gives(results):
    code = result_code(results.page.teacher.code, 7, 9, 15)
    for _ in range(2):
        results.submit(code=code)
    assert "add its totals instead: 9 right by guessing and 15 by counting" in results.notice
    results.submit("form.field-pairs", guess="9", counting="15")
    assert re.search("18 of 40.*30 of 40", shown(results, "shares"))


def test_the_teacher_is_told_when_the_lessons_have_other_rules():
    assert "in the lessons" not in start_class().text
    assert "same rank is a miss in the lessons" in start_class("rules=swedish").text


def test_the_projector_tells_where_the_class_code_is_typed():
    teacher = start_class()
    teacher.click("Projector")
    teacher.click("Class link")
    assert "Choose School, and type the class code" in teacher.text
