"""The questions that are left, with everyone counting."""

import numpy as np

from busstur.bots.playout.tables import TableCopies
from busstur.cards import DECK
from busstur.odds.arrays.calling import (
    best_calls,
    compared,
    is_right,
    standing_cards,
    untied_cards,
    with_card,
)
from busstur.odds.arrays.chance import Ints, tossed_call
from busstur.rules.questions import penalty


def ask_the_rest(tables: TableCopies) -> None:
    view, rules, ranking = tables.view, tables.rules.questions, tables.rules.ranking
    zeros = np.zeros(tables.dice.ways, np.int64)
    hands: list[Ints] = [zeros] * len(view.hands)
    for seat, hand in enumerate(view.hands):
        for card in filter(None, hand):
            hands[seat] = with_card(hands[seat], np.array(DECK.index(card), np.int64))
    turns = view.rules.turns(view.order)[sum(map(len, view.hands)) :]
    hands_matter = view.rules.pyramid or view.rules.driver.tie_break == "highest-card"
    for seat, place in turns:
        question, stake = rules.asked[place], rules.stakes[place]
        codes = compared(question, hands[seat])
        best = best_calls("counting", question, ranking, codes, tables.unseen)
        untied = untied_cards(question, ranking, codes)
        cards = tables.draw(standing_cards(rules.ties, untied, tables.unseen))
        # Equally good calls win as often, but on different cards.
        matters = hands_matter or (seat, place) != turns[-1]
        toss = tables.dice.below(np.bitwise_count(best)) if matters else zeros
        won = is_right(question, ranking, codes, tossed_call(best, toss), cards)
        costs = [penalty(result, stake, rules.ties) for result in ("tie", "miss", "win")]
        tables.penalties[seat] += np.array(costs, np.int32).take((untied >> cards & 1) + won)
        hands[seat] = with_card(hands[seat], cards)
        tables.dealt[seat] |= 1 << cards
        if rules.hands_out:
            tables.hand_out(seat, won * stake)
