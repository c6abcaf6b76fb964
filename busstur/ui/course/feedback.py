"""The verdict on an answer, and the reasons for it."""

from fractions import Fraction

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import Card
from busstur.coach.hands import Answer
from busstur.training.scoring import CLOSE_ENOUGH, brier
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    ClaimTask,
    ClimbTask,
    CountTask,
    GiftTask,
    Judged,
    LayTask,
    PriceTask,
    Task,
    call_at_issue,
    options,
    solutions,
)
from busstur.ui.course import gifts
from busstur.ui.course.names import estimate_text, mistake_note
from busstur.ui.kit import words
from busstur.ui.kit.asking import solution_text
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.felt import call_tallies, count_explained, short_verdict, verdict
from busstur.ui.kit.reasons import folded_on_phone, reasons_panel


def judgement(t: Translator, judged: Judged) -> tuple[str, str]:
    """A headline and its detail, for an answer that no card is turned for."""
    task = judged.task
    headline = t("That is right") if judged.right else t("Not quite")
    if isinstance(task, ChanceTask):
        true = words.exact_chance(t, task.odds[task.call].win)
        detail = t("You said {said}. It is {true}.", said=estimate_text(t, judged), true=true)
        return t("Close enough") if judged.right else headline, detail
    if isinstance(task, GiftTask):
        return headline, gifts.outcome(t, task, judged.given)
    if judged.right or options(task):
        return headline, solution_text(t, task)
    return headline, t("You said {said}. It is {true}.", said=judged.given, true=solutions(task)[0])


def in_short(t: Translator, judged: Judged, turned: Answer | None) -> h.Element:
    """The verdict and one reason, with the count where there is one."""
    task, mistake = judged.task, mistake_note(t, judged)
    if turned:
        return verdict(t, turned, mistake)
    why = working(t, task)
    if isinstance(task, CountTask | ChanceTask):
        reason = mistake or h.p[count_explained(t, task.odds, [task.call])]
        why = [call_tallies(t, task.odds, [task.call]), reason]
    return short_verdict(judged.right, *judgement(t, judged), why)


def explanation(t: Translator, judged: Judged, drawn: Card | None) -> h.Node:
    """What the short verdict leaves out."""
    task = judged.task
    if isinstance(task, CallTask | CountTask | ChanceTask):
        call = call_at_issue(task, judged.given)
        return reasons_panel(t, task.odds, call, drawn, _score(t, judged))
    if isinstance(task, GiftTask):
        compared = gifts.comparison(t, task, judged.given)
        return folded_on_phone(t("The moves compared"), "explanation", compared)
    return None


def working(t: Translator, task: Task) -> h.Node:
    """The sum behind a task's solution, in a line or two."""
    match task:
        case CallTask(odds) | CountTask(odds) | ChanceTask(odds):
            calls = odds.calls.items()
            counts = (f"{words.call_name(t, call)}: {words.count_of(t, n)}" for call, n in calls)
            return h.p[" · ".join(counts)]
        case PriceTask():
            fields = {"cards": task.tying, "each": task.each, "n": task.tying * task.each}
            return h.p[t("{cards} cards tie, and each costs {each}: {n} in all.", **fields)]
        case ClimbTask():
            return [h.p[t("These have not been turned yet:")], small_cards(t, task.stoppers)]
        case LayTask():
            return _lay_working(t, task)
        case GiftTask():
            return h.p[gifts.reason(t, task)]
        case ClaimTask() if task.holds:
            return h.p[t("You saw that rank in Anna’s hand, so calling would cost you double.")]
        case ClaimTask():
            return h.p[t("All four of that rank are in the pyramid or your hand: it is a bluff.")]


def _lay_working(t: Translator, task: LayTask) -> h.Node:
    odds = task.odds
    unseen = t(
        "Unseen cards of that rank: {n}. One comes in a higher row {chance} of the time.",
        n=task.matching,
        chance=t.percent(odds.higher),
    )
    worth = t(
        "Laying hands out {lay}, and holding {hold} on average.",
        lay=t.number(odds.lay),
        hold=t.number(odds.hold, 2),
    )
    stuck = t(
        "Holding leaves you with the card {chance} of the time.", chance=t.percent(odds.stuck)
    )
    return [h.p[unseen], h.p[worth, " ", stuck]]


def _score(t: Translator, judged: Judged) -> h.Node:
    if not isinstance(task := judged.task, ChanceTask):
        return None
    true = task.odds[task.call].win
    score = t(
        "Brier score: {score}. Lower is better, and the exact chance would score {best}.",
        score=t.number(brier(Fraction(judged.given), true), 3),
        best=t.number(brier(true, true), 3),
    )
    margin = t("Within {n} percentage points counts as right.", n=t.number(100 * CLOSE_ENOUGH))
    return h.p[score, " ", margin]
