"""How a visitor's kernel is started."""

import asyncio
import sys
from contextlib import suppress
from queue import Empty
from typing import Any, cast

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from busstur.server.forking import ForkedKernel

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


class _ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        kernel = ForkedKernel(cmd, kwargs)
        self.process = cast(Any, kernel)
        self.pid = self.pgid = cast(Any, kernel.pid)
        return self.connection_info


class _PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Ready once the kernel's output is heard. Jupyter's own waits 0.2 s more for silence."""
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                await self.get_shell_msg()
                with suppress(Empty):
                    await self.get_iopub_msg(timeout=0.05)
                    return
        raise RuntimeError("The kernel died as it started")


class ForkingKernelManager(ServerKernelManager):
    def client(self, **kwargs: Any) -> Any:
        self.client_factory = _PromptClient
        return super().client(**kwargs)

    async def _async_pre_start_kernel(self, **kw: Any) -> tuple[list[str], dict[str, Any]]:
        self.provisioner = self.provisioner or _ForkingProvisioner(
            kernel_id=kw.get("kernel_id", self.kernel_id), kernel_spec=self.kernel_spec, parent=self
        )
        return await super()._async_pre_start_kernel(**kw)
