"""Set work from the link to the class's record, with no pages."""

import textwrap
import zlib
from base64 import b32encode
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH
from busstur.base.pupil_codes import PUPILS, pupil_code, read_pupil_code
from busstur.rules import NORWEGIAN
from busstur.school.classes import SchoolClass, read_class
from busstur.school.database import Database
from busstur.school.hand_ins import hand_in_text, hand_ins_in, with_hand_in
from busstur.school.merging import merged
from busstur.school.packed import unpacked
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import SEEN, Try, joined, predicted, standing
from busstur.school.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work, work_in_link
from busstur.training.tasks import options, solutions

SAMPLES = Path(__file__).parents[1] / "samples"
SECRET, CODE = "the hash of a key", "RRNGBJ"
WORK = Work(
    "BCDF",
    "Til fredag",
    (SetLesson(2, ("predict",)),),
    (SetTopic("chance", 1, 2),),
    (SetDrill("pivot", 2),),
    (OwnQuestion("To røde?", "25/102"), OwnQuestion("Hvem?", "Nora"), OwnQuestion("Ca.?", "0,33")),
)
CLASS = SchoolClass(CODE, "nb", NORWEGIAN, 1, work=(WORK,))


def text_from(pupil, tries, secret=SECRET, code=CODE):
    return hand_in_text(pupil_code(secret, code, pupil), tries)


def taken(*texts, into=CLASS):
    for each in hand_ins_in("\n".join(texts)):
        into = with_hand_in(into, SECRET, each)
    return into


def standing_after(task, *answers, language="nb", claimed=""):
    tries = {task: [Try(at, text, language, claimed) for at, text in enumerate(answers)]}
    return standing(taken(text_from(7, tries)).tries_of(7)[task])


def test_a_link_holds_the_choices_but_not_the_teachers_answers():
    link = WORK.in_link()
    assert work_in_link(link) == work_in_link(link.lower()) == WORK.for_pupils()
    assert b"To r" in unpacked(link)
    assert b"25/102" not in unpacked(link)
    for cut in range(len(link)):
        with pytest.raises(InputError, match="cut short"):
            work_in_link(link[:cut])


def test_parts_that_are_left_out_set_no_tasks():
    names = [task.name for task in tasks_in(WORK)]
    assert names[:5] == ["2.inside", "2.outside", "2.squares", "2.pair", "2.code.task"]
    assert len(set(names)) == 5 + 2 + 2 + 3


def test_codes_are_read_as_typed_and_typing_errors_are_caught():
    codes = [pupil_code(SECRET, CODE, number) for number in PUPILS]
    assert len({code.letters for code in codes}) == len(codes)
    for code in codes:
        assert read_pupil_code(CODE, f" nr. {code.number:02} ", code.printed.lower()) == code
    passed = 0
    for code, other in permutations(codes, 2):
        try:
            passed += bool(read_pupil_code(CODE, str(other.number), code.letters))
        except InputError:
            continue
    assert passed < 0.006 * len(codes) * (len(codes) - 1)
    for number in "", "0", "61", "7 8", "sju":
        with pytest.raises(InputError, match="from 1 to 60"):
            read_pupil_code(CODE, number, codes[6].letters)


@pytest.mark.parametrize(
    ("task", "answers", "expected"),
    [
        # A three and a queen have four to jack between them: 32 of 50 cards.
        ("2.inside", ["32/50"], "right"),
        ("2.inside", ["0,64"], "right"),
        ("2.inside", ["32/52", "64 %"], "helped"),
        ("2.inside", ["32/50", "1/2"], "wrong"),
        ("2.inside", ["=HYPERLINK()"], "wrong"),
        ("BCDF.own.0", ["24,5 %"], "right"),
        ("BCDF.own.0", ["1/4"], "wrong"),
        ("BCDF.own.1", [" nora"], "right"),
        ("BCDF.own.1", ["Hun som teller"], "answered"),
        ("BCDF.own.2", ["0,3"], "wrong"),
        ("BCDF.drill.pivot.0", ["no call"], "wrong"),
        ("1.prediction", ["0"], "answered"),
    ],
)
def test_answers_are_marked_again_whatever_the_hand_in_claims(task, answers, expected):
    for claimed in "right", "wrong":
        assert standing_after(task, *answers, claimed=claimed) == expected


