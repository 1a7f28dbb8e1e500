"""How kernels begin and end."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from tests.harness import ROOT, wait_for
from tests.servers import dashboard_server
from tests.wire_visitor import WireVisitor
from tsetlin_widgets.cli import visitor_kernel
from tsetlin_widgets.cli.kernel_pool import KernelPool
from tsetlin_widgets.cli.launchers import FORKING_IS_SAFE

pytestmark = pytest.mark.skipif(not FORKING_IS_SAFE, reason="Kernels are forked on Linux only.")


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def answers(visitor):
    with visitor.connected():
        return visitor.messages_until_answered()[-1]["content"]["widget_id"] == visitor.widget_id


def run_script(script, folder):
    paths = f"import sys; sys.path[:0] = {[str(ROOT), str(folder)]}\n"
    done = subprocess.run(
        [sys.executable, "-c", paths + script], cwd=folder, capture_output=True, text=True
    )
    assert done.stderr == ""
    return done.stdout.splitlines()


@pytest.mark.parametrize(
    ("ending", "options"),
    [(signal.SIGKILL, []), (signal.SIGINT, []), (signal.SIGKILL, ["--no-fork", "--preheat=1"])],
)
def test_no_kernel_outlives_the_server(ending, options, tmp_path):
    with dashboard_server(*options, env={"TMPDIR": str(tmp_path)}) as server:
        assert answers(WireVisitor(server.url))
        family = server.family()
        if not options:
            # Not even one that is stuck.
            server.kernels()[0].suspend()
        server.process.send_signal(ending)
        wait_for(lambda: not any(map(is_running, family)), 60, "the kernels to end")
        server.process.wait(30)
        assert "Traceback" not in server.log.read_text()


def test_kernels_that_die_or_are_abandoned_are_forgotten():
    with dashboard_server("--preheat=0") as server:
        with ThreadPoolExecutor(6) as together:
            visitors = list(together.map(WireVisitor, [server.url] * 6))
        assert len({visitor.kernel_id for visitor in visitors}) == len(server.kernels()) == 6
        victim = server.kernels()[0]
        victim.kill()
        wait_for(lambda: not psutil.pid_exists(victim.pid))
        assert sorted(visitor.kernel_status() for visitor in visitors) == [200] * 5 + [404]

        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as impatient:
            impatient.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        survivor, *others = (visitor for visitor in visitors if visitor.kernel_status() == 200)
        for visitor in others:
            with visitor.connected():
                visitor.socket.close(1001)
        wait_for(lambda: len(server.kernels()) == 1, what="closed pages' kernels to end")

        (warm_process,) = server.process.children()
        warm_process.kill()
        wait_for(lambda: not is_running(warm_process))
        assert answers(survivor)
        assert answers(WireVisitor(server.url))


def test_preheated_kernels_are_handed_out_and_two_stay_ready():
    with dashboard_server("--preheat=4") as server:
        wait_for(lambda: len(server.kernels()) == 4, 180)
        preheated = server.kernels()
        wait_for(lambda: WireVisitor(server.url).leave() and not any(map(is_running, preheated)))
        wait_for(lambda: len(server.kernels()) == 2)


def test_a_kernel_waits_for_its_page_only_so_long(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clock = SimpleNamespace(now=0)
    for module in (visitor_kernel, sys.modules[KernelPool.__module__]):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(
        visitor_kernel.VisitorKernel, "wait_until_ready", lambda _: asyncio.sleep(0)
    )
    process = SimpleNamespace(poll=lambda: None, kill=lambda: None)

    class Page:
        def close(self):
            pass

    async def lifetimes():
        pool, page = KernelPool(SimpleNamespace(launch=lambda _: process), 9), Page()
        never_came, vanished, closed, untouched = kernels = [await pool.take() for _ in range(4)]
        for kernel in (vanished, closed, untouched):
            kernel.attach(page)
        clock.now = 10
        vanished.detach(page, for_good=False)
        closed.detach(page, for_good=True)
        ended = {}
        for clock.now in range(10, 15_000):
            pool.sweep()
            for kernel in kernels:
                if not pool.find(kernel.id):
                    ended.setdefault(kernel, clock.now - 1)
        pool.close()
        return [ended[kernel] for kernel in (never_came, vanished, closed, untouched)]

    assert asyncio.run(lifetimes()) == [120, 130, 12, 4 * 3600]
    assert list(tmp_path.iterdir()) == []


def test_forked_kernels_share_no_random_state(tmp_path):
    script = """
import json, os, random, socket, numpy as np
from tsetlin_widgets.cli import warm_process

def draw(_):
    os.write(1, f"{json.dumps([random.random(), np.random.random()])}\\n".encode())

random.random(), np.random.random()
listener, (done, waiting) = socket.create_server("s", family=socket.AF_UNIX), os.pipe()
if os.fork():
    os.close(waiting)
    warm_process.fork_kernels(listener, draw, done)
else:
    for _ in range(3):
        with socket.socket(socket.AF_UNIX) as kernel:
            kernel.connect("s")
            kernel.sendall(b"file\\n")
            kernel.recv(1)
"""
    python, numpy = zip(*map(json.loads, run_script(script, tmp_path)), strict=True)
    assert len(set(python)) == len(set(numpy)) == 3


def test_forks_that_need_the_same_function_compile_it_once(tmp_path):
    (tmp_path / "sample.py").write_text(
        "import numba\n@numba.njit(cache=True)\ndef double(x):\n    return 2 * x\n"
    )
    script = """
import os, sample
from tsetlin_widgets.cli import warm_process

warm_process.compile_in_turns()
for _ in range(3):
    if not os.fork():
        os.write(1, f"{sample.double(2)} {len(sample.double.stats.cache_misses)}\\n".encode())
        os._exit(0)
"""
    assert sorted(run_script(script, tmp_path)) == ["4 0", "4 0", "4 1"]
