"""A game as a small JSON text: its rules, players, shuffles and moves."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from string import ascii_letters

from busstur.cards import DECK, DECKS, Card
from busstur.engine.dealer import Dealer
from busstur.engine.game import MAX_MOVES, Game, Help, Played
from busstur.engine.moves import VERBS, Move, read_move
from busstur.engine.players import Player
from busstur.errors import FileError, MoveError
from busstur.i18n import mark
from busstur.records import Count, RecordFormat
from busstur.rules import Rules
from busstur.rules.files import read_file, write_file

# Only the shuffles and the moves grow with a game. A move seldom leads to more than one shuffle.
_MAX_SHUFFLES = MAX_MOVES * 6 // 5
_GROWING_PARTS = re.compile(rb'"(?:shuffles|moves)"\s*:\s*"[^"]*"')
_MAX_OTHER_BYTES = 64_000

_CARDS = dict(zip(ascii_letters, DECK, strict=True))
_CARD_LETTERS = {card: letter for letter, card in _CARDS.items()}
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


def game_to_json(game: Game) -> str:
    # A deck of the table's own is told by its letters alone.
    rules = replace(game.rules, deck=DECKS[52]) if game.rules.deck.is_own else game.rules
    table = rules, saved_players(game.players), _letters(game.deck)
    play = " ".join(map(_letters, game.shuffles())), "".join(map(_code, game.history))
    return GAME_FILE.write(SavedGame(*table, *play, game.step, game.hinted, game.foreseen))


def game_from_json(content: str | bytes) -> Game:
    # It is sized up first, as parsed text can take thirty times the room.
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    if len(raw) <= GAME_FILE.max_bytes and len(_GROWING_PARTS.sub(b"", raw, 2)) > _MAX_OTHER_BYTES:
        raise FileError(GAME_FILE.foreign)
    saved = GAME_FILE.read(content)
    game = Game(saved.rules, players_from(saved.players), deck=_cards(saved.deck, "deck"))
    _replay(game, saved.shuffles, saved.moves)
    game.step, game.hinted, game.foreseen = saved.step, saved.hinted, saved.foreseen
    return game


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    write_file(path, game_to_json(game))


def load_game(path: str | os.PathLike[str]) -> Game:
    return game_from_json(read_file(path, GAME_FILE.max_bytes))


def saved_players(players: Iterable[Player]) -> list[SavedPlayer]:
    """A function cannot be stored, so its seat opens as a person's."""
    return [SavedPlayer(p.name, None if callable(p.bot) else p.bot, p.memory) for p in players]


def players_from(saved: Iterable[SavedPlayer]) -> list[Player]:
    return [Player(each.name, each.bot, each.memory) for each in saved]


def _letters(cards: Iterable[Card]) -> str:
    return "".join([_CARD_LETTERS[card] for card in cards])


def _code(played: Played) -> str:
    verb, *numbers = str(played.move).split()
    return _VERB_LETTERS[verb] + ",".join(numbers) + _HELP_SIGNS[played.helped]


def _cards(letters: str, part: str) -> list[Card]:
    if len(set(letters) & _CARDS.keys()) != len(letters):
        raise GAME_FILE.damage(part)
    return [_CARDS[letter] for letter in letters]


def _replay(game: Game, shuffles: str, moves: str) -> None:
    if shuffles.count(" ") >= _MAX_SHUFFLES:
        raise GAME_FILE.damage("shuffles")
    tops = shuffles.split(" ")
    dealer = game.dealer = Dealer(game.dealer.source, (_cards(top, "shuffles") for top in tops))

    def read_moves() -> Iterator[tuple[Move, Help | None]]:
        for code in re.finditer(r"(.)([0-9,]{0,7})([?!*]?)", moves, re.DOTALL):
            if len(dealer.record) != len(tops):
                raise GAME_FILE.damage("shuffles")
            yield read_move(f"{_VERBS.get(code[1], '')} {code[2]}"), _HELP[code[3]]

    try:
        game.restart(read_moves())
    except MoveError:
        raise GAME_FILE.damage("moves") from None
    # A shuffle that is missing, short or of other cards has been made up by the dealer.
    if len(dealer.record) != len(tops) or any(
        _letters(stock.order[: len(top)]) != top or stock.dealt > len(top)
        for stock, top in zip(dealer.record, tops, strict=True)
    ):
        raise GAME_FILE.damage("shuffles")
