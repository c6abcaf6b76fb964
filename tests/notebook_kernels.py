"""A pytest plugin that has nbval start its kernels as the server does: on Linux, by forking.

Each notebook still gets a process of its own, which has imported libraries and run no cell.
With BUSSTUR_FORK=0, and on other systems, each kernel does its own imports.
"""

from contextlib import suppress
from queue import Empty

import nbval.kernel
import pytest
from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.manager import KernelManager
from nbval.plugin import IPyNbCell

from busstur.hosts.server.forking import CAN_FORK, start_fork_server
from busstur.hosts.server.kernels import ForkingProvisioner, OwnKernelSpecs

# What the notebooks import beside the app. A fork also runs pytest's main script anew.
PRELOADED = ("nbformat", "pandas", "plotly.graph_objects", "scipy.stats", "pytest")


class _Provisioner(ForkingProvisioner):
    async def kill(self, restart=False):
        """Wait for the end here, since Jupyter looks for it only every 0.1 s."""
        await super().kill(restart)
        if self.process:
            self.process.wait()


class _Client(BlockingKernelClient):
    def wait_for_ready(self, timeout=None):
        """Ready once the kernel's output is heard. Jupyter's own waits 0.2 s more for silence."""
        while True:
            self.kernel_info(reply=True, timeout=timeout)
            with suppress(Empty):
                self.get_iopub_msg(timeout=0.02)
                return


class _Manager(KernelManager):
    def __init__(self, **_):
        super().__init__(kernel_spec_manager=OwnKernelSpecs(), client_factory=_Client)
        self.provisioner = _Provisioner(kernel_spec=self.kernel_spec, parent=self)


def pytest_collection_finish(session):
    notebooks = any(isinstance(item, IPyNbCell) for item in session.items)
    if notebooks and CAN_FORK and not session.config.option.collectonly:
        start_fork_server(*PRELOADED)


def pytest_configure(config):
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setattr(nbval.kernel, "KernelManager", _Manager)
    # nbval pretty-prints every message for a log that is off, and plotly.js takes seconds.
    patch.setattr(nbval.kernel, "pformat", lambda message: message)
