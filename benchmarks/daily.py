"""How long the daily practice is, and what it holds, through a term of a simulated learner.

The seconds for an answer are assumptions, so the minutes say nothing about people.

    python benchmarks/daily.py [DAYS]
"""

import random
import sys
from collections import Counter, defaultdict
from statistics import median

from busstur.coach.advice import odds_of
from busstur.rules import NORWEGIAN
from busstur.training import count_record
from busstur.training.count_round import CountRound
from busstur.training.count_slips import sums_of
from busstur.training.daily import practice_entry, todays_practice
from busstur.training.entries import answer_entry, rated_answer_entry
from busstur.training.progress import Progress
from busstur.training.rating import rating
from busstur.training.tallies import combine
from busstur.training.tasks import judge, options, solutions

# For a hand with its verdict, and for a count or a call in a counting round.
HAND_SECONDS, STOP_SECONDS = 12, 4
GUESSES, MISCOUNTS = 0.3, 0.2
DAY = 24 * 60 * 60


def counting_round(progress, rng):
    level = count_record.next_level(progress)
    pace = count_record.pace_at(progress, level)
    played = CountRound(count_record.RoundScore(level, progress.stamp, pace=pace), NORWEGIAN, rng)
    while not played.score.finished:
        if played.wants_count:
            first, *rest = sums_of(played.count, played.out)
            played.give_count((first + (rng.random() < MISCOUNTS), *rest), timed=True)
        else:
            played.give_call(odds_of(played.ask, played.rules).best[0], timed=True)
    return played.score


def practise(tallies, day, rng):
    """The tallies after a day's practice, and the seconds of each round by its level."""
    rounds = []
    while not (practice := todays_practice(progress := Progress(tallies, day * DAY))).is_over:
        if practice.is_at_round:
            score = counting_round(progress, rng)
            rounds.append((score.level, score.milliseconds / 1000 + STOP_SECONDS * score.total))
            entries = [count_record.round_entry(progress, score)]
            practice = practice.after("round", score.is_clean)
        else:
            purpose, task = practice.hand(progress, NORWEGIAN)
            guesses = options(task) if rng.random() < GUESSES else ()
            judged = judge(task, rng.choice(guesses or solutions(task)))
            entries = [answer_entry(progress, judged), rated_answer_entry(progress, judged)]
            practice = practice.after(purpose, judged.right)
        tallies = combine([tallies, *entries, practice_entry(progress, practice)])
    return tallies, rounds


def main(days=90):
    rng, tallies, minutes, purposes = random.Random(1), {}, [], Counter()
    by_level, rated = defaultdict(list), []
    for day in range(20_000, 20_000 + days):
        tallies, rounds = practise(tallies, day, rng)
        marks = todays_practice(progress := Progress(tallies, day * DAY)).marks
        purposes.update(mark.purpose for mark in marks)
        hands = HAND_SECONDS * (len(marks) - len(rounds))
        minutes.append((hands + sum(seconds for _, seconds in rounds)) / 60)
        rated.append(rating(progress) is not None)
        for level, seconds in rounds:
            by_level[level].append(seconds)
    print(f"Minutes a day: median {median(minutes):.1f}, {min(minutes):.1f} to {max(minutes):.1f}")
    print("Seconds a round:", {level: round(median(each)) for level, each in by_level.items()})
    print("Steps a day:", {purpose: round(n / days, 1) for purpose, n in purposes.items()})
    print("Days without a rating:", rated.count(False))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
