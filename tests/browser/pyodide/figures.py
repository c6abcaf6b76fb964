"""Prints a broad set of exact and seeded figures as JSON, for two hosts to compare."""

import json
import random
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from itertools import product

import busstur
from busstur import InputError, Player, house_rules
from busstur.base.i18n import ENGLISH
from busstur.base.pupil_codes import PUPILS, pupil_code
from busstur.base.results import Result
from busstur.forecast import ride_forecast, seat_forecast
from busstur.lessons import spread, trials
from busstur.odds.duration import Duration
from busstur.rules import NORWEGIAN, PRESETS, SWEDISH
from busstur.rules.bus import RESTARTS
from busstur.rules.strategies import STRATEGIES
from busstur.rules.table import table_sizes
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.set_tasks import DrillHand, Generated
from busstur.simulate.estimates import MAX_SEED
from busstur.training.skills import SKILLS
from busstur.training.tasks import solutions
from busstur.ui.app import App
from busstur.ui.kit.steps import finished
from busstur.ui.lab import penalties, pyramids, rides
from tests.driver import Driver
from tests.rule_sets import drawn_rules

CLASS = "RRNGBJ"
NAMED = "guess", "basic", "counting"


def by_last_card(question, hand, seen):
    return question.calls[bool(question.compares) and hand[-1].rank > 8]


def by_all_cards(question, hand, seen):
    return question.calls[sum(card.rank for card in hand + seen) % 2]


def by_chance(question, hand, seen):
    return random.choice(question.calls)


def exact_rows():
    """Each of the row's methods, at lengths where its numbers are largest."""
    for length, strategy in product((4, 6, 7, 10), STRATEGIES):
        yield (length, strategy), busstur.solve_bus(length=length, strategy=strategy)
    mixes = "higher-lower", "inside-outside", "higher-lower, suit", "colour, higher-lower"
    for asked, strategy in product(mixes, NAMED):
        rules = house_rules(game="ride", length=10, deck=32, bus_questions=asked)
        yield (asked, strategy), busstur.solve_bus(rules, strategy=strategy)
    yield "a very long ride", Duration.geometric(Fraction(1, 2**34)).quantile(0.9)


def simulated_rides():
    """Few tables and many are played in different ways."""
    rows = [{"restart": each, "drivers": n} for each, n in product(RESTARTS, (1, 2))]
    rows += [{**row, "growing": True} for row in rows[::2]]
    others = [{"bus": "pyramid", "restart": each} for each in ("redeal", "discard")]
    others += [{"bus": "line"}, {"bus": "piles"}, {"bus_penalty": "place"}]
    for options, strategy, count in product(rows + others, ("basic", "counting"), (40, 5000)):
        run = busstur.simulate_bus(strategy=strategy, trials=count, seed=1, **options)
        yield (options, strategy, count), (run, run.lengths.counts)
    yield "optimal", busstur.simulate_bus(strategy="optimal", length=5, trials=2000, seed=1)
    yield "the largest seed", busstur.simulate_bus(trials=60_000, seed=MAX_SEED)


def presets():
    for name, strategy in product(PRESETS, NAMED):
        yield from everything_about((name, strategy), house_rules(name), strategy)


def drawn_rule_sets():
    for seed in range(60):
        rng = random.Random(seed)
        yield from everything_about(seed, drawn_rules(rng), rng.choice(NAMED))


def everything_about(name, rules, strategy):
    players = min(3, table_sizes(rules)[-1])
    run = {"rules": rules, "strategy": strategy, "seed": 1}
    for figure, work in {
        "ride": lambda: ride_forecast(rules, strategy),
        "seats": lambda: seat_forecast(rules, players),
        "questions": lambda: busstur.simulate_questions(players=players, trials=500, **run),
        "games": lambda: small_games(players, **run),
    }.items():
        try:
            yield (name, figure), work()
        except InputError as refusal:
            yield (name, figure), str(refusal)


def small_games(players, rules, **run):
    is_long = rules.game == "pub" or float(ride_forecast(rules).figures.get("attempts", 1e9)) > 200
    return None if is_long else busstur.simulate_games(players, 3, rules=rules, **run)


