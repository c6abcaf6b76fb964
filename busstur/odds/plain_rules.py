"""The few plain rules that turn a named count into calls, and what they keep of its worth.

A rule reads the count with the player's own cards included, as a person keeps it. Wherever a
count has no rule, its player looks at their own hand alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, perm, prod

from busstur.cards import ACE, SUITS, Card, Suit, card_set, cards_in
from busstur.odds.questions import question_odds, splits
from busstur.rules import Rules
from busstur.rules.counts import CountName, count_for
from busstur.rules.questions import Call, Question, Ranking, representative, winning_cards
from busstur.rules.strategies import Tabulated, likeliest_calls
from busstur.rules.tag_piles import tag_piles

# A rank gets an index number only if that gives so much of what all the ranks' numbers would.
_WORTH_LEARNING = Fraction(1, 50)

Tallies = tuple[int, ...]


@dataclass(frozen=True)
class PlainRules:
    count: CountName
    ranking: Ranking
    # For `high-low`: ranks, each with the least count at which to call higher on it.
    indices: tuple[tuple[int, int], ...] = ()

    def reads_count(self, question: Question) -> bool:
        if self.count == "high-low":
            return question == Question.HIGHER_LOWER
        return self.count != "own-hand" and not question.can_tie

    def calls(self, question: Question, hand: Sequence[Card], count: Tallies) -> Sequence[Call]:
        """The calls that the rules leave, to be picked among at random."""
        alone = likeliest_calls(question, hand, ~card_set(hand), self.ranking)
        if not self.reads_count(question):
            return alone
        if self.count == "high-low":
            index = dict(self.indices).get(hand[-1].rank)
            return alone if index is None else ["higher" if count[0] >= index else "lower"]
        seen = dict(zip(SUITS, count, strict=True)) if self.count == "suits" else {}
        red = sum(n * _sign(suit) for suit, n in seen.items()) if seen else count[0]
        if question == Question.COLOUR:
            return _least({"red": red, "black": -red})
        if question == Question.HAVE_SUIT:
            held = {card.suit for card in hand[-question.compares :]}
            if seen:
                ahead = sum(n if suit in held else -n for suit, n in seen.items())
            else:
                ahead = red * sum(map(_sign, held))
            return _least({"yes": ahead, "no": -ahead}) if len(held) == 2 and ahead else alone
        if seen:
            return _least({suit: seen[suit] for suit in SUITS})
        own = Counter(card.suit for card in hand)
        return _least({suit: own[suit] for suit in SUITS if red * _sign(suit) <= 0})


@lru_cache(maxsize=64)
def plain_rules(count: CountName, rules: Rules, players: int) -> PlainRules:
    """A count's rules. The index numbers are those that win most, over all seats of the table."""
    question, ranking = Question.HIGHER_LOWER, rules.ranking
    if count != "high-low" or question not in rules.questions.asked:
        return PlainRules(count, ranking)
    place = rules.questions.asked.index(question)
    # By rank and count, how much more often higher wins than lower.
    leads: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    for seat in range(players):
        others = rules.cards_before(seat, place, players) - place
        deals = _deals(ranking, question.compares, others)
        for hand, total, wins in _positions(count, question, question.compares, others, ranking):
            leads[hand[0].rank][total[0]] += (wins["higher"] - wins["lower"]) / deals
    best = {rank: _best_index(leads[rank]) for rank in ranking.ranks}
    least = _WORTH_LEARNING * sum(gain for gain, _ in best.values())
    indices = tuple((rank, index) for rank, (gain, index) in best.items() if gain > least)
    return PlainRules(count, ranking, indices)


def plain_share(plain: PlainRules, rules: Rules, seat: int, players: int) -> Fraction | None:
    """The rules' exact share at a seat, counted from 1, as `count_share` has it for a count.

    `rules` ask their questions in the usual order. It is None where ties are redrawn, or where
    `counting` gains nothing.
    """
    if rules.questions.ties == "redraw":
        return None

    def solved(strategy: Tabulated, place: int) -> Fraction:
        odds = question_odds(place, seat, players, strategy, rules)
        assert odds
        return odds.win

    own = whole = Fraction(0)
    for place, question in enumerate(rules.questions.asked):
        others = rules.cards_before(seat - 1, place, players) - place
        basic, stake = solved("basic", place), rules.questions.stakes[place]
        best = solved("counting", place)
        # On a colour or a suit, the least of four tallies is the very call that `counting` makes.
        is_best = plain.count == "suits" and not question.compares
        chance = best if is_best else plain_chance(plain, question, place, others)
        # No call changes the chance of a tie, so a gain is in right calls alone.
        own, whole = own + stake * (chance - basic), whole + stake * (best - basic)
    return own / whole if whole else None


