"""One test for each rule of the two games."""

import pytest

from busstur import DECK, Game, InputError, Player, house_rules, play_bots, read_card, read_cards
from busstur.coach.bots import bot_calls
from busstur.engine import Score
from tests.engine.tables import RIGHT, happened, play, play_until, pyramid_game, ride, scripted

HANDS = ["2h 2d 5c 9s", "3h 4d 6c Ks"]


def moves(game):
    return [str(move) for move in game.legal_moves]


def row(game, driver=0):
    return game._state.rides[driver].cards


def asked(game):
    return [(event.seat, event.question) for event in happened(game, "Called")]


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
        (0, {"game": "pub"}, "from 1 to 13"),
        (14, {}, "from 1 to 13"),
        (10**12, {}, "from 1 to 13"),
        (10, {"pyramid": "bluff"}, "room for 9 players"),
        (7, {"pyramid": "lay", "rows": 7}, "room for 6 players"),
        (1, {"game": "ride", "drivers": 2}, "needs two players"),
        (2, {"deck": "2h 3h 4h"}, "needs 8 cards"),
        (2, {"driver": "most-cards"}, "needs a pyramid"),
        (2, {"length": 4}, "from 5 to 10"),
        (2, {"length": 11}, "from 5 to 10"),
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


def level_three(*tie_breaks, **options):
    top = "5h 9h 7h 2s 5d 9d 7d 3s 4h 10h 6h 4s"
    game = Game(players=3, shuffle=scripted(top, *tie_breaks), **options)
    return play(game, *["black", "lower", "outside", "clubs"] * 3)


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


# Variants


@pytest.mark.parametrize("kind", ["bluff", "lay"])
def test_players_pick_up_their_cards_for_the_pyramid(kind):
    game = pyramid_game(kind, HANDS, "2c")
    assert game.view(0).hands == (read_cards(HANDS[0]), (None,) * 4)
    assert game.view().hands == ((None,) * 4,) * 2


@pytest.mark.parametrize(
    ("rows", "worths"), [(5, "111112222333445"), (3, "111223"), (7, "1111111222222333334444555667")]
)
def test_the_pyramid_is_turned_from_the_bottom_with_rows_worth_one_and_up(rows, worths):
    game = play_until(pyramid_game("bluff", HANDS, "2c", rows=rows), "driver")
    assert "".join(str(event.worth) for event in happened(game, "PyramidTurned")) == worths


@pytest.mark.parametrize(
    ("turned", "answer", "taken", "cards"),
    [
        pytest.param("5d", "accept", [0, 1], 3, id="accepted-and-true-sheds"),
        pytest.param("7d", "accept", [0, 1], 4, id="accepted-bluff-sheds-nothing"),
        pytest.param("5d", "challenge", [0, 2], 3, id="called-and-true-the-caller-takes-double"),
        pytest.param("7d", "challenge", [2, 0], 4, id="called-and-false-the-claimer-takes-double"),
    ],
)
def test_a_claim_in_the_bluff_pyramid(turned, answer, taken, cards):
    game = pyramid_game("bluff", HANDS, turned)
    before = game.scores
    play(game, "claim 1", answer)
    assert [new.total - old.total for new, old in zip(game.scores, before, strict=True)] == taken
    assert len(game.view(0).hand) == cards


def test_a_bluff_ends_that_players_claims_on_this_card_and_a_true_claim_does_not():
    game = pyramid_game("bluff", HANDS, "2c")
    assert [play(game, "claim 1", "accept").turn.seat for _ in range(3)] == [0, 0, 1]


def test_the_mercy_bus_has_five_cards():
    assert play(ride("5h 9h 7h 2s Kc", length=5), *RIGHT, "black").is_over