def test_each_pupil_is_marked_on_their_own_exercises_and_hands():
    asked = {task.name: task.asked for task in tasks_in(WORK)}
    exercises = [asked["BCDF.chance.1.0"].exercise(ENGLISH, CODE, pupil) for pupil in PUPILS]
    assert len({each.key for each in exercises}) > 3
    assert standing_after("BCDF.chance.1.0", exercises[6].key) == "right"
    hand = asked["BCDF.drill.pivot.1"].hand(CODE, 7)
    for call in options(hand):
        expected = "right" if call in solutions(hand) else "wrong"
        assert standing_after("BCDF.drill.pivot.1", call) == expected


def test_a_repeat_counts_once_and_later_work_replaces_earlier_in_any_order():
    monday = text_from(7, {"2.inside": [Try(1, "1/2", "nb")], "2.pair": [Try(2, "1/17", "nb")]})
    at_home = text_from(7, {"2.inside": [Try(9, "32/50", "nb")]})
    [found] = {taken(*order).as_text() for order in permutations([monday, at_home, monday])}
    tries = read_class(found).tries_of(7)
    assert {task: standing(each) for task, each in tries.items()} == {
        "2.inside": "helped",
        "2.pair": "right",
    }
    assert merged(taken(monday), taken(at_home)) == read_class(found)


@given(st.lists(st.lists(st.integers(0, 20), min_size=1), min_size=1, max_size=4))
def test_the_first_and_the_last_tries_survive_any_joining(copies):
    whole = {}
    for copy in copies:
        whole = joined(whole, {"task": [Try(at, str(at), "en") for at in copy]})
    times = sorted({at for copy in copies for at in copy})
    assert [each.at for each in whole["task"]] == sorted({*times[:3], *times[-3:]})


def test_a_prediction_made_after_the_answer_was_seen_does_not_count():
    tries = [Try(1, "0", "en"), Try(2, "2", "en"), Try(3, "2", "en", SEEN), Try(4, "1", "en")]
    assert predicted(tries).text == predicted(tries[:2]).text == "2"


def test_mail_may_wrap_quote_and_surround_a_hand_in():
    text = text_from(7, {"2.inside": [Try(1, "32/50", "nb")]})
    wrapped = "\r\n> ".join(textwrap.wrap(text, 20, break_on_hyphens=False))
    assert taken(f"Hei! Her er busstur-leksa:\n{wrapped.lower()}\nHilsen meg") == taken(text)
    assert pupil_code(SECRET, CODE, 7).letters not in text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-30], "damaged or cut short"),
        (lambda text: text[:60] + text[68:], "damaged or cut short"),
        (lambda text: text.replace("-07-", "-08-"), "code on slip 8"),
        (lambda text: text.replace("-07-", "-99-"), "code on slip 99"),
        (lambda text: text.replace("BUSSTUR-1", "BUSSTUR-2"), "newer Busstur"),
        (lambda _: text_from(7, {}, secret="another teacher"), "code on slip 7"),
        (lambda _: text_from(7, {}, code="BBBBBB"), "another class: BBBBBB"),
        (lambda _: text_from(7, {"XXXX.own.0": [Try(1, "1", "en")]}), "does not have"),
    ],
    ids=["cut", "hole", "as-other", "no-pupil", "newer", "forged", "foreign", "deleted"],
)
def test_a_bad_hand_in_is_refused_with_its_cause_and_hides_no_other(spoil, cause):
    tries = {"2.inside": [Try(1, "32/50", "nb")]}
    bad, good = hand_ins_in(spoil(text_from(7, tries)) + "\n" + text_from(3, tries))
    with pytest.raises(InputError, match=cause):
        with_hand_in(CLASS, SECRET, bad)
    assert list(with_hand_in(CLASS, SECRET, good).handed_in) == [3]


def test_a_small_text_cannot_unpack_to_a_huge_one():
    assert unpacked(b32encode(zlib.compress(bytes(10**7))).decode()) == b""


def test_the_class_code_opens_nobodys_answers(tmp_path):
    database = Database(tmp_path / "classes.sqlite3")
    full = taken(text_from(7, {"2.inside": [Try(1, "32/50", "nb")]}))
    database.keep({"key": full})
    assert database.get("key") == full
    assert database.settings(CODE) == replace(CLASS, work=(WORK.for_pupils(),))


def test_a_stored_class_and_a_link_that_was_given_out_still_open():
    stored = read_class((SAMPLES / "class-2.json").read_text())
    assert replace(stored, handed_in={}) == replace(CLASS, pupils=24)
    assert stored.tries_of(7) == {
        "2.inside": [Try(1, "32/52", "nb", "full-deck"), Try(2, "0,64", "nb", "right")]
    }
    assert work_in_link((SAMPLES / "work-link-1.txt").read_text().strip()) == WORK.for_pupils()
