"""What is counted in whole numbers, held against what `scipy.stats` computes."""

from itertools import product

import numpy as np
import pytest

from busstur import call_odds, chance_of, chance_of_any, solve_bus, solve_questions
from busstur.odds.hypergeometric import draw_chance
from busstur.odds.pub import pub_turns
from busstur.training.course import chance_by_guessing

stats = pytest.importorskip("scipy.stats")


@pytest.mark.parametrize(("deck", "wanted", "drawn"), [(52, 13, 5), (32, 4, 30), (36, 0, 3)])
def test_hits_in_a_draw_are_hypergeometric(deck, wanted, drawn):
    draw, hits = {"wanted": wanted, "deck": deck, "drawn": drawn}, range(-1, drawn + 2)
    reference = stats.hypergeom(deck, wanted, drawn)
    assert [float(chance_of(n, **draw)) for n in hits] == pytest.approx(reference.pmf(hits))
    assert float(chance_of_any(**draw)) == pytest.approx(reference.sf(0))


def test_a_call_is_a_draw_of_one():
    # Above the nine lie five ranks, less the king that has been seen.
    higher = call_odds("higher-lower", "9h", seen="Ks 2c")["higher"]
    assert float(higher.win) == pytest.approx(stats.hypergeom.pmf(1, 49, 19, 1))


def test_a_draw_from_several_piles_is_multivariate_hypergeometric():
    piles, draws = (20, 28, 3), list(product(range(5), repeat=3))
    expected = stats.multivariate_hypergeom.pmf(draws, piles, np.sum(draws, axis=1))
    assert [float(draw_chance(piles, taken)) for taken in draws] == pytest.approx(expected)


def test_a_counter_calls_the_suit_with_the_most_cards_left():
    # Seat 3 has seen eleven cards when the suit is asked.
    seen = np.array([each for each in product(range(12), repeat=4) if sum(each) == 11])
    chances = stats.multivariate_hypergeom.pmf(seen, [13] * 4, 11)
    expected = chances @ (13 - seen.min(axis=1)) / 41
    assert float(solve_questions(seat=3).win[3]) == pytest.approx(expected)


def test_the_first_climb_is_a_draw_without_a_card_that_stops():
    assert float(solve_bus("swedish").first_try) == pytest.approx(stats.hypergeom.pmf(0, 52, 16, 5))


def test_lucky_passes_are_binomial():
    counted = [float(chance_by_guessing(right, 18)) for right in range(20)]
    assert counted == pytest.approx(stats.binom.sf(np.arange(20) - 1, 18, 0.5))


def test_the_pub_game_is_geometric():
    turns, reference = pub_turns("basic"), stats.geom(197 / 3315)
    assert (float(turns.mean), turns.median) == pytest.approx(
        (reference.mean(), reference.median())
    )
