"""The two kinds of task, and how a function is held to each."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf, log
from random import random

from busstur.base.i18n import Translator, mark
from busstur.school.coding.explaining import after_space, hint_for
from busstur.school.coding.trying import Case, NotSolvedError, PupilsFunction, filename_of
from busstur.school.coding.values import as_number, is_same, shown

Formula = Callable[..., Fraction | float]

_PER_CENT = mark("Give a share from 0 to 1, not a percentage.")
_TRIALS, _FEW_TRIALS, _REPEATS, _SINGLE_TRIALS = 1000, 10, 30, 100
# A right simulation fails a case less often than this.
_RISK = 1e-9


@dataclass(frozen=True)
class CalculationTask:
    """A function that must give the reference's answer for every case. The simplest come first."""

    reference: Formula
    cases: Sequence[Case]
    # A hint for each usual wrong formula.
    pitfalls: Mapping[str, Formula] = field(default_factory=dict)

    def judge(self, t: Translator, given: object) -> str:
        """Try the function on every case. Returns praise, or raises `NotSolvedError`."""
        function = PupilsFunction(given, len(self.cases[0]), deepcopy)
        for case in self.cases:
            found, wanted = function(*case), self.reference(*case)
            if not is_same(found, wanted):
                hint = hint_for(found, wanted, filename_of(given)) or self._pitfall(function)
                raise NotSolvedError(
                    mark("`{call}` gives `{found}`, but should give `{wanted}`.{hint}"),
                    call=function.call(case),
                    found=shown(found),
                    wanted=shown(wanted),
                    hint=after_space(hint),
                )
        return t("`{name}` is right in all {n} cases.", name=function.name, n=len(self.cases))

    def _pitfall(self, function: PupilsFunction) -> str:
        """The hint for a pitfall that explains every answer, as one answer may fit by chance."""
        with suppress(NotSolvedError):
            answers = [(case, function(*case)) for case in self.cases]
            if any(as_number(self.reference(*case)) is None for case in self.cases):
                return ""
            usual: dict[str, Formula] = {
                _PER_CENT: lambda *case: 100 * float(self.reference(*case))
            }
            for hint, formula in {**self.pitfalls, **usual}.items():
                if all(is_same(found, formula(*case)) for case, found in answers):
                    return hint
            if all(_is_rounded(found, float(self.reference(*case))) for case, found in answers):
                return mark("Do not round the answer. Round only when you print it.")
        return ""


@dataclass(frozen=True)
class SimulationTask:
    """A function of a case and a number of trials, which must give a relative frequency."""

    reference: Formula
    cases: Sequence[Case]
    pitfalls: Mapping[str, Formula] = field(default_factory=dict)

    def judge(self, t: Translator, given: object) -> str:
        """Run the simulation on every case. Returns praise, or raises `NotSolvedError`."""
        function = PupilsFunction(given, len(self.cases[0]) + 1)
        if _sets_a_seed(function, (*self.cases[0], _TRIALS)):
            raise NotSolvedError(
                mark(
                    "`{name}` sets a seed, so it makes the same draws again and again. "
                    "Take `seed` out of the function."
                ),
                name=function.name,
            )
        for case in self.cases:
            found, wanted = function(*case, _TRIALS), self.reference(*case)
            if not _may_be_luck(as_number(found), wanted):
                hint = hint_for(found, wanted, filename_of(given)) or self._pitfall(function)
                raise NotSolvedError(
                    mark("`{call}` gives `{found}`, but should be close to `{wanted}`.{hint}"),
                    call=function.call((*case, _TRIALS)),
                    found=shown(found),
                    wanted=shown(round(float(wanted), 3)),
                    hint=after_space(hint),
                )
        self._check_that_it_draws(function)
        return t(
            "`{name}` varies as a simulation should, and comes close in all {n} cases.",
            name=function.name,
            n=len(self.cases),
        )

    def _check_that_it_draws(self, function: PupilsFunction) -> None:
        evenest = min(self.cases, key=lambda case: abs(float(self.reference(*case)) - 0.5))
        case = (*evenest, _FEW_TRIALS)
        answers = [function(*case) for _ in range(_REPEATS)]
        if len(set(map(as_number, answers))) == 1:
            raise NotSolvedError(
                mark(
                    "`{call}` gives `{found}` every time. "
                    "A simulation draws at random, with no fixed seed, so its result varies."
                ),
                call=function.call(case),
                found=shown(answers[0]),
            )
        _check_one_trial(function, (*evenest, 1))
        for found in answers:
            if not any(is_same(found, hits / _FEW_TRIALS) for hits in range(_FEW_TRIALS + 1)):
                raise NotSolvedError(
                    mark(
                        "`{call}` gives `{found}`, which {n} trials cannot give. "
                        "Run as many trials as the call asks for, and divide by that number."
                    ),
                    call=function.call(case),
                    found=shown(found),
                    n=_FEW_TRIALS,
                )

    def _pitfall(self, function: PupilsFunction) -> str:
        with suppress(NotSolvedError):
            answers = [(case, as_number(function(*case, _TRIALS)) or 0) for case in self.cases]
            count = mark("That is a count. Divide it by the number of trials.")
            readings = [(hint, formula, 1) for hint, formula in self.pitfalls.items()]
            readings += [(_PER_CENT, self.reference, 100), (count, self.reference, _TRIALS)]
            for hint, formula, scale in readings:
                if all(_may_be_luck(found / scale, formula(*case)) for case, found in answers):
                    return hint
        return ""


Task = CalculationTask | SimulationTask


def _sets_a_seed(function: PupilsFunction, case: Case) -> bool:
    """Whether a generator stands at the same place after each call."""

    def next_draws() -> set[float]:
        function(*case)
        numpys = sys.modules.get("numpy.random")
        return {random(), numpys.random()} if numpys else {random()}

    return bool(next_draws() & next_draws())


def _check_one_trial(function: PupilsFunction, case: Case) -> None:
    """Ask for a single trial, which shows a loop that runs once too often or too seldom."""
    try:
        hits = {as_number(function(*case)) for _ in range(_SINGLE_TRIALS)}
    except NotSolvedError:
        # Right code may need more than one, as when it reports after each tenth of its trials.
        return
    if hits == {0}:
        fault = mark("`{call}` gives `0` every time, so it runs too few trials.{hint}")
    elif 2 in hits:
        fault = mark("`{call}` can give `2`, so it counts too many trials.{hint}")
    else:
        return
    hint = mark("`range(5)` repeats 5 times, `range(1, 5)` 4 times, and `range(5 + 1)` 6 times.")
    raise NotSolvedError(fault, call=function.call(case), hint=after_space(hint))


def _is_rounded(found: object, wanted: Fraction | float) -> bool:
    number = as_number(found)
    return number is not None and any(
        is_same(number, round(number, digits)) and abs(number - wanted) <= 0.501 / 10**digits
        for digits in range(1, 10)
    )


def _may_be_luck(share: float | None, chance: Fraction | float) -> bool:
    """Whether chance explains the share, by Chernoff's bound, which also holds near 0 and 1."""
    if share is None or not 0 <= share <= 1:
        return False
    sides = (share, chance), (1 - share, 1 - chance)
    divergence = sum(seen * log(seen / due) if due else inf for seen, due in sides if seen)
    return _TRIALS * divergence < log(2 / _RISK)
