"""A game as a small JSON text: its rules, players, shuffles and moves."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from busstur.base.errors import FileError, MoveError
from busstur.base.i18n import mark
from busstur.cards import Cards
from busstur.cards.letters import CARD_FOR, from_letters, to_letters
from busstur.engine.dealer import Dealer
from busstur.engine.game import MAX_MOVES, Game, Help, RoundStart
from busstur.engine.moves import VERBS, Move, read_move
from busstur.engine.players import Player
from busstur.rules import Rules
from busstur.rules.files import read_file, write_file
from busstur.rules.records import Count, RecordFormat

# Only the shuffles and the moves grow with a game. A move seldom leads to more than one shuffle.
_MAX_SHUFFLES = MAX_MOVES * 6 // 5
_GROWING_PARTS = re.compile(rb'"(?:shuffles|moves)"\s*:\s*"[^"]*"')
_MAX_OTHER_BYTES = 64_000

# These letters are the stored format: add to them, but never change one.
_VERB_LETTERS = {
    **{"red": "r", "black": "b", "higher": "h", "lower": "l", "inside": "i", "outside": "o"},
    **{"hearts": "H", "diamonds": "D", "clubs": "C", "spades": "S"},
    **{"yes": "Y", "no": "N", "go-on": "G"},
    **{"give": "g", "lay": "y", "pass": "p", "claim": "c", "accept": "a", "challenge": "x"},
    **{"vote": "v", "turn": "t", "stop": "s", "next-round": "n"},
}
_VERBS = {letter: VERBS[verb] for verb, letter in _VERB_LETTERS.items()}
_HELP: dict[str, Help | None] = {"": None, "?": "hint", "!": "undo", "*": "auto"}
_HELP_SIGNS = {helped: sign for sign, helped in _HELP.items()}


@dataclass(frozen=True)
class SavedPlayer:
    name: str = ""
    bot: str | None = None
    memory: float = Player.memory


@dataclass(frozen=True)
class SavedGame:
    rules: Rules
    players: list[SavedPlayer]
    deck: str
    shuffles: str
    moves: str
    step: Count
    hinted: bool
    foreseen: Count


GAME_FILE = RecordFormat(
    SavedGame,
    version=2,
    name="busstur-game",
    damaged=mark("The saved game is damaged: “{part}” cannot be right."),
    foreign=mark("This is not a saved game, or it has been cut short."),
)


def game_to_json(game: Game, first_round: int = 1) -> str:
    """The game as JSON text. With `first_round`, the rounds before that one are left out.

    >>> import json
    >>> json.loads(game_to_json(Game("swedish", 2)))["format"]
    'busstur-game'
    """
    # A deck of the table's own is told by its letters alone.
    rules = game.rules.with_named_deck
    table = rules, saved_players(game.players), to_letters(game.deck)
    play = shuffles_and_moves(game, game.round_starts[first_round - 1])
    return GAME_FILE.write(SavedGame(*table, *play, game.step, game.hinted, game.foreseen))


def game_from_json(content: str | bytes) -> Game:
    """Open a game from the text that `game_to_json` gave.

    >>> from busstur.engine import game_to_json
    >>> game_from_json(game_to_json(Game(players=2))).turn
    <Seat 0: colour, after no cards>
    """
    return game_from(read_saved(content))


def read_saved(content: str | bytes) -> SavedGame:
    # Check the size before parsing, as parsed text can take thirty times the room.
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    if len(raw) <= GAME_FILE.max_bytes and len(_GROWING_PARTS.sub(b"", raw, 2)) > _MAX_OTHER_BYTES:
        raise FileError(GAME_FILE.foreign)
    return GAME_FILE.read(content)


def game_from(saved: SavedGame) -> Game:
    table = Game(saved.rules, players_from(saved.players), deck=_cards(saved.deck, "deck"))
    return continued(table, 1, saved)


def continued(earlier: Game, round: int, saved: SavedGame) -> Game:
    """A game with the rounds of `earlier` before this one, and from there on as it was saved."""
    game = _replayed(earlier, round, saved.shuffles, saved.moves)
    game.step, game.hinted, game.foreseen = saved.step, saved.hinted, saved.foreseen
    return game


def shuffles_and_moves(
    game: Game, start: RoundStart, end: RoundStart | None = None
) -> tuple[str, str]:
    shuffles = game.shuffles(start.shuffles, end.shuffles if end else None)
    history = game.history[start.moves : end.moves if end else None]
    moves = [_code(move) + _HELP_SIGNS[helped] for _, move, helped in history]
    return " ".join(map(to_letters, shuffles)), "".join(moves)


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Write the game to a JSON file, which `load_game` can open.

    >>> save_game(Game("swedish", ["Åse", "Bo"]), "friday.json")
    """
    write_file(path, game_to_json(game))


def load_game(path: str | os.PathLike[str]) -> Game:
    """Open a game that `save_game` has written, at the turn where it was saved.

    >>> game = Game(players=2, top="6s")
    >>> _ = game.play("red")
    >>> save_game(game, "friday.json")
    >>> load_game("friday.json").turn
    <Seat 0: higher-lower, after 6♠>
    """
    return game_from_json(read_file(path, GAME_FILE.max_bytes))


def saved_players(players: Iterable[Player]) -> list[SavedPlayer]:
    """The players as they are stored. The seat of a function or a `Count` opens as a person's."""
    return [
        SavedPlayer(p.name, p.bot if isinstance(p.bot, str) else None, p.memory) for p in players
    ]


def players_from(saved: Iterable[SavedPlayer]) -> list[Player]:
    return [Player(each.name, each.bot, each.memory) for each in saved]


@cache
def _code(move: Move) -> str:
    verb, *numbers = str(move).split()
    return _VERB_LETTERS[verb] + ",".join(numbers)


def _cards(letters: str, part: str) -> Cards:
    if len(set(letters) & CARD_FOR.keys()) != len(letters):
        raise GAME_FILE.damage(part)
    return from_letters(letters)


def _replayed(game: Game, round: int, shuffles: str, moves: str) -> Game:
    if shuffles.count(" ") >= _MAX_SHUFFLES:
        raise GAME_FILE.damage("shuffles")
    tops = shuffles.split(" ")
    earlier = game.dealer.record[: game.round_starts[round - 1].shuffles]
    dealer = Dealer(game.dealer.source, (_cards(top, "shuffles") for top in tops))
    dealer.record[:0] = earlier

    def read_moves() -> Iterator[tuple[Move, Help | None]]:
        for code in re.finditer(r"(.)([0-9,]{0,7})([?!*]?)", moves, re.DOTALL):
            if len(dealer.record) != len(earlier) + len(tops):
                raise GAME_FILE.damage("shuffles")
            yield read_move(f"{_VERBS.get(code[1], '')} {code[2]}"), _HELP[code[3]]

    try:
        again = game.played_again(read_moves(), round, dealer, game.bots_rng)
    except MoveError:
        raise GAME_FILE.damage("moves") from None
    # A shuffle that is missing, short or of other cards has been made up by the dealer.
    if len(dealer.record) != len(earlier) + len(tops) or any(
        to_letters(stock.order[: len(top)]) != top or stock.dealt > len(top)
        for stock, top in zip(dealer.record[len(earlier) :], tops, strict=True)
    ):
        raise GAME_FILE.damage("shuffles")
    return again
