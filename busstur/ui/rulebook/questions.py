"""What both games share: the deck and the four questions."""

import htpy as h

from busstur.cards import read_cards
from busstur.i18n import Translator, mark
from busstur.rules import NORWEGIAN
from busstur.rules.questions import USUAL_QUESTIONS, Question, right_call
from busstur.rules.table import most_hands
from busstur.ui.kit import words
from busstur.ui.rulebook.pictures import picture, row, topic, topics

_EXAMPLE = ("4h", "Js", "9d", "Qc")
_EXPLAINED: dict[Question, str] = {
    Question.COLOUR: mark("Hearts and diamonds are red. Clubs and spades are black."),
    Question.HIGHER_LOWER: mark("Is the next card higher or lower than your first?"),
    Question.INSIDE_OUTSIDE: mark(
        "Does the next rank lie between your two cards, or outside them? After a pair or "
        "neighbours you may call inside, but it cannot win."
    ),
    Question.SUIT: mark("Name the suit of your last card."),
}


def the_questions(t: Translator) -> h.Node:
    return [
        h.p(".rulebook-lead")[
            t(
                "Guess the next card four times, and take penalty points when you miss. "
                "Whoever does worst has to ride the bus."
            )
        ],
        h.div(".rulebook-topics.four")[
            [_question(t, place) for place in range(len(USUAL_QUESTIONS))]
        ],
        topics(
            topic(
                t("What you need"),
                None,
                t(
                    "One deck of 52 cards, from 2 to {most} players, and a dealer who asks and "
                    "turns the cards. The dealer holds no hand and never drives.",
                    most=most_hands(NORWEGIAN),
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
            ),
        ),
    ]


def _question(t: Translator, place: int) -> h.Element:
    question, shown = USUAL_QUESTIONS[place], " ".join(_EXAMPLE[: place + 1])
    *hand, card = read_cards(shown)
    right = right_call(question, hand, card, NORWEGIAN.ranking)
    assert right is not None
    return topic(
        f"{place + 1}. {words.question_text(t, question)}",
        picture(t("Right answer: {call}", call=words.call_name(t, right)), row(t, shown)),
        t(_EXPLAINED[question]),
    )
