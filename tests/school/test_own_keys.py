"""How answers to a teacher's own questions are marked."""

import pytest

from busstur.base.i18n import LANGUAGES, Translator
from busstur.school.set_tasks import verdict_on
from busstur.school.tries import RIGHT, WRONG, Try
from busstur.school.work import OwnQuestion
from tests.driver import Driver
from tests.ui.school.test_setting_work import setting_work

# For each key: what is right, what is wrong, and what the teacher must read.
KEYS = {
    "0,2": ("0.2; 1/5; 20 %; 0,20; 0.19999999999999998", "1/4; 0,21; 0,2 %; 20", "en femtedel"),
    "0,5": ("26/52; 50/50; 50-50; 50 prosent", "26/49; 0,59; 0,49", "halvparten"),
    "12": ("12,0; 3 · 4; 12 kort; 12 av 52; √144", "12,4; 11,6; 12/52", "12 tusen; ikke 12"),
    "12,4": ("12,40; 62/5", "12; 12,44", ""),
    "25": ("25 %; 25; 25 procent", "0,25; 1/4; 25,4 %", ""),
    "25 %": ("25; 0,25; 1/4; 25%", "26; 0,25 %", ""),
    "25 kort": ("25; 25 kort", "25 %; 24 kort", "25 runder"),
    "2 meter": ("2", "3 meter", "200 cm"),
    "2,31 kr": ("2,31 kroner; 2,31", "2,3", ""),
    "1": ("50/50; 100 %", "1 %; 50-50", ""),
    "1/3": ("0,33; 33 %; 0.3333333333333333; 2/6", "0,3; 0,34; 33/100", ""),
    "√2": ("1,41; sqrt(2); √8/2; 1.4142135623730951", "1,42; 2", ""),
    "0,33": ("33 %", "1/3; 0,333", ""),
    "0,33 ± 0,01": ("1/3; 0,32; 34 %", "0,3; 0,341", ""),
    "25 % +- 1 %": ("24; 0,26; 13/51", "23 %", ""),
    "1/8 +/- 0": ("0,125", "0,13", ""),
    "ca. 0,33": ("1/3; 0,325", "0,34; 0,3", ""),
    "2x": ("2X", "", "2; 2y"),
    "Fire ess": ("fire  ess", "", "4"),
}


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_exact_unless_the_teacher_says_otherwise(key):
    for answers, expected in zip(KEYS[key], (RIGHT, WRONG, ""), strict=True):
        for answer in filter(None, answers.split("; ")):
            verdicts = {
                verdict_on(Try(1, answer, language), OwnQuestion("?", key), "", 1, language)
                for language in LANGUAGES
            }
            assert verdicts == {expected}, answer


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("0.2", "only this value is right"),
        ("1/13", "right if exact, or rounded to two significant digits"),
        ("0.33 +- 0.01", "anything from 0.32 to 0.34 is right"),
        ("about 12", "anything from 11.5 to 12.5 is right"),
        ("200 ± 5%", "you read the answers that differ. Write both numbers in “200 ± 5%” with a"),
        ("1/4 = 0.4", "you read the answers that differ. The two sides of the equals sign differ"),
    ],
)
def test_the_teacher_is_shown_how_a_key_was_read(key, said):
    teacher = setting_work()
    teacher.submit(".own-questions form", question="How many?", answer=key)
    assert said in teacher.text


@pytest.mark.parametrize(
    ("of_class", "of_teacher", "key", "kept"),
    [
        ("nb", "en", "1,250", "1250"),
        ("nb", "en", "1.125 ± 0.5", "1,125 ± 0,5"),
        ("en", "sv", "1,125", "1.125"),
        ("nb", "en", "C(200,100) / C(200,100)", "C(200,100) / C(200,100)"),
    ],
)
def test_a_key_keeps_its_value_in_a_class_of_another_language(of_class, of_teacher, key, kept):
    teacher = Driver(f"?page=set-work&lang={of_class}")
    teacher.click(Translator(of_class)("Make the class link"))
    teacher = Driver(f"?page=set-work&lang={of_teacher}", storage=teacher.storage)
    teacher.submit(".own-questions form", question="?", answer=key)
    teacher.click(Translator(of_teacher)("Make the link"))
    assert teacher.page.found.work[0].questions[0].answer == kept
