"""Each kind of exercise answered by listing its outcomes, from only what the pupil is shown.

A function has its generator's name. It takes the `Shown` exercise, and then the numbers in the
English question, in their order.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count, permutations, product
from math import prod
from operator import eq, ge, gt, le, lt

from scipy import stats

from busstur.cards import DECK, Card

DECK_SENTENCE = "A deck has 52 cards: 13 ranks in each of 4 suits."
IS = {
    "red": lambda card: card.colour == "red",
    "black": lambda card: card.colour == "black",
    "face": lambda card: card.rank in (11, 12, 13),
    **{s: lambda card, s=s: card.suit == s + "s" for s in ("heart", "diamond", "club", "spade")},
    **{
        name: lambda card, rank=rank: card.rank == rank
        for rank, name in enumerate(("jack", "queen", "king", "ace"), 11)
    },
}
COMPARISONS = {"exactly": eq, "at least": ge, "more than": gt, "at most": le, "less than": lt}


class Shown:
    def __init__(self, exercise):
        self.cards = exercise.cards
        text = exercise.question.replace("The face cards are the jacks, queens and kings.", "")
        # In capitals, these are not taken for the cards that are asked about.
        self.text = re.sub(r"The ace is high|red and \d+ black", lambda m: m[0].upper(), text)
        self.says_deck = DECK_SENTENCE in text
        found = re.findall(r"(\d+(?:\.\d+)?)(%?)", text.replace(DECK_SENTENCE, ""))
        figures = [Fraction(digits) / (100 if sign else 1) for digits, sign in found]
        self.numbers = [int(each) if each.denominator == 1 else each for each in figures]

    def __contains__(self, words):
        return words in self.text

    @property
    def deck(self):
        assert self.says_deck
        return [card for card in DECK if card not in self.cards]

    @property
    def names(self):
        return re.findall(rf"\b({'|'.join(IS)})s?\b", self.text)

    def fits(self, card):
        return IS[self.names[0]](card)

    def pile(self, red, black):
        """Whether each card has the colour that is asked about."""
        return [self.names[0] == colour for colour in ["red"] * red + ["black"] * black]

    def draws(self, cards, drawn):
        if "put the card back" in self:
            return product(cards, repeat=drawn)
        assert drawn == 1 or "without replacement" in self
        return permutations(cards, drawn)

    def counts(self, value, limit):
        [holds] = [holds for words, holds in COMPARISONS.items() if f"X is {words}" in self]
        return holds(value, limit)

    def wins(self, card, call=None):
        assert "THE ACE IS HIGH, and the same rank is a miss" in self
        call = call or re.search(r"You guess.*?(inside|outside|higher|lower)", self.text)[1]
        held = [each.rank for each in self.cards[: 2 if "side" in call else 1]]
        above, below = card.rank > max(held), card.rank < min(held)
        inside = min(held) < card.rank < max(held)
        return {"higher": above, "lower": below, "inside": inside, "outside": above or below}[call]


def average(values):
    values = list(values)
    return Fraction(sum(values), len(values))


@cache
def hands(sizes, drawn):
    """How many hands hold so many cards of each group: every card is taken or left in turn."""
    found = Counter({(0,) * len(sizes): 1})
    for group, size in enumerate(sizes):
        for _ in range(size):
            for held, ways in list(found.items()):
                if sum(held) < drawn:
                    found[(*held[:group], held[group] + 1, *held[group + 1 :])] += ways
    return {held: ways for held, ways in found.items() if sum(held) == drawn}


def over_hands(fits, drawn, value):
    found = hands((sum(fits), len(fits) - sum(fits)), drawn)
    return Fraction(sum(value(held[0]) * n for held, n in found.items()), sum(found.values()))


def over_paths(chances, value):
    """The mean of a value over every path of hits and misses."""
    return sum(
        value(path) * prod(p if hit else 1 - p for hit, p in zip(path, chances, strict=True))
        for path in product((True, False), repeat=len(chances))
    )


@cache
def over_hits(trials, chance):
    """The chance of each number of hits, with paths joined as the tree grows."""
    hit, whole = chance.as_integer_ratio()
    ways = [1]
    for _ in range(trials):
        ways = [a * (whole - hit) + b * hit for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    return [Fraction(each, whole**trials) for each in ways]


def deviation(chances, value):
    centre = sum(float(p) * value(hits) for hits, p in enumerate(chances))
    return sum(float(p) * (value(hits) - centre) ** 2 for hits, p in enumerate(chances)) ** 0.5


def numbered(ranks, suits):
    return [Card(rank, suit) for rank in range(1, ranks + 1) for suit in range(suits)]


def colour_from_pile(q, red, black):
    return average(q.pile(red, black))


def run_of_ranks(q, low, high):
    return average(q.fits(card) and low <= card.rank <= high for card in q.deck)


def complement(q, p):
    return over_paths([p], lambda path: not path[0])


def higher_or_lower(q):
    return average(q.wins(card) != ("that you miss" in q) for card in q.deck)


a_miss = higher_or_lower_with_cards_out = higher_or_lower
inside_or_outside = inside_or_outside_with_cards_out = higher_or_lower


def either_or(q, rank):
    return average(q.fits(card) or card.rank > rank for card in q.deck)


def cards_that_win(q):
    return sum(map(q.wins, q.deck))


def size_of_grid(q, low, high, other_low, other_high):
    return len(list(product(range(low, high + 1), range(other_low, other_high + 1))))


def sum_of_two(q, low, high, other_low, other_high, total):
    pairs = product(range(low, high + 1), range(other_low, other_high + 1))
    return average(sum(pair) == total for pair in pairs)


def gap_between_two(q, _, ranks, suits, drawn, gap):
    return average(abs(a.rank - b.rank) == gap for a, b in q.draws(numbered(ranks, suits), drawn))


def second_card(q, red, black):
    assert "keep it" in q
    return average(second for first, second in permutations(q.pile(red, black), 2) if first)


def after_a_streak(q, red, black, streak):
    assert "put the card back" in q
    p = average(q.pile(red, black))
    return over_paths([p] * (streak + 1), all) / over_paths([p] * streak, all)


def both_alike(q, red, black, drawn):
    return average(map(all, q.draws(q.pile(red, black), drawn)))


def one_of_each(q, red, black, drawn):
    return average(a != b for a, b in q.draws("r" * red + "b" * black, drawn))


def both_given_one(q, red, black, drawn):
    return average(all(draw) for draw in q.draws(q.pile(red, black), drawn) if any(draw))


def same_suit(q, hearts, clubs, spades, drawn):
    return average(a == b for a, b in q.draws("h" * hearts + "c" * clubs + "s" * spades, drawn))


def one_prize(q, prize):
    return average(prize * q.fits(card) for card in q.deck)


def cost_of_a_guess(q, p, stake):
    return over_paths([p], lambda path: 0 if path[0] else stake)


def gain_at_a_stall(q, price, large, small):
    first, second = (IS[name] for name in q.names)
    return average(large * first(card) + small * second(card) - price for card in q.deck)


def cost_with_double(q, stake):
    return average(
        2 * stake if card.rank == q.cards[0].rank else stake * (not q.wins(card)) for card in q.deck
    )


def prizes_for_two_cards(q, red, black, drawn, large, small):
    return average((0, small, large)[sum(draw)] for draw in q.draws(q.pile(red, black), drawn))


def worth_of_best_guess(q, stake):
    costs = [
        average(stake * (not q.wins(card, call)) for card in q.deck)
        for call in ("inside", "outside")
    ]
    return max(costs) - min(costs)


def both_right(q, *chances):
    return over_paths(chances, all)


def mean_wait(q, red, black):
    p = float(average(q.pile(red, black)))
    return sum(draws * (1 - p) ** (draws - 1) * p for draws in range(1, 400))


def at_least_once(q, p, tries):
    return over_paths([p] * tries, any)


def exactly_one_right(q, *chances):
    return over_paths(chances, lambda path: sum(path) == 1)


def first_success(q, p, attempt):
    return over_paths([p] * attempt, lambda path: path[-1] and not any(path[:-1]))


def attempts_needed(q, p, target):
    done = 0
    for tries in count(1):
        done += (1 - done) * p
        if done >= target:
            return tries
    raise AssertionError


def at_least_one_from_pile(q, red, black, drawn):
    return average(map(any, combinations(q.pile(red, black), drawn)))


def relative_frequency(q, hits, misses):
    return average([1] * hits + [0] * misses)


def expected_count(q, trials):
    return sum([average(map(q.fits, q.deck))] * trials)


def pooled_groups(q, first, few, second, many):
    groups = [
        [trial < share * n for trial in range(n)] for share, n in ((first, few), (second, many))
    ]
    assert list(map(average, groups)) == [first, second]
    return average(groups[0] + groups[1])


def more_than_expected(q, red, black, trials, hits):
    return hits - sum([average(q.pile(red, black))] * trials)


def trials_for_less_error(q, trials, top, bottom):
    # The standard error of a share goes as 1/√n, whatever the chance.
    return next(n for n in count(trials, 10) if trials * bottom**2 <= n * top**2)


def hidden_cards(q, black, trials, hits):
    """The number that makes the result likeliest."""
    chances = [red / (red + black) for red in range(60)]
    return int(stats.binom.pmf(hits, trials, chances).argmax())


def all_of_one_colour(q, red, black, drawn):
    return average(map(all, combinations(q.pile(red, black), drawn)))


def mean_in_a_hand(q, drawn):
    return over_hands(list(map(q.fits, q.deck)), drawn, int)


def exactly_so_many(q, red, black, drawn, k):
    found = Counter(map(sum, combinations(q.pile(red, black), drawn)))
    return Fraction(sum(n for hits, n in found.items() if q.counts(hits, k)), found.total())


def at_least_one_in_a_hand(q, drawn):
    return over_hands(list(map(q.fits, q.deck)), drawn, bool)


def tail_of_a_hand(q, red, black, drawn, k):
    return over_hands(q.pile(red, black), drawn, lambda hits: q.counts(hits, k))


def two_groups_in_a_hand(q, drawn, *wanted):
    one, other = (IS[name] for name in q.names)
    sizes = Counter((one(card), other(card)) for card in q.deck)
    assert not sizes[True, True]
    found = hands((sizes[True, False], sizes[False, True], sizes[False, False]), drawn)
    return Fraction(sum(n for held, n in found.items() if held[:2] == wanted), sum(found.values()))


def from_counts(q, deals, held, true, bluffs):
    table = [(True, n < true) for n in range(held)]
    table += [(False, n < bluffs) for n in range(deals - held)]
    return average(has for has, claims in table if claims)


def deals_of(holds, bluffs):
    """400 equally likely deals, each as whether Kim has an ace and whether Kim says so."""
    has, dares = ([n < 20 * p for n in range(20)] for p in (holds, bluffs))
    return [(ace, ace or bold) for ace in has for bold in dares]


def chance_of_a_bluff(q, *chances):
    return average(claims and not has for has, claims in deals_of(*chances))


def chance_of_a_claim(q, *chances):
    return average(claims for _, claims in deals_of(*chances))


def claim_is_true(q, *chances):
    return average(has for has, claims in deals_of(*chances) if claims)


def pile_after_one_card(q, size, first, second, prior, drawn=1):
    def all_red(red):
        return average(map(all, q.draws([n < red for n in range(size)], drawn)))

    return prior * all_red(first) / (prior * all_red(first) + (1 - prior) * all_red(second))


pile_after_several_cards = pile_after_one_card


def fair_price(q, red, black, prize):
    return average(prize * wins for wins in q.pile(red, black))


def fair_prize(q, price):
    wins = list(map(q.fits, q.deck))
    return next(prize for prize in count() if sum(prize * won - price for won in wins) >= 0)


def profit_of_a_stall(q, price, prize, games):
    return games * average(price - prize * q.fits(card) for card in q.deck)


def wheel(q, players, everyone, *_):
    return average(
        over_paths([everyone], lambda path, n=n: path[0] or n == 0) for n in range(players)
    )


def fair_price_for_several_draws(q, drawn, prize):
    assert "put the card back" in q
    return prize * over_paths([average(map(q.fits, q.deck))] * drawn, any)


def ticking_bomb(q, latest, now, held):
    return average(second < now + held for second in range(latest) if second >= now)


def ordered_with_replacement(q, size, drawn):
    """By symmetry, every first card starts as many draws as card 0."""
    rest = range(size) if "put the card back" in q else range(1, size)
    return size * len(list(q.draws(rest, drawn - 1)))


ordered_without_replacement = ordered_with_replacement


def unordered(q, size, drawn):
    return hands((size,), drawn)[drawn,]


def hands_of_two_colours(q, red, black, reds, blacks):
    return hands((red, black), reds + blacks)[reds, blacks]


def hands_with_at_least_one(q, drawn):
    wanted = sum(map(q.fits, q.deck))
    return sum(n for held, n in hands((wanted, len(q.deck) - wanted), drawn).items() if held[0])


def flush(q, _, ranks, suits, drawn):
    found = hands((ranks,) * suits, drawn)
    return Fraction(sum(n for held, n in found.items() if drawn in held), sum(found.values()))


def mean(q, trials, p):
    return sum(hits * chance for hits, chance in enumerate(over_hits(trials, p)))


def given_order(q, trials, p, hits, misses):
    return over_paths([p] * trials, lambda path: path == (True,) * hits + (False,) * misses)


def exactly(q, trials, p, k):
    return sum(chance for hits, chance in enumerate(over_hits(trials, p)) if q.counts(hits, k))


tail = exactly


def spread(q, trials, p, _):
    return deviation(over_hits(trials, p), int)


def spread_of_score(q, trials, p, won, lost, _):
    return deviation(over_hits(trials, p), lambda hits: won * hits - lost * (trials - hits))


def z_score(q, centre, spread, value):
    return stats.norm.ppf(stats.norm.cdf(value, centre, spread))


def standard_error(q, hits, trials, _):
    return stats.sem([1] * hits + [0] * (trials - hits), ddof=0)


def bell(trials, p):
    centre, variance = stats.binom.stats(trials, float(p))
    return centre, variance**0.5


def approximated_tail(q, trials, p, k, half, _):
    """The area over each bar that counts."""
    bars = [hits for hits in range(-trials, 2 * trials) if q.counts(hits, k)]
    low, high = stats.norm.cdf([bars[0] - float(half), bars[-1] + float(half)], *bell(trials, p))
    return high - low


def end_of_interval(q, hits, trials, level, z, places):
    assert round(stats.norm.ppf(float(1 + level) / 2), 2) == float(z)
    side = 1 if "upper end" in q else -1
    return hits / trials + side * z * standard_error(q, hits, trials, places)


def p_value(q, hits, trials, p, _):
    return stats.norm.sf(hits, *bell(trials, p))


def trials_for_margin(q, p, level, margin, z):
    squared = int(10**8 * z**2 * p * (1 - p)), int(10**8 * margin**2)
    return next(n for n in count(1) if squared[0] <= n * squared[1])
