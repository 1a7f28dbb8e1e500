"""A class on one server with default options, against the `interact` baseline on plain Voilà.

The visitors have no browsers, which would take the cores that the server is measured on. They ask
for the page and speak the page's protocol through the websocket.
"""

import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from statistics import median

import psutil
from websockets.exceptions import WebSocketException

import tsetlin_widgets as tw
from tests.harness import wait_for
from tests.servers import dashboard_server, plain_voila
from tests.wire_visitor import WireVisitor

from .measure import digits, heading, row, times
from .pages import BASELINE

TOGETHER, CROWDS, ARRIVAL_SECONDS, PATIENCE = 30, (100, 200), 60, 30
DEPTH, HUNG_AFTER = 7, 10


@contextmanager
def warm_dashboard():
    with dashboard_server() as server:
        server.wait_until_warm()
        yield server


def move_our_slider(visitor):
    first = tw.presets.PRESETS[0].system
    with visitor.connected():
        visitor.greet()
        visitor.wait_to_see(f"{first.payoff():.4f}", PATIENCE)
        visitor.move_slider("depth", DEPTH)
        visitor.wait_to_see(f"{first.at_depth(DEPTH).payoff():.4f}", PATIENCE)
        answered = time.monotonic()
        # The runs play on to their horizon, which is most of a visitor's cost.
        for _ in visitor.frames(PATIENCE):
            pass
    return answered


def move_baseline_slider(visitor):
    def receive(wanted):
        while not (found := wanted(visitor.receive(PATIENCE)["content"].get("data", {}))):
            pass
        return found

    with visitor.connected():
        control = {"comm_id": "states", "target_name": "jupyter.widget.control", "data": {}}
        visitor.send("comm_open", control, metadata={"version": "1.0.0"})
        visitor.tell_widget("states", {"method": "request_states"})
        states = receive(lambda data: data.get("states"))
        (slider,) = (key for key in states if states[key]["model_name"] == "IntSliderModel")
        visitor.tell_widget(slider, {"method": "update", "state": {"value": DEPTH}})
        receive(lambda data: "image/png" in data)
        return time.monotonic()


def megabytes(server):
    """The proportional set size of the server and of every process that it started."""
    total = 0
    for process in (server.process, *server.family()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def arrive_together(server, move_slider):
    """The visitors served, seconds until the last was, and MB each once they have moved the slider.

    The baseline hangs on some requests. They are left out of its time, which favours it.
    """
    threads, began = ThreadPoolExecutor(TOGETHER), time.monotonic()
    pending = {threads.submit(WireVisitor, server.url) for _ in range(TOGETHER)}
    visitors = []
    while done := wait(pending, HUNG_AFTER if visitors else None, FIRST_COMPLETED).done:
        seconds, pending = time.monotonic() - began, pending - done
        visitors += [request.result() for request in done]
    moves = wait([threads.submit(move_slider, visitor) for visitor in visitors]).done
    assert not all(move.exception() for move in moves), moves.pop().exception()
    threads.shutdown(wait=False)
    return visitors, seconds, megabytes(server) / TOGETHER


def arrive_in_turn(server, move_slider, count):
    """How many fail, and the others' seconds from asking for the page to the slider's answer."""

    def visit(number):
        time.sleep(max(0, began + number * ARRIVAL_SECONDS / count - time.monotonic()))
        arrived = time.monotonic()
        with suppress(OSError, WebSocketException):
            return move_slider(WireVisitor(server.url, PATIENCE)) - arrived
        return float("inf")

    began = time.monotonic()
    with ThreadPoolExecutor(count) as threads:
        waits = [waited for waited in threads.map(visit, range(count)) if waited <= PATIENCE]
    others = f"; {digits(median(waits))} s, {digits(max(waits))} s" if waits else ""
    return f"{count - len(waits)} fail{others}"


def cpu_share(processes, seconds=3):
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(seconds)
    after = sum(sum(process.cpu_times()[:2]) for process in processes)
    return f"{(after - before) / seconds / len(processes):.2%}"


def report():
    heading("A class on one server", "Measure", "Dashboard", "interact", "Ratio")
    with plain_voila(BASELINE) as server:
        peer_visitors, peer_seconds, peer_memory = arrive_together(server, move_baseline_slider)
    with warm_dashboard() as server:
        visitors, seconds, memory = arrive_together(server, move_our_slider)
        row(f"Served, of {TOGETHER} page requests at once", len(visitors), len(peer_visitors), "")
        for name, own, peer in (
            ("Seconds until the last", seconds, peer_seconds),
            ("MB a visitor, the server's share included", memory, peer_memory),
        ):
            row(name, digits(own), digits(peer), times(peer / own))
        row("CPU of a kernel at rest", cpu_share(server.kernels()), "", "")
        began = time.monotonic()
        for visitor in visitors:
            visitor.leave()
        wait_for(lambda: len(server.kernels()) <= 2, what="the kernels to end")
        row("Seconds until their kernels are gone", digits(time.monotonic() - began), "", "")

    for count in CROWDS:
        with warm_dashboard() as server:
            own = arrive_in_turn(server, move_our_slider, count)
        row(f"{count} visitors in {ARRIVAL_SECONDS} s; median and worst wait", own, "", "")
