"""The cards of each kind of bus, as they lie on the felt."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import Card
from busstur.cards.art import bus_icon
from busstur.engine.events import Called
from busstur.engine.view import RideView
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus
from busstur.rules.bus import BUS_LENGTHS
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.game.slots import EMPTY_SLOT, marks_on, slot
from busstur.ui.kit.controls import Binding

# A longer road runs over several lines on a phone.
_SHORT_ROAD = 7
# A wider row of a climb runs over several lines on a phone, while it is in play.
_NARROW_TIER = 6


class Climb(NamedTuple):
    """The row of the pyramid bus whose cards can be tapped."""

    row: int
    bind: Callable[[int], Binding]


def ride_stage(cast: Cast, scene: Scene, ride: RideView, climb: Climb | None) -> h.Element:
    t, view, bus = cast.t, scene.view, scene.view.rules.bus
    progress = [t("Attempt {n}", n=t.number(ride.attempts))] * bool(ride.attempts)
    match bus:
        case RowBus():
            cards = _row(t, scene, ride, bus.free_cards)
        case PyramidBus():
            cards = _pyramid_bus(t, scene, ride, climb)
        case LineBus():
            cards = _line(t, scene, ride)
            left = sum(card is None for card in ride.rows[0])
            progress = [t("Left to turn: {n}", n=left)]
        case PilesBus():
            cards = _piles(t, scene, ride)
            progress.append(t("In the stock: {n}", n=view.stock))
        case _:
            assert_never(bus)
    shared, resting = len(view.rides) > 1, view.turn is not None and view.turn.seat != ride.seat
    caption = [*[cast.name(ride.seat)] * shared, *progress, cast.penalties(ride.penalties)]
    return h.div(class_=["game-ride", {"resting": resting, "shared": shared}])[
        cards, h.p(".game-caption")[" · ".join(caption)]
    ]


def _bus(ride: RideView) -> h.Element:
    """The bus, which drives over from the stop where it last stood."""
    name = f"bus-{ride.seat}"
    return h.span(".game-bus", {"data-place": name, "data-from": name})[bus_icon()]


def _road(
    ride: RideView, places: Sequence[h.Node], here: int, free: int = 0, kind: str = ""
) -> h.Element:
    """Numbered stops, with the bus at one of them. The first `free` have no call, nor a number."""
    signs: list[h.Node] = [None] * free + list(range(1, len(places) - free + 1))
    signs[here] = _bus(ride)
    return h.ol(
        class_=["game-road", kind, {"long": len(places) > _SHORT_ROAD}],
        style=f"--cards:{len(places)}",
    )[
        [
            h.li({"aria-current": "step" if at == here else None}, class_={"free": at < free})[
                h.span(".stop", {"aria-hidden": "true"})[signs[at]], place
            ]
            for at, place in enumerate(places)
        ]
    ]


def _row(t: Translator, scene: Scene, ride: RideView, free: int) -> h.Node:
    [cards] = ride.rows
    here = min(max(ride.place, free), len(cards) - 1)
    # Only the start of a growing row is ever in play.
    shown = cards[: max(free + BUS_LENGTHS[-1], here + 1)]
    return [
        _road(ride, [slot(t, card, marks_on(scene, card)) for card in shown], here, free),
        h.p(".game-caption")[t("The row has {n} cards.", n=len(cards))] if shown != cards else None,
    ]


def _piles(t: Translator, scene: Scene, ride: RideView) -> h.Node:
    """The piles. The card that was just covered peeps out from under the new one."""
    [tops], turned = ride.rows, scene.turned
    covered: dict[Card | None, Card] = (
        {turned.card: turned.hand[-1]} if isinstance(turned, Called) and turned.hand else {}
    )
    piles = [
        h.div(".game-pile")[
            slot(t, covered[top], "covered") if top in covered else None,
            slot(t, top, marks_on(scene, top)),
        ]
        for top in tops
    ]
    return _road(ride, piles, min(ride.place, len(tops) - 1), kind="piles")


def _line(t: Translator, scene: Scene, ride: RideView) -> h.Node:
    """The line bus, with room for the whole deck so that the button stays put as it grows."""
    [cards] = ride.rows
    last = next(filter(None, reversed(cards)), None)
    ringed = {ride.place: "compared"} if ride.end is None else {}
    return h.div(".game-line-play")[
        slot(t, last, f"large {marks_on(scene, last)}", small=False),
        h.div(".game-line")[
            [h.div[slot(t, card, ringed.get(place, ""))] for place, card in enumerate(cards)],
            [h.div[EMPTY_SLOT]] * (len(scene.view.rules.deck) - len(cards)),
        ],
    ]


def _pyramid_bus(t: Translator, scene: Scene, ride: RideView, climb: Climb | None) -> h.Node:
    here = min(ride.place, len(ride.rows) - 1)
    in_play = climb.row if climb else here
    size = f"--rows:{len(ride.rows)};--widest:{max(map(len, ride.rows))}"
    return h.div(".game-pyramid.game-climb", style=size)[
        [
            h.div(
                {"aria-current": "step" if row == here else None},
                class_=["game-tier", {"in-play": row == in_play}],
                style=f"--across:{_across(len(cards))}",
            )[
                h.span(".worth")[_bus(ride) if row == here else None],
                _tier(t, scene, cards, climb.bind if climb and row == in_play else None),
            ]
            for row, cards in enumerate(ride.rows)
        ]
    ]


def _across(width: int) -> int:
    return width if width <= _NARROW_TIER else (width + 1) // 2


def _tier(
    t: Translator,
    scene: Scene,
    cards: Sequence[Card | None],
    bind: Callable[[int], Binding] | None,
) -> h.Node:
    slots = [slot(t, card, marks_on(scene, card)) for card in cards]
    if bind is None:
        return [h.div(".game-place")[each] for each in slots]
    return [
        h.button(
            ".game-place",
            {
                **bind(number - 1),
                "aria-label": t("Turn card {n}", n=number),
                "aria-keyshortcuts": str(number % 10),
                "data-focus": number == 1,
            },
            type="button",
        )[each]
        for number, each in enumerate(slots, 1)
    ]
