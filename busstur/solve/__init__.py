"""The answer for any rules: exact where that is within reach, and otherwise a labelled estimate."""

from busstur.solve.bus import BusSolution, exact_bus, percentiles, solve_bus
from busstur.solve.ladder import LadderSolution, solve_ladder
from busstur.solve.questions import QuestionsSolution, solve_questions
from busstur.solve.share import count_share

__all__ = [
    "BusSolution",
    "LadderSolution",
    "QuestionsSolution",
    "count_share",
    "exact_bus",
    "percentiles",
    "solve_bus",
    "solve_ladder",
    "solve_questions",
]
