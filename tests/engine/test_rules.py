"""One test for each of the common and the Norwegian rules."""

import pytest

from busstur import DECK, Game, InputError, Player, house_rules, play_bots, read_card, read_cards
from busstur.engine import Score
from tests.engine.tables import (
    RIGHT,
    asked,
    happened,
    level_three,
    moves,
    play,
    play_until,
    ride,
    row,
    scripted,
)

# Common ground


def test_the_deck_has_52_cards_and_no_jokers():
    assert len(set(Game().deck)) == Game().view().stock == 52


@pytest.mark.parametrize(("ace", "outcome"), [("high", "win"), ("low", "miss")])
def test_ace_is_high_or_low(ace, outcome):
    assert play(Game(top="Ks Ah", ace=ace), "red").play("higher")[0].outcome == outcome


@pytest.mark.parametrize(
    ("card", "call"), [("2h", "red"), ("2d", "red"), ("2c", "black"), ("2s", "black")]
)
def test_hearts_and_diamonds_are_red(card, call):
    assert Game(top=card).play(call)[0].outcome == "win"


def test_the_dealer_holds_no_hand_and_never_drives():
    game = play_until(Game(players=3, seed=1), "bus")
    assert [len(hand) for hand in game.view().hands] == [4, 4, 4]
    assert game.drivers[0] in range(3)


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (1, {}, "at least two players"),
        (0, {"game": "pub"}, "at least one player"),
        (14, {}, "room for 13 players"),
        (10**12, {}, "room for 13 players"),
        (10, {"pyramid": "bluff"}, "room for 9 players"),
        (7, {"pyramid": "lay", "rows": 7}, "room for 6 players"),
        (9, {"deck": 32}, "room for 8 players"),
        (8, {"rules": "german"}, "room for 7 players"),
        (18, {"questions": "colour, higher-lower, suit"}, "room for 17 players"),
        (4, {"rules": "swedish", "questions": [], "deal": 10}, "room for 3 players"),
        (2, {"game": "ladder"}, "for one player"),
        (1, {"game": "ride", "drivers": 2}, "needs two players"),
        (2, {"deck": "2h 3h 4h"}, "needs 8 cards"),
        (2, {"driver": "most-cards"}, "needs a pyramid"),
        (2, {"length": 2}, "from 3 to 10"),
        (2, {"length": 11}, "from 3 to 10"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(players, options, reason):
    with pytest.raises(InputError, match=reason):
        Game(players=players, **options)


@pytest.mark.parametrize("kind", ["pub", "ride"])
def test_one_player_is_enough_for_a_lone_ride_and_the_pub_game(kind):
    game = Game(players=[Player(bot="basic")], game=kind, seed=1)
    play_bots(game)
    assert game.is_over


def test_a_table_may_name_its_own_penalty():
    assert Game(penalty_name="push-ups").view().rules.penalty_name == "push-ups"


@pytest.mark.parametrize("top", ["4s 9s 6s", "9s 4s 6s"])
def test_inside_outside_takes_the_two_cards_in_either_order(top):
    game = play(Game(players=1, game="pub", top=top), "red", "higher")
    assert game.play("inside")[0].outcome == "win"


@pytest.mark.parametrize("pair", ["7s 7c", "7s 8c"])
def test_inside_is_legal_after_a_pair_or_neighbours_and_cannot_win(pair):
    for card in set(DECK) - set(read_cards(pair)):
        game = play(Game(top=[pair, card]), "red", "lower")
        assert game.play("inside")[0].outcome != "win"


@pytest.mark.parametrize(
    ("ties", "own", "dealer"), [("double", 4, 0), ("single", 2, 0), ("snap", 2, 2)]
)
def test_a_tie_costs_double_or_single_or_snap(ties, own, dealer):
    game = play(Game(top="7h 7s", ties=ties), "red", "give 1", "higher")
    assert (game.scores[0].own, game.view().dealer_penalties, game.dealer_total) == (
        own,
        dealer,
        dealer,
    )


def test_redraw_shuffles_the_tie_back_and_draws_for_the_same_call():
    game = Game(ties="redraw", shuffle=scripted("7h 7s", "7c", "9d"))
    play(game, "red", "give 1", "higher")
    assert [event.card for event in happened(game, "Redrawn")] == list(read_cards("7s 7c"))
    assert game.view(0).hand == read_cards("7h 9d")
    assert (game.scores[0].own, game.view().stock) == (0, 50)


def test_redraw_is_a_plain_miss_when_only_tying_cards_are_left():
    game = Game(players=1, game="pub", ties="redraw", deck="7h 7s 7c 7d")
    assert play(game, "red", "higher").scores[0].own == 2


def test_a_player_keeps_the_card_after_a_right_call_and_a_miss_alike():
    game = play(Game(top="7h 2s"), "red", "give 1", "higher")
    assert game.view().hands[0] == read_cards("7h 2s")


# Norwegian Busstur


def test_norwegian_each_player_answers_all_four_before_the_next():
    game = play_until(Game(seed=1), "bus")
    four = ["colour", "higher-lower", "inside-outside", "suit"]
    assert asked(game)[:8] == [(seat, question) for seat in (0, 1) for question in four]


def test_norwegian_a_miss_takes_the_stakes_1_2_3_4():
    game = play(Game(top="5h 9h 7h 2s"), "black", "lower", "outside", "clubs")
    assert [event.penalty for event in happened(game, "Called")] == [1, 2, 3, 4]


def test_norwegian_a_right_call_hands_out_the_stake_split_as_the_player_likes():
    game = play(Game(players=3, top="5s 9h"), "red", "higher")
    assert moves(game) == ["give 1 1", "give 1 2", "give 2 1", "give 2 2"]
    assert play(game, "give 2", "give 1").scores == (Score(1), Score(0, 1), Score(0, 1))


def test_norwegian_cards_stay_face_up_so_later_seats_have_more_to_count():
    game = play(Game(top="5h 9h 7h 2s"), "black", "lower", "outside", "clubs")
    assert game.view(1).hands[0] == read_cards("5h 9h 7h 2s")
    assert game.turn.unseen.bit_count() == 48


def test_the_driver_took_the_most_penalties_own_and_received_together():
    game = Game(top="5h 9h 7h 2s 5d 9d 7d 3s")
    play(game, "black", "higher", "give 1 2", "inside", "give 1 3", "spades", "give 1 4")
    play(game, "red", "give 0", "higher", "give 0 2", "inside", "give 0 3", "spades", "give 0 4")
    assert (game.scores, game.drivers) == ((Score(1, 10), Score(0, 9)), (0,))


def test_level_players_call_red_or_black_and_those_who_miss_stay_in():
    game = play(level_three("2h 3c 4c", "5c 6h"), "red", "red", "red", "red", "red")
    assert [event.seats for event in happened(game, "Level")] == [(0, 1, 2), (1, 2)]
    assert game.drivers == (1,)


def test_red_or_black_is_repeated_if_all_or_none_miss():
    game = play(level_three("2h 3h 4h", "2c 3c 4c"), *["red"] * 6)
    assert [event.seats for event in happened(game, "Level")] == [(0, 1, 2)] * 3


def test_a_tie_break_draws_from_a_fresh_deck_and_leaves_the_games_cards_alone():
    game = level_three("5h 9h 2s")
    before = game.view()
    play(game, "red", "red", "red")
    assert (game.view().hands, game.view().unseen) == (before.hands, before.unseen)
    assert game.scores == before.scores


def test_the_driver_may_be_picked_by_vote():
    game = play(level_three(driver="vote"), "vote 2", "vote 2", "vote 0")
    assert game.drivers == (2,)


def test_a_level_vote_goes_to_the_tie_break():
    game = play(level_three(driver="vote"), "vote 1", "vote 2", "vote 0")
    assert (game.phase, game.turn.question) == ("driver", "colour")


def test_most_cards_is_the_default_with_a_pyramid():
    assert house_rules(pyramid="bluff").driver.pick == "most-cards"


def test_the_bus_is_a_face_down_row_of_six_from_what_is_left():
    view = play_until(Game(players=8, seed=1), "bus").view()
    assert (view.rides[0].rows, view.stock) == (((None,) * 6,), 14)


@pytest.mark.parametrize(
    ("players", "options"), [(9, {}), (2, {"growing": True}), (2, {"drivers": 2})]
)
def test_all_52_are_gathered_below_20_cards_and_for_the_growing_bus_and_bus_for_two(
    players, options
):
    view = play_until(Game(players=players, seed=1, **options), "bus").view()
    assert (view.unseen.bit_count(), view.hands[0]) == (52, ())


def test_the_four_questions_cycle_along_the_row_and_a_whole_row_ends_the_ride():
    game = play(ride("5h 9h 7h 2s Kc Qc"), *RIGHT, "black", "lower")
    assert [question for _, question in asked(game)][4:] == ["colour", "higher-lower"]
    assert happened(game, "RideEnded") == [(0, "finished", 1, 0)]
    assert game.is_over


@pytest.mark.parametrize("second", ["2s", "5s"])
@pytest.mark.parametrize("ties", ["double", "single", "snap", "redraw"])
def test_a_miss_or_tie_on_the_bus_costs_one_and_sends_the_driver_to_card_1(ties, second):
    game = play(ride(f"5h {second}", ties=ties), "red", "higher")
    assert (game.scores[0].bus, game.view().rides[0].place, game.dealer_total) == (1, 0, 0)


def test_the_table_can_always_stop_a_ride():
    game = play(ride("5h"), "black")
    game.stop()
    assert happened(game, "RideEnded") == [(0, "stopped", 1, 1)]
    assert game.is_over


def test_redeal_shuffles_the_whole_row_back():
    game = play(ride("5h 2s 3s 4s 6s 7s", "7s 5h Ah Ad Ac As"), "red", "higher")
    assert row(game) == list(read_cards("7s 5h Ah Ad Ac As"))
    assert game.turn.unseen.bit_count() == 52


def test_keep_replaces_only_the_missed_card_and_turns_the_others_face_down():
    game = play(ride("5h 2s 3s 4s 6s 7s", "Kd", restart="keep"), "red", "higher")
    assert row(game) == list(read_cards("5h Kd 3s 4s 6s 7s"))
    assert game.view().rides[0].rows == ((None,) * 6,)
    assert (game.turn.known, game.turn.unseen.bit_count()) == (read_card("5h"), 51)


def test_keep_deals_anew_after_50_misses_running_at_one_place():
    game = ride("5h 2s", restart="keep")
    for _ in range(50):
        play(game, "red", "higher" if row(game)[1].rank < 5 else "lower")
    assert [event.anew for event in happened(game, "Restarted")] == [False] * 49 + [True]
    assert (game.turn.known, game.turn.unseen.bit_count()) == (None, 52)


def test_discard_puts_the_turned_cards_aside_and_fills_from_the_stock():
    game = play(ride("5h 2s 3s 4s 6s 7s Kd Qd", restart="discard"), "red", "higher")
    assert row(game) == list(read_cards("Kd Qd 3s 4s 6s 7s"))
    assert (game.view().discards, game.turn.unseen.bit_count()) == (read_cards("5h 2s"), 50)


def test_discard_gathers_the_rides_cards_when_the_stock_cannot_fill_the_gaps():
    game = Game(players=1, game="ride", restart="discard", deck="2s 3s 4s 5s 6s 7s 8s")
    assert play(game, "red").view().stock == 0
    view = play(game, "red").view()
    assert (view.stock, view.discards, view.unseen.bit_count()) == (1, (), 7)


def test_a_new_round_moves_the_first_seat_clockwise_and_nobody_sits_out():
    game = Game(players=[Player(bot="basic")] * 3, seed=1)
    play_bots(game)
    first = game.scores
    game.next_round()
    play_bots(game)
    assert [seat for seat, _ in asked(game)][:12:4] == [1, 2, 0]
    assert [s.total for s in game.totals] == [
        a.total + b.total for a, b in zip(first, game.scores, strict=True)
    ]
