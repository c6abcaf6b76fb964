"""A game as a screen or a pupil uses it: moves, undo, bots and the coach."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur import Game, InputError, Player, hint, play_bots, read_cards, review, ride_for_me
from busstur.base.i18n import ENGLISH
from busstur.bots.playing import bot_move
from busstur.coach.advice import warning
from busstur.engine import Move, game_from_json, game_to_json, read_move
from busstur.engine import game as game_module
from tests.engine.tables import HANDS, happened, play, pyramid_game, ride

BOT = Player(bot="counting")


def reloaded(game):
    return game_from_json(game_to_json(game))


def test_a_double_tap_acts_once_even_after_an_undo_or_a_reload():
    game = Game(top="2s 9h")
    step = game.step
    assert game.play("red", step=step)
    assert not game.play("higher", step=step)
    undo_step = game.step
    game.undo(step=undo_step)
    game = reloaded(game)
    game.undo(step=undo_step)
    assert not game.play("red", step=step)
    assert game.history == []


@pytest.mark.parametrize("move", ["higher", "stop", "next-round", "give 0", "fly", "", "red 1"])
def test_an_illegal_move_changes_nothing(move):
    game = Game(seed=1)
    before = game_to_json(game)
    with pytest.raises(InputError):
        game.play(move)
    assert game_to_json(game) == before


@given(st.text() | st.from_regex(r"(give|turn|RED) [\d ,²-]{0,9}", fullmatch=True))
def test_any_text_is_a_move_or_an_input_error(text):
    try:
        move = read_move(text)
    except InputError:
        return
    assert read_move(str(move)) == move


def test_names_are_kept_as_typed_and_are_optional():
    game = reloaded(Game(players=["<b>Åse</b>", "", BOT]))
    labels = [player.label(ENGLISH, seat) for seat, player in enumerate(game.players)]
    assert labels == ["<b>Åse</b>", "Player 2", "Bot 3"]


def test_undo_goes_back_over_the_bots_to_the_persons_choice():
    game = play(Game("swedish", ["Åse", BOT, BOT], seed=1), "red")
    play_bots(game)
    assert len(game.history) == 3
    game.undo()
    assert (game.history, game.can_undo) == ([], False)


def test_ride_for_me_finishes_the_ride_and_is_undone_as_one_move():
    game = play(Game(players=1, game="ride", seed=1), "red")
    ride_for_me(game)
    assert game.view().rides[0].end == "finished"
    assert len(review(game).decisions) == 1
    game = reloaded(game)
    game.undo()
    assert len(game.history) == 1


def test_on_the_bus_for_two_a_bot_rides_every_attempt_and_leaves_the_other_row_alone():
    game = Game(game="ride", drivers=2, length=10, seed=1)
    ride_for_me(game)
    game = reloaded(game)
    while game.view().rides[0].attempts < 4:
        assert game.turn.seat == 1
        game.play(game.turn.moves[0])
        play_bots(game)
    assert {(turn.seat, helped) for turn, _, helped in game.history} == {(0, "auto"), (1, None)}
    game.undo()
    assert game.turn.seat == 1
    while game.can_undo:
        game.undo()
    assert (game.history, game.is_played_by_bot(0)) == ([], False)


def test_redo_puts_back_all_that_undo_took_until_a_move_is_made():
    game = play(Game(players=1, game="ride", seed=1), "red")
    ride_for_me(game)
    history, view = list(game.history), game.view()
    game.undo()
    game.undo()
    game.redo()
    game.redo()
    assert (game.history, game.view(), game.foreseen) == (history, view, 0)
    game.undo()
    game.play(game.turn.moves[0])
    with pytest.raises(InputError, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(("answer", "taken"), [("challenge", 2), ("accept", 0)])
def test_the_review_counts_a_caught_bluff(answer, taken):
    game = pyramid_game("bluff", HANDS, "7d")
    before = review(game).split(0)
    after = review(play(game, "claim 1", answer)).split(0)
    # The hand was face up, so best play calls, at twice the card's worth. A bluff sheds nothing.
    assert after.mistakes - before.mistakes == 2
    assert after.penalties - before.penalties == taken


def test_bots_can_be_followed_one_move_at_a_time():
    game = Game(players=[BOT, BOT], seed=1)
    assert play_bots(game, limit=1) == game.last_events
    assert len(game.history) == 1


def test_who_may_lay_is_not_given_away():
    game = pyramid_game("lay", HANDS, "2c")
    assert game.view(1).turn.moves == game.view().turn.moves == ()


def test_bots_and_hints_do_not_change_the_deal():
    plain, advised = (Game(players=1, game="ride", seed=1) for _ in range(2))
    for _ in range(10):
        hint(advised)
        bot_move(advised, Player(bot="guess"))
        move = plain.turn.moves[0]
        assert plain.play(move) == advised.play(move)


def test_a_function_can_play_as_a_bot():
    asked = []

    def first_call(question, hand, seen):
        asked.append((len(hand), len(seen)))
        return {"colour": "Red", "higher-lower": "higher", "suit": "spades"}.get(
            question, "outside"
        )

    game = Game(players=[BOT, Player(bot=first_call)], seed=1)
    play_bots(game)
    assert asked[:4] == [(0, 4), (1, 4), (2, 4), (3, 4)]
    assert reloaded(game).players[1].bot is None
    with pytest.raises(InputError, match="colour with an empty hand, your strategy gave None"):
        play_bots(Game(players=[Player(bot=lambda *_: None)] * 2))


@pytest.mark.parametrize(("turned", "answer"), [("5d", "accept"), ("7d", "challenge")])
def test_a_perfect_memory_catches_every_bluff(turned, answer):
    game = play(pyramid_game("bluff", HANDS, turned), "claim 1")
    assert {str(bot_move(game, Player(bot="counting", memory=1))) for _ in range(30)} == {answer}


def test_a_bot_with_no_memory_calls_one_claim_in_three():
    game = play(pyramid_game("bluff", HANDS, "7d", seed=1), "claim 1")
    answers = [bot_move(game, Player(bot="counting", memory=0)).verb for _ in range(900)]
    assert answers.count("challenge") == pytest.approx(300, abs=45)


def test_a_counting_bot_holds_where_that_hands_out_more():
    game = pyramid_game("lay", HANDS, "5d")
    assert (bot_move(game, BOT), hint(game).lay.should_lay) == (Move("pass"), False)
    assert bot_move(game, Player(bot="basic")) == Move("lay")
    assert warning(game, "lay") is None


def test_the_coach_prices_a_call_in_penalties():
    advice = hint(play(Game(top="6s"), "red"))
    assert advice.costs == {Move("higher"): 0, Move("lower"): Fraction(2 * (32 - 16), 51)}


def test_on_a_redeal_bus_the_cost_is_what_the_rest_of_the_ride_takes():
    # Two cards: the row is cleared 80 times in 221, and a miss starts it all again.
    advice = hint(play(ride("6h", length=2), "red"))
    assert advice.costs[Move("lower")] == Fraction(32 - 16, 51) * Fraction(221, 80)


def test_a_warning_comes_only_before_a_costly_call_and_counts_as_a_hint():
    game = play(Game(top="6s"), "red")
    assert (warning(game, "higher"), game.hinted) == (None, False)
    assert warning(game, "lower").best == (Move("higher"),)
    assert play(game, "higher").history[-1].helped == "hint"


def test_the_review_splits_penalties_into_best_play_mistakes_and_luck():
    game = play(Game(top="6s 9h"), "red", "lower")
    verdict = review(game)
    expected = Fraction(1, 2) + Fraction(16 * 2 + 3 * 4, 51)
    assert verdict.split(0) == (expected, Fraction(32, 51), 3 - expected - Fraction(32, 51))
    [mistake] = verdict.mistakes(0)
    assert game.at(mistake.number).turn.hand == read_cards("6s")
    assert (verdict.skill(0), len(game.history)) == ((1, 2, 0), 2)


def test_calls_after_a_hint_or_an_undo_are_not_skill_even_after_a_reload():
    game = Game(top="6s 2h Kd")
    hint(game)
    game = play(reloaded(game), "red", "higher")
    game.undo()
    game = play(reloaded(game), "lower", "give 1 2", "outside")
    verdict = review(reloaded(game))
    assert [decision.helped for decision in verdict.decisions] == ["hint", "undo", None]
    assert (verdict.skill(0), verdict.split(0).mistakes) == ((1, 1, 2), 0)


def test_every_call_whose_card_was_shown_before_an_undo_is_marked():
    game = play(Game("swedish", top="2h 3h 4h 5h"), "red", "red", "higher")
    for _ in range(3):
        game.undo()
    play(game, "red", "red", "higher", "higher")
    assert [played.helped for played in game.history] == ["undo"] * 3 + [None]


def test_the_review_can_take_one_round():
    game = Game(players=[BOT, BOT], seed=1)
    play_bots(game)
    game.next_round()
    play_bots(game)
    assert {decision.round for decision in review(game, [2]).decisions} == {2}
    assert [split.penalties for split in review(game).splits] == [s.own for s in game.totals]


def test_a_game_at_its_limit_can_still_be_stopped_and_saved(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_MOVES", 1)
    game = play(ride("2s"), "red")
    with pytest.raises(InputError, match="at most 1 moves"):
        game.play("red")
    game.stop()
    assert happened(reloaded(game), "RideEnded")[0].end == "stopped"


@pytest.mark.parametrize("turned", ["5d", "7d", "2c", "Kd"])
def test_undo_among_people_takes_back_one_pass_whoever_holds_the_rank(turned):
    game = pyramid_game("lay", HANDS, turned)
    moves = len(game.history)
    play(game, "pass").play("pass")
    for left in 1, 0:
        game.undo()
        assert (len(game.history), game.turn.seat) == (moves + left, left)


def test_counting_bots_do_not_gang_up_on_one_player():
    for seed in range(20):
        game = Game(players=[BOT] * 12, seed=seed)
        while game.phase == "questions":
            game.play(bot_move(game))
        received = [score.received for score in game.scores]
        assert max(received) < 0.45 * sum(received)


def test_a_counting_bot_in_the_lead_hands_out_to_the_runner_up():
    game = Game(players=3, top="6s 9h Kd 2c 7s", seed=1)
    for move in "black", "give 2 1", "lower", "inside", "clubs":
        game.play(move)
    assert {bot_move(game).target for _ in range(20)} == {2}


def test_a_review_looks_ahead_on_the_bus_only_for_the_costs_that_are_read(monkeypatch):
    game = Game(players=1, game="ride", length=4, seed=1)
    while game.turn:
        game.play(bot_move(game))
    with monkeypatch.context() as patched:
        patched.setattr("busstur.coach.advice.finish_chances", None)
        judged = review(game)
        assert judged.skill(0).right == len(game.history)
    assert judged.decisions[0].cost == 0
