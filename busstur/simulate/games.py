"""Whole games between bots, played through the engine."""

import os
import random
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import monotonic

from busstur.coach.bots import can_look_ahead, play_bots
from busstur.engine import Game, Player
from busstur.engine.players import OwnStrategy
from busstur.errors import RulesError
from busstur.odds.bus import LONGEST_SEARCHED
from busstur.quantity import Estimate
from busstur.rules import RowBus, Rules
from busstur.rules.files import load_rules
from busstur.rules.table import check_table
from busstur.simulate.estimates import Mean, check_seed, check_trials, share

MAX_GAMES = 1_000_000
SECONDS_A_STEP = 0.2

Bot = str | OwnStrategy | Player


@dataclass(frozen=True)
class GameResults:
    """For each seat: how often it drives, and its penalties in a game, the ride included."""

    drives: tuple[Estimate, ...]
    penalties: tuple[Estimate, ...]
    # The part of those that came from the seat's own misses and caught bluffs.
    own: tuple[Estimate, ...]
    trials: int
    seed: int

    def as_json(self) -> dict[str, object]:
        figures = {"drives": self.drives, "penalties": self.penalties, "own": self.own}
        by_seat = {name: [each.as_json() for each in seats] for name, seats in figures.items()}
        return {**by_seat, "seed": self.seed}


def simulate_games(
    players: int | Sequence[Bot] = 4,
    trials: int = 1000,
    *,
    rules: str | os.PathLike[str] | Rules = "norwegian",
    strategy: Bot = "counting",
    seed: int | None = None,
    **options: object,
) -> GameResults:
    """Play many games. `players` is a number that all play `strategy`, or one bot for each seat."""
    chosen = load_rules(rules, **options)
    steps = game_steps(chosen, seat_bots(chosen, players, strategy), trials, seed)
    return deque(steps, maxlen=1)[0]


def seat_bots(rules: Rules, players: int | Sequence[Bot], strategy: Bot) -> list[Player]:
    check_table(rules, players if isinstance(players, int) else len(players))
    bots = [strategy] * players if isinstance(players, int) else players
    seats = [bot if isinstance(bot, Player) else Player(bot=bot) for bot in bots]
    if not all(player.bot for player in seats):
        raise RulesError("Every seat in a simulated game needs a bot.")
    calls_on_bus = rules.game != "pub" and isinstance(rules.bus, RowBus)
    looks_ahead = can_look_ahead(rules, getattr(rules.bus, "length", 0)) and not rules.bus.growing
    if calls_on_bus and not looks_ahead and any(player.bot == "optimal" for player in seats):
        raise RulesError(
            "The strategy optimal needs a redeal bus of at most {n} cards that does not grow.",
            n=LONGEST_SEARCHED["optimal"],
        )
    return seats


def game_steps(
    rules: Rules, players: Sequence[Player], trials: int, seed: int | None = None
) -> Iterator[GameResults]:
    """The results so far, a few times a second. The last holds all the trials."""
    trials, seed = check_trials(trials, MAX_GAMES), check_seed(seed)
    seeds, tally, shown = random.Random(seed), _Tally(len(players), seed), monotonic()
    for _ in range(trials):
        if monotonic() - shown > SECONDS_A_STEP and tally.games:
            yield tally.results()
            shown = monotonic()
        game = Game(rules, players, seed=seeds.getrandbits(64))
        play_bots(game)
        tally.add(game)
    yield tally.results()


class _Tally:
    """How often each score came up, so that the results do not depend on when they are read."""

    def __init__(self, players: int, seed: int) -> None:
        self.seed = seed
        self.games = 0
        self.drives = [0] * players
        self.totals: list[Counter[int]] = [Counter() for _ in range(players)]
        self.own: list[Counter[int]] = [Counter() for _ in range(players)]

    def add(self, game: Game) -> None:
        self.games += 1
        for seat in game.drivers:
            self.drives[seat] += 1
        for seat, score in enumerate(game.scores):
            self.totals[seat][score.total] += 1
            self.own[seat][score.own] += 1

    def results(self) -> GameResults:
        return GameResults(
            drives=tuple(share(hits, self.games) for hits in self.drives),
            penalties=tuple(map(_mean, self.totals)),
            own=tuple(map(_mean, self.own)),
            trials=self.games,
            seed=self.seed,
        )


def _mean(counts: Counter[int]) -> Estimate:
    trials = counts.total()
    mean = sum(value * count for value, count in counts.items()) / trials
    squares = sum(count * (value - mean) ** 2 for value, count in counts.items())
    return Mean(trials=trials, mean=mean, squares=squares).estimate()
