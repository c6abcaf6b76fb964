"""Who sits at the table."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from busstur.base.errors import RulesError, excerpt
from busstur.base.i18n import Translator
from busstur.rules.counts import Count
from busstur.rules.strategies import GivenStrategy, read_bot

MAX_NAME = 40
# Spaces, control codes, halves of letters, and the signs that turn a text round.
_GAPS = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]+")
# Drawn as nothing, though not classed as invisible: fillers, joiners and variation selectors.
_BLANKS = re.compile(
    r"[ \u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters whose capitals are drawn as Latin ones.
_AS_LATIN = str.maketrans(
    "авекмнорстухіјѕ" + "αβεζηικμνορτυχ",
    "abekmhopctyxijs" + "abezhikmnoptyx",
)


@dataclass(frozen=True)
class Player:
    """A person, or a bot that plays a named strategy, a `Count` or a function of your own.

    `memory` is a bot's chance of recalling each card in another's hand once it is picked up.
    An `expert` recalls them all.

    >>> game = Game("swedish", [Player("Åse"), Player(bot="counting")])
    >>> game.is_played_by_bot(0), game.is_played_by_bot(1)
    (False, True)
    """

    name: str = ""
    bot: GivenStrategy | None = None
    memory: float = 0.6

    def __post_init__(self) -> None:
        words = _GAPS.split(self.name)
        object.__setattr__(self, "name", " ".join(words).strip())
        if len(self.name) > MAX_NAME:
            raise RulesError("A player's name can have at most {n} letters.", n=MAX_NAME)
        if self.bot is not None and not callable(self.bot) and not isinstance(self.bot, Count):
            object.__setattr__(self, "bot", read_bot(self.bot))
        if not 0 <= self.memory <= 1:
            raise RulesError(
                "A bot's memory is from 0 to 1, not {value}.", value=excerpt(self.memory)
            )

    def label(self, t: Translator, seat: int) -> str:
        """The name, or else what to call whoever has this seat."""
        return self.name or (t("Bot {n}", n=seat + 1) if self.bot else t("Player {n}", n=seat + 1))


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, spaces or encoding."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    drawn = (each for each in letters if unicodedata.category(each) not in ("Cc", "Cf"))
    return _BLANKS.sub("", "".join(drawn)).translate(_AS_LATIN)


def seated(players: Iterable[str | Player]) -> tuple[Player, ...]:
    return tuple(each if isinstance(each, Player) else Player(str(each)) for each in players)
