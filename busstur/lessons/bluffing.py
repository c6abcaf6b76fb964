"""The pyramid: who holds the rank, whether to believe a claim, and how often to bluff."""

from fractions import Fraction
from random import Random

import htpy as h

from busstur.cards import DECK, SUITS, Card, Cards
from busstur.lessons.part import Part
from busstur.lessons.trees import Node, fork, tree
from busstur.lessons.trials import Trial
from busstur.odds.bluff import calling_gain, chance_holds, chance_true
from busstur.odds.hypergeometric import chance_of, chance_of_any, ways
from busstur.rules.claims import claim_penalties
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_face, small_cards, turning_card
from busstur.ui.kit.charts import percent_axis
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import after_answer, answer_row, verdict_box
from busstur.ui.kit.panels import out_of, stats
from busstur.ui.kit.traces import axis, bars, scatter
from busstur.ui.kit.visit import Visit

HAND = len(USUAL_QUESTIONS)
# You see your own hand and the turned card, and hold none of its rank.
UNKNOWN, MATCHING = len(DECK) - HAND - 1, len(SUITS) - 1
BLUFF = Fraction(1, 2)
PERCENTS = range(0, 101, 5)
DEALS = 1000


def holds() -> Fraction:
    return chance_holds(matching=MATCHING, unknown=UNKNOWN, hand=HAND)


def deal_claim(rng: Random) -> tuple[Card, Cards, Cards]:
    """The turned card, your hand and the claimer's, from the first deal that brings a claim."""
    while True:
        turned, *cards = rng.sample(DECK, 1 + 2 * HAND)
        yours, theirs = Cards(cards[:HAND]), Cards(cards[HAND:])
        if not _has(yours, turned) and (_has(theirs, turned) or rng.random() < float(BLUFF)):
            return turned, yours, theirs


def _has(hand: Cards, turned: Card) -> bool:
    return any(card.rank == turned.rank for card in hand)


def true_claims() -> Trial:
    def run(rng: Random) -> bool:
        turned, _, theirs = deal_claim(rng)
        return _has(theirs, turned)

    return Trial(lambda t: t("Claims that are true"), run, chance_true(holds(), BLUFF))


def claimer_gain(bluff: Fraction, *, called: bool) -> Fraction:
    """The claimer's average lead in penalties from one deal, if all or no claims are called."""
    claims = holds() + (1 - holds()) * bluff
    claimer, other = claim_penalties(1, called=False, true=True)
    return claims * (other - claimer - called * calling_gain(chance_true(holds(), bluff)))


