"""Who plays, and how they like the coach, the pace and the hands. The browser remembers it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Annotated

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.engine import Player
from busstur.engine.players import name_key
from busstur.engine.saves import SavedPlayer, players_from, saved_players
from busstur.rules import Rules
from busstur.rules.records import RecordFormat
from busstur.rules.strategies import BotName
from busstur.rules.table import MAX_PLAYERS, table_sizes
from busstur.ui.kit import words
from busstur.ui.kit.page import Page
from busstur.ui.kit.store import Store

SEATS_KEY, COACH_KEY, PACE_KEY = "game-seats", "game-coach", "game-pace"
HANDS_KEY = "game-hands"
# A name for the bot in each seat, after those who built probability theory.
BOT_NAMES = (
    *("Cardano", "Pascal", "Fermat", "Bayes", "Laplace", "Huygens", "Gauss"),
    *("Markov", "Thiele", "Venn", "Euler", "Ulam", "Knuth"),
)
USUAL_TABLE = Player(), Player(bot="counting"), Player(bot="basic"), Player(bot="guess")
# Plainer words for the counts. A phone shows only the first few letters of a closed menu.
_BOT_HABITS: dict[BotName, str] = {
    "guess": "",
    "basic": "",
    "own-hand": mark("own cards only"),
    "high-low": mark("high/low counter"),
    "red-black": mark("red/black counter"),
    "suits": mark("suit counter"),
    "counting": "",
    "expert": "",
}
# The first value of each is the default.
_PREFERENCES = {
    COACH_KEY: {"hint": mark("Hint on request"), "warn": mark("Warn me"), "off": mark("No coach")},
    PACE_KEY: {"follow": mark("Follow"), "tap": mark("Step by step"), "skip": mark("Skip them")},
    HANDS_KEY: {"up": mark("Face up"), "down": mark("Face down")},
}


def quick_table(rules: Rules) -> tuple[Player, ...]:
    """As many of the usual table as these rules have room for."""
    return USUAL_TABLE[: rules.bus.drivers if rules.game == "ride" else table_sizes(rules)[-1]]


def with_bot_names(players: Sequence[Player]) -> list[Player]:
    """The players, with a name for each unnamed bot. When names run out, its seat number serves."""
    taken = {name_key(player.name) for player in players}
    return [
        replace(player, name=name)
        if player.bot and not player.name and name_key(name) not in taken
        else player
        for player, name in zip(players, chain(BOT_NAMES, repeat("")), strict=False)
    ]


@dataclass(frozen=True)
class _Seats:
    # Making the players checks them.
    players: Annotated[list[SavedPlayer], lambda saved: 0 < len(players_from(saved)) <= MAX_PLAYERS]


_SEATS = RecordFormat(_Seats, version=1)


def stored_seats(store: Store) -> list[Player]:
    seats = _SEATS.read_or_none(store.get(SEATS_KEY))
    return players_from(seats.players) if seats else list(USUAL_TABLE)


def store_seats(store: Store, players: Sequence[Player]) -> None:
    store.set(SEATS_KEY, _SEATS.write(_Seats(saved_players(players))))


def preference(store: Store, key: str) -> str:
    chosen, values = store.get(key) or "", _PREFERENCES[key]
    return chosen if chosen in values else next(iter(values))


def preference_choice(page: Page, key: str, label: str) -> h.Element:
    t, store = page.t, page.visit.store
    names = {value: t(name) for value, name in _PREFERENCES[key].items()}
    return page.picker(label, names, preference(store, key), store.set, key)


def preference_choices(page: Page) -> h.Node:
    t = page.t
    return [
        preference_choice(page, COACH_KEY, t("Coach")),
        preference_choice(page, PACE_KEY, t("The bots’ turns")),
    ]


def can_turn_hands_down(rules: Rules) -> bool:
    return rules.game == "full" and bool(rules.questions.asked)


def hands_choice(page: Page, rules: Rules) -> h.Node:
    if not can_turn_hands_down(rules):
        return None
    t = page.t
    about = t(
        "You see each card as it is dealt, and then have to remember it. The coach speaks only"
        " when asked, and your rating is left alone."
    )
    is_down = preference(page.visit.store, HANDS_KEY) == "down"
    return h.div({"data-id": "hands"})[
        preference_choice(page, HANDS_KEY, t("Earlier hands")),
        h.p(".muted")[about] if is_down else None,
    ]


def bot_kinds(t: Translator) -> dict[str, str]:
    """The bots that can be put in a seat, from the weakest, each with its label."""
    return {
        name: t(
            "Bot: {strategy}", strategy=t(habit) if habit else words.strategy_name(t, name).lower()
        )
        for name, habit in _BOT_HABITS.items()
    }
