"""The lessons, the tutorial's chapters and the statistics labs. Their text is in `notebooks/`."""

from dataclasses import dataclass
from pathlib import Path

from busstur.base.hosting import on_site
from busstur.base.i18n import Language, mark

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
APP_NOTEBOOK = "app.ipynb"


@dataclass(frozen=True)
class Lesson:
    """A lesson, chapter or lab. Its title and summary are English, to be shown translated.

    A lesson's number is its id, by which answers, set work and links name it. It never changes,
    and says nothing of where the lesson stands in `LESSONS`.
    """

    number: int
    slug: str
    title: str
    summary: str

    @property
    def name(self) -> str:
        return f"{self.number:02}-{self.slug}"


# In the order of teaching. A new lesson takes the next free number, wherever it is put.
LESSONS = (
    Lesson(
        1,
        "chance",
        mark("What are the chances?"),
        mark("Favourable over possible outcomes, and the complement."),
    ),
    Lesson(
        2,
        "gap",
        mark("Mind the gap"),
        mark("Inside or outside, with the sample space as a grid."),
    ),
    Lesson(
        3,
        "memory",
        mark("Cards have memory"),
        mark("With and without replacement, conditional probability and the gambler's fallacy."),
    ),
    Lesson(
        4,
        "worth",
        mark("What a call is worth"),
        mark("Expected value, and how to tell luck from skill."),
    ),
    Lesson(
        5,
        "bus",
        mark("The long bus ride"),
        mark("Tree diagrams, waiting times and a ride that may never end."),
    ),
    Lesson(
        6,
        "simulation",
        mark("Write your own simulation"),
        mark("The law of large numbers in Python, and your strategy against the bots."),
    ),
    Lesson(
        7,
        "bluff",
        mark("Pyramids and bluffs"),
        mark("The hypergeometric distribution, Bayes' rule and a mixed strategy."),
    ),
    Lesson(
        8,
        "advice",
        mark("Is the advice true?"),
        mark("Test what people say about the game, then try the method on three other games."),
    ),
    Lesson(
        9,
        "counting-hands",
        mark("Counting hands"),
        mark("Ordered and unordered draws, and binomial coefficients."),
    ),
    Lesson(
        10,
        "twenty-calls",
        mark("Twenty calls"),
        mark("The binomial distribution beside the hypergeometric, expected value and spread."),
    ),
    Lesson(
        11,
        "skill-or-luck",
        mark("Skill or luck?"),
        mark("The normal approximation, a confidence interval and a test on your class’s results."),
    ),
)
LESSON_BY_NUMBER = {lesson.number: lesson for lesson in LESSONS}

CHAPTERS = (
    Lesson(
        1,
        "cards",
        mark("Cards and counting"),
        mark("Deal, count, keep chances exact with Fraction, and make a first widget."),
    ),
    Lesson(
        2,
        "quiz",
        mark("A quiz from plain buttons"),
        mark("Clicks, observers, links and layout, with the state kept apart from its view."),
    ),
    Lesson(
        3,
        "scipy",
        mark("Exact chances with SciPy"),
        mark("Higher or lower in SciPy, and four distributions checked by counting."),
    ),
    Lesson(
        4,
        "plotly",
        mark("A live chart with plotly"),
        mark("A simulation closes in on the exact line, and the strategy becomes a map."),
    ),
    Lesson(
        5,
        "strategy",
        mark("A strategy of your own"),
        mark("Write it, get its exact worth, find its worst hands, and race it."),
    ),
    Lesson(
        6,
        "game",
        mark("A whole game"),
        mark("The engine and the small widgets, with house rules of your own."),
    ),
    Lesson(
        7,
        "ship",
        mark("Ship it"),
        mark("Your own trainer under Voilà and on Binder, tested with nbval."),
    ),
)


@dataclass(frozen=True)
class Series:
    """Notebooks for Jupyter that are read in order, and the folder that they are in."""

    folder: str
    parts: tuple[Lesson, ...]

    def path(self, number: int, language: Language) -> str:
        return f"{self.folder}/{language}/{self.parts[number - 1].name}.ipynb"


TUTORIAL = Series("tutorial", CHAPTERS)
LABS = Series(
    "labs",
    (
        Lesson(
            1,
            "chance",
            mark("Am I better than chance?"),
            mark("Your own answers as data: two tests, a calibration chart and a class’s files."),
        ),
        Lesson(
            2,
            "count",
            mark("Design a count"),
            mark("Tag the cards, work out exactly what your tags gain, and search for better."),
        ),
        Lesson(
            3,
            "ride",
            mark("How long is a ride?"),
            mark("Fit a distribution, test the fit, see it fail, and bootstrap an interval."),
        ),
    ),
)


def lesson_path(number: int, language: Language) -> str:
    """Where a lesson's notebook is, relative to the app's notebook."""
    return f"lessons/{language}/{LESSON_BY_NUMBER[number].name}.ipynb"


def site_page(notebook: str) -> str:
    """What a notebook is called on the static site."""
    return "index.html" if notebook == APP_NOTEBOOK else notebook.removesuffix("ipynb") + "html"


def lesson_link(number: int, language: Language) -> str:
    """Where a lesson's page is, relative to the app's."""
    return site_page(lesson_path(number, language)) if on_site() else lesson_path(number, language)


def chapter_path(number: int, language: Language) -> str:
    return TUTORIAL.path(number, language)


def template_path(language: Language) -> str:
    return f"template/{language}/my-lesson.ipynb"
