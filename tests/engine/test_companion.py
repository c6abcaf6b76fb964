import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import DECK, Companion, Game, InputError, house_rules, read_cards
from busstur.cards import cards_in
from busstur.coach.advice import odds_of
from busstur.engine import Ask, events
from busstur.engine.moves import CALL_MOVES
from busstur.rules.table import table_sizes
from tests.rule_sets import drawn_rules, rule_sets

TURNED = events.Called | events.Redrawn | events.PyramidTurned | events.Climbed | events.LineTurned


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


def enter(count, game, happened, tell_calls):
    """What a table with real cards would enter of what happened in the engine's game."""
    for event in happened:
        match event:
            case events.Called(phase="driver"):
                pass
            case events.Called(call=call, card=card) if tell_calls:
                count = count.play(CALL_MOVES[call]).deal(card)
            case events.Called(outcome="miss" | "tie", card=card):
                count = count.deal(card).miss()
            case events.Laid(card=card) if count.position.showing:
                count = count.deal(card)
            case events.Answered(bluff=True) if count.position.showing:
                count = count.play("pass")
            case events.Revealed(cards=cards):
                count = count.deal(cards)
            case events.DriverChosen(seat=seat):
                count = name_driver(count, game, seat)
            case _ if isinstance(event, TURNED):
                count = count.deal(event.card)
    return count


def name_driver(count, game, seat):
    if not game.rules.questions.asked:
        shown = [card for hand in game.view().hands for card in hand]
        count = count.see([card for card in shown if card not in count.seen])
    if not count.position.choice:
        return count
    assert seat in count.position.due
    return count.play(f"vote {seat}")


def follow(game, rng, tell_calls):
    count = Companion(game.rules, len(game.players))
    for _ in range(2):
        count, riding = enter(count, game, game.events, tell_calls), 0
        while (turn := game.turn) and riding < 25:
            riding += game.can_stop
            if isinstance(turn, Ask) and turn.phase != "driver":
                assert (count.turn, count.scores) == (turn, game.scores)
            if game.phase == "bus" or (turn.kind in ("lay", "claim") and count.position.choice):
                mine, theirs = count.position.view, game.view()
                if mine.phase == theirs.phase:
                    assert (mine.unseen, mine.stock) == (theirs.unseen, theirs.stock)
                    assert turn.kind == "climb" or mine.rides == theirs.rides
            move, offer = pick_move(game, rng), count.position.choice
            if turn.kind != "vote" and offer and offer[:2] == (turn.seat, turn.kind):
                count = count.play(move)
            count = enter(count, game, game.play(move), tell_calls)
        assert count.totals == game.totals
        assert (count.position.view.phase == "over") == game.is_over
        assert Companion.from_json(count.to_json()) == count
        if len(game.players) > 2 or not count.round_counts:
            return
        if game.turn:
            game.stop()
        assert count.points == sum(game.prizes)
        game.next_round()
        count = count.reshuffle()


@pytest.mark.parametrize(
    ("fixed", "examples"), [({}, 20), ({"game": "full", "questions": []}, 6)], ids=["any", "dealt"]
)
def test_it_follows_the_engine_card_by_card(fixed, examples):
    @settings(max_examples=examples, derandomize=True, deadline=None)
    @given(rule_sets(**fixed), st.integers(0, 2**32), st.booleans())
    def follows(rules, seed, tell_calls):
        rng = random.Random(seed)
        follow(Game(rules, rng.choice(table_sizes(rules)[:3]), seed=seed), rng, tell_calls)

    follows()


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


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers())
def test_any_entries_under_any_rules_give_a_count_or_an_input_error(seed):
    rng = random.Random(seed)
    count = Companion(drawn_rules(rng))
    deck = count.rules.deck.cards
    steps = [
        lambda: count.deal(rng.sample(deck, 3)),
        lambda: count.deal(rng.choice(cards_in(count.position.possible) or DECK)).miss(),
        lambda: count.see([card for card in rng.sample(deck, 12) if card not in count.seen]),
        lambda: count.play(rng.choice(turn.moves) if turn else "pass"),
    ] * 4 + [
        lambda: count.start_bus(),
        lambda: count.undo(),
        lambda: count.changed(rng.choice([count.rules, drawn_rules(rng)]), rng.randint(1, 4)),
    ]
    for _ in range(40):
        turn = count.position.choice or count.turn
        with suppress(InputError):
            count = rng.choice(steps)()
        view = count.position.view
        assert 0 <= view.stock <= view.unseen.bit_count()


