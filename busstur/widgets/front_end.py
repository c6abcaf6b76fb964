"""What a running cell can learn from the browser that ran it."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from IPython.core.getipython import get_ipython

_PATIENCE_SECONDS = 5


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


def is_run_by_a_person() -> bool:
    """Voilà, nbval and nbconvert run cells with nobody there, and so allow no `input()`."""
    kernel = _kernel()
    if not hasattr(kernel, "get_parent"):
        return False
    return bool(kernel.get_parent().get("content", {}).get("allow_stdin"))


def wait_for_message(ask: Callable[[str], object]) -> Mapping[str, Any] | None:
    """A message from the browser before the cell ends, or None if none can come, or none does.

    A widget's own messages wait behind all the cells that are to run. So `ask` gets the name of a
    comm target, which the browser opens on a subshell. ipykernel has those from version 7.
    """
    kernel = _kernel()
    features = kernel.kernel_info.get("supported_features", ()) if is_run_by_a_person() else ()
    if "kernel subshells" not in features:
        return None
    target, arrived = f"busstur-{secrets.token_hex(8)}", SimpleQueue[Mapping[str, Any]]()

    def take(comm: Any, opening: Mapping[str, Any]) -> None:
        arrived.put(opening["content"]["data"])
        comm.close()

    # It stays registered, as a message that came too late would otherwise be logged as an error.
    kernel.comm_manager.register_target(target, take)
    ask(target)
    with suppress(Empty):
        return arrived.get(timeout=_PATIENCE_SECONDS)
    return None
