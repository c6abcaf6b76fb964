from .cards import CardPicker as CardPicker
from .cards import HandView as HandView
from .game_table import GameTable as GameTable
from .odds import OddsView as OddsView
from .odds import StrategyChart as StrategyChart
from .quiz import Quiz as Quiz
from .whole_app import play as play
from .whole_app import trainer as trainer
