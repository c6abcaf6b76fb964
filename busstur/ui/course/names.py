"""The course's terms and scores in words, and the sentences that show a mistake."""

from fractions import Fraction

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.questions import Call
from busstur.training.course import StageResult
from busstur.training.course_rules import course_rules
from busstur.training.mistakes import Mistake
from busstur.training.skills import gap_of
from busstur.training.tasks import CallTask, ChanceTask, CountTask, Judged, call_at_issue
from busstur.ui.kit import words
from busstur.ui.kit.drill_names import mistake_name
from busstur.ui.kit.felt import deck_notes
from busstur.ui.kit.panels import out_of


def score(t: Translator, result: StageResult) -> str:
    return out_of(t, result.right, result.total)


def terms_text(t: Translator, rules: Rules) -> str:
    """The rule set, and what in it bears on a call."""
    ties = f"{t('A card of the same rank')}: {words.tie_rule_name(t, rules.questions.ties)}"
    name, ace = words.rule_set_name(t, rules.preset), words.ace_rule(t, rules.ace)
    return " · ".join([name, *deck_notes(t, rules.deck), ace, ties])


def ladder_notes(t: Translator, rules: Rules) -> list[str]:
    note = t("The ladder’s prizes play no part here: each call is judged alone, in penalties.")
    return [note] * (rules.game == "ladder")


def departures(t: Translator, rules: Rules) -> list[str]:
    """A note for each way in which the course does not follow these rules."""
    course, notes = course_rules(rules), ladder_notes(t, rules)
    if course.questions.asked != rules.questions.asked:
        asked = " ".join(words.question_text(t, question) for question in course.questions.asked)
        notes.append(
            t("Unlike your table, the course has these four questions: {asked}", asked=asked)
        )
    if course.pyramid and course.pyramid != rules.pyramid:
        text = mark("Your pyramid leaves too few cards for the course, so here it has {n} rows.")
        notes.append(t(text, n=course.pyramid.rows))
    return notes


def terms_lines(t: Translator, rules: Rules) -> h.Node:
    return [h.p(".muted")[line] for line in (terms_text(t, rules), *departures(t, rules))]


def mistake_words(t: Translator, judged: Judged) -> tuple[str, str] | None:
    """The likely mistake, and the numbers in this position that show it."""
    task, mistake = judged.task, judged.mistake
    if mistake is None or not isinstance(task, CallTask | CountTask | ChanceTask):
        return None
    call = call_at_issue(task, judged.given)
    return mistake_name(t, mistake), _evidence(t, mistake, task.odds, call)


def mistake_note(t: Translator, judged: Judged) -> h.Node:
    said = mistake_words(t, judged)
    if said is None:
        return None
    return h.p(".training-mistake", {"data-id": "mistake"})[
        t("Likely mistake"), ": ", h.strong[said[0]], ". ", said[1]
    ]


def estimate_text(t: Translator, judged: Judged) -> str:
    said = Fraction(judged.given)
    return t.percent(said, 0 if (100 * said).denominator == 1 else 1)


def _evidence(t: Translator, mistake: Mistake, odds: Odds, call: Call) -> str:
    own, best = odds[call], odds.best[0]
    fields = {
        "call": words.call_name(t, call),
        "best": words.call_name(t, best),
        "own": own.winning,
        "most": odds[best].winning,
    }
    match mistake:
        case "ace":
            text = mark("{rule} here, so {best} has {most} cards and {call} has {own}.")
            return t(text, rule=words.ace_rule(t, odds.rules.ace), **fields)
        case "gap" | "gap-as-even":
            text = mark("The gap is {gap}, which gives {best} {most} cards and {call} only {own}.")
            return t(text, gap=gap_of(odds), **fields)
        case "ties-as-wins":
            text = mark(
                "{call} has {own} cards. It would be {n} with the ties, but they never win."
            )
            return t(text, n=own.winning + own.tying, **fields)
        case "ties-left-out":
            counts = (f"{words.call_name(t, each)} {odds[each].winning}" for each in odds.calls)
            return t("With them, the winning cards are: {counts}.", counts=t.all_of(counts))
        case "simple-rule":
            text = mark(
                "A full deck favours {call}, but what is left is {most} to {own} for {best}."
            )
        case "table-ignored":
            text = mark(
                "In a full deck it is even, but what is left is {most} to {own} for {best}."
            )
        case "seen-counted":
            text = mark("Take away the cards on the table, and {call} has {own}.")
        case "other-side":
            return t("{call} wins on {own} cards and loses on {n}.", n=own.losing, **fields)
        case "pivot":
            text = mark("{best} has {most} cards and {call} only {own}.")
    return t(text, **fields)
