"""What both games share: the deck and the four questions."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import read_cards
from busstur.rules import NORWEGIAN
from busstur.rules.questions import USUAL_QUESTIONS, Question, right_call
from busstur.rules.table import table_sizes
from busstur.ui.kit import words
from busstur.ui.rulebook.pictures import picture, row, topic, topics

_EXAMPLE = ("4h", "Js", "9d", "Qc", "7s", "Kd")


def the_questions(t: Translator) -> h.Node:
    return [
        h.p(".rulebook-lead")[
            t(
                "Guess the next card four times, and take penalty points when you miss. "
                "Whoever does worst has to ride the bus."
            )
        ],
        h.div(".rulebook-topics.four")[
            [
                question_topic(t, question, place, f"{place + 1}. ")
                for place, question in enumerate(USUAL_QUESTIONS)
            ]
        ],
        topics(
            topic(
                t("What you need"),
                None,
                t(
                    "One deck of 52 cards, from 2 to {most} players, and a dealer who asks and "
                    "turns the cards. The dealer holds no hand and never drives.",
                    most=table_sizes(NORWEGIAN)[-1],
                ),
                t(
                    "The ace is high unless you agree otherwise. You keep each card face up in "
                    "front of you, whether you were right or not."
                ),
            ),
            topic(
                t("A card of the same rank"),
                picture(t("Neither higher nor lower"), row(t, "8s 8d")),
                t(
                    "A card with the rank of one that it is compared with is a tie. In Norway it "
                    "costs double. In Sweden it is shuffled back, and you draw again."
                ),
                t("After a pair or neighbours you may call inside, but it cannot win."),
            ),
        ),
    ]


def question_topic(t: Translator, question: Question, held: int, number: str = "") -> h.Element:
    """A question, shown with an example in which this many cards come before it."""
    shown = " ".join(_EXAMPLE[: held + 1])
    *hand, card = read_cards(shown)
    right = right_call(question, hand, card, NORWEGIAN.ranking)
    assert right is not None
    return topic(
        number + words.question_text(t, question),
        picture(t("Right answer: {call}", call=words.call_name(t, right)), row(t, shown)),
        words.question_explained(t, question),
    )
