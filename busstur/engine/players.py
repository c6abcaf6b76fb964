"""Who sits at the table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from busstur.errors import RulesError, excerpt
from busstur.i18n import Translator
from busstur.rules.strategies import OwnStrategy, read_bot

MAX_NAME = 40


@dataclass(frozen=True)
class Player:
    """A person, or a bot that plays a named strategy or a function of your own.

    `memory` is a bot's chance of recalling each card in another's hand once it is picked up.
    An `expert` recalls them all.
    """

    name: str = ""
    bot: str | OwnStrategy | None = None
    memory: float = 0.6

    def __post_init__(self) -> None:
        words = re.split(r"[\s\x00-\x1f\x7f\ud800-\udfff]+", self.name)
        object.__setattr__(self, "name", " ".join(words).strip())
        if len(self.name) > MAX_NAME:
            raise RulesError("A player's name can have at most {n} letters.", n=MAX_NAME)
        if self.bot is not None and not callable(self.bot):
            object.__setattr__(self, "bot", read_bot(self.bot))
        if not 0 <= self.memory <= 1:
            raise RulesError(
                "A bot's memory is from 0 to 1, not {value}.", value=excerpt(self.memory)
            )

    def label(self, t: Translator, seat: int) -> str:
        """The name, or else what to call whoever has this seat."""
        return self.name or (t("Bot {n}", n=seat + 1) if self.bot else t("Player {n}", n=seat + 1))


def seated(players: Iterable[str | Player]) -> tuple[Player, ...]:
    return tuple(each if isinstance(each, Player) else Player(str(each)) for each in players)
