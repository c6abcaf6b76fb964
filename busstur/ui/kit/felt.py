"""The card table: a question, its calls, and the verdict."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.cards import ACE, DECK, SUITS, Card, Deck, cards_in
from busstur.cards.art import suit_icon
from busstur.coach.hands import Answer
from busstur.odds.calls import Odds
from busstur.rules.questions import Call, Question, winning_cards
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_face, small_cards, turning_card
from busstur.ui.kit.controls import Binding, button

Tone = Literal["good", "bad", "hint", "plain"]
_SIGNS = {"good": "✓", "bad": "✕", "hint": "!"}
_ARROWS: dict[Call, str] = {
    "higher": "M12 20V4M5 11l7-7 7 7",
    "lower": "M12 4v16M5 13l7 7 7-7",
    "inside": "M1 12h8M5 7l5 5-5 5M23 12h-8M19 7l-5 5 5 5",
    "outside": "M10 12H2M6 7l-5 5 5 5M14 12h8M18 7l5 5-5 5",
}


def _call_icon(call: Call) -> h.Node:
    if call in _ARROWS:
        arrow = Markup(f'<path d="{_ARROWS[call]}"/>')
        return h.svg(".icon.arrow", {"aria-hidden": "true"}, viewBox="0 0 24 24")[arrow]
    aces = (Card(ACE, suit) for suit in SUITS)
    return [
        h.span(class_=ace.colour)[suit_icon(ace.suit)]
        for ace in aces
        if call in (ace.suit, ace.colour)
    ]


@cache
def _call_label(t: Translator, call: Call) -> Markup:
    return Markup(h.fragment[_call_icon(call), h.span[words.call_name(t, call)]])


def call_buttons(t: Translator, question: Question, bind: Callable[[Call], Binding]) -> h.Element:
    """A large button for each call, with the keys 1, 2, … as shortcuts."""
    return answer_row(
        button(_call_label(t, call), bind(call), key=str(key))
        for key, call in enumerate(question.calls, 1)
    )


def answer_row(buttons: Iterable[h.Element]) -> h.Element:
    return h.div(".calls", {"data-id": "calls"})[list(buttons)]


def after_answer(said: h.Node, label: str, onward: Binding, *, show: bool = False) -> h.Element:
    """The verdict and the button that goes on, which take the place of an `answer_row`."""
    go_on = button(label, onward, "primary", key="N", focus=True)
    return h.div(".after", {"data-id": "after", "data-show": show})[said, go_on]


def spoken_hand(t: Translator, hand: Sequence[Card]) -> str:
    """What a screen reader says of a new hand. Nothing if it is empty."""
    return t("Your hand: {cards}", cards=words.card_names(t, hand)) if hand else ""


def felt(asking: str, notes: Sequence[str], *content: h.Node, focus: bool = True) -> h.Element:
    return h.section(".felt")[
        h.h2(".question", {"data-focus": focus, "data-show": focus}, tabindex="-1")[asking],
        h.ul(".notes")[[h.li[note] for note in notes]],
        content,
    ]


def deck_notes(t: Translator, deck: Deck) -> list[str]:
    """A note of the deck’s size, unless it is the usual one."""
    return [t("A deck of {n} cards", n=len(deck))] * (len(deck) != len(DECK))


def hand_notes(t: Translator, odds: Odds) -> list[str]:
    """The rules that the player must know before making this call."""
    notes, compares = deck_notes(t, odds.rules.deck), odds.question.compares
    if 0 < compares < len(odds.hand):
        notes.append(
            t.plural("Compare with the last card", "Compare with the last {n} cards", compares)
        )
    return words.rule_notes(t, odds) + notes


def question_table(
    t: Translator, odds: Odds, drawn: Card | None, *below: h.Node, key: str, asking: str = ""
) -> h.Element:
    """The felt, with the hand and the next card. `key` differs from one deal to the next."""
    hand, first = list(odds.hand), len(odds.hand) - odds.question.compares
    if odds.question.looks_at == "order":
        hand[first:] = sorted(hand[first:], key=lambda card: odds.rules.ranking.height(card.rank))
    return felt(
        asking or words.question_text(t, odds.question),
        hand_notes(t, odds),
        h.div(".others")[h.span[t("On the table")], small_cards(t, odds.seen)]
        if odds.seen
        else None,
        h.div(
            ".hand",
            {"data-id": f"hand-{key}", "data-show": str(drawn)},
            style=f"--cards:{len(hand) + 1}",
        )[[card_face(t, card) for card in hand], turning_card(t, drawn, "next")],
        below,
        focus=drawn is None,
    )


def quiz_table(
    t: Translator,
    odds: Odds,
    answer: Answer | None,
    bind: Callable[[Call], Binding],
    next_hand: Binding,
    *,
    key: str,
    said: h.Node = None,
    label: str = "",
) -> h.Element:
    """The felt with a button for each call, or with the verdict and a button that goes on.

    `said` replaces the usual verdict, and `label` that button's usual text.
    """
    if answer is None:
        return question_table(t, odds, None, call_buttons(t, odds.question, bind), key=key)
    after = after_answer(said or verdict(t, answer), label or t("Next hand"), next_hand, show=True)
    return question_table(t, odds, answer.card, after, key=key)


def verdict_words(t: Translator, answer: Answer) -> tuple[str, str]:
    """The judgement of the decision, and then the detail."""
    won = answer.outcome == "win"
    if answer.is_best:
        headline = t("Best call, and it won") if won else t("Best call, unlucky card")
        several = len(answer.odds.best) > 1
        detail = words.best_calls(t, answer.odds.best) if several else ""
    else:
        headline = t("Lucky card, but not the best call") if won else t("Not the best call")
        price = t("Yours costs {n} more in expected penalties.", n=t.number(answer.cost, 2))
        detail = f"{words.best_calls(t, answer.odds.best)} {price}"
    if won:
        result = t("No penalty this time.")
    elif answer.outcome == "tie":
        result = t("Same rank: you take {penalties}.", penalties=words.penalties(t, answer.taken))
    else:
        result = t("You take {penalties}.", penalties=words.penalties(t, answer.taken))
    if answer.redrawn:
        cards = words.card_names(t, answer.redrawn)
        result = t("Shuffled back: {cards}.", cards=cards) + " " + result
    return headline, f"{detail} {result}".strip()


def verdict(t: Translator, answer: Answer, reason: h.Node = None) -> h.Element:
    """The verdict, the count and one reason. `reason` replaces the usual one."""
    odds, call = answer.odds, answer.call
    # The call that was made, and the likeliest of the others.
    rival = max((each for each in odds.calls if each != call), key=lambda c: odds[c].winning)
    calls = (call, rival) if answer.is_best else (rival, call)
    why = [call_tallies(t, odds, calls), reason or h.p[count_explained(t, odds, calls)]]
    return short_verdict(answer.is_best, *verdict_words(t, answer), why)


def short_verdict(good: bool, headline: str, detail: str, why: h.Node) -> h.Element:
    """A verdict with its grounds. On a phone, the felt makes room for it."""
    return h.div(".short-verdict")[verdict_box(good, headline, detail), h.div(".why")[why]]


def call_tallies(t: Translator, odds: Odds, calls: Sequence[Call]) -> h.Element:
    """Each call's count in a few words, with a star for the best."""
    best, star = odds.best, h.span({"aria-label": t("best")}, role="img")["★ "]
    return h.ul(".tallies")[
        [
            h.li(class_={"best": call in best})[
                h.span[star if call in best else None, words.call_name(t, call)],
                " ",
                h.b[words.count_of(t, odds[call])],
            ]
            for call in calls
        ]
    ]


