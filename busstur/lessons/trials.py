"""The lessons' random trials, each with the exact value that it should close in on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from busstur.base.i18n import Translator
from busstur.cards import DECK, FULL_DECK, RANKS, SUITS, Card, Cards, card_set
from busstur.lessons.part import RULES, clear_chance
from busstur.odds.calls import Odds
from busstur.odds.hypergeometric import chance_of
from busstur.odds.questions import QuestionOdds, question_odds
from busstur.rules import Rules, house_rules
from busstur.rules.questions import (
    USUAL_QUESTIONS,
    Call,
    Outcome,
    Question,
    outcome,
    penalty,
    question_at,
)
from busstur.rules.strategies import Strategy, strategy_calls
from busstur.ui.kit import words

SMALL_DECK = Cards(
    card for card in DECK if card.suit in ("hearts", "spades") and card.rank in RANKS[:5]
)


@dataclass(frozen=True)
class Trial:
    """A random trial. `run` gives whether the event happened or, unless `is_chance`, a score."""

    name: Callable[[Translator], str]
    run: Callable[[Random], int]
    exact: Fraction
    is_chance: bool = True


def holding(question: str, *ranks: int, rules: Rules = RULES) -> Odds:
    """A trial of one question, for someone who holds these ranks and has seen nothing else."""
    return Odds(Question(question), Cards(map(Card, ranks, SUITS[::2])), Cards(), rules)


def seat_odds(
    question: str, strategy: Strategy = "counting", seat: int = 1, rules: Rules = RULES
) -> QuestionOdds:
    odds = question_odds(Question(question), seat, seat, strategy, rules)
    assert odds is not None, "Only redrawn ties need simulating"
    return odds


def one_call(question: str, call: Call, *ranks: int) -> Trial:
    odds = holding(question, *ranks)
    left = [card for card in DECK if card not in odds.hand]

    def name(t: Translator) -> str:
        held = t.all_of(words.rank_name(t, rank) for rank in ranks)
        return words.call_name(t, call) + (f" ({held})" if ranks else "")

    return Trial(
        name,
        lambda rng: (
            outcome(odds.question, odds.hand, call, rng.choice(left), RULES.ranking) == "win"
        ),
        odds[call].win,
    )


def one_question(question: str, strategy: Strategy, seat: int | None = None) -> Trial:
    """The question on a new deal. A later seat has more cards to count."""
    asked, seats = Question(question), seat or 1
    cards = RULES.cards_before(seats - 1, RULES.questions.asked.index(asked), seats) + 1

    def name(t: Translator) -> str:
        return t("Player number {n}", n=seat) if seat else words.strategy_name(t, strategy)

    return Trial(
        name,
        lambda rng: _ask(rng, asked, strategy, rng.sample(DECK, cards)) == "win",
        seat_odds(question, strategy, seats).win,
    )


def after_right_calls(place: int) -> Trial:
    """The question at this place in a row, for those who have had every card before it right."""

    def run(rng: Random) -> bool:
        while True:
            results = _row(rng, "counting", place + 1)
            if all(next(results) == "win" for _ in range(place)):
                return next(results) == "win"

    return Trial(
        lambda t: t("After right calls"), run, clear_chance(place + 1) / clear_chance(place)
    )


def whole_row(length: int) -> Trial:
    return Trial(
        lambda t: t("All {n} right", n=length),
        lambda rng: all(result == "win" for result in _row(rng, "counting", length)),
        clear_chance(length),
    )


def penalties(strategy: Strategy, ties: str) -> Trial:
    """A trial whose score is the penalties from the four questions."""
    rules = house_rules(RULES, ties=ties)

    def run(rng: Random) -> int:
        results = zip(
            _row(rng, strategy, len(USUAL_QUESTIONS)), rules.questions.stakes, strict=True
        )
        return sum(penalty(result, stake, rules.questions.ties) for result, stake in results)

    exact = sum(
        (seat_odds(q, strategy, rules=rules).penalties for q in USUAL_QUESTIONS), Fraction(0)
    )
    return Trial(partial(words.strategy_name, strategy=strategy), run, exact, is_chance=False)


def black_after_reds(reds: int, *, put_back: bool) -> Trial:
    """A trial of whether black comes next, when the small deck began with so many red cards."""
    colours = [card.colour for card in SMALL_DECK]

    def run(rng: Random) -> bool:
        while True:
            drawn = rng.choices(colours, k=reds + 1) if put_back else rng.sample(colours, reds + 1)
            if "black" not in drawn[:reds]:
                return drawn[reds] == "black"

    return Trial(
        lambda t: t("With replacement") if put_back else t("Without replacement"),
        run,
        chance_of(1, wanted=colours.count("black"), deck=len(colours) - (0 if put_back else reds)),
    )


def _ask(rng: Random, question: Question, strategy: Strategy, cards: Sequence[Card]) -> Outcome:
    """Call on the last of the cards, having seen the others."""
    *seen, card = cards
    hand = seen[len(seen) - question.compares :]
    calls = strategy_calls(strategy, question, hand, FULL_DECK & ~card_set(seen), RULES.ranking)
    return outcome(question, hand, rng.choice(calls), card, RULES.ranking)


def _row(rng: Random, strategy: Strategy, length: int) -> Iterator[Outcome]:
    cards = rng.sample(DECK, length)
    return (_ask(rng, question_at(n), strategy, cards[: n + 1]) for n in range(length))
