"""The lessons' tasks, as they stand in the notebooks."""

import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from busstur import chance_of_any
from busstur.base.i18n import ENGLISH, LANGUAGES, Translator
from busstur.lessons.bluffing import UNKNOWN
from busstur.lessons.build import translated_code
from busstur.lessons.racing import RaceScore, bot_score
from busstur.lessons.trials import holding
from busstur.lessons.writing import translations
from busstur.rules import NORWEGIAN
from busstur.school.coding.checking import check
from busstur.school.coding.outcome import Outcome
from busstur.school.coding.running import run_cell
from busstur.school.coding.tasks import TASKS
from busstur.school.syllabus import LESSONS, lesson_path

FOLDER = Path(__file__).parents[3] / "notebooks"
each_language = pytest.mark.parametrize("language", LANGUAGES)

# What a pupil writes in place of the starter's line with a comment, or below that comment.
ANSWERS = {
    "chance-higher": "for card in deck:\n    if card > mine:\n        favourable += 1",
    "chance-inside": "return max(high - low - 1, 0) * 4 / 50",
    "two-reds": "second = (reds - 1) / (reds + blacks - 1)",
    "cost-of-lower": "total = stake * (4 * (14 - mine) + 2 * 3)",
    "off-the-bus": "return 1 - (1 - chance) ** attempts",
    "simulate-higher": (
        "for i in range(trials):\n"
        "    first, second = random.sample(deck, 2)\n"
        "    wins += second > first"
    ),
    "at-least-one": f"without = comb({UNKNOWN} - matching, cards)",
    "claim-is-true": "return holds * tells / (holds * tells + (1 - holds) * bluff)",
    "simulate-bomb": (
        "for i in range(trials):\n    bangs += random.randint(fewest, most) % players == 0"
    ),
    "count-hands": "for i in range(k):\n    rows *= n - i\n    orders *= i + 1",
    "hand-chance": "favourable = comb(matching, hits) * comb(52 - matching, drawn - hits)",
    "binomial": "chance = p**k * (1 - p) ** (n - k)",
    "simulate-rounds": "for i in range(trials):\n    hits += one_round(n, p) == k",
    "p-value": "for i in range(k, n + 1):\n    tail.append(binomial(n, p, i))",
    "margin": "return 1.96 * sqrt(variance / n)",
}
# A task, a change to its answer, and what the pupil is then told.
PITFALLS = [
    ("chance-higher", "card > mine", "card >= mine", "same rank is a miss"),
    ("chance-higher", "card > mine", "card < mine", "of a lower card"),
    ("chance-higher", "+= 1", "+= 51 / 52", "own card is not in the deck"),
    ("chance-higher", "+= 1", "+= 100", "not a percentage"),
    ("chance-higher", "+= 1", "+= 51", "the number of cards"),
    ("chance-inside", "50", "52", "Both your cards"),
    ("chance-inside", "50", "51", "one more is out"),
    ("chance-inside", " - 1", "", "one rank too many"),
    ("chance-inside", ", 0)", ", -1)", "`chance_inside(2, 2)` gives `-0.08`, but should give `0`"),
    ("chance-inside", "max(high - low - 1, 0)", "(high - low + 0.5)", "same rank is a miss"),
    ("chance-inside", "return max(high - low - 1, 0) * 4 / 50", "return print(1)", "no `return`"),
    ("chance-inside", "* 4 / 50", "* 0,08", "with a point"),
    ("chance-inside", "max(high - low - 1, 0) * 4 / 50", "'4/50'", "That is text"),
    ("two-reds", " - 1", "", "with replacement"),
    ("two-reds", "blacks - 1", "blacks", "one card smaller"),
    ("two-reds", "(reds - 1)", "reds", "one red card fewer"),
    ("two-reds", "second =", "return first +", "multiply"),
    ("cost-of-lower", "2 * 3", "3", "same rank costs double"),
    ("cost-of-lower", "2 * 3", "0", "is a miss, and costs double"),
    ("cost-of-lower", "14 - mine", "mine - 2", "saying higher"),
    ("cost-of-lower", "stake", "2", "`cost_of_lower(14, 1)` gives `0.2352941176`"),
    ("off-the-bus", "1 - (", "(", "opposite"),
    ("off-the-bus", "1 - (1 - chance) **", "chance *", "would pass 1"),
    ("off-the-bus", "1 - (1 - chance)", "chance", "Once is enough"),
    ("off-the-bus", "**", "^", "a power with `**`"),
    ("off-the-bus", "1 - (1 - chance) ** attempts", "round(1 - (1-chance)**attempts, 3)", "round"),
    ("simulate-higher", "sample(deck, 2)", "choices(deck, k=2)", "with replacement"),
    ("simulate-higher", "second > first", "second >= first", "same rank is a miss"),
    ("simulate-higher", "(deck, 2)", "(full_deck, 2)", "deck that the function is given"),
    ("simulate-higher", "second > first", "100 * (second > first)", "not a percentage"),
    ("simulate-higher", "second > first", "trials * (second > first)", "That is a count"),
    ("simulate-higher", "for i", "random.seed(1)\nfor i", "Take `seed` out"),
    ("simulate-higher", "first, second =", "random.seed(1); first, second =", "Take `seed` out"),
    ("simulate-higher", "first, second =", "random.seed(i); first, second =", "Take `seed` out"),
    ("simulate-higher", "for i", "import random; random = random.Random(1)\nfor i", "fixed seed"),
    ("simulate-higher", "for i", "import numpy; numpy.random.seed(1)\nfor i", "Take `seed` out"),
    ("simulate-higher", "for i", "trials = 997\nfor i", "10 trials cannot give"),
    ("at-least-one", "without =", "return 1 / hands *", "opposite"),
    ("at-least-one", "without =", "return 1 - (1 - matching / 47) ** cards; ", "with replacement"),
    ("at-least-one", "without =", "return matching * cards / 47; ", "twice"),
    (
        "at-least-one",
        "without = comb(47",
        "hands, without = comb(52, cards), comb(52",
        "cannot see",
    ),
    ("claim-is-true", " * tells", "", "does not always tell"),
    ("claim-is-true", "(1 - holds) * ", "", "only bluff without"),
    ("claim-is-true", " / ", "; ", "Divide by all the claims"),
    ("simulate-bomb", "randint", "randrange", "must be possible too"),
    ("simulate-bomb", "fewest, most", "1, players", "assumes that the bomb is fair"),
    ("count-hands", "i + 1", "1", "every order as a hand"),
    ("count-hands", "*= i + 1", "= k", "not just k"),
    ("count-hands", "n - i", "n", "one card fewer"),
    ("hand-chance", " * comb(52 - matching, drawn - hits)", "", "must be chosen too"),
    ("hand-chance", "52 - matching", "52 - hits", "that do not match"),
    ("hand-chance", " * ", " + ", "so multiply"),
    ("binomial", "chance =", "return", "one order only"),
    ("binomial", " * (1 - p) ** (n - k)", "", "must be misses"),
    ("binomial", "p**k * (1 - p)", "(1 - p)**k * p", "changed places"),
    ("simulate-rounds", "==", ">=", "exactly k right"),
    ("simulate-rounds", "(n, p)", "(n, 0.5)", "not always a half"),
    ("simulate-rounds", "(n, p)", "(n, 1 - p)", "chance of a miss"),
    ("p-value", "n + 1", "k + 1", "Better results"),
    ("p-value", "(k, ", "(k + 1, ", "start at k"),
    ("p-value", "n + 1", "n", "stops before"),
    ("p-value", "k, n + 1", "k + 1", "other tail"),
    ("margin", "1.96 * ", "", "standard error"),
    ("margin", "sqrt", "", "root is missing"),
    ("margin", " / n)", ") / n", "under the square root"),
    ("margin", "1.96", "3.92", "whole width"),
]
SIMULATIONS = "simulate-higher", "simulate-bomb", "simulate-rounds"
RIGHT_BOMBS = [
    "return mean(randint(a, b + 1, n) % players == 0)",
    "return (default_rng().integers(a, b + 1, n) % players == 0).sum() / n",
    "return sum(random.randint(a, b) % players == 0 for _ in range(n)) / n",
    "return 1 - Fraction(len([x for x in random.choices(range(a, b + 1), k=n) if x % players]), n)",
    "return round([random.randint(a, b) % players for _ in range(n)].count(0) / n, 2)",
    # It reports after each tenth of its trials.
    "hits = i = 0\n while (i := i + 1) <= n:\n  hits += random.randint(a, b) % players == 0\n"
    "  if i % (n // 10) == 0: print(i)\n return hits / n",
]