class Claims(Part):
    """Believe Robin, or call the bluff."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.claims = self.true = self.yours = self.theirs = 0
        self.deal()

    def deal(self) -> None:
        self.turned, self.hand, self.hidden = deal_claim(self.visit.rng)
        self.taken: tuple[int, int] | None = None
        self.visit.announce(self._claim() if self.claims else "")

    def answer(self, called: bool) -> None:
        true = _has(self.hidden, self.turned)
        self.taken = claim_penalties(1, called=called, true=true)
        self.claims, self.true = self.claims + 1, self.true + true
        self.theirs, self.yours = self.theirs + self.taken[0], self.yours + self.taken[1]
        self.visit.announce(". ".join(self._result(*self.taken)))

    def _claim(self) -> str:
        return self.t(
            "Robin: “I have one too: {rank}!”", rank=words.rank_name(self.t, self.turned.rank)
        )

    def _result(self, theirs: int, yours: int) -> tuple[str, str]:
        t = self.t
        headline = (
            t("Robin told the truth") if _has(self.hidden, self.turned) else t("Robin was bluffing")
        )
        if yours:
            return headline, t("You take {penalties}.", penalties=words.penalties(t, yours))
        return headline, t("Robin takes {penalties}.", penalties=words.penalties(t, theirs))

    def render(self) -> h.Node:
        t, taken = self.t, self.taken
        believe = button(t("I believe you"), self.tap(self.answer, False), key="1")
        doubt = button(t("You are bluffing"), self.tap(self.answer, True), key="2")
        below = answer_row([believe, doubt])
        if taken:
            said = verdict_box(not taken[1], *self._result(*taken))
            below = after_answer(said, t("Next hand"), self.tap(self.deal))
        theirs = [turning_card(t, card if taken else None, str(card)) for card in self.hidden]
        return h.div(".stack")[
            h.section(".felt")[
                h.h3(".question", {"data-focus": not taken}, tabindex="-1")[self._claim()],
                h.div(".lesson-claim", {"data-id": f"claim-{self.claims - bool(taken)}"})[
                    h.figure[
                        h.div(".lesson-cards")[card_face(t, self.turned)],
                        h.figcaption[t("From the pyramid")],
                    ],
                    h.figure[h.div(".lesson-cards")[theirs], h.figcaption[t("Robin’s cards")]],
                ],
                h.div(".others")[h.span[t("Your own cards")], small_cards(t, self.hand)],
                below,
            ],
            stats(
                (t("Claims that are true"), out_of(t, self.true, self.claims)),
                (t("Penalties you took"), t.number(self.yours)),
                (t("Penalties Robin took"), t.number(self.theirs)),
            ),
        ]


class Hypergeometric(Part):
    wanted, drawn = MATCHING, HAND

    def summary(self) -> str:
        t, chance = self.t, chance_of_any(wanted=self.wanted, deck=UNKNOWN, drawn=self.drawn)
        return t("The chance of at least one is {chance}.", chance=t.percent(chance, 1))

    def render(self) -> h.Node:
        t, hits = self.t, range(min(self.wanted, self.drawn) + 1)
        chances = [chance_of(n, wanted=self.wanted, deck=UNKNOWN, drawn=self.drawn) for n in hits]
        shown = [t.percent(chance, 2 if chance < 0.01 else 1) for chance in chances]
        trace = bars(hits, [100 * float(p) for p in chances], hovertext=shown, hoverinfo="text")
        title, hands = t("Wanted cards that you get"), ways(UNKNOWN, self.drawn)
        yaxis = percent_axis(t) | {"range": [0, 100]}
        rows = [[title, t("Number of hands"), t("Chance")]] + [
            [str(n), t.number(chances[n] * hands), shown[n]] for n in hits
        ]
        return self.summed_up(
            self.slider(t("Wanted cards among the {n}", n=UNKNOWN), "wanted", range(1, 13)),
            self.slider(t("Cards that you draw"), "drawn", range(1, 16)),
            self.chart([trace], rows, height=240, xaxis=axis(title, dtick=1), yaxis=yaxis),
        )


class _Bluffs(Part):
    percent = int(100 * BLUFF)

    @property
    def bluff(self) -> Fraction:
        return Fraction(self.percent, 100)

    def bluff_slider(self) -> h.Element:
        shown = self.t.percent(self.bluff)
        return self.slider(self.t("How often Robin bluffs"), "percent", PERCENTS, shown)


class Bayes(_Bluffs):
    """Bayes' rule as a count of deals."""

    def _counts(self) -> tuple[int, int]:
        true = round(DEALS * holds())
        return true, round((DEALS - true) * self.bluff)

    def summary(self) -> str:
        t, (true, bluffs) = self.t, self._counts()
        return t(
            "Robin claims {claims} times, and {true} of the claims are true: about {share}.",
            claims=t.number(true + bluffs),
            true=true,
            share=t.percent(chance_true(holds(), self.bluff)),
        )

    def render(self) -> h.Node:
        t, (true, bluffs) = self.t, self._counts()
        root = Node(*fork(0, 0), t("{n} deals", n=t.number(DEALS)), width=130)
        has = Node(*fork(1, 0), t("Has the rank"), "plain", root, str(true), width=130)
        lacks = Node(
            *fork(1, 1), t("Does not have it"), "plain", root, str(DEALS - true), width=130
        )
        leaves = [
            (has, t("Claims it"), "is-good", true),
            (has, t("Silent"), "plain", 0),
            (lacks, t("Claims it"), "is-bad", bluffs),
            (lacks, t("Silent"), "plain", DEALS - true - bluffs),
        ]
        nodes = [root, has, lacks] + [
            Node(*fork(2, place), name, tone, parent, str(count))
            for place, (parent, name, tone, count) in enumerate(leaves)
        ]
        return self.summed_up(self.bluff_slider(), tree(nodes, self.summary()))


class Mix(_Bluffs):
    """Robin's gain against each reply. You pick the lower line, so Robin aims for the crossing."""

    def summary(self) -> str:
        t = self.t
        believed, called = (claimer_gain(self.bluff, called=each) for each in (False, True))
        return t(
            "Your best reply is “{reply}”. Robin then gains {gain} a deal.",
            reply=t("You are bluffing") if called < believed else t("I believe you"),
            gain=t.number(min(believed, called), 2),
        )

    def render(self) -> h.Node:
        t = self.t
        replies = {False: (t("You always believe"), "solid"), True: (t("You never believe"), "dot")}
        traces = []
        for called, (name, dash) in replies.items():
            ends = [float(claimer_gain(Fraction(end), called=called)) for end in (0, 1)]
            traces.append(scatter([0, 100], ends, name=name, line={"width": 3, "dash": dash}))
        gain = float(min(claimer_gain(self.bluff, called=called) for called in replies))
        point = scatter([self.percent], [gain], "markers", name="", marker={"size": 14})
        traces.append(point | {"showlegend": False})
        xaxis = axis(t("How often Robin bluffs"), range=[-4, 108], **percent_axis(t))
        drawing = self.chart(traces, height=320, xaxis=xaxis, yaxis=axis(t("Robin’s gain")))
        return self.summed_up(self.bluff_slider(), drawing)
