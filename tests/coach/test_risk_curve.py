"""Each player's risk, move by move."""

import pytest

from busstur import Game, InputError, Player, play_bots, risk_curve
from busstur.engine.events import Called
from busstur.odds.tie_break import tie_break_risks
from tests.engine.tables import level_three, play


def test_a_tie_on_the_third_question_is_a_turning_point():
    game = Game(players=2, top="5h 9h 7h 2s 5d 9d 9c 3s", hands_out=False)
    play(game, "black", "higher", "inside", "spades", "red", "higher", "outside", "spades")
    curve = risk_curve(game)
    assert [moment.number for moment in curve.moments] == list(range(9))
    tie = next(point for point in curve.turning_points if point.moment.number == 7)
    [called] = (event for event in tie.moment.events if isinstance(event, Called))
    assert (called.outcome, tie.seat, tie.after.value) == ("tie", 1, 1)
    assert tie.swing == pytest.approx(1 - tie.before.value)


def test_level_players_share_the_risk_until_the_tie_break_is_over():
    game = play(level_three("4h 5h 6h"), "red", "black", "red")
    *_, level, last = risk_curve(game).moments
    assert tuple(risk.fraction for risk in level.risks) == tie_break_risks(3, 52)
    assert (last.number, last.risks[game.drivers[0]].value) == (len(game.history), 1)


def test_a_finished_pyramid_is_seen_with_hindsight_of_the_hands():
    def first_risks(game):
        return [risk.value for risk in risk_curve(game).moments[0].risks]

    # Four of a kind can never be laid.
    game = Game("swedish", 2, questions=[], deal=4, top="2h 2d 2c 2s", seed=1)
    assert first_risks(game)[0] == pytest.approx(0.5, abs=0.03)
    while game.phase != "bus":
        game.play(game.turn.moves[0])
    assert first_risks(game)[0] > 0.9


def test_each_round_has_its_curve_and_a_lone_ride_has_none():
    game = Game(players=[Player(bot="counting")] * 3, seed=1)
    play_bots(game)
    drivers = game.drivers
    game.next_round()
    assert len(risk_curve(game).moments) == 1
    assert risk_curve(game, 1).moments[-1].risks[drivers[0]].value == 1
    with pytest.raises(InputError, match="round"):
        risk_curve(game, 3)
    assert risk_curve(Game(players=1, game="ride")).records() == []
