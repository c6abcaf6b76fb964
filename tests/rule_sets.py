"""Whole rule sets, drawn from every option."""

import random
from contextlib import suppress

from hypothesis import strategies as st

from busstur import InputError, house_rules
from busstur.cards import DECKS
from busstur.rules import PRESETS
from busstur.rules.bus import BUSES
from busstur.rules.option_values import CHOICES
from busstur.rules.options import bus_options
from busstur.rules.questions import Question


def drawn_options(rng, **fixed):
    """Options that fit together more often than not. Each is left out now and then."""

    def numbers(count, most):
        return [rng.randint(1, most) for _ in range(count)]

    asked = [
        rng.choice([question for question in Question if question.compares <= place])
        for place in range(rng.randint(0, 6))
    ]
    asked, rows = fixed.get("questions", asked), rng.randint(3, 7)
    options = {name: rng.choice(values) for name, values in CHOICES.items()}
    options |= {
        "game": rng.choice([*CHOICES["game"], "full", "full", "full"]),
        "bus": rng.choice([*BUSES, "row", "row"]),
        "deck": rng.choice(list(DECKS)),
        "questions": asked,
        "stakes": numbers(len(asked), 9),
        "deal": None if asked else rng.randint(1, 10),
        "hands-out": rng.random() < 0.5,
        "penalty-name": rng.choice(["", "push-up"]),
        "length": rng.randint(3, 10),
        "growing": rng.random() < 0.2,
        "drivers": rng.choice([1, 1, 1, 2]),
        "bus-questions": rng.choices(list(Question), k=rng.randint(1, 4)),
        "bus-rows": numbers(rng.randint(1, 7), 6),
    }
    options |= {name.replace("_", "-"): value for name, value in fixed.items()}
    if options["game"] == "ride" and "length" not in fixed:
        options["length"] = rng.randint(1, 10)
    if options["game"] == "ladder":
        options.setdefault("prizes", sorted(numbers(len(asked), 30)))
    if options["pyramid"] != "none":
        sizes = {"worths": numbers(rows, 12)}, {"rows": rows}, {"rows": rows, "top-stake": 10}
        options = rng.choice(sizes) | options
    own = bus_options(BUSES[options["bus"]]())
    others = {option for kind in BUSES.values() for option in bus_options(kind())} - set(own)
    kept = "game", "bus", "pyramid", "questions", *(name.replace("_", "-") for name in fixed)
    return {
        name: value
        for name, value in options.items()
        if name not in others and (name in kept or rng.random() < 0.8)
    }


def drawn_rules(rng, **fixed):
    """Rules that can be played, with these options as given."""
    for _ in range(1000):
        with suppress(InputError):
            return house_rules(rng.choice(list(PRESETS)), **drawn_options(rng, **fixed))
    raise AssertionError(f"No rules have {fixed}")


def rule_sets(**fixed):
    """A Hypothesis strategy: `rule_sets()`, or `rule_sets(game="ride", bus="line")`."""
    return st.integers(0, 2**32).map(lambda seed: drawn_rules(random.Random(seed), **fixed))
