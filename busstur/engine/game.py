"""A game: its moves, with undo and replay, over as many rounds as the table likes."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from itertools import pairwise
from operator import add, sub
from typing import Any, Literal, NamedTuple

from busstur.base.errors import MoveError, excerpt
from busstur.cards import Card, Cards, Deck, card_set, read_cards
from busstur.cards.reading import refuse_missing
from busstur.engine.dealer import Dealer, Shuffle, random_shuffle
from busstur.engine.events import Event
from busstur.engine.foresight import cards_shown, foreseen_after
from busstur.engine.moves import NEXT_ROUND, STOP, Move, Phase, Turn, read_move
from busstur.engine.players import Player, seated
from busstur.engine.rounds import play_round
from busstur.engine.scores import Scores, seat_by_seat
from busstur.engine.state import Score, State
from busstur.engine.view import View, view_of
from busstur.rules import Rules
from busstur.rules.files import load_rules
from busstur.rules.table import check_table

MAX_MOVES = 250_000
MAX_ROUNDS = 1000
# Why a move says nothing of a player's skill. `auto` is a bot moving for a person.
Help = Literal["hint", "undo", "auto"]


class Played(NamedTuple):
    """A move, with the turn that it answered. `next-round` answers none."""

    turn: Turn | None
    move: Move
    helped: Help | None


class RoundStart(NamedTuple):
    """All that the earlier rounds came to. A round can be played again from this alone."""

    moves: int
    shuffles: int
    totals: tuple[Score, ...]
    dealer_total: int
    points: int


class _Undone(NamedTuple):
    """What an undo took back, and the help that applied until then."""

    moves: list[Played]
    hinted: bool
    foreseen: int


def _with_deck(
    rules: str | Rules, deck: int | str | Iterable[str | Card] | None, options: dict[str, object]
) -> tuple[Rules, Cards]:
    """The rules with this deck, and the order of its cards if they were given one by one."""
    if not isinstance(deck, Iterable) or (isinstance(deck, str) and deck.strip().isdecimal()):
        return load_rules(rules, deck=deck, **options), Cards()
    chosen, cards = load_rules(rules, **options), read_cards(deck)
    if card_set(cards) != chosen.deck.bits:
        chosen = replace(chosen, deck=Deck(card_set(cards), is_own=True))
    return chosen, cards


class Game:
    """A table playing by some rules. Seats count from 0, clockwise.

    `top` stacks cards on top of the first shuffle. `deck` is a size, or cards of your own that are
    first dealt in the order given. `shuffle` is handed a list of cards and gives their new order.
    Other keywords are house rules: `Game("swedish", ["Åse", "Bo"], ace="low")`.

    >>> game = Game("norwegian", ["Åse", "Bo"], top="6s")
    >>> game.play("red")[0].outcome, game.scores[0].own
    ('miss', 1)
    """

    def __init__(
        self,
        rules: str | Rules = "norwegian",
        players: int | Iterable[str | Player] = 2,
        *,
        seed: int | None = None,
        top: str | Iterable[str | Card] = (),
        deck: int | str | Iterable[str | Card] | None = None,
        shuffle: Shuffle | None = None,
        **options: object,
    ) -> None:
        self.rules, stacked = _with_deck(rules, deck, options)
        self.deck = stacked or self.rules.deck.cards
        if isinstance(players, int):
            check_table(self.rules, players)
            players = [Player()] * players
        self.players = seated(players.split(",") if isinstance(players, str) else players)
        check_table(self.rules, len(self.players))
        first = read_cards(top) or stacked
        refuse_missing(first, self.rules.deck)
        cards_rng = random.Random(seed)
        # Bots have a stream of their own, so that what they think never changes the deal.
        self.bots_rng = random.Random(cards_rng.getrandbits(64))
        self.dealer = Dealer(shuffle or random_shuffle(cards_rng), [first] if first else [])
        # Rises with every move and undo, so that a click can name the position that it answers.
        self.step = 0
        self.hinted = False
        # How many of the cards to come were shown before an undo.
        self.foreseen = 0
        # The stand-ins: bots that were asked to ride for people, by seat. Any other counts cards.
        self.stand_ins: dict[int, Player] = {}
        self._undone: tuple[_Undone, ...] = ()
        self.history: list[Played] = []
        self.round_starts = [RoundStart(0, 0, (Score(),) * len(self.players), 0, 0)]
        self._deal_round()

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def is_over(self) -> bool:
        """Whether the round is over. `next_round` starts another."""
        return self.turn is None

    @property
    def round(self) -> int:
        return self._state.number

    @property
    def drivers(self) -> tuple[int, ...]:
        return tuple(self._state.drivers)

    def is_played_by_bot(self, seat: int) -> bool:
        """Whether the seat is a bot's, or its person has handed the ride over to one."""
        return bool(self.players[seat].bot) or seat in self._handed_over

    @property
    def can_stop(self) -> bool:
        return not self.is_over and (self.phase == "bus" or self.rules.game == "pub")

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.turn is None:
            return (NEXT_ROUND,) if self.round < MAX_ROUNDS else ()
        return self.turn.moves + (STOP,) * self.can_stop

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened in this round."""
        return self._state.events

    @property
    def last_events(self) -> Sequence[Event]:
        """What the last move led to."""
        return self._state.events[self._events_before :]

    @property
    def scores(self) -> Scores:
        """Each seat's penalties in this round."""
        return Scores(self._state.scores)

    @property
    def round_scores(self) -> list[Scores]:
        rounds = pairwise([*self.round_starts, self._so_far()])
        return [seat_by_seat(sub, end.totals, start.totals) for start, end in rounds]

    @property
    def totals(self) -> Scores:
        """Each seat's penalties over all rounds."""
        return seat_by_seat(add, self.round_starts[-1].totals, self.scores)

    @property
    def prizes(self) -> list[int]:
        """On the ladder, the points of each round."""
        rounds = pairwise([*self.round_starts, self._so_far()])
        return [end.points - start.points for start, end in rounds]

    @property
    def points(self) -> int:
        """On the ladder, the points of all rounds."""
        return self.round_starts[-1].points + self._state.prize

    @property
    def dealer_total(self) -> int:
        return self.round_starts[-1].dealer_total + self._state.dealer_penalties

    def view(self, seat: int | None = None) -> View:
        """What a seat may see; with no seat, what everyone may."""
        return view_of(self._state, self.turn, seat)

    def play(
        self, move: Move | str, *, step: int | None = None, auto: bool = False
    ) -> Sequence[Event]:
        """Make a move, and tell what happened. With an old `step` nothing happens."""
        if step is not None and step != self.step:
            return ()
        if not isinstance(move, Move):
            move = read_move(move)
        self._make(move, "auto" if auto else self._help())
        if self.foreseen:
            left = self.foreseen - cards_shown(self.last_events, self.rules)
            is_new_deal = move == NEXT_ROUND and not self._state.stock.dealt_before
            self.foreseen = 0 if is_new_deal else max(left, 0)
        self.hinted, self._undone = False, ()
        self.step += 1
        return self.last_events

    def stop(self) -> Sequence[Event]:
        """End the ride or the pub game where it stands, or take the ladder's prize."""
        return self.play(STOP)

    def next_round(self) -> Sequence[Event]:
        return self.play(NEXT_ROUND)

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self, *, step: int | None = None) -> None:
        """Take back a person's last choice and all that followed. The cards stay as they lay."""
        if step is not None and step != self.step:
            return
        point = self._undo_point()
        if point is None:
            raise MoveError("There is no move to undo.")
        self._undone += (_Undone(self.history[point:], self.hinted, self.foreseen),)
        events, (turn, _, helped) = self.events, self.history[point]
        self._play_from(*self._way_to(point))
        undone = events[len(self.events) :] if turn else events
        self.foreseen = foreseen_after(undone, self.rules, ahead=max(self.foreseen, self.hinted))
        self.hinted = helped == "hint"
        self.step += 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        """Put back all that the last undo took, if no move has been made since."""
        if not self._undone:
            raise MoveError("There is no move to redo.")
        (moves, self.hinted, self.foreseen), self._undone = self._undone[-1], self._undone[:-1]
        self.step += 1
        for _, move, helped in moves:
            self._make(move, helped)

    def restart(self, moves: Iterable[tuple[Move, Help | None]], round: int = 1) -> None:
        """Go back to a round's first card, and play these moves on the shuffles on record."""
        # New lists, which `played_again` relies on.
        self.round_starts = self.round_starts[:round]
        self.history, self._undone = self.history[: self.round_starts[-1].moves], ()
        self._play_from(round, moves)

    def played_again(
        self,
        moves: Iterable[tuple[Move, Help | None]],
        round: int,
        dealer: Dealer,
        bots_rng: random.Random,
    ) -> "Game":
        """A separate game, with the rounds before this one and then these moves."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), dealer=dealer, bots_rng=bots_rng)
        twin.stand_ins, twin.hinted, twin.foreseen = dict(self.stand_ins), False, 0
        twin.restart(moves, round)
        return twin

    def at(self, moves: int) -> "Game":
        """A separate game, as this one stood after so many moves."""
        round, again = self._way_to(len(range(len(self.history))[:moves]))
        dealer = self._twin_dealer(random_shuffle(random.Random(self.step)))
        return self.played_again(again, round, dealer, copy(self.bots_rng))

    def replay(self, start: int = 0) -> Iterator["Game"]:
        """Yield one separate game as it stood after `start` moves, and after each later one."""
        twin = self.at(start)
        yield twin
        for _, move, helped in self.history[start:]:
            twin._make(move, helped)
            yield twin

    def shuffles(self, start: int = 0, end: int | None = None) -> list[Cards]:
        """Each shuffle as far as it was dealt, and the whole of the one in use."""
        return [
            Cards(stock.order if stock is self._state.stock else stock.ever_dealt)
            for stock in self.dealer.record[start:end]
        ]

    def __repr__(self) -> str:
        return f"<Game: {self.rules.preset}, round {self.round}, {self.turn or 'over'}>"

    def __getstate__(self) -> dict[str, Any]:
        """The state for `copy` and `pickle`. The round, a generator, is left to be replayed."""
        changing = "history", "round_starts", "stand_ins", "bots_rng"
        state = vars(self) | {name: copy(getattr(self, name)) for name in changing}
        del state["_state"], state["_steps"]
        return state | {"dealer": self._twin_dealer(deepcopy(self.dealer.source))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._play_from(*self._way_to(len(self.history)))

    def _twin_dealer(self, shuffle: Shuffle) -> Dealer:
        return self.dealer.twin(shuffle, self.round_starts[-1].shuffles)

    def _help(self) -> Help | None:
        """What helped with the next move, if anything. A bot learns nothing from an undo."""
        if self.foreseen and self.turn and not self.players[self.turn.seat].bot:
            return "undo"
        return "hint" if self.hinted else None

    def _so_far(self) -> RoundStart:
        used = len(self.history), self.dealer.used
        return RoundStart(*used, self.totals, self.dealer_total, self.points)

    def _way_to(self, moves: int) -> tuple[int, list[tuple[Move, Help | None]]]:
        """The round that the game was in after so many moves, and its moves until then."""
        round = bisect_right(self.round_starts, moves, key=lambda start: start.moves)
        played = self.history[self.round_starts[round - 1].moves : moves]
        return round, [(move, helped) for _, move, helped in played]

    def _play_from(self, round: int, moves: Iterable[tuple[Move, Help | None]]) -> None:
        start = self.round_starts[round - 1]
        del self.round_starts[round:], self.history[start.moves :]
        self.dealer.used = start.shuffles
        self._deal_round()
        for move, helped in moves:
            self._make(move, helped)

    def _deal_round(self) -> None:
        number = len(self.round_starts)
        self._state = State(self.rules, len(self.players), self.deck, self.dealer, number)
        self._events_before = 0
        # For each person that a bot rides for, the place in the history of the bot's first move.
        self._handed_over: dict[int, int] = {}
        self._steps = play_round(self._state)
        self.turn: Turn | None = next(self._steps)

    def _make(self, move: Move, helped: Help | None) -> None:
        turn = self.turn
        if not (turn and move in turn.moves) and move not in self.legal_moves:
            raise self._refusal(move)
        if len(self.history) >= MAX_MOVES and move != STOP:
            raise MoveError("A game can have at most {n} moves. Start a new one.", n=MAX_MOVES)
        self.history.append(Played(turn, move, helped))
        if turn is None:
            self.round_starts.append(self._so_far())
            self._deal_round()
            return
        if helped == "auto":
            self._handed_over.setdefault(turn.seat, len(self.history) - 1)
        elif self._handed_over:
            self._handed_over.pop(turn.seat, None)
        self._events_before = len(self._state.events)
        try:
            self.turn = self._steps.send(move)
        except StopIteration:
            self.turn = None

    def _refusal(self, move: Move) -> MoveError:
        if not self.legal_moves:
            return MoveError("A game can have at most {n} rounds. Start a new one.", n=MAX_ROUNDS)
        legal = [str(each) for each in self.legal_moves]
        return MoveError(
            "“{typed}” cannot be played now. Play {moves}.",
            typed=excerpt(move),
            moves=lambda t: t.any_of(legal if len(legal) <= 12 else [*legal[:11], "…"]),
        )

    def _undo_point(self) -> int | None:
        """Where in the history a person last made a real choice, or handed a ride to a bot."""
        if all(player.bot for player in self.players):
            return len(self.history) - 1 if self.history else None
        for place in reversed(range(len(self.history))):
            turn, move, helped = self.history[place]
            if helped == "auto":
                if place in self._handed_over.values():
                    return place
            elif turn is None or move == STOP or self._is_a_persons_choice(turn):
                return place
        return None

    def _is_a_persons_choice(self, turn: Turn) -> bool:
        if self.players[turn.seat].bot:
            return False
        # Among several people, going back past a forced pass would show who holds the rank.
        shared = sum(not player.bot for player in self.players) > 1
        return len(turn.moves) > 1 or (shared and turn.kind == "lay")
