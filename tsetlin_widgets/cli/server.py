"""Serving the dashboard, from the first socket to the last kernel."""

import asyncio
import os
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from .. import checks
from ..links import DEFAULT_PORT
from . import host_names
from .launchers import FORKING_IS_SAFE, Forking, Launcher, Spawning
from .tokens import Token, token_for

_CACHE_FOLDERS = ("NUMBA_CACHE_DIR", "MPLCONFIGDIR")
# Two channels with two descriptors each, the process, and a browser's six requests and socket.
_FILES_PER_VISITOR = 12


@dataclass
class ServerOptions:
    """The command's options, by their names."""

    ip: str
    port: int | None
    token: str | None
    host_name: list[str]
    max_visitors: int
    preheat: int
    no_fork: bool
    no_browser: bool


def serve(options: ServerOptions) -> None:
    checks.whole("--preheat", options.preheat, 0, 200)
    checks.whole("--max-visitors", options.max_visitors, 1, 5000)
    port = DEFAULT_PORT if options.port is None else checks.whole("--port", options.port, 0, 65535)
    sockets = host_names.listen(options.ip, port)
    token = token_for(options.ip, port, options.token)
    _allow_open_files(_FILES_PER_VISITOR * (options.max_visitors + options.preheat) + 256)
    if sys.platform == "win32":
        # ZeroMQ cannot use the default loop there.
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    launcher_kind = Forking if FORKING_IS_SAFE and not options.no_fork else Spawning
    print("Loading the dashboard. The first start takes longer, to compile.", flush=True)
    with _private_folder(), closing(launcher_kind()) as launcher, suppress(asyncio.CancelledError):
        asyncio.run(_run(options, launcher, sockets, token))


async def _run(
    options: ServerOptions, launcher: Launcher, sockets: list[socket.socket], token: Token
) -> None:
    _cancel_on_termination()
    # jsonschema would spend most of a second on this grammar of addresses, and never use it.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    # These load while the launcher warms up.
    from tornado.httpserver import HTTPServer

    from .kernel_pool import KernelPool
    from .web_app import web_app

    with closing(KernelPool(launcher, options.max_visitors)) as pool:
        app = await web_app(pool, options.ip, token, options.host_name)
        await launcher.wait_for_first_view()
        HTTPServer(app).add_sockets(sockets)
        _announce(options, sockets, token)
        await pool.run(options.preheat)


def _cancel_on_termination() -> None:
    """End as tidily as asyncio does on Ctrl-C, also when the terminal is closed."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)


def _announce(options: ServerOptions, sockets: list[socket.socket], token: Token) -> None:
    bound, ports = zip(*(listening.getsockname()[:2] for listening in sockets), strict=True)
    link, *by_number = (
        host_names.link_to(host, ports[0], token.text)
        for host in host_names.link_hosts(options.ip, bound)
    )
    lines = [f"{'Hand out this link' if token.text else 'The dashboard is at'}: {link}"]
    lines += [f"Or, by this machine's address: {other}" for other in by_number]
    print(*lines, *filter(None, [token.note]), "Ctrl-C stops it.", sep="\n", flush=True)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


@contextmanager
def _private_folder() -> Iterator[None]:
    """Work in a new folder, where sockets have short names however long its own path is."""
    with tempfile.TemporaryDirectory(prefix="tsetlin-widgets-") as folder:
        # No kernel is to run the start-up files of this user's IPython.
        os.environ["IPYTHONDIR"] = folder
        for name in _CACHE_FOLDERS:
            if os.environ.get(name):
                os.environ[name] = str(Path(os.environ[name]).absolute())
            elif not os.access(Path.home(), os.W_OK):
                os.environ[name] = str(Path(folder, name))
        with chdir(folder):
            yield


def _allow_open_files(count: int) -> None:
    """The usual limit is 1,024 on Linux and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
