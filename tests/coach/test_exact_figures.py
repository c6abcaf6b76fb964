"""What the coach calls exact, against every way that the engine's counting bots can play."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from types import SimpleNamespace

import numpy as np
import pytest

from busstur import Game, Player, hint, play_bots, read_cards, risk_curve
from busstur.base.quantity import Exact
from busstur.bots.playing import bot_move
from busstur.bots.playout.dice import RandomWays
from busstur.coach.weighing import risks
from busstur.odds.tie_break import tie_break_risks
from tests.engine.tables import happened, level_three, play

COUNTING = Player(bot="counting")


@cache
def tie_break(seats, deck):
    """By every run of calls and colours."""
    if len(seats) == 1:
        return Counter({seats[0]: Fraction(1)})
    settled = Counter()
    for calls, colours in product(product((0, 1), repeat=len(seats)), repeat=2):
        left, chance = [deck // 2] * 2, Fraction(1)
        for call, colour in zip(calls, colours, strict=True):
            chance *= Fraction(left[call] == max(left), left.count(max(left)))
            chance *= Fraction(left[colour], sum(left))
            left[colour] -= 1
        missed = tuple(seat for at, seat in enumerate(seats) if calls[at] != colours[at])
        if chance and 0 < len(missed) < len(seats):
            settled.update({seat: chance * risk for seat, risk in tie_break(missed, deck).items()})
    return Counter({seat: risk / settled.total() for seat, risk in settled.items()})


class Fork(Exception):
    pass


def every_game(new_game, picks=()):
    """Each seat's risk, over every choice that the bots leave to chance."""
    game, left = new_game(), iter(picks)

    def choice(options):
        if (pick := 0 if len(options) == 1 else next(left, None)) is None:
            raise Fork(len(options))
        return options[pick]

    game.bots_rng = SimpleNamespace(choice=choice)
    try:
        while game.phase != "bus" and not happened(game, "Level"):
            game.play(bot_move(game))
    except Fork as fork:
        [ways] = fork.args
        return sum(every_game(new_game, (*picks, pick)) for pick in range(ways)) / ways
    level = tuple(happened(game, "Level")[0].seats if game.turn.phase == "driver" else game.drivers)
    return np.array([tie_break(level, 52)[seat] + Fraction() for seat in range(len(game.players))])


@pytest.mark.parametrize(
    ("players", "cards", "options"),
    [
        (2, "2h 5s 8h 9h", {"questions": ["colour", "higher-lower"]}),
        (2, "2h 5s 5d 9c", {"questions": ["suit", "higher-lower"], "order": "by-question"}),
        (3, "2h 5s 8d 9c", {"questions": ["colour"]}),
        (3, "2h 5s 8d", {"questions": ["suit"], "driver": "vote"}),
    ],
)
def test_an_exact_risk_is_the_mean_of_every_game(players, cards, options):
    def table(deck):
        return Game(players=[COUNTING] * players, deck=deck, length=3, **options)

    decks = list(permutations(read_cards(cards)))
    mean = sum(every_game(lambda deck=deck: table(deck)) for deck in decks) / len(decks)
    assert risks(table(cards).view(), effort=10) == tuple(map(Exact, mean))


@pytest.mark.parametrize(("level", "deck"), [(2, 52), (3, 52), (5, 52), (4, 36), (4, 32), (4, 4)])
def test_a_tie_break_is_solved_for_any_number_of_players_and_deck(level, deck):
    counted = tie_break(tuple(range(level)), deck)
    assert tie_break_risks(level, deck) == tuple(counted[seat] for seat in range(level))


def test_the_first_of_two_counting_bots_loses_26_tie_breaks_in_51():
    game = Game("norwegian", [COUNTING] * 2, seed=5)
    play_bots(game)
    assert risk_curve(game).moments[-2].risks == (Exact(Fraction(26, 51)), Exact(Fraction(25, 51)))


def test_the_tie_break_follows_the_rounds_order_and_the_tables_deck():
    game = Game(players=2, deck=32, questions=["colour"], hands_out=False, seed=1)
    while game.round == 1 or game.round % 2 or game.phase != "driver":
        game.play("next-round" if game.is_over else "stop" if game.can_stop else "red")
    assert risks(game.view()) == (Exact(Fraction(15, 31)), Exact(Fraction(16, 31)))


def test_the_second_driver_comes_from_a_tie_break_among_the_others():
    first, riding = tie_break((0, 1, 2), 52), Counter()
    for seat, risk in first.items():
        second = tie_break(tuple(other for other in range(3) if other != seat), 52)
        riding.update({seat: risk} | {other: risk * more for other, more in second.items()})
    assert risks(level_three(drivers=2).view()) == tuple(Exact(riding[seat]) for seat in range(3))


def test_a_level_vote_is_not_taken_again():
    game = Game(players=4, questions=["colour"], hands_out=False, driver="vote", seed=1)
    play(game, *["red"] * 4, "vote 3", "vote 3", "vote 1", "vote 1")
    shares = [risk.fraction for risk in risk_curve(game).moments[-1].risks]
    assert shares == [0, Fraction(26, 51), 0, Fraction(25, 51)]


def test_a_place_is_picked_by_its_chance():
    chances = np.array([0.2, 0, 0.5, 0.3, 0])[:, None] * np.ones(20_000)
    picked = RandomWays(20_000, 1).by_chance(chances)
    assert (picked.sum(axis=0) == 1).all()
    assert picked.mean(axis=1) == pytest.approx(chances[:, 0], abs=0.012)


@pytest.mark.parametrize(("bus", "how"), [("row", "computed"), ("line", "exact")])
def test_penalties_are_exact_only_if_the_ride_has_the_whole_deck(bus, how):
    game = Game(players=3, questions=["colour"], bus=bus, length=4, driver="vote", top="2h 3h 4h")
    play(game, "black", "black", "black")
    prospects = hint(game).prospects.values()
    assert {each.risk.how for each in prospects} == {"exact"}
    assert {each.penalties.how for each in prospects if each.risk.value} == {how}
