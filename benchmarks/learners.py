"""How many hands it takes to expose a misconception: adaptive drills against random dealing.

The learners are simulated. Each holds one fixed misconception, never learns, and otherwise plays
perfectly apart from occasional slips. The figures say nothing about people.

    python benchmarks/learners.py [LEARNERS]
"""

import random
import sys
from dataclasses import replace
from statistics import fmean, stdev

from busstur.coach.hands import deal_after
from busstur.rules import NORWEGIAN, house_rules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.training.drills import adaptive_task
from busstur.training.entries import answer_entry
from busstur.training.progress import Progress
from busstur.training.skills import gap_of, simple_calls
from busstur.training.tallies import combine
from busstur.training.tasks import CallTask, CountTask, judge, options, solutions

# A misconception is exposed when it has caused this many wrong answers.
EXPOSED = 3
LAPSES = 0.03
ACE_LOW = house_rules(ace="low")


def nine_is_a_toss(odds):
    tossed = odds.question == "higher-lower" and odds.hand[-1].rank == 9
    return tuple(odds.calls) if tossed else odds.best


def gap_of_five_is_even(odds):
    even = odds.question == "inside-outside" and gap_of(odds) == 5
    return tuple(odds.calls) if even else odds.best


def ties_are_inside(odds):
    if odds.question != "inside-outside":
        return odds.best
    inside = odds["inside"]
    return ("inside",) if inside.winning + inside.tying > inside.losing else odds.best


def never_counts_ranks(odds):
    return simple_calls(odds) if odds.question.compares else odds.best


def never_counts_suits(odds):
    return odds.best if odds.question.compares else simple_calls(odds)


def ace_is_low(odds):
    return replace(odds, rules=ACE_LOW).best


MISCONCEPTIONS = (
    nine_is_a_toss,
    gap_of_five_is_even,
    ties_are_inside,
    never_counts_ranks,
    never_counts_suits,
    ace_is_low,
)


def random_task(progress, rules, rng):
    """As in a game: any of the four questions, at any of eight seats."""
    return CallTask(deal_after(rng.randrange(8), rng.choice(USUAL_QUESTIONS), rules, rng))


def random_ranked_task(progress, rules, rng):
    """A tougher rival: only the two questions about ranks."""
    return CallTask(deal_after(rng.randrange(8), rng.choice(USUAL_QUESTIONS[1:3]), rules, rng))


def believed(misconception, task, rng):
    if isinstance(task, CallTask):
        return rng.choice(misconception(task.odds))
    if isinstance(task, CountTask) and misconception is ties_are_inside and task.call == "inside":
        return str(task.odds["inside"].winning + task.odds["inside"].tying)
    return solutions(task)[0]


def hands_to_expose(misconception, dealer, rng):
    tallies, hands, shown = {}, 0, 0
    while shown < EXPOSED:
        hands += 1
        progress = Progress(tallies, now=1.8e9 + 10 * hands)
        task = dealer(progress, NORWEGIAN, rng)
        lapsed = options(task) and rng.random() < LAPSES
        answer = rng.choice(options(task)) if lapsed else believed(misconception, task, rng)
        judged = judge(task, answer)
        shown += not (judged.right or lapsed)
        if dealer is adaptive_task:
            tallies = combine([tallies, answer_entry(progress, judged)])
    return hands


def measure(misconception, dealer, learners):
    rng = random.Random(misconception.__name__)
    return [hands_to_expose(misconception, dealer, rng) for _ in range(learners)]


def main(learners=200):
    print(f"Simulation: mean hands (± 95%) to {EXPOSED} wrong answers, {learners} learners a cell")
    print(
        f"{'misconception':22}{'adaptive':>14}{'random':>14}{'ratio':>7}{'ranks only':>14}  ratio"
    )
    means = []
    for misconception in MISCONCEPTIONS:
        adaptive = measure(misconception, adaptive_task, learners)
        dealt = measure(misconception, random_task, learners)
        means.append((fmean(adaptive), fmean(dealt)))
        line = f"{misconception.__name__:22}{cell(adaptive)}{rival(adaptive, dealt)}"
        if misconception is not never_counts_suits:
            line += rival(adaptive, measure(misconception, random_ranked_task, learners))
        print(line)
    adaptive, dealt = map(fmean, zip(*means, strict=True))
    print(f"{'all':22}{adaptive:8.1f}{dealt:14.1f}{adaptive / dealt:13.2f}")


def cell(hands):
    return f"{fmean(hands):8.1f} ±{1.96 * stdev(hands) / len(hands) ** 0.5:4.1f}"


def rival(adaptive, hands):
    return f"{cell(hands)}{fmean(adaptive) / fmean(hands):7.2f}"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
