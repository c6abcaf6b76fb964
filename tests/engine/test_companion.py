import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import DECK, Companion, InputError, house_rules, read_cards
from busstur.coach.advice import odds_of
from busstur.engine import Ask, events
from busstur.engine.moves import CALL_MOVES
from tests.engine.test_properties import RULE_SETS, tables

TURNED = events.Called | events.Redrawn | events.PyramidTurned | events.Climbed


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


def enter(count, turn, move, happened, tell_calls):
    """What a table with real cards would enter of one move in the engine's game."""
    offer = count.position.choice
    is_told = turn.kind != "vote" and len(turn.moves) > 1
    if is_told and offer and (offer.seat, offer.kind) == (turn.seat, turn.kind):
        count = count.play(move)
    calls = [e for e in happened if isinstance(e, events.Called) and e.phase != "driver"]
    if calls and tell_calls:
        count = count.play(CALL_MOVES[calls[0].call])
    for event in happened:
        if isinstance(event, events.DriverChosen) and count.position.choice:
            assert event.seat in count.position.due
            count = count.play(f"vote {event.seat}")
        elif isinstance(event, TURNED) and getattr(event, "phase", "") != "driver":
            count = count.deal(event.card)
            if event in calls and event.outcome != "win" and not tell_calls:
                count = count.miss()
    return count


@pytest.mark.parametrize("tell_calls", [True, False])
def test_it_follows_the_engine_card_by_card(tell_calls):
    for game, rng in tables(20, seed=tell_calls):
        count = Companion(game.rules, len(game.players))
        for _ in range(2):
            riding = 0
            while (turn := game.turn) and riding < 25:
                riding += game.can_stop
                if isinstance(turn, Ask) and turn.phase != "driver":
                    assert (count.turn, count.scores) == (turn, game.scores)
                    assert count.position.view.rides == game.view().rides
                move = pick_move(game, rng)
                count = enter(count, turn, move, game.play(move), tell_calls)
            assert count.totals == game.totals
            assert (count.position.view.phase == "over") == game.is_over
            assert Companion.from_json(count.to_json()) == count
            if len(game.players) > 3 or not count.round_counts:
                break
            if game.turn:
                game.stop()
            game.next_round()
            count = count.reshuffle()


def pick_move(game, rng):
    """At random, but with few claims, and with gifts whole where one player must get them."""
    moves = game.turn.moves
    lone_neighbour = game.turn.kind == "give" and len(game.players) == 2
    passes = game.turn.kind == "claim" and rng.random() < 0.9
    return moves[-1] if lone_neighbour or passes else rng.choice(moves)


def test_ten_players_start_the_bus_on_all_52_cards():
    count = Companion(players=10).deal(DECK[:40])
    assert (count.turn.phase, count.seen) == ("bus", ())
    assert count.play("pass").position.due == tuple(range(10))


def test_a_discard_stock_is_gathered_before_it_runs_out():
    count = Companion(house_rules(game="ride", restart="discard"))
    for card in DECK[:46]:
        count = count.deal(card).miss()
    assert len(count.seen) == 46
    assert count.deal(DECK[46]).miss().seen == ()


def test_a_kept_row_is_remembered():
    count = Companion(house_rules(game="ride", restart="keep")).deal("2h 9s").miss()
    assert (repr(count.turn.known), repr(count.seen)) == ("2♥", "2♥")
    with pytest.raises(InputError, match="has 2♥ in this place"):
        count.deal("3h")


def test_a_row_of_six_takes_no_seventh_card():
    count = Companion().start_bus().deal("2h 9h 5h 6h 7h 8h")
    with pytest.raises(InputError, match="round is over"):
        count.deal("Ks")
    assert (count.miss().turn.question, count.miss().scores[0].bus) == ("colour", 1)


def test_the_rules_can_change_after_a_reshuffle():
    count = Companion().start_bus().deal("5h").miss().deal("5h")
    discard = house_rules(restart="discard")
    with pytest.raises(InputError, match="Reshuffle first"):
        count.changed(discard, 1)
    changed = count.reshuffle().changed(discard, 3)
    assert (changed.turn.seat, changed.totals[0].bus, changed.undo()) == (1, 1, count)


def test_an_impossible_table_is_refused_with_the_reason():
    with pytest.raises(InputError, match="room for 9 players"):
        Companion(house_rules("swedish"), 10)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers())
def test_any_entries_under_any_rules_give_a_count_or_an_input_error(seed):
    rng, count = random.Random(seed), Companion()
    steps = [
        lambda: count.deal(rng.sample(DECK, 3)),
        lambda: count.deal(rng.choice(DECK)).miss(),
        lambda: count.see([card for card in rng.sample(DECK, 12) if card not in count.seen]),
        lambda: count.changed(rng.choice(RULE_SETS), rng.randint(1, 13)),
        lambda: count.play(rng.choice(turn.moves) if turn else "pass"),
    ] * 4 + [lambda: count.start_bus(), lambda: count.undo()]
    for _ in range(40):
        turn = count.position.choice or count.turn
        with suppress(InputError):
            count = rng.choice(steps)()
        view = count.position.view
        assert 0 <= view.stock <= view.unseen.bit_count()