@cache
def python_cells(language):
    """Each cell by its task: its lesson, the text above it, its code and its last line."""
    found = {}
    for lesson in LESSONS:
        path = FOLDER / lesson_path(lesson.number, language)
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        for place, cell in enumerate(cells):
            if "python-cell" in cell["metadata"].get("tags", ()):
                code, _, closing = "".join(cell["source"]).rpartition("\n")
                task = re.fullmatch(r'lesson\.(?:check\("(.+)", |race\()\w+\)', closing)[1]
                found[task] = lesson.number, "".join(cells[place - 1]["source"]), code, closing
    return found


def run(task, language, answer=None):
    *_, code, closing = python_cells(language)[task]
    if answer:
        lines = translated_code(answer, translations(language, "lessons/code")).replace(
            "\n", "\n    "
        )
        code = re.sub(r"    .*# .*", lambda line: f"    {lines}", code, count=1)
    return Outcome.read(run_cell(code, closing, language, len))


@each_language
def test_every_lesson_has_a_task_and_every_task_a_cell(language):
    cells = python_cells(language)
    assert cells.keys() == {*TASKS, None} == {*ANSWERS, None}
    assert {number for number, *_ in cells.values()} == {lesson.number for lesson in LESSONS}


@each_language
def test_the_text_uses_the_names_that_the_code_has(language):
    for _, text, code, _ in python_cells(language).values():
        named = set(re.findall(r"`([^\W\d]\w*)`", text))
        assert named
        assert named <= set(re.findall(r"\w+", code))


