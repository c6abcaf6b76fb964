"""The four questions, for a seat at a table: the chances before any card is dealt."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm, prod

from busstur.cards import FULL_DECK, Card, CardSet, card_set, cards_in
from busstur.errors import CardError
from busstur.odds import redraw
from busstur.odds.hypergeometric import ways
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.questions import USUAL_QUESTIONS, Question, Ranking, penalty, winning_cards
from busstur.rules.strategies import Strategy, strategy_calls


@dataclass(frozen=True)
class QuestionOdds:
    """One question: the chances of a right call and of a tie that stands, and the average cost."""

    win: Fraction
    tie: Fraction
    penalties: Fraction


def cards_before(question: Question, seat: int, players: int, rules: Rules) -> int:
    """How many cards lie face up when this seat, counted from 1, is asked."""
    place = USUAL_QUESTIONS.index(question)
    if rules.game == "pub":
        return place
    if rules.questions.order == "by-player":
        return (seat - 1) * len(USUAL_QUESTIONS) + place
    return place * players + seat - 1


def question_odds(
    question: Question,
    seat: int = 1,
    players: int = 1,
    strategy: Strategy = "counting",
    rules: Rules = NORWEGIAN,
    deck: CardSet = FULL_DECK,
) -> QuestionOdds | None:
    """A seat's odds on one question, or None where they have to be simulated."""
    if seat < 1 or max(seat, players) * len(USUAL_QUESTIONS) > deck.bit_count():
        raise CardError("There are too few unseen cards for that.")
    players = max(seat, players)
    seen, ties = cards_before(question, seat, players, rules), rules.questions.ties
    # A question's own stake is all that there is to look ahead to.
    strategy = "counting" if strategy == "optimal" else strategy
    if ties != "redraw" or seen <= cards_before(Question.HIGHER_LOWER, 1, players, rules):
        win, tie = _among_random_cards(
            question, seen, strategy, rules.ranking, ties == "redraw", deck
        )
    elif deck != FULL_DECK and not redraw.has_whole_ranks(deck):
        return None
    elif rules.questions.order == "by-player" or players == 1 or rules.game == "pub":
        win, tie = redraw.chances(seen, strategy, rules.ranking, deck)
    elif strategy != "counting" and redraw.can_always_settle(question, seen, deck):
        # Redrawing favours no rank or suit, so a player who does not count is as if alone.
        win, tie = redraw.chances(USUAL_QUESTIONS.index(question), strategy, rules.ranking, deck)
    else:
        return None
    stake = rules.questions.stake(question)
    cost = tie * penalty("tie", stake, ties) + (1 - win - tie) * penalty("miss", stake, ties)
    return QuestionOdds(win, tie, cost)


@cache
def _among_random_cards(
    question: Question,
    seen: int,
    strategy: Strategy,
    ranking: Ranking,
    redrawn: bool,
    deck: CardSet,
) -> tuple[Fraction, Fraction]:
    """The chances of a win and of a tie, when the cards seen are a random draw from the deck."""
    compared, cards = question.compares, deck.bit_count()
    left = cards - seen
    # Cards that have not been seen are as good as unseen to a player who does not count.
    drawn = left if strategy == "counting" else cards - compared
    win = tie = Fraction(0)
    for (piles, called), hands in _hands(question, strategy, ranking, deck).items():
        wins, ties = _over_all_draws(piles, called, drawn, redrawn)
        win, tie = win + hands * wins, tie + hands * ties
    return win / perm(cards, compared), tie / perm(cards, compared)


@cache
def _hands(
    question: Question, strategy: Strategy, ranking: Ranking, deck: CardSet
) -> Counter[tuple[tuple[int, ...], tuple[int, ...]]]:
    """How many hands leave each set of piles: one for each call's winners, and last the ties.

    With the piles come those that the strategy calls, or none if it first counts what is left.
    """
    by_rank: dict[int, list[Card]] = {}
    for card in cards_in(deck):
        by_rank.setdefault(card.rank, []).append(card)
    found: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
    for ranks in product(by_rank, repeat=question.compares):
        # Only the ranks are compared, so one hand stands for all with its ranks.
        hands = prod(perm(len(by_rank[rank]), n) for rank, n in Counter(ranks).items())
        if not hands:
            continue
        hand = [by_rank[rank][ranks[:place].count(rank)] for place, rank in enumerate(ranks)]
        rest, winners = deck & ~card_set(hand), winning_cards(question, hand, ranking)
        piles = [(cards & rest).bit_count() for cards in winners.values()]
        calls = (
            ()
            if strategy == "counting"
            else strategy_calls(strategy, question, hand, rest, ranking)
        )
        called = tuple(pile for pile, call in enumerate(winners) if call in calls)
        found[(*piles, rest.bit_count() - sum(piles)), called] += hands
    return found


def _over_all_draws(
    piles: tuple[int, ...], called: tuple[int, ...], left: int, redrawn: bool
) -> tuple[Fraction, Fraction]:
    """The chances of a win and of a tie, averaged over which `left` of these cards are left."""
    wins: Counter[int] = Counter()
    ties = 0
    for (*winning, tying), draws in _splits(piles, left):
        stands = 0 if redrawn and any(winning) else tying
        best = sum(winning[pile] for pile in called) if called else max(winning)
        wins[sum(winning) + stands] += draws * best
        ties += draws * stands
    draws = ways(sum(piles), left)
    win = sum(Fraction(count, possible) for possible, count in wins.items())
    return Fraction(win) / (draws * (len(called) or 1)), Fraction(ties, draws * left)


def _splits(piles: tuple[int, ...], drawn: int) -> list[tuple[tuple[int, ...], int]]:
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
