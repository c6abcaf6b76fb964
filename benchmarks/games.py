"""Whole games a second, and what a table waits for: a hint, an undo, a save, a review.

Then a move and a click in the first round and the last, and the Play page with many games.
"""

import json
import re
import time
from statistics import median

from busstur import Game, Player, hint, play_bots, review, simulate_games
from busstur.bots.playing import bot_move
from busstur.engine import game_from_json, game_to_json
from busstur.ui.app import App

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


def milliseconds(work, *args):
    started = time.process_time()
    work(*args)
    return 1000 * (time.process_time() - started)


def in_round(number):
    """Four people, twelve moves into a round, so that every round has as much to play again."""
    game = Game("norwegian", 4, seed=1)
    while game.round < number:
        game.play(bot_move(game) if game.turn else "next-round")
    for _ in range(12):
        game.play(bot_move(game))
    while game.turn.kind != "call":
        game.play(bot_move(game))
    return game


def python_times(game):
    steps = {
        "play": lambda: game.play(game.turn.moves[0]),
        "totals": lambda: game.totals,
        "can_undo": lambda: game.can_undo,
        "undo": game.undo,
        "hint": lambda: hint(game),
        "undo again": game.undo,
        "redo": game.redo,
    }
    runs = [[milliseconds(work) for work in steps.values()] for _ in range(9)]
    times = dict(zip(steps, map(median, zip(*runs, strict=True)), strict=True))
    del times["undo again"]
    times["at"] = median(milliseconds(game.at, len(game.history)) for _ in range(9))
    times["review of the round"] = min(milliseconds(review, game, [game.round]) for _ in range(2))
    return {f"{name}, ms": took for name, took in times.items()}


class Tab:
    def __init__(self, query, items=()):
        self.app = App(seed=1)
        self.send(event="hello", items=dict(items), languages=[], address="/", query=query)

    def send(self, *buffers, **message):
        self.frame = self.app.receive(message, buffers)

    def click(self, action, *buffers):
        name = re.search(f'data-do="({action}-[^"]*)', self.frame["html"])[1]
        self.send(*buffers, event="act", name=name, turn=self.frame["turn"])

    @property
    def written(self):
        return {each["key"]: each["text"] for each in self.frame["effects"] if "key" in each}


def seated_at(game):
    tab = Tab("?page=game")
    tab.click("open", game_to_json(game).encode())
    return tab


def page_times(game):
    tab, runs = seated_at(game), {}
    other = Tab(tab.frame["place"]["query"], tab.written)
    for action in ["move", "undo"] * 9:
        figures = {
            "ms": milliseconds(tab.click, action),
            "kB sent": len(json.dumps(tab.frame)) / 1000,
            "kB of them stored": len(json.dumps(tab.written)) / 1000,
            "ms in a second tab": milliseconds(
                lambda: other.send(event="stored", items=tab.written)
            ),
        }
        for name, figure in figures.items():
            runs.setdefault(f"click on {action}, {name}", []).append(figure)
    return {name: median(figures) for name, figures in runs.items()}


def play_page(games):
    [text] = [text for key, text in seated_at(Game()).written.items() if key.startswith("game.")]
    tab = Tab("?page=game", {f"game.{n}": text for n in range(games)})
    took = median(milliseconds(tab.send) for _ in range(9))
    return {"drawing, ms": took, "kB sent": len(tab.frame["html"]) / 1000}


def compare(heading, sizes, measure):
    columns = [measure(size) for size in sizes]
    print(f"\n{heading:38}" + "".join(f"{size:10}" for size in sizes))
    for name in columns[0]:
        print(f"  {name:36}" + "".join(f"{column[name]:10.3f}" for column in columns))


if __name__ == "__main__":
    simulate_games(4, 100)
    print(f"Four-player games a second (the target for Norwegian is {TARGET})")
    for name, options in TABLES.items():
        print(f"  {name:28}{games_a_second(1000, options):6.0f}")
    for rounds in 1, 20:
        time_table(rounds)
    compare("In round", (1, 1000), lambda n: page_times(game := in_round(n)) | python_times(game))
    compare("The Play page, with games stored", (10, 100, 2000), play_page)
