"""One engine for every rule set: a game, its moves and events, and what each seat may see."""

from busstur.engine.companion import Companion
from busstur.engine.game import Game, Played
from busstur.engine.moves import Ask, Choice, Move, Turn, read_move
from busstur.engine.players import Player
from busstur.engine.saves import game_from_json, game_to_json, load_game, save_game
from busstur.engine.state import Score
from busstur.engine.view import View

__all__ = [
    "Ask",
    "Choice",
    "Companion",
    "Game",
    "Move",
    "Played",
    "Player",
    "Score",
    "Turn",
    "View",
    "game_from_json",
    "game_to_json",
    "load_game",
    "read_move",
    "save_game",
]
