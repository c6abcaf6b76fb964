"""The counting trainer: the kernel's time for an answer, and how often the share's interval holds.

python -m benchmarks.counting

The learners are simulated, so nothing here is evidence about people.
"""

import random
from statistics import mean, quantiles

from benchmarks.history import opened, stored_history, timed
from busstur.coach.advice import odds_of
from busstur.odds.count_odds import count_odds
from busstur.rules import NORWEGIAN
from busstur.rules.strategies import strategy_calls
from busstur.training.count_record import FEWEST_ROUNDS, LEVELS, RoundScore, kept_share
from busstur.training.count_round import CountRound

ROUNDS = 1000


def click_times(items):
    """Milliseconds for each press of a random button, through 20 rounds at every level."""
    rng, times = random.Random(1), []
    app, frame, _ = opened(items, "count")
    for level in LEVELS * 20:
        table = app.page.table
        table.open_level(level)
        table.start()
        frame = app.receive({})
        while not table.round.score.finished:
            names = [
                name for name in app.visit.controls if name.startswith(("press", "call", "go_on"))
            ]
            frame, ms = timed(
                app, {"event": "act", "name": rng.choice(names), "turn": frame["turn"]}
            )
            times.append(ms)
    return times


def learners_round(level, follows, rng):
    """A round by someone who `follows` the count in a share of calls, and else the simple rule."""
    played = CountRound(RoundScore(level, 0), NORWEGIAN, rng)
    while not played.score.finished:
        if played.wants_count:
            played.give_count(played.sums, timed=False)
            continue
        odds = odds_of(played.ask, played.rules)
        calls = odds.best if level == "keep" else count_odds(played.count, odds).best
        if rng.random() > follows:
            calls = strategy_calls(
                "basic", odds.question, odds.hand, odds.unseen, NORWEGIAN.ranking
            )
        played.give_call(rng.choice(calls), timed=False)
    return played.score


def main():
    for answers in 0, 50_000:
        cuts = quantiles(click_times(stored_history(answers) if answers else {}), n=20)
        print(
            f"after {answers} answers: median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms"
        )
    rng = random.Random(1)
    for level in LEVELS:
        for follows in 1, 0.5:
            rounds = [learners_round(level, follows, rng) for _ in range(ROUNDS)]
            share = kept_share(rounds).value
            print(f"{level}, follows {follows:.0%}: keeps {share:.0%}", end="")
            for n in FEWEST_ROUNDS, 20:
                parts = [kept_share(rounds[start : start + n]) for start in range(0, ROUNDS, n)]
                held = mean(part.low <= share <= part.high for part in parts)
                width = mean(part.high - part.low for part in parts)
                print(f"; {n} rounds: {held:.0%} hold it, {100 * width:.0f} points wide", end="")
            print()


if __name__ == "__main__":
    main()
