"""The usual slips, as a teacher is told of them. Their names are stored with pupils' answers."""

from typing import NamedTuple

from busstur.i18n import mark


class Slip(NamedTuple):
    """The sentences are English, to be shown through a translator."""

    # What the pupil did.
    words: str
    # What to go over next, and the lesson that has it.
    advice: str
    lesson: int


SLIPS = {
    "full-deck": Slip(
        mark("Counted cards that are already out of the deck"),
        mark("Deal a card in front of the class, and count together what is left."),
        1,
    ),
}
