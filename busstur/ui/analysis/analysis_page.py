"""The analysis page. The position lives in the address, and nowhere else."""

from contextlib import suppress
from typing import Literal

import htpy as h

from busstur.base.errors import InputError, whole_number
from busstur.base.i18n import Translator, mark
from busstur.cards import DECKS, Card, card_set, read_card, read_cards
from busstur.cards.deck import SUIT_SIGNS
from busstur.cards.reading import refuse_missing
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.description import STAKES
from busstur.rules.questions import ACE_RULES, TIE_RULES, Question
from busstur.ui.analysis.count_table import count_table
from busstur.ui.analysis.reading import AddressedPosition
from busstur.ui.kit import words
from busstur.ui.kit.card_entry import deck_toggles
from busstur.ui.kit.cards import card_back, card_face
from busstur.ui.kit.controls import button, copy_button, dropdown, field, panel
from busstur.ui.kit.felt import call_tallies, hand_notes
from busstur.ui.kit.fields import AS_TYPED, number_field, text_field
from busstur.ui.kit.in_scipy import scipy_view
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import folded_panel
from busstur.ui.kit.positions import ACES, DECK_SIZE, MISS, SAME_RANK, in_english
from busstur.ui.kit.reasons import call_counts, deck_grid
from busstur.ui.kit.registry import PAGES
from busstur.ui.kit.visit import STICKY, Visit

Pile = Literal["hand", "seen"]
_PILES: dict[Pile, str] = {"hand": mark("Your hand"), "seen": mark("Cards seen")}


def _as_typed(t: Translator, text: str) -> str:
    """An address's cards as the reader would type them. What is no card stays as it is."""
    typed = text.split()
    for place, word in enumerate(typed):
        with suppress(InputError):
            card = read_card(word)
            typed[place] = words.rank_sign(t, card.rank) + SUIT_SIGNS[card.suit]
    return " ".join(typed)


