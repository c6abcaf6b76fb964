"""Tables set up for a test."""

from busstur import DECK, Game, read_cards
from busstur.engine import events

# Four right calls on any hand of a red 5, a 9, a 7 and a spade.
RIGHT = ("red", "higher", "inside", "spades")
HANDS = ["2h 2d 5c 9s", "3h 4d 6c Ks"]


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def happened(game, kind):
    return [event for event in game.events if isinstance(event, getattr(events, kind))]


def play_until(game, phase):
    """Pass where possible, and otherwise make the first legal move."""
    while game.phase != phase:
        game.play("pass" if "pass" in moves(game) else game.turn.moves[0])
    return game


def scripted(*tops):
    """Shuffles that bring these cards to the top, one text for each, and then change nothing."""
    left = [read_cards(top) for top in tops]

    def shuffle(cards):
        top = left.pop(0) if left else ()
        assert set(top) <= set(cards)
        return [*top, *(card for card in cards if card not in top)]

    return shuffle


def ride(top, *later, **options):
    return Game(
        players=options.get("drivers", 1), game="ride", shuffle=scripted(top, *later), **options
    )


def pyramid_game(kind, hands, pyramid, *later, **options):
    """A Norwegian table at the first pyramid card. The pyramid goes on with unheld ranks."""
    top = [*read_cards(" ".join(hands)), *read_cards(pyramid)]
    ranks = {card.rank for card in top}
    top += [card for card in DECK if card.rank not in ranks]
    options = {"pyramid": kind, "shuffle": scripted(top, *later), **options}
    return play_until(Game(players=len(hands), **options), "pyramid")


def moves(game):
    return [str(move) for move in game.legal_moves]


def row(game, driver=0):
    return game._state.rides[driver].cards


def level_three(*tie_breaks, **options):
    top = "5h 9h 7h 2s 5d 9d 7d 3s 4h 10h 6h 4s"
    game = Game(players=3, shuffle=scripted(top, *tie_breaks), **options)
    return play(game, *["black", "lower", "outside", "clubs"] * 3)


def asked(game):
    return [(event.seat, event.question) for event in happened(game, "Called")]
