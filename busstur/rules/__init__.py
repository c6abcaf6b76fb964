"""What a game is: the four questions, the options, and the two published rule sets."""

from busstur.rules.description import (
    NORWEGIAN,
    PRESETS,
    SWEDISH,
    BusRules,
    DriverRules,
    PyramidRules,
    QuestionRules,
    Rules,
)
from busstur.rules.options import house_rules

__all__ = [
    "NORWEGIAN",
    "PRESETS",
    "SWEDISH",
    "BusRules",
    "DriverRules",
    "PyramidRules",
    "QuestionRules",
    "Rules",
    "house_rules",
]
