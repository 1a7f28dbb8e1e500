"""Serving the dashboard: the address, the token, and a folder with nothing else in it."""

import errno
import ipaddress
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import webbrowser
from pathlib import Path
from urllib.parse import quote

from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets

from .. import checks
from ..links import DEFAULT_PORT
from .lessons import NOTEBOOKS

_KERNEL_ENVIRONMENT = {
    # Thirty kernels that each start a thread per core only get in each other's way.
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # Without these, glibc keeps the memory of the largest arrays that a kernel ever had.
    "MALLOC_MMAP_THRESHOLD_": "1000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000",
}
_CACHE_FOLDERS = ("NUMBA_CACHE_DIR", "MPLCONFIGDIR", "IPYTHONDIR", "JUPYTER_RUNTIME_DIR")


def serve(ip: str, port: int | None, token: str | None, preheat: int, browser: bool) -> None:
    preheat = checks.whole("--preheat", preheat, 0, 200)
    port = free_port(ip, DEFAULT_PORT if port is None else checks.whole("--port", port, 0, 65535))
    token = token_for(ip) if token is None else token
    link = link_to(ip, port, token)
    with tempfile.TemporaryDirectory(prefix="tsetlin-widgets-") as scratch:
        _prepare_environment(Path(scratch))
        print("Compiling the numerical kernels. The first start takes half a minute.", flush=True)
        warming = subprocess.Popen([sys.executable, "-m", "tsetlin_widgets", "warm"])
        from .voila_app import DashboardServer

        if warming.wait():
            raise ValueError("The numerical kernels failed to compile; the cause is above.")
        served = Path(scratch, "served")
        served.mkdir()
        notebook = shutil.copyfile(NOTEBOOKS / "dashboard.ipynb", served / "dashboard.ipynb")
        server = DashboardServer.serving(notebook, ip, port, token, preheat)

        def announce() -> None:
            what = "Hand out this link" if token else "The dashboard is at"
            print(f"{what}: {link}\nCtrl-C stops it.", flush=True)
            if token and preheat < 10:
                print("For a class that comes all at once, start it with --preheat 30.", flush=True)
            if browser:
                IOLoop.current().run_in_executor(None, webbrowser.open, link)

        IOLoop.current().add_callback(announce)
        server.start()


def token_for(ip: str) -> str:
    """None is needed where only this machine can connect."""
    try:
        private = ip == "localhost" or ipaddress.ip_address(ip).is_loopback
    except ValueError:
        private = False
    return "" if private else secrets.token_urlsafe(12)


def link_to(ip: str, port: int, token: str) -> str:
    host = socket.gethostname() if ip in ("", "0.0.0.0", "::") else f"[{ip}]" if ":" in ip else ip
    return f"http://{host}:{port}/" + (f"?token={quote(token, safe='')}" if token else "")


def free_port(ip: str, port: int) -> int:
    try:
        sockets = bind_sockets(port, ip)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(
                f"Port {port} is already in use, perhaps by another dashboard. Stop that program, "
                f"or choose another port, like --port {port % 65535 + 1}."
            ) from None
        raise ValueError(f"Cannot listen on {ip}, port {port}: {error.strerror}.") from None
    port = sockets[0].getsockname()[1]
    for listening in sockets:
        listening.close()
    return port


def _prepare_environment(scratch: Path) -> None:
    for name, value in _KERNEL_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    if not os.access(Path.home(), os.W_OK):
        for name in _CACHE_FOLDERS:
            (scratch / name).mkdir()
            os.environ.setdefault(name, str(scratch / name))
