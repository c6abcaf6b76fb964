"""Two functions that a user might write."""

from busstur.cards import card_set
from busstur.rules.questions import USUAL_RANKING
from busstur.rules.strategies import likeliest_calls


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
