"""The two pyramids: lay or hold, and bluff or challenge."""

import htpy as h

from busstur.odds.bluff import equilibrium
from busstur.rules import SWEDISH
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.rules.table import table_sizes
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.controls import button, panel
from busstur.ui.kit.panels import captioned, stats
from busstur.ui.kit.pickers import address_choice
from busstur.ui.lab.pyramids import (
    claimer_holds,
    lay_example,
    lay_odds_by_card,
)
from busstur.ui.lab.pyramids_charts import bluff_figure, bluff_rows, lay_figure, lay_rows
from busstur.ui.lab.study import Study


class _InAPyramid(Study):
    def pick_matching(self, most: int) -> tuple[int, h.Node]:
        options = {n: str(n) for n in range(1, most + 1)}
        return address_choice(self, "matching", self.t("Unseen cards of that rank"), options, most)


class Laying(_InAPyramid):
    def render(self) -> h.Node:
        t = self.t
        players, slider = self.pick_players(table_sizes(SWEDISH), 4)
        # One card of the rank is held and one is turned.
        matching, matching_choice = self.pick_matching(2)
        table = lay_odds_by_card(players, matching)
        finding = t(
            "Holding hands out more than laying on {n} of the {cards} cards below the top.",
            n=sum(not odds.should_lay for odds in table),
            cards=len(table),
        )
        return self.layout(
            t("The Swedish pyramid: lay the card now, or hold it?"),
            self.charted(finding, lay_figure(t, table), lay_rows(t, table)),
            [slider, matching_choice],
            t(
                "You hold the turned rank and remember all hands. Best means the most penalties "
                "handed out on average, and the figures are exact."
            ),
            more=self._risk(players),
        )

    def _risk(self, players: int) -> h.Node:
        t, seed = self.t, self.seed()
        example = lay_example(players, seed)
        text = t(
            "Against opponents who count, your risk of driving is {lay} if you lay, "
            "and {hold} if you hold.",
            lay=words.quantity(t, example.risk.lay, 0, percent=True),
            hold=words.quantity(t, example.risk.hold, 0, percent=True),
        )
        self.say_once("risk", text)
        hand = captioned(t("You hold"), small_cards(t, example.hand))
        turned = captioned(
            t("Turned, worth {n}", n=example.worth), small_cards(t, [example.turned])
        )
        return panel(
            t("But a held card can make you drive"),
            h.div(".lab-deal")[hand, turned],
            h.p[text],
            button(t("Try another deal"), self.tap(self.remember, "seed", seed + 1)),
        )


class Bluff(_InAPyramid):
    def render(self) -> h.Node:
        t, sizes = self.t, {n: str(n) for n in range(1, len(USUAL_QUESTIONS) + 1)}
        hand, hand_choice = address_choice(
            self, "hand", t("Cards in the claimer’s hand"), sizes, len(USUAL_QUESTIONS)
        )
        matching, matching_choice = self.pick_matching(3)
        holds = claimer_holds(hand, matching)
        play = equilibrium(holds)
        finding = t(
            "A challenge pays if they bluff more than {rate} of the times they lack the rank.",
            rate=t.percent(play.bluff, 1),
        )
        figures = stats(
            (t("They hold the rank"), t.percent(holds, 1)),
            (t("Claims to challenge"), str(play.call)),
            (t("Claims that are bluffs"), str(play.bluff_share)),
        )

        return self.layout(
            t("The bluff pyramid: is the claim true?"),
            [self.charted(finding, bluff_figure(t, holds), bluff_rows(t, holds)), figures],
            [hand_choice, matching_choice],
            t(
                "The first pyramid card is turned, and you remember nothing of the other hands. "
                "Best means the largest difference in penalties from this one claim."
            ),
            t(
                "The two fractions are the equilibrium, where neither side gains by changing. "
                "All figures are exact."
            ),
        )
