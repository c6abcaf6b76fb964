"""Bots, hints and the review under the open house rules."""

from fractions import Fraction
from itertools import permutations

import pytest

from busstur import Game, Player, hint, lay_risk, play_bots, read_cards, review
from busstur.bots.playing import bot_move
from busstur.odds.ladder import ladder_worth
from tests.engine.tables import play, ride


def ladder(top, **options):
    return Game(game="ladder", players=1, top=top, **options)


def test_the_last_step_of_the_ladder_is_worth_its_chance_of_the_top_prize():
    game = play(ladder("5h 9h 7h"), "red", "go-on", "higher", "go-on", "inside")
    advice = hint(game)
    assert advice.objective == "points"
    assert list(advice.points.values()) == [20 * Fraction(13, 49), 4]
    modest = play(ladder("5h 9h 7h", prizes=[2, 3, 4, 15]), *(p.move for p in game.history))
    assert [str(move) for move in (*advice.best, *hint(modest).best)] == ["go-on", "stop"]
    assert [str(bot_move(each)) for each in (game, modest)] == ["go-on", "stop"]


def test_the_review_of_a_ladder_counts_points_and_no_penalties():
    game = play(ladder("2h 9h"), "red", "stop")
    verdict = review(game)
    [mistake] = verdict.mistakes(0)
    assert (str(mistake.move), mistake.cost > 0, verdict.split(0).penalties) == ("stop", True, 0)
    assert tuple(review(play(ladder("2h 9h"), "red", "go-on", "lower")).split(0)) == (0, 0, 0)


def test_the_bots_ladder_over_every_deal_is_the_solvers():
    cards = read_cards("2h 5s 9h Jc Kh")
    options = {"game": "ladder", "questions": "colour higher-lower colour", "prizes": [2, 3, 5]}
    deals = list(permutations(cards, 3))
    games = [Game(players=[Player(bot="optimal")], deck=cards, top=top, **options) for top in deals]
    # Equally good moves are worth the same, but only if a deal's neighbours pick alike.
    for game in games:
        while game.turn:
            game.play(hint(game).best[0])
    mean = Fraction(sum(game.prizes[0] for game in games), len(games))
    assert mean == ladder_worth(games[0].rules)


def test_a_call_on_the_piles_costs_its_place():
    game = play(ride("5h 3h Kh 7c", bus="piles", length=3, bus_penalty="place"), "higher")
    advice = hint(game)
    # Of the 48 unseen cards, 41 are above a three and 4 are below.
    assert (advice.objective, max(advice.costs.values())) == ("card", 2 * Fraction(41 - 4, 48))


@pytest.mark.parametrize(("penalty", "objective"), [("one", "ride"), ("place", "card")])
def test_a_row_with_a_free_card(penalty, objective):
    advice = hint(ride("3h", bus_questions="higher-lower", length=3, bus_penalty=penalty))
    assert (advice.objective, str(advice.best[0])) == (objective, "higher")
    assert max(advice.costs.values()) > 0


def test_the_risk_of_laying_does_not_depend_on_hands_that_were_dealt_face_down():
    def risk(theirs):
        game = Game("swedish", questions=[], deal=2, top=f"Kh 4c {theirs} Ks", seed=1)
        return lay_risk(game, trials=30, seed=1)

    assert risk("Kd Kc") == risk("2d 9c")


def test_bots_play_a_bluff_pyramid_with_secret_hands():
    game = Game(players=[Player(bot="counting")] * 4, questions=[], deal=6, pyramid="bluff", seed=2)
    play_bots(game)
    assert [sum(split) for split in review(game).splits] == [score.own for score in game.scores]
