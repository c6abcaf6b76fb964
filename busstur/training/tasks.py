"""What a player can be asked, and how an answer is judged."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, assert_never

from busstur.cards import DECKS, Card, Cards, Deck
from busstur.coach.hands import Answer
from busstur.numbers import Key
from busstur.odds.bluff import calling_gain, chance_holds
from busstur.odds.calls import Odds
from busstur.odds.lay import LayOdds, lay_odds
from busstur.rules import LineBus, PyramidBus, PyramidRules
from busstur.rules.bus import face_value
from busstur.rules.questions import Call, penalty
from busstur.training.mistakes import Mistake, diagnose, diagnose_chance, diagnose_count
from busstur.training.scoring import CLOSE_ENOUGH
from busstur.training.skills import Skill, skill_of

# The first hand does without the engine, which takes time to load on the site.
if TYPE_CHECKING:
    from busstur.coach.advice import Advice
    from busstur.engine import Move, View


@dataclass(frozen=True)
class CallTask:
    """Make a call. With `hidden`, the table's cards are shown first and then turned over."""

    odds: Odds
    hidden: bool = False
    # On the bus, the row's length. The hand is then the row so far.
    row: int | None = None
    # On the piles bus, which pile it is, counted from 1. The hand is then its top card.
    pile: int | None = None
    # Whether it is, or is like, a hand that the player has missed and been told the answer to.
    is_known: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class CountTask:
    """Count the cards that win a call."""

    odds: Odds
    call: Call


@dataclass(frozen=True)
class ChanceTask:
    """Estimate the chance that a call wins."""

    odds: Odds
    call: Call


@dataclass(frozen=True)
class PriceTask:
    """Say what the ties cost in all, if each unseen card comes once."""

    odds: Odds

    @property
    def tying(self) -> int:
        return self.odds[self.odds.best[0]].tying

    @property
    def each(self) -> int:
        stands = self.odds[self.odds.best[0]].tie
        return penalty("tie", self.odds.stake, self.odds.rules.questions.ties) if stands else 0


@dataclass(frozen=True)
class ClimbTask:
    """Count the unseen cards that would end a climb of the pyramid bus, or lengthen the line."""

    seen: Cards
    deck: Deck = DECKS[52]
    bus: PyramidBus | LineBus = PyramidBus()  # noqa: RUF009

    @property
    def stoppers(self) -> Cards:
        return Cards(card for card in self.deck.cards if self._cost(card) and card not in self.seen)

    def _cost(self, card: Card) -> int:
        match self.bus:
            case PyramidBus():
                return self.bus.cost(card, row=0)
            case LineBus():
                return face_value(card)
            case _:
                assert_never(self.bus)


@dataclass(frozen=True)
class LayTask:
    """Lay a card on the last one turned, or hold it: which hands out more?"""

    pyramid: PyramidRules
    hand: Cards
    turned: Cards
    deck: Deck = DECKS[52]

    @property
    def worth(self) -> int:
        return self.pyramid.worths[len(self.turned) - 1]

    @property
    def matching(self) -> int:
        return _unseen_like(self.turned[-1], self.hand + self.turned, self.deck)

    @property
    def odds(self) -> LayOdds:
        later = self.pyramid.worths[len(self.turned) :]
        unseen = len(self.deck) - len(self.hand + self.turned)
        return lay_odds(self.worth, later, matching=self.matching, unseen=unseen)


@dataclass(frozen=True)
class ClaimTask:
    """Accept or call a claim to the last card turned, where the cards seen settle it."""

    pyramid: PyramidRules
    hand: Cards
    turned: Cards
    # The claimer's cards that the player remembers; one more is forgotten.
    remembered: Cards
    deck: Deck = DECKS[52]

    @property
    def holds(self) -> Fraction:
        card, placed = self.turned[-1], self.hand + self.turned + self.remembered
        known = sum(each.rank == card.rank for each in self.remembered)
        matching, unknown = _unseen_like(card, placed, self.deck), len(self.deck) - len(placed)
        return chance_holds(matching=matching, unknown=unknown, hand=1, known=known)


