"""The strategy chart, which shifts as cards are marked as seen."""

import htpy as h

from busstur.base.errors import InputError
from busstur.cards import Card, Cards, CardSet, card_set, cards_in, read_cards
from busstur.cards.deck import BIT
from busstur.cards.reading import refuse_missing
from busstur.odds.strategy import shifted
from busstur.rules import house_rules
from busstur.rules.questions import ACE_RULES, Ranking
from busstur.ui.kit import words
from busstur.ui.kit.card_entry import deck_toggles, typing_form
from busstur.ui.kit.controls import button
from busstur.ui.kit.pickers import address_choice
from busstur.ui.kit.positions import in_english
from busstur.ui.kit.strategy_chart import strategy_chart
from busstur.ui.lab.study import Study

_HANDFUL = 12


class StrategyStudy(Study):
    typed = 0

    @property
    def deck(self) -> CardSet:
        return self.visit.rules.deck.bits

    def read(self, typed: str, language: str = "en") -> CardSet:
        cards = read_cards(typed, language)
        refuse_missing(cards, self.visit.rules.deck)
        return card_set(cards)

    @property
    def seen(self) -> CardSet:
        try:
            return self.read(self.visit.query.get("seen", ""))
        except InputError as error:
            self.visit.tell(error.say(self.t))
            del self.visit.query["seen"]
            return 0

    def set_seen(self, seen: CardSet) -> None:
        self.visit.notice = None
        self.remember("seen", in_english(cards_in(seen)))

    def mark_seen(self, card: Card, seen: bool) -> None:
        self.set_seen(self.seen | BIT[card] if seen else self.seen & ~BIT[card])

    def type_cards(self, form: dict[str, str]) -> None:
        self.set_seen(self.seen | self.read(form.get("cards", ""), self.t.language))
        self.typed += 1

    def turn_some(self) -> None:
        left = cards_in(self.deck & ~self.seen)
        turned = Cards(self.visit.rng.sample(left, min(_HANDFUL, len(left))))
        self.set_seen(self.seen | card_set(turned))

    def render(self) -> h.Node:
        t, own, seen = self.t, self.visit.rules, self.seen
        # A setting of the study: it leaves the visitor's rules as they are.
        aces = {rule: words.ace_rule(t, rule) for rule in ACE_RULES}
        ace, ace_choice = address_choice(self, "aces", t("The ace"), aces, own.ace)
        rules, ties = house_rules(own, ace=ace), own.questions.ties
        finding = t(
            "Cards seen: {seen} of {deck}. Hands whose best call has changed: {n}.",
            seen=seen.bit_count(),
            deck=len(own.deck),
            n=len(shifted(rules, self.deck & ~seen)),
        )
        return self.layout(
            t("The best call for every hand"),
            [self.finding(finding), strategy_chart(t, rules, self.deck & ~seen)],
            [self._controls(rules.ranking, seen), ace_choice],
            t(
                "Find your card, or your two cards. The sign is the call with the fewest expected "
                "penalties. A wide screen also shows its exact chance of winning, in per cent."
            ),
            words.tie_rule(t, ties if ties in ("redraw", "inclusive") else "single", 1) + ".",
        )

    def _controls(self, ranking: Ranking, seen: CardSet) -> h.Node:
        t = self.t
        return [
            h.h2[t("Mark the cards you have seen")],
            deck_toggles(t, ranking, seen, lambda card, on: self.setting(self.mark_seen, card, on)),
            h.div(".row")[
                button(
                    t("Turn {n} at random", n=_HANDFUL),
                    self.setting(self.turn_some),
                    "primary",
                    disabled=seen == self.deck,
                ),
                button(t("Put them all back"), self.setting(self.set_seen, 0), disabled=not seen),
            ],
            typing_form(t, self.submit(self.type_cards), self.typed),
        ]
