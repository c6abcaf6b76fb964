"""The expert's moves other than calls: the coach's playouts, on fewer cards and fewer moves."""

import random

from busstur.bots.beliefs import claim_is_true, holds_rank
from busstur.engine import Choice, Move, View
from busstur.engine.moves import ACCEPT, CHALLENGE, LAY, PASS
from busstur.odds.bluff import pays_to_call

_WAYS = 600
_MOST_COMPARED = 4
_LAST_PYRAMID_CARDS = 2


def expert_move(view: View, turn: Choice, rng: random.Random) -> Move:
    """The move that most often keeps the expert off the bus."""
    moves = _worth_comparing(view, turn)[:_MOST_COMPARED]
    if len(moves) == 1 or not _playouts_pay(view):
        return moves[0]
    from busstur.bots.playout.dice import RandomWays
    from busstur.bots.playout.endings import play_out

    endings = play_out(view, RandomWays(_WAYS, rng.getrandbits(63)), moves)
    return moves[int(endings.rides[turn.seat].sum(axis=1).argmin())]


def _playouts_pay(view: View) -> bool:
    rules = view.rules
    # Where cards pick the driver, only shedding them counts.
    if rules.game != "full" or rules.driver.pick == "most-cards":
        return False
    # Far from the end, so few playouts are slow, and seldom improve on the first move.
    if rules.pyramid:
        return rules.pyramid_cards - len(view.turned) <= _LAST_PYRAMID_CARDS
    return sum(map(bool, view.hands)) > 1


def _worth_comparing(view: View, turn: Choice) -> list[Move]:
    """The moves to try, the likeliest first: it sheds a card, or hits whoever has most."""
    match turn.kind:
        case "give":
            return [Move("give", seat, turn.stake) for seat in _targets(view)]
        case "lay":
            return [LAY, PASS]
        case "claim" if holds_rank(view):
            return [Move("claim", seat) for seat in _targets(view)]
        case "claim":
            return [PASS]
        case "answer":
            return [CHALLENGE if pays_to_call(claim_is_true(view) or 0) else ACCEPT]
    # A vote is for someone whom others have voted for, or are likely to.
    return sorted(
        turn.moves, key=lambda to: (-view.votes.count(to.target), view.scores[to.target].total)
    )


def rivals(view: View) -> list[int]:
    """The other seats, from the most penalties down. If level, whoever plays later comes first."""
    others = (seat for seat in reversed(view.order) if seat != view.seat)
    return sorted(others, key=lambda seat: -view.scores[seat].total)


def _targets(view: View) -> list[int]:
    """The rivals worth pointing at: of those who can take no more misses, only the first."""
    seats = rivals(view)
    if view.rules.pyramid or view.rules.driver.pick == "vote" or view.rules.bus.drivers > 1:
        return seats
    finished = [s for s in seats if len(view.hands[s]) == view.rules.questions.hand_size]
    return [seat for seat in seats if seat not in finished[1:]]
