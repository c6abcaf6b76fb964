"""What a visitor did on frames that were drawn ahead, before Python was up.

browser/ahead.js stores it as it happens, so it waits for whichever tab's Python comes first.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from busstur.training.record import is_name
from busstur.ui.kit.store import Store

# The 1 is the version. The widget's name and the log's follow.
EARLY_PREFIX = "early.1."


@dataclass(frozen=True)
class EarlyLog:
    name: str
    # The address's query at the first frame. It holds the hand and the rules.
    query: str
    # Messages as the browser sends them. One whose frame was drawn ahead has that frame's `seed`.
    acts: list[Mapping[str, Any]]


def read_log(name: str, text: str) -> EarlyLog | None:
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"query": str(query), "acts": list(acts)} if is_name(name):
                return EarlyLog(name, query, [act for act in acts if isinstance(act, dict)])
    return None


def take_logs(store: Store, widget: str) -> dict[str, EarlyLog]:
    """Take a widget's logs out of the store. Gives them by name."""
    prefix = f"{EARLY_PREFIX}{widget}."
    texts = store.under(prefix)
    store.update(dict.fromkeys(texts))
    logs = (read_log(key.removeprefix(prefix), text) for key, text in texts.items())
    return {log.name: log for log in logs if log}
