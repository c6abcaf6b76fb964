"""The simulator is handed the engine's cards and calls, and must see the same ride."""

import random
from collections import deque
from itertools import count, islice, product
from types import SimpleNamespace

import numpy as np
import pytest

from busstur.bots.playing import bot_calls, play_bots
from busstur.cards import DECK, card_set, cards_in
from busstur.engine import Ask, Game, Player
from busstur.engine.events import Called, Climbed, LineTurned, Restarted, Revealed, RideEnded
from busstur.odds.arrays.chance import Chance, full_decks
from busstur.odds.bus.looking_ahead import can_look_ahead
from busstur.rules import house_rules
from busstur.rules.bus import RESTARTS, face_value
from busstur.rules.counts import COUNT_NAMES, Count, count_for
from busstur.rules.questions import right_call
from busstur.rules.table import table_sizes
from busstur.simulate.deals import cut_attempts, cut_into_rides, play_deals, redealt_climbs
from busstur.simulate.driver import Driver
from busstur.simulate.laid_out import Tables
from busstur.simulate.line import ride_lines
from busstur.simulate.piles import count_on_piles, ride_piles
from busstur.simulate.plain_rides import PlainRides
from busstur.simulate.questions import ask_tables
from busstur.simulate.sizing import rough_ride
from tests.rule_sets import drawn_rules

CALLERS = "guess", "basic", "counting"


class Script:
    """Stands in for chance. Every draw and call must be made from the same choice as the game's."""

    def __init__(self, game, draws):
        self.draws = deque(draws)
        self.height = lambda card: game.rules.ranking.height(card.rank)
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
        return np.array([DECK.index(card)], np.int64)

    def deal(self, cards, count):
        dealt = []
        for _ in range(count):
            dealt.append(self.draw(cards))
            cards = cards ^ 1 << dealt[-1]
        return np.array(dealt)

    def small(self, limit, tables):
        """The card's place in its pile, from the lowest."""
        card, pile = self.draws.popleft()
        assert limit == pile.bit_count()
        return np.uint8([sorted(cards_in(pile), key=self.height).index(card)])

    def pick_of_two(self, calls):
        return self.pick(calls) == 1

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
            if not (self.calls and self.calls[0][0].place):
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


def rides(strategy, number, **fixed):
    """Games on drawn buses that are soon cleared."""
    rng = random.Random(repr((strategy, fixed)))
    drawn = (drawn_rules(rng, game="ride", **fixed) for _ in count())
    short = (
        rules
        for rules in drawn
        if rules.bus.growing or rough_ride(rules.bus, strategy, rules.ranking).moves < 120
        if strategy != "optimal" or can_look_ahead(rules)
    )
    for seed, rules in enumerate(islice(short, number)):
        yield played(rules, [strategy] * rules.bus.drivers, seed)


@pytest.fixture
def three_misses_at_one_place(monkeypatch):
    monkeypatch.setattr("busstur.rules.bus.MAX_MISSES_AT_ONE_PLACE", 3)


@pytest.mark.parametrize(
    ("restart", "growing", "drivers", "strategy"), list(product(RESTARTS, [0, 1], [1, 2], CALLERS))
)
@pytest.mark.usefixtures("three_misses_at_one_place")
def test_rows_that_are_laid_out(monkeypatch, restart, growing, drivers, strategy):
    for game in rides(strategy, 3, bus="row", restart=restart, growing=growing, drivers=drivers):
        # As with many tables, and as with few.
        for few in 0, 1:
            monkeypatch.setattr("busstur.simulate.laid_out.FEW_TABLES", few)
            script = Script(game, dealt_cards(game))
            tables = Tables(script, Driver(strategy, game.rules.ranking, game.rules.bus), 1)
            list(tables.play())
            assert list(map(as_lists, tables.rows)) == [ending(game, seat) for seat in game.drivers]
            assert not script.draws
            assert not script.calls


