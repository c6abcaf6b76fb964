"""The questions at a table, laying in the pyramid, and skill."""

import numpy as np
import pytest

from busstur import Game, InputError, house_rules, lay_risk, simulate_questions, skill_share
from busstur.base.quantity import Estimate
from busstur.cards import DECK, read_cards
from busstur.engine.moves import LAY
from busstur.odds.questions import question_odds
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.simulate.skill import GROUPS, explained_share, over_rounds
from tests.simulate.close import assert_close


def test_the_first_and_the_eighth_seat():
    first, *_, eighth = simulate_questions(players=8, trials=200_000, seed=1).seats
    wins = 1 / 2, 160 / 221, 296 / 425, 13 / 49, 0.558894, 0.730415, 0.701348, 0.337552
    for estimate, figure in zip(first.win + eighth.win, wins, strict=True):
        assert_close(estimate, figure)
    assert_close(first.penalties, 170873 / 31850)
    assert_close(eighth.penalties, 4.989553)


@pytest.mark.parametrize("strategy", ["guess", "basic", "counting"])
@pytest.mark.parametrize(
    "rules",
    [house_rules("swedish"), house_rules(ties="redraw", ace="low"), house_rules(game="pub")],
)
def test_questions_agree_with_the_solver(rules, strategy):
    seats = simulate_questions(rules, 3, strategy=strategy, seed=2).seats
    for number, seat in enumerate(seats, start=1):
        for place, question in enumerate(USUAL_QUESTIONS):
            if exact := question_odds(question, number, 3, strategy, rules):
                assert_close(seat.win[place], exact.win)
                assert_close(seat.tie[place], exact.tie)
                assert_close(seat.costs[place], exact.penalties)


@pytest.mark.parametrize("asked", [{"players": 0}, {"players": 14}, {"trials": -1}])
def test_impossible_questions(asked):
    with pytest.raises(InputError):
        simulate_questions(**asked)


def about_to_lay(rest, deck=None):
    """Seat 0 holds 2♥ 5♥ 9♥ K♥, seat 1 has 3♣ 6♣ 8♣ Q♣, and the pyramid opens with K♠."""
    top = read_cards("2h 3c 5h 6c 9h 8c Kh Qc Ks")
    cards = [*top, *(card for card in rest if card not in top)]
    game = Game("swedish", 2, **{"deck" if deck else "top": cards}, rows=3)
    while LAY not in game.legal_moves:
        game.play(game.legal_moves[0])
    return game


def test_holding_the_last_king_means_driving():
    idle = [card for card in DECK if card.rank in (4, 7, 10)]
    risk = lay_risk(about_to_lay(idle, deck=True), trials=20, seed=1)
    assert (risk.lay.value, risk.hold.value, risk.added.value) == (0, 1, 1)


def test_holding_is_as_risky_as_the_king_is_unlikely():
    # The other king must be among the 5 face-down cards of the 13 that are unseen.
    rest = [card for card in DECK if card.rank in (4, 7, 10)] + list(read_cards("Kd"))
    risk = lay_risk(about_to_lay(rest, deck=True), trials=400, seed=1)
    assert risk.lay.value == 0
    assert_close(risk.hold, 8 / 13)


def test_the_risk_neither_peeks_nor_touches_the_game():
    game, other = about_to_lay(DECK), about_to_lay(DECK[::-1])
    before = game.view(0), game.shuffles()
    assert lay_risk(game, trials=60, seed=1) == lay_risk(other, trials=60, seed=1)
    assert (game.view(0), game.shuffles()) == before


def test_no_card_to_lay():
    with pytest.raises(InputError, match="lay"):
        lay_risk(Game("swedish"))


def test_the_variance_is_split_as_it_was_built():
    # Levels of -1 and 1 beside luck of variance 3 make skill a quarter.
    scores = np.random.default_rng(1).normal([[-1], [1]], 3**0.5, (GROUPS, 2, 50))
    sums = np.stack([(scores**power).sum(axis=2) for power in range(3)], axis=2)
    share = explained_share(sums, GROUPS)
    assert_close(share, 0.25)
    assert share.high - share.low < 0.03
    assert over_rounds(Estimate(0.25, 0, 1, 1), 3) == Estimate(0.5, 0, 1, 1)


def test_skill_shows_only_between_different_strategies():
    alike = skill_share(strategies=["basic", "basic"], trials=400, seed=1, restart="keep", length=5)
    assert alike.own.low == alike.total.low == 0
    mixed = skill_share("swedish", trials=400, seed=1)
    assert 0 < mixed.own.low < mixed.own.high < 0.25
