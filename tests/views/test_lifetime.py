"""What a closed explorer keeps, and one in a real kernel, whose messages may come on a thread."""

import gc
import weakref

from jupyter_client.manager import start_new_kernel

import tsetlin_widgets as tw
from tests.harness import ROOT, wait_for

MAKE = """
import threading, time
import tsetlin_widgets as tw
from tests.stand_in import StandIn

page = StandIn(tw.explore(speed=1_000))

def paint_on():
    while True:
        page.paint(most=1)
        time.sleep(0.01)

threading.Thread(target=paint_on, daemon=True).start()
"""
READ = """
before = page.explorer.run.plays
time.sleep(0.3)
print(before, page.explorer.run.plays)
"""


def test_the_runs_stand_still_while_a_cell_reads_them():
    manager, client = start_new_kernel(cwd=ROOT)

    def execute(code):
        printed = []
        reply = client.execute_interactive(code, output_hook=printed.append)
        assert reply["content"]["status"] == "ok"
        return list(map(int, "".join(own["content"].get("text", "") for own in printed).split()))

    try:
        execute(MAKE)
        first = execute(READ)
        later = wait_for(lambda: (now := execute(READ))[0] > first[1] and now)
        assert first[0] == first[1] < later[0] == later[1]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_closed_explorer_lets_go_of_its_solved_system_and_still_gives_it():
    explorer = tw.explore("A safe row")
    explorer.settle()
    solved, payoff = weakref.ref(explorer.system), explorer.system.payoff()
    explorer.close()
    gc.collect()
    assert solved() is None and explorer.system.payoff() == payoff
