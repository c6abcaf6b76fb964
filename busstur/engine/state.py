"""Where every card lies in one round, the hidden ones too. Only the engine looks here."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from busstur.cards import Card, card_set
from busstur.engine.dealer import Dealer
from busstur.engine.events import Event, Gathered, PhaseBegan
from busstur.engine.moves import Move, Phase, Steps
from busstur.rules import Rules
from busstur.rules.bus import RideEnd


class Score(NamedTuple):
    """A seat's penalties: from its own misses and caught bluffs, from others, and on the bus."""

    own: int = 0
    received: int = 0
    bus: int = 0

    @property
    def total(self) -> int:
        return self.own + self.received + self.bus


@dataclass(slots=True)
class RideState:
    seat: int
    # A row or a line from its first card, the pyramid bus from its bottom row, or the piles' tops.
    cards: list[Card]
    # The places that this attempt has turned or covered, in that order.
    turned: list[int] = field(default_factory=list)
    # On a `keep` bus, the cards that have been face up and still lie in the row.
    known: set[Card] = field(default_factory=set)
    attempts: int = 0
    penalties: int = 0
    last_miss: int | None = None
    misses_running: int = 0
    end: RideEnd | None = None


class State:
    def __init__(
        self, rules: Rules, players: int, deck: Iterable[Card], dealer: Dealer, number: int
    ) -> None:
        self.rules = rules
        self.deck = list(deck)
        self.dealer = dealer
        self.number = number
        # Clockwise, from a first seat that moves one place with each round.
        self.seats = [(number - 1 + step) % players for step in range(players)]
        self.phase: Phase = "questions"
        self.events: list[Event] = []
        self.own = [0] * players
        self.received = [0] * players
        self.dealer_penalties = 0
        self.drivers: list[int] = []
        self.votes: list[int] = []
        self.rides: list[RideState] = []
        self.winner: int | None = None
        # On the ladder: what the player holds, or ended with.
        self.prize = 0
        self._deal_afresh()

    def _deal_afresh(self) -> None:
        self.hands: list[list[Card]] = [[] for _ in self.seats]
        self.pyramid: list[Card] = []
        self.pyramid_turned = 0
        # Each card laid on the pyramid, as (place, seat, card).
        self.laid: list[tuple[int, int, Card]] = []
        self.discards: list[Card] = []
        self.stock = self.dealer.shuffle(list(self.deck))
        self.unseen = card_set(self.deck)

    def learn(self, pile: list[Card], place: int) -> Steps:
        """Call this before a face-down card is read. Only a real deck's has to be waited for."""
        yield from ()

    def may_hold(self, seat: int, rank: int) -> bool:
        return any(card.rank == rank for card in self.hands[seat])

    def learn_held(self, seat: int, rank: int) -> Generator[None, Move, Card | None]:
        """The seat's card of this rank, if it has one. A real deck's may have to be waited for."""
        yield from ()
        return next((card for card in self.hands[seat] if card.rank == rank), None)

    def show_hands(self) -> None:
        self.unseen &= ~card_set(card for hand in self.hands for card in hand)

    def gather(self) -> None:
        """Shuffle the whole deck."""
        self._deal_afresh()
        self.events.append(Gathered(len(self.deck)))

    def shuffle_back(self, cards: list[Card]) -> None:
        self.stock = self.dealer.shuffle(self.stock.cards + cards)
        self.unseen |= card_set(cards)

    def begin(self, phase: Phase) -> None:
        self.phase = phase
        self.events.append(PhaseBegan(phase, self.number))

    @property
    def hands_are_secret(self) -> bool:
        """Whether the hands were dealt face down, and the others have yet to see them."""
        return self.phase == "pyramid" and not self.rules.questions.asked

    def others(self, seat: int) -> list[int]:
        return [other for other in range(len(self.seats)) if other != seat]

    @property
    def scores(self) -> tuple[Score, ...]:
        on_bus = {ride.seat: ride.penalties for ride in self.rides}
        return tuple(
            Score(own, self.received[seat], on_bus.get(seat, 0))
            for seat, own in enumerate(self.own)
        )