def own_functions():
    for strategy in by_last_card, by_all_cards, by_chance:
        name, run = strategy.__name__, {"strategy": strategy, "trials": 30, "deck": 32}
        yield (name, "row"), busstur.solve_bus(length=4, **run)
        yield (name, "keep"), busstur.solve_bus(length=3, restart="keep", **run)
        yield (name, "seat"), busstur.solve_questions(seat=2, **run)
        yield (name, "ladder"), busstur.solve_ladder(**run)


def running_counts():
    for count in "suits", "high-low", busstur.Count(lambda card: card.rank % 3 * 10**20):
        run = {"strategy": count, "trials": 30}
        yield (count, "seat"), busstur.solve_questions(seat=8, **run).win
        yield (count, "share"), busstur.count_share(count, "swedish", seat=4, trials=500)
        for bus in {"restart": "discard"}, {"restart": "keep"}, {"bus": "piles"}:
            yield (count, bus), busstur.solve_bus(**bus, **run).figures


def whole_games():
    yield "ladder", busstur.solve_ladder()
    for name in PRESETS:
        seats = [Player(bot=bot) for bot in NAMED[: table_sizes(house_rules(name))[-1]]]
        game = busstur.Game(name, seats, seed=2**40)
        busstur.play_bots(game)
        yield name, (game.scores, len(game.history), busstur.review(game))
    for options in {}, {"pyramid": "bluff", "rows": 3, "driver": "most-penalties"}:
        game = busstur.Game(players=[Player(bot="expert")] * 3, seed=1, length=3, **options)
        busstur.play_bots(game)
        *_, last = (each for each in busstur.review(game).decisions if each.advice.prospects)
        risks = busstur.risk_curve(game).moments[3].risks
        yield ("expert", *options), (game.scores, [*last.advice.prospects.values()], risks)


def lab():
    yield "lengths", finished(rides.length_steps("counting"))
    yield "convergence", finished(rides.convergence_steps(NORWEGIAN, "counting", 10_000, 1))
    for rules in NORWEGIAN, SWEDISH:
        yield ("seats", rules.preset), finished(penalties.seat_steps(rules, 4))
    yield "skill", busstur.skill_share(trials=200, seed=1, length=3)
    yield "laying", (pyramids.lay_odds_by_card(4, 2), pyramids.lay_example(4, 1))


def lessons():
    for part in spread.Duel, spread.WholeClass, spread.Rides, spread.GrowingBus:
        driver = Driver(app=App(only=part, seed=1))
        yield part.__name__, driver.text
        driver.page.run(1000)
        yield (part.__name__, 1000), driver.page.summary()
    for name, trial in {
        "row": trials.whole_row(4),
        "penalties": trials.penalties("counting", "double"),
        "seat": trials.one_question("inside-outside", "counting", 3),
    }.items():
        rng = random.Random(1)
        yield name, (trial.exact, [trial.run(rng) for _ in range(200)])


def set_work():
    """A pupil on one host is marked by a teacher on another."""
    for topic, level, place in product(TOPICS, LEVELS, range(6)):
        yield (
            (topic, level, place),
            Generated(topic, level, "BCDF", place).exercise(ENGLISH, CLASS, 7),
        )
    for skill, place in product(SKILLS, range(4)):
        hand = DrillHand(skill, "BCDF", place).hand(CLASS, 7)
        yield (skill, place), (getattr(hand, "odds", hand), solutions(hand))
    yield "slips", [pupil_code("secret", CLASS, number).letters for number in PUPILS]


GROUPS = (
    exact_rows,
    simulated_rides,
    presets,
    drawn_rule_sets,
    own_functions,
    running_counts,
    whole_games,
    lab,
    lessons,
    set_work,
)


def leaves(value, path):
    """Every number and text in a value, by the way to it."""
    if isinstance(value, Result):
        value = value.records()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping | list | tuple):
        for key, part in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from leaves(part, f"{path}/{key}")
    else:
        yield path, value if isinstance(value, float) else str(value)


def figures_of(group):
    return dict(leaf for name, value in group() for leaf in leaves(value, str(name)))


if __name__ == "__main__":
    print(json.dumps({group.__name__: figures_of(group) for group in GROUPS}))
