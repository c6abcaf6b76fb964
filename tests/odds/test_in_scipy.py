"""The lines that `Odds.in_scipy` writes, run and held against the fractions."""

import random
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from busstur import DECK, call_odds, house_rules
from busstur.cards import DECKS, Deck, card_set
from busstur.rules.questions import ACE_RULES, TIE_RULES, Question
from tests.marks import needs_a_system


def chances_by(source):
    pytest.importorskip("scipy")
    names = {}
    exec(source, names)
    return names["chances"]


def assert_agrees(odds):
    exact = {call: float(each.win) for call, each in odds.calls.items()}
    assert chances_by(odds.in_scipy()) == pytest.approx(exact, abs=1e-12), odds.in_scipy()


@pytest.mark.parametrize("question", Question)
def test_scipy_agrees_under_every_deck_ace_and_tie_rule(question):
    rng = random.Random(question)
    picked = Deck(card_set(rng.sample(DECK, 30)), is_own=True)
    for deck, ace, ties in product((*DECKS.values(), picked), ACE_RULES, TIE_RULES):
        rules = replace(house_rules(ace=ace, ties=ties), deck=deck)
        for left in (None, rng.randint(1, 25)):
            cards = rng.sample(rules.deck.cards, len(rules.deck))
            held = question.compares + rng.randint(0, 2)
            seen = cards[held:-left] if left else ()
            lang = rng.choice(["en", "nb", "sv"])
            assert_agrees(call_odds(question, cards[:held], seen, rules=rules, lang=lang))


@pytest.mark.parametrize("ties", TIE_RULES)
@pytest.mark.parametrize("question", ["higher-lower", "inside-outside"])
def test_a_pair_and_a_deck_with_only_ties_left(question, ties):
    assert_agrees(call_odds(question, "7h 7s", ties=ties))
    others = [card for card in DECK if card.rank != 7]
    assert_agrees(call_odds(question, "7h 7s", others, ties=ties))


def test_the_lines_count_so_a_reader_can_change_the_hand():
    source = call_odds("inside-outside", "4h Qs", "7c 9d").in_scipy()
    assert "busstur" not in source
    assert chances_by(source)["inside"] == pytest.approx(26 / 48)
    assert chances_by(source.replace("Q♠", "6♠"))["inside"] == pytest.approx(4 / 48)


@needs_a_system
def test_writing_the_lines_loads_no_scipy():
    code = (
        "import busstur, sys; busstur.call_odds('suit').in_scipy(); print('scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
