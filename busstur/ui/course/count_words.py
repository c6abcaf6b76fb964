"""What the counting trainer says: its levels, its counts and its verdicts."""

from busstur.base.i18n import Translator, mark
from busstur.cards.deck import SUIT_SIGNS, SUITS, card_set
from busstur.rules import Rules
from busstur.rules.questions import Call, winning_cards
from busstur.training.count_record import CountLevel
from busstur.training.count_round import CallVerdict, CountRound, CountVerdict, ShownCard
from busstur.training.count_slips import CountSlip, Sums
from busstur.training.course_rules import course_rules
from busstur.ui.kit import words
from busstur.ui.kit.counts import how_to_call, how_to_keep
from busstur.ui.kit.felt import count_explained
from busstur.ui.kit.panels import signed

# Each level's name, and how a person keeps its count.
_LEVELS: dict[CountLevel, tuple[str, ...]] = {
    "red-black": (
        mark("One number"),
        mark("Say only the new sum to yourself: “one, two, one, zero”."),
    ),
    "suits": (
        mark("Four suits"),
        mark("Say all four after every card, like a phone number: “two, one, zero, three”."),
    ),
    "keep": (
        mark("A row from memory"),
        mark("On this bus only the card that you miss is replaced. The others stay, face down."),
        mark("Chant the calls that have won, from the start: “red, lower, outside”."),
        mark("Add a word for each new card that you get past. Forget the one that you missed."),
    ),
    "discard": (
        mark("A whole deck on the bus"),
        mark("On this bus the turned cards are put aside, so the deck runs down."),
        mark("Keep the four tallies, ♥ ♦ ♣ ♠, through every attempt. Call what has come up least."),
        mark("A friend makes most of the calls, and hands over to you without warning."),
    ),
}
_SLIPS: dict[CountSlip, str] = {
    "left-out": mark("Did you skip the marked card, the {card}? That gives your answer."),
    "twice": mark("Did you count the marked card, the {card}, twice? That gives your answer."),
    "mistaken": mark("Did you misread the marked card, the {card}? That gives your answer."),
}


def level_name(t: Translator, level: CountLevel) -> str:
    return t(_LEVELS[level][0])


def level_method(t: Translator, level: CountLevel, rules: Rules) -> list[str]:
    lines, played = [t(line) for line in _LEVELS[level][1:]], course_rules(rules)
    if level == "red-black" or level == "suits":
        return [how_to_keep(t, level, played), *lines, how_to_call(t, level, played)]
    return lines


def pace_text(t: Translator, milliseconds: float) -> str:
    return t("{n} s a card", n=t.number(milliseconds / 1000, 2 if milliseconds < 1000 else 1))


def sums_text(t: Translator, sums: Sums, *, spoken: bool = False) -> str:
    """One number with its sign, or each suit's tally."""
    if len(sums) == 1:
        return signed(t, sums[0], 0)
    tallies = zip(SUITS, sums, strict=True)
    if spoken:
        return ", ".join(f"{words.call_name(t, suit)} {n}" for suit, n in tallies)
    return "\N{NO-BREAK SPACE}".join(f"{SUIT_SIGNS[suit]}{n}" for suit, n in tallies)


def turn_text(t: Translator, played: CountRound, turn: int, place: int) -> str:
    if played.is_ride:
        return t("Attempt {n}, card {place}", n=turn, place=place + 1)
    return t("Hand {n} of {total}", n=turn, total=played.hands)


def own_card_text(t: Translator, shown: ShownCard) -> str:
    """What came of the player's call."""
    assert shown.call
    call = words.call_name(t, shown.call)
    if shown.outcome == "win":
        return t("{call} wins.", call=call)
    return t("{call} misses.", call=call)


def verdict_text(
    t: Translator, verdict: CountVerdict | CallVerdict, *, spoken: bool = False
) -> tuple[str, str]:
    """The headline, and the reason if the answer was wrong."""
    if isinstance(verdict, CountVerdict):
        truth = t("The count is {count}.", count=sums_text(t, verdict.truth, spoken=spoken))
        if verdict.is_right:
            return t("Right count"), ""
        return truth, t("You said {count}.", count=sums_text(t, verdict.said, spoken=spoken))
    known = verdict.known
    if verdict.is_right:
        if verdict.call in known.best:
            return t("Well recalled") if verdict.recalled else t("Right call"), ""
        return t("Close enough"), ""
    best = words.best_calls(t, known.best)
    if verdict.recalled:
        return best, t(
            "You have seen this card: {card}.", card=words.card_name(t, verdict.recalled)
        )
    ahead, own = (
        words.count_of(t, verdict.odds[call]) if _is_exact(verdict) else t.percent(known.win[call])
        for call in _compared(verdict)
    )
    call = words.call_name(t, verdict.call)
    chances = t("That wins {best}, and {call} wins {own}.", best=ahead, call=call, own=own)
    if not verdict.sums:
        return best, chances
    count = t("The count is {count}.", count=sums_text(t, verdict.sums, spoken=spoken))
    return best, f"{chances} {count}"


def _compared(verdict: CallVerdict) -> tuple[Call, Call]:
    return verdict.known.best[0], verdict.call


def _is_exact(verdict: CallVerdict) -> bool:
    """Whether the count knows just how many cards win, for the best call and for the player's."""
    return all(verdict.known.win[call] == verdict.odds[call].win for call in _compared(verdict))


def call_reason(t: Translator, level: CountLevel, verdict: CallVerdict) -> str:
    """How to find the best call, from no more than the level asks the player to keep."""
    odds, calls = verdict.odds, _compared(verdict)
    if level == "keep":
        return count_explained(t, odds, calls)
    if not odds.question.can_tie:
        return how_to_call(t, "suits" if level == "discard" else level, odds.rules)
    winners, own = winning_cards(odds.question, odds.hand, odds.rules.ranking), card_set(odds.hand)
    counts = (f"{words.call_name(t, call)} {(winners[call] & ~own).bit_count()}" for call in calls)
    return t(
        "This count says little about ranks. Cards that win, if only your own are out: {counts}.",
        counts=t.all_of(counts),
    )


def slip_text(t: Translator, verdict: CountVerdict) -> str:
    """What can be told of where a wrong count went astray."""
    match [each for each in verdict.cards if each.slip]:
        case []:
            return t(
                "No single slip gives your answer. Follow the count, and see where you lost it."
            )
        case [(card, _, slip)] if slip:
            return t(_SLIPS[slip], card=words.card_name(t, card))
        case suspects if len(suspects) == len(verdict.cards):
            return t(
                "One card too few or too many gives your answer. Follow the count, and see which."
            )
        case _:
            return t("One slip, at any of the marked cards, would give your answer.")
