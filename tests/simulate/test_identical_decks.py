"""The simulator is handed the engine's cards and calls, and must see the same ride."""

from collections import deque
from itertools import product

import numpy as np
import pytest

from busstur.cards import DECK, card_set
from busstur.coach.bots import bot_calls, play_bots
from busstur.engine import Ask, Game, Player
from busstur.engine.events import Called, Climbed, Restarted, RideEnded
from busstur.rules import PyramidBus, house_rules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.simulate.calling import Driver
from busstur.simulate.chance import Chance
from busstur.simulate.deals import cut_into_rides, play_deals
from busstur.simulate.laid_out import Tables
from busstur.simulate.questions import ask_tables


class Script:
    """Stands in for chance. Every draw and call must be made from the same choice as the game's."""

    def __init__(self, game, draws):
        self.draws = deque(draws)
        self.calls = deque(
            (turn, move.verb, bot_calls(game.players[turn.seat].bot, turn, game.rules))
            for turn, move, _ in game.history
            if isinstance(turn, Ask) and turn.phase != "driver"
        )

    def draw(self, cards):
        if not len(cards):
            return cards
        card, pile = self.draws.popleft()
        assert cards[0] >> DECK.index(card) & 1
        assert pile is None or cards.tolist() == [pile]
        return np.array([DECK.index(card)])

    def deal(self, cards, count):
        dealt = []
        for _ in range(count):
            dealt.append(self.draw(cards))
            cards = cards ^ 1 << dealt[-1]
        return np.array(dealt)

    def pick(self, calls):
        if calls.ndim == 2:
            return self.pick_along_a_row(calls)
        ask, made, best = self.calls.popleft()
        names = ask.question.calls
        assert calls.tolist() == [sum(1 << names.index(call) for call in best)]
        return np.array([names.index(made)])

    def pick_along_a_row(self, calls):
        """The game made no calls after its miss, so any will do there."""
        made = np.zeros(calls.shape, int)
        for place, best in enumerate(calls):
            made[place] = self.pick(best)
            if not (self.calls and self.calls[0][0].hand):
                break
        return made


def played(rules, strategies, seed):
    game = Game(rules, [Player(bot=strategy) for strategy in strategies], seed=seed)
    play_bots(game)
    return game


def events(game, *kinds):
    return [event for event in game.events if isinstance(event, kinds)]


def ending(game, seat=0):
    [end] = [event for event in events(game, RideEnded) if event.seat == seat]
    return [end.attempts], [end.penalties], [end.end == "finished"]


def as_lists(rides):
    return rides.attempts.tolist(), rides.penalties.tolist(), rides.finished.tolist()


def dealt_cards(game):
    for stock in game.dealer.record:
        for place in range(stock.dealt):
            yield stock.order[place], card_set(stock.order[place:])


@pytest.fixture(params=[0, 1], ids=["as with many tables", "as with few"])
def either_way(request, monkeypatch):
    monkeypatch.setattr("busstur.simulate.laid_out.FEW_TABLES", request.param)


def check_laid_out(game, strategy):
    rules, script = game.rules, Script(game, dealt_cards(game))
    tables = Tables(script, Driver(strategy, rules.ace, rules.bus.length), rules.bus, 1)
    list(tables.play())
    assert [as_lists(row) for row in tables.rows] == [ending(game, seat) for seat in game.drivers]
    assert not script.draws
    assert not script.calls


@pytest.mark.parametrize(
    ("restart", "growing", "drivers", "strategy"),
    list(product(["redeal", "keep", "discard"], [0, 1], [1, 2], ["guess", "basic", "counting"])),
)
@pytest.mark.usefixtures("either_way")
def test_rows_that_are_laid_out(restart, growing, drivers, strategy):
    for seed, (length, ace) in enumerate([(1, "high"), (3, "low"), (5, "high"), (6, "low")]):
        bus = {"length": length, "restart": restart, "growing": growing, "drivers": drivers}
        rules = house_rules(game="ride", ace=ace, **bus)
        check_laid_out(played(rules, [strategy] * drivers, seed), strategy)


