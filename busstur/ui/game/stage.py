"""The cards in the middle of the felt: a hand, the pyramid or the bus."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from busstur.cards import Card
from busstur.engine import Ask
from busstur.engine.events import Called, Climbed, Voted
from busstur.engine.view import PyramidCard, RideView
from busstur.i18n import Translator
from busstur.rules import RowBus
from busstur.rules.bus import BUS_LENGTHS
from busstur.rules.questions import USUAL_QUESTIONS, compared_cards
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.kit.cards import bus_icon, card_back, card_face
from busstur.ui.kit.controls import Binding


class Climb(NamedTuple):
    """The row of the pyramid bus whose cards can be tapped."""

    row: int
    bind: Callable[[int], Binding]


def stage(cast: Cast, scene: Scene, climb: Climb | None = None) -> h.Element:
    view = scene.view
    content: h.Node
    if view.rides:
        content = [_ride(cast, scene, ride, climb) for ride in view.rides]
    elif view.phase == "pyramid":
        content = _pyramid(cast, scene)
    elif scene.kind == "driver":
        content = [bus_icon(), _tally(cast, scene)]
    elif view.phase == "driver":
        content = _tie_break(cast.t, scene)
    else:
        content = _hand(cast.t, scene, view.turn.seat if view.turn else view.winner)
    return h.div(".game-stage", {"data-id": "stage"})[content]


@cache
def _slot(t: Translator, card: Card | None, marks: str = "", *, small: bool = True) -> Markup:
    """A card's place. A new card is a new element, which is what sets off its flip."""
    face = card_face(t, card, small=small) if card else card_back(t)
    return Markup(h.div({"data-id": repr(card)}, class_=f"game-slot {marks}")[face])


def _marks(scene: Scene, card: Card | None) -> str:
    """Whether this card has just won or missed, or is the one to compare with."""
    turned, turn = scene.turned, scene.view.turn
    marks = []
    if turned and turned.card == card:
        won = not turned.penalty if isinstance(turned, Climbed) else turned.outcome == "win"
        marks.append("won" if won else "missed")
    if isinstance(turn, Ask) and card in compared_cards(turn.question, turn.hand):
        marks.append("compared")
    return " ".join(marks)


def _hand(t: Translator, scene: Scene, seat: int | None) -> h.Node:
    if seat is None:
        return bus_icon()
    cards = [_slot(t, card, _marks(scene, card), small=False) for card in scene.view.hands[seat]]
    if scene.kind == "turn" and isinstance(scene.view.turn, Ask):
        cards.append(_slot(t, None))
    empty = [h.div(".game-slot.empty")] * (len(USUAL_QUESTIONS) - len(cards))
    return h.div(".game-hand", {"data-id": f"hand-{seat}"})[cards, empty]


def _tie_break(t: Translator, scene: Scene) -> h.Node:
    if not isinstance(scene.view.turn, Ask):
        return bus_icon()
    card = scene.turned.card if scene.turned and scene.kind == "result" else None
    return h.div(".game-hand")[_slot(t, card, _marks(scene, card), small=False)]


def _tally(cast: Cast, scene: Scene) -> h.Node:
    """The figures that picked the driver. Two drivers by vote were picked in two ballots."""
    view = scene.view
    if view.rules.driver.pick == "vote" and len(view.drivers) > 1:
        return None
    votes = Counter(event.chosen for event in scene.news if isinstance(event, Voted))
    counts = {
        "most-penalties": [score.total for score in view.scores],
        "most-cards": [len(hand) for hand in view.hands],
        "vote": [votes[seat] for seat in range(len(view.hands))],
    }[view.rules.driver.pick]
    return h.ol(".game-tally")[
        [
            h.li(class_={"drives": seat in view.drivers})[cast.name(seat), ": ", h.strong[count]]
            for seat, count in sorted(enumerate(counts), key=lambda each: -each[1])
        ]
    ]


