"""The whole `busstur simulate bus` command against a plain Python loop, and every kind of bus."""

import json
import random
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise, product
from statistics import mean

from busstur import simulate_bus

TARGET = 250
TARGET_FOR_OTHER_BUSES = 100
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


def plain_call(rng, held, card, unseen):
    """Whether a counted call of higher or lower is right."""
    piles = [[c for c in unseen if c[0] > held[0]], [c for c in unseen if c[0] < held[0]]]
    most = max(map(len, piles))
    return card in rng.choice([pile for pile in piles if len(pile) == most])


def plain_higher_lower(rng, length=5):
    """Each of these rides once, and gives the penalties."""
    misses = 0
    while True:
        row, unseen = rng.sample(DECK, length + 1), list(DECK)
        for held, card in pairwise(row):
            unseen.remove(held)
            if not plain_call(rng, held, card, unseen):
                misses += 1
                break
        else:
            return misses


def plain_diamond(rng, rows=(1, 2, 3, 2, 1)):
    penalties = 0
    while True:
        cards = rng.sample(DECK, sum(rows))
        for place, width in enumerate(rows, start=1):
            row, cards = cards[:width], cards[width:]
            if rng.choice(row)[0] >= 10:
                penalties += place
                break
        else:
            return penalties


def plain_line(rng, length=10):
    penalties = 0
    for turned, (rank, _) in enumerate(rng.sample(DECK, len(DECK))):
        if turned == length + penalties:
            break
        penalties += max(rank - 10, 0)
    return penalties


def plain_piles(rng, length=5):
    stock = rng.sample(DECK, len(DECK))
    tops, place, misses = [stock.pop() for _ in range(length)], 0, 0
    while place < length:
        if not stock:
            stock = [card for card in rng.sample(DECK, len(DECK)) if card not in tops]
        right = plain_call(rng, tops[place], stock[-1], stock)
        tops[place] = stock.pop()
        place, misses = (place + 1, misses) if right else (0, misses + 1)
    return misses


OTHER_BUSES = {
    "diamond": (plain_diamond, {"rules": "english"}),
    "line of ten": (plain_line, {"bus": "line"}),
    "five piles": (plain_piles, {"rules": "dutch"}),
    "five higher-or-lower": (plain_higher_lower, {"bus_questions": "higher-lower", "length": 5}),
}


def timed(work):
    """The least processor time of a few runs, and the answer."""
    seconds = []
    for _ in range(REPEATS):
        started, answer = time.process_time(), work()
        seconds.append(time.process_time() - started)
    return min(seconds), answer


def other_buses(plain_rides=3000, rides=500_000):
    print(f"Rides a second and mean penalties (the target is {TARGET_FOR_OTHER_BUSES} times)")
    rng = random.Random(1)
    for name, (ride, options) in OTHER_BUSES.items():
        slow, costs = timed(lambda ride=ride: [ride(rng) for _ in range(plain_rides)])
        fast, found = timed(partial(simulate_bus, trials=rides, seed=1, **options))
        print(
            f"  {name:22}plain loop {plain_rides / slow:7,.0f} ({mean(costs):5.2f})"
            f"   simulate_bus {rides / fast:10,.0f} ({found.penalties.value:5.2f})"
            f"   {rides / fast / (plain_rides / slow):4.0f} times"
        )


def long_rides():
    print("\n200 rides on ten cards")
    buses = ("keep", 1), ("keep", 2), ("discard", 2), ("redeal", 2)
    for strategy, (restart, drivers) in product(("guess", "basic"), buses):
        options = {"strategy": strategy, "restart": restart, "drivers": drivers}
        seconds, _ = timed(partial(simulate_bus, length=10, trials=200, seed=1, **options))
        print(f"  {strategy:7}{restart:9}drivers: {drivers}{seconds:8.2f} s")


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
    print()
    other_buses()
    long_rides()
