"""The expert bot. benchmarks/expert.py measures it closely."""

import json

import pytest

from busstur import Game, Player, play_bots, simulate_games, solve_bus
from busstur.bots.playing import bot_move
from busstur.engine import game_from_json, game_to_json
from tests.engine.tables import play

COUNTING, EXPERT = Player(bot="counting"), Player(bot="expert")


def among_counting_bots(rules, bot, games, **options):
    """The share of the rides, and the mean penalties before the bus."""
    rides = penalties = 0
    for seed in range(games):
        seat = seed % 4
        players = [bot if each == seat else COUNTING for each in range(4)]
        game = Game(rules, players, seed=seed, **options)
        while game.phase != "bus":
            game.play(bot_move(game))
        rides, penalties = rides + (seat in game.drivers), penalties + game.scores[seat].total
    return rides / games, penalties / games


@pytest.mark.parametrize(("rules", "games"), [("norwegian", 600), ("swedish", 200)])
def test_it_rides_less_than_a_counting_bot_on_the_same_deals(rules, games):
    expert, counting = (among_counting_bots(rules, bot, games)[0] for bot in (EXPERT, COUNTING))
    assert expert < counting - 0.02


def test_it_takes_fewer_penalties_in_the_bluff_pyramid():
    expert, counting = (
        among_counting_bots("norwegian", bot, 60, pyramid="bluff")[1] for bot in (EXPERT, COUNTING)
    )
    assert expert < counting - 1


def test_it_lifts_the_leader_past_itself():
    game = Game(players=["", "", EXPERT], top="5h 9h 7h 2s 5d 9d 7d 3s 5c 9c 7c 4s")
    play(game, "black", "lower", "outside", "clubs", "black", "lower", "inside", "give 2 3")
    play(game, "spades", "give 2 4", "red", "lower", "outside", "spades")
    play_bots(game, limit=1)
    assert game.drivers == (0,)


def test_it_calls_as_optimal_and_counts_on_a_bus_where_that_cannot_look_ahead():
    assert (
        solve_bus(strategy="Expert", length=4).first_try
        == solve_bus(strategy="optimal", length=4).first_try
    )
    expert, counting = (
        simulate_games(1, 20, strategy=bot, seed=1, game="ride", restart="keep").penalties
        for bot in ("expert", "counting")
    )
    assert expert == counting


def test_it_is_saved_by_name():
    text = game_to_json(Game(players=["Åse", EXPERT]))
    assert json.loads(text)["players"][1]["bot"] == game_from_json(text).players[1].bot == "expert"


def test_the_seats_can_be_named_in_one_text():
    typed, listed = ("Expert, counting", ["expert", "counting"])
    assert simulate_games(typed, 3, seed=1, length=3) == simulate_games(listed, 3, seed=1, length=3)
