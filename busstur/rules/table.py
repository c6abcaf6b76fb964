"""Which tables can play which rules."""

from busstur.cards import DECK
from busstur.errors import RulesError, excerpt
from busstur.rules.bus import PYRAMID_BUS_ROWS
from busstur.rules.description import Rules
from busstur.rules.questions import QUESTIONS

HAND_SIZE = len(QUESTIONS)
MAX_PLAYERS = len(DECK) // HAND_SIZE


def _pyramid_cards(rules: Rules) -> int:
    return len(rules.pyramid.worths) if rules.pyramid and rules.game == "full" else 0


def table_sizes(rules: Rules) -> range:
    """The numbers of players that can play these rules with 52 cards."""
    fewest = {"full": 2, "pub": 1, "ride": rules.bus.drivers}[rules.game]
    return range(fewest, (len(DECK) - _pyramid_cards(rules)) // HAND_SIZE + 1)


def check_table(rules: Rules, players: int, deck: int = len(DECK)) -> None:
    """Refuse a table that cannot play these rules, with the reason."""
    sizes = table_sizes(rules)
    if not 1 <= players <= MAX_PLAYERS:
        raise RulesError(
            "A table has from 1 to {most} players, not {n}: each hand takes four of the 52 cards.",
            most=MAX_PLAYERS,
            n=excerpt(players),
        )
    if players < sizes.start and rules.game == "ride":
        raise RulesError("The bus for two needs two players.")
    if players < sizes.start:
        raise RulesError(
            "A whole game needs at least two players. Alone, ride the bus or play the pub game."
        )
    if players not in sizes:
        raise RulesError(
            "{n} hands and a pyramid of {pyramid} cards need {needed} cards, and the deck has 52. "
            "This pyramid has room for {most} players.",
            n=players,
            pyramid=_pyramid_cards(rules),
            needed=players * HAND_SIZE + _pyramid_cards(rules),
            most=sizes[-1],
        )
    if deck < (needed := _cards_needed(rules, players)):
        raise RulesError(
            "This game needs {needed} cards, and the deck has {n}.", needed=needed, n=deck
        )


def _cards_needed(rules: Rules, players: int) -> int:
    bus = rules.bus
    ride = bus.length * bus.drivers if bus.shape == "row" else sum(PYRAMID_BUS_ROWS)
    hands = players * HAND_SIZE + _pyramid_cards(rules)
    return {"full": max(hands, ride), "pub": HAND_SIZE, "ride": ride}[rules.game]
