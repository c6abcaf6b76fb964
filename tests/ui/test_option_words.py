import random
from contextlib import suppress

import pytest

from busstur import InputError, house_rules
from busstur.base.i18n import ENGLISH, LANGUAGES, Translator
from busstur.rules import PRESETS
from busstur.ui.kit.option_words import rules_summary, table_sentence
from busstur.ui.kit.rule_parts import LABELS, played_options
from tests.rule_sets import drawn_options, drawn_rules


def test_rules_that_play_differently_have_different_summaries():
    rng, tables, varied = random.Random(1), {}, set()
    for base in [*PRESETS.values(), *(drawn_rules(rng) for _ in range(25))]:
        for option, value in drawn_options(rng).items():
            with suppress(InputError):
                rules = house_rules(base, **{option: value})
                played = rules.preset, played_options(rules)
                for language in LANGUAGES:
                    summary = rules_summary(Translator(language), rules)
                    assert tables.setdefault((language, summary), played) == played
                varied.add(option)
    assert varied >= LABELS.keys() - {"prizes"}


@pytest.mark.parametrize(
    ("preset", "options", "summary"),
    [
        ("german", {}, "German Busfahrer"),
        ("swedish", {"bus": "line", "deck": 36}, "Swedish Bussen · 36 cards · Line bus"),
        ("norwegian", {"game": "ladder", "prizes": "1 2 3 9"}, "Ladder · Prizes 1, 2, 3, 9"),
        ("norwegian", {"game": "ride", "ties": "snap", "length": 2}, "Bus ride only · Row of 2"),
    ],
)
def test_a_summary_names_only_what_is_played_and_unusual(preset, options, summary):
    assert rules_summary(ENGLISH, house_rules(preset, **options)) == summary


def test_the_sentence_tells_the_course_of_play():
    assert table_sentence(ENGLISH, house_rules("german", questions=[], deal=5)) == (
        "Everyone gets 5 cards, and then lays cards on a pyramid of 4 rows. Whoever has the most "
        "cards left rides the bus: “Higher or lower?” 5 times in a row without a miss. "
        "The deck has 32 cards: every card from 2 to 6 is taken out."
    )
