"""What the felt shows. It can lag behind the game, so that each card is seen before it is gone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from busstur.cards import Cards
from busstur.engine import View
from busstur.engine.events import Called, Climbed, Event, Laid, LineTurned, PhaseBegan, Restarted
from busstur.engine.moves import Phase
from busstur.engine.view import RideView
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus

Turned = Called | Climbed | LineTurned


@dataclass(frozen=True)
class Scene:
    """What the felt shows: the game as it stands (`turn`), or a move just made (`result`).

    `pick-up` and `driver` open the pyramid and the ride, and wait for a tap.
    """

    kind: Literal["turn", "result", "pick-up", "driver"]
    view: View
    news: Sequence[Event] = ()

    @property
    def turned(self) -> Turned | None:
        """The card that the news is about."""
        return next((e for e in reversed(self.news) if isinstance(e, Turned)), None)

    @property
    def shows_every_hand(self) -> bool:
        return self.view.seat is None and all(map(all, self.view.hands))

    @property
    def is_laid_out_again(self) -> bool:
        """Whether a miss has since cleared that card away."""
        bus = self.view.rules.bus
        match bus:
            case RowBus() | PyramidBus():
                return self.kind == "turn" and any(isinstance(e, Restarted) for e in self.news)
            case LineBus() | PilesBus():
                return False
            case _:
                assert_never(bus)


def of_phase(events: Sequence[Event], phase: Phase) -> Sequence[Event]:
    """A round's events in one phase."""
    start = None
    for place, event in enumerate(events):
        if isinstance(event, PhaseBegan):
            if start is not None:
                return events[start:place]
            if event.phase == phase:
                start = place + 1
    return () if start is None else events[start:]


def result_scene(before: View, news: Sequence[Event], now: View) -> Scene:
    """The table as it stood before a move, with that move's card face up."""
    view = replace(before, scores=now.scores, dealer_penalties=now.dealer_penalties)
    turned = Scene("result", view, news).turned
    if turned and view.phase == "bus":
        view = replace(view, rides=tuple(_with_card(ride, turned) for ride in view.rides))
    elif isinstance(turned, Called) and turned.phase == "questions":
        seat, hand = turned.seat, (*turned.hand, turned.card)
        hands = (*view.hands[:seat], hand, *view.hands[seat + 1 :])
        view = replace(view, hands=hands, prize=now.prize)
    return Scene("result", view, news)


def _with_card(ride: RideView, event: Turned) -> RideView:
    if ride.seat != event.seat:
        return ride
    rows = [list(cards) for cards in ride.rows]
    match event:
        case Called():
            rows[0][ride.place] = event.card
        case Climbed():
            rows[event.row][event.position] = event.card
        case LineTurned():
            rows[0][event.place] = event.card
            rows[0] += [None] * event.added
        case _:
            assert_never(event)
    return ride._replace(rows=tuple(map(tuple, rows)), penalties=ride.penalties + event.penalty)


def opening_scene(now: View, events: Sequence[Event], dealt: Sequence[Cards] = ()) -> Scene | None:
    """What opens the phase that a whole game has just come to, with all hands face up.

    `dealt` has the hands that were dealt face down, which no event names.
    """
    if now.rules.game != "full" or now.phase not in ("pyramid", "bus"):
        return None
    hands = [list(hand) for hand in dealt] or [[] for _ in now.hands]
    for event in (*of_phase(events, "questions"), *of_phase(events, "pyramid")):
        if isinstance(event, Called):
            hands[event.seat].append(event.card)
        elif isinstance(event, Laid):
            hands[event.seat].remove(event.card)
    view = replace(now, turn=None, hands=tuple(map(tuple, hands)))
    if now.phase == "pyramid":
        face_down = tuple(place._replace(card=None) for place in now.pyramid)
        return Scene("pick-up", replace(view, pyramid=face_down))
    return Scene("driver", replace(view, phase="driver", rides=()), of_phase(events, "driver"))
