"""A round with a real deck: the engine plays it, and learns each card as it is turned."""

from busstur.cards import Card, CardSet
from busstur.cards.deck import BIT
from busstur.engine.bus import play_bus
from busstur.engine.dealer import Dealer, Stock
from busstur.engine.driver import appoint, due_to_drive, may_drive
from busstur.engine.events import Redrawn
from busstur.engine.moves import AS_CALL, PASS, Ask, Choice, Move, Steps, Turn, aimed
from busstur.engine.questions import is_redrawn
from busstur.engine.rounds import play_round
from busstur.engine.state import State
from busstur.rules import Rules
from busstur.rules.questions import outcome


class _OutOfCards(Exception):
    """Cards that were seen on the side have left too few for the game."""


class _RealStock(Stock):
    def draw(self) -> Card:
        return self.deal(1)[0]

    def deal(self, count: int) -> list[Card]:
        if count > len(self):
            raise _OutOfCards
        return super().deal(count)


class _RealDealer(Dealer):
    def shuffle(self, cards: list[Card]) -> Stock:
        return _RealStock(cards)


class _RealState(State):
    """Unseen cards lie in any order, and each is moved to where it turns out to be."""

    turned: Card

    def learn(self, pile: list[Card], place: int) -> Steps:
        yield None
        self.move_to(pile, place, self.turned)

    def move_to(self, pile: list[Card], place: int, card: Card) -> None:
        # The stock's list starts with the cards that it has dealt, which now lie elsewhere.
        piles = [(self.stock.order, self.stock.dealt), (self.pyramid, self.pyramid_turned)]
        piles += [(ride.cards, 0) for ride in self.rides]
        source, first = next((cards, first) for cards, first in piles if card in cards[first:])
        at = source.index(card, first)
        source[at], pile[place] = pile[place], card


class RealRound:
    """The engine, stopped at a choice, at a question, or at a card that answers none."""

    def __init__(self, rules: Rules, players: int, number: int = 1) -> None:
        self.state = _RealState(rules, players, rules.deck.cards, _RealDealer(list), number)
        # The call on the coming card, if the table has told it.
        self.call: Move | None = None
        # Who is due to drive. The table settles a vote or a tie-break, and has the last word.
        self.due: list[int] = []
        self.turn: Turn | None = None
        self.has_ended = False
        self._steps = play_round(self.state, self._ask_who_drives)
        self._advance(None)

    @property
    def possible(self) -> CardSet:
        """What the next card can be."""
        if self.has_ended:
            return 0
        return self.turn.possible if isinstance(self.turn, Ask) else self.state.unseen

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
        state.turned, self.call = card, None
        self._advance(PASS)
        return True

    def see(self, card: Card) -> bool:
        """Take a card out of the deck, if it is there. One that the game waits for is dealt."""
        state = self.state
        # Until the driver is named, what is seen bears on whether the cards are gathered.
        self.pass_choices(until_driver=bool(state.unseen & BIT[card]))
        if self.turn is None and not self.has_ended:
            return self.deal(card)
        if not (state.unseen & BIT[card] and state.stock):
            return False
        state.move_to(state.stock.order, state.stock.dealt, card)
        state.stock.draw()
        state.unseen &= ~BIT[card]
        if isinstance(self.turn, Ask):
            self.turn = self.turn._replace(unseen=state.unseen)
        return True

    def play(self, move: Move) -> None:
        """Tell a call or a choice. One that has no place in the game is passed over."""
        if move in AS_CALL:
            self.pass_choices()
        if self.turn and move in self.turn.moves:
            if isinstance(self.turn, Ask):
                self.call = move
            else:
                self._advance(move)

    def start_bus(self) -> None:
        """Go to the bus, whatever is left of the questions and the pyramid."""
        self.pass_choices()
        if self.state.phase in ("questions", "pyramid"):
            self._steps, self.call, self.has_ended = self._straight_to_bus(), None, False
            self._advance(None)

    def pass_choices(self, *, until_driver: bool = False) -> None:
        """What the table leaves untold is passed on, or else goes the first way offered."""
        while isinstance(choice := self.turn, Choice):
            if until_driver and self.state.phase == "driver":
                return
            self._advance(PASS if PASS in choice.moves else choice.moves[0])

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
        except (StopIteration, _OutOfCards):
            self.turn, self.has_ended = None, True
        if isinstance(self.turn, Choice) and self.turn.kind == "give":
            self.turn = self.turn._replace(moves=(*self.turn.moves, PASS))

    def _ask_who_drives(self, state: State) -> Steps:
        state.begin("driver")
        while seats := may_drive(state):
            self.due = due_to_drive(state, seats)
            others = [seat for seat in seats if seat not in self.due]
            move = yield Choice(self.due[0], "vote", aimed("vote", self.due + others))
            appoint(state, move.target)

    def _straight_to_bus(self) -> Steps:
        yield from self._ask_who_drives(self.state)
        yield from play_bus(self.state)
        self.state.begin("over")


def _needs_no_telling(choice: Choice) -> bool:
    """Face-down cards are all alike, and a lone neighbour gets all that is handed out."""
    return choice.kind == "climb" or len({(verb, target) for verb, target, _ in choice.moves}) == 1
