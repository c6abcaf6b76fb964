"""Simulate the four questions at a whole table."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from busstur.errors import one_of, whole_number
from busstur.quantity import Estimate
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.files import load_rules
from busstur.rules.questions import USUAL_QUESTIONS, penalty, question_at
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.rules.table import most_hands
from busstur.simulate.calling import best_calls, is_right, next_compared, untied_cards
from busstur.simulate.chance import TABLES, Chance, Flags, Ints, full_decks
from busstur.simulate.estimates import Mean, check_seed, check_trials, share


class Answers(NamedTuple):
    """How each call went, by seat, question and table."""

    won: Flags
    tied: Flags
    cost: Ints


@dataclass(frozen=True)
class SeatEstimate:
    """For each question, the chances of a right call and of a tie that stands, and the cost."""

    win: tuple[Estimate, ...]
    tie: tuple[Estimate, ...]
    costs: tuple[Estimate, ...]
    # From the seat's own misses on all four.
    penalties: Estimate

    def as_json(self) -> dict[str, object]:
        return {"win": [win.as_json() for win in self.win], "penalties": self.penalties.as_json()}


@dataclass(frozen=True)
class QuestionsEstimate:
    seats: tuple[SeatEstimate, ...]
    trials: int
    seed: int


def simulate_questions(
    rules: str | Rules = "norwegian",
    players: int = 1,
    *,
    strategy: str = "counting",
    trials: int = 100_000,
    seed: int | None = None,
    **options: object,
) -> QuestionsEstimate:
    """Ask a table the four questions `trials` times. Other keywords are house rules."""
    steps = question_steps(rules, players, strategy=strategy, trials=trials, seed=seed, **options)
    return deque(steps, maxlen=1)[0]


def question_steps(
    rules: str | Rules = "norwegian",
    players: int = 1,
    *,
    strategy: str = "counting",
    trials: int = 100_000,
    seed: int | None = None,
    **options: object,
) -> Iterator[QuestionsEstimate]:
    """`simulate_questions`, as estimates from ever more tables. Bad input is refused at once."""
    seats = [one_of(strategy, STRATEGIES, "strategy")] * whole_number(
        players, range(1, most_hands(NORWEGIAN) + 1), "players"
    )
    return _steps(load_rules(rules, **options), seats, check_trials(trials), check_seed(seed))


def ask_tables(chance: Chance, rules: Rules, seats: Sequence[Strategy], tables: int) -> Answers:
    shape = len(seats), len(USUAL_QUESTIONS), tables
    answers = Answers(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros(shape, np.int64))
    unseen, compared = full_decks(tables), np.zeros((len(seats), tables), np.int64)
    ties = rules.questions.ties
    for seat, place in _order(rules, len(seats)):
        if rules.game == "pub" and place == 0:
            unseen = full_decks(tables)
        question, hand = USUAL_QUESTIONS[place], compared[seat]
        calls = chance.pick(best_calls(seats[seat], question, rules.ranking, hand, unseen))
        untied = untied_cards(question, rules.ranking, hand) & unseen
        # Redrawing until a card does not tie is one draw from those that do not.
        cards = chance.draw(np.where(untied, untied, unseen) if ties == "redraw" else unseen)
        won, tied = (
            is_right(question, rules.ranking, hand, calls, cards),
            (untied >> cards & 1) == 0,
        )
        stake = rules.questions.stake(question)
        on_tie, on_miss = penalty("tie", stake, ties), penalty("miss", stake, ties)
        answers.won[seat, place], answers.tied[seat, place] = won, tied
        answers.cost[seat, place] = tied * on_tie + ~(won | tied) * on_miss
        unseen = unseen ^ 1 << cards
        compared[seat] = next_compared(question_at(place + 1), hand, cards)
    return answers


def _order(rules: Rules, players: int) -> list[tuple[int, int]]:
    turns = [(seat, place) for seat in range(players) for place in range(len(USUAL_QUESTIONS))]
    by_player = rules.questions.order == "by-player" or rules.game == "pub"
    return turns if by_player else sorted(turns, key=lambda turn: turn[1])


def _steps(
    rules: Rules, seats: Sequence[Strategy], trials: int, seed: int
) -> Iterator[QuestionsEstimate]:
    chance = Chance(seed)
    wins, ties = np.zeros((2, len(seats), len(USUAL_QUESTIONS)), np.int64)
    worst = [penalty("tie", stake, rules.questions.ties) for stake in rules.questions.stakes]
    costs = [[Mean(most=most) for most in worst] for _ in seats]
    totals = [Mean(most=sum(worst)) for _ in seats]
    for before in range(0, trials, TABLES):
        done = min(before + TABLES, trials)
        answers = ask_tables(chance, rules, seats, done - before)
        wins += answers.won.sum(axis=2)
        ties += answers.tied.sum(axis=2)
        for seat, cost in enumerate(answers.cost):
            totals[seat].add(cost.sum(axis=0))
            for mean, values in zip(costs[seat], cost, strict=True):
                mean.add(values)
        estimates = [
            SeatEstimate(
                win=tuple(share(hits, done) for hits in wins[seat]),
                tie=tuple(share(hits, done) for hits in ties[seat]),
                costs=tuple(mean.estimate() for mean in costs[seat]),
                penalties=totals[seat].estimate(),
            )
            for seat in range(len(seats))
        ]
        yield QuestionsEstimate(tuple(estimates), done, seed)
