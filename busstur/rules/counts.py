"""Running counts: each card has a tag, and the player keeps the sum of the tags."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from operator import index
from typing import Any, Literal, get_args

from busstur.base.errors import InputError, excerpt, one_of, users_lines
from busstur.base.i18n import mark
from busstur.cards import DECK, SUITS, Card, read_cards
from busstur.rules.questions import Ranking

CountName = Literal["own-hand", "red-black", "high-low", "suits"]
COUNT_NAMES: tuple[CountName, ...] = get_args(CountName)
Tag = int | tuple[int, ...]
MOST_TALLIES = len(DECK)


class Count:
    """A running count, where `tag(card)` gives a whole number or a tuple of them.

    As a strategy, it knows its own hand, how many other cards are out and the sum of their tags.

    >>> hearts = Count(lambda card: 1 if card.suit == "hearts" else 0)
    >>> hearts.total("Qh 7s 2h")
    2
    """

    def __init__(self, tag: Callable[[Card], object]) -> None:
        # The function is asked once, so a count stays the same whatever happens to it later.
        self._tags: dict[Card, Tag] = {}
        # A table of tags for a short deck lacks the other cards. That is no fault until one is met.
        self._faults: dict[Card, InputError] = {}
        if not callable(tag):
            raise InputError(
                "A count needs a function that gives a card's tag, not {given}.",
                given=excerpt(repr(tag)),
            )
        for card in DECK:
            try:
                given = tag(card)
            except Exception as error:
                self._faults[card] = _failure(card, error)
                continue
            if given is None:
                self._faults[card] = _no_tag(card, given)
            else:
                self._tags[card] = _read_tag(card, given)
        if not self._tags:
            raise self._faults[DECK[0]]
        self._check_lengths()
        # Numbers alone, whose hash still holds when a pickled count is opened.
        self._hash = hash(tuple(self._tags.values()))

    def tag(self, card: Card) -> Tag:
        if card in self._faults:
            raise self._faults[card].with_traceback(None)
        return self._tags[card]

    def tallies(self, card: Card) -> tuple[int, ...]:
        """The card's tag, with a lone number as a tuple of one."""
        tag = self.tag(card)
        return (tag,) if isinstance(tag, int) else tag

    def total(self, cards: str | Iterable[Card]) -> Tag:
        """The sum of these cards' tags."""
        tags = [*map(self.tallies, read_cards(cards) if isinstance(cards, str) else cards)]
        some = next(iter(self._tags.values()))
        if isinstance(some, int):
            return sum(tag[0] for tag in tags)
        return tuple(sum(tag[place] for tag in tags) for place in range(len(some)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Count) and self._tags == other._tags

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        tags = sorted(set(self._tags.values()), key=lambda tag: (isinstance(tag, int), tag))
        return f"<Count with the tags {excerpt(', '.join(map(str, tags)))}>"

    def _check_lengths(self) -> None:
        first = next(iter(self._tags))
        for card in self._tags:
            if len(self.tallies(card)) != len(self.tallies(first)):
                raise InputError(
                    "Every tag needs as many numbers: {card} has {tag}, but {other} has {its}.",
                    card=repr(first),
                    tag=excerpt(self._tags[first]),
                    other=repr(card),
                    its=excerpt(self._tags[card]),
                )


@lru_cache(maxsize=64)
def count_for(count: str | Count, ranking: Ranking) -> Count:
    """The count of this name, for a deck and an ace rule. A `Count` is handed back."""
    if isinstance(count, Count):
        return count
    ranks = [*map(ranking.height, ranking.ranks)]

    def high_low(card: Card) -> int:
        # With an even number of ranks, the middle lies between two.
        height = ranking.height(card.rank)
        lean = sum(rank > height for rank in ranks) - sum(rank < height for rank in ranks)
        return (lean > 0) - (lean < 0)

    tags: dict[CountName, Callable[[Card], Tag]] = {
        "own-hand": lambda _: (),
        "red-black": lambda card: 1 if card.colour == "red" else -1,
        "high-low": high_low,
        "suits": lambda card: tuple(int(card.suit == suit) for suit in SUITS),
    }
    return Count(tags[one_of(count, COUNT_NAMES, "count")])


def _read_tag(card: Card, given: object) -> Tag:
    # NumPy's numbers and arrays become Python's.
    plain = given.tolist() if hasattr(given, "tolist") else given
    with suppress(TypeError):
        if not isinstance(plain, tuple | list):
            return _whole(plain)
        if len(plain) <= MOST_TALLIES:
            return tuple(map(_whole, plain))
    raise _no_tag(card, given)


def _whole(number: Any) -> int:
    plain = number.item() if hasattr(number, "item") else number
    # `np.sign` of an effect is a float.
    return int(plain) if isinstance(plain, float) and plain.is_integer() else index(plain)


def _no_tag(card: Card, given: object) -> InputError:
    return InputError(
        mark("The tag of {card} is {given}. It must be a whole number, or a tuple of up to {n}."),
        card=repr(card),
        given=excerpt(repr(given)),
        n=MOST_TALLIES,
    )


def _failure(card: Card, error: Exception) -> InputError:
    return InputError(
        mark("Asked for the tag of {card}, your count failed with {error}{lines}"),
        card=repr(card),
        error=f"{type(error).__name__}: {excerpt(error, 200)}",
        lines="".join(f"\n{line}" for line in users_lines(error)),
    )
