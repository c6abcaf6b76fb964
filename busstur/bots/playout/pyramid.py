"""What is left of a pyramid: laying cards, or claiming them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from busstur.bots.playout import habits
from busstur.bots.playout.dice import Chances, Counts
from busstur.bots.playout.tables import TableCopies
from busstur.cards import DECK
from busstur.cards.deck import of_rank
from busstur.engine import Choice, Move, Player
from busstur.engine.moves import CHALLENGE, LAY, PASS
from busstur.odds.arrays.chance import Flags, Ints
from busstur.odds.hypergeometric import chance_of_any
from busstur.rules import PyramidRules
from busstur.rules.claims import claim_penalties

_RANK_OF: Ints = np.array([of_rank(card.rank) for card in DECK], np.int64)
# What the claimer and the other take for each point of worth, by 2 * called + true.
_CLAIMER_TAKES, _OTHER_TAKES = np.array(
    [claim_penalties(1, called=c, true=t) for c in (False, True) for t in (False, True)], np.int32
).T


class PyramidPlay:
    def __init__(self, tables: TableCopies, rules: PyramidRules) -> None:
        self.tables, self.rules, self.dice = tables, rules, tables.dice
        turned = tables.view.turned
        self.place = len(turned) - 1
        self.rank: Ints = np.array([of_rank(turned[-1].rank) if turned else 0], np.int64)
        self._everywhere: Flags = np.ones(tables.shape[1:], np.bool_)

    @property
    def worth(self) -> int:
        return self.rules.worths[self.place]

    def deal_unseen_hands(self, claim_is_true: Fraction) -> None:
        """Fill the hands that were dealt face down. A claim that waits tells something of one."""
        tables, view = self.tables, self.tables.view
        claimer = view.turn.claimer if isinstance(view.turn, Choice) else None
        for seat in sorted(view.order, key=lambda seat: seat != claimer):
            missing = view.rules.questions.hand_size - len(view.dealt[seat])
            if seat == claimer and missing:
                self._deal_to_claimer(seat, missing, self.dice.happens(float(claim_is_true)))
            else:
                for _ in range(missing):
                    tables.dealt[seat] |= 1 << tables.draw()

    def _deal_to_claimer(self, seat: int, count: int, true: Flags) -> None:
        tables, unseen = self.tables, self.tables.view.unseen
        matching, owed = (unseen & int(self.rank[0])).bit_count(), true
        for dealt in range(count):
            # The chance that this card is the first of the rank, given that one is still to come.
            now, in_time = (
                chance_of_any(wanted=matching, deck=unseen.bit_count() - dealt, drawn=drawn)
                for drawn in (1, count - dealt)
            )
            first = owed & self.dice.happens(float(now and now / in_time))
            among = np.where(first, self.rank, np.where(true & ~owed, -1, ~self.rank))
            tables.dealt[seat] |= 1 << tables.draw(tables.unseen & among)
            owed = owed & ~first

    def finish_card(self, turn: Choice, moves: Sequence[Move]) -> None:
        """Finish the play on the card that is turned. Each line begins with one of `moves`."""
        tables, seat = self.tables, turn.seat if turn.claimer is None else turn.claimer

        def lines_with(move: Move) -> Flags:
            return self._everywhere & np.array([[each == move] for each in moves], np.bool_)

        going = self._everywhere
        if turn.kind == "answer":
            called = lines_with(CHALLENGE) if moves else None
            going = self._settle(seat, tables.only([turn.seat]), going, called)
        elif moves and turn.kind == "claim":
            going = self._settle(seat, tables.only([m.target for m in moves]), ~lines_with(PASS))
        elif moves and turn.kind == "lay":
            going = lines_with(LAY)
            self._lay_one(seat, going)
        self._take_turn(seat, going)
        order = tables.view.order
        for later in order[order.index(seat) + 1 :]:
            self._take_turn(later, self._everywhere)

    def turn_the_rest(self) -> None:
        for self.place in range(self.place + 1, len(self.rules.worths)):  # noqa: B020
            self.rank = _RANK_OF.take(self.tables.draw())
            for seat in self.tables.view.order:
                self._take_turn(seat, self._everywhere)

    def _take_turn(self, seat: int, going: Flags) -> None:
        if self.rules.kind == "lay":
            if (going := going & self._holds(seat)).any():
                going &= self._wants_to_lay(seat)
            while going.any():
                self._lay_one(seat, going)
                going &= self._holds(seat)
        elif not self.tables.keeps_score:
            self.tables.laid = self.tables.laid | (self.tables.hand(seat) & self.rank) * going
        else:
            while (going := going & self._claims(seat)).any():
                going = self._settle(seat, self.tables.victim(seat), going)

    def _holds(self, seat: int) -> Flags:
        holds: Flags = self.tables.hand(seat) & self.rank != 0
        return holds

    def _shed(self, seat: int, where: Flags) -> None:
        matching = self.tables.hand(seat) & self.rank
        self.tables.laid = self.tables.laid | (matching & -matching) * where

    def _lay_one(self, seat: int, where: Flags) -> None:
        self._shed(seat, where)
        self.tables.hand_out(seat, where * self.worth)

    def _wants_to_lay(self, seat: int) -> Flags:
        worths = self.rules.worths[self.place :]
        cards_decide = self.tables.rules.driver.pick == "most-cards"
        always = cards_decide if seat == self.tables.me else not self.tables.others_count
        if always or worths[0] == max(worths):
            return self._everywhere
        unknown = self._unknown(self._placed[seat])
        return habits.lays(worths)(_size(unknown & self.rank), _size(unknown)) > 0

    def _claims(self, seat: int) -> Flags:
        holds = self._holds(seat)
        if seat == self.tables.me:
            return holds
        unknown, hand = self._unknown(0), _size(self.tables.hand(seat))
        return holds | self.dice.happens(
            habits.bluffs(_size(unknown & self.rank), _size(unknown), hand)
        )

    def _settle(self, seat: int, at: Flags, claims: Flags, called: Flags | None = None) -> Flags:
        """Answer the claims, and tell where they were true."""
        true = self._holds(seat)
        if called is None:
            called = self.dice.happens(self._chance_of_a_call(seat, at))
        case, worth = 2 * called.view(np.uint8) + true, claims * np.int32(self.worth)
        self.tables.penalties[seat] += _CLAIMER_TAKES.take(case) * worth
        self.tables.penalties += at * (_OTHER_TAKES.take(case) * worth)
        self._shed(seat, claims & true)
        return claims & true

    def _chance_of_a_call(self, claimer: int, at: Flags) -> Chances:
        placed, hand = (at * self._placed[:, None]).sum(axis=0), self.tables.hand(claimer)
        unknown = self._unknown(placed)
        case = _size(unknown & self.rank), _size(unknown), _size(hand & ~placed)
        chances = habits.challenges(*case)
        if (me := self.tables.me) is not None and me != claimer:
            chances = np.where(at[me], habits.doubts(*case), chances)
        return np.where(hand & placed & self.rank, 0.0, chances)

    def _unknown(self, placed: Ints | int) -> Ints:
        """The cards that are not on the table, to someone who can place these."""
        unknown: Ints = self.tables.unseen | self._in_hands & ~(self.tables.laid | placed)
        return unknown

    @cached_property
    def _in_hands(self) -> Ints:
        cards: Ints = np.bitwise_or.reduce(self.tables.dealt)
        return cards

    @cached_property
    def _placed(self) -> Ints:
        """The cards that each seat can place: its own, and those that it recalls in other hands."""
        tables, placed = self.tables, self.tables.dealt.copy()
        if tables.rules.questions.asked:
            for seat, own in enumerate(placed):
                everything = seat == tables.me
                own |= self._in_hands if everything else self._recalled()
        return placed

    def _recalled(self) -> Ints:
        return self.dice.some_of(self._in_hands, Player.memory)


def _size(cards: Ints) -> Counts:
    return np.bitwise_count(cards)
