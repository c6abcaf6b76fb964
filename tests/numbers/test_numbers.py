from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import call_odds
from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, LANGUAGES, Translator
from busstur.numbers import read_chance, read_count, read_key, read_number
from busstur.training.tasks import ChanceTask, CountTask, judge
from busstur.ui.kit import words
from busstur.ui.kit.asking import answer_form

SPELLINGS = {
    "3/2": ["1½", "1 ½", "1 1/2", "1¹⁄₂", "1,5", "1.5", "１．５", "\u200e1,50"],
    "-3/2": ["-1½", "−1,5", "– 1.5"],
    "1/3": ["⅓", "33⅓ %", "33 1/3%", "x = 1/3", "Svar: 1/3.", "en av 3"],
    "1492": ["1492", "1 492", "1\xa0492", "1\u202f492", "1,492.0", "1.492,0"],
    "1000000": ["1,000,000", "1.000.000", "1 000 000", "10^6", "10**6", "10⁶"],
    "0.492": ["0,492", "0.492", ",492", "49,2 prosent", "49.2 per cent"],
    "2.31": ["2,31 kr", "kr. 2,31", "2.31kr", "ca. 2,31 kroner", "2,31:-", "10 - 7,69"],
    "16": ["16 försök", "16 FORSØK", "about 16 attempts.", "16,-", "1 / 1/16", "1/(6,25%)"],
    "3/13": ["12/52 = 3/13", "12/52 ≈ 0,23 = 23 %", "P(bildekort) = 12/52", "= 12:52", "12/52="],
    "1/13": ["1 in 13", "1 av 13", "1 på 13", "1 utav 13", "one time in 13", "4 av de 52 kortene"],
    "0.19": ["P(X = 14) = 0,19", "P(X=14)≈19%", "P(X ≤ 2) = 0,19", "p-verdi = 0,19", "p̂ = 0,19"],
    "9": ["E(X) = 9", "µ = 9", "σ ≈ 9", "SD(X) = 9", "9 ulike hender", "9 röda kort", "9 draws"],
    "23/51": ["1-28/51", "1 − 28/51", "(51-28)/51"],
    "1/221": ["4/52*3/51", "4/52 · 3/51", "4/52 × 3/51", "4/52x3/51", "(4/52)(3/51)"],
    "721/4096": ["1 − (15/16)³ ≈ 17,6 %", "1-(15/16)^3"],
    "1/2": ["1/4 : 1/2", "1/4 / 1/2", "2⁻¹", "-2^2 + 4,5"],
    "5/7": ["0,2 / 0,28", "20%/28%"],
    "71040/103776": ["1 − C(45,\xa015) / C(48,\xa015) ≈ 68.5%", "1-c(45,15)/c(48;15)"],
    "1100/21": ["1 100/21"],
    "3": [
        *("√9", "√(48 · 1/4 · 3/4)", "σ = √9 = 3", "sqrt(9)", "math.sqrt(9)", "9**0.5", "9^(1/2)"),
        *(
            "roten av 9",
            "roten ur 9",
            "2√2.25",
            "3 students",
            "3 elever blir mistenkt",
            "3σ",
            "3 SD",
        ),
        *("3 of the pupils", "np.float64(3.0)", "E(X) = np = 3", "svar: 3 stycken", "+3", "±3"),
    ],
    "78": [
        *("7.8e1", "7,8E+01", "7,8 · 10^1", "13 choose 2", "13 velg 2", "13 välj 2", "comb(13,2)"),
        *("math.comb(13, 2)", "perm(13, 2)/factorial(2)", "np.int64(78)", "6(13)", "(6)13"),
    ],
    "0.00012": [
        "1,2·10^-4",
        "1.2e-04",
        "1,2 × 10⁻⁴",
        "1.2*10**(-4)",
        "1,2e-2 %",
        "3/25000 = 1,2·10^-4",
    ],
    "0.0392": ["±3.92%", "± 3,92 %", "+/- 0,0392", "+-3,92%", "1,96√(0,8 · 0,2/400)"],
    "15309/131072": [
        *("C(9,4)(1/4)^4(3/4)^5", "C(9, 4) (1/4)⁴ (3/4)⁵", "126(1/4)^4(3/4)^5", "9C4·0,25⁴·0,75⁵"),
        "C(9,4)(1/4)^4(3/4)^5 (11,7 %)",
    ],
    "6768/270725": ["C(4,2)C(48,2)/C(52,4)", "Fraction(6768, 270725)"],
    "1/4": [
        "0.5(0.5)",
        "1/2 (1/2)",
        "0,5 i andre",
        "0,5 opphøyd i 2",
        "svaret er 25 pst.",
        "(1/2) (1/2)",
        "(50%)(50%)",
        "13/52 (1/4)",
        "0,25 (25 %)",
    ],
    "12/52": ["12/52 (23%)", "12/52(23,1 %)", "12/52 (≈ 0,23)", "23 % (12/52)", "12 av 52 (0,23)"],
}


