"""Every variant and house rule before the bus."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import DECKS
from busstur.rules import NORWEGIAN, PyramidRules
from busstur.rules.description import DEALS, MAX_QUESTIONS, PYRAMID_ROWS
from busstur.rules.options import usual_prizes
from busstur.rules.questions import USUAL_QUESTIONS, Question
from busstur.ui.kit import words
from busstur.ui.kit.rule_names import option_name
from busstur.ui.rulebook.pictures import picture, pyramid_picture, row, terms, topic, topics
from busstur.ui.rulebook.questions import question_topic


def variants(t: Translator) -> h.Node:
    lead = t("Variants can be combined. Agree on them before the first card is dealt.")
    more = [question_topic(t, q, q.compares) for q in Question if q not in USUAL_QUESTIONS]
    return topics(
        _own_questions(t), more, _decks(t), _ties(t), _bluff(t), _driver(t), _shorter(t), lead=lead
    )


def _own_questions(t: Translator) -> h.Element:
    return topic(
        t("Your own questions"),
        None,
        t(
            "Ask up to {most} questions in any order, as long as each has the cards that it "
            "compares with before it. Give each the stake that you like.",
            most=MAX_QUESTIONS,
        ),
        t(
            "Ask one player at a time, or one question at a time round the table. Agree on "
            "whether a right call hands out its stake."
        ),
        t(
            "Or ask nothing: deal each player from {fewest} to {most} cards face down, and go "
            "straight to a pyramid.",
            fewest=DEALS[0],
            most=DEALS[-1],
        ),
    )


def _decks(t: Translator) -> h.Element:
    smaller = [deck for deck in DECKS.values() if deck != NORWEGIAN.deck]
    names = [t.plural("{n} card", "{n} cards", len(deck)) for deck in smaller]
    meanings = [
        t("Take out every card below the {rank}.", rank=words.rank_name(t, deck.ranks[0]))
        for deck in smaller
    ]
    return topic(
        t("Smaller decks"),
        picture(
            t("The ranks of the smallest deck"), row(t, "7s 8h 9c 10d Js Qh Kc Ad", small=True)
        ),
        terms(*zip(names, meanings, strict=True)),
        t("The aces stay in. Fewer cards leave room for fewer players, and change the best calls."),
    )


def _bluff(t: Translator) -> h.Element:
    return topic(
        option_name(t, "pyramid", "bluff"),
        pyramid_picture(t, PyramidRules("bluff")),
        t(
            "Between the questions and the bus, pick up your cards and turn a pyramid. In turn, "
            "you may claim to hold the turned rank and point at another player."
        ),
        t(
            "They accept and take the row’s worth, or challenge you. After a challenge, whoever "
            "was wrong takes double. A true claim sheds the card."
        ),
        t(
            "Either pyramid can have from {fewest} to {most} rows if the cards suffice, and you "
            "may give each row the worth that you like.",
            fewest=PYRAMID_ROWS[0],
            most=PYRAMID_ROWS[-1],
        ),
    )


def _ties(t: Translator) -> h.Element:
    meanings = {
        "double": t("You take twice the stake. This is the Norwegian rule."),
        "single": t("You take the stake, as for any other miss."),
        "snap": t("You and the dealer take the stake each."),
        "redraw": t("The card is shuffled back, and your call stands. This is the Swedish rule."),
        "inclusive": t("The same rank counts as higher, and as inside. This holds on the bus too."),
    }
    return topic(
        t("A card of the same rank"),
        None,
        terms(*((option_name(t, "ties", rule), text) for rule, text in meanings.items())),
        t("Under the other rules, a tie on the bus is a plain miss."),
    )


def _driver(t: Translator) -> h.Element:
    return topic(
        t("The driver and the ace"),
        picture(t("With the ace low, it comes before the two"), row(t, "As 2h 3c")),
        t(
            "The driver can be picked by most penalties, by most cards left or by a vote. "
            "Most cards left is the usual rule when there is a pyramid, and needs one."
        ),
        t("Players who are level call red or black, or else compare their highest cards."),
    )


def _shorter(t: Translator) -> h.Element:
    prizes = usual_prizes(len(USUAL_QUESTIONS))
    meanings = {
        "pub": t(
            "Only the questions, from a fresh shuffle every turn. Go round the table until "
            "someone gets them all right."
        ),
        "ride": t("Skip the questions, and ride the bus with the whole deck."),
        "ladder": t(
            "For one player, and for points: the questions on a fresh shuffle. After each right "
            "call you may stop with that step’s prize ({prizes}, unless you choose others), or go "
            "on. A miss or a tie leaves nothing.",
            prizes=t.any_of(map(str, prizes)),
        ),
    }
    return topic(
        t("Shorter games"),
        None,
        terms(*((option_name(t, "game", game), text) for game, text in meanings.items())),
        t("All three can be played alone."),
    )
