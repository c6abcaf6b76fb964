"""The count for friends who play with a real deck and enter each card as it is turned."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property

from busstur.cards import FULL_DECK, Card, Cards, CardSet, card_set, cards_in, read_card, read_cards
from busstur.engine.moves import Ask
from busstur.engine.questions import is_redrawn
from busstur.errors import CardError, FileError, MoveError
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.bus import MISS_PENALTY
from busstur.rules.files import check_version, rules_as_table, rules_from_table
from busstur.rules.questions import question_at
from busstur.rules.table import check_table

VERSION = 1
MAX_ENTRIES = 5000
MAX_BYTES = 200_000
# What was entered: `deal` or `see` with a card; `bus` or `reshuffle` with none.
Entry = tuple[str, Card | None]


@dataclass
class _Count:
    rules: Rules
    players: int
    unseen: CardSet = FULL_DECK
    # The cards of this pass round the table, or of this attempt on the bus.
    dealt: list[Card] = field(default_factory=list)
    on_bus: bool = False

    def ask(self) -> Ask:
        place = len(self.dealt)
        if self.on_bus:
            return Ask(0, "bus", question_at(place), tuple(self.dealt), self.unseen, MISS_PENALTY)
        turns = self.rules.questions.turns(range(self.players))
        seat, question = turns[place]
        hand = tuple(card for card, (to, _) in zip(self.dealt, turns, strict=False) if to == seat)
        stake = self.rules.questions.stake(question)
        return Ask(seat, "questions", question, hand, self.unseen, stake)

    def enter(self, verb: str, card: Card | None) -> None:
        if card and not self.unseen & card_set([card]):
            raise CardError("{card} is already out of the deck.", card=card)
        match verb, card:
            case "deal", Card() as dealt:
                self._deal(dealt)
            case "see", Card() as seen:
                self.unseen &= ~card_set([seen])
            case "bus", None:
                if self.on_bus and self.rules.bus.restart != "discard":
                    self.unseen |= card_set(self.dealt)
                self.dealt, self.on_bus = [], True
            case "reshuffle", None:
                self.unseen, self.dealt, self.on_bus = FULL_DECK, [], False
            case _:
                raise FileError("The stored count is damaged.")

    def _deal(self, card: Card) -> None:
        ask = self.ask()
        if self.on_bus or not is_redrawn(self.rules, ask.question, ask.hand, card, self.unseen):
            self.unseen &= ~card_set([card])
            self.dealt.append(card)
        if not self.on_bus and len(self.dealt) == len(
            self.rules.questions.turns(range(self.players))
        ):
            self.dealt = []


@dataclass(frozen=True)
class Companion:
    """A value: each step gives a new companion, and a refused one changes nothing."""

    rules: Rules = NORWEGIAN
    players: int = 1
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        check_table(replace(self.rules, game="pub", bus=NORWEGIAN.bus), self.players)
        if len(self.entries) > MAX_ENTRIES:
            raise MoveError("The count is full at {n} entries. Reshuffle to go on.", n=MAX_ENTRIES)
        self._count  # noqa: B018 (counting now refuses a bad entry at once)

    @cached_property
    def _count(self) -> _Count:
        count = _Count(self.rules, self.players)
        for entry in self.entries:
            count.enter(*entry)
        return count

    @property
    def turn(self) -> Ask | None:
        """The next question and whose it is, or None when the deck is empty."""
        return self._count.ask() if self._count.unseen else None

    @property
    def seen(self) -> Cards:
        """Every card that is out of the deck."""
        return cards_in(FULL_DECK & ~self._count.unseen)

    def deal(self, cards: str | Card, lang: str = "en") -> "Companion":
        """These cards were turned for the next questions."""
        return self._with(*(("deal", card) for card in read_cards(cards, lang)))

    def see(self, cards: str | Card, lang: str = "en") -> "Companion":
        """These cards left the deck without a question, as in a pyramid."""
        return self._with(*(("see", card) for card in read_cards(cards, lang)))

    def start_bus(self) -> "Companion":
        """The driver starts on card 1: for the first time, or after a miss."""
        return self._with(("bus", None))

    def reshuffle(self) -> "Companion":
        """All 52 cards are back. Undo reaches as far as the reshuffle before this one."""
        before = [at for at, (verb, _) in enumerate(self.entries) if verb == "reshuffle"]
        kept = self.entries[before[-1] + 1 :] if before else self.entries
        return replace(
            self, entries=(*kept, ("reshuffle", None)) if len(kept) < MAX_ENTRIES else ()
        )

    def undo(self) -> "Companion":
        return replace(self, entries=self.entries[:-1])

    def to_json(self) -> str:
        entries = [f"{verb} {card!r}" if card else verb for verb, card in self.entries]
        stored = {"rules": rules_as_table(self.rules), "players": self.players, "entries": entries}
        return json.dumps({"version": VERSION, **stored}, ensure_ascii=False)

    @classmethod
    def from_json(cls, content: str) -> "Companion":
        try:
            stored = json.loads(content[:MAX_BYTES])
        except (ValueError, RecursionError):
            stored = None
        if isinstance(stored, dict):
            check_version(stored.get("version"), VERSION)
        match stored:
            case {"rules": dict(rules), "players": int(players), "entries": list(entries)}:
                words = [str(entry).partition(" ") for entry in entries]
                read = tuple((verb, read_card(card) if card else None) for verb, _, card in words)
                return cls(rules_from_table(rules), players, read)
        raise FileError("The stored count is damaged.")

    def _with(self, *entries: Entry) -> "Companion":
        return replace(self, entries=self.entries + entries)
