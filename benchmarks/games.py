"""Whole games a second, and what a table waits for: a hint, an undo, a save, a review."""

import time

from busstur import Game, Player, hint, play_bots, review, simulate_games
from busstur.coach.bots import bot_move
from busstur.engine import game_from_json, game_to_json

TARGET = 500
TABLES = {
    "Norwegian": {},
    "Swedish": {"rules": "swedish"},
    "Norwegian, bluff pyramid": {"pyramid": "bluff"},
    "Norwegian, keep": {"restart": "keep"},
    "Norwegian, discard": {"restart": "discard"},
    "Norwegian, guess": {"strategy": "guess"},
}


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def games_a_second(games, options):
    return games / seconds(lambda: simulate_games(4, games, seed=1, **options))


def evening(rounds):
    game = Game("norwegian", ["Åse", *[Player(bot="counting")] * 3], seed=1)
    while game.turn or game.round < rounds:
        game.play(bot_move(game) if game.turn else "next-round")
        play_bots(game)
    return game


def time_table(rounds):
    game = evening(rounds)
    saved = game_to_json(game)
    print(f"\n{rounds} rounds, {len(game.history)} moves, saved in {len(saved) / 1000:.1f} kB")
    for name, work in {
        "save": lambda: game_to_json(game),
        "load": lambda: game_from_json(saved),
        "review": lambda: review(game),
        "undo": game.undo,
        "hint": lambda: hint(game),
    }.items():
        print(f"  {name:8}{seconds(work) * 1000:8.1f} ms")


if __name__ == "__main__":
    simulate_games(4, 100)
    print(f"Four-player games a second (the target for Norwegian is {TARGET})")
    for name, options in TABLES.items():
        print(f"  {name:28}{games_a_second(1000, options):6.0f}")
    for rounds in 1, 20:
        time_table(rounds)
