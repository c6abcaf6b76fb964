"""A copy is a thing of its own, however it was made."""

import pickle
from copy import copy, deepcopy

import pytest

from busstur import Companion, Game, InputError, Player, hint, play_bots, review, risk_curve
from busstur.base.i18n import Translator
from busstur.bots.playing import bot_move, ride_for_me
from busstur.engine import game_to_json
from tests.engine.tables import HANDS, play, pyramid_game

pytestmark = pytest.mark.parametrize(
    "copied",
    [copy, deepcopy, lambda it: pickle.loads(pickle.dumps(it))],
    ids=["copy", "deepcopy", "pickle"],
)


def played_on(game, moves):
    for _ in range(moves):
        game.play("next-round" if game.is_over else bot_move(game))
    return game_to_json(game), game.view(), list(game.events)


@pytest.mark.parametrize("rules", ["norwegian", "swedish", "dutch"])
@pytest.mark.parametrize("moves", [0, 21, 300])
def test_a_copied_game_goes_on_as_the_original_will_and_leaves_it_alone(copied, rules, moves):
    game, untouched = (Game(rules, ["Åse", Player(bot="guess")], seed=4) for _ in range(2))
    played_on(game, moves), played_on(untouched, moves)
    ending = played_on(copied(game), 200)
    assert played_on(game, 0) == played_on(untouched, 0)
    assert played_on(game, 200) == played_on(untouched, 200) == ending


def test_a_copy_keeps_the_undo_the_hint_and_the_stand_in(copied):
    game = play(Game(players=1, game="ride", seed=1), "red")
    game.undo()
    hint(game)
    twin = copied(game)
    assert (twin.foreseen, twin.hinted, twin.step) == (1, True, game.step)
    twin.redo()
    ride_for_me(twin, "basic")
    assert (game.history, game.can_redo, game.stand_ins) == ([], True, {})
    assert copied(twin).is_played_by_bot(0)


def test_the_coachs_results_can_be_copied(copied):
    game = Game(players=[Player(bot="counting")] * 3, questions=["colour"], seed=2)
    play_bots(game)
    laying = pyramid_game("lay", HANDS, "2c", rows=3)
    for result in hint(laying), hint(Game(players=1, game="ride")), review(game), risk_curve(game):
        assert copied(result).records() == result.records()


def test_a_copied_count_goes_on_alone(copied):
    count = Companion(players=3).deal("6s")
    assert (len(copied(count).deal("9h").seen), len(count.seen)) == (2, 1)


def test_a_copied_error_still_speaks_every_language(copied):
    with pytest.raises(InputError) as caught:
        Game().play("higher")
    again = copied(caught.value)
    assert (type(again), str(again)) == (caught.type, str(caught.value))
    assert again.say(Translator("nb")).endswith("red eller black.")
