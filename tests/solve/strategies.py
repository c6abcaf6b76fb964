"""Functions that a user might write, and small decks to try them on."""

from zlib import crc32

from busstur.cards import DECK, Deck, card_set, read_cards
from busstur.rules.questions import USUAL_RANKING
from busstur.rules.strategies import likeliest_calls

SMALL = Deck(card_set(read_cards("2h 2c 5d 5s 5h 9c Kh")), is_own=True)
THREE_RANKS = Deck(card_set(read_cards("2h 2d 2c 2s 8h 8d 8c 8s Kh Kd Kc Ks")), is_own=True)
FIVE_RANKS = Deck(card_set(card for card in DECK if card.rank > 9), is_own=True)


def simple(question, hand, seen):
    if question == "higher-lower":
        return "higher" if hand[-1].rank < 8 else "lower"
    if question == "inside-outside":
        low, high = sorted(card.rank for card in hand[-2:])
        return "inside" if high - low >= 7 else "outside"
    return question.calls[0]


def counting(question, hand, seen):
    unseen = USUAL_RANKING.deck.bits & ~card_set(hand + seen)
    return likeliest_calls(question, hand, unseen, USUAL_RANKING)[0]


def arbitrary(salt, look=lambda question, hand, seen: (hand, seen)):
    """A function that makes any call, but always the same one on what it looks at."""

    def strategy(question, hand, seen):
        text = f"{salt}{question}{look(question, hand, seen)}"
        return question.calls[crc32(text.encode()) // 7 % len(question.calls)]

    return strategy


def compared(question, hand, seen):
    cards = hand[len(hand) - question.compares :]
    return [card.rank if question.can_tie else card.suit for card in cards]


def is_near(estimate, value):
    return abs(estimate.value - value) <= estimate.high - estimate.low