@dataclass(frozen=True)
class GiftTask:
    """Pick whom to give all that a call has won. The answer is a seat's number."""

    view: "View"

    @property
    def stake(self) -> int:
        assert self.view.turn is not None
        return self.view.turn.stake

    @cached_property
    def advice(self) -> "Advice":
        from busstur.training.choices import advice_among

        return advice_among(self.view, self.stake)

    @property
    def best(self) -> int:
        return self.advice.best[0].target

    def gift(self, seat: object) -> "Move":
        return next(move for move in self.advice.costs if str(move.target) == seat)


Task = CallTask | CountTask | ChanceTask | PriceTask | ClimbTask | LayTask | ClaimTask | GiftTask


@dataclass(frozen=True)
class Judged:
    task: Task
    given: str | Fraction
    right: bool
    mistake: Mistake | None = None


def options(task: Task) -> tuple[str, ...]:
    """The answers to choose among, or none where a number is typed."""
    match task:
        case CallTask(odds):
            return tuple(odds.calls)
        case LayTask():
            return "lay", "hold"
        case ClaimTask():
            return "accept", "challenge"
        case GiftTask(view):
            return tuple(str(seat) for seat in view.order if seat != view.seat)
    return ()


def solutions(task: Task) -> tuple[str, ...]:
    """Every answer that is exactly right, as it would be given."""
    match task:
        case CallTask(odds):
            return odds.best
        case CountTask(odds, call):
            return (str(odds[call].winning),)
        case ChanceTask(odds, call):
            return (f"{odds[call].winning}/{odds[call].possible}",)
        case PriceTask():
            return (str(task.tying * task.each),)
        case ClimbTask():
            return (str(len(task.stoppers)),)
        case LayTask():
            return ("lay" if task.odds.should_lay else "hold",)
        case ClaimTask():
            return ("challenge" if calling_gain(task.holds) > 0 else "accept",)
        case GiftTask():
            return tuple(to for to in options(task) if not task.advice.is_mistake(task.gift(to)))


def judge(task: Task, answer: str, lang: str = "en") -> Judged:
    """Mark an answer. One that cannot be read raises `InputError`, and is no mistake."""
    if isinstance(task, ChanceTask):
        return _judge_chance(task, answer, lang)
    given, right = answer, answer in solutions(task)
    if not options(task):
        key = Key(Fraction(solutions(task)[0]), "count")
        typed = key.read(answer, lang)
        given, right = str(typed.value), key.accepts(typed)
    mistake = None
    if isinstance(task, CallTask):
        mistake = diagnose(task.odds, call_named(task.odds, answer))
    elif isinstance(task, CountTask):
        mistake = diagnose_count(task.odds, task.call, int(given))
    return Judged(task, given, right, mistake)


def judge_call(answer: Answer) -> Judged:
    return judge(CallTask(answer.odds), answer.call)


def call_named(odds: Odds, name: object) -> Call:
    return next(call for call in odds.calls if call == name)


def call_at_issue(task: CallTask | CountTask | ChanceTask, given: object) -> Call:
    """The call that was made, or that was asked about."""
    return call_named(task.odds, given) if isinstance(task, CallTask) else task.call


def skill_shown(task: Task) -> Skill:
    match task:
        case CallTask(odds, hidden, row, pile):
            return "memory" if hidden else "bus" if row or pile else skill_of(odds)
        case CountTask(odds):
            return "winners" if odds.seen else "ties"
        case ChanceTask():
            return "chance"
        case PriceTask():
            return "ties"
        case ClimbTask():
            return "bus"
        case LayTask() | ClaimTask():
            return "pyramids"
        case GiftTask():
            return "giving"


def _judge_chance(task: ChanceTask, answer: str, lang: str) -> Judged:
    """Mark an estimated chance, against a key with a margin."""
    key = Key(task.odds[task.call].win, "chance", CLOSE_ENOUGH, may_be_rounded=False)
    said = key.read(answer, lang)
    if key.accepts(said):
        return Judged(task, said.value, True)
    return Judged(task, said.value, False, diagnose_chance(task.odds, task.call, said.value))


def _unseen_like(card: Card, seen: tuple[Card, ...], deck: Deck) -> int:
    return sum(each.rank == card.rank and each not in seen for each in deck.cards)