@pytest.mark.parametrize("drivers", [1, 2])
@pytest.mark.parametrize("growing", [False, True])
@pytest.mark.usefixtures("either_way")
def test_a_keep_row_is_dealt_anew_after_many_misses_at_one_place(monkeypatch, drivers, growing):
    for module in "engine.bus", "simulate.laid_out":
        monkeypatch.setattr(f"busstur.{module}.MAX_MISSES_AT_ONE_PLACE", 3)
    rules = house_rules(game="ride", restart="keep", drivers=drivers, growing=growing)
    games = [played(rules, ["counting"] * drivers, seed) for seed in range(10)]
    assert any(event.anew for game in games for event in events(game, Restarted))
    for game in games:
        check_laid_out(game, "counting")


@pytest.mark.parametrize("tables", [10, 250])
def test_no_card_is_lost_where_a_few_tables_replace_unequal_numbers(tables):
    bus = house_rules(restart="discard", drivers=2).bus
    played = Tables(Chance(1), Driver("counting", "high", bus.length), bus, tables)
    for _ in played.play():
        piles = np.vstack([played.stock, played.discards, *(1 << row.cards for row in played.rows)])
        assert (np.bitwise_or.reduce(piles) == card_set(DECK)).all()
        assert (np.bitwise_count(piles).sum(axis=0) == len(DECK)).all()


ROWS = [
    ({"restart": restart, "growing": growing, "length": length, "ace": ace}, strategy)
    for restart, growing, (length, ace), strategy in product(
        ["redeal", "discard"], [0, 1], [(2, "high"), (6, "low")], ["guess", "basic", "counting"]
    )
]
OTHERS = [({"length": length}, "optimal") for length in (3, 5)]
PYRAMIDS = [({"bus": "pyramid", "restart": restart}, "guess") for restart in ("redeal", "discard")]


@pytest.mark.parametrize(("options", "strategy"), ROWS + OTHERS + PYRAMIDS)
def test_cards_that_are_drawn_when_turned(options, strategy):
    rules = house_rules(game="ride", **options)
    driver = Driver(strategy, rules.ace, rules.bus.length)
    for seed in range(150 if isinstance(rules.bus, PyramidBus) else 4):
        game = played(rules, [strategy], seed)
        piles = [turn.unseen for turn, _, _ in game.history if isinstance(turn, Ask)]
        cards = [event.card for event in events(game, Called, Climbed)]
        script = Script(game, zip(cards, piles or [None] * len(cards), strict=True))
        deals = []
        while script.draws:
            deals.append(play_deals(script, driver, rules.bus, 1))
        [*_, ride] = deals if rules.bus.growing else cut_into_rides(deals)
        assert as_lists(ride) == ending(game)
        anew = sum(event.anew for event in events(game, Restarted))
        assert len(deals) == (1 if rules.bus.growing else anew + 1)


@pytest.mark.parametrize("preset", ["norwegian", "swedish"])
@pytest.mark.parametrize("ties", ["double", "single", "snap", "redraw"])
@pytest.mark.parametrize("ace", ["high", "low"])
def test_the_four_questions(preset, ties, ace):
    rules = house_rules(preset, ties=ties, ace=ace, pyramid="none")
    for seed, players in enumerate([2, 5, 13, 13]):
        seats = [("counting", "basic", "guess")[seat % 3] for seat in range(players)]
        game = played(rules, seats, seed)
        calls = [event for event in events(game, Called) if event.phase == "questions"]
        answers = ask_tables(Script(game, [(call.card, None) for call in calls]), rules, seats, 1)
        for call in calls:
            won, tied, cost = (
                a[call.seat, USUAL_QUESTIONS.index(call.question), 0] for a in answers
            )
            assert (won, tied) == (call.outcome == "win", call.outcome == "tie")
            assert cost == call.penalty
