"""Tree diagrams: two draws, and the way through the bus."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import htpy as h

from busstur.cards import DECK
from busstur.lessons.part import BUS, Part, clear_chance
from busstur.lessons.trials import SMALL_DECK
from busstur.rules.questions import Call, question_at
from busstur.rules.strategies import Strategy
from busstur.ui.kit import words

WIDTH, LEVEL = 340, 74
_BOX = 26


@dataclass(frozen=True)
class Node:
    """A box in a tree. `chance` labels the branch from its parent, and `notes` stand below it."""

    x: float
    y: float
    name: str = ""
    tone: str = "plain"
    parent: "Node | None" = None
    chance: str = ""
    notes: Sequence[str] = ()
    width: int = 76


def tree(nodes: Sequence[Node], summary: str) -> h.Element:
    height = max(node.y + 17 * len(node.notes) for node in nodes) + _BOX
    label = " ".join([summary, *(f"{n.name} {n.chance} {' '.join(n.notes)}." for n in nodes[1:])])
    return h.svg(
        ".lesson-tree", {"aria-label": label}, role="img", viewBox=f"0 0 {WIDTH} {height}"
    )[[_branch(node.parent, node) for node in nodes if node.parent], map(_box, nodes)]


def _at(x: float, y: float) -> dict[str, str]:
    return {"x": f"{x:g}", "y": f"{y:g}"}


def _branch(start: Node, end: Node) -> h.Node:
    # Nearer the end than the start, where the labels of a fork would run together.
    x, y = (start.x + 3 * end.x) / 4, (start.y + end.y) / 2
    if start.y == end.y:
        x = (start.x + start.width / 2 + end.x - end.width / 2) / 2
    return [
        h.Element("path")(d=f"M{start.x} {start.y}L{end.x} {end.y}"),
        h.Element("text")(".chance", _at(x, y))[end.chance],
    ]


def _box(node: Node) -> h.Element:
    text, corner = h.Element("text"), _at(node.x - node.width / 2, node.y - _BOX / 2)
    return h.Element("g")(class_=node.tone)[
        h.Element("rect")(corner, width=str(node.width), height=str(_BOX), rx=str(_BOX / 2)),
        text(".name", _at(node.x, node.y))[node.name],
        [text(_at(node.x, node.y + _BOX + 17 * n))[note] for n, note in enumerate(node.notes)],
    ]


def fork(level: int, place: int) -> tuple[float, float]:
    """Where a node lies in a tree that splits in two at every level."""
    return WIDTH * (place + 0.5) / 2**level, _BOX / 2 + 2 + level * LEVEL


class TwoDraws(Part):
    put_back = False
    cards = len(SMALL_DECK)

    def second(self, *, same: bool) -> tuple[int, int]:
        """The favourable and the possible cards for the second draw."""
        gone = 0 if self.put_back else 1
        return self.cards // 2 - gone * same, self.cards - gone

    def summary(self) -> str:
        t, chance = self.t, Fraction(*self.second(same=False))
        return t(
            "After a red card, the chance of a black one is {chance}.",
            chance=words.exact_chance(t, chance),
        )

    def render(self) -> h.Node:
        t, half = self.t, self.cards // 2
        colours: tuple[Call, ...] = ("red", "black")
        root = Node(*fork(0, 0), t("{n} cards in the deck", n=self.cards), width=170)
        firsts = [
            Node(*fork(1, n), words.call_name(t, c), f"is-{c}", root, f"{half}/{self.cards}")
            for n, c in enumerate(colours)
        ]
        nodes = [root, *firsts]
        for first, n in product(range(2), repeat=2):
            good, left = self.second(same=first == n)
            both = f"{half * good}/{self.cards * left}"
            notes = both, t.percent(Fraction(both), 1)
            name, tone = firsts[n].name, firsts[n].tone
            at = fork(2, 2 * first + n)
            nodes.append(Node(*at, name, tone, firsts[first], f"{good}/{left}", notes))
        ways = {False: t("Without replacement"), True: t("With replacement")}
        decks = {n: t.number(n) for n in (len(SMALL_DECK), len(DECK))}
        return h.div(".panel")[
            h.div(".lesson-choices")[
                self.options(t("How the cards are drawn"), "put_back", ways),
                self.options(t("Size of the deck"), "cards", decks),
            ],
            tree(nodes, self.summary()),
            h.p[self.summary()],
        ]


class BusTree(Part):
    strategy: Strategy = "counting"

    def summary(self) -> str:
        t, chance = self.t, clear_chance(BUS.length, self.strategy)
        return t(
            "One attempt succeeds with chance {chance}, or about 1 in {n}.",
            chance=t.percent(chance, 2),
            n=t.number(1 / chance),
        )

    def render(self) -> h.Node:
        t, length = self.t, BUS.length
        names = [words.question_text(t, question_at(place)) for place in range(length)]
        reach = [Fraction(1), *(clear_chance(n + 1, self.strategy) for n in range(length))]
        at = Node(92, fork(0, 0)[1], names[0], width=180)
        nodes = [at]
        for place, name in enumerate([*names[1:], t("Off the bus")]):
            right = reach[place + 1] / reach[place]
            tone = "is-good" if place == length - 1 else "plain"
            nodes.append(
                Node(305, at.y, t("A miss"), "is-bad", at, t.percent(1 - right, 1), (), 66)
            )
            at = Node(at.x, at.y + 56, name, tone, at, t.percent(right, 1), width=at.width)
            nodes.append(at)
        strategies: tuple[Strategy, ...] = ("counting", "guess")
        return self.summed_up(
            self.options(
                t("How you call"), "strategy", {s: words.strategy_name(t, s) for s in strategies}
            ),
            tree(nodes, self.summary()),
        )
