"""One lesson's plan on one page, as the teacher has adapted the lesson."""

from collections.abc import Iterator, Sequence

import htpy as h

from busstur.base.i18n import Translator
from busstur.school.exercises.marking import Exercise
from busstur.school.outlines import LessonPart, Poll, PythonTask
from busstur.school.plans import EXIT_MINUTES, START_MINUTES, LessonPlan, lesson_plan
from busstur.school.work import SetTopic
from busstur.ui.kit.controls import terms, with_code
from busstur.ui.school.paper import paper
from busstur.ui.school.plans.adaptations import Adaptation
from busstur.ui.school.plans.period import MINUTES_A_QUESTION, Period, kept_parts, period_of
from busstur.ui.school.plans.plan import Link, Step, misconceptions, timetable
from busstur.ui.school.task_names import lesson_name, part_name


def homework(t: Translator, lesson: int, link: Link) -> h.Node:
    """The lesson's homework topics, each a link to the page that sets it."""
    topics = [
        h.a(link("set-work", topic=topic, level=str(level)))[
            part_name(t, SetTopic(topic, level, 1))
        ]
        for topic, level in lesson_plan(lesson, t.language).homework.items()
    ]
    return [["; " if place else None, topic] for place, topic in enumerate(topics)]


def _steps(t: Translator, lesson: int, adaptation: Adaptation) -> Iterator[Step]:
    plan = lesson_plan(lesson, t.language)
    yield Step(START_MINUTES, t("Get started"), t("Everyone opens the link."))
    for part, minutes in period_of(t, lesson, adaptation).in_class:
        yield Step(minutes, part.title, plan.steps[part.name])
    if adaptation.questions:
        yield Step(
            MINUTES_A_QUESTION * len(adaptation.questions),
            t("Your own questions"),
            t("Pupils answer in the work that you have set, or on paper."),
        )
    yield Step(EXIT_MINUTES, t("Exit question"), f"{plan.exit_question} ({plan.exit_answer})")


def plan_paper(t: Translator, lesson: int, adaptation: Adaptation, link: Link) -> h.Element:
    plan, steps = lesson_plan(lesson, t.language), list(_steps(t, lesson, adaptation))
    before = h.div(".plan-before")[
        h.div[h.h3[t("Goals")], h.ul[[h.li[goal] for goal in plan.goals]]],
        h.div[h.h3[t("Pupils already know")], h.p[plan.beforehand]],
        h.div[h.h3[t("Before the lesson")], h.p[plan.prepare]],
    ]
    return paper(
        lesson_name(t, lesson),
        t("Lesson plan, {n} minutes", n=sum(step.minutes for step in steps)),
        h.div(".plan-sheet")[
            before,
            timetable(t, steps),
            _left_over(t, plan, period_of(t, lesson, adaptation)),
            h.p(".plan-homework")[h.b[t("Homework")], ": ", homework(t, lesson, link), "."],
            misconceptions(t, plan.misconceptions.items()),
            _answers(t, plan, kept_parts(t, lesson, adaptation), adaptation),
        ],
    )


def _left_over(t: Translator, plan: LessonPlan, period: Period) -> h.Node:
    if not period.later:
        return None
    said = t(
        "Stop the link after “{part}”. Left for homework or the next period: {parts}.",
        part=period.last.title,
        parts=t.all_of(period.left(t)),
    )
    advice = [plan.steps[part.name] for part, _ in period.later if part is not period.last]
    return h.p(".plan-homework")[h.b[said], [[" ", with_code(text)] for text in advice]]


def _answers(
    t: Translator, plan: LessonPlan, parts: Sequence[LessonPart], adaptation: Adaptation
) -> h.Node:
    groups = [(part.title, _part_answers(plan, part)) for part in parts]
    own = [h.li[text, " ", h.b[answer]] for text, answer in adaptation.questions]
    groups.append((t("Your own questions"), h.ol(".plan-own")[own] if own else None))
    lines = [(title, answers) for title, answers in groups if answers is not None]
    return [h.h3[t("Answer keys")], terms(".plan-answers", lines)] if lines else None


def _part_answers(plan: LessonPlan, part: LessonPart) -> h.Node:
    polls = [each for each in part.asks if isinstance(each, Poll)]
    if polls and all(poll.name.startswith("claim-") for poll in polls):
        # The claims would fill half the page, and are numbered on the screen.
        return h.ol(".plan-verdicts")[[h.li[h.b[poll.options[poll.right]]] for poll in polls]]
    answers: list[h.Node] = []
    for asked in part.asks:
        match asked:
            case Poll():
                answers.append([asked.question, " ", h.b[asked.options[asked.right]]])
            case Exercise():
                answers.append([asked.question, " ", h.b[asked.solution]])
            case PythonTask():
                answers.append(h.code(".plan-code")[plan.model_code[asked.name]])
    if len(answers) > 1:
        return h.ol[[h.li[answer] for answer in answers]]
    return answers or None
