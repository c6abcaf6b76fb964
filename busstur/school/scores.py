"""What groups report, and how it adds up."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Translator, mark
from busstur.base.quantity import Estimate
from busstur.rules.strategies import STRATEGIES, Strategy

MAX_LABEL = 60
MAX_TRIALS = 999_999_999
# A spreadsheet may separate thousands, or add decimal zeros. Only 20.000 could be either.
_COUNT = re.compile(r"(?!\d+[.,]000$)\+?(\d{1,9}|[1-9]\d{0,2}(?:[ .,]\d{3}){1,2})(?:[.,]0{0,2})?")
GROUP_WORD = re.compile(r"^((group|gruppe|grupp) )+", re.IGNORECASE)
COLUMNS = {
    "group": mark("Group"),
    "strategy": mark("Strategy"),
    "trials": mark("Trials"),
    "right": mark("Right calls"),
}


@dataclass(frozen=True)
class TrialCount:
    trials: int = 0
    right: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.right <= self.trials:
            raise InputError(
                "{right} right of {trials} trials is impossible.",
                right=self.right,
                trials=self.trials,
            )

    def __add__(self, other: "TrialCount") -> "TrialCount":
        return TrialCount(self.trials + other.trials, self.right + other.right)

    @property
    def estimate(self) -> Estimate:
        # Imported here, as it loads NumPy, which plain totals can do without.
        from busstur.simulate.estimates import share

        return share(self.right, self.trials)


@dataclass(frozen=True)
class GroupScore:
    """One group's score with one strategy."""

    group: str
    strategy: Strategy
    score: TrialCount


def read_count(typed: str, name: str) -> int:
    """A whole number as it is typed or saved. `name` is a marked word for what it counts."""
    match = _COUNT.fullmatch(" ".join(typed.split()))
    if match is None:
        raise InputError(
            "{name}: give a whole number from 0 to {most}, in digits only, not “{typed}”.",
            name=lambda t: t(name),
            most=lambda t: t.number(MAX_TRIALS),
            typed=excerpt(typed),
        )
    return int(re.sub(r"\D", "", match[1]))


@lru_cache(maxsize=1024)
def read_score(trials: str, right: str) -> TrialCount:
    return TrialCount(read_count(trials, COLUMNS["trials"]), read_count(right, COLUMNS["right"]))


def read_label(typed: str) -> str:
    """A label on one line, without separators. "Group 3" and "3" are the same group."""
    words = re.sub(r'[,;"]', " ", excerpt(typed, 10 * MAX_LABEL)).split()
    label = GROUP_WORD.sub("", " ".join(words))
    if len(label) > MAX_LABEL:
        raise InputError("A group's label can have at most {n} letters.", n=MAX_LABEL)
    if not label:
        raise InputError("The group needs a number or a label.")
    return label


def numbered_labels(label: str) -> Iterator[str]:
    """A label, and then others for groups that have happened on the same one."""
    yield label
    for number in count(2):
        ending = f" ({number})"
        yield label[: MAX_LABEL - len(ending)] + ending


def group_name(t: Translator, label: str) -> str:
    return t("Group {label}", label=label)


def totals(rows: Iterable[GroupScore]) -> dict[Strategy, TrialCount]:
    """The pooled score of each strategy that occurs."""
    pooled: dict[Strategy, TrialCount] = {}
    for row in rows:
        pooled[row.strategy] = pooled.get(row.strategy, TrialCount()) + row.score
    return {strategy: pooled[strategy] for strategy in STRATEGIES if strategy in pooled}


def running(rows: Iterable[GroupScore], strategy: Strategy) -> list[tuple[TrialCount, TrialCount]]:
    """Each group's own score with a strategy, and the class's up to and with that group."""
    steps, so_far = [], TrialCount()
    for row in rows:
        if row.strategy == strategy and row.score.trials:
            so_far += row.score
            steps.append((row.score, so_far))
    return steps
