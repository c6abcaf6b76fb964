"""How a visitor's kernel is started."""

import asyncio
import sys
from contextlib import suppress
from queue import Empty
from typing import Any, cast
from weakref import WeakSet

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from busstur.hosts.server.forking import CAN_FORK, ForkedKernel

# No visitor can use the debugger, and ipykernel does without it when it is missing.
_LAUNCH = (
    "import sys; sys.modules['debugpy'] = None;"
    "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)
_KERNEL_OPTIONS = (
    "--HistoryManager.enabled=False",
    # Imported before the fork, ipywidgets found no kernel to offer all widgets' state from.
    "--IPKernelApp.extra_extensions=ipywidgets",
    "--IPKernelApp.log_level=CRITICAL",
    # Lets errors from callbacks reach the terminal, and saves two threads a kernel.
    "--IPKernelApp.capture_fd_output=False",
)


class OwnKernelSpecs(KernelSpecManager):
    """One kernel: the Python that runs busstur, whatever other kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-c", _LAUNCH, "-f", "{connection_file}"]
        return KernelSpec(argv=[*command, *_KERNEL_OPTIONS], language="python", display_name="")


_processes: WeakSet[Any] = WeakSet()


def kill_kernels() -> None:
    """End every kernel at once, also those that Jupyter does not count as started yet."""
    processes = list(_processes)
    for process in processes:
        process.kill()
    for process in processes:
        process.wait()


class ForkingProvisioner(LocalProvisioner):
    """Forks kernels until that fails, and from then on starts them the plain way."""

    forks = CAN_FORK

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if not self._fork(cmd, kwargs):
            await super().launch_kernel(cmd, **kwargs)
        _processes.add(self.process)
        return self.connection_info

    def _fork(self, command: list[str], launch: dict[str, Any]) -> bool:
        if ForkingProvisioner.forks:
            try:
                kernel = ForkedKernel(command, launch)
            except (OSError, EOFError):
                ForkingProvisioner.forks = False
            else:
                self.process = cast(Any, kernel)
                self.pid = self.pgid = cast(Any, kernel.pid)
        return ForkingProvisioner.forks


class _PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Wait until the kernel's output is heard. Jupyter would wait 0.2 s more for silence."""
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                with suppress(Empty):
                    await self.get_shell_msg(timeout=1)
                    await self.get_iopub_msg(timeout=0.05)
                    return
        raise RuntimeError("The kernel died as it started")


class VisitorKernelManager(ServerKernelManager):
    def client(self, **kwargs: Any) -> Any:
        self.client_factory = _PromptClient
        return super().client(**kwargs)

    async def _async_pre_start_kernel(self, **kw: Any) -> tuple[list[str], dict[str, Any]]:
        self.provisioner = self.provisioner or ForkingProvisioner(
            kernel_id=kw.get("kernel_id", self.kernel_id), kernel_spec=self.kernel_spec, parent=self
        )
        return await super()._async_pre_start_kernel(**kw)
