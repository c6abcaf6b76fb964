"""A quiz's answers: as records, as CSV, and as items in the browser's storage."""

import csv
import io
import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from statistics import mean
from typing import Annotated
from urllib.parse import quote

from busstur.base.hosting import on_binder
from busstur.base.results import Plain
from busstur.coach.hands import Answer
from busstur.rules.records import Count, RecordFormat
from busstur.ui.kit.store import QUIZ_PREFIX

_Chance = Annotated[float, lambda chance: 0 <= chance <= 1]
# What is stored in place of an answer that was thrown away, so that no other tab brings it back.
_THROWN_AWAY = ""


@dataclass(frozen=True)
class QuizRecord:
    """The columns of `Quiz.records`, in their order."""

    player: str
    id: str
    number: Count
    time: str
    question: str
    hand: str
    seen: str
    call: str
    is_best: bool
    win: _Chance
    best_win: _Chance
    blind_win: _Chance
    estimate: _Chance | None
    card: str
    won: bool
    outcome: str
    penalties: Count
    seconds: float
    deck: Count
    ace: str
    ties: str


_STORED = RecordFormat(QuizRecord, version=None)


def storage_prefix(name: str) -> str:
    """The start of the keys of a quiz's answers."""
    # A hub's users may share a browser. Binder makes up a new user at each launch.
    user = "" if on_binder() else os.environ.get("JUPYTERHUB_USER", "")
    return f"{QUIZ_PREFIX}{'@'.join(quote(part, safe='') for part in (name, user) if part)}/"


def _tag(length: int) -> str:
    """Consonants only, which no spreadsheet takes for a number or a missing value."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(length))


class QuizAnswers:
    """Answers by id. None is ever changed, so the browser's and ours join in any order."""

    def __init__(self) -> None:
        self._by_id: dict[str, QuizRecord] = {}
        self._thrown_away: set[str] = set()
        self._player = _tag(7)
        # What the browser was last known to have: by id, whether it is an answer still.
        self._in_browser: dict[str, bool] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def add(self, answer: Answer, estimate: float | None, seconds: float) -> None:
        odds, rules = answer.odds, answer.odds.rules
        record = QuizRecord(
            player=self._player,
            id=_tag(12),
            number=len(self) + 1,
            time=datetime.now(UTC).isoformat(timespec="milliseconds"),
            question=str(odds.question),
            hand=repr(odds.hand),
            seen=repr(odds.seen),
            call=answer.call,
            is_best=answer.is_best,
            win=float(odds[answer.call].win),
            best_win=float(odds.best_chance),
            blind_win=float(mean(each.win for each in odds.calls.values())),
            estimate=estimate,
            card=repr(answer.card),
            won=answer.outcome == "win",
            outcome=answer.outcome,
            penalties=answer.taken,
            seconds=round(seconds, 2),
            deck=len(rules.deck),
            ace=rules.ranking.ace,
            ties=rules.questions.ties,
        )
        self._by_id[record.id] = record

    def throw_away(self) -> None:
        self._thrown_away.update(self._by_id)
        self._by_id, self._player = {}, _tag(7)

    def records(self) -> list[dict[str, Plain]]:
        """Oldest first, numbered anew and under the first one's player, as tabs may differ."""
        ordered = sorted(self._by_id.values(), key=lambda each: (each.time, each.number, each.id))
        return [
            vars(each) | {"player": ordered[0].player, "number": number}
            for number, each in enumerate(ordered, 1)
        ]

    def csv(self) -> str:
        text = io.StringIO()
        columns = [field.name for field in fields(QuizRecord)]
        writer = csv.DictWriter(text, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.records())
        return text.getvalue()

    def take_in(self, items: Mapping[str, str]) -> bool:
        """Join all that the browser has, and say if that was news. Damage is left alone."""
        before = set(self._by_id)
        self._in_browser = {name: text != _THROWN_AWAY for name, text in items.items()}
        for name, text in items.items():
            if text == _THROWN_AWAY:
                self._thrown_away.add(name)
                self._by_id.pop(name, None)
            elif name not in before and name not in self._thrown_away:
                record = _STORED.read_or_none(text)
                if record and record.id == name:
                    self._by_id[name] = record
        return before != self._by_id.keys()

    def hand_out(self) -> dict[str, str]:
        """The items that the browser lacks. If they do not arrive, its next word will show it."""
        there = self._in_browser
        items = {name: _THROWN_AWAY for name in self._thrown_away if there.get(name, True)}
        items |= {name: _STORED.write(it) for name, it in self._by_id.items() if name not in there}
        there |= {name: text != _THROWN_AWAY for name, text in items.items()}
        return items
