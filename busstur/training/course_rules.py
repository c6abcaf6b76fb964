"""The rules that the course is played by: the visitor's own, as far as it can teach them."""

from dataclasses import replace
from functools import lru_cache

from busstur.rules import PyramidBus, PyramidRules, RowBus, Rules
from busstur.rules.bus import BUS_LENGTHS
from busstur.rules.questions import USUAL_QUESTIONS, Question

# The player, and the one whose claim is to be answered.
_PLAYERS = 2


@lru_cache(maxsize=16)
def course_rules(rules: Rules) -> Rules:
    """A whole game with the usual four questions, or with `have-suit` for the suit.

    The deck, the ace, the ties and the stakes stay. So do the pyramid and the bus, if they fit.
    """
    asked: tuple[Question, ...] = USUAL_QUESTIONS
    if Question.HAVE_SUIT in rules.questions.asked and Question.SUIT not in rules.questions.asked:
        asked = (*asked[:-1], Question.HAVE_SUIT)
    stakes = tuple(rules.questions.stake(question, place) for place, question in enumerate(asked))
    pyramid, bus = rules.pyramid, rules.bus
    if pyramid and len(pyramid.worths) + _PLAYERS * len(asked) > len(rules.deck):
        pyramid = PyramidRules(pyramid.kind)
    if not isinstance(bus, PyramidBus):
        bus = replace(bus, length=max(bus.length, BUS_LENGTHS.start))
    # Only a game without a bus can name one that is too large.
    if bus.cards_needed > len(rules.deck):
        bus = RowBus()
    questions = replace(rules.questions, asked=asked, stakes=stakes, deal=0)
    return replace(rules, game="full", prizes=(), questions=questions, pyramid=pyramid, bus=bus)
