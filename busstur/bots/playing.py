"""Bots. A call is made from the public turn, and any other move from the seat's own view."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from busstur.base.errors import MoveError
from busstur.bots.beliefs import holds_rank, lay_or_hold, recalled, seems_to_hold
from busstur.bots.expert import expert_move
from busstur.engine import Ask, Choice, Game, Move, Player, View
from busstur.engine.driver import highest_by
from busstur.engine.events import Event
from busstur.engine.moves import ACCEPT, CALL_MOVES, CHALLENGE, GO_ON, LAY, PASS, STOP
from busstur.odds.bluff import equilibrium
from busstur.odds.bus import optimal_calls
from busstur.odds.bus.looking_ahead import can_look_ahead
from busstur.odds.ladder import going_on
from busstur.rules import RowBus, Rules
from busstur.rules.asking import call_in_play, short_traceback
from busstur.rules.counts import Count
from busstur.rules.questions import Call
from busstur.rules.strategies import (
    BOTS,
    GivenStrategy,
    Strategy,
    StrategyName,
    counts_cards,
    named_strategy,
    played_as,
    strategy_calls,
)
from busstur.rules.tag_piles import count_calls

# A guessing bot works nothing out: it bluffs and challenges on a whim.
WHIM_TO_BLUFF = 0.1
WHIM_TO_CHALLENGE = 0.3
# Whom a bot likes to point at, as a weight on their penalties.
_MOST, _ANY, _FEWEST = 1, 0, -1
_equilibrium = lru_cache(maxsize=4096)(equilibrium)
_NAMED: dict[object, StrategyName] = {name: named_strategy(name) for name in BOTS}


def bot_calls(given: StrategyName | Count, ask: Ask, rules: Rules) -> tuple[Call, ...]:
    """A strategy's equally good calls. Where `optimal` cannot look ahead, it counts."""
    strategy = played_as(given, rules.ranking, others_are_seen=True)
    if isinstance(strategy, Count):
        # A count recalls no places, so not the card that lies here either.
        return count_calls(strategy, ask.question, ask.hand, ask.unseen, rules.ranking)
    if strategy == "optimal" and rules.game == "ladder":
        points = going_on(rules, ask.hand)
        return tuple(call for call in points if points[call] == max(points.values()))
    if strategy == "optimal" and (row := row_to_look_along(ask, rules)):
        return optimal_calls(ask.hand, ask.unseen, ask.length, rules.ranking, row.questions)
    return strategy_calls(strategy, ask.question, ask.hand, ask.possible, rules.ranking)


def row_to_look_along(ask: Ask, rules: Rules) -> RowBus | None:
    """The row that this call is on, if `optimal` looks ahead there."""
    bus = rules.bus
    return bus if ask.phase == "bus" and isinstance(bus, RowBus) and can_look_ahead(rules) else None


def bot_move(game: Game, player: Player | None = None) -> Move:
    """The move that `player`, or else the seat's own bot, would make. The default is `counting`."""
    turn, rng = game.turn, game.bots_rng
    if turn is None:
        raise MoveError("The round is over.")
    player = player or game.players[turn.seat]
    bot = player.bot or "counting"
    if isinstance(turn, Ask):
        if callable(bot):
            call = call_in_play(bot, turn.question, turn.hand, turn.unseen, game.rules.deck)
            return CALL_MOVES[call]
        calls = bot_calls(bot if isinstance(bot, Count) else _NAMED[bot], turn, game.rules)
        return CALL_MOVES[calls[0] if len(calls) == 1 else rng.choice(calls)]
    # Face-down cards are all alike, so no view is needed.
    if len(turn.moves) == 1 or turn.kind == "climb":
        return rng.choice(turn.moves)
    if bot == "expert" and turn.kind != "ladder":
        return expert_move(game.view(turn.seat), turn, rng)
    return _Thinker(
        game.view(turn.seat), turn, _thinks_as(bot, game.rules), player.memory, rng
    ).move()


def _thinks_as(bot: GivenStrategy, rules: Rules) -> Strategy:
    """How a bot makes its other moves. A function or a count only calls."""
    if callable(bot):
        return "basic"
    given = bot if isinstance(bot, Count) else _NAMED[bot]
    strategy = played_as(given, rules.ranking, others_are_seen=rules.game != "ladder")
    return "basic" if isinstance(strategy, Count) else strategy


