"""The named counts in words: how each is kept, and the plain rules that turn it into calls."""

from typing import assert_never

from busstur.base.i18n import Translator, mark
from busstur.odds.plain_rules import plain_rules
from busstur.rules import Rules
from busstur.rules.counts import COUNT_NAMES, CountName, count_for
from busstur.rules.questions import Question
from busstur.rules.table import table_sizes
from busstur.ui.kit import words
from busstur.ui.kit.panels import signed

_USUAL_PLAYERS = 8
_GISTS: dict[CountName, str] = {
    "own-hand": mark("no count, just a look at your own cards"),
    "red-black": mark("one number, red cards less black"),
    "high-low": mark("one number, low cards less high"),
    "suits": mark("four numbers, one for each suit"),
}


def full_table(rules: Rules) -> int:
    """The table at whose last seat the counts are measured."""
    return min(_USUAL_PLAYERS, max(table_sizes(rules), default=1))


def count_gist(t: Translator, count: CountName) -> str:
    return t(_GISTS[count])


def counts_explained(t: Translator) -> list[str]:
    each = (f"{words.strategy_name(t, name)}: {count_gist(t, name)}." for name in COUNT_NAMES)
    return [" ".join([*each, t("“Counting” recalls every card.")])]


def how_to_keep(t: Translator, count: CountName, rules: Rules) -> str:
    match count:
        case "own-hand":
            return t("Look at your own cards only.")
        case "red-black":
            return t("Start at 0. Add 1 for each red card and take 1 for each black, your own too.")
        case "suits":
            return t("Tally each suit, your own cards too, always in this order: ♥ ♦ ♣ ♠.")
        case "high-low":
            tags, ranks = count_for(count, rules.ranking), rules.ranking.ranks
            by_rank = {card.rank: tags.tag(card) for card in rules.deck.cards}
            low, high = ([rank for rank in ranks if by_rank[rank] == tag] for tag in (1, -1))
            return t(
                "Start at 0. Add 1 for {low} and below, and take 1 for {high} and above, your own"
                " too.",
                low=words.rank_name(t, low[-1]),
                high=words.rank_name(t, high[0]),
            )
        case _:
            assert_never(count)


def how_to_call(t: Translator, count: CountName, rules: Rules) -> str:
    """`PlainRules.calls` in words, for `course_rules`."""
    has_suit = Question.HAVE_SUIT in rules.questions.asked
    match count:
        case "own-hand" if has_suit:
            return t("The simple rule already uses all that they tell.")
        case "own-hand":
            return t("Call the suit that you hold fewest of.")
        case "red-black":
            last = (
                t("If you hold just the two suits of that colour, say that you have the suit.")
                if has_suit
                else t("For the suit, take the one of that colour that you hold fewest of.")
            )
            return t("Above 0, call black. Below 0, call red.") + " " + last
        case "suits" if has_suit:
            return t(
                "Call the colour that has come up least. If you hold two suits, say that you have"
                " the suit when they have come up less than the other two."
            )
        case "suits":
            return t("Call the suit, or the colour, that has come up least.")
        case "high-low":
            indices = [
                t("{count} on {rank}", count=signed(t, index, 0), rank=words.rank_name(t, rank))
                for rank, index in plain_rules(count, rules, full_table(rules)).indices
            ]
            text = t(
                "Call higher if the count is at least {indices}, and lower if it is less.",
                indices=t.all_of(indices),
            )
            return " ".join([*[text] * bool(indices), t("Otherwise play by your own hand.")])
        case _:
            assert_never(count)