@lru_cache(maxsize=256)
def plain_chance(plain: PlainRules, question: Question, held: int, others: int) -> Fraction:
    """The chance of a right call by the rules, with so many cards in the hand and out."""
    count = plain.count if plain.reads_count(question) else "own-hand"
    # Right calls, by how many calls the rules left to pick among.
    right: Counter[int] = Counter()
    for hand, total, wins in _positions(count, question, held, others, plain.ranking):
        calls = plain.calls(question, hand, total)
        right[len(calls)] += sum(wins[call] for call in calls)
    deals = _deals(plain.ranking, held, others)
    return sum((Fraction(wins, among * deals) for among, wins in right.items()), Fraction(0))


def _sign(suit: Suit) -> int:
    return 1 if Card(ACE, suit).colour == "red" else -1


def _least(tallies: dict[Call, int]) -> list[Call]:
    least = min(tallies.values())
    return [call for call, tally in tallies.items() if tally == least]


def _best_index(leads: dict[int, float]) -> tuple[float, int]:
    """What the best index number gains over always making the same call, and that number."""
    gains = {index: sum(lead for n, lead in leads.items() if n >= index) for index in leads}
    # Of numbers that are as good, the one nearest 0 is easiest to recall.
    index = max(gains, key=lambda index: (round(gains[index], 12), -abs(index)))
    return round(gains[index] - max(sum(leads.values()), 0), 12), index


def _deals(ranking: Ranking, held: int, others: int) -> int:
    """The ways to deal a hand in order, the other cards out, and the next card."""
    rest = len(ranking.deck) - held
    return perm(len(ranking.deck), held) * comb(rest, others) * (rest - others)


def _positions(
    name: CountName, question: Question, held: int, others: int, ranking: Ranking
) -> Iterator[tuple[list[Card], Tallies, dict[Call, int]]]:
    """Each kind of hand with each count, and on how many of the `_deals` each call then wins.

    A hand's order is left out, so the question must compare with all of its cards or with none.
    """
    assert question.compares in (0, held)
    piles = tag_piles(name, ranking)
    alike: defaultdict[tuple[int, Card], list[Card]] = defaultdict(list)
    for pile in piles.cards:
        for card in cards_in(pile):
            alike[pile, representative(card, question.looks_at)].append(card)
    for kinds in combinations_with_replacement(alike, held):
        taken = Counter(kinds).items()
        if not (hands := factorial(held) * prod(comb(len(alike[kind]), n) for kind, n in taken)):
            continue
        hand = [card for kind, n in taken for card in alike[kind][:n]]
        rest, winners = ranking.deck.bits & ~card_set(hand), winning_cards(question, hand, ranking)
        by_pile = {call: piles.among(cards & rest) for call, cards in winners.items()}
        for total, weights in _weights(name, ranking, piles.among(rest), others).items():
            wins = {call: hands * _dot(weights, cards) for call, cards in by_pile.items()}
            yield hand, total, wins


@lru_cache(maxsize=32)
def _weights(
    name: CountName, ranking: Ranking, sizes: Tallies, others: int
) -> dict[Tallies, list[int]]:
    """By count, and for a card of each pile that the hand leaves: the draws that leave it too."""
    piles, count = tag_piles(name, ranking), count_for(name, ranking)
    tags = [*zip(*(count.tallies(next(iter(cards_in(pile)))) for pile in piles.cards), strict=True)]
    weights: dict[Tallies, list[int]] = {}
    for left, draws in splits(sizes, sum(sizes) - others):
        out = [*map(int.__sub__, piles.sizes, left)]
        row = weights.setdefault(tuple([_dot(tally, out) for tally in tags]), [0] * len(sizes))
        for pile, cards in enumerate(left):
            row[pile] += cards and draws * cards // sizes[pile]
    return weights


def _dot(one: Sequence[int], other: Sequence[int]) -> int:
    return sum(map(int.__mul__, one, other))
