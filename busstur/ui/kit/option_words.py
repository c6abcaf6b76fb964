"""The house rules in words: each option's values, with a name and what the value does."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, assert_never

from busstur.base.i18n import Translator, mark
from busstur.cards import DECKS, Deck
from busstur.rules import NORWEGIAN, PRESETS, LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.options import OptionValue, house_rules
from busstur.rules.questions import USUAL_QUESTIONS, Question
from busstur.rules.table import table_sizes
from busstur.ui.kit import words
from busstur.ui.kit.rule_parts import LABELS, played_options, tie_in_play

DIAMOND = (1, 2, 3, 2, 1)
MERCY_LENGTH = 5


class Value(NamedTuple):
    name: str
    meaning: str = ""


VALUES: dict[str, dict[Any, Value]] = {
    "game": {
        "full": Value(mark("Whole game"), mark("Everyone gets a hand, and then someone rides.")),
        "ride": Value(mark("Bus ride only"), mark("Straight onto the bus, one player a round.")),
        "pub": Value(mark("Pub game"), mark("Round the table until someone gets them all right.")),
        "ladder": Value(mark("Ladder"), mark("Alone, for points: stop in time, or lose it all.")),
    },
    "ace": {"high": Value(mark("Ace is high")), "low": Value(mark("Ace is low"))},
    "order": {
        "by-player": Value(mark("One player at a time"), mark("Each answers all the questions.")),
        "by-question": Value(mark("One question at a time"), mark("Each goes round the table.")),
    },
    "hands-out": {True: Value(mark("Hand out the stake")), False: Value(mark("Hand nothing out"))},
    "ties": {
        "double": Value(mark("Double"), mark("A miss, at twice the stake.")),
        "single": Value(mark("Plain miss"), mark("It costs what any miss costs.")),
        "snap": Value(mark("Snap"), mark("The player and the dealer each take the stake.")),
        "redraw": Value(mark("Draw again"), mark("It is shuffled back for free.")),
        "inclusive": Value(mark("Higher and inside"), mark("Nothing ties.")),
    },
    "pyramid": {
        "none": Value(mark("No pyramid"), mark("From the questions straight to the bus.")),
        "lay": Value(mark("Lay cards"), mark("Lay a card of the turned rank, and hand out.")),
        "bluff": Value(mark("Bluff pyramid"), mark("Claim the turned rank, truly or not.")),
    },
    "driver": {
        "most-penalties": Value(mark("Most penalties"), mark("Own and received count together.")),
        "most-cards": Value(mark("Most cards left"), mark("Counted after the pyramid.")),
        "vote": Value(mark("By vote"), mark("Everyone votes for someone else.")),
    },
    "tie-break": {
        "red-or-black": Value(mark("Call red or black"), mark("Those who miss stay in.")),
        "highest-card": Value(mark("Highest card"), mark("Then the next highest, and then a cut.")),
    },
    "bus": {
        "row": Value(mark("Row bus"), mark("Call a whole row of cards right.")),
        "pyramid": Value(mark("Pyramid bus"), mark("Climb to the top past face cards and aces.")),
        "line": Value(mark("Line bus"), mark("Turn every card. Face cards and aces add more.")),
        "piles": Value(mark("Piles bus"), mark("Call higher or lower on each pile in turn.")),
    },
    "restart": {
        "redeal": Value(mark("Deal anew"), mark("All its cards are shuffled back.")),
        "keep": Value(mark("Keep the row"), mark("Only the missed card is replaced: remember!")),
        "discard": Value(mark("Put aside"), mark("Turned cards stay out, so counting pays.")),
    },
    "stop-from": {
        "jack": Value(mark("Jack and up")),
        "ten": Value(mark("Ten and up"), mark("A ten counts as a jack.")),
    },
    "bus-penalty": {
        "one": Value(mark("One penalty"), mark("Every miss costs the same.")),
        "place": Value(mark("By place"), mark("1 at the first place, 2 at the second, and so on.")),
        "face": Value(mark("By card"), mark("A jack 1, a queen 2, a king 3, an ace 4.")),
    },
}
# Where a value's name does not say which option it belongs to.
_NAMED_IN = {
    "ties": mark("Same rank: {n}"),
    "tie-break": mark("If level: {n}"),
    "stop-from": mark("A climb ends on: {n}"),
    "bus-penalty": mark("A miss costs: {n}"),
}
_NUMBERED = {
    "stakes": mark("Stakes {numbers}"),
    "prizes": mark("Prizes {numbers}"),
    "worths": mark("Rows worth {numbers}"),
}
_PYRAMIDS = {
    "lay": mark("Everyone gets {hand}, and then lays cards on a pyramid of {rows} rows."),
    "bluff": mark("Everyone gets {hand}, and then bluffs through a pyramid of {rows} rows."),
}
_DRIVERS = {
    "most-penalties": mark("Whoever takes the most penalties rides the bus: {ride}."),
    "most-cards": mark("Whoever has the most cards left rides the bus: {ride}."),
    "vote": mark("The table votes on who rides the bus: {ride}."),
}


def game_title(t: Translator, preset: str, game: str, *, is_changed: bool = False) -> str:
    if game != "full":
        return t(VALUES["game"][game].name)
    return t("House rules") if is_changed else words.rule_set_name(t, preset)


def option_phrase(t: Translator, rules: Rules, option: str, value: Any) -> str:
    """A few words for an option's value that can stand alone. One that is off has none."""
    if option in VALUES:
        name = t(VALUES[option][value].name)
        return t(_NAMED_IN[option], n=name.lower()) if option in _NAMED_IN else name
    if option in _NUMBERED:
        return t(_NUMBERED[option], numbers=", ".join(map(str, value)))
    match option:
        case "deck":
            own = rules.deck.is_own
            return t("Your own deck of {n} cards", n=value) if own else _cards(t, value)
        case "questions":
            return _question_list(t, value)
        case "bus-questions":
            return t("On the bus: {questions}", questions=_question_list(t, value))
        case "deal":
            return t("{cards} each", cards=_cards(t, value))
        case "rows":
            return t("{n} rows", n=value)
        case "length" if isinstance(rules.bus, PilesBus):
            return t.plural("{n} pile", "{n} piles", value)
        case "length":
            in_line = isinstance(rules.bus, LineBus)
            return t("Line of {n}", n=value) if in_line else t("Row of {n}", n=value)
        case "bus-rows":
            shapes = {PyramidBus.rows: t("Pyramid bus"), DIAMOND: t("Diamond")}
            return shapes.get(tuple(value)) or t("Rows of {widths}", widths=_dashed(value))
        case "growing" | "drivers":
            is_on = rules.bus.growing if option == "growing" else rules.bus.drivers > 1
            return t(LABELS[option]) if is_on else ""
        case _:
            return str(value)


