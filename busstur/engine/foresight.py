"""What an undo gives away. `Game.foreseen` counts the cards that are face down again."""

from collections.abc import Iterable, Sequence

from busstur.engine import events as e
from busstur.rules import Rules


def cards_shown(events: Iterable[e.Event], rules: Rules) -> int:
    """How many cards the events show. A pyramid's hands count as one, a tie-break's as none."""
    return sum(_shows_a_card(event, rules) for event in events)


def foreseen_after(undone: Sequence[e.Event], rules: Rules, *, ahead: int) -> int:
    """How many coming cards are known after an undo. `ahead` were known beyond these events.

    What a pyramid tells of a hand spoils the rest of the card that is being played.
    """
    told = e.Answered if rules.questions.asked else e.Answered | e.Laid
    tells_of_a_hand = any(isinstance(event, told) for event in undone)
    return max(cards_shown(undone, rules) + ahead, int(tells_of_a_hand))


def _shows_a_card(event: e.Event, rules: Rules) -> bool:
    match event:
        case e.Called(phase=phase):
            return phase != "driver"
        case e.PhaseBegan(phase="driver"):
            return rules.pyramid is not None
    return isinstance(event, e.PyramidTurned | e.Climbed | e.LineTurned)
