"""A name that stands for nothing, or not for what the pupil thinks, explained."""

import ast
import fractions
import math
import random
from contextlib import suppress
from difflib import get_close_matches
from types import ModuleType

from busstur.base.errors import excerpt
from busstur.base.i18n import Translator
from busstur.school.coding.source import UNKNOWN, Place, nodes

MODULES = ("random", "math", "fractions", "busstur")
_IMPORTS = {name: f"import {name}" for name in (*MODULES, "numpy")} | {"np": "import numpy as np"}
_STANDARD = {module.__name__: module for module in (random, math, fractions)}


def explain_name(t: Translator, error: BaseException, place: Place) -> str | None:
    """Explain an error that a name caused, or return None if no name is at fault."""
    match error, place.at:
        case UnboundLocalError(), [ast.Name() as name, ast.Call(func=called)] if called is name:
            return _not_callable(t, name, place)
        case UnboundLocalError(), _:
            return None
        case NameError(), [ast.Name(id=module), ast.Attribute(attr=name)] if module in _STANDARD:
            return _imported_alone(t, module, name, place) or _unknown(t, module, place)
        case NameError(name=str(name)), _:
            return _unknown(t, name, place)
        case AttributeError(), [ast.Attribute(value=ast.Name(id=module), attr=name), _] if hasattr(
            _STANDARD.get(module), name
        ) and not isinstance(error.obj, ModuleType):
            return _imported_alone(t, module, name, place) or t(
                "`{module}` is not the module here, since a variable or a `from … import` has "
                "taken its name. Rename the variable, or put `import {module}` after the other "
                "imports.",
                module=module,
            )
        case AttributeError(name=str(name), obj=owner), _:
            return _misspelt(t, name, dir(owner))
        case TypeError(), [ast.Call(func=called), _] if not callable(place.value_of(called)):
            return _not_callable(t, called, place)
        case TypeError(), [ast.BinOp() | ast.AugAssign() | ast.Compare() as calculation, _]:
            return _not_called(t, calculation, place)
    return None


def _unknown(t: Translator, name: str, place: Place) -> str:
    is_called = any(isinstance(node, ast.Call) and node.func is place.at[0] for node in place.at)
    for alias, module in place.names.items():
        is_imported = isinstance(module, ModuleType) and not alias.startswith("_")
        if is_imported and hasattr(module, name) and callable(getattr(module, name)) == is_called:
            return _with_its_module(t, alias, name)
    homes = [home for home, module in _STANDARD.items() if is_called and hasattr(module, name)]
    if line := f"from {homes[0]} import {name}" if homes else _IMPORTS.get(name):
        return t("`{name}` must be imported. Put `{line}` at the top.", name=name, line=line)
    return _misspelt(t, name, list(place.names)) or t(
        "Python does not know `{name}`. Give it a value first, or put it in quotes if it is text.",
        name=excerpt(name),
    )


def _with_its_module(t: Translator, module: str, name: str) -> str:
    return t("Put the module's name in front: `{module}.{name}`.", module=module, name=name)


def _imported_alone(t: Translator, module: str, name: str, place: Place) -> str | None:
    if place.names.get(name) is not getattr(_STANDARD[module], name, UNKNOWN):
        return None
    return t(
        "After `from {module} import …`, write just `{name}`, with no `{module}.` in front.",
        module=module,
        name=name,
    )


def _not_callable(t: Translator, called: ast.expr, place: Place) -> str | None:
    if not isinstance(called, ast.Name):
        return None
    name, value = called.id, place.value_of(called)
    if isinstance(value, ModuleType):
        return _with_its_module(t, name, name) if hasattr(value, name) else None
    defined = [node.name for node in nodes(place.filename, ast.FunctionDef)]
    imported = [node.asname or node.name for node in nodes(place.filename, ast.alias)]
    if name not in (*place.built_in, *defined, *imported) and not _is_starred(name, place):
        return None
    return t(
        "`{name}` is a function, but a variable has taken its name. Call the variable something "
        "else.",
        name=name,
    )


def _is_starred(name: str, place: Place) -> bool:
    """Whether a `from … import *` brings it."""
    stars = [n.module for n in nodes(place.filename, ast.ImportFrom) if n.names[0].name == "*"]
    with suppress(ImportError):
        modules = [place.built_in["__import__"](star, {}, {}, ["*"]) for star in stars]
        return any(callable(getattr(module, name, None)) for module in modules)
    return False


def _not_called(t: Translator, calculation: ast.AST, place: Place) -> str | None:
    for operand in ast.iter_child_nodes(calculation):
        if callable(place.value_of(operand)):
            return t(
                "`{name}` is a function, so it needs brackets: `{name}(…)`. If you meant a "
                "variable, call it something else, and give it a value first.",
                name=excerpt(ast.unparse(operand)),
            )
    return None


def _misspelt(t: Translator, name: str, known: list[str]) -> str | None:
    by_lower_case = {each.lower(): each for each in known if each[:1] != "_" and each != name}
    if not (close := get_close_matches(name.lower(), by_lower_case, 1, cutoff=0.75)):
        return None
    return t(
        "Python does not know `{name}`. Did you mean `{meant}`?",
        name=excerpt(name),
        meant=by_lower_case[close[0]],
    )
