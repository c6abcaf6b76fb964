"""Time the solvers and simulators on four functions such as a user might write."""

from functools import partial
from time import perf_counter

from busstur import DECK, call_odds, simulate_bus, simulate_questions, solve_bus, solve_questions

SUITS = "hearts", "diamonds", "clubs", "spades"


def always_higher(question, hand, seen):
    return {"colour": "red", "higher-lower": "higher", "suit": "spades"}.get(question, "outside")


def simple_rule(question, hand, seen):
    if question == "higher-lower":
        return "higher" if hand[-1].rank < 8 else "lower"
    if question == "inside-outside":
        low, high = sorted(card.rank for card in hand[-2:])
        return "inside" if high - low >= 7 else "outside"
    return "red" if question == "colour" else "spades"


def counts_cards(question, hand, seen):
    left = [card for card in DECK if card not in hand and card not in seen]
    if question == "colour":
        red = [card for card in left if card.colour == "red"]
        return "red" if 2 * len(red) >= len(left) else "black"
    if question == "suit":
        return max(SUITS, key=[card.suit for card in left].count)
    low, high = sorted([hand[-1].rank, hand[-1 if question == "higher-lower" else -2].rank])
    above = len([card for card in left if card.rank > high])
    below = len([card for card in left if card.rank < low])
    if question == "higher-lower":
        return "higher" if above >= below else "lower"
    inside = len([card for card in left if low < card.rank < high])
    return "inside" if inside > above + below else "outside"


def asks_call_odds(question, hand, seen):
    return call_odds(question, hand, seen).best[0]


JOBS = {
    "solve_questions()": solve_questions,
    "solve_questions(seat=8)": partial(solve_questions, seat=8),
    "solve_bus(length=5)": partial(solve_bus, length=5),
    "solve_bus(length=6)": partial(solve_bus, length=6),
    "solve_bus(length=10)": partial(solve_bus, length=10),
    "simulate_bus(restart='keep')": partial(simulate_bus, restart="keep", seed=1),
    "simulate_questions(players=4)": lambda **given: simulate_questions(
        players=4, seed=1, **given
    ).seats[-1],
}

if __name__ == "__main__":
    for function in always_higher, simple_rule, counts_cards, asks_call_odds:
        for name, job in JOBS.items():
            started = perf_counter()
            figure = job(strategy=function).penalties
            kind = f"{figure.trials} trials" if hasattr(figure, "trials") else "exact"
            seconds = perf_counter() - started
            print(f"{function.__name__:16}{name:31}{seconds:5.1f} s  {figure.value:9.3f}  {kind}")
