"""Memory over ten minutes of play, and over a hundred re-runs of a cell."""

import psutil
from jupyter_client.manager import start_new_kernel

from tests.harness import Visitor, chromium
from tests.servers import dashboard_server

from .measure import heading, row


def resident(process):
    return f"{process.memory_info().rss / 1e6:.0f}"


def report():
    heading("Memory in MB, as time goes by", "", *(f"{20 * fifth}%" for fifth in range(1, 6)))
    rerun_a_cell()
    play_on()


def rerun_a_cell():
    manager, client = start_new_kernel()
    try:
        sizes = []
        for _ in range(5):
            for _ in range(20):
                cell = "import tsetlin_widgets as tw\ntw.explore('A safe row')"
                reply = client.execute_interactive(cell, output_hook=lambda _: None, timeout=120)
                assert reply["content"]["status"] == "ok"
            sizes.append(resident(psutil.Process(manager.provisioner.pid)))
        row("Kernel, 100 re-runs", *sizes)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def play_on():
    with dashboard_server("--preheat=0") as server, chromium() as browser:
        visitor, sizes = Visitor(browser, server.url), []
        visitor.slider("Horizon").press("End")
        for _ in range(4):
            visitor.slider("Plays per second").press("ArrowLeft")
        session = visitor.context.new_cdp_session(visitor.page)
        for _ in range(5):
            visitor.page.wait_for_timeout(120_000)
            session.send("HeapProfiler.collectGarbage")
            heap = session.send("Runtime.getHeapUsage")["usedSize"]
            sizes.append(
                (resident(server.kernels()[0]), resident(server.process), f"{heap / 1e6:.0f}")
            )
        assert visitor.button("Pause").count() == 1
        for name, own in zip(
            ("Kernel", "Server", "Page's heap"), zip(*sizes, strict=True), strict=True
        ):
            row(f"{name}, ten minutes of play", *own)
