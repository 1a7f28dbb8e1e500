"""The architecture page's example works from outside the package, and imports make no circle."""

import ast
import os
import re
import subprocess
import sys
from importlib.util import resolve_name

import networkx as nx

from tests.harness import ROOT

USE = """
import forgetful, meeting, meeting_tab
import tsetlin_widgets as tw
from tests.stand_in import StandIn, paused

page = paused(tw.dashboard()).click("Meeting").click("Step").set("Kind", "Forgetful F")
page.set("Memory depth n", 3).set("Reward", "7/8")
explorer = page.explorer.explorer
own = forgetful.forgetful(2, 3)
assert explorer.system == tw.System(meeting.meeting(0.875), own, own)

by_tables = tw.automaton(
    action_of=[0, 0, 0, 1, 1, 1], on_win=[1, 2, 2, 4, 5, 5], on_loss=[3, 0, 0, 0, 3, 3]
)
plain = tw.System(tw.game(win=[[[0.875, 0.1], [0.1, 0.6]]] * 2), by_tables, by_tables)
simulated = plain.simulate(explorer.run.plays, runs=12, seed=1).payoff().mean()
assert page.cards()[0] == f"{plain.payoff():.4f}"
assert page.cards()[1].startswith(f"{simulated:.4f}")
assert "Forgetful F, 6 states" in page.pictures() and "Café" in page.pictures()
assert StandIn(tw.dashboard(), link=explorer.link()).paint().cards() == page.cards()
assert explorer.export("pdf").startswith(b"%PDF")

alone = tw.System(tw.medium(win=[0.8, 0.6]), forgetful.forgetful(2, 5))
assert round(alone.payoff(), 4) == 0.52 and alone.limit().payoff is None
open("script.py", "wb").write(explorer.export("py"))
print(f"Exact W, player 1: {explorer.system.payoff()}")
"""


def test_a_learner_a_game_and_a_tab_come_from_three_short_files(tmp_path):
    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = re.findall(r"```python\n# (\w+\.py)\n(.+?)```", page, re.DOTALL)
    assert len(files) == 3
    for name, source in files:
        (tmp_path / name).write_text(source, "utf-8")
    assert run("-c", USE) in run("script.py")


def test_the_only_import_circle_is_the_one_by_which_an_automaton_draws_itself():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "tsetlin_widgets").rglob("*.py")
    }
    graph = nx.DiGraph()
    for module, path in modules.items():
        package = module if path.stem == "__init__" else module.rpartition(".")[0]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = resolve_name("." * node.level + (node.module or ""), package)
                for name in (f"{source}.{alias.name}" for alias in node.names):
                    target = name if name in modules else source
                    if not (".learners." in module and ".plots" in target):
                        graph.add_edge(module, target)
    assert graph.number_of_edges() > 500
    assert list(nx.simple_cycles(graph, length_bound=8))[:3] == []
    assert nx.is_directed_acyclic_graph(graph)
