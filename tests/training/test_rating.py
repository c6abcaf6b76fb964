import random
from dataclasses import replace
from itertools import count

import pytest

from busstur import Game, Player, call_odds
from busstur.bots.playing import bot_move
from busstur.rules import NORWEGIAN
from busstur.rules.strategies import strategy_calls
from busstur.training import recipes
from busstur.training.decisions import KINDS, Rated, kind_of, rated_call
from busstur.training.entries import rated_answer_entry, rated_entry
from busstur.training.measuring import measure
from busstur.training.progress import Progress
from busstur.training.rating import bot_ratings, lacking, rating
from busstur.training.tallies import RATED_DECISIONS, combine
from busstur.training.tasks import judge
from busstur.training.yardstick import YARDSTICK
from busstur.ui.game.rated_moves import RatedMoves
from busstur.ui.kit.history import History
from busstur.ui.kit.visit import Visit

NAMES = (f"{number:x}" for number in count())


def after(progress, entry):
    return Progress(combine([progress.tallies, entry]), progress.now)


def with_decisions(progress, each, kinds=KINDS[:-1], **costs):
    for kind in kinds * each:
        rated = Rated(kind, costs.get(kind, 0), 0.1)
        progress = after(progress, rated_entry(progress, next(NAMES), rated))
    return progress


@pytest.mark.parametrize(
    ("question", "hand", "seen", "kind"),
    [
        ("higher-lower", "Jh", "", "obvious"),
        ("higher-lower", "10h", "", "clear"),
        ("higher-lower", "9h", "", "narrow"),
        ("higher-lower", "8h", "", None),
        ("higher-lower", "8h", "2s", "open"),
        ("suit", "8h 2s 3d", "", "open"),
        ("inside-outside", "3h 10h", "4s 5s 6s 7s 8s", "reversal"),
    ],
)
def test_a_call_has_one_kind(question, hand, seen, kind):
    assert kind_of(call_odds(question, hand, seen)) == kind


def test_a_calls_cost_is_the_same_at_any_stake():
    odds = call_odds("higher-lower", "9h")
    for stake in 0, 2, 100:
        rated = rated_call(replace(odds, at_stake=stake), "higher")
        assert (rated.cost, rated.guess) == pytest.approx((8 / 51, 4 / 51))


def test_the_rating_waits_for_every_kind_narrows_and_follows_recent_play():
    progress = with_decisions(Progress({}, 0), 9)
    assert (rating(progress), set(lacking(progress))) == (None, {"obvious", "gift"})
    few = rating(progress := with_decisions(progress, 7))
    many = rating(progress := with_decisions(progress, RATED_DECISIONS))
    assert few.low < many.low < few.value == many.value == many.high == 100
    guessing = with_decisions(progress, RATED_DECISIONS, **dict.fromkeys(KINDS, 0.1))
    assert rating(guessing).value == pytest.approx(0, abs=0.01)


def test_a_pyramid_is_rated_but_its_easy_choices_cannot_stand_in_for_the_gifts():
    visit, game = Visit(), Game("norwegian", [Player(bot="counting")] * 3, seed=1, pyramid="bluff")
    moves = visit.kept(RatedMoves)
    while game.phase != "pyramid":
        game.play(bot_move(game))
    moves.note(game, game.turn.moves[-1])
    moves.weigh(*moves.waiting)
    assert len(visit.kept(History).progress.rated("pyramid")) == 1
    counter = with_decisions(Progress({}, 0), 20, gift=0.1)
    with_pyramids = with_decisions(counter, 200, kinds=("pyramid",))
    assert 0 < rating(with_pyramids).value - rating(counter).value < 4


def test_a_drill_of_hard_hands_does_not_move_a_player_of_the_simple_rule():
    progress = with_decisions(Progress({}, 0), 20, open=0.1, reversal=0.2, gift=0.1)
    before, rng, missed = rating(progress).value, random.Random(1), 0
    assert before == pytest.approx(bot_ratings()["basic"], abs=1)
    for recipe in (recipes.reversal, recipes.gap_at_turn, recipes.beside_pivot) * 20:
        task = recipe(NORWEGIAN, rng)
        odds = task.odds
        [call] = strategy_calls("basic", odds.question, odds.hand, odds.unseen, NORWEGIAN.ranking)
        missed += not (judged := judge(task, call)).right
        progress = after(progress, rated_answer_entry(progress, judged))
    assert (missed, len(progress.rated("reversal"))) == (20, 40)
    assert rating(progress).value == pytest.approx(before)


@pytest.mark.parametrize("bot", ["guess", "basic", "counting", "expert"])
def test_one_who_plays_as_a_bot_gets_its_rating(bot):
    visit = Visit()
    moves = visit.kept(RatedMoves)
    for seed in range(24):
        seat, players = seed % 4, [Player(bot="counting")] * 4
        players[seat] = Player(bot=bot)
        game = Game("norwegian", players, seed=seed)
        while game.phase == "questions":
            move = bot_move(game)
            if game.turn.seat == seat:
                moves.note(game, move)
            game.play(move)
    for name in list(moves.waiting):
        moves.weigh(name)
    own = rating(visit.kept(History).progress)
    assert own.low < bot_ratings()[bot] < own.high
    assert own.value - own.low < (30 if bot == "guess" else 15)


def test_the_yardstick_is_what_is_measured_today():
    """If not, run `python -m busstur.training.measuring`."""
    again = measure(rounds=8, playouts=20_000, seed=2)
    assert again.risks == pytest.approx(YARDSTICK.risks, abs=0.01)
    for kind, weight in again.weights.items():
        assert weight == pytest.approx(YARDSTICK.weights[kind], abs=0.15)
    # So few gifts say little. The test above holds the bots to theirs.
    for bot, shares in again.shares_lost.items():
        for kind in shares.keys() - {"gift"}:
            assert shares[kind] == pytest.approx(YARDSTICK.shares_lost[bot][kind])
    assert sorted(bot_ratings(), key=bot_ratings().get) == ["guess", "basic", "counting", "expert"]
