"""The whole `busstur simulate bus` command against a plain Python loop, and every kind of bus."""

import json
import random
import subprocess
import sys
import time

TARGET = 250
REPEATS = 3
HEADLINE = "--trials 500000"
OTHERS = [
    "--trials 500000 --restart keep",
    "--trials 500000 --restart discard",
    "--trials 500000 --rules swedish",
    "--trials 500000 --rules swedish --restart redeal",
    "--trials 500000 --strategy optimal",
    "--trials 100000 --growing",
    "--trials 100000 --drivers 2",
    "--trials 100000 --length 10",
    "--trials 1",
]
DECK = [(rank, suit) for suit in range(4) for rank in range(2, 15)]


def plain_attempt(rng, length=6):
    """One attempt as anyone would write it: deal the row, and count the deck before each call."""
    row, unseen = rng.sample(DECK, length), list(DECK)
    for place, card in enumerate(row):
        if place % 4 == 0:
            piles = [[c for c in unseen if c[1] < 2], [c for c in unseen if c[1] >= 2]]
        elif place % 4 == 1:
            last = row[place - 1][0]
            piles = [[c for c in unseen if c[0] > last], [c for c in unseen if c[0] < last]]
        elif place % 4 == 2:
            low, high = sorted([row[place - 2][0], row[place - 1][0]])
            inside = [c for c in unseen if low < c[0] < high]
            piles = [inside, [c for c in unseen if c[0] < low or c[0] > high]]
        else:
            piles = [[c for c in unseen if c[1] == suit] for suit in range(4)]
        most = max(map(len, piles))
        if card not in rng.choice([pile for pile in piles if len(pile) == most]):
            return False
        unseen.remove(card)
    return True


def plain_loop(attempts=50_000):
    """Attempts a second, with no start-up counted, and the share that cleared the row."""
    rng, started = random.Random(1), time.perf_counter()
    cleared = sum(plain_attempt(rng) for _ in range(attempts))
    return attempts / (time.perf_counter() - started), cleared / attempts


def whole_command(options):
    """The seconds that the command takes, start-up included, and its answer."""
    command = [sys.executable, "-m", "busstur", "simulate", "bus", "--seed", "1", "--json"]
    started = time.perf_counter()
    answer = subprocess.check_output([*command, *options.split()])
    return time.perf_counter() - started, json.loads(answer)


def attempts_in(answer):
    return answer["attempts"]["value"] * answer["attempts"]["trials"] * answer["rules"]["drivers"]


if __name__ == "__main__":
    runs = [(plain_loop(), whole_command(HEADLINE)) for _ in range(REPEATS)]
    plain, cleared = max(loop for loop, _ in runs)
    seconds, answer = min((command for _, command in runs), key=lambda run: run[0])
    fast, first_try = attempts_in(answer) / seconds, answer["first_try"]["value"]
    print(f"Six cards, counting, redeal; the best of {REPEATS} on each side")
    print(f"  plain Python loop  {plain:12,.0f} attempts a second, first try {cleared:.4f}")
    print(f"  whole command      {fast:12,.0f} attempts a second, first try {first_try:.4f}")
    print(f"  {fast / plain:.0f} times as fast (the target is {TARGET}), in {seconds:.2f} s\n")
    for options in OTHERS:
        print(f"  {options:52}{whole_command(options)[0]:6.2f} s")
