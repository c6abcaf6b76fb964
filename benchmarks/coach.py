"""What a player waits for from the coach, and how many games a second the expert plays."""

import time
from statistics import median

from busstur import Game, Player, hint, house_rules, review, risk_curve, simulate_games
from busstur.bots.playing import bot_move
from busstur.coach.advice import bears_on_round

TABLES = {
    "Norwegian, 4": (house_rules(), 4),
    "Norwegian, 13": (house_rules(), 13),
    "Swedish, 5": (house_rules("swedish"), 5),
    "Swedish, 9": (house_rules("swedish"), 9),
    "bluff, 4": (house_rules(pyramid="bluff"), 4),
    "bluff, 9": (house_rules(pyramid="bluff"), 9),
    "bluff, most penalties, 9": (house_rules(pyramid="bluff", driver="most-penalties"), 9),
}


def seconds(work, *args):
    started = time.perf_counter()
    work(*args)
    return time.perf_counter() - started


def as_on_screen(game):
    judged = review(game)
    return judged.mistakes(0), judged.splits, risk_curve(game).turning_points


def waits(rules, players):
    game, hints = Game(rules, [Player(bot="counting")] * players, seed=2), []
    while game.phase != "bus":
        if game.turn.seat < 2 and bears_on_round(game.turn, rules):
            hints.append(1000 * seconds(lambda: hint(game).best))
        game.play(bot_move(game))
    everyone = seconds(lambda: review(game).records())
    return median(hints), max(hints), seconds(as_on_screen, game), everyone


def games_a_second(rules, experts, games=200):
    bots = ["expert"] * experts + ["counting"] * (4 - experts)
    return games / seconds(lambda: simulate_games(bots, games, rules=rules, seed=1))


if __name__ == "__main__":
    waits(*TABLES["Swedish, 5"])
    print(f"{'':28}hint, ms  slowest  one's review, s  all decisions")
    for name, table in TABLES.items():
        print("{:28}{:8.0f} {:8.0f} {:16.2f} {:14.2f}".format(name, *waits(*table)))
    print("\nFour-player games a second, with one expert and with four")
    for name in "Norwegian, 4", "Swedish, 5", "bluff, 4":
        rules = TABLES[name][0]
        print(f"  {name[:-3]:12}", *(f"{games_a_second(rules, n):5.0f}" for n in (1, 4)))
    by_penalties = TABLES["bluff, most penalties, 9"][0]
    print(
        "  bluff, most penalties", *(f"{games_a_second(by_penalties, n, 20):5.0f}" for n in (1, 4))
    )
