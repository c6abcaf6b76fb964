"""The count and the score for friends who play with a real deck and enter each card."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import add

from busstur.base.errors import CardError, MoveError, RulesError, excerpt
from busstur.cards import Card, Cards, cards_in, read_cards
from busstur.cards.deck import BIT
from busstur.cards.reading import refuse_missing
from busstur.engine.entries import MAX_ENTRIES, Entry, Position, play_through
from busstur.engine.events import Called
from busstur.engine.moves import AS_CALL, PASS, Ask, Move, read_move
from busstur.engine.real_round import RealRound
from busstur.engine.scores import Scores, seat_by_seat
from busstur.engine.state import Score
from busstur.engine.stored_counts import (
    COUNT_FORMAT,
    StoredCount,
    StoredRound,
    read_entry,
    read_rounds,
)
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.table import check_table, table_sizes


@dataclass(frozen=True)
class Companion:
    """Keeps the count and the score for a real deck. Each step returns a new companion.

    >>> count = Companion(players=3).see("Ah Kh").deal("6s")
    >>> count.turn
    <Seat 0: higher-lower, after 6♠>
    >>> count.play("higher").deal("2c").scores[0].own
    2
    """

    rules: Rules = NORWEGIAN
    players: int = 1
    # This round's entries. The engine plays them through, so none of the rules is written here.
    entries: tuple[Entry, ...] = ()
    round: int = 1
    earlier_scores: tuple[Score, ...] = ()
    earlier_points: int = 0
    # The count before the last reshuffle, under the rules that it had.
    before: "Companion | None" = None

    def __post_init__(self) -> None:
        # One player may keep count alone, also under rules that need more.
        alone = self.players == 1
        check_table(self.rules, table_sizes(self.rules).start if alone else self.players)
        if len(self.entries) > MAX_ENTRIES:
            raise MoveError("The count is full at {n} entries. Reshuffle to go on.", n=MAX_ENTRIES)

    @cached_property
    def position(self) -> Position:
        return play_through(RealRound(self.rules, self.players, self.round), self.entries)

    @property
    def turn(self) -> Ask | None:
        """The next question and whose it is. It is None if the next card answers none."""
        turn = self.position.view.turn
        return turn if isinstance(turn, Ask) and turn.possible else None

    @property
    def seen(self) -> Cards:
        """Every card whose place is known."""
        return cards_in(self.rules.deck.bits & ~self.position.view.unseen)

    @property
    def scores(self) -> Scores:
        """Each seat's penalties in this round."""
        return Scores(self.position.view.scores)

    @property
    def totals(self) -> Scores:
        """Each seat's penalties over all rounds."""
        return seat_by_seat(add, self.earlier_scores[: self.players], self.scores)

    @property
    def points(self) -> int:
        """On the ladder, the prizes of all rounds that are over."""
        return self.earlier_points + self.position.view.prize * self.round_counts

    @property
    def known(self) -> Card | None:
        """The next card, if it has been face up in a `keep` row."""
        kept = self.position.possible & ~self.position.view.unseen
        return cards_in(kept)[0] if kept else None

    @property
    def is_new(self) -> bool:
        return not (self.entries or self.earlier_scores)

    @property
    def round_counts(self) -> bool:
        """Whether the round has come so far that a reshuffle starts the next."""
        return self.position.view.phase in ("bus", "over")

    def deal(self, cards: str | Card, lang: str = "en") -> "Companion":
        """Enter the game's next cards. A call that was not entered counts as right."""
        count = self
        for card in self._read(cards, lang):
            if count.position.view.phase == "over":
                raise MoveError("The round is over.")
            count._wait_for_driver()
            if count.known not in (None, card):
                raise CardError("The kept row has {card} in this place.", card=count.known)
            if not count.position.possible & BIT[card]:
                raise count._cannot_come(card)
            count = count._with(Entry("deal", card))
        return count

    def see(self, cards: str | Card, lang: str = "en") -> "Companion":
        """Enter cards that left the deck without a question."""
        count = self
        for card in self._read(cards, lang):
            count = count._with(Entry("see", card))
            if count.position.misfits > self.position.misfits:
                raise count.undo()._cannot_come(card)
        return count

    def play(self, move: Move | str) -> "Companion":
        """Tell the call on the next card, or the choice that is open, as `Game.play` takes it."""
        move = move if isinstance(move, Move) else read_move(move)
        offer = self.position.choice
        legal = [each for turn in (offer, self.turn) if turn for each in turn.moves]
        # A card that is not shown after all is a pass, or a bluff.
        legal += [PASS] * bool(self.position.showing and not offer)
        if move not in legal:
            raise MoveError("“{typed}” cannot be played now.", typed=excerpt(move))
        if move in AS_CALL:
            self._wait_for_driver()
        return self._with(Entry("play", move))

    def miss(self) -> "Companion":
        """Record that the call on the last card, which was not entered, was wrong."""
        return self._with(Entry("miss")) if self.position.can_miss else self

    def start_bus(self) -> "Companion":
        """The driver starts on card 1: at once, or again after a miss."""
        missed = any(isinstance(e, Called) and e.phase == "bus" for e in self.position.news)
        return self.miss() if missed else self._with(Entry("bus"))

    def gather(self) -> "Companion":
        """Put all the cards back for the ride, where the rules would deal it from those left."""
        if not self.position.can_gather:
            raise MoveError("Cards that are out can be gathered only before a row’s first card.")
        return self._with(Entry("gather"))

    def reshuffle(self) -> "Companion":
        """Put all the cards back: this round starts again, or the next if the bus has begun."""
        if not self.entries:
            return self
        fresh = replace(self, entries=(), before=replace(self, before=None))
        if not self.round_counts:
            return fresh
        return replace(
            fresh, round=self.round + 1, earlier_scores=self.totals, earlier_points=self.points
        )

    def new_game(self) -> "Companion":
        """Start again with the same rules and players, and no score."""
        fresh = Companion(self.rules, self.players)
        return self if self.is_new else replace(fresh, before=replace(self, before=None))

    def changed(self, rules: Rules, players: int) -> "Companion":
        """Count this round's entries again under other rules or players. Earlier rounds stand."""
        count = replace(self, rules=rules, players=players)
        if count.position.misfits > self.position.misfits:
            raise RulesError(
                "This round’s cards could not have come at such a table. "
                "Reshuffle first, and then make the change."
            )
        return count

    def undo(self) -> "Companion":
        """Take back a step. It can go as far back as the reshuffle before the last one."""
        return replace(self, entries=self.entries[:-1]) if self.entries else self.before or self

    def to_json(self) -> str:
        before = _as_record(self.before) if self.before else None
        return COUNT_FORMAT.write(StoredCount(**vars(_as_record(self)), before=before))

    @staticmethod
    def from_json(content: str) -> "Companion":
        now, before = read_rounds(content)
        return replace(_from_record(now), before=_from_record(before) if before else None)

    def _with(self, entry: Entry) -> "Companion":
        return replace(self, entries=(*self.entries, entry))

    def _read(self, cards: str | Card, lang: str) -> Cards:
        found = read_cards(cards, lang)
        refuse_missing(found, self.rules.deck)
        return found

    def _wait_for_driver(self) -> None:
        """Refuse to go on until the driver is named, if the hands are unknown."""
        if self.position.driver_is_open and self.rules.questions.deal:
            raise MoveError("Finish the pyramid and name the driver first.")

    def _cannot_come(self, card: Card) -> CardError:
        if card in self.seen:
            return CardError("{card} is already out of the deck.", card=card)
        if self.position.showing:
            turned = self.position.view.turned[-1]
            return CardError("{card} cannot be laid on {turned}.", card=card, turned=turned)
        return CardError("No cards are left.")


def _as_record(count: Companion) -> StoredRound:
    texts = list(map(str, count.entries))
    earlier = count.earlier_scores, count.earlier_points
    return StoredRound(count.rules, count.players, texts, count.round, *earlier)


def _from_record(stored: StoredRound) -> Companion:
    entries = tuple(map(read_entry, stored.entries))
    earlier = stored.earlier_scores, stored.earlier_points
    return Companion(stored.rules, stored.players, entries, stored.round, *earlier)
