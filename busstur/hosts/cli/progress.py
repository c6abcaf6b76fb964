"""A progress bar on standard error for long runs, and a clean stop on Ctrl-C."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import TypeVar

import click

from busstur.base.i18n import Translator

_Step = TypeVar("_Step")
QUIET_SECONDS = 0.7


@contextmanager
def _stop_request() -> Iterator[threading.Event]:
    """Let the first Ctrl-C ask for a stop between steps. A second one interrupts as usual."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked
        return

    def ask(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, before)


def follow(
    t: Translator, steps: Iterable[_Step], total: int, done: Callable[[_Step], int]
) -> _Step:
    """Run through ever better results and give the last, or the latest when Ctrl-C is pressed.

    `done` tells how many of the `total` trials a result rests on.
    """
    started, bar = time.monotonic(), None
    later = iter(steps)
    # Before the first result there is nothing to save, so Ctrl-C interrupts as usual.
    first = next(later)
    with _stop_request() as stop, ExitStack() as shown:
        for step in chain([first], later):
            if bar is None and time.monotonic() - started > QUIET_SECONDS and sys.stderr.isatty():
                label = t("Simulating (Ctrl-C stops)")
                bar = shown.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr, width=0)
                )
            if bar is not None:
                bar.update(done(step) - bar.pos)
            if stop.is_set():
                break
    if stop.is_set() and done(step) < total:
        note = t(
            "Stopped after {done} of {total} trials.",
            done=t.number(done(step)),
            total=t.number(total),
        )
        click.echo(note, err=True)
    return step
