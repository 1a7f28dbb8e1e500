"""Voilà, mended for a class: no leaked kernels, no outside requests, and no delayed frames."""

import logging
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

# Seconds between looks at the kernels, and how long one outlives its page: if the connection
# only broke, it may come back. A page that nobody touches loses its kernel too.
CULL_INTERVAL, AFTER_CLOSING, AFTER_VANISHING, UNTOUCHED = 1, 2, 120, 4 * 3600
SPARE_KERNELS = 2
_GOING_AWAY = 1001
# The notebook is the package's own, and Tornado misreads Jupyter's milliseconds as seconds.
_FALSE_ALARMS = re.compile("is not trusted|websocket_ping_timeout")
_ICON_FONTS = re.compile(r'<link rel="stylesheet" href="https://[^>]*>')


class OwnPython(KernelSpecManager):
    """Kernels run in this interpreter, whatever the user has registered as `python3`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> Any:
        spec = super().get_kernel_spec(kernel_name)
        # A dashboard needs neither the debugger's 10 MB nor a history that thirty kernels share.
        launch = "import sys, runpy; sys.modules['debugpy'] = None; "
        launch += "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
        spec.argv = [sys.executable, "-c", launch, "ipykernel_launcher", "-f", "{connection_file}"]
        spec.argv.append("--HistoryManager.enabled=False")
        return spec


class Kernels(AsyncMappingKernelManager):
    """Culls by the time without a page. Time since the last activity would doom a preheated
    kernel just as it is handed out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.seconds_alone: Counter[str] = Counter()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if self._kernel_connections.get(kernel_id):
            del self.seconds_alone[kernel_id]
            await super().cull_kernel_if_idle(kernel_id)
            return
        self.seconds_alone[kernel_id] += self.cull_interval
        if self.seconds_alone[kernel_id] > AFTER_VANISHING:
            del self.seconds_alone[kernel_id]
            await self.shutdown_kernel(kernel_id, now=True)


class Page(TornadoVoilaHandler):
    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        # Reading it sets the cookie without which the page's request to shut down is refused.
        _ = self.xsrf_token

    def write(self, chunk: Any) -> None:
        super().write(_ICON_FONTS.sub("", chunk) if isinstance(chunk, str) else chunk)


class Socket(VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)
        await super().open(kernel_id)

    def on_close(self) -> None:
        super().on_close()
        if self.close_code == _GOING_AWAY and self.kernel_id in self.kernel_manager:
            self.kernel_manager.seconds_alone[self.kernel_id] = AFTER_VANISHING - AFTER_CLOSING


class DashboardServer(Voila):
    @classmethod
    def serving(
        cls, notebook: Path, ip: str, port: int, token: str, preheat: int
    ) -> "DashboardServer":
        config = Config()
        config.Voila.update(
            ip=ip, port=port, port_retries=0, token=token, open_browser=False, log_level="WARN"
        )
        config.Voila.update(notebook_path=str(notebook), root_dir=str(notebook.parent))
        config.VoilaConfiguration.update(
            preheat_kernel=preheat > 0,
            default_pool_size=preheat,
            multi_kernel_manager_class=Kernels,
            kernel_spec_manager_class=OwnPython,
            file_allowlist=[],
            extension_allowlist=[
                "anywidget",
                "@jupyter-widgets/jupyterlab-manager",
                "@voila-dashboards/widgets-manager8",
            ],
        )
        config.MappingKernelManager.update(
            cull_interval=CULL_INTERVAL, cull_idle_timeout=UNTOUCHED, cull_connected=True
        )
        if sys.platform == "linux":
            # Kernels that start together cannot then race for a port.
            config.KernelManager.transport = "ipc"
        server = cls(config=config)
        for log in (server.log, logging.getLogger("tornado.general")):
            log.addFilter(lambda record: not _FALSE_ALARMS.search(record.getMessage()))
        server.initialize([])
        return server

    def load_config_file(self, *names: Any, **options: Any) -> None:
        """A `voila.json` that happens to lie in the working directory must not change a thing."""

    def listen(self) -> None:
        # A pool that was filled for a whole class is not to be filled again behind it.
        for pool in getattr(self.kernel_manager, "kernel_pools_config", {}).values():
            pool["pool_size"] = min(pool["pool_size"], SPARE_KERNELS)
        super().listen()

    def init_handlers(self) -> list[tuple]:
        mended = {TornadoVoilaHandler: Page, VoilaKernelWebsocketHandler: Socket}
        return [
            (path, mended.get(kind, kind), *rest) for path, kind, *rest in super().init_handlers()
        ]
