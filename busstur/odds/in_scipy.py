"""One hand's odds as a few lines of Python that count the cards and ask `scipy.stats`."""

from collections.abc import Iterable, Iterator
from textwrap import fill
from typing import assert_never

from busstur.base.i18n import Translator
from busstur.cards import SUITS, Card, Cards
from busstur.cards.deck import SUIT_SIGNS
from busstur.rules import Rules
from busstur.rules.questions import Question, Ranking

_WIDTH = 60


def scipy_source(
    t: Translator, question: Question, hand: Cards, seen: Cards, rules: Rules, *, redraws: bool
) -> str:
    """The lines, with comments in a language. With `redraws`, a tying card is drawn again."""
    steps, tests = _judging(question, rules.ranking)
    lines = ["from scipy.stats import hypergeom", "", *_deck(t, question, rules.ranking)]
    lines += [_listed("hand", hand), _listed("seen", seen)]
    lines += ["unseen = [card for card in deck if card not in hand + seen]", "", *steps]
    if redraws:
        tying = "!= held" if question.compares == 1 else "not in (low, high)"
        lines += ["# " + t("A card of the same rank is drawn again, so it is not counted.")]
        lines += [f"unseen = [card for card in unseen if height[card] {tying}]"]
    lines += ["winners = {"]
    for call, test in zip(question.calls, tests, strict=True):
        lines += [f'    "{call}": sum({test} for card in unseen),']
    lines += [
        "}",
        "",
        "# " + t("Draw N of M cards, of which n win. What is the chance of one winner?"),
        "chances = {",
        "    call: float(hypergeom(M=len(unseen), n=n, N=1).pmf(1))",
        "    for call, n in winners.items()",
        "}",
        "print(chances)",
    ]
    return "\n".join(lines) + "\n"


def _deck(t: Translator, question: Question, ranking: Ranking) -> Iterator[str]:
    is_whole = len(ranking.deck) == len(ranking.ranks) * len(SUITS)
    if is_whole or question.can_tie:
        signs = (repr(Card(rank, SUITS[0]))[:-1] for rank in ranking.ranks)
        yield _listed("ranks", signs) + "  # " + t("From low to high.")
    if is_whole:
        yield f'deck = [rank + suit for rank in ranks for suit in "{"".join(SUIT_SIGNS.values())}"]'
    else:
        yield _listed("deck", ranking.deck.cards)


def _listed(name: str, items: Iterable[object]) -> str:
    text = " ".join(map(str, items))
    if len(text) > _WIDTH:
        return f'{name} = """\n{fill(text, _WIDTH)}\n""".split()'
    return f'{name} = "{text}".split()' if text else f"{name} = []"


def _judging(question: Question, ranking: Ranking) -> tuple[list[str], list[str]]:
    """The lines that prepare, and for each call the test that a winning `card` passes."""
    heights = "height = {card: ranks.index(card[:-1]) for card in deck}"
    below = "<=" if ranking.inclusive else "<"
    match question:
        case Question.COLOUR:
            return [], ['card[-1] in "♥♦"', 'card[-1] in "♣♠"']
        case Question.HIGHER_LOWER:
            higher = f"height[card] {'>=' if ranking.inclusive else '>'} held"
            return [heights, "held = height[hand[-1]]"], [higher, "height[card] < held"]
        case Question.INSIDE_OUTSIDE:
            ends = "low, high = sorted(height[card] for card in hand[-2:])"
            inside = f"low {below} height[card] {below} high"
            return [heights, ends], [inside, "not low <= height[card] <= high"]
        case Question.SUIT:
            return [], [f'card[-1] == "{SUIT_SIGNS[suit]}"' for suit in SUITS]
        case Question.HAVE_SUIT:
            held = f"held = {{card[-1] for card in hand[-{question.compares}:]}}"
            return [held], ["card[-1] in held", "card[-1] not in held"]
        case _:
            assert_never(question)