class Analysis(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # Where a tapped card goes.
        self.pile: Pile = "seen" if "hand" in visit.query else "hand"

    @property
    def position(self) -> AddressedPosition:
        return AddressedPosition(self.visit.query, self.visit.rules)

    def choose_pile(self, pile: Pile) -> None:
        self.pile = pile

    def mark_card(self, card: Card, is_out: bool) -> None:
        # A pile that cannot be read refuses the tap, which would write over its text.
        piles = {pile: read_cards(self.visit.query.get(pile, "")) for pile in _PILES}
        kept = {pile: [each for each in cards if each != card] for pile, cards in piles.items()}
        kept[self.pile] += [card] * is_out
        self._set({str(pile): in_english(cards) for pile, cards in kept.items()})

    def type_cards(self, pile: Pile, text: str) -> None:
        """A card that is typed into one pile leaves the other."""
        cards, position = read_cards(text, self.t.language), self.position
        refuse_missing(cards, position.rules.deck)
        name, other = ("seen", position.seen) if pile == "hand" else ("hand", position.hand)
        left = [card for card in other if card not in cards]
        moved = {name: in_english(left)} if len(left) < len(other) else {}
        self._set({pile: in_english(cards), **moved})

    def ask(self, question: str) -> None:
        if question in tuple(Question):
            self._set({"question": question, MISS: ""})

    def set_rule(self, name: str, value: object) -> None:
        self._set({name: str(value)})

    def set_stake(self, typed: str) -> None:
        self._set({MISS: typed and str(whole_number(typed, STAKES, self.t("A miss costs")))})

    def clear(self) -> None:
        before = self.visit.query
        self._set({"hand": "", "seen": "", "question": "", MISS: ""})
        self.pile = "hand"
        self.visit.tell(
            self.t("All the cards are back in the deck."),
            undo=lambda: self._set({k: v for k, v in before.items() if k not in STICKY}),
        )

    def _set(self, changes: dict[str, str]) -> None:
        visit = self.visit
        visit.query = {name: text for name, text in (visit.query | changes).items() if text}
        visit.notice = None
        position = self.position
        visit.announce(f"{words.question_text(self.t, position.question)} {self._gist(position)}")

    def render(self) -> h.Node:
        t, position = self.t, self.position
        odds, stake = position.odds, self.visit.query.get(MISS, str(position.stake))
        rules = self.reused(self._rules, position.rules, stake)
        return h.div(".split.analysis")[
            h.div(".stack")[self._way_back(), self._felt(position), self._entry(position)],
            h.div(".stack")[[self._odds(odds), count_table(t, odds)] if odds else None, rules],
        ]

    def _way_back(self) -> h.Node:
        if self.visit.came_from is None:
            return None
        query = {name: text for name, text in self.visit.came_from.items() if name not in STICKY}
        page = query.pop("page", "")
        label = self.t("Back: {page}", page=self.t(PAGES[page].title))
        return h.a(".analysis-back", self.link(page, **query))[label]

    def _gist(self, position: AddressedPosition) -> str:
        t, odds = self.t, position.odds
        if odds:
            return f"{words.best_calls(t, odds.best)} {words.count_of(t, odds[odds.best[0]])}"
        return " ".join(fault.say(t) for fault in position.faults) or t.plural(
            "Add {n} card to your hand.", "Add {n} cards to your hand.", position.cards_lacking
        )

    def _felt(self, position: AddressedPosition) -> h.Element:
        """Its height is fixed, so that the deck below never moves under a finger."""
        t, odds = self.t, position.odds
        cards = [*(card_face(t, card) for card in position.hand), card_back(t)]
        if odds:
            said = call_tallies(t, odds, odds.question.calls)
        elif position.faults:
            lead = t("This position cannot be analysed yet.")
            said = h.p(".notice.error", role="alert")[lead, " ", self._gist(position)]
        else:
            said = h.p[self._gist(position)]
        return h.section(".felt", {"data-id": "felt"})[
            h.h2(".question")[words.question_text(t, position.question)],
            h.div(".hand", style=f"--cards:{len(cards)}")[cards],
            h.div(".analysis-gist")[said],
        ]

    def _entry(self, position: AddressedPosition) -> h.Element:
        t, query, held = self.t, self.visit.query, card_set(position.hand)
        labels: dict[Pile, str] = {
            "hand": t("Your hand, oldest card first"),
            "seen": t(_PILES["seen"]),
        }
        return h.div(".panel", {"data-id": "entry"})[
            self.reused(self._pile_picker, self.pile),
            deck_toggles(
                t,
                position.rules.ranking,
                held | card_set(position.seen),
                lambda card, on: self.setting(self.mark_card, card, on),
                held=held,
            ),
            self.reused(self._question_menu, position.question),
            [
                text_field(
                    label,
                    self.change(self.type_cards, pile),
                    AS_TYPED,
                    name=pile,
                    value=_as_typed(t, query.get(pile, "")),
                    placeholder=t("7h, queen of spades"),
                )
                for pile, label in labels.items()
            ],
            h.div(".row")[
                button(
                    t("Put them all back"),
                    self.setting(self.clear),
                    disabled=not query.keys() & _PILES.keys(),
                ),
                self._share(),
            ],
        ]

    def _pile_picker(self, chosen: Pile) -> h.Element:
        piles = {pile: self.t(name) for pile, name in _PILES.items()}
        return self.picker(self.t("A tapped card goes to"), piles, chosen, self.choose_pile)

    def _question_menu(self, asked: Question) -> h.Element:
        questions = {str(each): words.question_text(self.t, each) for each in Question}
        return field(self.t("Question"), dropdown(questions, asked, self.change(self.ask)))

    def _share(self) -> h.Node:
        """A link with the rules, but without this visitor's language and class."""
        t, visit = self.t, self.visit
        query = {name: text for name, text in visit.query.items() if name not in STICKY}
        link = visit.address + visit.query_string(query)
        return copy_button(t("Copy the link"), link, t("Copied")) if visit.address else None

    def _odds(self, odds: Odds) -> h.Element:
        t, best = self.t, odds.best[0]
        return panel(
            words.best_calls(t, odds.best),
            call_counts(t, odds),
            h.p(".muted")[" · ".join(hand_notes(t, odds))],
            h.h3[t("Count the cards: {call}", call=words.call_name(t, best))],
            deck_grid(t, odds, best),
            scipy_view(t, odds),
        )

    def _rules(self, rules: Rules, stake: str) -> h.Element:
        t = self.t
        ties = {each: words.tie_rule_name(t, each) for each in TIE_RULES}
        aces = {each: words.ace_rule(t, each) for each in ACE_RULES}
        sizes = {size: t.number(size) for size in DECKS}
        return folded_panel(
            t("The rules of this position"),
            "rules",
            h.p(".muted")[t("Your own house rules stay as they are.")],
            self.picker(
                t("A card of the same rank"), ties, rules.questions.ties, self.set_rule, SAME_RANK
            ),
            self.picker(t("The ace"), aces, rules.ace, self.set_rule, ACES),
            self.picker(t("Cards in the deck"), sizes, len(rules.deck), self.set_rule, DECK_SIZE),
            number_field(t("A miss costs"), self.change(self.set_stake), value=stake),
        )
