from fractions import Fraction

import pytest

from busstur import DECK, Companion, InputError, house_rules, read_cards
from busstur.coach.advice import odds_of


def test_it_keeps_the_count_and_gives_the_next_odds():
    companion = Companion().see("Ah Kh").deal("spar 6", lang="nb")
    assert odds_of(companion.turn, companion.rules)["higher"].win == Fraction(30, 49)


@pytest.mark.parametrize(
    ("rules", "seat", "hand"), [("norwegian", 0, "2h 3h 4h"), ("swedish", 1, "3h")]
)
def test_cards_go_round_in_the_rule_sets_order(rules, seat, hand):
    turn = Companion(house_rules(rules), 2).deal("2h 3h 4h").turn
    assert (turn.seat, turn.hand) == (seat, read_cards(hand))


def test_a_redrawn_tie_stays_in_the_deck():
    companion = Companion(house_rules("swedish")).deal("7h").deal("7s")
    assert (companion.turn.question, companion.seen) == ("higher-lower", read_cards("7h"))


@pytest.mark.parametrize(("restart", "seen"), [("redeal", "2h"), ("discard", "2h 3h")])
def test_a_miss_on_the_bus_follows_the_restart_rule(restart, seen):
    companion = Companion(house_rules(restart=restart)).deal("2h").start_bus().deal("3h")
    assert companion.start_bus().seen == read_cards(seen)


def test_a_reshuffle_clears_the_count_and_can_be_undone():
    companion = Companion().deal("2h 3h")
    assert companion.reshuffle().seen == ()
    assert companion.reshuffle().undo() == companion
    assert Companion().undo() == Companion()


def test_a_card_that_is_out_is_refused():
    with pytest.raises(InputError, match="already out"):
        Companion().deal("2h").see("2h")


def test_an_empty_deck_has_no_next_question():
    assert Companion().see(" ".join(map(repr, DECK))).turn is None