@pytest.mark.parametrize("restart", ["redeal", "keep", "discard"])
@pytest.mark.parametrize(("drivers", "longest"), [(1, 52), (2, 26)])
def test_the_growing_bus_adds_a_card_until_it_ends_unfinished(restart, drivers, longest):
    game = ride("", growing=True, restart=restart, drivers=drivers)
    lengths = []
    while game.turn:
        lengths += [game.turn.length] * (game.turn.seat == 0)
        game.play("red" if row(game, game.turn.seat)[0].colour == "black" else "black")
    assert lengths == list(range(6, longest + 1))
    assert [event.end for event in happened(game, "RideEnded")] == ["unfinished"] * drivers


def test_the_bus_for_two_applies_the_driver_rule_and_its_tie_break_twice():
    game = play(level_three("2h 3h 4c", "2c 3h", drivers=2), *["red"] * 5)
    assert game.drivers == (2, 0)


def test_two_drivers_alternate_and_each_must_clear_their_own_row():
    game = ride("2c 3c 4c 5c 6c 5h 9h 7h 2s Kc", drivers=2, length=5)
    assert play(game, "red").turn.seat == 1
    play(game, *RIGHT, "black")
    assert [each.end for each in game.view().rides] == [None, "finished"]
    assert play(game, "red" if row(game)[0].colour == "black" else "black").turn.seat == 0


def test_discard_on_the_bus_for_two_gathers_all_cards_but_the_others_row():
    game = Game(game="ride", drivers=2, length=5, restart="discard", deck=DECK[:10])
    other = list(row(game, 1))
    play(game, "black")
    assert (set(row(game)), row(game, 1)) == (set(DECK[:5]), other)


def test_the_pub_game_goes_round_on_fresh_shuffles_until_someone_gets_all_four():
    game = Game("swedish", game="pub", shuffle=scripted("5h 9h 7h 2c", "5h 9h 7h 2s"))
    play(game, *RIGHT)
    assert (game.turn.seat, game.view().stock) == (1, 52)
    assert (play(game, *RIGHT).view().winner, game.is_over, game.drivers) == (1, True, ())


# Swedish Bussen


def test_swedish_everyone_answers_one_question_before_the_next():
    game = play_until(Game("swedish", 3, seed=1), "pyramid")
    assert [seat for seat, _ in asked(game)] == [0, 1, 2] * 4


def test_swedish_a_miss_costs_one_and_a_right_call_hands_nothing_out():
    game = play(Game("swedish", top="5h 5d 9h 2d"), "red", "red", "higher", "higher")
    assert (game.scores, game.turn.kind) == ((Score(), Score(1)), "call")


def test_swedish_ties_are_redrawn():
    game = play(Game("swedish", top="5h 9d 5s", seed=1), "red", "red", "higher")
    assert happened(game, "Redrawn")[0].card == read_card("5s")


def test_swedish_several_cards_may_be_laid_each_handing_out_the_rows_worth():
    game = play(pyramid_game("lay", HANDS, "2c"), "lay", "give 1", "lay", "give 1")
    assert game.view(0).hand == read_cards("5c 9s")
    assert game.view().pyramid[0].laid == ((0, read_card("2h")), (0, read_card("2d")))


def test_swedish_a_card_may_be_held_for_a_higher_row():
    game = pyramid_game("lay", HANDS, "5d 7h 7d 7c 7s 5h")
    play(game, *["pass"] * 10, "lay")
    assert moves(game) == ["give 1 1", "give 1 2"]


def test_swedish_there_is_no_bluffing():
    with pytest.raises(InputError, match="cannot be played now"):
        pyramid_game("lay", HANDS, "7d").play("lay")


def test_swedish_a_table_may_raise_the_top_cards_worth():
    game = play_until(Game("swedish", top_stake=10, seed=1), "pyramid")
    assert [place.worth for place in game.view().pyramid[-2:]] == [4, 10]


def swedish_table(first, second, turned="", *cuts, **options):
    dealt = [card for pair in zip(first.split(), second.split(), strict=True) for card in pair]
    shuffle = scripted(" ".join([*dealt, turned]), *cuts)
    return play_until(Game("swedish", shuffle=shuffle, **options), "pyramid")


