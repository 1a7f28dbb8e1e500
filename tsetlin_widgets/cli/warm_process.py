"""The process that kernels are forked from, on Linux. `launchers.Forking` runs and talks to it.

It has compiled everything and built a dashboard, and has no threads. Each connection to its socket
names a connection file and gets a kernel, which lives as long as that connection. This process
and all that it forks live as long as the server holds the other end of its standard input.
"""

import fcntl
import gc
import os
import select
import signal
import socket
import sys
import tempfile
import traceback
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher

from . import warm


def main(listener: socket.socket, progress: int) -> None:
    """A byte goes to `progress` when the first view is warm, and another when everything is."""
    _kill_on_close(sys.stdin.fileno(), -os.getpgrp())
    compile_in_turns()
    # The system reaps the children.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for part in warm.FIRST_VIEW_PARTS:
        _fork(part)
    from . import kernel_main

    run_kernel = partial(kernel_main.run_kernel, warm.first_view())
    # A copy serves the first visitors, until this process has warmed the rest.
    relieved, relief = os.pipe()
    _fork(partial(_stand_in, listener, run_kernel, relieved), closing=relief)
    os.write(progress, b"1")
    try:
        warm.other_views()
    except Exception:
        # One broken example need not keep a class from the others.
        traceback.print_exc()
    os.close(relief)
    os.write(progress, b"2")
    fork_kernels(listener, run_kernel)


def _stand_in(listener: socket.socket, run_kernel: Callable[[str], None], relieved: int) -> None:
    fork_kernels(listener, run_kernel, relieved)
    with suppress(ChildProcessError):
        os.wait()


def fork_kernels(listener: socket.socket, run_kernel: Callable[[str], None], *until: int) -> None:
    # A collection in a kernel would write to every object, and so copy all the shared memory.
    gc.collect()
    gc.freeze()
    listener.setblocking(False)
    while select.select([listener.fileno(), *until], [], [])[0] == [listener.fileno()]:
        # While one process relieves the other, both may go for the same connection.
        with suppress(BlockingIOError), listener.accept()[0] as connection:
            _fork(partial(_become_kernel, connection, run_kernel), closing=listener.fileno())


def _become_kernel(connection: socket.socket, run_kernel: Callable[[str], None]) -> None:
    with connection.makefile(encoding="utf-8") as request:
        connection_file = request.readline().strip()
    _kill_on_close(connection.fileno(), os.getpid())
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # Python's and numba's generators seed themselves afresh after a fork, but NumPy's does not.
    np.random.seed()  # noqa: NPY002
    run_kernel(connection_file)


def _fork(work: Callable[[], object], closing: int | None = None) -> None:
    if os.fork():
        return
    try:
        if closing is not None:
            os.close(closing)
        work()
    except Exception:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(0)


def _kill_on_close(descriptor: int, victim: int) -> None:
    """Have Linux kill a process, or a group if negative, once the other end is closed.

    That needs no help from either side, so it holds if the server is killed or a kernel hangs.
    """
    fcntl.fcntl(descriptor, fcntl.F_SETOWN, victim)
    fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
    if select.select([descriptor], [], [], 0)[0]:
        os.kill(victim, signal.SIGKILL)


def compile_in_turns() -> None:
    """Of this process and its forks, one compiles a function and the rest wait for its cache."""
    locks, compile_now = tempfile.TemporaryFile(), Dispatcher.compile  # noqa: SIM115

    def compile_in_turn(dispatcher: Dispatcher, signature: Any) -> Any:
        function = dispatcher.py_func
        byte = zlib.crc32(f"{function.__module__}.{function.__qualname__}".encode())
        fcntl.lockf(locks, fcntl.LOCK_EX, 1, byte)
        try:
            return compile_now(dispatcher, signature)
        finally:
            fcntl.lockf(locks, fcntl.LOCK_UN, 1, byte)

    Dispatcher.compile = compile_in_turn  # type: ignore[method-assign, assignment]


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]))
