"""One test for each of the open house rules."""

import pytest

from busstur import Game, InputError, Player, play_bots, read_cards
from busstur.bots.playing import bot_move
from busstur.cards import DECKS
from busstur.engine import game_from_json, game_to_json
from tests.engine.tables import asked, happened, moves, play, play_until, ride, row, scripted


def outcomes(game):
    return [event.outcome for event in happened(game, "Called")]


@pytest.mark.parametrize(("deck", "lowest"), [(36, 6), (32, 7)])
def test_a_short_deck_is_used_throughout(deck, lowest):
    for seed in range(10):
        game = Game(players=[Player(bot="guess")] * 4, deck=deck, length=3, seed=seed)
        play_bots(game)
        assert min(card.rank for cards in game.shuffles() for card in cards) == lowest
    with pytest.raises(InputError, match=f"{deck} cards has no 2♥"):
        Game(deck=deck, top="2h")


@pytest.mark.parametrize("deck", [32, DECKS[32].cards])
def test_the_simple_rule_knows_its_deck(deck):
    game = play(Game(game="pub", players=[Player(bot="basic")], deck=deck, top="9s"), "red")
    assert str(bot_move(game)) == "higher"


def test_any_list_of_questions_with_its_own_stakes():
    options = {"questions": "suit higher-lower higher-lower", "stakes": [5, 1, 7]}
    game = Game(top="2h 3h 9h 8h 4h 5h", order="by-question", hands_out=False, **options)
    play(game, "spades", "hearts", "higher", "lower", "higher", "lower")
    assert asked(game) == [(s, q) for q in options["questions"].split() for s in (0, 1)]
    assert [score.own for score in game.scores] == [5 + 7, 1]


@pytest.mark.parametrize(("card", "right"), [("9c", "yes"), ("9d", "no"), ("5s", "no")])
def test_have_suit_looks_at_the_last_three_cards_and_never_ties(card, right):
    game = Game(
        game="pub", players=1, questions="colour " * 4 + "have-suit", top=f"2d 3h 4c 5h {card}"
    )
    play(game, *["red"] * 4, right)
    assert outcomes(game)[-1] == "win"


def test_inclusive_ties_count_as_higher_and_as_inside_on_the_bus_too():
    calls = "red", "higher", "inside"
    assert (
        outcomes(play(Game(ties="inclusive", hands_out=False, top="7h 7d 7c"), *calls))
        == ["win"] * 3
    )
    assert outcomes(play(ride("7h 7d 7c", ties="inclusive"), *calls)) == ["win"] * 3
    assert outcomes(play(ride("7h 7d", ties="inclusive"), "red", "lower")) == ["win", "miss"]


def test_without_questions_the_hands_are_dealt_face_down():
    game = Game("swedish", questions=[], deal=2, worths=[4, 5, 9], top="2h 9c 3h 4h 2s")
    mine, theirs = game.view(0), game.view(1)
    assert (game.phase, mine.hand, theirs.hands[0]) == (
        "pyramid",
        read_cards("2h 9c"),
        (None, None),
    )
    assert (theirs.dealt[0], theirs.unseen.bit_count(), game.view().unseen.bit_count()) == (
        (),
        49,
        51,
    )
    play(game, "lay")
    assert (game.turn.stake, game.view(1).dealt[0]) == (4, read_cards("2h"))
    assert play_until(game, "bus").drivers == (1,)


def test_a_row_turns_free_cards_on_every_attempt():
    game = ride("5h 9h 2h", "Kd 3d 8d Ad 4d 2d", bus_questions="higher-lower", length=5)
    assert (len(row(game)), game.turn.hand, game.turn.length) == (6, read_cards("5h"), 5)
    play(game, "higher", "higher", "lower", "higher", "higher", "lower", "lower")
    assert [event.cards for event in happened(game, "Revealed")] == [
        read_cards(c) for c in ("5h", "Kd")
    ]
    assert happened(game, "RideEnded")[0][1:] == ("finished", 2, 1)