def count_explained(t: Translator, odds: Odds, calls: Sequence[Call]) -> str:
    """Where the count comes from: the first call's ranks, or the cards that each call has lost."""
    winners = winning_cards(odds.question, odds.hand, odds.rules.ranking)
    out = {call: winners[call].bit_count() - odds[call].winning for call in calls}
    if odds.question.looks_at != "order":
        lost = t.all_of(f"{words.call_name(t, call)} {n}" for call, n in out.items())
        return t("Cards already out: {counts}.", counts=lost)
    call, cards = calls[0], cards_in(winners[calls[0]])
    ranks = len({card.rank for card in cards})
    fields = {"call": words.call_name(t, call), "cards": len(cards), "out": out[call]}
    return t.plural(
        "{call} wins on {n} rank: {cards} cards, with {out} already out.",
        "{call} wins on {n} ranks: {cards} cards, with {out} already out.",
        ranks,
        **fields,
    )


def verdict_box(good: bool, headline: str, detail: h.Node = "") -> h.Element:
    return remark("good" if good else "bad", headline, detail)


def remark(
    tone: Tone, headline: str, detail: h.Node, classes: str = "", name: str | None = None
) -> h.Element:
    """A box with a sign and a colour for its tone. `name` is its `data-id`."""
    return h.div(f".verdict{classes}.{tone}", {"data-id": name})[
        h.span(".sign", {"aria-hidden": "true"})[_SIGNS[tone]] if tone in _SIGNS else None,
        h.p[h.strong[headline] if headline else None, h.span[detail]],
    ]
