"""A position's address, which leads to the analysis page.

Its cards are in English letters whatever the language, as `KD` is another card in Norwegian.
Where the position's rules are not the visitor's, it says how they differ in parameters of its own,
so that looking at it changes nobody's rules.
"""

from collections.abc import Iterable

import htpy as h

from busstur.cards import DECKS, FULL_DECK, Card, cards_in
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.ui.kit.page import Page

ANALYSIS = "analyse"
# None of these may look like the name of a house rule.
DECK_SIZE, ACES, SAME_RANK, MISS = "cards", "aces", "same", "miss"


def in_english(cards: Iterable[Card]) -> str:
    return " ".join(f"{repr(card)[:-1]}{card.suit[0]}" for card in cards)


def position_query(odds: Odds, usual: Rules) -> dict[str, str]:
    """The parameters that give this position to someone who plays by the `usual` rules."""
    rules, deck, seen = odds.rules, odds.rules.deck, list(odds.seen)
    if deck.is_own and deck != usual.deck:
        deck, seen = DECKS[52], [*seen, *cards_in(FULL_DECK & ~deck.bits)]
    terms = {
        DECK_SIZE: (len(deck), deck != usual.deck),
        ACES: (rules.ace, rules.ace != usual.ace),
        SAME_RANK: (rules.questions.ties, rules.questions.ties != usual.questions.ties),
        MISS: (odds.stake, odds.stake != usual.questions.stake(odds.question, len(odds.hand))),
    }
    cards = {"hand": in_english(odds.hand), "seen": in_english(seen)}
    return {
        "question": str(odds.question),
        **{pile: text for pile, text in cards.items() if text},
        **{name: str(value) for name, (value, differs) in terms.items() if differs},
    }


def analysis_link(page: Page, odds: Odds) -> h.Element:
    """A link that opens this position on the analysis page."""
    link = page.link(ANALYSIS, **position_query(odds, page.visit.rules))
    return h.a(".analysis-link", link)[page.t("Analyse this position")]