def unusual_options(rules: Rules) -> dict[str, OptionValue]:
    """The options in play that differ from the rule set's own for this game and bus."""
    usual = dict(_usual_options(rules.preset, rules.game, rules.bus.name))
    if rules.game == "full":
        # The row asks what the table asks, unless the rule set has questions of its own for it.
        if usual.get("bus-questions") == usual["questions"]:
            usual["bus-questions"] = list(map(str, rules.questions.asked or USUAL_QUESTIONS))
        if rules.pyramid:
            usual["worths"] = list(range(1, rules.pyramid.rows + 1))
    usual["ties"] = tie_in_play(rules, PRESETS[rules.preset].questions.ties)
    if rules.deck.is_own:
        del usual["deck"]
    played = played_options(rules)
    unusual = {option: value for option, value in played.items() if value != usual.get(option)}
    if "length" in unusual:
        # The words for a length name the kind of bus.
        unusual.pop("bus", None)
    return unusual


@cache
def _usual_options(preset: str, game: str, bus: str) -> dict[str, OptionValue]:
    return played_options(house_rules(preset, game=game, bus=bus)) | {
        "bus": PRESETS[preset].bus.name
    }


def rules_summary(t: Translator, rules: Rules) -> str:
    """The game, its rule set, and everything that is played otherwise than there."""
    names = [game_title(t, rules.preset, rules.game)]
    if rules.game != "full" and rules.preset != NORWEGIAN.preset:
        names.append(words.rule_set_name(t, rules.preset))
    changed = [option_phrase(t, rules, *each) for each in unusual_options(rules).items()]
    return " · ".join(names + changed)


