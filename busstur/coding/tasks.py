"""The lessons' tasks, by name. A card is its rank, from 2 to 14."""

from fractions import Fraction

from busstur.cards import DECK, RANKS
from busstur.coding.task import Calculation, Task
from busstur.i18n import mark

_DECK = sorted(card.rank for card in DECK)


def _above(card: int) -> int:
    return sum(rank > card for rank in _DECK)


TASKS: dict[str, Task] = {
    "chance-higher": Calculation(
        lambda card: Fraction(_above(card), len(_DECK) - 1),
        [(card,) for card in (*RANKS[-2::-1], RANKS[-1])],
        {
            mark("Your own card is not in the deck. How many cards are left?"): (
                lambda card: Fraction(_above(card), len(_DECK))
            ),
        },
    ),
}
