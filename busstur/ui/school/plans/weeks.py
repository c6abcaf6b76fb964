"""The three weeks on one page, for lower and for upper secondary school."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.topics import TOPICS
from busstur.school.plans import PERIOD_MINUTES, lesson_plan
from busstur.school.topic_worksheets import write_selection
from busstur.ui.school.paper import paper
from busstur.ui.school.plans.adaptations import Adaptation
from busstur.ui.school.plans.lesson_plan import homework
from busstur.ui.school.plans.period import period_of
from busstur.ui.school.plans.plan import Link
from busstur.ui.school.task_names import lesson_name

EXPERIMENT = "experiment"
# Tasks at each level, for each topic on a worksheet of mixed practice.
_MIXED = 1, 2, 1


class Activity(NamedTuple):
    """A period with no lesson on screen. The texts are English, for a translator."""

    title: str
    goal: str
    homework: str
    # The teacher's page for it.
    page: str
    parameters: Mapping[str, str]


OPENING_PERIOD = Activity(
    mark("Can you beat chance?"),
    mark("The class experiment: guessing against counting. Hand out the pupils’ code slips."),
    mark("Tasks 1 to 3 on the worksheet"),
    "plan",
    {"lesson": EXPERIMENT},
)
_PRACTICE = Activity(
    mark("Mixed practice"),
    mark(
        "Worksheets on the topics so far, each pupil at their own level. Sit with those who are "
        "stuck."
    ),
    mark("Finish the worksheet"),
    "worksheets",
    {"kind": "topics"},
)
_SLIPS = Activity(
    mark("Go over the mistakes"),
    mark(
        "Take the three commonest mistakes in the set work. Pairs find the fault in a wrong "
        "answer, and put it right."
    ),
    mark("Practise your two weakest topics"),
    "set-work",
    {},
)
_TEST = Activity(
    mark("The test"),
    mark(
        "On paper, with a calculator, and only on the topics that you have covered. Neighbours "
        "get different versions."
    ),
    "",
    "worksheets",
    {"kind": "test"},
)


class Week(NamedTuple):
    # Each period is an activity, or the number of a lesson.
    periods: Sequence[int | Activity]
    # The one to drop in a week of three periods.
    spare: int | Activity


class SchoolStage(NamedTuple):
    """The three weeks for one stage of school. The texts are English, to be translated."""

    title: str
    weeks: Sequence[Week]
    short_of_time: str
    # How it fits Norway's curriculum, and then Sweden's.
    curricula: Sequence[str]

    @property
    def lessons(self) -> list[int]:
        return [each for week in self.weeks for each in week.periods if isinstance(each, int)]


SCHOOL_STAGES = {
    "lower": SchoolStage(
        mark("Lower secondary"),
        (
            Week((OPENING_PERIOD, 1, 2, _PRACTICE), _PRACTICE),
            Week((3, 4, 5, 6), 4),
            Week((8, _PRACTICE, _SLIPS, _TEST), 8),
        ),
        mark(
            "With still less time, keep the experiment, lessons 1, 3 and 6, the mistakes and the "
            "test. Within a lesson, drop the Python task first, and never the prediction."
        ),
        (
            mark(
                "Norway, year 9: finding and judging probabilities in games, and simulating "
                "chance by programming (lesson 6). Expected value goes beyond it."
            ),
            mark(
                "Sweden, years 7 to 9: methods for finding probabilities, and judging chances "
                "from simulations. Mathematics, level 1: dependent and independent events, "
                "complements and trials in several steps (lessons 1, 3 and 5)."
            ),
        ),
    ),
    "upper": SchoolStage(
        mark("Upper secondary"),
        (
            Week((OPENING_PERIOD, 1, 3, 4), 1),
            Week((9, 7, 10, _PRACTICE), 7),
            Week((6, 11, _SLIPS, _TEST), 6),
        ),
        mark(
            "With still less time, keep lessons 3, 9 and 10 for combinatorics and distributions, "
            "or 4, 10 and 11 for statistics. Keep the experiment and its results: lesson 11 tests"
            " them."
        ),
        (
            mark(
                "Norway, S1: combinatorics, simulation, and the binomial and hypergeometric "
                "distributions (lessons 6, 7, 9 and 10). S2: expected value, standard deviation, "
                "the normal distribution and hypothesis tests (lessons 4, 10 and 11)."
            ),
            mark(
                "Sweden: lessons 1 and 3 revise mathematics at level 1. Later levels take up "
                "standard deviation, the normal distribution and combinatorics (lessons 9 to 11). "
                "Bayes’ rule and tests go beyond most of them."
            ),
        ),
    ),
}


def _topics_for(period: Activity, stage: SchoolStage, week: Week) -> dict[str, str]:
    """The link parameters that tell the worksheets' page which topics to start with."""
    if period is _TEST:
        return {"lesson": str(stage.lessons[-1])}
    if period is not _PRACTICE:
        return {}
    weeks = stage.weeks[: stage.weeks.index(week) + 1]
    taught = [each for past in weeks for each in past.periods if each != past.spare]
    mixed = {name: _MIXED for name, topic in TOPICS.items() if topic.lesson in taught}
    return {"topics": write_selection(mixed)}


def weeks_paper(t: Translator, stage: SchoolStage, link: Link) -> h.Element:
    def row(period: int | Activity, week: Week) -> h.Element:
        at_home: h.Node
        if isinstance(period, Activity):
            topics = _topics_for(period, stage, week)
            name = h.a(link(period.page, **period.parameters, **topics))[t(period.title)]
            goal, at_home = t(period.goal), period.homework and t(period.homework)
        else:
            name = h.a(link("plan", lesson=str(period)))[lesson_name(t, period)]
            goal = lesson_plan(period, t.language).goals[0]
            left = sum(each.minutes for each in period_of(t, period, Adaptation()).later)
            rest = [t("The rest of the lesson ({n} min)", n=left), "; "] if left else None
            at_home = [rest, homework(t, period, link)]
        star = " *" if period == week.spare else None
        return h.tr[
            h.th(scope="row")[name, star],
            h.td[goal],
            h.td({"data-label": t("Homework") if at_home else None})[at_home],
        ]

    timetables = [
        h.table(".plan-week")[
            h.thead[
                h.tr[
                    [
                        h.th(scope="col")[heading]
                        for heading in (t("Week {n}", n=number), t("Goals"), t("Homework"))
                    ]
                ]
            ],
            h.tbody[[row(period, week) for period in week.periods]],
        ]
        for number, week in enumerate(stage.weeks, 1)
    ]
    return paper(
        t("Three weeks of probability"),
        t(stage.title),
        h.div(".plan-weeks")[
            h.p[
                t(
                    "Each row is a period of {n} minutes. With three periods a week, drop those "
                    "marked *.",
                    n=PERIOD_MINUTES,
                ),
                " ",
                t(
                    "The minutes are estimates. What is left of a lesson is mostly Python: set "
                    "it as homework, do it in a practice period, or leave it out."
                ),
            ],
            timetables,
            h.h3[t("If time is short")],
            h.p[t(stage.short_of_time)],
            h.h3[t("The curriculum")],
            [h.p[t(text)] for text in stage.curricula[:: -1 if t.language == "sv" else 1]],
            h.p[t("This is a paraphrase. Check it against your current curriculum.")],
        ],
    )
