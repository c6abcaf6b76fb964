"""On Linux, kernels are forked from a process that has loaded the app already.

That spares each visitor the imports, and lets all kernels share their memory.
"""

import json
import multiprocessing
import os
import sys
import threading
from contextlib import suppress
from multiprocessing import forkserver
from typing import Any

# BUSSTUR_FORK=0 starts kernels as on other systems, for tests and benchmarks.
CAN_FORK = sys.platform == "linux" and os.environ.get("BUSSTUR_FORK") != "0"


def start_fork_server(*extra_modules: str) -> None:
    """Begin the imports now, beside the server's own start-up."""
    modules = [*extra_modules, f"{__package__}.preload"]
    multiprocessing.get_context("forkserver").set_forkserver_preload(modules)
    # The first kernel meets the same failure, and is started the plain way.
    with suppress(OSError):
        forkserver.ensure_running()


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    if server:
        server.join()
        os._exit(0)


def _run_kernel(arguments: list[str], environment: str, folder: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    # A session of its own, so that Ctrl-C reaches the server alone, which then ends its kernels.
    os.setsid()
    os.chdir(folder)
    os.environ.update(json.loads(environment))
    threading.Thread(target=_end_with_server, daemon=True).start()
    # A kernel that knows its parent prints no instructions to the terminal.
    IPKernelApp.launch_instance(arguments, parent_handle=os.getppid())


class ForkedKernel:
    """A forked kernel, with the part of `subprocess.Popen`'s interface that Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, command: list[str], launch: dict[str, Any]) -> None:
        arguments = command[command.index("-f") :]
        # As JSON, since some keys are Voilà's own enums, and unpickling would import Voilà.
        environment = json.dumps(launch["env"])
        self._process = multiprocessing.get_context("forkserver").Process(
            target=_run_kernel, args=(arguments, environment, str(launch.get("cwd") or "."))
        )
        self._process.start()
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        if self.pid and self.poll() is None:
            os.kill(self.pid, number)

    def kill(self) -> None:
        self._process.kill()
