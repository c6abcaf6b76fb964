"""What one seat, or the table as a whole, may see. A face-down card is None."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, assert_never

from busstur.cards import Card, Cards, CardSet, card_set
from busstur.engine.moves import Choice, Phase, Turn
from busstur.engine.state import RideState, Score, State
from busstur.rules import Bus, LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.bus import RideEnd

Shown = tuple[Card | None, ...]


class PyramidCard(NamedTuple):
    card: Card | None
    worth: int
    # The cards laid on it, each with the seat that laid it.
    laid: tuple[tuple[int, Card], ...]


class RideView(NamedTuple):
    seat: int
    # The pyramid bus from the bottom up. Any other bus is one row: of the piles, their tops.
    rows: tuple[Shown, ...]
    # The next card or pile, or the next row of the pyramid, counted from 0.
    place: int
    attempts: int
    penalties: int
    end: RideEnd | None


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int | None
    round: int
    phase: Phase
    turn: Turn | None
    hands: tuple[Shown, ...]
    # Each hand as it lay face up. In the pyramid this is a matter of memory: do not show it.
    # Of another's hand that was dealt face down, it has the cards that have been laid.
    dealt: tuple[Cards, ...]
    scores: tuple[Score, ...]
    dealer_penalties: int
    # The pyramid's cards in turning order. Empty before it is dealt and once it is gathered.
    pyramid: tuple[PyramidCard, ...]
    drivers: tuple[int, ...]
    rides: tuple[RideView, ...]
    winner: int | None
    # On the ladder: what the player holds, or ended with.
    prize: int
    stock: int
    discards: Cards
    # The cards in play whose place this seat has not seen.
    unseen: CardSet
    # The seats in the order that they play this round.
    order: tuple[int, ...]
    # Whom each has voted for so far, in that order.
    votes: tuple[int, ...]

    @property
    def hand(self) -> Cards:
        """The seat's own cards."""
        return Cards(() if self.seat is None else filter(None, self.hands[self.seat]))

    @cached_property
    def turned(self) -> tuple[Card, ...]:
        """The pyramid's face-up cards. The last one is being played."""
        return tuple(place.card for place in self.pyramid if place.card)

    @property
    def laid(self) -> tuple[Card, ...]:
        return tuple(card for place in self.pyramid for _, card in place.laid)

    @property
    def pyramid_rows(self) -> tuple[tuple[PyramidCard, ...], ...]:
        """The pyramid from the bottom up."""
        rows = self.rules.pyramid.rows if self.rules.pyramid and self.pyramid else 0
        cards = iter(self.pyramid)
        return tuple(tuple(next(cards) for _ in range(width)) for width in range(rows, 0, -1))


def view_of(state: State, turn: Turn | None, seat: int | None) -> View:
    picked_up = state.phase == "pyramid"
    if isinstance(turn, Choice) and turn.kind == "lay" and turn.seat != seat:
        turn = turn._replace(moves=())
    seen_hands, unseen = state.hands, state.unseen
    if state.hands_are_secret:
        seen_hands = [hand if holder == seat else [] for holder, hand in enumerate(state.hands)]
        unseen &= ~card_set(card for hand in seen_hands for card in hand)
    return View(
        rules=state.rules,
        seat=seat,
        round=state.number,
        phase=state.phase,
        turn=turn,
        hands=tuple(
            (None,) * len(hand) if picked_up and holder != seat else tuple(hand)
            for holder, hand in enumerate(state.hands)
        ),
        dealt=tuple(
            Cards(sorted(hand + [card for _, by, card in state.laid if by == holder]))
            for holder, hand in enumerate(seen_hands)
        ),
        scores=state.scores,
        dealer_penalties=state.dealer_penalties,
        pyramid=_pyramid(state),
        drivers=tuple(state.drivers),
        rides=tuple(_ride(state, ride) for ride in state.rides),
        winner=state.winner,
        prize=state.prize,
        stock=len(state.stock),
        discards=Cards(state.discards),
        unseen=unseen,
        order=tuple(state.seats),
        votes=tuple(state.votes),
    )


def _pyramid(state: State) -> tuple[PyramidCard, ...]:
    if not (state.rules.pyramid and state.pyramid):
        return ()
    laid: list[tuple[tuple[int, Card], ...]] = [()] * len(state.pyramid)
    for place, seat, card in state.laid:
        laid[place] += ((seat, card),)
    return tuple(
        PyramidCard(state.pyramid[at] if at < state.pyramid_turned else None, worth, laid[at])
        for at, worth in enumerate(state.rules.pyramid.worths)
    )


def _ride(state: State, ride: RideState) -> RideView:
    bus = state.rules.bus
    widths = bus.rows if isinstance(bus, PyramidBus) else (len(ride.cards),)
    cards = (card if _is_face_up(bus, ride, at) else None for at, card in enumerate(ride.cards))
    rows = tuple(tuple(next(cards) for _ in range(width)) for width in widths)
    return RideView(ride.seat, rows, len(ride.turned), ride.attempts, ride.penalties, ride.end)


def _is_face_up(bus: Bus, ride: RideState, place: int) -> bool:
    match bus:
        case RowBus() | PyramidBus() | LineBus():
            return place in ride.turned
        case PilesBus():
            return True
        case _:
            assert_never(bus)