@pytest.mark.parametrize("tables", [10, 250])
def test_no_card_is_lost_where_a_few_tables_replace_unequal_numbers(tables):
    rules = house_rules("german", restart="discard", drivers=2)
    played = Tables(Chance(1), Driver("counting", rules.ranking, rules.bus), tables)
    for _ in played.play():
        piles = np.vstack([played.stock, played.discards, *(1 << row.cards for row in played.rows)])
        assert (np.bitwise_or.reduce(piles) == rules.deck.bits).all()
        assert (np.bitwise_count(piles).sum(axis=0) == len(rules.deck)).all()


def turned_cards(game):
    """Each card as it was turned, with the unseen cards where a call was made."""
    piles = (turn.unseen for turn, _, _ in game.history if isinstance(turn, Ask))
    for event in events(game, Revealed, Called, Climbed):
        cards = event.cards if isinstance(event, Revealed) else [event.card]
        yield from ((card, next(piles) if isinstance(event, Called) else None) for card in cards)


ROWS = [
    ({"bus": "row", "restart": restart, "growing": growing, "drivers": 1}, strategy, 4)
    for restart, growing, strategy in product(["redeal", "discard"], [0, 1], CALLERS)
]
OTHERS = [({"bus": "row"}, "optimal", 10), ({"bus": "pyramid"}, "guess", 60)]


@pytest.mark.parametrize(("options", "strategy", "number"), ROWS + OTHERS)
def test_cards_that_are_drawn_when_turned(options, strategy, number):
    for game in rides(strategy, number, **options):
        rules, script, deals = game.rules, Script(game, turned_cards(game)), []
        rider = Driver(strategy, rules.ranking, rules.bus) if options["bus"] == "row" else rules.bus
        while script.draws:
            deals.append(play_deals(script, rider, full_decks(1, rules.deck)))
        [*_, ride] = deals if rules.bus.growing else cut_into_rides(deals)
        assert as_lists(ride) == ending(game)
        anew = sum(event.anew for event in events(game, Restarted))
        assert len(deals) == (1 if rules.bus.growing else anew + 1)


def by_worth(deck, cards, worth):
    """Chance that gives each card as its place among those left, with the dearest first."""
    left, cards = sorted(deck.cards, key=worth, reverse=True), deque(cards)

    def small(limit, tables):
        if not cards:
            return np.zeros(1, np.uint8)
        assert limit == len(left)
        place = left.index(cards.popleft())
        del left[place]
        return np.array([place], np.uint8)

    return SimpleNamespace(small=small)


def test_climbs_from_a_whole_deck():
    for game in rides("guess", 20, bus="pyramid", restart="redeal"):
        bus, deck, climbs = game.rules.bus, game.rules.deck, []
        for event in events(game, Climbed):
            climbs += [[]] * (event.row == 0)
            climbs[-1].append(event.card)
        chances = (by_worth(deck, cards, lambda card: bus.cost(card, 0)) for cards in climbs)  # noqa: B023
        [*_, ride] = cut_attempts(redealt_climbs(chance, bus, deck, 1) for chance in chances)
        assert as_lists(ride) == ending(game)


def test_the_line():
    for game in rides("guess", 40, bus="line"):
        bus, deck = game.rules.bus, game.rules.deck
        chance = by_worth(deck, [event.card for event in events(game, LineTurned)], face_value)
        assert as_lists(ride_lines(chance, bus, deck, 1)) == ending(game)


@pytest.mark.parametrize("strategy", CALLERS)
def test_the_piles(strategy):
    games = [
        *rides(strategy, 8, bus="piles"),
        *rides(strategy, 4, bus="piles", deck=32, length=5 if strategy == "guess" else 9),
    ]
    assert any(len(game.shuffles()) > 1 for game in games)
    for game in games:
        script = Script(game, dealt_cards(game))
        [*_, ride] = ride_piles(script, game.rules.bus, strategy, game.rules.ranking, 1)
        assert as_lists(ride) == ending(game)
        assert not script.draws


