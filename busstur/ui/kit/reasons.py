"""Why a call is good or bad, as something to count."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator, mark
from busstur.cards import SUITS, Card
from busstur.cards.deck import BIT, SUIT_SIGNS
from busstur.odds.calls import Odds
from busstur.rules.questions import Call, Outcome, outcome
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.charts import calls_figure, chart
from busstur.ui.kit.felt import hand_notes

Fate = Outcome | Literal["seen"]
# A sign as well as a colour for each fate.
_FATES: dict[Fate, tuple[str, str]] = {
    "win": ("✓", mark("Win: {n}")),
    "miss": ("✕", mark("Lose: {n}")),
    "tie": ("=", mark("Same rank: {n}")),
    "seen": ("", mark("Seen: {n}")),
}


def _fate(odds: Odds, call: Call, card: Card) -> Fate:
    if not BIT[card] & odds.unseen:
        return "seen"
    return outcome(odds.question, odds.hand, call, card, odds.rules.ranking)


@cache
def _cell(fate: Fate, drawn: bool = False) -> Markup:
    return Markup(h.i(class_=[fate, {"drawn": drawn}])[_FATES[fate][0]])


@cache
def _heading(sign: str, colour: str | None = None) -> Markup:
    return Markup(h.b(class_=colour)[sign])


def deck_grid(t: Translator, odds: Odds, call: Call, drawn: Card | None = None) -> h.Element:
    """The deck, marked by what each card would do to the call. The card that came is ringed."""
    ranks = odds.rules.ranking.ranks
    rows = {suit: [Card(rank, suit) for rank in ranks] for suit in SUITS}
    fates = {card: _fate(odds, call, card) for card in odds.rules.deck.cards}
    counts = Counter(fates.values())
    keys = {fate: t(text, n=counts[fate]) for fate, (_, text) in _FATES.items() if counts[fate]}
    label = t(
        "The deck, for the call {call}. {counts}.",
        call=words.call_name(t, call),
        counts=". ".join(keys.values()),
    )
    # Joined here, as htpy takes long over each of so many children.
    cells = [_heading(""), *(_heading(words.rank_sign(t, rank)) for rank in ranks)]
    for suit, row in rows.items():
        cells.append(_heading(SUIT_SIGNS[suit] + "\N{VARIATION SELECTOR-15}", row[0].colour))
        cells += [_cell(fates[c], c == drawn) if c in fates else _heading("") for c in row]
    return h.div(".deck", {"aria-label": label}, role="img")[
        h.div(".deck-grid", style=f"--columns:{len(ranks) + 1}")[Markup("".join(cells))],
        h.div(".deck-key")[[h.span[_cell(fate), text] for fate, text in keys.items()]],
    ]


def call_counts(
    t: Translator, odds: Odds, called: Call | None = None, *, best: Sequence[Call] = ()
) -> h.Element:
    """Each call's count, fraction, percentage and, where a miss costs penalties, its price.

    The likeliest calls are marked as the best, unless looking ahead has found the `best`.
    """
    best = best or odds.best
    return h.ul(".counts")[
        [
            h.li(class_={"best": call in best})[
                h.span(".name")[
                    words.call_name(t, call),
                    h.span(".tag.good")["★ ", t("best")] if call in best else None,
                    h.span(".tag")[t("your call")] if call == called else None,
                ],
                h.strong[words.count_of(t, each)],
                h.span[words.exact_chance(t, each.win)],
                h.small[t("Expected penalties: {n}", n=t.number(each.penalties, 2))]
                if odds.stake
                else None,
            ]
            for call, each in odds.calls.items()
        ]
    ]


def odds_panel(t: Translator, odds: Odds, *below: h.Node) -> h.Element:
    """A question, its hand and each call's counts."""
    return h.div(".panel")[
        h.h2[words.question_text(t, odds.question)],
        small_cards(t, odds.hand),
        h.p(".muted")[" · ".join(hand_notes(t, odds))],
        call_counts(t, odds),
        below,
    ]


def folded_on_phone(title: str, name: str, *content: h.Node) -> h.Element:
    """Shows only its title on a phone until it is opened, and only its content elsewhere."""
    return h.div(".phone-fold", {"data-id": name})[
        h.details[h.summary[title]], h.div(".stack")[content]
    ]


def reasons_panel(
    t: Translator, odds: Odds, call: Call, drawn: Card | None, *below: h.Node
) -> h.Element:
    """A panel that counts the cards for a call. A phone has it folded."""
    counted = h.section(".panel.reasons", {"data-id": "reasons"})[
        h.h2[t("Count the cards: {call}", call=words.call_name(t, call))],
        reasons(t, odds, call, drawn),
        below,
    ]
    return folded_on_phone(t("See the whole count"), "explanation", counted)


def reasons(t: Translator, odds: Odds, call: Call, drawn: Card | None = None) -> h.Node:
    """The grid, the counts and the chart, for one call. With a card drawn, it is the player's."""
    redrawn = odds.rules.questions.ties == "redraw" and odds[call].tying and not odds[call].tie
    summary = t.all_of(
        f"{words.call_name(t, name)}: {t.percent(each.win)}" for name, each in odds.calls.items()
    )
    return [
        deck_grid(t, odds, call, drawn),
        call_counts(t, odds, call if drawn else None),
        h.p(".muted")[t("A card of the same rank is drawn again, so it is not counted.")]
        if redrawn
        else None,
        chart(t, calls_figure(t, odds), summary),
    ]
