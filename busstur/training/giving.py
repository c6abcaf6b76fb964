"""Whom to give to: the rules of thumb, and positions from real deals to try them on."""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from busstur.bots.expert import rivals
from busstur.bots.playing import bot_move
from busstur.engine import Game, Move, Player, View
from busstur.engine.driver import highest_by
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.strategies import BotName
from busstur.training.tasks import GiftTask

# The table that the rules of thumb were measured at. The step always plays at it.
GIVING_RULES, GIVING_PLAYERS = NORWEGIAN, 4
# Every other gift adds at least this much to the risk of riding.
_CLEAR_RISK = 0.02
_MOST_WEIGHED = 100


def gifts_pick_the_driver(rules: Rules) -> bool:
    gives = rules.pyramid or rules.questions.hands_out
    return bool(rules.game == "full" and gives and rules.driver.pick == "most-penalties")


def thumb_holds(rules: Rules) -> bool:
    """Whether a round goes as the one that was measured: one player at a time, then the bus."""
    is_plain = rules.questions.order == "by-player" and not rules.pyramid
    return gifts_pick_the_driver(rules) and is_plain and rules.bus.drivers == 1


def with_most(view: View) -> list[int]:
    """The other seats that are level at the most penalties, from the one that plays last."""
    return highest_by(rivals(view), lambda seat: view.scores[seat].total)


def by_thumb(view: View) -> int:
    """Give to whoever has most, and among those to the one who plays last."""
    return rivals(view)[0]


def counting_table(rng: random.Random, seat: int = 0, bot: BotName = "counting") -> Game:
    """A new deal among counting bots, with perhaps another in one seat."""
    players = [Player(bot=bot if each == seat else "counting") for each in range(GIVING_PLAYERS)]
    return Game(GIVING_RULES, players, seed=rng.getrandbits(48))


def _gifts(rng: random.Random, seats: range) -> Iterator[View]:
    """Endless positions with a gift to make, for a seat that has so far given `by_thumb`."""
    while True:
        game, seat, views = counting_table(rng), rng.choice(seats), []
        while game.phase == "questions" and (turn := game.turn):
            if turn.kind == "give" and turn.seat == seat:
                views.append(game.view(seat))
                game.play(Move("give", by_thumb(views[-1]), turn.stake))
            else:
                game.play(bot_move(game))
        yield from rng.sample(views, len(views))


def _is_clear(task: GiftTask) -> bool:
    _, *others = task.advice.prospects.values()
    return all(each.is_clearly_worse and each.added_risk.value >= _CLEAR_RISK for each in others)


def _fits(view: View, level: bool) -> bool:
    """Whether a position suits the task: with `level`, several have most and one stands out."""
    leaders = with_most(view)
    if len(leaders) == 1:
        return not level
    is_large = view.turn is not None and view.turn.stake > 1
    return level and is_large and leaders[0] == view.order[-1]


def clear_gift(rng: random.Random, level: bool | None) -> GiftTask:
    """A position in which one gift is clearly the best.

    `level` says whether several players have most, and the rules of thumb then give the answer.
    With None it is any position, so they miss now and then, as they do in a real game.
    """
    task, state = _gift_from(rng.getstate(), level)
    rng.setstate(state)
    return task


# The search plays out many rounds, so a page may run it ahead of the deal.
@lru_cache(maxsize=2)
def _gift_from(state: tuple[Any, ...], level: bool | None) -> tuple[GiftTask, tuple[Any, ...]]:
    rng = random.Random()
    rng.setstate(state)
    # Nor does one stand out for the first seat or the last, so their deals are not played.
    seats = range(1, GIVING_PLAYERS - 1) if level else range(GIVING_PLAYERS)
    views = (view for view in _gifts(rng, seats) if level is None or _fits(view, level))
    # Any position is judged rightly, so the last one tried is better than an endless search.
    for task in islice(map(GiftTask, views), _MOST_WEIGHED):
        if _is_clear(task) and (level is None or task.best == by_thumb(task.view)):
            break
    return task, rng.getstate()