@pytest.mark.parametrize(
    ("text", "value"), [(text, value) for value, texts in SPELLINGS.items() for text in texts]
)
def test_a_number_reads_the_same_however_it_is_typed(text, value):
    assert {read_number(text, lang).value for lang in LANGUAGES} == {Fraction(value)}


def test_the_language_says_what_a_comma_before_three_digits_is():
    assert read_number("1,492").value == 1492
    assert read_number("1,492/2,652").value == Fraction(1492, 2652)
    assert read_number("1.492").value == Fraction("1.492")
    assert read_number("1,492", "nb").value == read_number("1,492", "sv").value == Fraction("1.492")
    assert read_number("70.588 %", "nb").value == Fraction("0.70588")


@pytest.mark.parametrize(
    ("text", "lang", "cause"),
    [
        ("1.492", "nb", "can mean 1,492 or 1492"),
        ("1 100/221", "sv", "can mean 1100/221 or 1 + 100/221"),
        ("100/3 %", "en", "can mean 100%/3 or 100/(3%)"),
        ("12/52 = 4/13", "en", "sides of the equals sign differ"),
        ("12/52 ≈ 0.25", "en", "sides of the equals sign differ"),
        ("12/52 (25%)", "en", "brackets in “12/52 (25%)” hold another number"),
        ("3 thousand", "en", "“thousand” could change it"),
        ("3 fjerdedeler", "nb", "“fjerdedeler” could change it"),
        ("2,6 miljoner", "sv", "“miljoner” could change it"),
        ("3 eller flere", "nb", "“eller” could change it"),
        ("1e999", "en", "too many digits"),
        ("9^9^9", "en", "too many digits"),
        ("C(99999999, 9999999)", "en", "too many digits"),
        ("99999999!", "en", "too many digits"),
        ("(-1)!", "en", "not a number"),
        ("2.5!", "en", "not a number"),
        ("1+" * 51, "en", "limit is 100"),
    ],
)
def test_a_refusal_names_its_cause(text, lang, cause):
    with pytest.raises(InputError) as refused:
        read_number(text, lang)
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    "text",
    [
        *("", "=", "kr", "half", "1/0", "1 av 0", "0^-1", "√-4", "8^(1/3)", "(1", "1)", "1 +"),
        *("2 thousand", "50 øre", "1 to 12", "1 mot 12", "1/2 of 1/4", "50% of 52", "4 ganger 300"),
        *(
            "1 2",
            "1 3/2",
            "4/52 3/51",
            "3k",
            "2 pi",
            "not 3",
            "over 3",
            "1,2,3",
            "1,49,200",
            "(" * 100,
            "abs(1)",
        ),
    ],
)
def test_what_is_no_number_is_not_guessed_at(text):
    with pytest.raises(InputError, match="is not a number"):
        read_number(text)


