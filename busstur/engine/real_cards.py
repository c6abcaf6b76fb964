"""A real deck in the engine. Its unseen cards are placeholders until the table enters them."""

from collections.abc import Generator
from typing import NamedTuple

from busstur.cards import Card, CardSet
from busstur.cards.deck import BIT, of_rank
from busstur.engine.dealer import Dealer, Stock
from busstur.engine.moves import Move, Steps
from busstur.engine.state import State
from busstur.engine.view import RideView
from busstur.rules import PilesBus, RowBus, Rules


class OutOfCardsError(Exception):
    """Cards that were seen on the side have left too few for the game."""


class _RealStock(Stock):
    def draw(self) -> Card:
        return self.deal(1)[0]

    def deal(self, count: int) -> list[Card]:
        if count > len(self):
            raise OutOfCardsError
        return super().deal(count)


class _RealDealer(Dealer):
    def shuffle(self, cards: list[Card]) -> Stock:
        return _RealStock(cards)


class Showing(NamedTuple):
    """A seat has laid or claimed a rank, from a hand that was dealt face down."""

    seat: int
    rank: int


class Turning(NamedTuple):
    """A driver is to turn the card at a place of the bus."""

    seat: int
    place: int


class RealState(State):
    """A round with a real deck. Each unseen card is moved to where it turns out to be."""

    def __init__(self, rules: Rules, players: int, number: int) -> None:
        super().__init__(rules, players, rules.deck.cards, _RealDealer(list), number)
        # The answer to a wait. It is None if the seat had no card to show.
        self.entered: Card | None = None
        self.showing: Showing | None = None
        self.turning: Turning | None = None
        # The card that is waited for, if it has been face up in a `keep` row.
        self._kept: CardSet = 0

    @property
    def has_unknown_hands(self) -> bool:
        return not self.rules.questions.asked

    @property
    def awaited(self) -> CardSet:
        """The cards that the awaited card can be."""
        return self._unseen_of(self.showing.rank) if self.showing else self._kept or self.unseen

    def learn(self, pile: list[Card], place: int) -> Steps:
        self._kept = BIT[pile[place]] & ~self.unseen
        self.turning = next((Turning(r.seat, place) for r in self.rides if r.cards is pile), None)
        yield None
        self.turning = None
        if self.entered:
            self._move_to(pile, place, self.entered)

    def may_hold(self, seat: int, rank: int) -> bool:
        if self.has_unknown_hands:
            return bool(self._unseen_of(rank))
        return super().may_hold(seat, rank)

    def learn_held(self, seat: int, rank: int) -> Generator[None, Move, Card | None]:
        if not (self.has_unknown_hands and self.may_hold(seat, rank)):
            return (yield from super().learn_held(seat, rank))
        self.showing = Showing(seat, rank)
        yield None
        self.showing = None
        if self.entered:
            self._move_to(self.hands[seat], 0, self.entered)
        return self.entered

    def show_hands(self) -> None:
        """Hands that were dealt face down stay unseen until their cards are entered."""

    def set_aside(self, card: Card) -> bool:
        """Count a card as seen. It is from the hands once they are shown, or else the stock."""
        if not self.unseen & BIT[card]:
            return False
        shown = () if self.hands_are_secret else self.hands
        unknown = [(h, at) for h in shown for at, held in enumerate(h) if self.unseen & BIT[held]]
        if unknown:
            self._move_to(*unknown[0], card)
        elif self.stock:
            self._move_to(self.stock.order, self.stock.dealt, card)
            self.stock.draw()
        else:
            return False
        self.unseen &= ~BIT[card]
        return True

    def gather_around_rows(self) -> None:
        """Make all the cards unseen again. The rows lie face down, and keep their placeholders."""
        self.gather()
        in_rows = {card for ride in self.rides for card in ride.cards}
        self.stock = self.dealer.shuffle([card for card in self.deck if card not in in_rows])
        self._kept = 0
        for ride in self.rides:
            ride.known.clear()
            ride.last_miss = None

    def as_entered(self, ride: RideView) -> RideView:
        """The ride with only the entered cards face up. The engine turns free cards at once."""
        turning, bus = self.turning, self.rules.bus
        if not (turning and turning.seat == ride.seat and isinstance(bus, RowBus | PilesBus)):
            return ride
        cards = next(each.cards for each in self.rides if each.seat == ride.seat)
        row = tuple(card if at < turning.place else None for at, card in enumerate(cards))
        return ride._replace(rows=(row,))

    def _unseen_of(self, rank: int) -> CardSet:
        return self.unseen & of_rank(rank)

    def _move_to(self, pile: list[Card], place: int, card: Card) -> None:
        # The stock's list starts with the cards that it has dealt, which now lie elsewhere.
        piles = [(self.stock.order, self.stock.dealt), (self.pyramid, self.pyramid_turned)]
        piles += [(cards, 0) for cards in (*self.hands, *(ride.cards for ride in self.rides))]
        source, first = next((cards, first) for cards, first in piles if card in cards[first:])
        at = source.index(card, first)
        source[at], pile[place] = pile[place], card
