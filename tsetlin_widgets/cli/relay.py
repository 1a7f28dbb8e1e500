"""The part of Jupyter's kernel API that a page needs: it carries widget messages, and no code."""

import json
import struct
from contextlib import suppress
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.services.kernels.connection import base as wire
from tornado.web import HTTPError, authenticated
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .kernel_pool import KernelPool
from .visitor_kernel import VisitorKernel

_BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_FIELDS = ("header", "parent_header", "metadata", "content")
_WIDGET_MESSAGES = {"comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}
# A page opens this to ask for the widgets' state. Other targets would make new widgets.
_STATE_TARGET = "jupyter.widget.control"
_GOING_AWAY, _MALFORMED = 1001, 1007


class _KernelHandler(APIHandler):
    def initialize(self, pool: KernelPool) -> None:
        self.pool = pool

    def find(self, kernel_id: str) -> VisitorKernel:
        if kernel := self.pool.find(kernel_id):
            return kernel
        raise HTTPError(404)


class KernelStatus(_KernelHandler):
    """A page that gets no answer asks here whether to reconnect or to reload."""

    @authenticated
    def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        kernel = self.find(kernel_id)
        model = {"id": kernel.id, "name": "python3", "execution_state": kernel.execution_state}
        self.finish(json.dumps(model))


class KernelShutdown(_KernelHandler):
    """Voilà's page sends this as it closes."""

    @authenticated
    def post(self, kernel_id: str) -> None:
        self.pool.end(self.find(kernel_id))
        self.set_status(204)


class KernelSocket(_KernelHandler, WebSocketHandler):
    kernel: VisitorKernel
    attached = False

    async def get(self, kernel_id: str) -> None:
        if not self.current_user:
            raise HTTPError(403)
        self.kernel = self.find(kernel_id)
        await super().get()

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return _BINARY_PROTOCOL if _BINARY_PROTOCOL in subprotocols else None

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.kernel.attach(self)
        self.attached = True

    def on_close(self) -> None:
        if self.attached:
            self.kernel.detach(self, for_good=self.close_code == _GOING_AWAY)

    def on_message(self, message: str | bytes) -> None:
        if not self.kernel.alive:
            self.close()
            return
        try:
            request = self._decode(message)
            header, content = request["header"], dict(request["content"])
            kind = header["msg_type"]
            if kind in _WIDGET_MESSAGES or (
                kind == "comm_open" and content["target_name"] == _STATE_TARGET
            ):
                # The kernel gets a header made here, with only what the page knows its reply by.
                own = self.kernel.session.msg(kind, content, metadata=dict(request["metadata"]))
                own["header"].update(msg_id=str(header["msg_id"]), session=str(header["session"]))
                self.kernel.send(own, request.get("buffers") or [])
        except (ValueError, LookupError, TypeError, struct.error):
            self.close(_MALFORMED, "This is no Jupyter message.")

    def _decode(self, message: str | bytes) -> dict[str, Any]:
        if isinstance(message, str):
            return json.loads(message)
        if not self.selected_subprotocol:
            return wire.deserialize_binary_message(message)
        # The library would count through as many parts as a message claims to have.
        if 8 * int.from_bytes(message[:8], "little") > len(message):
            raise ValueError
        return _unpack(wire.deserialize_msg_from_ws_v1(message)[1])

    def deliver(self, channel: str, parts: list[bytes]) -> None:
        if self.selected_subprotocol:
            message = wire.serialize_msg_to_ws_v1(parts, channel)
        else:
            fields = {**_unpack(parts), "channel": channel}
            fields.update({name: fields["header"][name] for name in ("msg_id", "msg_type")})
            pack = wire.serialize_binary_message if fields["buffers"] else json.dumps
            message = pack(fields)
        # A connection may break before the write or during it. The page then asks again.
        with suppress(WebSocketClosedError):
            written = self.write_message(message, binary=isinstance(message, bytes))
            written.add_done_callback(lambda done: done.cancelled() or done.exception())


def _unpack(parts: list[bytes]) -> dict[str, Any]:
    fields = dict(zip(_FIELDS, map(json.loads, parts[: len(_FIELDS)]), strict=True))
    return {**fields, "buffers": parts[len(_FIELDS) :]}