@given(st.fractions(-(10**7), 10**7), st.integers(0, 4), st.sampled_from(list(LANGUAGES)))
def test_whatever_we_print_reads_back(value, decimals, lang):
    t, chance = Translator(lang), Fraction(round(value) % 2653, 2652)
    for printed in t.number(value, decimals), t.percent(value, decimals):
        typed = read_number(printed, lang)
        assert abs(typed.value - value) < typed.step * Fraction(501, 1000)
    assert read_chance(words.exact_chance(t, chance), lang).value == chance
    counted = t("{count} of {total}", count=t.number(2652 * chance), total=t.number(2652))
    assert read_number(counted, lang).value == chance


@given(st.text() | st.text("0123456789.,/⁄%½² -*^()=:cxe√±!", max_size=12))
def test_any_text_is_a_number_or_an_input_error(text):
    with suppress(InputError):
        assert isinstance(read_number(text, "nb").value, Fraction)
    with suppress(InputError):
        assert read_key(text, "nb").verdict(text, "sv") in (True, False, None)


@pytest.mark.parametrize(
    "text",
    [
        *("0,72", ".72", "72 %", "72\xa0%", "72", "36/50", "1 440 / 2 000", "1 440/2 000"),
        *("18 UTAV 25", "72 prosent", "36/50*100", "36/50 · 100 = 72 %", "36/50 = 72"),
    ],
)
def test_a_chance_reads_the_same_however_it_is_typed(text):
    assert read_chance(text).value == Fraction(18, 25)


@pytest.mark.parametrize("text", ["50/50", "50-50", "50 : 50", "fifty-fifty", "50/50 sjanse"])
def test_even_odds_are_a_half(text):
    assert read_chance(text).value == Fraction(1, 2)


def test_over_is_a_fraction_in_english_and_a_selection_in_the_nordic_languages():
    assert read_number("13 over 2").value == Fraction(13, 2)
    assert read_number("13 over 2", "nb").value == read_number("13 över 2", "sv").value == 78


def test_the_last_digit_says_how_far_a_number_was_rounded():
    assert read_chance("72,4 %").rounds_from(Fraction(160, 221))
    assert not read_chance("72,0 %").rounds_from(Fraction(160, 221))
    assert not read_chance("18/25").rounds_from(Fraction(160, 221))


@pytest.mark.parametrize("text", ["", "half", "1", "1/0", "1e9", "101", "3/2", "-0,1", "9" * 5000])
def test_what_is_no_chance_is_refused(text):
    with pytest.raises(InputError):
        read_chance(text)


@pytest.mark.parametrize("text", ["28 cards", "7*4", "7 · 4 = 28", "56/2", "28 av 28", "28 in 51"])
def test_a_count_may_be_worked_out(text):
    assert read_count(text) == 28


def test_the_course_reads_answers_in_the_players_language():
    odds = call_odds("higher-lower", "9h")
    assert judge(ChanceTask(odds, "lower"), "54,902 %", "nb").right
    assert judge(ChanceTask(odds, "lower"), "1 - 23/51").right
    assert judge(CountTask(odds, "lower"), "7 × 4 kort", "sv").right


def test_a_drill_takes_the_forms_that_an_exercise_does():
    odds = call_odds("higher-lower", "9h")
    for typed in "28 av 51", "2.8e1", "27.999999999999996", "28 winning cards":
        assert judge(CountTask(odds, "lower"), typed).right
    assert judge(ChanceTask(odds, "lower"), "50/50").right
    assert not judge(ChanceTask(odds, "lower"), "49%").right


def test_the_box_for_a_chance_asks_for_a_keyboard_with_percent_and_slash():
    task = ChanceTask(call_odds("higher-lower", "9h"), "lower")
    assert 'inputmode="text"' in str(answer_form(ENGLISH, task, {}, "1"))


@pytest.mark.parametrize(
    "typed", ["one in three", "1 out of fifty-two", "ein av tre", "en av tretten", "1 på tjugo"]
)
def test_a_whole_in_words_is_refused_and_not_taken_for_a_unit(typed):
    with pytest.raises(InputError, match="digits"):
        read_number(typed)
