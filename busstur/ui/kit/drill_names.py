"""The names of skills, stages and drills, and of the usual mistakes."""

from busstur.base.i18n import Translator, mark
from busstur.training.mistakes import Mistake

_TITLES = {
    "opening": mark("Opening test"),
    "pivot": mark("The turning point"),
    "gap": mark("The gap rule"),
    "ties": mark("What ties cost"),
    "counting": mark("Counting the table"),
    "suits": mark("Colour and suit"),
    "bus": mark("On the bus"),
    "pyramids": mark("The pyramids"),
    "giving": mark("Whom to give to"),
    "final": mark("Final test"),
    "winners": mark("Count the winners"),
    "chance": mark("Estimate the chance"),
    "memory": mark("Keep the count"),
    "speed": mark("Speed round"),
    "today": mark("Today’s practice"),
}
_MISTAKES: dict[Mistake, str] = {
    "ace": mark("Put the ace at the wrong end"),
    "pivot": mark("Called the short side"),
    "gap": mark("Misjudged the gap"),
    "gap-as-even": mark("Took a gap of four or five for even odds"),
    "ties-as-wins": mark("Counted ties as wins"),
    "ties-left-out": mark("Left out the cards of the same rank"),
    "simple-rule": mark("Used the simple rule where the table overrules it"),
    "table-ignored": mark("Guessed where the cards seen decide"),
    "seen-counted": mark("Counted cards that are already out"),
    "other-side": mark("Counted for the other call"),
}


def title(t: Translator, name: str) -> str:
    """The title of a skill, a stage of the course or a drill."""
    return t(_TITLES[name])


def mistake_name(t: Translator, mistake: Mistake) -> str:
    return t(_MISTAKES[mistake])
