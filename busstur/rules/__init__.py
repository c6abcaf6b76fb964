"""What a game is: the questions, the buses, the options and the rule sets."""

from busstur.rules.bus import Bus, LineBus, PilesBus, PyramidBus, RowBus
from busstur.rules.description import DriverRules, PyramidRules, QuestionRules, Rules
from busstur.rules.options import house_rules
from busstur.rules.presets import NORWEGIAN, PRESETS, SWEDISH

__all__ = [
    "NORWEGIAN",
    "PRESETS",
    "SWEDISH",
    "Bus",
    "DriverRules",
    "LineBus",
    "PilesBus",
    "PyramidBus",
    "PyramidRules",
    "QuestionRules",
    "RowBus",
    "Rules",
    "house_rules",
]
