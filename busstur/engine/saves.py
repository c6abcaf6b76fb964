"""A game as a small JSON text: its rules, players, shuffles and moves."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_letters
from typing import Any, TypeVar

from busstur.cards import DECK, DECKS, Card
from busstur.engine.dealer import Dealer
from busstur.engine.game import MAX_MOVES, Game, Help, Played
from busstur.engine.moves import VERBS, Move, read_move
from busstur.engine.players import Player
from busstur.errors import FileError, MoveError
from busstur.rules import Rules
from busstur.rules.files import (
    check_version,
    read_file,
    rules_as_table,
    rules_from_table,
    write_file,
)

FORMAT = "busstur-game"
VERSION = 2
MAX_BYTES = 8_000_000
# Only the shuffles and the moves grow with a game. A move seldom leads to more than one shuffle.
_MAX_SHUFFLES = MAX_MOVES * 6 // 5
_GROWING_PARTS = re.compile(rb'"(?:shuffles|moves)"\s*:\s*"[^"]*"')
_MAX_OTHER_BYTES = 64_000

_T = TypeVar("_T")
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


def game_to_json(game: Game) -> str:
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "rules": rules_as_table(_with_named_deck(game.rules)),
            "players": [
                # A function cannot be stored, so its seat opens as a person's.
                {"name": p.name, "bot": None if callable(p.bot) else p.bot, "memory": p.memory}
                for p in game.players
            ],
            "deck": _letters(game.deck),
            "shuffles": " ".join(map(_letters, game.shuffles())),
            "moves": "".join(map(_code, game.history)),
            "step": game.step,
            "hinted": game.hinted,
            "foreseen": game.foreseen,
        },
        separators=(",", ":"),
    )


def game_from_json(content: str | bytes) -> Game:
    if len(content) > MAX_BYTES:
        raise FileError("A saved game can be at most {n} MB.", n=MAX_BYTES // 1_000_000)
    saved = _parsed(content)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise FileError("This is not a saved game, or it has been cut short.")
    check_version(saved.get("version"), VERSION)
    rules = rules_from_table(_field(saved, "rules", dict))
    players = [_player(each) for each in _field(saved, "players", list)]
    game = Game(rules, players, deck=_cards(_field(saved, "deck", str), "deck"))
    _replay(game, _field(saved, "shuffles", str), _field(saved, "moves", str))
    game.step, game.foreseen = _count(saved, "step"), _count(saved, "foreseen")
    game.hinted = _field(saved, "hinted", bool)
    return game


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    write_file(path, game_to_json(game))


def load_game(path: str | os.PathLike[str]) -> Game:
    return game_from_json(read_file(path, MAX_BYTES))


def _parsed(content: str | bytes) -> object:
    """The JSON, or None. It is sized up first, as parsed text can take thirty times the room."""
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    if len(_GROWING_PARTS.sub(b"", raw, count=2)) > _MAX_OTHER_BYTES:
        return None
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def _with_named_deck(rules: Rules) -> Rules:
    """A deck of the table's own is told by its letters alone."""
    return replace(rules, deck=DECKS[52]) if rules.deck.is_own else rules


def _letters(cards: Iterable[Card]) -> str:
    return "".join([_CARD_LETTERS[card] for card in cards])


def _code(played: Played) -> str:
    verb, *numbers = str(played.move).split()
    return _VERB_LETTERS[verb] + ",".join(numbers) + _HELP_SIGNS[played.helped]


def _damaged(part: str) -> FileError:
    return FileError("The saved game is damaged: “{part}” cannot be right.", part=part)


def _field(record: Any, name: str, kind: type[_T]) -> _T:
    value = record.get(name) if isinstance(record, dict) else None
    if not isinstance(value, kind):
        raise _damaged(name)
    return value


def _count(record: Any, name: str) -> int:
    if not 0 <= (count := _field(record, name, int)) < 2**53:
        raise _damaged(name)
    return count


def _player(record: Any) -> Player:
    name = _field(record, "name", str)
    if not isinstance(record.get("memory"), int | float):
        raise _damaged("memory")
    return Player(name, record.get("bot"), record["memory"])


def _cards(letters: str, part: str) -> list[Card]:
    if len(set(letters) & _CARDS.keys()) != len(letters):
        raise _damaged(part)
    return [_CARDS[letter] for letter in letters]


def _replay(game: Game, shuffles: str, moves: str) -> None:
    if shuffles.count(" ") >= _MAX_SHUFFLES:
        raise _damaged("shuffles")
    tops = shuffles.split(" ")
    dealer = game.dealer = Dealer(game.dealer.source, (_cards(top, "shuffles") for top in tops))

    def read_moves() -> Iterator[tuple[Move, Help | None]]:
        for code in re.finditer(r"(.)([0-9,]{0,7})([?!*]?)", moves, re.DOTALL):
            if len(dealer.record) != len(tops):
                raise _damaged("shuffles")
            yield _move(code[1], code[2]), _HELP[code[3]]

    try:
        game.restart(read_moves())
    except MoveError:
        raise _damaged("moves") from None
    # A shuffle that is missing, short or of other cards has been made up by the dealer.
    if len(dealer.record) != len(tops) or any(
        _letters(stock.order[: len(top)]) != top or stock.dealt > len(top)
        for stock, top in zip(dealer.record, tops, strict=True)
    ):
        raise _damaged("shuffles")


def _move(letter: str, numbers: str) -> Move:
    return read_move(f"{_VERBS.get(letter, '')} {numbers}")