def table_sentence(t: Translator, rules: Rules) -> str:
    """How this table plays, in a sentence or two. `rules_summary` has the details."""
    said = [_course_of_play(t, rules)]
    if rules.bus.drivers > 1 and not rules.shuffles_each_turn:
        said.append(t("Two drivers take turns, each with a row to clear."))
    if rules.deck != DECKS[52]:
        said.append(_deck_sentence(t, rules.deck))
    return " ".join(said)


def _deck_sentence(t: Translator, deck: Deck) -> str:
    cards = _cards(t, len(deck))
    if deck.is_own:
        return t("The deck has {cards}.", cards=cards)
    out = [rank for rank in DECKS[52].ranks if rank not in deck.ranks]
    return t(
        "The deck has {cards}: every card from {first} to {last} is taken out.",
        cards=cards,
        first=out[0],
        last=out[-1],
    )


def room_sentence(t: Translator, rules: Rules) -> str:
    most = table_sizes(rules)[-1]
    return t.plural(
        "These rules have room for {n} player.", "These rules have room for {n} players.", most
    )


def _course_of_play(t: Translator, rules: Rules) -> str:
    questions, pyramid = rules.questions, rules.pyramid
    asked = t.plural("{n} question", "{n} questions", len(questions.asked))
    match rules.game:
        case "full":
            hand = asked if questions.asked else _cards(t, questions.deal)
            opening = _PYRAMIDS[pyramid.kind] if pyramid else mark("Everyone gets {hand}.")
            first = t(opening, hand=hand, rows=pyramid and pyramid.rows)
            return f"{first} {t(_DRIVERS[rules.driver.pick], ride=_ride(t, rules))}"
        case "ride":
            return t("You go straight onto the bus: {ride}.", ride=_ride(t, rules))
        case "pub":
            return t(
                "You take turns at {questions} on a fresh shuffle, until someone has no miss.",
                questions=asked,
            )
        case "ladder":
            return t(
                "You play alone, for points, on a ladder of {questions}. Stop after a right call "
                "and keep its prize ({prizes}), or go on: a miss leaves nothing.",
                questions=asked,
                prizes=t.any_of(map(str, rules.prizes)),
            )
        case _:
            assert_never(rules.game)


def _ride(t: Translator, rules: Rules) -> str:
    match bus := rules.bus:
        case RowBus():
            calls = t.plural("{n} question", "{n} questions", bus.length)
            if bus.length > 1 and len(set(bus.questions)) == 1:
                question = words.question_text(t, bus.questions[0])
                calls = t("“{question}” {n} times", question=question, n=bus.length)
            if bus.growing:
                return t("{calls} in a row, and one more after every miss", calls=calls)
            return t("{calls} in a row without a miss", calls=calls)
        case PyramidBus():
            shape = t("rows of {widths} cards", widths=_dashed(bus.rows))
            if bus.rows in (DIAMOND, PyramidBus.rows):
                shape = t("a diamond") if bus.rows == DIAMOND else t("a pyramid")
            if bus.stop_from == "ten":
                return t("{shape} to climb without a ten, a face card or an ace", shape=shape)
            return t("{shape} to climb without a face card or an ace", shape=shape)
        case LineBus():
            return t(
                "a line of {cards} to turn, where face cards and aces add more",
                cards=_cards(t, bus.length),
            )
        case PilesBus():
            piles = t.plural("{n} pile", "{n} piles", bus.length)
            return t("higher or lower on {piles} without a miss", piles=piles)
        case _:
            assert_never(bus)


def _cards(t: Translator, count: int) -> str:
    return t.plural("{n} card", "{n} cards", count)


def _dashed(numbers: Iterable[int]) -> str:
    return "-".join(map(str, numbers))


def _question_list(t: Translator, questions: list[str]) -> str:
    if tuple(questions) == USUAL_QUESTIONS:
        return t("The four questions")
    by_id = {str(question): question for question in Question}
    return " ".join(words.question_text(t, by_id[each]) for each in questions) or t("No questions")
