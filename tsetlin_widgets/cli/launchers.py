"""Two ways to start a kernel's process: as a fork of a warm one, or from nothing."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from typing import Protocol

# Windows has no fork, and macOS's own libraries are not safe after one.
FORKING_IS_SAFE = sys.platform == "linux"
_SOCKET = "warm-process"
_KERNEL_ENVIRONMENT = {
    # Threads do not survive a fork, and a class's kernels would only get in each other's way.
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # Without these, glibc keeps the memory of the largest arrays that a kernel ever had.
    "MALLOC_MMAP_THRESHOLD_": "1000000",
    "MALLOC_TRIM_THRESHOLD_": "4000000",
    "MPLBACKEND": "agg",
    # By this a dashboard knows that it has the page and the kernel to itself.
    "VOILA_BASE_URL": "/",
    # The server's own search path, which may hold the folder that it was started in.
    "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
}


class Process(Protocol):
    def poll(self) -> int | None: ...
    def kill(self) -> None: ...


class Launcher(Protocol):
    """It begins to warm up when it is made."""

    async def wait_for_first_view(self) -> None: ...
    async def wait_for_other_views(self) -> None: ...
    def launch(self, connection_file: str) -> Process: ...
    def close(self) -> None: ...


class Spawning:
    """Each kernel loads everything by itself, and watches that the server is still there."""

    def __init__(self) -> None:
        self._warming = subprocess.Popen(_python("tsetlin_widgets", "warm"), env=_environment())

    async def wait_for_first_view(self) -> None:
        # Kernels that found the cache half filled would each compile the rest.
        while self._warming.poll() is None:
            await asyncio.sleep(0.05)
        if self._warming.returncode:
            raise _failed_to_warm()

    async def wait_for_other_views(self) -> None:
        """They came with the first."""

    def launch(self, connection_file: str) -> Process:
        from jupyter_client.launcher import launch_kernel

        command = _python(f"{__package__}.kernel_main", connection_file)
        return launch_kernel(command, env=_environment())

    def close(self) -> None:
        self._warming.kill()
        self._warming.wait()


class Forking:
    """The server's side of `warm_process`."""

    def __init__(self) -> None:
        self._listener = socket.create_server(
            _SOCKET, family=socket.AF_UNIX, backlog=socket.SOMAXCONN
        )
        self._progress = tempfile.TemporaryFile()  # noqa: SIM115
        # The last is in use. The kernels of any that died before it need its pipe kept open.
        self._processes = [self._start()]

    def _start(self) -> subprocess.Popen[bytes]:
        descriptors = (self._listener.fileno(), self._progress.fileno())
        return subprocess.Popen(
            _python(f"{__package__}.warm_process", *map(str, descriptors)),
            env=_environment(),
            stdin=subprocess.PIPE,
            # ipykernel prints how to connect to each kernel.
            stdout=subprocess.DEVNULL,
            pass_fds=descriptors,
            process_group=0,
        )

    async def wait_for_first_view(self) -> None:
        if not await self._has_reported(1):
            raise _failed_to_warm()

    async def wait_for_other_views(self) -> None:
        await self._has_reported(2)

    async def _has_reported(self, count: int) -> bool:
        """Wait for that many stages. False if the process dies first."""
        while os.fstat(self._progress.fileno()).st_size < count:
            if self._processes[-1].poll() is not None:
                return False
            await asyncio.sleep(0.02)
        return True

    def launch(self, connection_file: str) -> Process:
        if self._processes[-1].poll() is not None:
            self._processes.append(self._start())
        return _Fork(connection_file)

    def close(self) -> None:
        for process in self._processes:
            # This closes its standard input.
            process.communicate()
        self._listener.close()
        self._progress.close()


class _Fork:
    """A forked kernel. If either it or its connection ends, so does the other."""

    def __init__(self, connection_file: str) -> None:
        self._connection = socket.socket(socket.AF_UNIX)
        self._connection.connect(_SOCKET)
        self._connection.sendall(f"{connection_file}\n".encode())
        self._connection.setblocking(False)

    def poll(self) -> int | None:
        try:
            self._connection.recv(1)
        except BlockingIOError:
            return None
        except OSError:
            pass
        return 1

    def kill(self) -> None:
        self._connection.close()


def _python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", module, *arguments]


def _environment() -> dict[str, str]:
    return {**os.environ, **_KERNEL_ENVIRONMENT}


def _failed_to_warm() -> ValueError:
    return ValueError("The dashboard failed to load; the cause is above.")
