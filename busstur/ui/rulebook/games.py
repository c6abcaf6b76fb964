"""The Norwegian game and the Swedish one, from first card to last."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import read_cards
from busstur.rules import NORWEGIAN, SWEDISH, PyramidBus, PyramidRules, RowBus
from busstur.rules.bus import MIN_STOCK, face_value
from busstur.rules.table import table_sizes
from busstur.ui.kit import words
from busstur.ui.rulebook.pictures import picture, pyramid_picture, row, tiers, topic, topics


def norwegian(t: Translator) -> h.Node:
    length = RowBus.length
    return topics(
        topic(
            t("1. The questions"),
            picture(t("One player’s four cards"), row(t, "4h Js 9d Qc")),
            t(
                "Start on the dealer’s left and go clockwise. Each player answers all four "
                "questions before the next begins, so later seats have more cards to count."
            ),
            t(
                "The stakes are {stakes}. If you are right, you hand the stake out, split as you "
                "like. If you miss, you take it yourself, and twice over on a tie.",
                stakes=t.all_of(map(str, NORWEGIAN.questions.stakes)),
            ),
        ),
        topic(
            t("2. Who drives"),
            picture(t("Level players call red or black"), row(t, "7d", 2)),
            t("Whoever took the most penalties drives, own and received together."),
            t(
                "Players who are level each call red or black, and those who miss stay in. "
                "If all or none miss, they call again."
            ),
        ),
        topic(
            t("3. The bus"),
            picture(t("Two right, and next comes inside or outside"), row(t, "5c Kh", length)),
            t(
                "Deal {length} cards face down in a row from what is left of the deck. With fewer "
                "than {fewest} left, gather all 52 first.",
                length=length,
                fewest=MIN_STOCK,
            ),
            t(
                "The driver answers the four questions along the row, and then starts over on "
                "them: card 5 is red or black, and card 6 is higher or lower than card 5."
            ),
            t(
                "A miss or a tie costs one penalty, and the driver starts again on a new row. "
                "A whole row right ends the ride, and the table can always stop it sooner."
            ),
            t("In the next round the first seat moves one place clockwise, and everyone plays."),
        ),
    )


def swedish(t: Translator) -> h.Node:
    costs = [
        f"{words.rank_name(t, card.rank)} {face_value(card)}" for card in read_cards("Js Qs Ks As")
    ]
    return topics(
        topic(
            t("1. The questions"),
            picture(t("One player’s four cards"), row(t, "4h Js 9d Qc")),
            t(
                "Everyone answers the first question, then everyone the second, and so on. "
                "A miss costs one penalty, and a right answer hands nothing out."
            ),
            t(
                "A tie is free: the card is shuffled back, and another is drawn for the same call. "
                "There is room for {most} players, as the pyramid needs cards too.",
                most=table_sizes(SWEDISH)[-1],
            ),
        ),
        topic(
            t("2. The pyramid"),
            pyramid_picture(t, PyramidRules("lay")),
            t(
                "Pick up your cards. The dealer turns the pyramid one card at a time, from the "
                "bottom. If you hold that rank, you may lay your card on it and hand out the "
                "row’s worth, split as you like."
            ),
            t("You may lay several cards at once, or hold them for a higher row. No bluffing."),
        ),
        topic(
            t("3. Who drives"),
            picture(t("Two cards each, so the king drives"), row(t, "Kd 3s"), row(t, "10c 8h")),
            t(
                "The player with the most cards left drives. If several are level, the highest "
                "card drives, then the next highest. After that they cut the deck."
            ),
        ),
        topic(
            t("4. The bus"),
            picture(
                t("The queen ends this climb"),
                tiers(t, PyramidBus.rows, ["3d", "9s", "Qh"]),
                small=True,
            ),
            t(
                "All 52 cards are shuffled, and a new pyramid is dealt. The driver turns any one "
                "card in each row, from the bottom. A face card or an ace ends the climb, and "
                "costs penalties: {costs}.",
                costs=t.all_of(costs),
            ),
            t(
                "The turned cards are then put aside and replaced, and the driver starts from the "
                "bottom again, until a climb reaches the top."
            ),
        ),
    )
