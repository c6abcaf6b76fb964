"""A round of the counting trainer: one deck, with stops for the count and for the player's calls.

The engine deals it. The calls that are not the player's are made by `counting`.
"""

import random
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from busstur.cards import Card
from busstur.coach.advice import odds_of
from busstur.engine.events import Called, Gathered, Redrawn
from busstur.engine.game import Game
from busstur.engine.moves import Ask
from busstur.odds.calls import Odds
from busstur.odds.count_odds import CountOdds, count_odds
from busstur.rules import RowBus, Rules
from busstur.rules.counts import count_for
from busstur.rules.description import DriverRules
from busstur.rules.questions import Call, Outcome
from busstur.rules.strategies import likeliest_calls, strategy_calls
from busstur.training.count_record import CountLevel, RoundScore, pace_after
from busstur.training.count_slips import Recounted, Sums, recount, sums_of
from busstur.training.course_rules import course_rules
from busstur.training.progress import UNIT

_HANDS = 8
# The player has every fourth hand or attempt, the last hand, and a row from its fourth card on.
_OWN_EVERY, _OWN_FROM = 4, 3
# The cards from one stop for the count to the next.
_STRETCHES = range(6, 14)
_MOST_KEEP_ATTEMPTS = 12
# One number is asked for only while it is this near zero, so that one key gives it.
WIDEST_COUNT = 10


class ShownCard(NamedTuple):
    card: Card
    # The seat or the attempt, counted from 1, and the card's place in it, from 0.
    turn: int
    place: int
    # The player's own call, if it was theirs.
    call: Call | None
    outcome: Outcome
    redrawn: tuple[Card, ...]


class CountVerdict(NamedTuple):
    said: Sums
    truth: Sums
    # The count when it was last shown, and the cards since.
    before: Sums
    cards: list[Recounted]

    @property
    def is_right(self) -> bool:
        return self.said == self.truth


class CallVerdict(NamedTuple):
    odds: Odds
    call: Call
    known: CountOdds
    # The count at the call.
    sums: Sums
    # On a `keep` row, the card that lay there, if it had been seen.
    recalled: Card | None
    is_right: bool
    # As in a `CountVerdict`.
    before: Sums
    cards: list[Recounted]


def level_rules(level: CountLevel, rules: Rules) -> Rules:
    """The player's deck, ace, ties and stakes, with nothing but the cards and the calls."""
    rules = course_rules(rules.with_named_deck)
    questions = replace(rules.questions, order="by-player", hands_out=False)
    game = replace(rules, pyramid=None, driver=DriverRules("vote", rules.driver.tie_break))
    if level not in ("keep", "discard"):
        return replace(game, questions=questions)
    return replace(game, game="ride", bus=RowBus(level, questions=questions.asked))


