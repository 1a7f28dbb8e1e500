"""What is on the screen as a figure, a table of data, and a script."""

import csv
import io
import json
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain
from typing import Any

from ..plots.board import Panel, Rows
from ..plots.panels import Memory
from ..setups import Setup
from ..simulation import Run
from ..studies.analysis import Analysis

_COLUMNS = ("quantity", "player", "run", "plays", "depth", "label", "value")


def data(rows: Rows, setup: Setup, analysis: Analysis, run: Run | None) -> bytes:
    """One tidy table, parameters included. It counts from 1, as the pictures do."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    pictured = (panel.plot.records(analysis, run, **panel.options) for panel in chain(*rows))
    for record in chain(_parameters(setup, run), _results(analysis, run), *pictured):
        label = record.get("label", "")
        # A spreadsheet would run it.
        if label.lstrip().startswith(("=", "+", "-", "@")) or label.startswith(("\t", "\r")):
            record["label"] = f"'{label}"
        writer.writerow(record)
    # The byte-order mark tells Excel that this is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _parameters(setup: Setup, run: Run | None) -> Iterator[dict[str, Any]]:
    about = {
        "explorer": setup.title,
        "version": version("tsetlin-widgets"),
        "plays": run and run.plays,
    }
    for name, value in {**about, **setup.in_use()}.items():
        if value is None:
            continue
        if isinstance(value, str | bool | tuple):
            text = value if isinstance(value, str) else json.dumps(value)
            yield {"quantity": f"parameter {name}", "label": text}
        else:
            yield {"quantity": f"parameter {name}", "value": value}


def _results(analysis: Analysis, run: Run | None) -> Iterator[dict[str, Any]]:
    system, plays = analysis.system, analysis.plays().value
    if len(code := " ".join(repr(system).split())) < 30_000:
        yield {"quantity": "parameter system", "label": code}
    if (limit := system.limit()).payoff is not None:
        yield {"quantity": "limit", "player": 1, "label": limit.reason, "value": limit.payoff}
    for seat in range(min(len(system.players), 2)):
        whose = {"player": seat + 1}
        yield {"quantity": "chance", **whose, "value": system.chance(seat)}
        if (payoff := analysis.payoff(seat).value) is not None:
            yield {"quantity": "exact W", **whose, "value": payoff}
        others = tuple(axis for axis in range(1 + len(system.players)) if axis != 1 + seat)
        exact = [] if plays is None else plays.sum(axis=others)
        simulated: Any = run.frequencies(seat) if run and run.plays else []
        for name, shares in (("exact share", exact), ("simulated share", simulated)):
            for action, share in enumerate(shares):
                yield {
                    "quantity": name,
                    **whose,
                    "label": system.game.label(seat, action),
                    "value": share,
                }


def script(
    rows: Rows, setup: Setup, analysis: Analysis, run: Run | None, player: int | None = 0
) -> bytes:
    """Everything from the user goes in through `repr`, so it stays text."""
    system = analysis.system
    seats = range(min(len(system.players), 2)) if player is not None else [0]
    lines = [
        f"# Made with tsetlin-widgets {version('tsetlin-widgets')}.",
        "import matplotlib.pyplot as plt",
        "",
        "import tsetlin_widgets as tw",
        "",
        f"system = {system!r}",
    ]
    for seat in seats if analysis.payoff().value is not None else ():
        lines.append(f'print("Exact W, player {seat + 1}:", system.payoff({seat}))')
    if system.limit().payoff is not None:
        lines.append('print("Limit:", system.limit().payoff)')
    lines.append("")
    if run is not None:
        lines.append(f"run = system.simulate({run.plays:_}, runs={run.runs}, seed={run.seed})")
    followed: list[int | None] = [None] if player is None else [*seats]
    for player in followed if run and run.plays else ():
        whose = "all players" if player is None else f"player {player + 1}"
        lines.append(f'print("Simulated, {whose}:", run.payoff({player}).mean())')
    lines.append("")
    lines += (_call(panel, setup, run) for panel in chain(*rows) if run or not panel.plot.needs_run)
    return "\n".join([*lines, "plt.show()", ""]).encode()


def _call(panel: Panel, setup: Setup, run: Run | None) -> str:
    options = {name: value for name, value in panel.options.items() if value or name == "player"}
    if panel.plot is Memory:
        if setup.family or any(map(callable, options.get("rivals", []))):
            return "# W(n) needs your function of the depth: pass it to tw.plots.memory or compare."
        options.update({} if setup.vary is None else {"vary": setup.vary})
    listed = "".join(f", {name}={value!r}" for name, value in options.items())
    return f"tw.plots.{panel.plot.function}({'run' if run else 'system'}{listed})"
