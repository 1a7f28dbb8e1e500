"""Real servers on loopback, for the tests and the benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.harness import wait_for


class Server(NamedTuple):
    url: str
    process: psutil.Process
    log: Path

    def family(self):
        return self.process.children(recursive=True)

    def kernels(self):
        """A fork has the command line of the warm process, but only kernels run threads."""
        found = []
        for child in self.family():
            with suppress(psutil.Error):
                if child.num_threads() > 3:
                    found.append(child)
        return found

    def wait_until_warm(self):
        """Spare kernels are started once every tab is compiled."""
        wait_for(self.kernels, 180, "a spare kernel")


@contextmanager
def serving(*arguments, python=sys.executable, cwd=None, env=None, port=None):
    """Run `python -m` with `arguments` and its own settings folders, by default on a free port."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    with tempfile.TemporaryDirectory() as scratch:
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {**os.environ, **{name: f"{scratch}/{name}" for name in folders}}
        environment["PATH"] = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
        environment["JUPYTER_ALLOW_ROOT"] = "1"
        for name in folders:
            Path(scratch, name).mkdir(mode=0o700)
        Path(scratch, "JUPYTER_CONFIG_DIR", "jupyter_server_config.json").write_text(
            '{"ServerApp": {"allow_root": true}, "LabApp": {"news_url": null, '
            '"expose_app_in_browser": true, "extension_manager": "readonly", '
            '"check_for_updates_class": "jupyterlab.NeverCheckForUpdate"}}'
        )
        log = Path(scratch, "log")
        with log.open("w") as output:
            process = psutil.Popen(
                [python, "-m", *map(str, arguments), f"--port={port}", "--no-browser"],
                cwd=cwd or scratch,
                env={**environment, **(env or {})},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_for(lambda: process.poll() is not None or _answers(url), 180, "the server")
            assert process.poll() is None, log.read_text()
            yield Server(url, process, log)
        finally:
            _stop(process)


def _answers(url):
    try:
        urllib.request.urlopen(url + "api/kernels/0-0-0-0-0", timeout=5).close()
    except urllib.error.HTTPError:
        return True
    except OSError:
        return False
    return True


def _stop(process):
    if process.poll() is not None:
        return
    family = [process, *process.children(recursive=True)]
    process.send_signal(signal.SIGTERM)
    for survivor in psutil.wait_procs(family, timeout=10)[1]:
        with suppress(psutil.NoSuchProcess):
            survivor.kill()


def dashboard_server(*arguments, **options):
    return serving("tsetlin_widgets", "--ip=127.0.0.1", *arguments, **options)


def plain_voila(notebook, **options):
    return serving("voila", notebook, "--Voila.ip=127.0.0.1", **options)
