"""The list of languages. All else that differs between them is in the catalogues in `locale/`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

_Meaning = TypeVar("_Meaning")


class TypedWords(NamedTuple):
    """What people type in one language. Every language's words are understood in all of them."""

    # In the deck's order, with a slash between spellings. If empty, those of the fallback.
    ranks: str = ""
    suits: str = ""
    # Written the same way, but added to those of every other language. The first three questions:
    questions: str = ""
    # A spreadsheet's group, strategy, trials and right; and guess, basic, counting and optimal.
    headings: str = ""
    strategies: str = ""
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
    # The larger numbers in words, which are refused.
    several: str = ""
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
        "Bokmål",
        "nb",
        other_tags=("no",),
        over_is_choose=True,
        typed=TypedWords(
            ranks="to/toer/toeren tre/treer/treeren fire/firer/fireren fem/femmer/femmeren "
            "seks/sekser/sekseren sju/syv/sjuer/syver/sjueren/syveren åtte/åtter/åtteren "
            "ni/nier/nieren ti/tier/tieren kn/knekt/knekten "
            "d/dame/dama/damen/dronning/dronninga/dronningen konge/kongen e/ess/esset",
            suits="h/hj/hjerte/hjerter r/ru/ruter k/kl/kløver s/sp/spar",
            questions="rødt-svart over-under innenfor-utenfor",
            headings="gruppe/grupper strategi forsøk/forsøk-per-strategi riktig/riktige/rett/rette",
            strategies="gjetting/gjette/gjett tommelfingerregel telling/telle/korttelling "
            "planlegging",
            between_cards="og|av|i",
            yes="ja",
            no="nei",
            about="ca|cirka|omtrent|omkring|rundt",
            filler="de|kr|nok",
            not_a_unit=r"(?:tusen|dus+in|promille|mille)\w*|mill|mrd|halv[aet]?|\w+del(?:e?[rn])?"
            "|øre|fakultet|eller|ikke|under|tap",
            equals="er",
            one="[eé]n|ett",
            several=r"to|tre|fire|fem|seks|sju|syv|åtte|ni|ti|elleve|tolv|\w+ten|tjue\w*"
            r"|(?:tret|før|fem)ti\w*",
            out_of="ut ?av|av|på|i",
            percent="pro[cs]ent(?:poeng)?|pst",
            to_the_power="opphøyd i",
            squared="i (?:andre|annen)",
            root_of="(?:kvadrat)?rot[ae]n av",
            choose="velg",
        ),
    ),
    "nn": Conventions(
        "Nynorsk",
        "nn",
        fallback="nb",
        over_is_choose=True,
        typed=TypedWords(
            ranks="to/toar/toaren tre/trear/trearen fire/firar/firaren fem/femmar/femmaren "
            "seks/seksar/seksaren sju/sjuar/sjuaren åtte/åttar/åttaren ni/niar/niaren "
            "ti/tiar/tiaren kn/knekt/knekten d/dame/dama/dronning/dronninga konge/kongen "
            "e/ess/esset",
            suits="h/hj/hjarte/hjarter r/ru/ruter k/kl/kløver s/sp/spar",
            questions="raudt-svart over-under innanfor-utanfor",
            strategies="gjetting tommelfingerregel teljing/telje/kortteljing planlegging",
            about="om lag|kring",
            filler="om|lag",
            not_a_unit=r"\w+delane|ikkje",
            one="ein|ei|eitt",
            to_the_power="opphøg[dt] i",
            squared="i annan",
            choose="vel",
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
            questions="rött-svart högre-lägre in-ut",
            headings="grupp strategi försök/försök-per-strategi rätt/rätta",
            strategies="gissning/gissa tumregel räkning/räkna/korträkning planering",
            between_cards="och",
            no="nej",
            about="ungefär|runt",
            filler="sek",
            not_a_unit=r"\w+delar|öre|inte|förlust",
            equals="är",
            several=r"två|fyra|sex|åtta|nio|tio|elva|\w+ton|tjugo\w*|fyrtio\w*",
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
            questions="color/red-black higher-lower inside-outside",
            headings="group/groups strategy trials/trials-of-each right/correct",
            strategies="guess/guessing basic/simple-rule counting/count optimal/looking-ahead",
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
            several=r"two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty",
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


def by_spelling(lists: Iterable[str], meanings: Sequence[_Meaning]) -> dict[str, _Meaning]:
    """What each word means, in lists that have the meanings' spellings in the same order."""
    return {
        word: meaning
        for spellings in filter(None, lists)
        for meaning, group in zip(meanings, spellings.split(), strict=True)
        for word in group.split("/")
    }


def _in_any_language(spellings: tuple[str, ...]) -> str:
    # The spaces are escaped, so that they also count in a verbose expression.
    return "(?:{})".format("|".join(filter(None, spellings)).replace(" ", r"\ "))


TYPED = [each.typed for each in CONVENTIONS.values()]
# For each word, an expression that matches it in any language.
ANY = TypedWords(*map(_in_any_language, zip(*TYPED, strict=True)))
