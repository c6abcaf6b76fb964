"""The count and the score for friends who play with a real deck and enter each card."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, zip_longest

from busstur.cards import Card, Cards, cards_in, read_cards
from busstur.cards.deck import BIT
from busstur.engine.entries import Entry, Position, play_through, read_entry, upgraded
from busstur.engine.events import Called
from busstur.engine.moves import Ask, Move, read_move
from busstur.engine.real_round import RealRound
from busstur.engine.state import Score
from busstur.errors import CardError, FileError, MoveError, RulesError, excerpt
from busstur.rules import NORWEGIAN, Rules, house_rules
from busstur.rules.files import check_version, rules_as_table, rules_from_table
from busstur.rules.table import check_table, table_sizes

VERSION = 2
MAX_ENTRIES = 5000
MAX_BYTES = 250_000


@dataclass(frozen=True)
class Companion:
    """A value: each step gives a new companion, and a refused one changes nothing."""

    rules: Rules = NORWEGIAN
    players: int = 1
    # This round's entries. The engine plays them through, so none of the rules is written here.
    entries: tuple[Entry, ...] = ()
    round: int = 1
    earlier_scores: tuple[Score, ...] = ()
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
    def scores(self) -> tuple[Score, ...]:
        """Each seat's penalties in this round."""
        return self.position.view.scores

    @property
    def totals(self) -> tuple[Score, ...]:
        """Each seat's penalties over all rounds."""
        by_seat = zip_longest(self.earlier_scores, self.scores, fillvalue=Score())
        return tuple(Score(*map(sum, zip(*both, strict=True))) for both in by_seat)[: self.players]

    @property
    def round_counts(self) -> bool:
        """Whether the round has come so far that a reshuffle starts the next."""
        return self.position.view.phase in ("bus", "over")

    def deal(self, cards: str | Card, lang: str = "en") -> "Companion":
        """These are the game's next cards. A call that was not told counts as right."""
        count = self
        for card in read_cards(cards, lang):
            if count.position.view.phase == "over":
                raise MoveError("The round is over.")
            if count.turn and count.turn.known not in (None, card):
                raise CardError("The kept row has {card} in this place.", card=count.turn.known)
            if not count.position.possible & BIT[card]:
                raise _already_out(card) if card in count.seen else CardError("No cards are left.")
            count = count._with(Entry("deal", card))
        return count

    def see(self, cards: str | Card, lang: str = "en") -> "Companion":
        """These cards left the deck without a question."""
        count = self
        for card in read_cards(cards, lang):
            count = count._with(Entry("see", card))
            if count.position.misfits > self.position.misfits:
                raise _already_out(card)
        return count

    def play(self, move: Move | str) -> "Companion":
        """Tell the call on the next card, or the choice that is open, as `Game.play` takes it."""
        move = move if isinstance(move, Move) else read_move(move)
        legal = [each for turn in (self.position.choice, self.turn) if turn for each in turn.moves]
        if move not in legal:
            raise MoveError("“{typed}” cannot be played now.", typed=excerpt(move))
        return self._with(Entry("play", move))

    def miss(self) -> "Companion":
        """The call on the last card, which was not told, was wrong."""
        return self._with(Entry("miss")) if self.position.can_miss else self

    def start_bus(self) -> "Companion":
        """The driver starts on card 1: at once, or again after a miss."""
        missed = any(isinstance(e, Called) and e.phase == "bus" for e in self.position.news)
        return self.miss() if missed else self._with(Entry("bus"))

    def reshuffle(self) -> "Companion":
        """All 52 cards are back: for the next round, or before the bus for this one again."""
        if not self.entries:
            return self
        fresh = replace(self, entries=(), before=replace(self, before=None))
        if not self.round_counts:
            return fresh
        return replace(fresh, round=self.round + 1, earlier_scores=self.totals)

    def new_game(self) -> "Companion":
        """The same table, with no score."""
        fresh = Companion(self.rules, self.players)
        played = self.entries or self.earlier_scores
        return replace(fresh, before=replace(self, before=None)) if played else self

    def changed(self, rules: Rules, players: int) -> "Companion":
        """This round's entries counted anew for another table. Earlier rounds stand."""
        count = replace(self, rules=rules, players=players)
        if count.position.misfits > self.position.misfits:
            raise RulesError(
                "This round’s cards could not have come at such a table. "
                "Reshuffle first, and then make the change."
            )
        return count

    def undo(self) -> "Companion":
        """Undo reaches as far as the reshuffle before the last one."""
        return replace(self, entries=self.entries[:-1]) if self.entries else self.before or self

    def to_json(self) -> str:
        stored = {**_record(self), "before": self.before and _record(self.before)}
        return json.dumps({"version": VERSION, **stored}, ensure_ascii=False)

    @staticmethod
    def from_json(content: str) -> "Companion":
        try:
            stored = json.loads(content[:MAX_BYTES])
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict):
            raise _damaged()
        check_version(stored.get("version"), VERSION)
        if str(stored["version"]) == "1":
            return _from_version_1(stored)
        before = stored.get("before")
        return replace(_from_record(stored), before=_from_record(before) if before else None)

    def _with(self, entry: Entry) -> "Companion":
        return replace(self, entries=(*self.entries, entry))


def _already_out(card: Card) -> CardError:
    return CardError("{card} is already out of the deck.", card=card)


def _damaged() -> FileError:
    return FileError("The stored count is damaged.")


def _record(count: Companion) -> dict[str, object]:
    return {
        "rules": rules_as_table(count.rules),
        "players": count.players,
        "entries": list(map(str, count.entries)),
        "round": count.round,
        "earlier_scores": count.earlier_scores,
    }


def _from_record(record: object) -> Companion:
    match record:
        case {"round": int(number), "earlier_scores": list(scores)} if 0 < number < 2**53:
            rules, players, texts = _table_in(record)
            entries, earlier = tuple(map(read_entry, texts)), tuple(map(_score, scores))
            return Companion(rules, players, entries, number, earlier)
    raise _damaged()


def _table_in(record: object) -> tuple[Rules, int, list[str]]:
    match record:
        case {"rules": dict(rules), "players": int(players), "entries": list(entries)}:
            if len(entries) <= MAX_ENTRIES:
                return rules_from_table(rules), players, list(map(str, entries))
    raise _damaged()


def _score(stored: object) -> Score:
    match stored:
        case [int(own), int(received), int(bus)] if 0 <= min(stored) <= max(stored) < 2**53:
            return Score(own, received, bus)
    raise _damaged()


def _from_version_1(record: object) -> Companion:
    """It had one list, with the reshuffles in it, and seated a table whatever its pyramid."""
    rules, players, texts = _table_in(record)
    if players > table_sizes(rules)[-1]:
        rules = house_rules(rules, pyramid="none")
    table = Companion(rules, players)
    cuts = [-1, *(at for at, text in enumerate(texts) if text == "reshuffle"), len(texts)]
    *before, now = (
        replace(table, entries=upgraded(rules, players, map(read_entry, texts[start + 1 : end])))
        for start, end in pairwise(cuts[-3:])
    )
    return replace(now, before=before[0] if before else None)
