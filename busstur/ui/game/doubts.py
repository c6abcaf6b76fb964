"""Which mistakes are worth stopping a player for."""

from busstur.coach import advice as coach
from busstur.engine import Game, Move

# The review lists smaller mistakes. At the table, a round has too many close choices for that.
_ADDED_RISK, _ADDED_PENALTIES = 0.05, 2


class Doubts:
    """The coach's warnings. One that a player overrules is not given again in that round."""

    def __init__(self) -> None:
        self._overruled: set[tuple[int, int, str]] = set()

    def about(self, game: Game, move: Move) -> coach.Advice | None:
        """The advice, if the player should think again. It then counts as a hint."""
        turn = game.turn
        if turn is None or not coach.bears_on_round(turn, game.rules):
            return coach.warning(game, move)
        if (game.round, turn.seat, move.verb) in self._overruled:
            return None
        advice = coach.advise(game.view(turn.seat))
        if advice is None or not advice.is_mistake(move):
            return None
        prospect = advice.prospects.get(move)
        is_risky = prospect is not None and prospect.added_risk.value >= _ADDED_RISK
        if not is_risky and advice.costs[move] < _ADDED_PENALTIES:
            return None
        game.hinted = True
        return advice

    def overrule(self, game: Game, move: Move) -> None:
        if game.turn:
            self._overruled.add((game.round, game.turn.seat, move.verb))
