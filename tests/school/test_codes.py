from contextlib import suppress
from fractions import Fraction
from itertools import product
from string import ascii_uppercase, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.errors import InputError
from busstur.rules import NORWEGIAN, SWEDISH, house_rules
from busstur.rules.questions import ACE_RULES, TIE_RULES
from busstur.school.codes import (
    CLASS_PRESETS,
    new_class_code,
    read_class_code,
    read_result_code,
    result_code,
    rules_of,
)
from busstur.school.experiment import GroupExperiment, exact_share
from busstur.school.scores import TrialCount

CLASS = "RRNGBJ"
rights = st.integers(0, 20)


def slips(code, signs):
    """Every code with one sign wrong, missing or doubled, or with two neighbours swapped."""
    found = set()
    for place, sign in enumerate(code):
        before, after = code[:place], code[place + 1 :]
        found |= {before + other + after for other in (*signs, "", sign * 2)}
        found.add(before + after[:1] + sign + after[1:])
    return found - {code}


@given(st.integers(0, 2**53), rights, rights)
def test_a_result_code_holds_its_scores_and_shows_every_slip(serial, guessed, counted):
    code = result_code(CLASS, serial, guessed, counted)
    for typed in code, code.replace(" ", ""), f" {code.replace(' ', '-')} ":
        assert read_result_code(CLASS, typed) == (code, guessed, counted)
    for typed in slips(code.replace(" ", ""), digits):
        with pytest.raises(InputError):
            read_result_code(CLASS, typed)


def test_codes_that_are_in_use_keep_their_meaning():
    assert read_result_code(CLASS, "985042718") == ("985 042 718", 13, 16)
    assert rules_of(CLASS) == NORWEGIAN
    with pytest.raises(InputError, match="another class"):
        read_result_code("GTSWBD", "985042718")


@pytest.mark.parametrize(
    ("preset", "ace", "ties"), list(product(CLASS_PRESETS, ACE_RULES, TIE_RULES[:4]))
)
def test_a_class_code_holds_the_rules_and_shows_every_slip(preset, ace, ties):
    rules = house_rules(preset, ace=ace, ties=ties)
    code = new_class_code(rules)
    assert rules_of(read_class_code(f" {code[:3].lower()}-{code[3:]}")) == rules
    for typed in slips(code, ascii_uppercase):
        with pytest.raises(InputError):
            read_class_code(typed)


@given(st.text(max_size=12) | st.text("0123456789 ٣²BCDRßﬆ", max_size=12))
def test_any_text_is_a_code_or_a_message(typed):
    with suppress(InputError):
        assert len(read_class_code(typed)) == 6
    with suppress(InputError):
        assert max(read_result_code(CLASS, typed)[1:]) <= 20


def played(code, seed):
    experiment = GroupExperiment(code, seed)
    while not experiment.finished:
        call = "higher" if experiment.strategy == "guess" else experiment.odds.best[0]
        experiment, _ = experiment.play(call)
    return experiment


@pytest.mark.parametrize(
    ("rules", "chances"),
    [
        (NORWEGIAN, {"guess": Fraction(8, 17), "counting": Fraction(160, 221)}),
        (SWEDISH, {"guess": Fraction(1, 2), "counting": Fraction(10, 13)}),
    ],
)
def test_groups_get_their_own_deals_and_close_in_on_the_exact_value(rules, chances):
    groups = [played(new_class_code(rules), seed) for seed in range(200)]
    assert len({group.hits for group in groups}) == len(groups)
    for strategy, chance in chances.items():
        assert exact_share(strategy, rules) == chance
        pooled = sum((group.score(strategy) for group in groups), TrialCount())
        assert pooled.right / 4000 == pytest.approx(float(chance), abs=0.02)