def test_swedish_whoever_has_the_most_cards_left_drives():
    game = play(swedish_table("Ah Kh Qh 2h", "3d 4d 5d 6d", "2s"), "lay", "give 1")
    assert play_until(game, "bus").drivers == (1,)


@pytest.mark.parametrize(("ace", "driver"), [("high", 1), ("low", 0)])
def test_swedish_level_hands_go_by_the_highest_card_then_the_next(ace, driver):
    game = swedish_table("Kh Qh 3h 2h", "Kd Ad 5d 6d", ace=ace)
    assert play_until(game, "bus").drivers == (driver,)
    game = swedish_table("Kh Qh 4h 2h", "Kd Qd 3d 2d", ace=ace)
    assert play_until(game, "bus").drivers == (0,)


def test_swedish_equal_hands_cut_and_cut_again_while_level():
    game = play_until(swedish_table("Kh Qh 3h 2h", "Kd Qd 3d 2d", "", "9h 9s", "2c Jc"), "bus")
    assert (len(happened(game, "Cut")), game.drivers) == (4, (1,))


def test_swedish_all_52_are_shuffled_into_a_new_face_down_pyramid():
    view = play_until(Game("swedish", seed=1), "bus").view()
    assert (view.rides[0].rows, view.stock) == (tuple((None,) * n for n in (5, 4, 3, 2, 1)), 37)


def test_swedish_the_driver_picks_a_card_in_each_row_until_a_climb_meets_no_face_card():
    game = ride("2h 3h 4h 5h 6h 7h 8h 9h 10h 2d 3d 4d 5d 6d 7d", bus="pyramid")
    play(game, "turn 4", "turn 0", "turn 2", "turn 1", "turn 0")
    assert [event.card for event in happened(game, "Climbed")] == list(read_cards("6h 7h 4d 6d 7d"))
    assert game.is_over


@pytest.mark.parametrize("ace", ["high", "low"])
@pytest.mark.parametrize(("card", "cost"), [("Js", 1), ("Qs", 2), ("Ks", 3), ("As", 4)])
def test_swedish_jack_queen_king_ace_cost_1_to_4_and_end_the_climb(card, cost, ace):
    game = play(ride(card, bus="pyramid", ace=ace), "turn 0")
    assert (game.scores[0].bus, game.view().rides[0].place) == (cost, 0)


@pytest.mark.parametrize(("restart", "unseen"), [("discard", 51), ("redeal", 52)])
def test_swedish_turned_cards_are_replaced_by_discard_or_redeal(restart, unseen):
    game = play(ride("Js", bus="pyramid", restart=restart), "turn 0")
    assert game.view().unseen.bit_count() == unseen


# Strategies


@pytest.mark.parametrize(
    ("strategy", "calls"),
    [
        ("guess", ("red", "black")),
        ("basic", ("red", "black")),
        ("counting", ("red",)),
        ("optimal", ("red",)),
    ],
)
def test_on_a_keep_bus_only_counting_and_optimal_recall_the_cards(strategy, calls):
    game = play(ride("5h 2s", restart="keep"), "red", "higher")
    assert bot_calls(strategy, game.turn, game.rules) == calls


@pytest.mark.parametrize(
    ("hand", "ace", "calls"),
    [
        ("7h", "high", ("higher",)),
        ("8h", "high", ("higher", "lower")),
        ("8h", "low", ("lower",)),
        ("2h 9h", "high", ("inside",)),
        ("3h 9h", "high", ("outside",)),
    ],
)
def test_basic_turns_at_eight_and_at_a_gap_of_seven(hand, ace, calls):
    game = play(ride(hand, ace=ace), *RIGHT[: len(hand.split())])
    assert bot_calls("basic", game.turn, game.rules) == calls


def test_counting_makes_the_likeliest_call_given_the_cards_that_are_out():
    game = play(Game(top="5h 9h 7h 2s"), "black", "lower", "outside", "clubs")
    assert bot_calls("counting", game.turn, game.rules) == ("black",)
