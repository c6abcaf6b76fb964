"""Simulate the questions at a whole table."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from busstur.base.errors import RulesError, whole_number
from busstur.base.quantity import Estimate
from busstur.base.results import Result, Row, question_rows
from busstur.cards import DECK
from busstur.odds.arrays.calling import (
    best_calls,
    compared,
    is_right,
    last_cards,
    standing_cards,
    untied_cards,
    with_card,
)
from busstur.odds.arrays.chance import TABLES, CallSets, Chance, Flags, Ints, full_decks
from busstur.odds.arrays.count_calls import count_calls_at
from busstur.odds.own_chance import seeded
from busstur.odds.own_lookup import calls_on_questions
from busstur.rules import Rules
from busstur.rules.asking import call_in_play, short_traceback
from busstur.rules.counts import Count
from busstur.rules.files import load_rules
from busstur.rules.questions import Question, penalty
from busstur.rules.strategies import (
    GivenStrategy,
    OwnStrategy,
    Tabulated,
    is_slow_count,
    played_as,
    read_strategy,
)
from busstur.rules.table import most_hands
from busstur.simulate.allowance import USUAL_TRIALS, Allowance
from busstur.simulate.estimates import Mean, check_seed, check_trials, share
from busstur.simulate.penalty_spread import as_distribution

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution

# A function or a slow count is asked table by table, in batches small enough to stop between.
_ASKED_TABLES, SLOW_COUNT_TABLES = 250, 20


class Answers(NamedTuple):
    """How each call went, by seat, question and table."""

    won: Flags
    tied: Flags
    cost: Ints


@dataclass(frozen=True)
class SeatEstimate(Result):
    """For each question, the chances of a right call and of a tie that stands, and the cost."""

    asked: tuple[Question, ...]
    win: tuple[Estimate, ...]
    tie: tuple[Estimate, ...]
    costs: tuple[Estimate, ...]
    # The penalties from the seat's own misses on all the questions.
    penalties: Estimate
    # How many tables ended with each total of those.
    counts: dict[int, int] = field(repr=False, compare=False)

    @cached_property
    def distribution(self) -> "Distribution":
        """The simulated penalties, as a discrete `scipy.stats` distribution."""
        return as_distribution(self.counts)

    def as_json(self) -> dict[str, object]:
        return {"win": [win.as_json() for win in self.win], "penalties": self.penalties.as_json()}

    def _rows(self) -> list[Row]:
        return question_rows(self.asked, self.win, self.tie, self.costs, self.penalties)


@dataclass(frozen=True)
class QuestionsEstimate(Result):
    seats: tuple[SeatEstimate, ...]
    trials: int
    seed: int

    def _rows(self) -> list[Row]:
        return [{"seat": n, **row} for n, seat in enumerate(self.seats, 1) for row in seat._rows()]


@short_traceback
def simulate_questions(
    rules: str | Rules = "norwegian",
    players: int = 1,
    *,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int | None = None,
    **options: object,
) -> QuestionsEstimate:
    """Ask a table the questions `trials` times. Other keywords are house rules.

    Without `trials` it is 100,000 times, or as many as a function of your own answers in seconds.

    >>> seats = simulate_questions(players=8, trials=10_000, seed=1).seats
    >>> seats[-1].penalties.value < seats[0].penalties.value  # The last seat has seen more cards.
    True
    """
    steps = question_steps(rules, players, strategy=strategy, trials=trials, seed=seed, **options)
    return deque(steps, maxlen=1)[0]


def question_steps(
    rules: str | Rules = "norwegian",
    players: int = 1,
    *,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int | None = None,
    **options: object,
) -> Iterator[QuestionsEstimate]:
    """Ask the questions, and give estimates from ever more tables. Bad input is refused at once.

    >>> *_, last = question_steps(trials=1000, seed=1)
    >>> last.seats[0].penalties.trials
    1000
    """
    chosen = load_rules(rules, **options)
    if not chosen.questions.asked:
        raise RulesError("This game has no questions to solve: its cards are dealt face down.")
    given = read_strategy(strategy)
    players = whole_number(players, range(1, most_hands(chosen) + 1), "players")
    trials, seed = None if trials is None else check_trials(trials), check_seed(seed)
    others_are_seen = players > 1 and not chosen.shuffles_each_turn
    if not callable(given):
        played = played_as(given, chosen.ranking, others_are_seen=others_are_seen)
        return table_steps(chosen, [played] * players, trials, seed)
    calling = calls_on_questions(given, chosen, others_are_seen=others_are_seen)
    return seeded(table_steps(chosen, [calling] * players, trials, seed), seed)


def ask_tables(
    chance: Chance, rules: Rules, seats: Sequence[Tabulated | OwnStrategy], tables: int
) -> Answers:
    shape = len(seats), len(rules.questions.asked), tables
    answers = Answers(np.zeros(shape, bool), np.zeros(shape, bool), np.zeros(shape, np.int64))
    unseen, hands = full_decks(tables, rules.deck), np.zeros((len(seats), tables), np.int64)
    ties = rules.questions.ties
    asking: list[Iterator[int]] = []
    turns: list[tuple[int, int, Ints, Ints | None, Ints, Ints]] = []
    for seat, place in rules.turns(range(len(seats))):
        if rules.shuffles_each_turn and place == 0:
            unseen = full_decks(tables, rules.deck)
        question = rules.questions.asked[place]
        codes, calls = compared(question, hands[seat]), None
        if callable(strategy := seats[seat]):
            asking.append(_own_calls(strategy, rules, place, hands[seat].copy(), unseen))
        else:
            calls = chance.pick(calls_at(strategy, rules, place, hands[seat], unseen))
        untied = untied_cards(question, rules.ranking, codes)
        cards = chance.draw(standing_cards(ties, untied, unseen))
        turns.append((seat, place, codes, calls, cards, untied))
        unseen = unseen ^ 1 << cards
        hands[seat] = with_card(hands[seat], cards)
    # No call changes the deal. So a function is asked last, and a table at a time as in a game,
    # since it may keep notes from one question to the next.
    own_calls = iter(np.array(list(zip(*asking, strict=True)), np.int64).T)
    for seat, place, codes, calls, cards, untied in turns:
        question, stake = rules.questions.asked[place], rules.questions.stakes[place]
        calls = next(own_calls) if calls is None else calls
        won = is_right(question, rules.ranking, codes, calls, cards)
        tied = (untied >> cards & 1) == 0
        on_tie, on_miss = penalty("tie", stake, ties), penalty("miss", stake, ties)
        answers.won[seat, place], answers.tied[seat, place] = won, tied
        answers.cost[seat, place] = tied * on_tie + ~(won | tied) * on_miss
    return answers


def calls_at(strategy: Tabulated, rules: Rules, place: int, hands: Ints, unseen: Ints) -> CallSets:
    """The strategy's equally good calls on a seat's question, at each table."""
    question = rules.questions.asked[place]
    codes = compared(question, hands)
    if not isinstance(strategy, Count):
        return best_calls(strategy, question, rules.ranking, codes, unseen)
    held = sum((1 << cards for cards in last_cards(hands, place)), np.zeros_like(hands))
    return count_calls_at(strategy, question, rules.ranking, codes, unseen, held)


def _own_calls(
    function: OwnStrategy, rules: Rules, place: int, hands: Ints, unseen: Ints
) -> Iterator[int]:
    question = rules.questions.asked[place]
    held = np.array(last_cards(hands, place)[::-1], np.int64).reshape(place, len(hands))
    for numbers, left in zip(held.T.tolist(), unseen.tolist(), strict=True):
        hand = [DECK[number] for number in numbers]
        yield question.calls.index(call_in_play(function, question, hand, left, rules.deck))


def table_steps(
    rules: Rules, seats: Sequence[Tabulated | OwnStrategy], trials: int | None, seed: int
) -> Iterator[QuestionsEstimate]:
    """Estimates from ever more tables with these strategies. The input must have been checked."""
    batch = _ASKED_TABLES if any(map(callable, seats)) else TABLES
    if any(is_slow_count(each, rules.ranking) for each in seats):
        batch = SLOW_COUNT_TABLES
    allowance = Allowance(is_limited=batch != TABLES and trials is None)
    chance, trials = Chance(seed), trials or USUAL_TRIALS
    counts: list[Counter[int]] = [Counter() for _ in seats]
    wins, ties = np.zeros((2, len(seats), len(rules.questions.asked)), np.int64)
    worst = [penalty("tie", stake, rules.questions.ties) for stake in rules.questions.stakes]
    costs = [[Mean(most=most) for most in worst] for _ in seats]
    totals = [Mean(most=sum(worst)) for _ in seats]
    for before in range(0, trials, batch):
        done = min(before + batch, trials)
        answers = ask_tables(chance, rules, seats, done - before)
        wins += answers.won.sum(axis=2)
        ties += answers.tied.sum(axis=2)
        for seat, cost in enumerate(answers.cost):
            totals[seat].add(paid := cost.sum(axis=0))
            counts[seat] += Counter(dict(enumerate(np.bincount(paid).tolist())))
            for mean, values in zip(costs[seat], cost, strict=True):
                mean.add(values)
        estimates = [
            SeatEstimate(
                asked=rules.questions.asked,
                win=tuple(share(hits, done) for hits in wins[seat]),
                tie=tuple(share(hits, done) for hits in ties[seat]),
                costs=tuple(mean.estimate() for mean in costs[seat]),
                penalties=totals[seat].estimate(),
                counts=dict(sorted(counts[seat].items())),
            )
            for seat in range(len(seats))
        ]
        yield QuestionsEstimate(tuple(estimates), done, seed)
        if allowance.is_spent_after(answers.cost.size):
            return
