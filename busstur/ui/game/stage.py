"""The cards in the middle of the felt: a hand, the ladder, the pyramid or the bus."""

from collections import Counter
from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import Card
from busstur.cards.art import bus_icon
from busstur.engine import Ask
from busstur.engine.events import Voted
from busstur.engine.view import PyramidCard
from busstur.ui.game.bus_stage import Climb, ride_stage
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.game.slots import EMPTY_SLOT, marks_on, slot
from busstur.ui.kit.cards import card_face

# So many cards fit side by side on a phone with their whole faces, and so many beside the pyramid.
_WHOLE_FACES, _BESIDE_THE_PYRAMID = 4, 6
# At a larger table, the tally keeps to those who came nearest to the bus.
_TALLIED = 13


def stage(cast: Cast, scene: Scene, climb: Climb | None = None) -> h.Element:
    view = scene.view
    content: h.Node
    if view.rides:
        content = [ride_stage(cast, scene, ride, climb) for ride in view.rides]
    elif view.rules.game == "ladder":
        content = _ladder(cast, scene)
    elif view.phase == "pyramid":
        content = _pyramid(cast, scene)
    elif scene.kind == "driver":
        content = [bus_icon(), _tally(cast, scene)]
    elif view.phase == "driver":
        content = _tie_break(cast.t, scene)
    else:
        content = _hand(cast.t, scene, view.turn.seat if view.turn else view.winner)
    theirs = scene.turned is not None and cast.is_opponent(scene.turned.seat)
    return h.div({"data-id": "stage"}, class_=["game-stage", {"theirs": theirs}])[content]


def _hand_slots(t: Translator, scene: Scene, seat: int) -> list[h.Node]:
    """The seat's cards, with an empty place for each question that is still to come."""
    view, size = scene.view, scene.view.rules.questions.hand_size
    slots: list[h.Node] = [
        slot(t, card, marks_on(scene, card), small=size > _WHOLE_FACES) for card in view.hands[seat]
    ]
    if scene.kind == "turn" and isinstance(view.turn, Ask):
        slots.append(h.div({"data-id": f"next-{len(slots)}"})[slot(t, None)])
    return slots + [EMPTY_SLOT] * (size - len(slots))


def _hand(t: Translator, scene: Scene, seat: int | None) -> h.Node:
    if seat is None:
        return bus_icon()
    slots = _hand_slots(t, scene, seat)
    return h.div(".game-hand", {"data-id": f"hand-{seat}"}, style=f"--cards:{len(slots)}")[slots]


def _ladder(cast: Cast, scene: Scene) -> h.Node:
    """The ladder, with each card on a step with its prize. The prize that is held is lit."""
    view = scene.view
    held = len(view.hands[0]) - 1 if view.prize else None
    steps = zip(_hand_slots(cast.t, scene, 0), view.rules.prizes, strict=True)
    return h.ol(".game-hand.game-ladder", style=f"--cards:{len(view.rules.prizes)}")[
        [
            h.li({"aria-current": "step" if step == held else None}, style=f"--step:{step}")[
                card,
                h.span(".prize")[
                    h.span({"aria-hidden": "true"})[prize], h.span(".unseen")[cast.points(prize)]
                ],
            ]
            for step, (card, prize) in enumerate(steps)
        ]
    ]


def _tie_break(t: Translator, scene: Scene) -> h.Node:
    if not isinstance(scene.view.turn, Ask):
        return bus_icon()
    card = scene.turned.card if scene.turned and scene.kind == "result" else None
    return h.div(".game-hand")[slot(t, card, marks_on(scene, card), small=False)]


def _tally(cast: Cast, scene: Scene) -> h.Node:
    """The figures that picked the driver. Two drivers by vote were picked in two ballots."""
    view = scene.view
    match view.rules.driver.pick:
        case "most-penalties":
            counts = [score.total for score in view.scores]
        case "most-cards":
            counts = [len(hand) for hand in view.hands]
        case "vote":
            if len(view.drivers) > 1:
                return None
            votes = Counter(event.chosen for event in scene.news if isinstance(event, Voted))
            counts = [votes[seat] for seat in range(len(view.hands))]
        case other:
            assert_never(other)
    ranked = sorted(enumerate(counts), key=lambda each: (each[0] not in view.drivers, -each[1]))
    return h.ol(".game-tally")[
        [
            h.li(class_={"drives": seat in view.drivers})[cast.name(seat), ": ", h.strong[count]]
            for seat, count in ranked[:_TALLIED]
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
    held = _held(cast, scene, current) if current else None
    beside = view.rules.questions.hand_size <= _BESIDE_THE_PYRAMID
    return [
        h.div(class_=["game-pyramid-play", {"low": not beside}], style=f"--rows:{len(rows)}")[
            h.div(".game-pyramid")[rows],
            h.div(".game-beside")[slot(t, current, "large", small=False), held if beside else None]
            if current
            else None,
        ],
        None if beside else held,
    ]


def _held(cast: Cast, scene: Scene, current: Card) -> h.Node:
    t, view = cast.t, scene.view
    if view.seat is None or not view.hand:
        return None
    # Cards that answered no questions have no order to keep.
    cards = view.hand if view.rules.questions.asked else sorted(view.hand, key=lambda c: c.rank)
    return h.div(".game-held", {"data-place": f"seat-{view.seat}"})[
        h.span[cast.name(view.seat) if cast.players[view.seat].bot else t("Your cards")],
        h.div[[slot(t, card, "compared" if card.rank == current.rank else "") for card in cards]],
    ]


def _pyramid_place(t: Translator, place: PyramidCard, current: Card | None) -> h.Node:
    marks = "compared" if place.card and place.card == current else ""
    count = len(place.laid)
    return h.div(".game-place")[
        slot(t, place.card, marks),
        [_laid_card(t, *latest) for latest in place.laid[-1:]],
        h.span(".laid", {"aria-label": t("Cards laid here: {n}", n=count)}, role="img")[f"+{count}"]
        if count
        else None,
    ]


def _laid_card(t: Translator, seat: int, card: Card) -> h.Element:
    """The last card laid on a place. It comes from its seat, and the story says which it is."""
    moving = {"data-id": f"laid-{card!r}", "data-from": f"seat-{seat}", "aria-hidden": "true"}
    return h.div(".game-laid", moving)[card_face(t, card, small=True)]
