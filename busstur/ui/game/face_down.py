"""Earlier hands turned face down, for a player who wants to keep the count in their head."""

from collections.abc import Sequence
from dataclasses import replace

from busstur.engine.events import Called, Event, Level, Redrawn
from busstur.ui.game.scene import Scene


def turned_down(scene: Scene, own: int | None) -> Scene:
    """The scene with no hands face up but the `own` seat's and those that the game needs now."""
    view, needed = scene.view, {own, *_needed(scene)}
    hands = (
        hand if seat in needed else (None,) * len(hand) for seat, hand in enumerate(view.hands)
    )
    scene = replace(scene, view=replace(view, hands=tuple(hands)))
    return replace(scene, news=safe_to_tell(scene, scene.news))


def safe_to_tell(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """The events that tell nothing of a face-down hand. Even a call and its outcome would."""
    view = scene.view
    if view.phase != "questions":
        return events
    return [e for e in events if not isinstance(e, Called | Redrawn) or all(view.hands[e.seat])]


def _needed(scene: Scene) -> list[int]:
    """The seat that is being asked or is looking at its cards, or those that compare hands."""
    view = scene.view
    if scene.kind == "driver" and view.rules.driver.tie_break == "highest-card":
        return [seat for event in scene.news if isinstance(event, Level) for seat in event.seats]
    if view.phase == "questions" and view.turn:
        return [view.turn.seat]
    return [] if view.seat is None else [view.seat]
