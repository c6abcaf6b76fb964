"""Whole games between bots, played through the engine."""

import os
import random
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import monotonic

from busstur.base.errors import RulesError
from busstur.base.quantity import Estimate
from busstur.base.results import Result, Row
from busstur.bots.playing import play_bots
from busstur.engine import Game, Player
from busstur.engine.game import MAX_MOVES
from busstur.odds.bus.looking_ahead import check_strategy
from busstur.odds.own_chance import seeded
from busstur.rules import Rules
from busstur.rules.asking import never_finishes, short_traceback
from busstur.rules.files import load_rules
from busstur.rules.strategies import STRATEGY_NAMES, GivenStrategy, StrategyName, played_alone
from busstur.rules.table import check_table, table_sizes
from busstur.simulate.estimates import Mean, check_seed, check_trials, share
from busstur.simulate.sizing import is_too_long

MAX_GAMES = 1_000_000
USUAL_PLAYERS = 4
SECONDS_A_STEP = 0.2

Bot = GivenStrategy | Player


@dataclass(frozen=True)
class GameResults(Result):
    """For each seat: how often it drives, and its penalties in a game, the ride included."""

    drives: tuple[Estimate, ...]
    penalties: tuple[Estimate, ...]
    # The part of those that came from the seat's own misses and caught bluffs.
    own: tuple[Estimate, ...]
    trials: int
    seed: int
    # On the ladder, what the one player ends with.
    points: Estimate | None = None

    def as_json(self) -> dict[str, object]:
        figures = {"drives": self.drives, "penalties": self.penalties, "own": self.own}
        by_seat = {name: [each.as_json() for each in seats] for name, seats in figures.items()}
        points = {"points": self.points.as_json()} if self.points else {}
        return {**by_seat, **points, "seed": self.seed}

    def _rows(self) -> list[Row]:
        points = {"points": self.points} if self.points else {}
        seats = enumerate(zip(self.drives, self.penalties, self.own, strict=True), 1)
        return [
            {"seat": n, "drives": d, "penalties": p, "own": o, **points} for n, (d, p, o) in seats
        ]


@short_traceback
def simulate_games(
    players: int | Sequence[Bot] | None = None,
    trials: int = 1000,
    *,
    rules: str | os.PathLike[str] | Rules = "norwegian",
    strategy: Bot = "counting",
    seed: int | None = None,
    **options: object,
) -> GameResults:
    """Play many games. `players` is a number that all play `strategy`, or one bot for each seat.

    Without it, four play, or as near to that as the rules allow.

    >>> race = simulate_games(["guess", "counting"], trials=100, seed=1)
    >>> race.drives[0].value > race.drives[1].value
    True
    """
    chosen = load_rules(rules, **options)
    if players is None:
        players = min(USUAL_PLAYERS, table_sizes(chosen)[-1])
    if isinstance(players, str):
        players = bot_names(players)
    steps = game_steps(chosen, seat_bots(chosen, players, strategy), trials, seed)
    return deque(steps, maxlen=1)[0]


def bot_names(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed) or [typed]


def seat_bots(rules: Rules, players: int | Sequence[Bot], strategy: Bot) -> list[Player]:
    check_table(rules, players if isinstance(players, int) else len(players))
    bots = [strategy] * players if isinstance(players, int) else players
    seats = [bot if isinstance(bot, Player) else Player(bot=bot) for bot in bots]
    if not all(player.bot for player in seats):
        raise RulesError("Every seat in a simulated game needs a bot.")
    for named in STRATEGY_NAMES:
        if any(player.bot == named for player in seats):
            check_strategy(rules, played_alone(named, rules.ranking))
            _check_moves(rules, named)
    if any(player.bot == "expert" for player in seats):
        # Where it cannot look ahead on the bus, it counts.
        _check_moves(rules, "counting")
    return seats


def _check_moves(rules: Rules, strategy: StrategyName) -> None:
    if is_too_long(rules, strategy):
        raise RulesError(
            "With these rules and the strategy {strategy}, some games would pass the limit of {n} "
            "moves. Choose a shorter bus or easier questions.",
            strategy=strategy,
            n=lambda t: t.number(MAX_MOVES),
        )


def game_steps(
    rules: Rules, players: Sequence[Player], trials: int, seed: int | None = None
) -> Iterator[GameResults]:
    """The results so far, a few times a second. The last holds all the trials."""
    trials, seed = check_trials(trials, MAX_GAMES), check_seed(seed)
    has_own = any(not isinstance(player.bot, str) for player in players)
    steps = _play(rules, players, trials, seed, has_own)
    return seeded(steps, seed) if has_own else steps


def _play(
    rules: Rules, players: Sequence[Player], trials: int, seed: int, has_own: bool
) -> Iterator[GameResults]:
    seeds, tally, shown = random.Random(seed), _Tally(len(players), seed), monotonic()
    for _ in range(trials):
        if monotonic() - shown > SECONDS_A_STEP and tally.games:
            yield tally.results()
            shown = monotonic()
        game = Game(rules, players, seed=seeds.getrandbits(64))
        play_bots(game, limit=MAX_MOVES if has_own else None)
        if not game.is_over:
            raise never_finishes()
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
        self.points: Counter[int] = Counter()

    def add(self, game: Game) -> None:
        self.games += 1
        if game.rules.game == "ladder":
            self.points.update(game.prizes)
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
            points=_mean(self.points) if self.points else None,
        )


def _mean(counts: Counter[int]) -> Estimate:
    trials = counts.total()
    mean = sum(value * count for value, count in counts.items()) / trials
    squares = sum(count * (value - mean) ** 2 for value, count in counts.items())
    return Mean(trials=trials, mean=mean, squares=squares).estimate()
