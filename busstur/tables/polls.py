"""What everyone answers at once: a card of the pyramid, or a ballot.

The engine asks one seat at a time. A later seat is asked in a twin of the game, in which those
before it have passed, so the twin shows nothing that the game itself does not.
"""

from collections.abc import Iterator

from busstur.engine import Game
from busstur.engine.events import PyramidTurned, Voted
from busstur.engine.moves import PASS


def poll_of(game: Game) -> str | None:
    """A name for the card or the ballot that is open, if any."""
    if game.turn is None:
        return None
    if game.phase == "pyramid":
        return f"card {sum(isinstance(event, PyramidTurned) for event in game.events)}"
    if game.turn.kind == "vote":
        votes = sum(isinstance(event, Voted) for event in game.events)
        return f"ballot {votes // len(game.players)}"
    return None


def turns_ahead(game: Game) -> Iterator[tuple[int, Game]]:
    """Each seat that the open poll has yet to hear, with one twin that stands at its turn."""
    poll = poll_of(game)
    if poll is None or game.turn is None:
        return
    # To answer a claim, even in a twin, would show whether it is true. So it is not made there.
    is_claimed = game.turn.kind == "answer"
    twin = game.at(len(game.history) - is_claimed)
    if is_claimed:
        twin.play(PASS)
    while twin.turn and poll_of(twin) == poll:
        yield twin.turn.seat, twin
        twin.play(PASS if PASS in twin.turn.moves else twin.turn.moves[0])


def people_have_answered(game: Game) -> bool:
    """Whether the open poll has had a move from a person."""
    poll, start = poll_of(game), game.round_starts[-1].moves
    return poll is not None and any(
        poll_of(before) == poll and turn and helped != "auto" and not game.players[turn.seat].bot
        for (turn, _, helped), before in zip(game.history[start:], game.replay(start), strict=False)
    )
