"""Answers that a beginner might give: other right ones pass, and slips are caught and explained."""

import ast
import functools
import symtable
import traceback
from unittest.mock import Mock

import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets import widget
from plotly.basedatatypes import BaseFigure
from traitlets import HasTraits

from busstur.lessons.writing import read_source
from busstur.school.syllabus import CHAPTERS, NOTEBOOKS
from busstur.tutorial import checker
from busstur.tutorial.build import filled_in, in_language, name_of, sources, with_check

RIGHT, WRONG, NO_RETURN = "✓ Right!", "✕ Not yet.", "has no `return`"
GAP = "abs(first.rank - second.rank)"
HIGHER = 'call_odds("higher-lower", card, seen)["higher"]'
NO_ABS = """def sound(question, hand, seen):
    if question == "inside-outside":
        return "inside" if hand[-1].rank - hand[-2].rank >= 7 else "outside"
    return call_odds(question, hand, seen).best[0]"""
ANSWERS = [
    (1, "inside", f"Fraction(max({GAP} - 1, 0) * 4, 50)", RIGHT),
    (1, "inside", f"Fraction(({GAP} - 1) * 4, 50)", WRONG),
    (1, "inside", f"max({GAP} - 1, 0) * 4 / 50", "Use `Fraction`"),
    (1, "inside", "Fraction(max(abs(6 - second.rank) - 1, 0) * 4, 50)", WRONG),
    (1, "inside", "print(1)", NO_RETURN),
    (1, "seen", "chance(lambda card: card.rank > mine.rank, unseen(seen + [mine]))", RIGHT),
    (1, "slider", "interactive(show_red(), reds_seen=(0, 26))", "with no ()"),
    (1, "slider", "interactive(show_red, reds_seen=(0, 26, 2))", WRONG),
    (1, "slider", "interactive(show_red, reds_seen=(26, 0))", "ValueError"),
    (2, "reset", "button.on_click(lambda: None)", "takes 0 positional arguments"),
    (2, "reset", "button.on_click(lambda b: state.reset())", "no attribute 'reset'"),
    (2, "reset", "state.answered = -1", "before the click"),
    (2, "progress", 'link((state, "best_calls"), (bar, "value"))', "changed the score"),
    (2, "progress", 'dlink((state, "message"), (bar, "value"))', "TraitError"),
    (2, "reset", "def reset_button(state):\n    Button()", NO_RETURN),
    (2, "progress", "bar.value = 4", WRONG),
    (2, "history", 'state.observe(lambda c: hands.append([*state.cards]), "answered")', RIGHT),
    (3, "aces", "1 - hypergeom(52, 4, size).pmf(0)", RIGHT),
    (3, "aces", "print(1)", NO_RETURN),
    (3, "aces", "hypergeom(52, 4, size)", "`any_ace(1)` gives"),
    (3, "suits", "multivariate_hypergeom(52, 4).pmf(1)", "ValueError"),
    (4, "clear", "line.x = line.y = [7]", "gives `2`, but should give `0`"),
    (4, "clear", "results.append(None)", WRONG),
    (3, "lucky", "binom(8, 1 / 2).sf(right - 1)", WRONG),
    (4, "bars", f"[1 - float(1 - {HIGHER}.win) for card in spades]", RIGHT),
    (4, "bars", f"[{HIGHER}.win for card in spades]", "Use float()"),
    (5, "sound", "return call_odds(question, hand, seen).best[0]", RIGHT),
    (5, "sound", NO_ABS, "higher card comes first"),
    (5, "suit", "min(SUITS, key=[card.suit for card in hand].count)", WRONG),
    (6, "finish", "hint(game)", "should give one of `(<red>, <black>)`"),
    (6, "leader", 'dlink((table, "totals"), (label, "value"), lambda t: names[max(t)])', WRONG),
    (6, "leader", 'dlink((table, "totals"), (label, "value"))', "TraitError"),
    (6, "leader", 'label.value = "Cleo"', WRONG),
    (6, "leader", 'table.play("black")', WRONG),
    (6, "gentle", 'house_rules("norwegian", bus_question="colour")', "RulesError"),
    (7, "catch", 'quiz.call("lower")', "That was a best call"),
    (7, "catch", 'quiz.call("lower" if "higher" in quiz.odds.best else "higher")', RIGHT),
]


def source_of(number):
    return read_source(NOTEBOOKS / "tutorial" / f"{CHAPTERS[number - 1].name}.toml")


@functools.cache
def names_after(number):
    """The chapter's names, without running the cells that write files."""
    names = {}
    for cell in source_of(number)["cell"]:
        if cell["id"] == "files":
            break
        exec(in_language(cell.get("code", ""), "en"), names)
    return names


def states_of(names):
    """What the chapter's widgets, figures and lists hold, and who listens to them."""

    def state(thing):
        if isinstance(thing, BaseFigure):
            return thing.to_dict()
        if isinstance(thing, HasTraits):
            return thing.trait_values(), thing._trait_notifiers
        return thing if isinstance(thing, list) else None

    return {name: repr(state(thing)) for name, thing in names.items()}


@pytest.fixture
def tracebacks(monkeypatch):
    """Those that ipywidgets has IPython print."""
    printed, shell = [], Mock(InteractiveShell)
    shell.showtraceback = lambda: printed.append(traceback.format_exc())
    for module in checker, widget:
        monkeypatch.setattr(module, "get_ipython", lambda: shell)
    return printed


@pytest.mark.parametrize(("number", "name", "answer", "verdict"), ANSWERS)
def test_an_answer_gets_its_verdict_and_changes_nothing_above(
    number, name, answer, verdict, monkeypatch, tmp_path, tracebacks
):
    shown = []
    monkeypatch.setattr(checker, "publish_display_data", shown.append)
    (exercise,) = (each for each in source_of(number)["exercise"] if each["id"] == name)
    cell = tmp_path / "cell.py"
    cell.write_text(in_language(with_check(exercise, filled_in(exercise, answer)), "en"), "utf-8")
    names = names_after(number) | {"display": lambda *things: None}
    before = states_of(names_after(number))
    exec(compile(cell.read_text("utf-8"), cell, "exec"), names)
    assert verdict in shown[-1]["text/plain"]
    assert tracebacks == []
    assert states_of(names_after(number)) == before


@pytest.mark.parametrize("path", sources(), ids=name_of)
def test_an_answer_runs_only_when_the_check_calls_it(path):
    for exercise in read_source(path).get("exercise", []):
        for statement in ast.parse(in_language(exercise["start"], "en")).body:
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                assert ast.literal_eval(statement.value) is not ...


@pytest.mark.parametrize("path", sources(), ids=name_of)
def test_no_exercise_rebinds_a_name_that_the_notebook_still_uses(path):
    def table(*pieces):
        code = "\n".join(in_language(piece, "en") for piece in pieces)
        return symtable.symtable(code, "chapter", "exec")

    def read_within(scope):
        for inner in scope.get_children():
            yield from (name.get_name() for name in inner.get_symbols() if name.is_global())
            yield from read_within(inner)

    source = read_source(path)
    ids, code = zip(*((cell["id"], cell.get("code", "")) for cell in source["cell"]), strict=True)
    for each in source.get("exercise", []):
        exercise = table(with_check(each, each["start"]))
        below = table(*code[ids.index(each.get("after", ids[-1])) + 1 :])
        inherited = {name.get_name() for name in below.get_symbols() if not name.is_assigned()}
        bound = {name.get_name() for name in exercise.get_symbols() if name.is_assigned()}
        assert not bound & {*read_within(table(*code)), *inherited}
