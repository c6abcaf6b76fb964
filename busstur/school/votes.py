"""The hands that a class votes on. The first ones each meet a common misconception."""

import random

from busstur.coach.hands import deal
from busstur.odds.calls import Odds, call_odds
from busstur.rules import Rules
from busstur.rules.questions import USUAL_QUESTIONS

# The question, the hand, and the other cards on the table.
OPENING = (
    ("higher-lower", "5c", ""),
    ("higher-lower", "9h", ""),
    ("inside-outside", "4s 9d", ""),
    ("colour", "", "3h Jd 8d Kh 6h"),
    ("suit", "", "2h 7h Qh 4c 10c Ad 5d 9s"),
)


def hand_to_vote_on(number: int, rules: Rules) -> Odds:
    """The hand with this number, counted from 1: a fixed one at first, then seeded deals."""
    if number <= len(OPENING):
        return call_odds(*OPENING[number - 1], rules=rules)
    question = USUAL_QUESTIONS[number % len(USUAL_QUESTIONS)]
    rng = random.Random(f"vote {number}")
    return deal(question, rules, rng, others=question in ("colour", "suit"))