def _pyramid(cast: Cast, scene: Scene) -> h.Node:
    t, view = cast.t, scene.view
    current = view.turned[-1] if view.turned else None
    rows = [
        h.div(".game-tier")[
            h.span(".worth")[h.span(".unseen")[t("Worth")], " ", row[0].worth],
            [_pyramid_place(t, place, current) for place in row],
        ]
        for row in view.pyramid_rows
    ]
    held = [
        _slot(t, card, "compared" if current and card.rank == current.rank else "")
        for card in view.hand
    ]
    return h.div(".game-pyramid-play", style=f"--rows:{len(rows)}")[
        h.div(".game-pyramid")[rows],
        h.div(".game-beside")[
            _slot(t, current, "large", small=False),
            h.div(".game-held")[h.span[t("Your cards")], h.div[held]] if held else None,
        ]
        if current
        else None,
    ]


def _pyramid_place(t: Translator, place: PyramidCard, current: Card | None) -> h.Node:
    marks = "compared" if place.card and place.card == current else ""
    count = len(place.laid)
    return h.div(".game-place")[
        _slot(t, place.card, marks),
        h.span(".laid", {"aria-label": t("Cards laid here: {n}", n=count)}, role="img")[f"+{count}"]
        if count
        else None,
    ]


def _ride(cast: Cast, scene: Scene, ride: RideView, climb: Climb | None) -> h.Node:
    t, view = cast.t, scene.view
    riding = view.turn is None or view.turn.seat == ride.seat
    caption = [
        cast.name(ride.seat) if len(view.rides) > 1 else None,
        t("Attempt {n}", n=t.number(ride.attempts)) if ride.attempts else None,
        cast.penalties(ride.penalties),
    ]
    cards = (
        _row(t, scene, ride)
        if isinstance(view.rules.bus, RowBus)
        else _pyramid_bus(t, scene, ride, climb)
    )
    return h.div(class_=["game-ride", {"resting": not riding, "shared": len(view.rides) > 1}])[
        cards, h.p(".game-caption")[" · ".join(filter(None, caption))]
    ]


def _row(t: Translator, scene: Scene, ride: RideView) -> h.Node:
    [cards] = ride.rows
    here = min(ride.place, len(cards) - 1)
    # Only the start of a growing row is ever in play.
    shown = cards[: max(BUS_LENGTHS[-1], here + 1)]
    mine = scene.view.turn is None or scene.view.turn.seat == ride.seat
    turned = scene.turned
    marked = mine or (isinstance(turned, Called) and turned.seat == ride.seat)
    stops = [
        h.li({"aria-current": "step" if place == here else None})[
            h.span(".stop", {"aria-hidden": "true"})[bus_icon() if place == here else place + 1],
            _slot(t, card, _marks(scene, card) if marked else ""),
        ]
        for place, card in enumerate(shown)
    ]
    hidden = len(cards) - len(shown)
    return [
        h.ol(class_=["game-road", {"long": len(shown) > 7}], style=f"--cards:{len(shown)}")[stops],
        h.p(".game-caption")[t("The row has {n} cards.", n=len(cards))] if hidden else None,
    ]


def _pyramid_bus(t: Translator, scene: Scene, ride: RideView, climb: Climb | None) -> h.Node:
    here = min(ride.place, len(ride.rows) - 1)
    return h.div(".game-pyramid.game-climb", style=f"--rows:{len(ride.rows)}")[
        [
            h.div(".game-tier", {"aria-current": "step" if row == here else None})[
                h.span(".worth")[bus_icon() if row == here else None],
                _tier(t, scene, cards, climb.bind if climb and climb.row == row else None),
            ]
            for row, cards in enumerate(ride.rows)
        ]
    ]


def _tier(
    t: Translator,
    scene: Scene,
    cards: Sequence[Card | None],
    bind: Callable[[int], Binding] | None,
) -> h.Node:
    slots = [_slot(t, card, _marks(scene, card)) for card in cards]
    if bind is None:
        return [h.div(".game-place")[slot] for slot in slots]
    return [
        h.button(
            ".game-place",
            {
                **bind(place),
                "aria-label": t("Turn card {n}", n=place + 1),
                "aria-keyshortcuts": str(place + 1),
                "data-focus": place == 0,
            },
            type="button",
        )[slot]
        for place, slot in enumerate(slots)
    ]
