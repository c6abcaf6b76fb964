"""What to call the players and their penalties."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from unicodedata import normalize

import htpy as h

from busstur.base.i18n import Translator
from busstur.engine import Player
from busstur.rules import Rules
from busstur.rules.strategies import BOTS
from busstur.ui.kit import words

_SEAT_COLOURS = 7


def only_person(players: tuple[Player, ...]) -> int | None:
    """The seat of the one person at the table, who has the screen to themselves."""
    people = [seat for seat, player in enumerate(players) if not player.bot]
    return people[0] if len(people) == 1 else None


@dataclass(frozen=True)
class Cast:
    t: Translator
    players: tuple[Player, ...]
    rules: Rules
    # At a shared table, whose phone this is.
    you: int | None = None

    def is_you(self, seat: int) -> bool:
        if self.you is not None:
            return seat == self.you
        has_a_name = self.players[seat].name and not self._is_called_by_a_pronoun(seat)
        return not has_a_name and seat == only_person(self.players)

    def is_opponent(self, seat: int) -> bool:
        """Whether the seat is a bot's, or at a shared table someone else's."""
        return bool(self.players[seat].bot) or self.you not in (None, seat)

    def name(self, seat: int) -> str:
        t, player = self.t, self.players[seat]
        if self.is_you(seat):
            return t("You")
        if self._is_called_by_a_pronoun(seat):
            return f"{replace(player, name='').label(t, seat)} ({player.name})"
        return player.label(t, seat)

    def names(self, seats: Iterable[int]) -> str:
        """The names as a list in words. "You" comes first, as it has a capital letter."""
        return self.t.all_of(map(self.name, sorted(seats, key=lambda seat: not self.is_you(seat))))

    def _is_called_by_a_pronoun(self, seat: int) -> bool:
        """Whether the name is a word such as "me" in the reader's language."""
        t = self.t
        return self.players[seat].name.casefold() in t("I, me, myself, you").casefold().split(", ")

    def whom(self, seat: int) -> str:
        """The name as the object of a sentence."""
        t = self.t
        return t("you") if self.is_you(seat) else self.name(seat)

    def kind(self, seat: int) -> str:
        """How a bot plays. It is empty for a person."""
        bot = self.players[seat].bot
        return next((words.strategy_name(self.t, name) for name in BOTS if name == bot), "")

    def amount(self, count: float | Fraction, decimals: int = 0) -> str:
        """A number of penalties: a bare number, unless the table has named its penalty."""
        number, name = self.t.number(count, decimals), self.rules.penalty_name
        return f"{number} × {name}" if name else number

    def penalties(self, count: int) -> str:
        return self.amount(count) if self.rules.penalty_name else words.penalties(self.t, count)

    def points(self, count: int) -> str:
        """A number of the ladder's points, in words. They never take the penalty's name."""
        t = self.t
        return t.plural("{n} point", "{n} points", count)

    def unit(self, explanation: str = "") -> str:
        """A caption for bare figures, which also says what one penalty is if it has a name."""
        if not self.rules.penalty_name or self.rules.game == "ladder":
            return explanation
        t = self.t
        unit = t("One penalty is {amount}.", amount=self.amount(1))
        return f"{explanation} {unit}".strip()

    def badge(self, seat: int) -> h.Element:
        player = self.players[seat]
        name = player.name or (self.name(seat) if self.is_you(seat) else "")
        sign = (normalize("NFC", name)[:1] or str(seat + 1)).upper()
        classes = {"game-badge": True, f"hue-{seat % _SEAT_COLOURS}": True, "bot": bool(player.bot)}
        return h.span({"aria-hidden": "true", "data-sign": sign}, class_=classes)
