import pytest

from busstur import Game, Player
from busstur.base.errors import MoveError
from busstur.rules import PRESETS
from busstur.rules.strategies import STRATEGIES
from busstur.simulate.sizing import is_too_long
from busstur.tables.pace import refuse_hopeless

BOT = Player(bot="counting")
SUITS = {"game": "ride", "length": 10, "bus_questions": ["suit"]}


def refuse(players, **options):
    game = Game(players=players, seed=1, **options)
    refuse_hopeless(game, game.is_played_by_bot)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_usual_rides_need_no_sizing_up(preset, strategy):
    assert not is_too_long(PRESETS[preset], strategy)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ([BOT], SUITS),
        ([BOT, BOT], SUITS | {"drivers": 2}),
        ([BOT, BOT], {"game": "pub", "questions": ["suit"] * 6}),
    ],
)
def test_bots_are_not_left_to_finish_what_has_no_end(players, options):
    with pytest.raises(MoveError, match="too many moves"):
        refuse(players, **options)


def test_a_long_ride_and_a_bots_turn_beside_a_person_are_allowed():
    refuse([BOT], game="ride", length=10)
    refuse([BOT, "Åse"], drivers=2, **SUITS)