def test_a_miss_can_cost_its_place():
    game = ride("5h 9h 2h", bus_questions="higher-lower", bus_penalty="place")
    assert play(game, "higher", "higher").scores[0].bus == 2


def test_a_ride_that_is_stopped_before_a_call_had_no_attempt():
    for options in {"bus_questions": "inside-outside"}, {"bus": "piles"}, {"bus": "line"}:
        assert happened(play(ride("", **options), "stop"), "RideEnded")[0].attempts == 0


@pytest.mark.parametrize(
    ("stop_from", "penalty", "card", "cost"),
    [
        ("ten", "place", "10h", 2),
        ("ten", "face", "10h", 1),
        ("ten", "face", "Kh", 3),
        ("jack", "one", "Ah", 1),
        ("jack", "face", "10h", 0),
    ],
)
def test_the_diamond(stop_from, penalty, card, cost):
    options = {"stop_from": stop_from, "bus_penalty": penalty, "ace": "low"}
    game = ride(f"2h 3h {card}", bus="pyramid", bus_rows=[1, 2, 3, 2, 1], **options)
    assert [len(cards) for cards in game.view().rides[0].rows] == [1, 2, 3, 2, 1]
    assert moves(game) == ["turn 0", "stop"]
    assert play(game, "turn 0", "turn 1").scores[0].bus == cost


def test_the_line_grows_by_what_each_card_costs():
    game = play(ride("2h Qh 3h 4h Jh 5h", bus="line", length=3), *["turn 0"] * 6)
    assert (game.is_over, len(row(game)), game.scores[0].bus) == (True, 6, 3)


def test_the_line_ends_with_the_deck():
    game = Game(game="ride", players=1, bus="line", length=1, deck="Ah Kh Qh")
    play(game, *["turn 0"] * 3)
    assert (game.is_over, game.scores[0].bus) == (True, 9)
    assert [event.added for event in happened(game, "LineTurned")] == [2, 0, 0]


def test_the_drawn_card_covers_its_pile_right_or_wrong():
    game = play(ride("5h 9h Kh 7c 9c 2c", bus="piles", length=3), "higher", "higher")
    assert outcomes(game) == ["win", "tie"]
    assert game.view().rides[0].rows == (read_cards("7c 9c Kh"),)
    assert (game.turn.hand, game.turn.place, game.scores[0].bus) == (read_cards("7c"), 0, 1)


def test_all_but_the_top_cards_are_shuffled_when_the_stock_is_empty():
    game = Game(game="ride", players=1, bus="piles", length=2, deck="5h 9h 2c 3c", shuffle=list)
    play(game, "higher", "lower")
    assert happened(game, "Gathered")[0].cards == 2
    assert (game.view().rides[0].rows, game.view().discards) == ((read_cards("3c 9h"),), ())


@pytest.mark.parametrize(
    ("played", "prize"),
    [
        ("black", 0),
        ("red stop", 2),
        ("red go-on higher go-on inside stop", 4),
        ("red go-on higher go-on outside", 0),
        ("red go-on higher go-on inside go-on spades", 20),
    ],
)
def test_the_ladder(played, prize):
    game = play(Game(game="ladder", players=1, top="5h 9h 7h 2s"), *played.split())
    assert (game.is_over, game.prizes, game.scores[0].total) == (True, [prize], 0)
    assert game_from_json(game_to_json(game)).prizes == [prize]


@pytest.mark.parametrize(("ties", "prize"), [("snap", 0), ("redraw", 3), ("inclusive", 3)])
def test_a_tie_on_the_ladder(ties, prize):
    game = Game(game="ladder", players=1, ties=ties, shuffle=scripted("5h 5c", "9c"))
    play(game, "red", "go-on", "higher")
    assert (game.view().prize, game.dealer_total) == (prize, 0)
