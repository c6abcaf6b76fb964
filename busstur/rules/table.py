"""Which tables can play which rules."""

from busstur.base.errors import RulesError, excerpt
from busstur.cards import DECK
from busstur.rules.description import Rules

# The most players, with one card each. `table_sizes` has the limit for given rules.
MAX_PLAYERS = len(DECK)


def most_hands(rules: Rules) -> int:
    """How many hands the deck can give, when nothing else takes cards."""
    return len(rules.deck) // rules.questions.hand_size


def table_sizes(rules: Rules) -> range:
    """The numbers of players that can play these rules."""
    if rules.game == "ladder":
        return range(1, 2)
    # A deck that is too small for everyone's hand will do where they take turns with it.
    deck = len(DECK) if rules.deck.is_own and rules.game != "full" else len(rules.deck)
    return range(
        rules.fewest_players, (deck - rules.pyramid_cards) // rules.questions.hand_size + 1
    )


def check_table(rules: Rules, players: int) -> None:
    """Refuse a table that cannot play these rules, with the reason."""
    sizes = table_sizes(rules)
    if players in sizes:
        return
    if players < 1:
        raise RulesError("A table needs at least one player, not {n}.", n=excerpt(players))
    if rules.game == "ladder":
        raise RulesError("The ladder is for one player.")
    if players < sizes.start and rules.game == "ride":
        raise RulesError("The bus for two needs two players.")
    if players < sizes.start:
        raise RulesError(
            "A whole game needs at least two players. Alone, ride the bus or play the pub game."
        )
    hand, deck, pyramid = rules.questions.hand_size, len(rules.deck), rules.pyramid_cards
    if pyramid and players <= MAX_PLAYERS:
        raise RulesError(
            "{n} hands and a pyramid of {pyramid} cards need {needed} cards, and the deck has "
            "{deck}. This pyramid has room for {most} players.",
            n=players,
            pyramid=pyramid,
            needed=players * hand + pyramid,
            deck=deck,
            most=sizes[-1],
        )
    raise RulesError(
        "This table has room for {most} players, not {n}: each hand takes {hand} of the {deck} "
        "cards.",
        most=sizes[-1],
        n=excerpt(players),
        hand=hand,
        deck=deck,
    )
