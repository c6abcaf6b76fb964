"""Short tones for those who have switched the sound on. The browser makes them, from no files."""

from typing import Literal

from busstur.ui.kit.visit import Visit

SOUND_KEY = "sound"
Sound = Literal["card", "right", "wrong", "done"]
# Each sound's notes, as hertz and milliseconds. They are played one after another.
NOTES: dict[Sound, list[tuple[int, int]]] = {
    "card": [(520, 45)],
    "right": [(659, 80), (880, 140)],
    "wrong": [(294, 100), (247, 170)],
    "done": [(523, 90), (659, 90), (784, 90), (1047, 220)],
}


def is_sound_on(visit: Visit) -> bool:
    return visit.store.get(SOUND_KEY) == "on"


def play_sound(visit: Visit, sound: Sound) -> None:
    """Call it from an action, never from `render`, or each redraw would repeat the sound."""
    if is_sound_on(visit):
        visit.effects.append({"effect": "sound", "notes": NOTES[sound]})