class CountRound:
    """`run` has the cards to show next. Then comes a stop for the count, a call, or the end."""

    def __init__(self, score: RoundScore, rules: Rules, rng: random.Random) -> None:
        self.score, self.level, self._rng = score, score.level, rng
        self.rules = rules = level_rules(score.level, rules)
        name = {"keep": "own-hand", "discard": "suits"}.get(self.level, self.level)
        self.count = count_for(name, rules.ranking)
        self.is_ride = rules.game == "ride"
        # The last call must have cards to choose among.
        self.hands = min(_HANDS, (len(rules.deck) - 1) // rules.questions.hand_size)
        self._game = Game(rules, 1 if self.is_ride else self.hands, seed=rng.getrandbits(64))
        self.out: list[Card] = []
        self.run: list[ShownCard] = []
        self.wants_count = False
        # Whether the clock has dealt every card since the last count.
        self._was_timed = True
        self._attempt, self._is_dealt_out = 1, False
        self._recalled: set[Card] = set()
        self._count_from_here()
        self._run_on()

    @property
    def ask(self) -> Ask | None:
        """The next call to be made, whoever makes it."""
        turn = self._game.turn
        return turn if isinstance(turn, Ask) and not self._is_dealt_out else None

    @property
    def turn(self) -> int:
        """The seat or the attempt, counted from 1."""
        return self.ask.seat + 1 if self.ask and not self.is_ride else self._attempt

    @property
    def sums(self) -> Sums:
        """The count of all the cards that are out, the player's own too."""
        return sums_of(self.count, self.out)

    @property
    def is_off_the_bus(self) -> bool:
        return self.is_ride and self._game.is_over

    def give_count(self, said: Sums, *, timed: bool) -> CountVerdict:
        """`timed` says whether the clock dealt the last run, without a pause."""
        verdict = CountVerdict(said, self.sums, *self._recount(said))
        self._end_run(timed)
        self._note_count(verdict.is_right)
        self._count_from_here()
        self._run_on()
        return verdict

    def give_call(self, call: Call, *, timed: bool) -> CallVerdict:
        ask = self.ask
        assert ask
        odds = odds_of(ask, self.rules)
        basic = strategy_calls("basic", ask.question, ask.hand, ask.unseen, self.rules.ranking)
        if self.level == "keep":
            known = CountOdds((), {each: odds[each].win for each in odds.calls}, odds.best)
        else:
            known = count_odds(self.count, odds)
        behind = known.win[known.best[0]] - known.win[call]
        if self.level == "keep":
            # A card that has not been turned is no test of memory.
            is_right = not behind or (not ask.known and call in basic)
        else:
            # Nobody can work out fractions of a card at the table.
            is_right = behind * odds.unseen.bit_count() < 1
        self._end_run(timed)
        # What the count cannot know weighs on the player as on a faultless one, so it adds no luck.
        faultless = _cost(odds, known.best)
        self._add(
            basic_cost=_cost(odds, basic),
            own_cost=faultless + round(UNIT * behind * ask.stake),
            faultless_cost=faultless,
        )
        if ask.known and not (is_right and ask.known in self._recalled):
            self._recalled.add(ask.known)
            self._note_count(is_right)
        else:
            self._add(calls=1, calls_right=is_right)
        sums = self.sums
        verdict = CallVerdict(odds, call, known, sums, ask.known, is_right, *self._recount(sums))
        if not is_right:
            # Its verdict shows the count.
            self._count_from_here()
        self._play(ask, call, is_own=True)
        self._run_on()
        return verdict

    def _recount(self, said: Sums) -> tuple[Sums, list[Recounted]]:
        before = sums_of(self.count, self.out[: self._since])
        return before, recount(self.count, self.out, self._since, said)

    def _add(self, **more: int) -> None:
        sums = {name: getattr(self.score, name) + amount for name, amount in more.items()}
        self.score = self.score._replace(**sums)

    def _end_run(self, timed: bool) -> None:
        cards, self.run = len(self.run), []
        if timed:
            self._add(timed_cards=cards, milliseconds=cards * self.score.pace)
        else:
            self._add(untimed_cards=cards)
        self._was_timed &= timed

    def _note_count(self, is_right: bool) -> None:
        self._add(counts=1, counts_right=is_right)
        if self._was_timed:
            self.score = self.score._replace(pace=pace_after(self.score.pace, is_right))
        self._was_timed = True

    def _count_from_here(self) -> None:
        self._since, self._stretch = len(self.out), self._rng.choice(_STRETCHES)

    def _run_on(self) -> None:
        while not self._is_count_due() and (ask := self.ask) and not self._is_own(ask):
            calls = likeliest_calls(ask.question, ask.hand, ask.possible, self.rules.ranking)
            self._play(ask, self._rng.choice(calls), is_own=False)
        self.wants_count = self._is_count_due()
        self.score = self.score._replace(finished=int(not self.wants_count and not self.ask))

    def _is_count_due(self) -> bool:
        if self.level == "keep":
            return False
        sums, stretch = self.sums, self._stretch if self.ask else _STRETCHES[0]
        has_key = len(sums) > 1 or abs(sums[0]) <= WIDEST_COUNT
        return has_key and len(self.out) - self._since >= stretch

    def _is_own(self, ask: Ask) -> bool:
        if self.level == "keep" or self.turn % _OWN_EVERY == 0:
            return True
        return ask.place >= _OWN_FROM if self.is_ride else self.turn == self.hands

    def _play(self, ask: Ask, call: Call, *, is_own: bool) -> None:
        turn, events = self.turn, self._game.play(call)
        called = next(event for event in events if isinstance(event, Called))
        redrawn = tuple(event.card for event in events if isinstance(event, Redrawn))
        own = call if is_own else None
        self.out.append(called.card)
        self.run.append(ShownCard(called.card, turn, ask.place, own, called.outcome, redrawn))
        self._attempt += self.is_ride and called.outcome != "win"
        self._is_dealt_out = (
            self._game.phase != ask.phase
            or any(isinstance(event, Gathered) for event in events)
            or (self.level == "keep" and self._attempt > _MOST_KEEP_ATTEMPTS)
        )


def _cost(odds: Odds, calls: tuple[Call, ...]) -> int:
    """What picking at random among these calls loses to the best one."""
    return round(UNIT * sum(map(odds.cost, calls), Fraction()) / len(calls))
