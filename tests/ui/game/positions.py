"""Positions that are small enough to work out by hand."""

from busstur import Player
from tests.ui.game.games import stacked

BO, CY = Player("Bo", bot="counting"), Player("Cy", bot="counting")


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def after_the_questions(top, players, **options):
    game = stacked(top, players, **options)
    while game.phase == "questions":
        game.play(game.legal_moves[0])
    return game


def last_gift(**options):
    """Åse has the round's last penalty to give. She and Bo have 2 each, and Cy has 1."""
    asked = {"questions": ["colour", "higher-lower"], "stakes": [1, 1]}
    game = stacked("2h 9s 3h 9c 4h 9d", [BO, CY, "Åse"], **asked, **options)
    return played(game, "black", "lower", "red", "give 2 1", "lower", "black", "higher")
