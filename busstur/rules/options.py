"""House rules as flat, named options: the form that commands, links and rule files share.

An option that is not given keeps its value. One that stood at its default follows what it is the
default for, as the stakes follow the questions. Nothing that was chosen is dropped in silence.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from busstur.base.errors import RulesError, one_of, whole_number
from busstur.rules.bus import BUSES, Bus, RowBus
from busstur.rules.description import (
    PYRAMID_ROWS,
    STAKES,
    DriverRules,
    PyramidRules,
    QuestionRules,
    Rules,
    one_each,
)
from busstur.rules.option_values import read_options
from busstur.rules.presets import PRESETS
from busstur.rules.questions import USUAL_QUESTIONS, Question

OptionValue = str | int | bool | list[str] | list[int]

USUAL_DEAL = 4
_TOP_PRIZE = 20
# Each option of a bus, with its field. A kind of bus has the options whose fields it has.
_BUS_FIELDS = {
    "restart": "restart",
    "length": "length",
    "growing": "growing",
    "drivers": "drivers",
    "bus-questions": "questions",
    "bus-rows": "rows",
    "stop-from": "stop_from",
    "bus-penalty": "penalty",
}


def usual_stakes(preset: str, questions: int) -> tuple[int, ...]:
    """Rising from 1, or all 1, as in the rule set."""
    return _rising(questions) if max(PRESETS[preset].questions.stakes) > 1 else (1,) * questions


def usual_prizes(questions: int) -> tuple[int, ...]:
    return (*range(2, questions + 1), _TOP_PRIZE)


def house_rules(rules: str | Rules = "norwegian", /, **options: object) -> Rules:
    """A rule set with some options changed: `house_rules("swedish", ace="low")`.

    >>> low_ace = house_rules("swedish", ace="low")
    >>> call_odds("higher-lower", "Ah", rules=low_ace).best
    ('higher',)
    """
    base = rules if isinstance(rules, Rules) else PRESETS[one_of(rules, PRESETS, "rules")]
    given = read_options(options)
    questions, pyramid = _questions(base, given), _pyramid(base.pyramid, given)
    pick, game = base.driver.pick, given.get("game", base.game)
    if (pyramid is None) != (base.pyramid is None) and pick != "vote":
        pick = "most-cards" if pyramid else "most-penalties"
    prizes = base.prizes
    if prizes in ((), usual_prizes(len(base.questions.asked))):
        prizes = usual_prizes(len(questions.asked))
    return Rules(
        preset=base.preset,
        questions=questions,
        pyramid=pyramid,
        driver=DriverRules(
            given.get("driver", pick), given.get("tie-break", base.driver.tie_break)
        ),
        bus=_bus(base, questions.asked, given),
        deck=given.get("deck", base.deck),
        ace=given.get("ace", base.ace),
        game=game,
        prizes=given.get("prizes", prizes if game == "ladder" else ()),
        penalty_name=given.get("penalty-name", base.penalty_name),
    )


def options_of(rules: Rules) -> dict[str, OptionValue]:
    """Every option that applies, so that `house_rules(rules.preset, **these)` gives `rules`."""
    questions, pyramid = rules.questions, rules.pyramid
    options = {
        "game": rules.game,
        "deck": len(rules.deck),
        "ace": rules.ace,
        "questions": questions.asked,
        "stakes": questions.stakes or None,
        "deal": questions.deal or None,
        "order": questions.order,
        "hands-out": questions.hands_out,
        "ties": questions.ties,
        "prizes": rules.prizes or None,
        "pyramid": pyramid.kind if pyramid else "none",
        **(_pyramid_options(pyramid) if pyramid else {}),
        "driver": rules.driver.pick,
        "tie-break": rules.driver.tie_break,
        "bus": rules.bus.name,
        **{option: getattr(rules.bus, _BUS_FIELDS[option]) for option in bus_options(rules.bus)},
        "penalty-name": rules.penalty_name or None,
    }
    return {name: _plain(value) for name, value in options.items() if value is not None}


def bus_options(bus: Bus) -> list[str]:
    """The options that this kind of bus has."""
    own = {field.name for field in fields(bus)}
    return [option for option, field in _BUS_FIELDS.items() if field in own]


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [str(item) if isinstance(item, str) else item for item in value]
    return value


def _rising(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))


def _questions(base: Rules, given: Mapping[str, Any]) -> QuestionRules:
    old = base.questions
    asked, stakes = given.get("questions", old.asked), old.stakes
    if not asked or stakes == usual_stakes(base.preset, len(stakes)):
        stakes = usual_stakes(base.preset, len(asked))
    return QuestionRules(
        asked=asked,
        stakes=given.get("stakes", stakes),
        order=given.get("order", old.order),
        hands_out=given.get("hands-out", old.hands_out),
        ties=given.get("ties", old.ties),
        deal=given.get("deal", 0 if asked else old.deal or USUAL_DEAL),
    )


def _pyramid_options(pyramid: PyramidRules) -> dict[str, Any]:
    *below, top = pyramid.row_worths
    if tuple(below) != _rising(len(below)) or top < pyramid.rows:
        return {"rows": pyramid.rows, "worths": pyramid.row_worths}
    return {"rows": pyramid.rows, "top-stake": top if top > pyramid.rows else None}


def _pyramid(old: PyramidRules | None, given: Mapping[str, Any]) -> PyramidRules | None:
    kind = given.get("pyramid", old.kind if old else "none")
    if kind == "none":
        if sizes := [option for option in ("rows", "top-stake", "worths") if option in given]:
            raise RulesError("The option {option} needs a pyramid.", option=sizes[0])
        return None
    options = (
        given if "worths" in given else {**_pyramid_options(old or PyramidRules(kind)), **given}
    )
    worths, top = options.get("worths"), options.get("top-stake")
    if "rows" in options:
        rows = whole_number(options["rows"], PYRAMID_ROWS, "rows")
        worths = _rising(rows) if worths is None else worths
        one_each(worths, rows, STAKES, "worths")
    pyramid = PyramidRules(kind, tuple(worths or ()))
    if top is None or top == pyramid.row_worths[-1]:
        return pyramid
    if "worths" in given:
        raise RulesError("The options top-stake and worths give the top card different worths.")
    top = whole_number(top, range(pyramid.rows, STAKES.stop), "top-stake")
    return PyramidRules(kind, (*pyramid.row_worths[:-1], top))


def _bus(base: Rules, asked: tuple[Question, ...], given: Mapping[str, Any]) -> Bus:
    kind = BUSES[given.get("bus", base.bus.name)]
    bus = base.bus if isinstance(base.bus, kind) else kind()
    if isinstance(bus, RowBus) and (
        bus is not base.bus or bus.questions == (base.questions.asked or USUAL_QUESTIONS)
    ):
        bus = replace(bus, questions=asked or USUAL_QUESTIONS)
    own = bus_options(bus)
    for option, field in _BUS_FIELDS.items():
        # Every bus may be told what it does anyway, such as having one driver.
        if option in given and option not in own and given[option] != getattr(bus, field, None):
            kinds = [name for name, other in BUSES.items() if option in bus_options(other())]
            raise RulesError(
                "The option {option} does not go with bus = {bus}. It needs {kinds}.",
                option=option,
                bus=bus.name,
                kinds=lambda t, kinds=kinds: t.any_of(kinds),
            )
    return replace(bus, **{_BUS_FIELDS[option]: given[option] for option in own if option in given})
