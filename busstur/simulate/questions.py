"""Simulate the questions at a whole table."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from busstur.errors import RulesError, one_of, whole_number
from busstur.quantity import Estimate
from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.rules.questions import penalty
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.rules.table import most_hands
from busstur.simulate.calling import best_calls, compared, is_right, untied_cards, with_card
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
    # From the seat's own misses on all the questions.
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
    """Ask a table the questions `trials` times. Other keywords are house rules."""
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
    chosen = load_rules(rules, **options)
    if not chosen.questions.asked:
        raise RulesError("This game has no questions to solve: its cards are dealt face down.")
    seats = [one_of(strategy, STRATEGIES, "strategy")] * whole_number(
        players, range(1, most_hands(chosen) + 1), "players"
    )
    return _steps(chosen, seats, check_trials(trials), check_seed(seed))


def ask_tables(chance: Chance, rules: Rules, seats: Sequence[Strategy], tables: int) -> Answers:
    shape = len(seats), len(rules.questions.asked), tables
    answers = Answers(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros(shape, np.int64))
    unseen, hands = full_decks(tables, rules.deck), np.zeros((len(seats), tables), np.int64)
    ties = rules.questions.ties
    for seat, place in rules.turns(range(len(seats))):
        if rules.shuffles_each_turn and place == 0:
            unseen = full_decks(tables, rules.deck)
        question, stake = rules.questions.asked[place], rules.questions.stakes[place]
        codes = compared(question, hands[seat])
        calls = chance.pick(best_calls(seats[seat], question, rules.ranking, codes, unseen))
        untied = untied_cards(question, rules.ranking, codes) & unseen
        # Redrawing until a card does not tie is one draw from those that do not.
        cards = chance.draw(np.where(untied, untied, unseen) if ties == "redraw" else unseen)
        won, tied = (
            is_right(question, rules.ranking, codes, calls, cards),
            (untied >> cards & 1) == 0,
        )
        on_tie, on_miss = penalty("tie", stake, ties), penalty("miss", stake, ties)
        answers.won[seat, place], answers.tied[seat, place] = won, tied
        answers.cost[seat, place] = tied * on_tie + ~(won | tied) * on_miss
        unseen = unseen ^ 1 << cards
        hands[seat] = with_card(hands[seat], cards)
    return answers


def _steps(
    rules: Rules, seats: Sequence[Strategy], trials: int, seed: int
) -> Iterator[QuestionsEstimate]:
    chance = Chance(seed)
    wins, ties = np.zeros((2, len(seats), len(rules.questions.asked)), np.int64)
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