@short_traceback
def play_bots(game: Game, *, limit: int | None = None) -> Sequence[Event]:
    """Let the bots play until a person's turn, the round's end or `limit` moves.

    >>> game = Game(players=[Player(bot="counting"), Player(bot="guess")], seed=1)
    >>> _ = play_bots(game)
    >>> game.is_over
    True
    """
    before = len(game.events)
    last = None if limit is None else len(game.history) + limit
    while game.turn and game.is_played_by_bot(game.turn.seat) and len(game.history) != last:
        play_for_seat(game)
    return game.events[before:]


def play_for_seat(game: Game) -> Sequence[Event]:
    """One move by the bot whose turn it is, or by a person's stand-in."""
    assert game.turn is not None
    seat = game.turn.seat
    return game.play(bot_move(game, game.stand_ins.get(seat)), auto=not game.players[seat].bot)


@short_traceback
def ride_for_me(
    game: Game, strategy: GivenStrategy = "counting", *, step: int | None = None
) -> Sequence[Event]:
    """Hand the rest of this driver's ride to a bot.

    On the bus for two it waits while another person rides, and `play_bots` takes it up again.

    >>> game = Game(players=1, game="ride", seed=1)
    >>> _ = ride_for_me(game)
    >>> game.is_over
    True
    """
    if step is not None and step != game.step:
        return ()
    if game.turn is None or game.phase != "bus":
        raise MoveError("Nobody is riding the bus now.")
    before, seat, stand_in = len(game.events), game.turn.seat, Player(bot=strategy)
    if not game.players[seat].bot:
        game.stand_ins[seat] = stand_in
    play_for_seat(game)
    play_bots(game)
    return game.events[before:]


class _Thinker:
    """Works out one bot's move, for any move that is not a call."""

    def __init__(
        self, view: View, turn: Choice, strategy: Strategy, memory: float, rng: random.Random
    ) -> None:
        self.view, self.turn, self.memory, self.rng = view, turn, memory, rng
        self.strategy = strategy
        self.guesses = strategy == "guess"
        self.counts = counts_cards(strategy)

    def move(self) -> Move:
        match self.turn.kind:
            case "give":
                return Move("give", self._victim(), self.turn.stake)
            case "lay":
                return LAY if self._lays() else PASS
            case "claim":
                claims = holds_rank(self.view) or self.rng.random() < self._chance_to_bluff()
                return Move("claim", self._victim()) if claims else PASS
            case "answer":
                return CHALLENGE if self.rng.random() < self._chance_to_challenge() else ACCEPT
            case "vote":
                return Move("vote", self._pick(_FEWEST))
            case "ladder":
                return GO_ON if self._goes_on() else STOP
            case "climb" | "line":
                return self.rng.choice(self.turn.moves)
            case other:
                assert_never(other)

    def _goes_on(self) -> bool:
        """Whether the bot expects more from going on up the ladder than the prize that it holds."""
        rules, hand = self.view.rules, self.view.hand
        points = going_on(rules, hand, self.strategy)
        if self.strategy == "optimal":
            return max(points.values()) > self.turn.stake
        question = rules.questions.asked[len(hand)]
        calls = strategy_calls(self.strategy, question, hand, self.view.unseen, rules.ranking)
        return sum(points[call] for call in calls) > self.turn.stake * len(calls)

    def _victim(self) -> int:
        if self.view.rules.driver.pick != "most-penalties":
            return self._pick(_FEWEST)
        # One player ahead keeps a bot off the bus. Beyond that, friends spread penalties around.
        totals = [score.total for score in self.view.scores]
        return self._pick(_MOST if totals[self.turn.seat] == max(totals) else _ANY)

    def _pick(self, liking: int) -> int:
        """A seat to point at. Only a counting bot looks at their penalties."""
        seats = sorted({move.target for move in self.turn.moves if move != PASS})
        if self.counts:
            seats = highest_by(seats, lambda seat: liking * self.view.scores[seat].total)
        return self.rng.choice(seats)

    def _lays(self) -> bool:
        return (
            not self.counts or lay_or_hold(self.view, recalled(self.view, self.memory)).should_lay
        )

    def _chance_to_bluff(self) -> float:
        if self.guesses:
            return WHIM_TO_BLUFF
        return float(_equilibrium(seems_to_hold(self.view, self.turn.seat)).bluff)

    def _chance_to_challenge(self) -> float:
        if self.guesses or self.turn.claimer is None:
            return WHIM_TO_CHALLENGE
        holds = seems_to_hold(self.view, self.turn.claimer, recalled(self.view, self.memory))
        return float(_equilibrium(holds).call)
