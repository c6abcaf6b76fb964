"""Reading typed cards: `Qh`, `♥7`, `queen of hearts`, `spardama`, `hjärter kn`, `AhKd`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from busstur.base.errors import CardError, excerpt, speaking, translator_for
from busstur.base.i18n import Language
from busstur.base.languages import ANY, CONVENTIONS, by_spelling, fallbacks
from busstur.cards.deck import BIT, RANKS, SUITS, Card, Cards, Deck, Suit

# Cards as a user may give them.
TypedCards = str | Card | Iterable[str | Card]

MAX_LETTERS = 5000


class _Words(NamedTuple):
    ranks: dict[str, int]
    suits: dict[str, Suit]

    def card(self, first: str, second: str) -> Card | None:
        for rank, suit in (first, second), (second, first):
            if rank in self.ranks and suit in self.suits:
                return Card(self.ranks[rank], self.suits[suit])
        return None


def _plain(text: str) -> str:
    """The word in lower case and without accents, so `kløver`, `KLÖVER` and `klover` match."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ø", "o")
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def _words(language: Language) -> _Words:
    """A language's spellings, on top of the signs that are printed on cards everywhere."""
    typed = [CONVENTIONS[each].typed for each in fallbacks(language)]
    rank_lists = (
        "2 3 4 5 6 7 8 9 10/t j q k a",
        next(_plain(own.ranks) for own in typed if own.ranks),
    )
    suit_lists = "♥/♡/❤ ♦/♢ ♣/♧ ♠/♤", next(_plain(own.suits) for own in typed if own.suits)
    return _Words(by_spelling(rank_lists, RANKS), by_spelling(suit_lists, SUITS))


# Where languages clash and the reader's own is neither, the first of these wins.
_WORDS = {language: _words(language) for language in ("en", *CONVENTIONS)}
_BETWEEN_CARDS = re.compile(f"{_plain(ANY.between_cards)}?")
_ANY = _Words(
    {word: rank for words in reversed(_WORDS.values()) for word, rank in words.ranks.items()},
    {word: suit for words in reversed(_WORDS.values()) for word, suit in words.suits.items()},
)
_LONGEST = 2 * max(map(len, [*_ANY.ranks, *_ANY.suits]))


class _Typed(NamedTuple):
    """One card's worth of text, with each way to cut it into two words."""

    text: str
    halves: list[tuple[str, str]]

    def read(self, words: _Words) -> Card | None:
        return next(filter(None, (words.card(*pair) for pair in self.halves)), None)


def _one_word(word: str) -> _Typed:
    plain = _plain(word)
    cuts = range(1, min(len(plain), _LONGEST))
    return _Typed(word, [(plain[:cut], plain[cut:]) for cut in cuts])


@cache
def _spellings(language: Language) -> set[str]:
    pairs = product(_WORDS[language].ranks, _WORDS[language].suits)
    return {spelling for rank, suit in pairs for spelling in (rank + suit, suit + rank)}


def _run_together(word: str, language: Language) -> tuple[str, ...]:
    """The cards of a word such as `AhKd`, which must all be in one language."""
    plain = _plain(word)
    if plain in _ANY.ranks or plain in _ANY.suits or _one_word(word).read(_ANY):
        return ()
    for each in language, *_WORDS:
        # By how many letters are used, the two ways to cut them into the fewest cards.
        ways: dict[int, list[tuple[str, ...]]] = {0: [()]}
        for start in range(len(plain)):
            before = ways.pop(start, [])
            for end in range(start + 1, min(start + _LONGEST, len(plain)) + 1) if before else ():
                if plain[start:end] in _spellings(each):
                    longer = [(*way, plain[start:end]) for way in before]
                    ways[end] = sorted([*ways.get(end, []), *longer], key=len)[:2]
        match ways.get(len(plain)):
            case [one, other] if len(one) == len(other):
                raise CardError(
                    "“{typed}” can be “{one}” or “{other}”. Put spaces between the cards.",
                    typed=excerpt(word),
                    one=excerpt(" ".join(one)),
                    other=excerpt(" ".join(other)),
                )
            case [fewest, *_]:
                return fewest
    return ()


def _split(text: str, language: Language) -> Iterator[_Typed]:
    for part in re.split(r"[,;\n]", text):
        words = [
            word
            for word in re.split(r"[\s.+/&\-\[\]()'\"]+", part)
            if not _BETWEEN_CARDS.fullmatch(_plain(word))
        ]
        while words:
            word = words.pop(0)
            plain = _plain(word)
            if words and (plain in _ANY.ranks or plain in _ANY.suits):
                partner = words.pop(0)
                yield _Typed(f"{word} {partner}", [(plain, _plain(partner))])
            else:
                yield from map(_one_word, _run_together(word, language) or [word])


def _read(text: str, language: Language) -> Iterator[Card]:
    if len(text) > MAX_LETTERS:
        raise CardError("Too long for a list of cards: the limit is {n} letters.", n=MAX_LETTERS)
    typed = list(_split(text, language))
    own = _WORDS[language]
    mixed = not all(item.read(own) for item in typed)
    for item in typed:
        card = item.read(own) or item.read(_ANY)
        if card is None:
            raise CardError(
                "“{typed}” is not a card. Type a rank and a suit, such as 7h or queen of spades.",
                typed=excerpt(item.text),
            )
        # Among cards in another language, a clash such as KD could be meant either way.
        rivals = {item.read(words) for words in _WORDS.values()} - {card, None} if mixed else set()
        if rivals and all(other.read(_ANY) for other in typed):
            raise CardError(
                "“{typed}” can be {one} or {other}, as the cards are typed in two languages. "
                "Spell it out.",
                typed=item.text,
                one=card,
                other=rivals.pop(),
            )
        yield card


def read_cards(cards: TypedCards, lang: str = "en") -> Cards:
    """Read cards, in order. Letters that clash between languages are read in `lang`.

    >>> read_cards("Qh, 10s, ruter dame")
    Q♥ 10♠ Q♦
    >>> read_cards("KD"), read_cards("KD", lang="nb")
    (K♦, Q♣)
    """
    # A strategy may pass its hand on to `call_odds` hundreds of thousands of times.
    if type(cards) is Cards and lang in _WORDS and len(BIT.keys() & cards) == len(cards):
        return cards
    language = translator_for(lang).language
    found: list[Card] = []
    with speaking(language):
        for item in [cards] if isinstance(cards, str | Card) else cards:
            if isinstance(item, Card) and item not in BIT:
                raise CardError("The deck has no card {card}.", card=excerpt(tuple(item)))
            found += [item] if isinstance(item, Card) else _read(str(item), language)
            refuse_repeats(found)
    return Cards(found)


def read_card(card: str | Card, lang: str = "en") -> Card:
    """Read exactly one card.

    >>> read_card("queen of hearts")
    Q♥
    """
    found = read_cards(card, lang)
    if len(found) != 1:
        with speaking(lang):
            raise CardError("Give one card, not {n}.", n=len(found))
    return found[0]


def refuse_missing(cards: Iterable[Card], deck: Deck) -> None:
    for card in cards:
        if card not in deck:
            raise CardError("The deck of {n} cards has no {card}.", n=len(deck), card=card)


def refuse_more_than(limit: int, cards: Cards) -> None:
    if len(cards) > limit:
        raise CardError("Too many cards: {n}, and the limit is {limit}.", n=len(cards), limit=limit)


def refuse_repeats(cards: Iterable[Card]) -> None:
    met: set[Card] = set()
    for card in cards:
        if card in met:
            raise CardError("{card} is given twice, but the deck has only one.", card=card)
        met.add(card)
