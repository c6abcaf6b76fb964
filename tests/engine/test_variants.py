"""One test for each variant, Swedish rule and strategy."""

import pytest

from busstur import DECK, Game, InputError, read_card, read_cards
from busstur.bots.playing import bot_calls
from busstur.engine import Score
from tests.engine.tables import (
    HANDS,
    RIGHT,
    asked,
    happened,
    level_three,
    moves,
    play,
    play_until,
    pyramid_game,
    ride,
    row,
    scripted,
)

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
