"""What has been measured on ordinary rounds, so that no page need simulate them.

`python -m busstur.training.measuring` writes the file, and a test measures it again.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from busstur.rules.strategies import BotName
from busstur.training.decisions import DecisionKind

GivingRule = Literal["fewest", "anyone", "most", "most-then-last"]
YARDSTICK_FILE = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Yardstick:
    # Each kind's share of what a guesser's decisions cost in a round.
    weights: dict[DecisionKind, float]
    # What each bot's decisions cost, as a share of what guessing does.
    shares_lost: dict[BotName, dict[DecisionKind, float]]
    # The risk of riding by each rule, averaged over the seats, and the rounds played for each.
    risks: dict[GivingRule, float]
    playouts: int


YARDSTICK = Yardstick(**json.loads(YARDSTICK_FILE.read_bytes()))
