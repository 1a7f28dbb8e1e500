"""All the kernels of a server: those that visitors hold, and the spare ones started ahead."""

import asyncio
import logging
import os
import time
from collections import deque
from contextlib import suppress

import zmq

from .launchers import Launcher
from .visitor_kernel import AFTER_VANISHING, KernelFailed, VisitorKernel

SPARE_KERNELS = 2
_log = logging.getLogger(__name__)


class ServerFull(Exception):
    """As many visitors hold a kernel as may."""


class KernelPool:
    def __init__(self, launcher: Launcher, most_visitors: int) -> None:
        self._launcher, self._most_visitors = launcher, most_visitors
        self._kernels: dict[str, VisitorKernel] = {}
        self._spares: deque[VisitorKernel] = deque()
        self._arriving, self._quiet_until = 0, 0.0
        self._held: set[str] = set()
        # If all started at once, everyone would wait as long as the last.
        self._starting = asyncio.Semaphore(2 * (os.cpu_count() or 1))
        self._context: zmq.Context = zmq.Context()
        self._context.set(zmq.MAX_SOCKETS, self._context.get(zmq.SOCKET_LIMIT))
        # Milliseconds between tries to reach a kernel that is still starting.
        self._context.setsockopt(zmq.RECONNECT_IVL, 10)

    async def take(self) -> VisitorKernel:
        """A kernel with a dashboard in it, for a new visitor."""
        self.sweep()
        if len(self._held) + self._arriving >= self._most_visitors:
            self._report_full()
            raise ServerFull
        self._arriving += 1
        try:
            kernel = self._spares.popleft() if self._spares else await self._start()
        finally:
            self._arriving -= 1
        self._held.add(kernel.id)
        kernel.keep_for(AFTER_VANISHING)
        return kernel

    def _report_full(self) -> None:
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + 600
            _log.warning("Visitors must wait: --max-visitors is %d.", self._most_visitors)

    def find(self, kernel_id: str) -> VisitorKernel | None:
        """A kernel that has died is as unknown as one that never was."""
        kernel = self._kernels.get(kernel_id)
        return kernel if kernel and kernel.alive else None

    def end(self, kernel: VisitorKernel) -> None:
        if self._kernels.pop(kernel.id, None):
            self._held.discard(kernel.id)
            if kernel in self._spares:
                self._spares.remove(kernel)
            kernel.end()

    def sweep(self) -> None:
        """End the kernels whose time is up, and forget the dead."""
        now = time.monotonic()
        for kernel in list(self._kernels.values()):
            if kernel.deadline < now or not kernel.alive:
                self.end(kernel)

    async def run(self, preheat: int) -> None:
        await asyncio.gather(self._keep_sweeping(), self._keep_spares(preheat))

    async def _keep_sweeping(self) -> None:
        while True:
            self.sweep()
            await asyncio.sleep(1)

    async def _keep_spares(self, preheat: int) -> None:
        """A pool that was filled for a whole class is not filled again behind it."""
        await self._launcher.wait_for_other_views()
        wanted = preheat
        while True:
            missing = min(wanted, self._most_visitors - len(self._held)) - len(self._spares)
            if not self._arriving:
                await asyncio.gather(*(self._add_spare() for _ in range(missing)))
                wanted = min(preheat, SPARE_KERNELS)
            await asyncio.sleep(1)

    async def _add_spare(self) -> None:
        with suppress(KernelFailed):
            self._spares.append(await self._start())

    async def _start(self) -> VisitorKernel:
        async with self._starting:
            kernel = VisitorKernel(self._launcher, self._context)
            self._kernels[kernel.id] = kernel
            try:
                await kernel.wait_until_ready()
            except KernelFailed as failure:
                _log.error("A kernel failed to start. %s", failure)
                self.end(kernel)
                raise
        return kernel

    def close(self) -> None:
        for kernel in list(self._kernels.values()):
            self.end(kernel)
        self._context.destroy(linger=0)
