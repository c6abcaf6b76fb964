import random
from statistics import fmean

import pytest

from busstur.bots.playing import bot_move
from busstur.engine import Move
from busstur.rules import NORWEGIAN, PRESETS, house_rules
from busstur.training import giving, recipes
from busstur.training.measuring import PREFERENCES, risks_by_seat
from busstur.training.tasks import GiftTask, judge, options, solutions
from busstur.training.yardstick import YARDSTICK


@pytest.mark.parametrize("recipe", [recipes.gift_to_most, recipes.gift_among_level])
def test_the_steps_positions_have_one_answer_which_the_rules_of_thumb_give(recipe):
    task = recipe(PRESETS["swedish"], random.Random(3))
    totals = {seat: task.view.scores[int(seat)].total for seat in options(task)}
    leaders = [seat for seat, total in totals.items() if total == max(totals.values())]
    assert (len(leaders) > 1) == (recipe is recipes.gift_among_level)
    assert (task.view.rules, solutions(task)) == (NORWEGIAN, (leaders[-1],))
    assert recipe(NORWEGIAN, random.Random(3)) == task


def test_a_gift_that_is_as_good_as_the_best_is_not_marked_wrong():
    """After the last call, one who is safe stays so whoever gets it."""
    rng = random.Random(1)
    while True:
        game = giving.counting_table(rng)
        while game.phase == "questions":
            view = game.view(3)
            game.play(bot_move(game))
        totals = [score.total for score in view.scores]
        if view.turn.kind == "give" and totals[3] < max(totals):
            break
    assert [judge(GiftTask(view), seat).right for seat in "012"] == [True] * 3


def test_the_playouts_give_the_risk_that_the_engine_does():
    """In the last seat, where the rule gains most: 15% against 23% for giving to anyone."""
    rng, rides = random.Random(1), []
    for _ in range(1000):
        game = giving.counting_table(rng)
        while game.phase == "questions":
            turn = game.turn
            if turn.kind == "give" and turn.seat == 3:
                game.play(Move("give", giving.by_thumb(game.view(3)), turn.stake))
            else:
                game.play(bot_move(game))
        totals = [score.total for score in game.scores]
        rides.append((totals[3] == max(totals)) / totals.count(max(totals)))
    risks = risks_by_seat(PREFERENCES["most-then-last"], 10_000)
    assert fmean(rides) == pytest.approx(risks[3], abs=0.03)
    assert fmean(risks) == pytest.approx(YARDSTICK.risks["most-then-last"], abs=0.007)


@pytest.mark.parametrize(
    ("rules", "picks", "holds"),
    [
        (house_rules(ace="low", deck=36), True, True),
        (house_rules(order="by-question"), True, False),
        (house_rules(pyramid="bluff", driver="most-penalties"), True, False),
        (house_rules(hands_out=False), False, False),
        (house_rules(driver="vote"), False, False),
        (house_rules(game="pub"), False, False),
        (PRESETS["swedish"], False, False),
    ],
)
def test_where_the_step_applies(rules, picks, holds):
    assert (giving.gifts_pick_the_driver(rules), giving.thumb_holds(rules)) == (picks, holds)
