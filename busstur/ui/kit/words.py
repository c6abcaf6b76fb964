"""The game's vocabulary, in the reader's language."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from busstur.base.i18n import Translator, mark
from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.base.result_words import QUESTIONS_ASKED
from busstur.cards import ACE, Card
from busstur.odds.calls import CallOdds, Odds
from busstur.rules.questions import Ace, Call, Question, Ties, penalty
from busstur.rules.strategies import BotName

_EXPLAINED: dict[Question, str] = {
    Question.COLOUR: mark("Hearts and diamonds are red. Clubs and spades are black."),
    Question.HIGHER_LOWER: mark("Is the next card higher or lower than the one before it?"),
    Question.INSIDE_OUTSIDE: mark(
        "Does the next rank lie between the two cards before it, or outside them?"
    ),
    Question.SUIT: mark("Name the suit of the next card."),
    Question.HAVE_SUIT: mark("Has the next card the suit of one of the three cards before it?"),
}
_CALLS: dict[Call, str] = {
    "red": mark("Red"),
    "black": mark("Black"),
    "higher": mark("Higher"),
    "lower": mark("Lower"),
    "inside": mark("Inside"),
    "outside": mark("Outside"),
    "hearts": mark("Hearts"),
    "diamonds": mark("Diamonds"),
    "clubs": mark("Clubs"),
    "spades": mark("Spades"),
    "yes": mark("Yes"),
    "no": mark("No"),
}
_STRATEGIES: dict[BotName, str] = {
    "guess": mark("Guessing"),
    "basic": mark("Simple rule"),
    "counting": mark("Counting"),
    "optimal": mark("Looking ahead"),
    "expert": mark("Expert"),
    "own-hand": mark("Own hand only"),
    "red-black": mark("Red-black count"),
    "high-low": mark("High-low count"),
    "suits": mark("Suit count"),
}
_RULE_SETS = {
    "norwegian": mark("Norwegian Busstur"),
    "swedish": mark("Swedish Bussen"),
    "english": mark("English Ride the Bus"),
    "dutch": mark("Dutch Bussen"),
    "german": mark("German Busfahrer"),
}
_TIE_RULES: dict[Ties, str] = {
    "double": mark("Double"),
    "single": mark("Plain miss"),
    "snap": mark("Snap"),
    "redraw": mark("Draw again"),
    "inclusive": mark("Higher and inside"),
}
_RANKS = {11: mark("jack"), 12: mark("queen"), 13: mark("king"), ACE: mark("ace")}


def question_text(t: Translator, question: Question) -> str:
    return t(QUESTIONS_ASKED[question])


def question_explained(t: Translator, question: Question) -> str:
    return t(_EXPLAINED[question])


def call_name(t: Translator, call: Call) -> str:
    return t(_CALLS[call])


def strategy_name(t: Translator, strategy: BotName) -> str:
    return t(_STRATEGIES[strategy])


def rule_set_name(t: Translator, preset: str) -> str:
    return t(_RULE_SETS[preset])


def tie_rule_name(t: Translator, ties: Ties) -> str:
    return t(_TIE_RULES[ties])


def ace_rule(t: Translator, ace: Ace) -> str:
    return t("Ace is high") if ace == "high" else t("Ace is low")


def rank_sign(t: Translator, rank: int) -> str:
    return t.conventions.corners[rank - 11] if rank in _RANKS else str(rank)


def rank_name(t: Translator, rank: int) -> str:
    return t(_RANKS[rank]) if rank in _RANKS else str(rank)


def card_name(t: Translator, card: Card) -> str:
    return t("{rank} of {suit}", rank=rank_name(t, card.rank), suit=call_name(t, card.suit).lower())


def card_names(t: Translator, cards: Iterable[Card]) -> str:
    return t.all_of(card_name(t, card) for card in cards)


def penalties(t: Translator, count: int) -> str:
    return t.plural("{n} penalty", "{n} penalties", count)


def tie_rule(t: Translator, ties: Ties, stake: int) -> str:
    cost = penalty("tie", stake, ties)
    return {
        "double": t("Same rank costs double: {n}", n=cost),
        "single": t("Same rank is a miss"),
        "snap": t("Same rank: you and the dealer take {n} each", n=cost),
        "redraw": t("Same rank: draw again for free"),
        "inclusive": t("Same rank counts as higher, and as inside"),
    }[ties]


def rule_notes(t: Translator, odds: Odds) -> list[str]:
    """The rules that bear on a question, to be read before the call."""
    notes = [t("A miss costs {n}", n=odds.stake)]
    if odds.question.can_tie:
        notes += [tie_rule(t, odds.rules.questions.ties, odds.stake), ace_rule(t, odds.rules.ace)]
    return notes


def count_of(t: Translator, odds: CallOdds) -> str:
    return t("{count} of {total}", count=odds.winning, total=odds.possible)


def best_calls(t: Translator, best: Sequence[Call]) -> str:
    names = t.all_of(call_name(t, call) for call in best)
    if len(best) == 1:
        return t("Best call: {call}.", call=names)
    return t("Equally good: {calls}.", calls=names)


def odds_rows(t: Translator, odds: Odds) -> list[list[str]]:
    """A heading row, and a row for each call."""
    heading = [t("Call"), t("Winning cards"), t("Chance"), t("Tie"), t("Expected penalties")]
    return [heading] + [
        [
            call_name(t, call),
            count_of(t, each),
            exact_chance(t, each.win),
            t.percent(each.tie, 1),
            t.number(each.penalties, 2),
        ]
        for call, each in odds.calls.items()
    ]


def exact_chance(t: Translator, chance: Fraction) -> str:
    """A chance as `32/51 ≈ 62.7%`, with an equals sign where nothing is rounded away."""
    sign = "=" if (chance * 1000).denominator == 1 else "≈"
    return f"{chance} {sign} {t.percent(chance, 1)}"


def quantity(t: Translator, figure: Quantity, decimals: int = 2, *, percent: bool = False) -> str:
    """A figure that says how it was obtained."""
    show = t.percent if percent else t.number
    value = show(figure.value, decimals)
    if isinstance(figure, Estimate):
        low, high = show(figure.low, decimals), show(figure.high, decimals)
        return t("{value} (estimate: {low} to {high})", value=value, low=low, high=high)
    if isinstance(figure, Exact):
        return t("{value} (exact)", value=value)
    return t("{value} (computed)", value=value)
