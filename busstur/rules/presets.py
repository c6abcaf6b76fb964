"""The two published rule sets, and three common ways to play elsewhere."""

from busstur.cards import DECKS
from busstur.rules.bus import PilesBus, PyramidBus, RowBus
from busstur.rules.description import DriverRules, PyramidRules, QuestionRules, Rules
from busstur.rules.questions import USUAL_QUESTIONS, Question

_FIRST_THREE = USUAL_QUESTIONS[:3]
_FOUR_ROWS = PyramidRules("lay", (1, 2, 3, 4))
_MOST_CARDS = DriverRules(pick="most-cards", tie_break="highest-card")

NORWEGIAN = Rules(
    preset="norwegian",
    questions=QuestionRules(
        USUAL_QUESTIONS, stakes=(1, 2, 3, 4), order="by-player", hands_out=True, ties="double"
    ),
    pyramid=None,
    driver=DriverRules(pick="most-penalties", tie_break="red-or-black"),
    bus=RowBus(),
)
SWEDISH = Rules(
    preset="swedish",
    questions=QuestionRules(
        USUAL_QUESTIONS, stakes=(1, 1, 1, 1), order="by-question", hands_out=False, ties="redraw"
    ),
    pyramid=PyramidRules("lay"),
    driver=_MOST_CARDS,
    bus=PyramidBus(),
)
_ENGLISH = Rules(
    preset="english",
    questions=QuestionRules(
        USUAL_QUESTIONS, stakes=(1, 2, 3, 4), order="by-question", hands_out=True, ties="single"
    ),
    pyramid=_FOUR_ROWS,
    driver=_MOST_CARDS,
    bus=PyramidBus(restart="redeal", rows=(1, 2, 3, 2, 1), stop_from="ten", penalty="place"),
)
_DUTCH = Rules(
    preset="dutch",
    questions=QuestionRules(
        (*_FIRST_THREE, Question.HAVE_SUIT),
        stakes=(1, 1, 1, 1),
        order="by-question",
        hands_out=False,
        ties="single",
    ),
    pyramid=_FOUR_ROWS,
    driver=_MOST_CARDS,
    bus=PilesBus(),
)
_GERMAN = Rules(
    preset="german",
    questions=QuestionRules(
        _FIRST_THREE, stakes=(1, 2, 3), order="by-question", hands_out=True, ties="inclusive"
    ),
    pyramid=_FOUR_ROWS,
    driver=_MOST_CARDS,
    bus=RowBus(length=5, questions=(Question.HIGHER_LOWER,)),
    deck=DECKS[32],
)
PRESETS = {rules.preset: rules for rules in (NORWEGIAN, SWEDISH, _ENGLISH, _DUTCH, _GERMAN)}
