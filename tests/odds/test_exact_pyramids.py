from fractions import Fraction as F
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import InputError
from busstur.odds.bluff import calling_gain, chance_holds, chance_true, equilibrium
from busstur.odds.lay import chance_higher, lay_odds
from busstur.rules import SWEDISH


@given(st.lists(st.integers(1, 9), max_size=4).map(sorted), st.integers(0, 2), st.integers(4, 7))
def test_holding_equals_the_best_of_all_plans_over_all_deals(later, matching, unseen):
    deals = [
        [place for place in deal if place < len(later)]
        for deal in combinations(range(unseen), matching)
    ]

    def play(plan, hits):
        """A plan says where to lay on a first match. A last possible match is always taken."""
        laid = [place for n, place in enumerate(hits, 1) if plan[place] or n == matching]
        return later[laid[0]] if laid else 0

    handed_out, laid = max(
        (sum(results), sum(map(bool, results)))
        for plan in product((False, True), repeat=len(later))
        for results in [[play(plan, hits) for hits in deals]]
    )
    odds = lay_odds(3, later, matching=matching, unseen=unseen)
    assert (odds.hold, odds.stuck) == (F(handed_out, len(deals)), 1 - F(laid, len(deals)))
    higher = sum(any(later[place] > 3 for place in hits) for hits in deals)
    assert odds.higher == F(higher, len(deals))


def test_holding_pays_in_the_bottom_row_only_while_the_rank_can_come():
    later = SWEDISH.pyramid.worths[1:]
    assert not lay_odds(1, later, matching=2, unseen=35).should_lay
    assert lay_odds(1, later, matching=1, unseen=35).hold == F(34, 35)
    assert lay_odds(1, later, matching=0, unseen=35).should_lay
    assert lay_odds(5, (), matching=2, unseen=21).should_lay


@pytest.mark.parametrize("holds", [F(1, 100), F(1, 4), F(7, 10)])
def test_one_claim_in_three_is_called_and_a_quarter_are_bluffs(holds):
    play = equilibrium(holds)
    assert (play.call, play.bluff_share, chance_true(holds)) == (F(1, 3), F(1, 4), F(3, 4))
    assert calling_gain(chance_true(holds), worth=5) == 0


@pytest.mark.parametrize("holds", [F(n, 12) for n in range(13)])
def test_the_equilibrium_solves_the_linear_program(holds):
    linprog, p = pytest.importorskip("scipy.optimize").linprog, float(holds)
    # The claimer's gain: a row for never and always bluffing, a column for accepting and calling.
    gain = [[p, 2 * p], [1, 2 * p - 2 * (1 - p)]]
    limits = [[1, -gain[0][column], -gain[1][column]] for column in (0, 1)]
    best = linprog([-1, 0, 0], limits, [0, 0], [[0, 1, 1]], [1], [(None, None), (0, 1), (0, 1)])
    play = equilibrium(holds)
    assert float(play.value) == pytest.approx(-best.fun)
    for column in (0, 1):
        assert (1 - play.bluff) * gain[0][column] + play.bluff * gain[1][column] >= -best.fun - 1e-9
    for accepted, called in gain:
        assert (1 - play.call) * accepted + play.call * called <= -best.fun + 1e-9


def test_what_is_known_about_a_claim():
    hands = list(combinations(range(12), 4))
    holding = F(sum(min(hand) < 3 for hand in hands), len(hands))
    assert chance_holds(matching=3, unknown=12, hand=4) == holding
    assert chance_holds(matching=0, unknown=40, hand=3, known=1) == 1
    assert chance_true(chance_holds(matching=0, unknown=40, hand=4)) == 0
    assert chance_true(F(1, 4), bluff=F(1, 2)) == F(2, 5)
    assert chance_true(F(1, 4), bluff=F(0)) == 1
    assert (calling_gain(F(0), worth=2), calling_gain(F(1), worth=2)) == (6, -2)


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: equilibrium(F(3, 2)),
        lambda: chance_true(F(1, 2), bluff=-1),
        lambda: chance_holds(matching=3, unknown=2, hand=1),
        lambda: chance_higher(1, (2, 3), matching=1, unseen=1),
    ],
)
def test_impossible_counts_are_refused(impossible):
    with pytest.raises(InputError):
        impossible()
