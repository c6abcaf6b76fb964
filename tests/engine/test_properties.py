"""What holds in every game, over rule sets drawn from every option and every size of table."""

import random
from dataclasses import replace

import pytest

from busstur import Game, InputError, Player, house_rules, play_bots, review
from busstur.bots.playing import bot_move
from busstur.cards import card_set
from busstur.coach.advice import advise
from busstur.engine import game_from_json, game_to_json
from busstur.rules import PRESETS, PilesBus
from busstur.rules.option_values import CHOICES, OPTIONS
from busstur.rules.options import options_of
from busstur.rules.table import table_sizes
from busstur.simulate.sizing import rough_attempts
from tests.rule_sets import drawn_rules

RULE_SETS = [drawn_rules(random.Random(seed)) for seed in range(700)]


def tables(count, seed):
    rng = random.Random(seed)
    for rules in [*rng.sample(RULE_SETS, count), *PRESETS.values()]:
        sizes = table_sizes(rules)
        yield Game(rules, rng.choice(sizes[:8]), seed=rng.randrange(10**9)), rng


def positions(game, rng, longest_ride=40):
    """Play at random, and stop a long ride."""
    riding = 0
    while game.turn:
        yield game
        riding += game.can_stop
        stop = game.can_stop and riding > longest_ride
        game.play("stop" if stop else rng.choice(game.turn.moves))
    yield game


def check_cards(game):
    state = game._state
    rows = [card for ride in state.rides for card in ride.cards]
    hands = [card for hand in state.hands for card in hand]
    laid = [card for _, _, card in state.laid]
    everywhere = state.stock.cards + hands + state.pyramid + laid + rows + state.discards
    assert sorted(everywhere) == sorted(game.rules.deck.cards)
    assert all(stock.dealt <= len(stock.order) for stock in game.dealer.record[-2:])
    assert state.unseen == card_set(pile[at] for pile, at in hidden_places(state))


def hidden_places(state):
    places = [(state.stock.order, at) for at in range(state.stock.dealt, len(state.stock.order))]
    places += [(state.pyramid, at) for at in range(state.pyramid_turned, len(state.pyramid))]
    if state.hands_are_secret:
        places += [(hand, at) for hand in state.hands for at in range(len(hand))]
    for ride in [] if isinstance(state.rules.bus, PilesBus) else state.rides:
        places += [
            (ride.cards, at)
            for at, card in enumerate(ride.cards)
            if at not in ride.turned and card not in ride.known
        ]
    return places


def permute(places, rng):
    cards = [pile[at] for pile, at in places]
    rng.shuffle(cards)
    for (pile, at), card in zip(places, cards, strict=True):
        pile[at] = card


def test_the_drawn_rule_sets_have_every_option_and_every_choice():
    drawn = [options_of(rules) for rules in RULE_SETS]
    assert {name for options in drawn for name in options} == set(OPTIONS)
    for name, values in CHOICES.items():
        assert {options[name] for options in drawn if name in options} == set(values)


def test_cards_are_conserved_under_any_rules():
    rng = random.Random(2)
    for seed, rules in enumerate(RULE_SETS):
        game = Game(rules, rng.choice(table_sizes(rules)), seed=seed)
        for _ in positions(game, rng):
            if game.is_over or rng.random() < 0.1:
                check_cards(game)


@pytest.mark.parametrize("preset", ["norwegian", "swedish"])
@pytest.mark.parametrize("rows", [None, 3, 4, 5, 6, 7])
def test_every_table_size_is_played_to_the_end_or_refused(preset, rows):
    rules = house_rules(preset, pyramid="bluff" if rows else "none", rows=rows, ties="redraw")
    for players in range(15):
        if not 2 <= players <= (52 - (rows or 0) * ((rows or 0) + 1) // 2) // 4:
            with pytest.raises(InputError):
                Game(rules, players)
            continue
        for game in positions(Game(rules, players, seed=players), random.Random(players), 10):
            check_cards(game)


def test_every_game_ends_by_itself():
    for game, rng in tables(150, seed=3):
        # Seven suits in a row can be called, but not within a test's patience.
        if rough_attempts(game.rules, "basic") > 500:
            continue
        bots = [Player(bot=rng.choice(["basic", "counting"])) for _ in game.players]
        game = Game(game.rules, bots, seed=rng.randrange(10**9))
        play_bots(game)
        check_cards(game)
        assert game.is_over
        assert all(ride.end in ("finished", "unfinished") for ride in game.view().rides)


def test_replay_undo_and_saving_are_exact():
    for game, rng in tables(40, seed=4):
        views = [each.view(0) for each in positions(game, rng)]
        game.next_round()
        views += [each.view(0) for each in positions(game, rng, 5)]
        assert [each.view(0) for each in game.replay()] == views
        loaded = game_from_json(game_to_json(game))
        assert [each.view(0) for each in loaded.replay()] == views
        assert game_to_json(loaded) == game_to_json(game)
        moves = [played.move for played in game.history]
        while loaded.can_undo and len(loaded.history) > len(moves) - 8:
            loaded.undo()
            assert loaded.view(0) == views[len(loaded.history)]
        loaded = game_from_json(game_to_json(loaded))
        for move in moves[len(loaded.history) :]:
            loaded.play(move)
        assert (loaded.view(0), loaded.totals) == (views[-1], game.totals)


def test_a_game_can_be_saved_after_any_mix_of_moves_undos_and_reloads():
    for game, rng in tables(25, seed=5):
        for _ in range(120):
            if game.can_undo and rng.random() < 0.15:
                game.undo()
            else:
                game.play(rng.choice(game.turn.moves if game.turn else game.legal_moves))
            if rng.random() < 0.1:
                view, game = game.view(0), game_from_json(game_to_json(game))
                assert game.view(0) == view
                check_cards(game)


def test_no_view_advice_or_bot_move_depends_on_a_face_down_card():
    def seen_by(game):
        game.bots_rng.seed(0)
        view = game.view(game.turn.seat)
        moves = bot_move(game), bot_move(game, Player(bot="expert"))
        return view, game.view(), advise(view, effort=0), moves

    for game, rng in tables(30, seed=6):
        for _ in positions(game, rng, 8):
            if game.turn and rng.random() < 0.2:
                before = seen_by(game)
                own = game._state.hands[game.turn.seat]
                places = [place for place in hidden_places(game._state) if place[0] is not own]
                permute(places, rng)
                assert seen_by(game) == before


@pytest.mark.parametrize("pyramid", ["lay", "bluff"])
def test_only_the_memory_in_a_view_depends_on_who_holds_what(pyramid):
    rng, checked = random.Random(7), 0
    for game in positions(Game(players=5, pyramid=pyramid, seed=7), rng, 0):
        if game.phase == "pyramid":
            seat, state = game.turn.seat, game._state
            before, hands = game.view(seat), [list(hand) for hand in state.hands]
            others = [state.hands[other] for other in state.others(seat)]
            permute([(hand, at) for hand in others for at in range(len(hand))], rng)
            assert replace(game.view(seat), dealt=before.dealt) == before
            state.hands[:] = hands
            checked += 1
    assert checked >= 50


def test_the_three_parts_add_up_to_a_seats_own_penalties():
    for game, rng in tables(20, seed=8):
        list(positions(game, rng, 3))
        assert [sum(split) for split in review(game).splits] == [s.own for s in game.scores]
