"""The app as a Jupyter widget."""

from typing import TYPE_CHECKING

from busstur.base.errors import InputError, RulesError, excerpt, speaking
from busstur.cards.reading import TypedCards, refuse_more_than
from busstur.coach.hands import hand_code, question_for
from busstur.odds.calls import call_odds
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.description import MAX_QUESTIONS
from busstur.ui.app import App
from busstur.ui.kit.visit import Visit
from busstur.widgets.arguments import given_cards, given_rules, given_seed
from busstur.widgets.screen import Screen

# The first hand does not wait for the engine.
if TYPE_CHECKING:
    from busstur.engine import Game


def trainer(
    lang: str | None = None,
    rules: str | Rules = "norwegian",
    *,
    hand: TypedCards | None = None,
    seen: TypedCards = (),
    question: str | None = None,
    seed: int | None = None,
    **options: object,
) -> Screen:
    """The app, open at the trainer. Without `lang` it speaks the browser's language.

    With a `hand`, that is the first one. The question is the one that the table asks next.
    Other keywords are house rules.

    >>> app = trainer("nb", hand="8h")  # End a cell with `app` to show it.
    """
    with speaking(lang):
        table, seed = given_rules(rules, **options), given_seed(seed)
        held, others = (given_cards(cards, lang or "en") for cards in (hand, seen))
        if hand is None and not question and not others:
            return Screen(App(lang=lang, rules=table, seed=seed))
        refuse_more_than(MAX_QUESTIONS - 1, held)
        asked = question or question_for(held, table)
        code = hand_code(call_odds(asked, held, others, rules=table, lang=lang or "en"))
    return Screen(App(lang=lang, rules=table, seed=seed, opening=lambda at: at.go("", hand=code)))


def play(
    lang: str | None = None,
    rules: str | Rules = "norwegian",
    *,
    game: "Game | None" = None,
    seed: int | None = None,
    **options: object,
) -> Screen:
    """The app, open where a whole game starts, or at the table of a `game` of your own.

    Other keywords are house rules. A `game` has its own.

    >>> app = play(game=Game("swedish", ["Åse", "Bo"]))  # End a cell with `app` to show it.
    """
    with speaking(lang):
        table, seed = given_rules(rules, **options), given_seed(seed)
    if game is None:
        return Screen(App("game", lang=lang, rules=table, seed=seed))
    own = check_game(game)
    if table not in (NORWEGIAN, own.rules):
        raise RulesError("A game has its own rules. Give these to the Game instead.")

    def sit_down(visit: Visit) -> None:
        from busstur.ui.game.stored_games import StoredGames

        visit.kept(StoredGames).start(own)

    return Screen(App("game", lang=lang, rules=own.rules, seed=seed, opening=sit_down))


def check_game(game: object) -> "Game":
    from busstur.engine import Game

    if not isinstance(game, Game):
        raise InputError("Give a busstur.Game, not “{typed}”.", typed=excerpt(game))
    return game
