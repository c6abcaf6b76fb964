"""Someone who reads the counting trainer's screen, and does as each level's three lines say."""

import re
from collections import Counter

from busstur.cards import SUITS, card_set, read_card
from busstur.rules.questions import USUAL_QUESTIONS, USUAL_RANKING, right_call
from busstur.rules.strategies import likeliest_calls

ASKED = "Red or black?", "Higher or lower?", "Inside or outside?", "Which suit?"


class CardCounter:
    def __init__(self, level):
        self.level, self.out, self.row, self._place = level, [], {}, None

    def see(self, names):
        for name in names:
            if name != "face-down card":
                self.out.append(read_card(name))
                self.row[self._place] = self.out[-1]

    @property
    def lead(self):
        return sum(1 if card.colour == "red" else -1 for card in self.out)

    def answer(self, heading, hand):
        """The names of the buttons to press."""
        hand, tallies = [*map(read_card, hand)], Counter(card.suit for card in self.out)
        if heading.startswith("What is the count"):
            return [f"{self.lead:+}".replace("+0", "0")]
        if heading.startswith("How many"):
            return [str(tallies[suit]) for suit in SUITS]
        question = USUAL_QUESTIONS[ASKED.index(heading[: heading.index("?") + 1])]
        self._place = re.search(r"card (\d)|$", heading)[1]
        colour = "black" if self.lead > 0 else "red"
        if "You have seen" in heading:
            call = right_call(question, hand, self.row[self._place], USUAL_RANKING)
        elif question.can_tie:
            unseen = USUAL_RANKING.deck.bits & ~card_set(hand)
            call = likeliest_calls(question, hand, unseen, USUAL_RANKING)[0]
        elif question == "colour":
            call = colour
        elif self.level == "red-black":
            suits = SUITS if not self.lead else SUITS[2:] if colour == "black" else SUITS[:2]
            call = min(suits, key=[card.suit for card in hand].count)
        else:
            call = min(SUITS, key=tallies.__getitem__)
        return [call.capitalize()]
