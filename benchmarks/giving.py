"""Rules of thumb for whom to give to: the risk of riding among counting bots, in percent.

python benchmarks/giving.py
"""

import random
from statistics import fmean

from busstur.bots.playing import bot_move
from busstur.engine import Game, Player
from busstur.odds.tie_break import tie_break_risks
from busstur.rules import NORWEGIAN, house_rules
from busstur.training.measuring import PREFERENCES, risks_by_seat

WAYS, EXPERT_ROUNDS = 100_000, 12_000
MOST_THEN_LAST = PREFERENCES["most-then-last"]
TRIED = PREFERENCES | {
    "most-then-first": lambda penalties, seat, _own: 100 * penalties - seat,
    "the last player": lambda penalties, seat, _own: 0 * penalties + seat,
    "most, of those yet to play": lambda penalties, seat, own: MOST_THEN_LAST(
        penalties + 100 * (seat > own), seat, own
    ),
    "most, with 4 added for those yet to play": lambda penalties, seat, own: MOST_THEN_LAST(
        penalties + 4 * (seat > own), seat, own
    ),
}
OTHER_TABLES = {
    "3 players": (NORWEGIAN, 3),
    "6 players": (NORWEGIAN, 6),
    "by-question": (house_rules(order="by-question"), 4),
}


def expert_risk(seat, rounds):
    """Through the engine, as far as the bus. Level players share the risk as a tie-break does."""
    rng, shares = random.Random(seat), []
    players = [Player(bot="expert" if each == seat else "counting") for each in range(4)]
    for _ in range(rounds):
        game = Game(NORWEGIAN, players, seed=rng.getrandbits(48))
        while game.phase == "questions":
            game.play(bot_move(game))
        totals = [score.total for score in game.scores]
        level = [each for each, total in enumerate(totals) if total == max(totals)]
        risks = tie_break_risks(len(level), len(NORWEGIAN.deck))
        shares.append(risks[level.index(seat)] if seat in level else 0)
    return fmean(shares)


def row(name, risks):
    print(f"| {name} |", *(f"{100 * risk:.1f} |" for risk in (fmean(risks), *risks)), flush=True)


if __name__ == "__main__":
    print("| rule | mean | by seat |")
    for name, preference in TRIED.items():
        row(name, risks_by_seat(preference, WAYS))
    for table, (rules, players) in OTHER_TABLES.items():
        for name in "anyone", "most", "most-then-last":
            row(f"{table}: {name}", risks_by_seat(PREFERENCES[name], WAYS, rules, players))
    row("expert", [expert_risk(seat, EXPERT_ROUNDS // 4) for seat in range(4)])
