"""House rules as flat, named options: the form that commands, links and rule files share."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from busstur.errors import RulesError, excerpt, one_of
from busstur.rules.description import (
    PRESETS,
    BusRules,
    BusShape,
    DriverPick,
    Game,
    PyramidKind,
    PyramidRules,
    Restart,
    Rules,
)
from busstur.rules.questions import ACE_RULES, TIE_RULES

CHOICES: dict[str, tuple[str, ...]] = {
    "game": get_args(Game),
    "ace": ACE_RULES,
    "ties": TIE_RULES,
    "pyramid": ("none", *get_args(PyramidKind)),
    "driver": get_args(DriverPick),
    "bus": get_args(BusShape),
    "restart": get_args(Restart),
}
_YES = ("true", "yes", "ja", "on", "1")
_NO = ("false", "no", "nei", "nej", "off", "0")


def _choice(value: object, option: str) -> str:
    return one_of(value, CHOICES[option], option)


def whole_number(value: object, option: str) -> int:
    try:
        return int(str(value))
    except ValueError:
        raise RulesError(
            "{option} must be a whole number, not “{typed}”.", option=option, typed=excerpt(value)
        ) from None


def _yes_or_no(value: object, option: str) -> bool:
    word = str(value).strip().lower()
    return word in _YES or (word not in _NO and one_of(value, ("true", "false"), option) == "true")


_READERS: dict[str, Callable[[object, str], object]] = {
    **dict.fromkeys(CHOICES, _choice),
    **dict.fromkeys(("rows", "top-stake", "length", "drivers"), whole_number),
    "growing": _yes_or_no,
    "penalty-name": lambda value, _: " ".join(str(value).split()),
}
OPTIONS = tuple(_READERS)


def _read(options: Mapping[str, object]) -> dict[str, Any]:
    read = {}
    for typed, value in options.items():
        name = typed.strip().lower().replace("_", "-")
        if name not in _READERS:
            near = difflib.get_close_matches(name[:40], OPTIONS, n=1) or OPTIONS
            raise RulesError(
                "There is no option “{typed}”. Did you mean {names}?",
                typed=excerpt(typed),
                names=lambda t, near=near: t.any_of(near),
            )
        if value is not None:
            read[name] = _READERS[name](value, name)
    return read


def _pyramid(old: PyramidRules | None, given: Mapping[str, Any]) -> PyramidRules | None:
    kind = given.get("pyramid", old.kind if old else "none")
    if kind == "none":
        if given.keys() & {"rows", "top-stake"}:
            raise RulesError("The options rows and top-stake need a pyramid.")
        return None
    old = old or PyramidRules(kind)
    return PyramidRules(kind, given.get("rows", old.rows), given.get("top-stake", old.top_stake))


def _bus(old: BusRules, given: Mapping[str, Any]) -> BusRules:
    shape = given.get("bus", old.shape)
    if shape != old.shape:
        old = next(rules.bus for rules in PRESETS.values() if rules.bus.shape == shape)
    if shape == "pyramid" and "length" in given:
        raise RulesError("The option length needs the row bus.")
    names = given.keys() & {"restart", "length", "growing", "drivers"}
    return replace(old, **{name: given[name] for name in names})


def house_rules(rules: str | Rules = "norwegian", /, **options: object) -> Rules:
    """A rule set with some options changed: `house_rules("swedish", ace="low")`."""
    base = rules if isinstance(rules, Rules) else PRESETS[one_of(rules, PRESETS, "rules")]
    given = _read(options)
    pyramid = _pyramid(base.pyramid, given)
    pick = base.driver.pick
    if (pyramid is None) != (base.pyramid is None) and pick != "vote":
        pick = "most-cards" if pyramid else "most-penalties"
    return replace(
        base,
        questions=replace(base.questions, ties=given.get("ties", base.questions.ties)),
        pyramid=pyramid,
        driver=replace(base.driver, pick=given.get("driver", pick)),
        bus=_bus(base.bus, given),
        ace=given.get("ace", base.ace),
        game=given.get("game", base.game),
        penalty_name=given.get("penalty-name", base.penalty_name),
    )


def options_of(rules: Rules) -> dict[str, str | int | bool]:
    """Every option that applies, so that `house_rules(rules.preset, **these)` gives `rules`."""
    pyramid, bus = rules.pyramid, rules.bus
    in_a_row = bus.shape == "row"
    options: dict[str, str | int | bool | None] = {
        "game": rules.game,
        "ace": rules.ace,
        "ties": rules.questions.ties,
        "pyramid": pyramid.kind if pyramid else "none",
        "rows": pyramid.rows if pyramid else None,
        "top-stake": pyramid.top_stake if pyramid else None,
        "driver": rules.driver.pick,
        "bus": bus.shape,
        "restart": bus.restart,
        "length": bus.length if in_a_row else None,
        "growing": bus.growing if in_a_row else None,
        "drivers": bus.drivers if in_a_row else None,
        "penalty-name": rules.penalty_name or None,
    }
    return {name: value for name, value in options.items() if value is not None}
