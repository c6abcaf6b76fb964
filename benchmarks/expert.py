"""How often one bot rides among three counting bots, taking each seat in turn.

`python benchmarks/expert.py [GAMES]`. Every contender gets the same deals. A game ends once the
driver is known, and a ride counts at its mean.
"""

import sys

from busstur import Game, Player, house_rules
from busstur.bots.playing import bot_move
from busstur.coach.weighing import ride_cost
from busstur.engine import Move
from busstur.simulate.estimates import Mean

PLAYERS = 4
COUNTING, EXPERT = Player(bot="counting"), Player(bot="expert")


def counting(game):
    return bot_move(game, COUNTING)


def expert(game):
    return bot_move(game, EXPERT)


def to_whoever_has_most(game):
    turn = game.turn
    if turn.kind != "give":
        return counting(game)
    others = {seat: score.total for seat, score in enumerate(game.scores) if seat != turn.seat}
    most = [seat for seat, total in others.items() if total == max(others.values())]
    return Move("give", game.bots_rng.choice(most), turn.stake)


# The rules, the share of the games that they get, and who plays.
TABLES = {
    "Norwegian": (house_rules(), 1, (counting, to_whoever_has_most, expert)),
    "Swedish": (house_rules("swedish"), 1 / 5, (counting, expert)),
    "bluff pyramid": (house_rules(pyramid="bluff"), 1 / 10, (counting, expert)),
    "bluff pyramid, most penalties drive": (
        house_rules(pyramid="bluff", driver="most-penalties"),
        1 / 25,
        (counting, expert),
    ),
}


def measure(rules, contender, games):
    rides, penalties, ride = Mean(most=1), Mean(), ride_cost(rules).value
    for seed in range(games):
        game, seat = Game(rules, [COUNTING] * PLAYERS, seed=seed), seed % PLAYERS
        while game.phase != "bus":
            game.play(contender(game) if game.turn.seat == seat else counting(game))
        rides.add(drives := seat in game.drivers)
        penalties.add(game.scores[seat].total + drives * ride)
    return rides.estimate(), penalties.estimate()


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 40_000
    for name, (rules, share, contenders) in TABLES.items():
        print(f"{name}, {round(games * share)} games")
        for contender in contenders:
            rides, cost = measure(rules, contender, round(games * share))
            print(
                f"  {contender.__name__:22}rides {rides:.1%} ± {rides.high - rides.value:.1%}"
                f"   penalties {cost:.1f} ± {cost.high - cost.value:.1f}",
                flush=True,
            )
