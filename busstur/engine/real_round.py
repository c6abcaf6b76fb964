"""A round with a real deck: the engine plays it, and learns each card as it is turned."""

from copy import copy
from dataclasses import replace

from busstur.cards import Card, Cards, CardSet
from busstur.cards.deck import BIT
from busstur.engine.bus import play_bus
from busstur.engine.driver import appoint, due_to_drive, may_drive
from busstur.engine.events import Redrawn
from busstur.engine.moves import AS_CALL, PASS, Ask, Choice, Move, Steps, Turn, aimed
from busstur.engine.questions import is_redrawn
from busstur.engine.real_cards import OutOfCardsError, RealState
from busstur.engine.rounds import play_round
from busstur.engine.state import State
from busstur.engine.view import View, view_of
from busstur.rules import PyramidBus, RowBus, Rules
from busstur.rules.questions import outcome


class RealRound:
    """The engine, stopped at a choice, at a question, or at a card that answers none."""

    def __init__(self, rules: Rules, players: int, number: int = 1) -> None:
        self.state = RealState(rules, players, number)
        # The call on the coming card, if the table has told it.
        self.call: Move | None = None
        self._due_to_drive: list[int] = []
        self.turn: Turn | None = None
        self.has_ended = False
        self._steps = play_round(self.state, self._ask_who_drives)
        self._advance(None)

    @property
    def possible(self) -> CardSet:
        """What the next card can be."""
        if self.has_ended:
            return 0
        return self.turn.possible if isinstance(self.turn, Ask) else self.state.awaited

    @property
    def due(self) -> tuple[int, ...]:
        """Who may yet lay on this card, if the hands are unknown; or else who is due to drive."""
        state, turn = self.state, self.turn
        if turn and turn.kind == "lay" and state.hands_are_secret:
            clockwise = state.seats[state.seats.index(turn.seat) :]
            return tuple(seat for seat in clockwise if state.hands[seat])
        return tuple(self._due_to_drive)

    @property
    def can_gather(self) -> bool:
        """Whether the cards can be gathered: only before an attempt at a row, if any are out."""
        state = self.state
        if self.has_ended or not isinstance(bus := state.rules.bus, RowBus):
            return False
        if state.phase == "driver":
            # The hands may yet pick a second driver. Their ride has all the cards anyway.
            return bus.drivers == 1
        has_begun = any(r.turned for r in state.rides) or (state.turning and state.turning.place)
        return state.phase == "bus" and not has_begun and state.unseen != state.rules.deck.bits

    def view(self) -> View:
        """The table, with every card that has not been entered face down."""
        state, view = self.state, view_of(self.state, self.turn, None)
        if state.has_unknown_hands:
            seats = range(len(state.hands))
            laid = [[card for _, by, card in state.laid if by == seat] for seat in seats]
            view = replace(
                view,
                hands=tuple((None,) * len(hand) for hand in state.hands),
                dealt=tuple(Cards(sorted(cards)) for cards in laid),
            )
        if state.turning:
            view = replace(view, rides=tuple(map(state.as_entered, view.rides)))
        return view

    def deal(self, card: Card, *, missed: bool = False) -> bool:
        """Turn the next card, if it can be this one. An untold call was right unless `missed`."""
        self.pass_choices()
        if self.has_ended:
            return self.see(card)
        if not self.possible & BIT[card]:
            return False
        state, ask = self.state, self.turn
        if isinstance(ask, Ask):
            in_questions = ask.phase == "questions"
            if in_questions and is_redrawn(state.rules, ask, card, ask.unseen):
                state.events.append(Redrawn(ask.seat, card))
                return True
            self._advance(self.call or self._untold_call(ask, card, missed))
        self.call = None
        self._hand_over(card)
        return True

    def see(self, card: Card) -> bool:
        """Take a card out of the deck, if it is there. One that a pyramid waits for is dealt."""
        state = self.state
        # Until the driver is named, what is seen bears on whether the cards are gathered.
        self.pass_choices(until_driver=bool(state.unseen & BIT[card]))
        in_pyramid = state.phase == "pyramid" or isinstance(state.rules.bus, PyramidBus)
        if in_pyramid and not (self.turn or self.has_ended or state.showing):
            return self.deal(card)
        if not state.set_aside(card):
            return False
        if isinstance(self.turn, Ask):
            self.turn = self.turn._replace(unseen=state.unseen)
        return True

    def play(self, move: Move) -> None:
        """Tell a call or a choice. One that has no place in the game is passed over."""
        if move in AS_CALL:
            self.pass_choices()
        if move == PASS and self.state.showing:
            self._hand_over(None)
        elif self.turn and move in self.turn.moves:
            if isinstance(self.turn, Ask):
                self.call = move
            else:
                self._advance(move)

    def start_bus(self) -> None:
        """Go to the bus, whatever is left of the questions and the pyramid."""
        self.pass_choices()
        if self.state.phase in ("questions", "pyramid"):
            self._steps, self.call, self.has_ended = self._straight_to_bus(), None, False
            self.state.showing = None
            self._advance(None)

    def gather(self) -> None:
        """Put all the cards back for the ride. The table may still name the driver."""
        self.pass_choices(until_driver=True)
        if self.can_gather:
            self.state.gather_around_rows()
            if isinstance(self.turn, Ask):
                self.turn = self.turn._replace(unseen=self.state.unseen, known=None)

    def pass_choices(self, *, until_driver: bool = False) -> None:
        """Pass on each choice that was not entered, or else take the first move offered."""
        while isinstance(choice := self.turn, Choice):
            if until_driver and self.state.phase == "driver":
                return
            self._advance(PASS if PASS in choice.moves else choice.moves[0])

    def _hand_over(self, card: Card | None) -> None:
        self.state.entered = card
        self._advance(PASS)

    def _untold_call(self, ask: Ask, card: Card, missed: bool) -> Move:
        def wins(move: Move) -> bool:
            ranking = self.state.rules.ranking
            return outcome(ask.question, ask.hand, AS_CALL[move], card, ranking) == "win"

        return min(ask.moves, key=wins) if missed else max(ask.moves, key=wins)

    def _advance(self, move: Move | None) -> None:
        try:
            self.turn = next(self._steps) if move is None else self._steps.send(move)
            while isinstance(self.turn, Choice) and _needs_no_telling(self.turn):
                self.turn = self._steps.send(self.turn.moves[-1])
        except (StopIteration, OutOfCardsError):
            self.turn, self.has_ended = None, True
        if isinstance(self.turn, Choice) and self.turn.kind == "give":
            self.turn = self.turn._replace(moves=(*self.turn.moves, PASS))

    def _ask_who_drives(self, state: State) -> Steps:
        """Let the table name the driver. It has the last word, also on a vote or a tie-break."""
        state.begin("driver")
        known = _without_highest_card(state) if self.state.has_unknown_hands else state
        while seats := may_drive(state):
            due = self._due_to_drive = due_to_drive(known, seats)
            others = [seat for seat in seats if seat not in due]
            move = yield Choice(due[0], "vote", aimed("vote", due + others))
            appoint(state, move.target)

    def _straight_to_bus(self) -> Steps:
        yield from self._ask_who_drives(self.state)
        yield from play_bus(self.state)
        self.state.begin("over")


def _without_highest_card(state: State) -> State:
    """The same table, with a tie-break that does not look at the hands."""
    blind, rules = copy(state), state.rules
    blind.rules = replace(rules, driver=replace(rules.driver, tie_break="red-or-black"))
    return blind


def _needs_no_telling(choice: Choice) -> bool:
    """Whether a choice makes no difference: a face-down card, or a gift to a lone neighbour."""
    return choice.kind == "climb" or len({(verb, target) for verb, target, _ in choice.moves}) == 1
