"""The eight lessons, in order. Their text is in `notebooks/lessons/`."""

from dataclasses import dataclass

from busstur.i18n import Language, mark


@dataclass(frozen=True)
class Lesson:
    """The title and summary are English, to be shown through a translator."""

    number: int
    slug: str
    title: str
    summary: str

    @property
    def name(self) -> str:
        return f"{self.number:02}-{self.slug}"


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
)


def lesson_path(number: int, language: Language) -> str:
    """Where a lesson's notebook is, relative to the app's notebook."""
    return f"lessons/{language}/{LESSONS[number - 1].name}.ipynb"
