"""How a round ends after each of some moves, on the same cards for them all."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from busstur.bots.playout.dice import Chances, Dice
from busstur.bots.playout.driver import rides
from busstur.bots.playout.pyramid import PyramidPlay
from busstur.bots.playout.questions import ask_the_rest
from busstur.bots.playout.tables import Points, TableCopies
from busstur.engine import Choice, Move, View


class Endings(NamedTuple):
    """Each seat's risk of riding, and its penalties. Both are indexed [seat, move, way]."""

    rides: Chances
    # Before the bus. Without moves to compare, they are counted only if the driver depends on them.
    penalties: Points


def play_out(
    view: View,
    dice: Dice,
    moves: Sequence[Move] = (),
    *,
    rest_to: int = 0,
    claim_is_true: Fraction = Fraction(0),
    others_count: bool = True,
) -> Endings:
    """Play the rest of the round after each of `moves`, or just once if there are none.

    What a gift leaves over goes to the seat `rest_to`. `claim_is_true` is the chance that a claim
    from an unseen hand is true. Unless `others_count`, they give and lay as `basic` bots do.
    """
    turn, keeps_score = view.turn, bool(moves) or view.rules.driver.pick != "most-cards"
    tables = TableCopies(view, len(moves) or 1, dice, keeps_score, others_count)
    if isinstance(turn, Choice) and turn.kind == "give":
        for line, move in enumerate(moves):
            tables.penalties[move.target, line] += move.amount
            tables.penalties[rest_to, line] += turn.stake - move.amount
        if not moves:
            tables.hand_out(turn.seat, np.array(turn.stake))
    if view.phase == "questions":
        ask_the_rest(tables)
    if view.rules.pyramid and view.phase != "driver":
        pyramid = PyramidPlay(tables, view.rules.pyramid)
        if isinstance(turn, Choice) and view.phase == "pyramid":
            pyramid.deal_unseen_hands(claim_is_true)
            pyramid.finish_card(turn, moves)
        pyramid.turn_the_rest()
    return Endings(rides(tables, moves if view.phase == "driver" else ()), tables.penalties)


def work(view: View) -> int:
    """A rough measure of the time that it takes to play one move out in one way."""
    rules, players = view.rules, len(view.hands)
    unasked = players * rules.questions.hand_size - sum(map(len, view.hands))
    questions = unasked * (view.phase == "questions")
    turns = (rules.pyramid_cards - len(view.turned) + 1) * players if rules.pyramid else 0
    each_turn = 3 if rules.pyramid and rules.pyramid.kind == "bluff" else 1
    return (4 + questions + each_turn * turns * (view.phase != "driver")) * (players + 2)