@each_language
@pytest.mark.parametrize("task", TASKS)
def test_the_starter_is_shown_a_case_and_the_answer_passes(task, language):
    starter, solved = run(task, language), run(task, language, ANSWERS[task])
    assert (starter.error, solved.error) == (None, None)
    assert (starter.checks[0].passed, solved.checks[0].passed) == (False, True)
    assert re.fullmatch(r"`\w+\(.+\)` \w+ `[\d.]+`, [^`]+ `.+`\.", starter.checks[0].text)


@pytest.mark.parametrize(("task", "right", "wrong", "told"), PITFALLS)
def test_a_usual_slip_fails_with_its_hint(task, right, wrong, told):
    outcome = run(task, "en", ANSWERS[task].replace(right, wrong))
    assert not any(verdict.passed for verdict in outcome.checks)
    assert told in (outcome.error or outcome.checks[0]).text


@pytest.mark.parametrize("language", ["nb", "nn", "sv"])
@pytest.mark.parametrize("task", TASKS)
def test_a_slip_fails_in_the_pupils_language(task, language):
    _, right, wrong, _ = next(pitfall for pitfall in PITFALLS if pitfall[0] == task)
    answer = ANSWERS[task].replace(right, wrong)
    [verdict] = run(task, language, answer).checks
    assert not verdict.passed
    assert verdict.text.endswith(tuple(map(Translator(language), TASKS[task].pitfalls)))


@pytest.mark.parametrize("task", SIMULATIONS)
def test_the_exact_probability_is_no_simulation(task):
    [verdict] = check(ENGLISH, task, lambda *case: TASKS[task].reference(*case[:-1])).checks
    assert (verdict.passed, "every time" in verdict.text) == (False, True)


@pytest.mark.parametrize("task", SIMULATIONS)
@pytest.mark.parametrize(
    ("loop", "told"),
    [
        ("range(1, trials)", "too few trials"),
        ("range(trials - 1)", "too few trials"),
        ("range(trials + 1)", "too many trials"),
        ("range(1, trials + 1)", "as a simulation should"),
        ("range(trials, 0, -1)", "as a simulation should"),
    ],
)
def test_a_simulation_must_run_exactly_its_trials(task, loop, told):
    [verdict] = run(task, "en", ANSWERS[task].replace("range(trials)", loop)).checks
    assert (told in verdict.text, verdict.passed) == (True, "should" in told)


@pytest.mark.parametrize("body", RIGHT_BOMBS)
def test_a_right_simulation_passes_however_it_is_written(body):
    top = "from pylab import *\nimport random\nfrom fractions import Fraction\nrandom.seed(1)\n"
    code = f"{top}def f(players, a, b, n):\n {body}"
    [verdict] = Outcome.read(run_cell(code, 'lesson.check("simulate-bomb", f)', "en", len)).checks
    assert verdict.passed, verdict.text


def test_the_references_agree_with_the_games_own_odds():
    def cost(card, stake):
        odds = holding("higher-lower", card, rules=NORWEGIAN)["lower"]
        return odds.penalties * Fraction(stake, NORWEGIAN.questions.stakes[1])

    functions = {
        "chance-higher": lambda card: holding("higher-lower", card)["higher"].win,
        "chance-inside": lambda low, high: holding("inside-outside", low, high)["inside"].win,
        "cost-of-lower": cost,
        "at-least-one": lambda n, cards: chance_of_any(wanted=n, deck=UNKNOWN, drawn=cards),
    }
    assert all(check(ENGLISH, *each).checks[0].passed for each in functions.items())


def test_the_strategy_that_counts_draws_level_with_the_best_bot():
    *_, code, closing = python_cells("sv")[None]
    counting = "över = sum(map(kort.__lt__, kvar)); under = sum(map(kort.__gt__, kvar))"
    solved = re.sub("# .*", counting, code)
    solved = solved.replace("if kort < 5:", "return räkna_korten(kort, kvar)\n    if kort < 5:")
    starter, counter = (Outcome.read(run_cell(each, closing, "sv", len)) for each in (code, solved))
    assert RaceScore(starter.race).lead_over(bot_score("basic")) < 0
    assert RaceScore(counter.race).lead_over(bot_score("counting")) == 0
