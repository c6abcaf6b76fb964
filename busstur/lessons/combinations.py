"""Ordered and unordered draws, and how the suits of a hand split."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, permutations
from math import comb, perm, prod

import htpy as h

from busstur.cards import DECK, RANKS, SUITS, Card
from busstur.lessons.part import Part, equation, over
from busstur.lessons.trials import Trial
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards, turning_card
from busstur.ui.kit.controls import button, data_table
from busstur.ui.kit.felt import after_answer, answer_row, felt, verdict_box
from busstur.ui.kit.panels import out_of, stats
from busstur.ui.kit.visit import Visit

# How many cards a hand has of each of its suits, the longest first.
Split = tuple[int, ...]

HAND = len(USUAL_QUESTIONS)
HANDS = comb(len(DECK), HAND)
SPLITS: tuple[Split, ...] = (1, 1, 1, 1), (2, 1, 1), (2, 2), (3, 1), (4,)


def split_of(hand: Iterable[Card]) -> Split:
    return tuple(sorted(Counter(card.suit for card in hand).values(), reverse=True))


def split_name(split: Split) -> str:
    return "\N{NO-BREAK SPACE}+\N{NO-BREAK SPACE}".join(map(str, split))


def suit_choices(split: Split) -> int:
    """In how many ways the split's lengths can be shared out among the suits."""
    return len(set(permutations(split + (0,) * (len(SUITS) - len(split)))))


def hands_with(split: Split) -> int:
    return suit_choices(split) * prod(comb(len(RANKS), length) for length in split)


def splits_as(*split: int) -> Trial:
    return Trial(
        lambda t: split_name(split),
        lambda rng: split_of(rng.sample(DECK, HAND)) == split,
        Fraction(hands_with(split), HANDS),
    )


class SuitBets(Part):
    """Bet on how the suits of four cards will split."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.seen: Counter[Split] = Counter()
        self.won = 0
        self.deal()

    def deal(self) -> None:
        self.hand = sorted(self.visit.rng.sample(DECK, HAND), key=lambda card: card.suit)
        self.bet: Split | None = None

    def turn(self, bet: Split) -> None:
        self.bet = bet
        self.seen[split_of(self.hand)] += 1
        self.won += bet == split_of(self.hand)
        self.visit.announce(". ".join(self._result()))

    def _result(self) -> tuple[str, str]:
        t, split = self.t, split_of(self.hand)
        headline = t("You were right") if self.bet == split else t("You missed")
        return headline, t("The suits split {split}.", split=split_name(split))

    def render(self) -> h.Node:
        t, bet, played = self.t, self.bet, self.seen.total()
        below = answer_row(button(split_name(s), self.tap(self.turn, s)) for s in SPLITS)
        if bet:
            said = verdict_box(bet == split_of(self.hand), *self._result())
            below = after_answer(said, t("Next hand"), self.tap(self.deal))
        hand = h.div(".hand", {"data-id": f"hand-{played - bool(bet)}"}, style=f"--cards:{HAND}")[
            [turning_card(t, card if bet else None, str(n)) for n, card in enumerate(self.hand)]
        ]
        return h.div(".stack.lesson-hands.lesson-splits")[
            felt(t("How will the suits split?"), [], hand, below, focus=not bet),
            stats(
                *((split_name(split), t.number(self.seen[split])) for split in SPLITS),
                (t("Calls that won"), out_of(t, self.won, played)),
            ),
        ]


class Draws(Part):
    """Every draw from a few cards: a row for each hand, with the orders that it can come in."""

    cards, drawn = 4, 2

    def summary(self) -> str:
        return self.t(
            "Ordered draws: {rows}. Orders of each hand: {orders}. Hands: {hands}.",
            rows=perm(self.cards, self.drawn),
            orders=perm(self.drawn),
            hands=comb(self.cards, self.drawn),
        )

    def _orders(self, hand: tuple[Card, ...]) -> h.Element:
        signs = [words.rank_sign(self.t, card.rank) for card in hand]
        return h.div(".lesson-orders")[
            [[h.span["–".join(order)], " "] for order in permutations(signs)]
        ]

    def render(self) -> h.Node:
        t, n, k = self.t, self.cards, self.drawn
        pile = [Card(rank, "hearts") for rank in RANKS[:n]]
        rows: list[list[h.Node]] = [[t("Hand"), t("The orders it can come in")]]
        rows += [[small_cards(t, hand), self._orders(hand)] for hand in combinations(pile, k)]
        return self.summed_up(
            self.slider(t("Cards in the pile"), "cards", range(3, 7)),
            self.slider(t("Cards that you draw"), "drawn", range(1, 4)),
            equation(
                f"C({n}, {k})",
                ["= ", over(t("ordered draws"), t("orders of each hand"))],
                ["= ", over(_falling(n, k), _falling(k, k))],
                f"= {comb(n, k)}",
            ),
            data_table(rows, self.summary()),
            classes=".lesson-draws",
        )


def _falling(first: int, factors: int) -> str:
    return " · ".join(str(first - n) for n in range(factors))


class SplitCount(Part):
    """The hands with one split, counted a choice at a time."""

    split: Split = SPLITS[0]

    def summary(self) -> str:
        t = self.t
        return t(
            "{count} of the {total} hands split {split}.",
            count=t.number(hands_with(self.split)),
            total=t.number(HANDS),
            split=split_name(self.split),
        )

    def render(self) -> h.Node:
        t, split, ranks = self.t, self.split, len(RANKS)
        steps = [(t("Which suits get how many cards"), suit_choices(split))] + [
            (
                t.plural("{n} card of one suit", "{n} cards of one suit", n) + f": C({ranks}, {n})",
                comb(ranks, n),
            )
            for n in split
        ]
        rows = [[t("Choose"), t("Ways")]] + [[name, t.number(ways)] for name, ways in steps]
        return h.div(".panel")[
            self.options(t("How the suits split"), "split", {s: split_name(s) for s in SPLITS}),
            data_table(rows, self.summary()),
            equation(
                f"P({split_name(split)})",
                ["= ", over(" · ".join(ways for _, ways in rows[1:]), f"C({len(DECK)}, {HAND})")],
                ["= ", over(t.number(hands_with(split)), t.number(HANDS))],
                f"≈ {t.percent(Fraction(hands_with(split), HANDS), 1)}",
            ),
        ]