@pytest.mark.parametrize("step", [Companion.deal, Companion.see])
def test_a_card_that_the_deck_lacks_is_refused_by_name(step):
    with pytest.raises(InputError, match="deck of 32 cards has no 6♠"):
        step(Companion(house_rules("german")), "7h 6s")


def dealt_face_down(pyramid, players=3):
    options = {"questions": [], "deal": 2, "rows": 3, "tie_break": "highest-card"}
    return Companion(house_rules(pyramid=pyramid, **options), players)


def test_any_hand_that_was_dealt_face_down_may_lay_a_card_of_the_rank():
    count = dealt_face_down("lay").deal("9s")
    assert (count.position.due, count.seen) == ((0, 1, 2), read_cards("9s"))
    count = count.play("pass").play("lay")
    with pytest.raises(InputError, match="8♥ cannot be laid on 9♠"):
        count.deal("8h")
    view = count.deal("9h").position.view
    assert (view.laid, [len(hand) for hand in view.hands]) == (read_cards("9h"), [2, 1, 2])


def test_nobody_can_lay_a_rank_whose_cards_are_all_out():
    assert dealt_face_down("lay").deal("9s 9h 9d 9c").position.choice is None


def test_the_table_tells_whether_a_claim_from_an_unknown_hand_was_true():
    count = dealt_face_down("bluff").deal("9s").play("claim 1").play("challenge")
    assert [score.total for score in count.deal("9h").scores] == [0, 2, 0]
    assert [score.total for score in count.play("pass").scores] == [2, 0, 0]


def test_unknown_hands_are_neither_counted_nor_shown_nor_compared():
    count = dealt_face_down("lay").deal("9s").play("lay").deal("9h").deal("Ks Kh Kd Kc Qs")
    position = count.play("pass").play("pass").play("pass").position
    assert (position.choice.kind, position.due, len(count.seen)) == ("vote", (1, 2), 7)
    assert position.view.hands == ((None,), (None, None), (None, None))
    assert position.view.dealt == (read_cards("9h"), (), ())


def test_piles_lie_face_down_until_entered_and_are_shuffled_when_the_stock_is_empty():
    count = Companion(house_rules(game="ride", bus="piles", length=3, deck=32))
    deck = count.rules.deck.cards
    assert count.deal(deck[0]).position.view.rides[0].rows == ((deck[0], None, None),)
    count = count.deal(deck[:3])
    for card in deck[3:]:
        count = count.deal(card).miss()
    assert (count.seen, count.scores[0].bus) == ((deck[1], deck[2], deck[-1]), 29)


def test_a_kept_rows_free_card_is_remembered():
    count = Companion(house_rules("german", game="ride", restart="keep")).deal("9h 7s").miss()
    with pytest.raises(InputError, match="has 9♥ in this place"):
        count.deal("8h")
    assert count.deal("9h").turn.hand == read_cards("9h")


def test_a_card_seen_on_the_side_is_no_part_of_the_line():
    count = Companion(house_rules(game="ride", bus="line")).see("Ah").deal("Qs")
    assert (count.scores[0].bus, len(count.position.view.rides[0].rows[0])) == (2, 12)


@pytest.mark.parametrize("named_first", [True, False])
def test_all_the_cards_can_be_gathered_for_a_norwegian_ride(named_first):
    count = Companion(players=2).play("black").deal("2h 3h 4h 5h 6h 7h 8h 9h")
    count = count.play("vote 0").gather() if named_first else count.gather().play("vote 0")
    assert (count.round, count.turn.seat, count.turn.phase, count.seen) == (1, 0, "bus", ())
    assert count.scores[0].own >= 1
    count = count.deal("2h")
    assert odds_of(count.turn, count.rules)["higher"].win == Fraction(48, 51)
    assert Companion.from_json(count.to_json()) == count


@pytest.mark.parametrize("restart", ["redeal", "keep", "discard"])
def test_the_cards_can_be_gathered_between_attempts_and_not_in_one(restart):
    count = Companion(house_rules(restart=restart)).deal("2h").start_bus().deal("5c")
    with pytest.raises(InputError, match="only before"):
        count.gather()
    count = count.play("lower").deal("9c").gather()
    assert (count.known, count.seen, count.scores[0].bus) == (None, (), 1)
    for card in DECK:
        assert count.deal(card).seen == (card,)
    assert repr(count.deal("2h 5c 3c 9c").seen) == "2♥ 3♣ 5♣ 9♣"
