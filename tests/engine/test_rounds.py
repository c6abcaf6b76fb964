"""A game of many rounds: running totals, and going back without starting over."""

import pytest

from busstur import Game, Player
from busstur.bots.playing import bot_move
from busstur.engine import game as game_module
from busstur.engine import game_to_json

TWO = "Åse", Player(bot="basic")


def evening(rounds, players=TWO, **options):
    """The game, and its view and totals after each move."""
    game = Game("norwegian", players, seed=3, **options)
    seen = [(game.view(0), game.totals)]
    while game.turn or game.round < rounds:
        cashes_in = game.turn and game.turn.kind == "ladder"
        game.play("stop" if cashes_in else bot_move(game) if game.turn else "next-round")
        seen.append((game.view(0), game.totals))
    return game, seen


@pytest.mark.parametrize(
    "options", [{"ties": "snap", "length": 3}, {"game": "ladder", "players": 1}]
)
def test_the_totals_are_the_sums_of_the_rounds(options):
    game, seen = evening(8, **options)
    ends = [view for view, _ in seen if view.phase == "over"]
    assert game.round_scores == [view.scores for view in ends]
    assert game.totals[0].total == sum(view.scores[0].total for view in ends)
    assert (game.prizes, game.points) == ([v.prize for v in ends], sum(v.prize for v in ends))
    assert game.dealer_total == sum(view.dealer_penalties for view in ends)
    assert game.dealer_total + game.points > 0


def test_every_way_back_leads_to_the_position_as_it_was():
    game, seen = evening(3, length=3)
    saved, third = game_to_json(game), game.round_starts[2].moves
    assert [(game.at(n).view(0), game.at(n).totals) for n in range(len(seen))] == seen
    assert [(each.view(0), each.totals) for each in game.replay(third - 1)] == seen[third - 1 :]
    assert game_to_json(game) == saved
    while game.can_undo:
        game.undo()
        assert (game.view(0), game.totals) == seen[len(game.history)]
    while game.can_redo:
        game.redo()
    assert (game.view(0), game.totals) == seen[-1]


def test_going_back_plays_one_round_again(monkeypatch):
    game, _ = evening(5, length=3)
    dealt, play_round = [], game_module.play_round
    monkeypatch.setattr(
        game_module, "play_round", lambda s: dealt.append(s.number) or play_round(s)
    )
    game.undo()
    game.at(game.round_starts[2].moves + 1)
    assert dealt == [5, 3]
