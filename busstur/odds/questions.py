"""The questions, for a seat at a table: the chances before any card is dealt."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import perm, prod

from busstur.base.errors import CardError, one_of
from busstur.cards import SUITS, Card, card_set
from busstur.odds.calls_made import calls_made
from busstur.odds.hypergeometric import ways
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.counts import Count
from busstur.rules.questions import Question, Ranking, penalty, representative, winning_cards
from busstur.rules.strategies import Calling, Tabulated
from busstur.rules.table import most_hands


@dataclass(frozen=True)
class QuestionOdds:
    """One question: the chances of a right call and of a tie that stands, and the average cost."""

    win: Fraction
    tie: Fraction
    penalties: Fraction


def question_odds(
    place: int | Question,
    seat: int = 1,
    players: int = 1,
    strategy: Tabulated = "counting",
    rules: Rules = NORWEGIAN,
) -> QuestionOdds | None:
    """A seat's odds on one question, or None where they have to be simulated.

    Seats count from 1 and places from 0. A question stands for the place where it is first asked.
    """
    asked = rules.questions.asked
    if isinstance(place, str):
        place = asked.index(one_of(place, asked, "question"))
    players = max(seat, players)
    if seat < 1 or (players > most_hands(rules) and not rules.shuffles_each_turn):
        raise CardError("There are too few unseen cards for that.")
    if rules.shuffles_each_turn:
        seat = players = 1
    # A question's own stake is all that there is to look ahead to.
    strategy = "counting" if strategy == "optimal" else strategy
    if not (chances := _chances(rules, seat - 1, place, players, strategy)):
        return None
    return priced(*chances, place, rules)


def priced(win: Fraction, tie: Fraction, place: int, rules: Rules) -> QuestionOdds:
    """A question's chances, together with the penalties that they come to at this place."""
    stake, ties = rules.questions.stakes[place], rules.questions.ties
    cost = tie * penalty("tie", stake, ties) + (1 - win - tie) * penalty("miss", stake, ties)
    return QuestionOdds(win, tie, cost)


def _chances(
    rules: Rules, seat: int, place: int, players: int, strategy: Tabulated
) -> tuple[Fraction, Fraction] | None:
    asked, redrawn = rules.questions.asked, rules.questions.ties == "redraw"
    question, seen = asked[place], rules.cards_before(seat, place, players)
    turns = [(who, asked[at]) for who, at in rules.turns(range(players))[: seen + 1]]
    is_random_draw = not (redrawn and any(earlier.can_tie for _, earlier in turns[:-1]))
    redrawn &= question.can_tie
    if isinstance(strategy, Count):
        if seen > place:
            is_plain = is_random_draw and not redrawn
            return _by_count(strategy, question, place, seen, rules.ranking) if is_plain else None
        strategy = "counting"
    if is_random_draw:
        return _among_random_cards(question, seen, strategy, rules.ranking, redrawn)
    if _is_as_if_alone(rules, place, len(rules.deck) - seen, strategy):
        turns = [turn for turn in turns if turn[0] == seat]
    from busstur.odds import redraw

    return redraw.chances(turns, strategy, rules.ranking)


def _by_count(
    count: Count, question: Question, held: int, seen: int, ranking: Ranking
) -> tuple[Fraction, Fraction] | None:
    from busstur.odds.count_questions import count_chance

    win = count_chance(count, question, held, seen - held, ranking)
    # No call changes the chance of a tie.
    _, tie = _among_random_cards(question, seen, "guess", ranking, redrawn=False)
    return None if win is None else (win, tie)


def _is_as_if_alone(rules: Rules, place: int, left: int, strategy: Calling) -> bool:
    """Whether the other hands, with their redrawn ties, make no difference to this question.

    They favour no rank or suit, so they tell only on one who counts, on how often two cards share
    a rank, and on whether a card that does not tie is left.
    """
    asked = rules.questions.asked[: place + 1]
    question = asked[place]
    cards = range(place if strategy == "guess" else place - question.compares, place + 1)
    ranks_differ = all(
        asked[later].can_tie and asked[later].compares >= later - earlier
        for earlier, later in combinations(cards, 2)
    )
    most_ties = max(asked[card].compares * asked[card].can_tie for card in cards) * len(SUITS[1:])
    return strategy != "counting" and ranks_differ and left > most_ties


@cache
def _among_random_cards(
    question: Question, seen: int, strategy: Calling, ranking: Ranking, redrawn: bool
) -> tuple[Fraction, Fraction]:
    """The chances of a win and of a tie, when the cards seen are a random draw from the deck."""
    compared, cards = question.compares, len(ranking.deck)
    # To a player who does not count, the other hands are as good as unseen, unless they may hold
    # every card that could settle a redrawn tie.
    drawn = cards - (seen if strategy == "counting" or redrawn else compared)
    win = tie = Fraction(0)
    for (piles, called), hands in _hands(question, strategy, ranking).items():
        wins, ties = _over_all_draws(piles, called, drawn, redrawn)
        win, tie = win + hands * wins, tie + hands * ties
    return win / perm(cards, compared), tie / perm(cards, compared)


@cache
def _hands(
    question: Question, strategy: Calling, ranking: Ranking
) -> Counter[tuple[tuple[int, ...], tuple[int, ...]]]:
    """How many hands leave each set of piles: one for each call's winners, and last the ties.

    With the piles come those that the strategy calls, or none if it first counts what is left.
    """
    alike: dict[Card, list[Card]] = {}
    for card in ranking.deck.cards:
        alike.setdefault(representative(card, question.looks_at), []).append(card)
    found: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
    for kinds in product(alike, repeat=question.compares):
        # One hand stands for all that look the same to the question.
        hands = prod(perm(len(alike[kind]), n) for kind, n in Counter(kinds).items())
        if not hands:
            continue
        hand = [alike[kind][kinds[:place].count(kind)] for place, kind in enumerate(kinds)]
        rest, winners = ranking.deck.bits & ~card_set(hand), winning_cards(question, hand, ranking)
        piles = [(cards & rest).bit_count() for cards in winners.values()]
        called = calls_made(question, hand, strategy, ranking)
        found[(*piles, rest.bit_count() - sum(piles)), called] += hands
    return found


def _over_all_draws(
    piles: tuple[int, ...], called: tuple[int, ...], left: int, redrawn: bool
) -> tuple[Fraction, Fraction]:
    """The chances of a win and of a tie, averaged over which `left` of these cards are left."""
    wins: Counter[int] = Counter()
    ties = 0
    for (*winning, tying), draws in splits(piles, left):
        stands = 0 if redrawn and any(winning) else tying
        best = sum(winning[pile] for pile in called) if called else max(winning)
        wins[sum(winning) + stands] += draws * best
        ties += draws * stands
    draws = ways(sum(piles), left)
    win = sum(Fraction(count, possible) for possible, count in wins.items())
    return Fraction(win) / (draws * (len(called) or 1)), Fraction(ties, draws * left)


def splits(piles: tuple[int, ...], drawn: int) -> list[tuple[tuple[int, ...], int]]:
    """How many a draw can take from each pile, and how many draws take just that."""
    found: list[tuple[tuple[int, ...], int, int]] = [((), 1, drawn)]
    later = sum(piles)
    for pile in piles:
        later -= pile
        found = [
            ((*taken, take), draws * ways(pile, take), needed - take)
            for taken, draws, needed in found
            for take in range(max(0, needed - later), min(pile, needed) + 1)
        ]
    return [(taken, draws) for taken, draws, _ in found]
