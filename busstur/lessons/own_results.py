"""A test and a confidence interval on the class's own experiment."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import htpy as h

from busstur.base.errors import InputError
from busstur.lessons.distributions import chance_text
from busstur.lessons.inference import p_value_words, simulated_score, tail_chart, textbook_interval
from busstur.lessons.part import RULES, Part
from busstur.odds.binomial import Binomial
from busstur.rules import Rules
from busstur.rules.strategies import Strategy
from busstur.school.codes import TRIALS, class_rules, read_class_code, rules_of
from busstur.school.experiment import ROUNDS, exact_share, read_experiment
from busstur.school.scores import TrialCount
from busstur.school.totals import TOTALS_LESSON, read_totals, totals_text
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, choice, data_table
from busstur.ui.kit.fields import ENTER_MOVES_ON, form, number_field, send_button
from busstur.ui.kit.people import EXPERIMENT_PREFIX
from busstur.ui.kit.visit import Visit
from busstur.ui.school.results import interval_text, score_text
from busstur.ui.school.work.lesson_answers import STORE_PREFIX, SavedAnswer

LEVEL = Fraction(5, 100)
_GROUPS = 15
_BOXES = [f"{strategy}-{part}" for strategy in ROUNDS for part in ("right", "trials")]


class Sample(NamedTuple):
    """A score for each round of the experiment, and in words where they come from."""

    scores: Sequence[TrialCount]
    rules: Rules
    source: str
    # The class whose rules these are, if one is known.
    class_code: str = ""


def _class_code(text: str) -> str:
    with suppress(InputError):
        return read_class_code(text)
    return ""


class OwnResults(Part):
    strategy: Strategy = "counting"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # The answer's note names the class, and the totals in the link that it was typed over.
        self.typed = SavedAnswer(visit.store, f"{STORE_PREFIX}{TOTALS_LESSON}.totals")
        self.class_code = _class_code(visit.query.get("class", ""))
        self.linked = visit.query.get("totals", "")
        self.simulated: Sample | None = None

    def _sample(self, scores: Sequence[TrialCount], source: str, class_code: str) -> Sample:
        rules = rules_of(class_code) if class_code else class_rules(self.visit.rules)
        return Sample(scores, rules, source, class_code)

    def _from_typing(self) -> Sample | None:
        """The typed totals, or None if a link has since brought others."""
        code, _, over = (self.typed.note or "").partition(" ")
        if self.class_code in ("", code) and self.linked in ("", over):
            with suppress(InputError):
                scores = read_totals((self.typed.answer or "").split(","))
                source = self.t("These are the numbers that were typed in here.")
                return self._sample(scores, source, _class_code(code))
        return None

    def _from_link(self) -> Sample:
        source = self.t("These are your class’s totals, from the link.")
        return self._sample(read_totals(self.linked.split(",")), source, self.class_code)

    def _from_group(self) -> Sample | None:
        stored = self.visit.store.under(EXPERIMENT_PREFIX + self.class_code)
        for key, text in sorted(stored.items()):
            with suppress(InputError):
                code = read_class_code(key.removeprefix(EXPERIMENT_PREFIX))
                if (experiment := read_experiment(code, text)).finished:
                    source = self.t(
                        "This is only your own group’s experiment in class {code}. "
                        "Ask your teacher for the whole class’s totals.",
                        code=code,
                    )
                    return self._sample(list(map(experiment.score, ROUNDS)), source, code)
        return None

    def _real(self) -> tuple[Sample | None, str]:
        """The class's results if there are any, and what is wrong with the link."""
        if typed := self._from_typing():
            return typed, ""
        if not self.linked:
            return self._from_group(), ""
        try:
            return self._from_link(), ""
        except InputError as error:
            fault = self.t("The totals in the link cannot be used. {reason}", reason=error.say)
            return self._from_group(), fault

    def use_typed(self, fields: dict[str, str]) -> None:
        scores = read_totals([fields.get(name, "") for name in _BOXES])
        before, _ = self._real()
        code = before.class_code if before else self.class_code
        self.typed.give(totals_text(scores), f"{code} {self.linked}")
        self.set("simulated", None)

    def simulate(self) -> None:
        scores = [simulated_score(each, _GROUPS * TRIALS, self.visit.rng) for each in ROUNDS]
        source = self.t("This is a simulated class of {n} groups, not your own.", n=_GROUPS)
        self.set("simulated", Sample(scores, RULES, source))

    def _tested(self, sample: Sample) -> tuple[Strategy, dict[Strategy, TrialCount]]:
        played = {s: score for s, score in zip(ROUNDS, sample.scores, strict=True) if score.trials}
        return self.strategy if self.strategy in played else next(iter(played)), played

    def summary(self) -> str:
        sample = self._real()[0] or self.simulated
        if sample is None:
            return ""
        t, (strategy, played) = self.t, self._tested(sample)
        luck, right = _luck(sample, played[strategy]), played[strategy].right
        verdict = (
            t(
                "That is below {level}, so we reject H₀: this is hard to explain by luck.",
                level=t.percent(LEVEL),
            )
            if luck.at_least(right) < LEVEL
            else t(
                "That is not below {level}, so we keep H₀: luck could explain it.",
                level=t.percent(LEVEL),
            )
        )
        return f"{p_value_words(t, luck, right)} {verdict}"

    def render(self) -> h.Node:
        t, (real, fault) = self.t, self._real()
        sample = real or self.simulated
        ask = t("Type in your class’s totals from higher or lower, or try a simulated class.")
        return h.div(".panel")[
            h.p(".lesson-rules", role="alert")[fault] if fault else None,
            h.p(".lesson-rules" if real else ".lesson-locked")[sample.source]
            if sample
            else h.p[ask],
            self._test(sample) if sample else None,
            h.details(open=not real)[h.summary[t("Type in the totals")], self._form(real)],
            h.div(".row")[self._other_sources(real)],
        ]

    def _other_sources(self, real: Sample | None) -> h.Node:
        t = self.t
        return [
            None if real else button(t("Simulate a class"), self.setting(self.simulate)),
            button(t("Remove the typed numbers"), self.tap(self._remove), "quiet")
            if self._from_typing()
            else None,
        ]

    def _remove(self) -> None:
        self.typed.remove()
        self.visit.tell(self.t("The typed numbers are removed."), undo=self.typed.put_back)

    def _form(self, real: Sample | None) -> h.Element:
        t, text = self.t, totals_text(real.scores) if real else ""
        values = dict(zip(_BOXES, text.split(","), strict=False))
        labels = (
            t("Right by guessing"),
            t("Trials by guessing"),
            t("Right by counting"),
            t("Trials by counting"),
        )
        binding = {**self.submit(self.use_typed), "data-id": f"totals-{text}"}
        return form(".field-pairs.lesson-totals", binding, ENTER_MOVES_ON)[
            [
                number_field(label, name=name, value=values.get(name))
                for name, label in zip(_BOXES, labels, strict=True)
            ],
            send_button(t("Test these numbers")),
        ]

    def _test(self, sample: Sample) -> h.Node:
        t, (strategy, played) = self.t, self._tested(sample)
        score, luck = played[strategy], _luck(sample, played[strategy])
        names = {s: f"{words.strategy_name(t, s)}: {score_text(t, played[s])}" for s in played}
        low, high = textbook_interval(score)
        rows = [
            [words.strategy_name(t, strategy), score_text(t, score)],
            [t("Expected by guessing, μ"), t.number(luck.mean, 1)],
            [t("Standard deviation, σ"), t.number(luck.deviation, 2)],
            ["z = (k − μ) / σ", t.number(luck.z_score(score.right), 2)],
            [t("p-value, exact binomial"), chance_text(t, luck.at_least(score.right))],
            [t("p-value, normal curve"), chance_text(t, luck.normal_at_least(score.right))],
            [t("Share right"), t.percent(score.right / score.trials, 1)],
            [
                t("95% interval, textbook"),
                f"{t.percent(max(low, 0), 1)} – {t.percent(min(high, 1), 1)}",
            ],
            [t("95% interval, Wilson"), interval_text(t, score)],
        ]
        own = Binomial(score.trials, Fraction(score.right, score.trials))
        rough = t("With so few hits or misses, trust the exact p-value and Wilson’s interval.")
        return [
            choice(
                t("Round to test"), names, strategy, lambda s: self.setting(self.set, "strategy", s)
            ),
            h.p[
                t(
                    "H₀: the calls were guesses, so p = {chance}. H₁: p is greater.",
                    chance=words.exact_chance(t, luck.chance),
                ),
                " ",
                t("The same rank gives a new card.")
                if sample.rules.questions.ties == "redraw"
                else t("A card of the same rank is a miss."),
            ],
            tail_chart(t, luck, score.right, self.summary()),
            h.p[h.strong[self.summary()]],
            h.div(".lesson-findings")[data_table(rows, t("The test and the intervals"))],
            None if luck.is_nearly_normal and own.is_nearly_normal else h.p(".muted")[rough],
        ]


def _luck(sample: Sample, score: TrialCount) -> Binomial:
    """The distribution of right calls under the null hypothesis: pure guessing."""
    return Binomial(score.trials, exact_share("guess", sample.rules))
