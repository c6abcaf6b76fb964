"""One lesson's plan on one page, as the teacher has adapted the lesson."""

from collections.abc import Iterator, Sequence

import htpy as h

from busstur.base.i18n import Translator
from busstur.school.exercises.marking import Exercise
from busstur.school.outlines import LessonPart, Poll, PythonTask, outline
from busstur.school.plans import EXIT_MINUTES, LessonPlan, lesson_plan
from busstur.school.work import SetTopic
from busstur.ui.kit.controls import terms
from busstur.ui.school.paper import paper
from busstur.ui.school.plans.adaptations import Adaptation
from busstur.ui.school.plans.plan import Link, Step, misconceptions, timetable
from busstur.ui.school.task_names import lesson_name, part_name

_MINUTES_A_QUESTION = 2


def homework(t: Translator, lesson: int, link: Link) -> h.Node:
    """The lesson's homework topics, each a link to the page that sets it."""
    topics = [
        h.a(link("set-work", topic=topic, level=str(level)))[
            part_name(t, SetTopic(topic, level, 1))
        ]
        for topic, level in lesson_plan(lesson, t.language).homework.items()
    ]
    return [["; " if place else None, topic] for place, topic in enumerate(topics)]


def kept_parts(t: Translator, lesson: int, adaptation: Adaptation) -> list[LessonPart]:
    return [part for part in outline(lesson, t.language) if part.name not in adaptation.left_out]


def steps_of(t: Translator, lesson: int, adaptation: Adaptation) -> Iterator[Step]:
    plan = lesson_plan(lesson, t.language)
    for part in kept_parts(t, lesson, adaptation):
        yield Step(plan.minutes[part.name], part.title, plan.steps[part.name])
    if adaptation.questions:
        yield Step(
            _MINUTES_A_QUESTION * len(adaptation.questions),
            t("Your own questions"),
            t("Pupils answer in the work that you have set, or on paper."),
        )
    yield Step(EXIT_MINUTES, t("Exit question"), f"{plan.exit_question} ({plan.exit_answer})")


def plan_paper(t: Translator, lesson: int, adaptation: Adaptation, link: Link) -> h.Element:
    plan, steps = lesson_plan(lesson, t.language), list(steps_of(t, lesson, adaptation))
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
            h.p(".plan-homework")[h.b[t("Homework")], ": ", homework(t, lesson, link), "."],
            misconceptions(t, plan.misconceptions.items()),
            _answers(t, plan, kept_parts(t, lesson, adaptation), adaptation),
        ],
    )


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