@pytest.mark.parametrize("count", [*COUNT_NAMES, Count(lambda card: card.rank % 4)], ids=str)
@pytest.mark.usefixtures("three_misses_at_one_place")
def test_a_count_on_every_bus_with_calls(count):
    for restart, drivers in ("keep", 1), ("discard", 1), ("discard", 2), ("redeal", 2):
        for game in rides(count, 2, bus="row", restart=restart, drivers=drivers):
            ranking, script = game.rules.ranking, Script(game, dealt_cards(game))
            tables = Tables(script, Driver(count_for(count, ranking), ranking, game.rules.bus), 1)
            list(tables.play())
            assert list(map(as_lists, tables.rows)) == [ending(game, seat) for seat in game.drivers]
    games = list(rides(count, 3, bus="piles", deck=32, length=9))
    assert any(len(game.shuffles()) > 1 for game in games)
    for game in games:
        ranking, script = game.rules.ranking, Script(game, dealt_cards(game))
        ride = count_on_piles(script, game.rules.bus, count_for(count, ranking), ranking, 1)
        assert as_lists(ride) == ending(game)


def numbers(cards):
    return [DECK.index(card) for card in cards]


def luck_of(game, strategy):
    """The game as tosses and orders. A miss that the cards forced is left to be found."""
    rules, size = game.rules, game.rules.bus.free_cards + game.rules.bus.length
    shuffles = deque(numbers(stock.order) for stock in game.dealer.record)
    tosses, orders = [], [shuffles.popleft()]
    stock = orders[0][rules.bus.cards_needed :]
    asks = (turn for turn, _, _ in game.history)
    for event in events(game, Called, Restarted):
        if isinstance(event, Called):
            ask, card = next(asks), event.card
            right = right_call(ask.question, ask.hand, card, rules.ranking)
            unlucky = event.outcome != "win" and right in bot_calls(strategy, ask, rules)
            tosses.append(0.99 if unlucky else 0)
        elif event.anew:
            order = shuffles.popleft()
            orders.append([*(set(orders[0]) - set(order)), *order])
            stock = order[size:]
        elif rules.bus.restart == "keep":
            stock.append(DECK.index(card))
            drawn = stock.index(shuffles.popleft()[0])
            tosses.append((drawn + 0.5) / len(stock))
            stock[drawn] = stock[-1]
            stock.pop()
    return iter(tosses), map(bytearray, orders)


@pytest.mark.parametrize("strategy", ["guess", "basic"])
@pytest.mark.parametrize(
    ("restart", "drivers"), [("keep", 1), ("keep", 2), ("discard", 2), ("redeal", 2)]
)
@pytest.mark.usefixtures("three_misses_at_one_place")
def test_one_ride_at_a_time(strategy, restart, drivers):
    games = list(rides(strategy, 8, bus="row", restart=restart, drivers=drivers, growing=False))
    assert any(event.anew for game in games for event in events(game, Restarted))
    for game in games:
        plain = PlainRides(Chance(0), Driver(strategy, game.rules.ranking, game.rules.bus))
        plain.tosses, plain.orders = luck_of(game, strategy)
        ride = next(plain.batches())
        assert as_lists(ride) == ending(game)
        if drivers > 1:
            assert ride.longest == max(event.attempts for event in events(game, RideEnded))
        assert next(plain.tosses, None) is next(plain.orders, None) is None


@pytest.mark.parametrize("ties", ["double", "single", "snap", "redraw", "inclusive"])
def test_the_questions(ties):
    rng = random.Random(ties)
    for seed in range(12):
        rules = drawn_rules(rng, game="full", pyramid="none", bus="line", ties=ties)
        players = rng.choice([2, *table_sizes(rules)[-2:]])
        seats = rng.choices(CALLERS, k=players)
        game = played(rules, seats, seed)
        calls = [event for event in events(game, Called) if event.phase == "questions"]
        answers = ask_tables(Script(game, [(call.card, None) for call in calls]), rules, seats, 1)
        for call in calls:
            won, tied, cost = (each[call.seat, len(call.hand), 0] for each in answers)
            assert (won, tied) == (call.outcome == "win", call.outcome == "tie")
            assert cost == call.penalty
