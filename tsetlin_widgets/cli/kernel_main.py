"""A visitor's kernel: one dashboard, Jupyter's widget messages, and nothing that can run code.

This is imported before a fork, or else run with `python -m`. It must come before the dashboard is
built, since importing ipykernel decides where a widget's messages go.
"""

import logging
import os
import sys
from typing import Any, cast

import comm
import ipywidgets
from ipykernel import kernel_protocol_version
from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel
from traitlets.config import Config

from . import warm


class DashboardKernel(Kernel):
    """It has no IPython shell, which would also cost each visitor time and memory."""

    widget_id = ""
    msg_types = ["kernel_info_request", "comm_info_request"]  # noqa: RUF012
    control_msg_types = []  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.comm_manager = cast(Any, comm.get_comm_manager())
        for kind in ("comm_open", "comm_msg", "comm_close"):
            self.shell_handlers[kind] = getattr(self.comm_manager, kind)
        ipywidgets.register_comm_target()
        # The widgets were made before there was a kernel, and are silent until they know of one.
        for channel in self.comm_manager.comms.values():
            channel.kernel = self

    @property
    def kernel_info(self) -> dict[str, Any]:
        return {
            "protocol_version": kernel_protocol_version,
            "implementation": "tsetlin-widgets",
            "language_info": {"name": "python"},
            "widget_id": self.widget_id,
        }


class _KernelApp(IPKernelApp):
    def parse_command_line(self, argv: object = None) -> None:
        """There is none, and the parser is slow to make."""

    def load_config_file(self, *_: object, **__: object) -> None:
        """This machine's IPython settings are no business of a visitor's."""

    def init_pdb(self) -> None:
        """Nobody debugs here."""


def run_kernel(dashboard: Any, connection_file: str) -> None:
    config = Config()
    config.IPKernelApp.update(
        kernel_class=DashboardKernel,
        connection_file=connection_file,
        # Errors go to the server's terminal, not to the page.
        outstream_class=None,
        log_level="ERROR",
    )
    # By default it remembers 65,536 messages, and every frame brings one.
    config.Session.digest_history_size = 1000
    # A message can overtake the opening of its comm on another thread, which warns but is harmless.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    app = _KernelApp.instance(config=config)
    app.initialize([])
    app.kernel.widget_id = dashboard.model_id
    app.start()


if __name__ == "__main__":
    ready = warm.first_view()
    # ipykernel watches its parent from now on, but may miss one that has gone already.
    if os.name != "posix" or os.getppid() == int(os.environ["JPY_PARENT_PID"]):
        run_kernel(ready, sys.argv[1])
