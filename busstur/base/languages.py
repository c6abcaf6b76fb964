"""The list of languages. All else that differs between them is in the catalogues in `locale/`."""

from typing import NamedTuple


class TypedWords(NamedTuple):
    """What people type in one language. Every language's words are understood in all of them."""

    # In the deck's order, with a slash between spellings. If empty, those of the fallback.
    ranks: str = ""
    suits: str = ""
    # The rest are regular expressions in small letters.
    between_cards: str = ""
    yes: str = ""
    no: str = ""
    about: str = ""
    # Skipped before a number.
    filler: str = ""
    # These change the number before them, and so cannot be its unit.
    not_a_unit: str = ""
    equals: str = ""
    one: str = ""
    out_of: str = ""
    over: str = ""
    percent: str = ""
    to_the_power: str = ""
    squared: str = ""
    root_of: str = ""
    choose: str = ""


class Conventions(NamedTuple):
    name: str
    # Babel's name for the language. It formats numbers and lists.
    locale: str
    # The language that says what this one's catalogues lack.
    fallback: str = "en"
    # Browser tags that also choose this language, unless they are in the list themselves.
    other_tags: tuple[str, ...] = ()
    decimal_mark: str = ","
    percent_sign: str = "\N{NO-BREAK SPACE}%"
    # What is printed in the corners of the jack, queen, king and ace.
    corners: tuple[str, ...] = ("J", "Q", "K", "A")
    # Whether “5 over 2” is the binomial coefficient, and not a fraction.
    over_is_choose: bool = False
    typed: TypedWords = TypedWords()


CONVENTIONS = {
    "nb": Conventions(
        "Norsk",
        "nb",
        other_tags=("no", "nn"),
        over_is_choose=True,
        typed=TypedWords(
            ranks="to/toer/toeren tre/treer/treeren fire/firer/fireren fem/femmer/femmeren "
            "seks/sekser/sekseren sju/syv/sjuer/syver/sjueren/syveren åtte/åtter/åtteren "
            "ni/nier/nieren ti/tier/tieren kn/knekt/knekten "
            "d/dame/dama/damen/dronning/dronninga/dronningen konge/kongen e/ess/esset",
            suits="h/hj/hjerte/hjerter r/ru/ruter k/kl/kløver s/sp/spar",
            between_cards="og|av|i",
            yes="ja",
            no="nei",
            about="ca|cirka|omtrent|omkring|rundt",
            filler="de|kr|nok",
            not_a_unit=r"(?:tusen|dus+in|promille|mille)\w*|mill|mrd|halv[aet]?|\w+del(?:e?[rn])?"
            "|øre|fakultet|eller|ikke|under|tap",
            equals="er",
            one="[eé]n|ett",
            out_of="ut ?av|av|på|i",
            percent="pro[cs]ent(?:poeng)?|pst",
            to_the_power="opphøyd i",
            squared="i (?:andre|annen)",
            root_of="(?:kvadrat)?rot[ae]n av",
            choose="velg",
        ),
    ),
    "sv": Conventions(
        "Svenska",
        "sv",
        corners=("Kn", "D", "K", "E"),
        over_is_choose=True,
        typed=TypedWords(
            ranks="två/tvåa/tvåan tre/trea/trean fyra/fyran fem/femma/femman sex/sexa/sexan "
            "sju/sjua/sjuan åtta/åttan nio/nia/nian tio/tia/tian kn/knekt/knekten "
            "d/dam/damen/drottning/drottningen kung/kungen e/ess/esset/äss/ässet",
            suits="h/hj/hjärter r/ru/ruter k/kl/klöver s/sp/spader",
            between_cards="och",
            no="nej",
            about="ungefär|runt",
            filler="sek",
            not_a_unit=r"\w+delar|öre|inte|förlust",
            equals="är",
            over="över",
            percent="pro[cs]ent(?:enheter)?",
            to_the_power="upphöjt till",
            squared="i (?:andra|kvadrat)",
            root_of="(?:kvadrat)?rot[ae]n ur",
            choose="välj",
        ),
    ),
    "en": Conventions(
        "English",
        "en_GB",
        decimal_mark=".",
        percent_sign="%",
        typed=TypedWords(
            ranks="two/deuce three four five six seven eight nine ten jack/knave queen king ace",
            suits="h/heart/hearts d/diamond/diamonds c/club/clubs s/spade/spades",
            between_cards="the|of|and",
            yes="yes|true|on",
            no="no|false|off",
            about="about|approx|around|roughly",
            filler="the|every",
            not_a_unit=r"(?:hundr|thousand|[mb]il+[ij][oa]|dozen)\w*|mn|hal(?:f|ves)"
            r"|(?:third|quarter|fourth|\w*(?:fif|six|en|eigh|nin|twelf)th)s?"
            "|cents?|pi|cubed|factorial|or|not|plus+|minus|below|loss",
            equals="is",
            one="one",
            out_of="out of|of|in",
            over="over",
            percent="per ?cent(?:age points?)?|pct",
            to_the_power="to the power of",
            squared="squared",
            root_of="(?:the )?(?:square )?root of",
            choose="choose",
        ),
    ),
}


def fallbacks(language: str) -> list[str]:
    """The language, then the one that it falls back on, and so on to English."""
    if language == "en":
        return [language]
    return [language, *fallbacks(CONVENTIONS[language].fallback)]


def _in_any_language(spellings: tuple[str, ...]) -> str:
    # The spaces are escaped, so that they also count in a verbose expression.
    return "(?:{})".format("|".join(filter(None, spellings)).replace(" ", r"\ "))


# For each word, an expression that matches it in any language.
ANY = TypedWords(
    *map(_in_any_language, zip(*(each.typed for each in CONVENTIONS.values()), strict=True))
)
