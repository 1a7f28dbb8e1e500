"""One visitor's kernel, as the server sees it: its process, its channels and its page."""

import asyncio
import json
import os
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

import zmq
from jupyter_client.connect import ConnectionFileMixin
from zmq.eventloop.zmqstream import ZMQStream

from .launchers import Launcher

# Seconds that a kernel outlives its page. If the connection only broke, the page may come back.
AFTER_CLOSING, AFTER_VANISHING, UNTOUCHED = 2, 120, 4 * 3600
_TO_START = 120


class KernelFailed(Exception):
    """A kernel died or hung before it could take a page."""


class Page(Protocol):
    def deliver(self, channel: str, parts: list[bytes]) -> None: ...
    def close(self) -> None: ...


class VisitorKernel:
    """Its channels stay open while pages come and go, so a connection needs no handshake.

    Its files lie in the working directory: a socket's whole path must fit in about 100 bytes.
    """

    def __init__(self, launcher: Launcher, context: zmq.Context) -> None:
        self.id = str(uuid.uuid4())
        self.widget_id, self.execution_state = "", "idle"
        self.deadline = float("inf")
        self._pages: set[Page] = set()
        self._unheard, self._ready = {"shell", "iopub"}, asyncio.Event()
        self._files = ConnectionFileMixin(connection_file=f"{self.id}.json")
        if os.name == "posix":
            # Kernels that start together cannot then race for a port.
            self._files.transport, self._files.ip = "ipc", self.id
        self._files.context = context
        self._files.write_connection_file()
        self.session = self._files.session
        self._process = launcher.launch(self._files.connection_file)
        self._shell = ZMQStream(self._files.connect_shell())
        self._iopub = ZMQStream(self._files.connect_iopub())
        self._shell.on_recv(lambda frames: self._receive("shell", frames))
        self._iopub.on_recv(lambda frames: self._receive("iopub", frames))

    @property
    def alive(self) -> bool:
        return not self._shell.closed() and self._process.poll() is None

    async def wait_until_ready(self) -> None:
        self.session.send(self._shell, "kernel_info_request")
        for _ in range(_TO_START):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ready.wait(), 1)
                return
            if not self.alive:
                raise KernelFailed("It died.")
        raise KernelFailed(f"It did not answer in {_TO_START} seconds.")

    def _receive(self, channel: str, frames: list[bytes]) -> None:
        # The header, the parent's header, the metadata, the content, and any buffers.
        parts = self.session.feed_identities(frames)[1][1:]
        if not self._ready.is_set():
            self._note_start(channel, parts[3])
        if parts[3].startswith(b'{"execution_state"'):
            self.execution_state = json.loads(parts[3])["execution_state"]
        for page in list(self._pages):
            page.deliver(channel, parts)

    def _note_start(self, channel: str, content: bytes) -> None:
        """The shell names the widget. The other channel loses messages until it has greeted us."""
        if channel == "shell":
            self.widget_id = json.loads(content)["widget_id"]
        self._unheard.discard(channel)
        if not self._unheard:
            self._ready.set()

    def send(self, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        self.keep_for(UNTOUCHED)
        self.session.send(self._shell, message, buffers=list(buffers))

    def keep_for(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def attach(self, page: Page) -> None:
        self._pages.add(page)
        self.keep_for(UNTOUCHED)

    def detach(self, page: Page, for_good: bool) -> None:
        self._pages.discard(page)
        if not self._pages:
            self.keep_for(AFTER_CLOSING if for_good else AFTER_VANISHING)

    def end(self) -> None:
        self._process.kill()
        for page in list(self._pages):
            page.close()
        self._shell.close(linger=0)
        self._iopub.close(linger=0)
        self._files.cleanup_connection_file()
        self._files.cleanup_ipc_files()
