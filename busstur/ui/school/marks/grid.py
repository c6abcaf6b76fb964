"""The grid of pupils against tasks. Its thousands of cells are joined as text, for speed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator, mark
from busstur.school.marks import Marks, tally
from busstur.school.set_tasks import SetTask
from busstur.school.tries import Standing
from busstur.ui.kit.controls import Binding
from busstur.ui.school.task_names import STANDINGS, common_question, pupil_name, task_names

# The columns before the first task's.
PUPIL_COLUMNS = 3
# So many tasks fit across a laptop's screen.
_NARROW = 22
_SINCE = mark("New answer since your mark")


class Shown(NamedTuple):
    """How a pupil stands on a task, as classes for its picture and in words."""

    look: str
    words: str


def shown(t: Translator, marks: Marks, pupil: int, task: SetTask, standing: Standing) -> Shown:
    if not marks.own_mark(pupil, task):
        return Shown(f".is-{standing}", t(STANDINGS[standing]))
    words = t("Right, by your mark") if standing == "right" else t("Wrong, by your mark")
    if marks.is_answered_since(pupil, task):
        return Shown(f".is-{standing}.is-since", f"{words} · {t(_SINCE)}")
    return Shown(f".is-{standing}.is-own", words)


def standing_tag(each: Shown) -> h.Element:
    return h.span(".marks-standing")[h.i(each.look), each.words]


def legend(t: Translator, *, with_own: bool = False) -> h.Element:
    own = Shown(".is-own", t("Your own mark")), Shown(".is-since", t(_SINCE))
    return h.p(".marks-legend")[
        [standing_tag(Shown(f".is-{each}", t(words))) for each, words in STANDINGS.items()],
        h.span[h.b["?"], " ", t("Prediction")],
        map(standing_tag, own) if with_own else None,
    ]


def _cells(t: Translator) -> Callable[[Iterable[Standing]], Markup]:
    drawn = {each: str(h.td(f".is-{each}")[t(words)]) for each, words in STANDINGS.items()}
    return lambda row: Markup("".join(map(drawn.__getitem__, row)))


def _numbers(numbers: Iterable[int | None]) -> Markup:
    return Markup("".join(f"<td>{'–' if n is None else n}</td>" for n in numbers))


def _grid_of(
    t: Translator,
    marks: Marks,
    corner: Sequence[str],
    heads: Sequence[h.Node],
    body: h.Node,
    binding: Binding,
) -> h.Element:
    names = task_names(t, marks.tasks)
    parts = [(part, len(list(run))) for part, run in groupby(name.part for name in names)]
    tallies = [tally(column) for column in marks.columns]
    rights = [
        n.right if marks.is_marked(task) else None
        for n, task in zip(tallies, marks.tasks, strict=True)
    ]
    totals: dict[str, Sequence[int | None]] = {
        t("Solved"): rights,
        t("Begun"): [each.begun for each in tallies],
    }
    sizes = f"--tasks:{len(names)};--first:{len(corner)};--rows:{len(marks.pupils)}"
    label = t("Pupils against tasks")
    classes = ".marks-grid.marks-narrow" if len(names) <= _NARROW else ".marks-grid"
    return h.div(classes, {"data-id": "grid", "aria-label": label}, role="group", tabindex=0)[
        h.table(binding, style=sizes)[
            h.colgroup[h.col(".marks-first", span=len(corner))],
            [h.colgroup(span=width) for _, width in parts],
            h.thead({"data-arrows": True})[
                h.tr[
                    [
                        h.th(scope="col", rowspan=2)[each] if each else h.td(rowspan=2)
                        for each in corner
                    ],
                    [
                        h.th(".marks-part", scope="colgroup", colspan=width, title=part)[
                            h.span[part]
                        ]
                        for part, width in parts
                    ],
                ],
                h.tr[[h.th(".marks-task", scope="col")[head] for head in heads]],
            ],
            h.tbody({"data-arrows": True})[body],
            h.tfoot[
                [
                    h.tr[h.th(scope="row")[name], [h.td] * (len(corner) - 1), _numbers(numbers)]
                    for name, numbers in totals.items()
                ]
            ],
        ]
    ]


def grid(
    t: Translator,
    marks: Marks,
    to_pupil: Callable[[int], Binding],
    to_task: Callable[[str], Binding],
    to_cell: Binding,
) -> h.Element:
    """The teacher's grid of pupils and tasks. The pupils share one tab stop, the tasks another."""
    plain, names = _cells(t), task_names(t, marks.tasks)

    def cells(pupil: int, row: Sequence[Standing]) -> h.Node:
        if pupil not in marks.school_class.own_marks:
            return plain(row)
        return [
            h.td(own.look)[own.words]
            if marks.own_mark(pupil, task) and (own := shown(t, marks, pupil, task, each))
            else plain([each])
            for task, each in zip(marks.tasks, row, strict=True)
        ]

    heads = [
        h.a(
            {**to_task(task.name), "aria-label": name.whole},
            title=f"{name.whole}\n{common_question(task)}".strip(),
            tabindex="-1" if place else None,
        )[name.short]
        for place, (task, name) in enumerate(zip(marks.tasks, names, strict=True))
    ]
    rows = [
        h.tr({"data-id": str(pupil)})[
            h.th(scope="row")[
                h.a(
                    {**to_pupil(pupil), "aria-label": pupil_name(t, pupil)},
                    tabindex="-1" if place else None,
                )[pupil]
            ],
            _numbers(tally(row)),
            cells(pupil, row),
        ]
        for place, (pupil, row) in enumerate(marks.rows.items())
    ]
    return _grid_of(t, marks, [t("Pupil"), t("Solved"), t("Begun")], heads, rows, to_cell)


def wall_grid(t: Translator, marks: Marks) -> h.Element:
    """The grid for the projector. Each column is sorted by itself, so no row is anyone's."""
    cells, order = _cells(t), list(STANDINGS)
    columns = [sorted(column, key=order.index) for column in marks.columns]
    heads = [
        [h.span({"aria-hidden": "true"})[name.short], h.span(".unseen")[name.task]]
        for name in task_names(t, marks.tasks)
    ]
    rows = [
        h.tr[h.td, cells(row)] for row in zip(*columns, strict=True) if set(row) != {"not-begun"}
    ]
    return _grid_of(t, marks, [""], heads, rows, {})
