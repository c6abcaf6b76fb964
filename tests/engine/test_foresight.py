"""An undo spoils the moves up to the last card that it showed, and no others."""

import pytest

from busstur import Game, Player, hint, review
from busstur.bots.playing import bot_move
from busstur.engine import game_from_json, game_to_json
from tests.engine.tables import HANDS, play, play_until, pyramid_game


def help_since(game, start):
    return [played.helped for played in game.history[start:]]


def undone(game):
    """Also reloaded, with the number of moves that stand."""
    game.undo()
    return game_from_json(game_to_json(game)), len(game.history)


def test_a_blunder_after_an_undo_in_the_pyramid_is_a_mistake():
    game = pyramid_game("lay", HANDS, "3c 7h 8h 10h Jh Kh", rows=3, tie_break="highest-card")
    game, start = undone(play(game, "pass", "pass"))
    play_until(game, "bus")
    assert help_since(game, start) == ["undo"] + [None] * (len(game.history) - start - 1)
    records = review(game).records()
    retaken, last = (next(r for r in records if r["number"] == start), records[-1])
    assert (retaken["cost"], retaken["mistake"]) == (None, None)
    assert (last["move"], last["mistake"], last["cost"] > 1) == ("pass", True, True)


@pytest.mark.parametrize("move", ["lay", "pass"])
def test_an_undo_that_showed_nothing_spoils_nothing(move):
    game, start = undone(play(pyramid_game("lay", HANDS, "2c"), move))
    assert help_since(play(game, "pass", "pass", "pass"), start) == [None] * 3


def test_an_undone_gift_does_not_spoil_the_next_call_but_keeps_its_hint():
    game = play(Game(players=3, top="6h 9s"), "red")
    hint(game)
    game, start = undone(play(game, "give 1 1"))
    assert help_since(play(game, "give 2 1", "higher"), start) == ["hint", None]


def test_an_undone_answer_spoils_the_rest_of_that_card():
    game, start = undone(play(pyramid_game("bluff", HANDS, "7c"), "claim 1", "accept"))
    play(game, "challenge", "pass", "pass")
    assert help_since(game, start) == ["undo", "undo", None]


def test_an_undone_climb_does_not_spoil_the_next_round():
    game = play_until(Game("swedish", 2, seed=1), "bus")
    game, start = undone(play(game, "turn 0"))
    play(game, "stop", "next-round", "red")
    assert help_since(game, start) == ["undo", None, None]


def test_a_card_shown_in_the_next_round_is_known_when_that_round_comes_again():
    game = play(Game(players=1, game="ride", seed=1), "stop", "next-round", "red")
    game.undo()
    game, start = undone(game)
    play(game, "next-round", "red").play(bot_move(game))
    assert help_since(game, start) == [None, "undo", None]


def test_a_bot_learns_nothing_from_an_undo():
    game = Game("swedish", ["Åse", Player(bot="counting")], seed=1)
    game, start = undone(play(game, "red", "red"))
    assert help_since(play(game, "red", "red", "higher"), start) == ["undo", None, None]
