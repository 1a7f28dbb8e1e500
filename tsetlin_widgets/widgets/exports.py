"""What is on the screen as a figure, a table of data, a script, or a page of its own."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from itertools import chain
from typing import Any

from .. import checks
from ..numerics.work import Work
from ..plots import paper
from ..plots.board import Rows
from .experiment import Experiment
from .results import Results
from .standalone import standalone_page
from .tab import Tab

KINDS = (*paper.FORMATS, "html", "csv", "py")
_COLUMNS = ("quantity", "player", "run", "plays", "depth", "label", "value")
# A spreadsheet's cell holds no more.
_LONGEST_CELL = 30_000


def content(
    experiment: Experiment,
    kind: str,
    width: str,
    panels: Sequence[str] | None,
    link_to: Callable[[Experiment], str],
) -> Work[bytes]:
    files = experiment.tab.files()
    if kind in files:
        return files[kind][1]().encode()
    if kind not in KINDS or width not in paper.COLUMN_WIDTHS:
        raise ValueError(
            f"kind is {kind!r} and width {width!r}, but kind must be in {[*KINDS, *files]}, and "
            "width 'single' or 'double'."
        )
    if kind == "html":
        return (yield from standalone_page(experiment, link_to))
    tab, results = experiment.tab, experiment.settle()
    rows = _chosen(tab.rows(results), panels)
    if kind == "csv":
        return _data(tab, results, rows)
    if kind == "py":
        return _script(tab, results, rows, experiment.playback.moment.by_hand)
    return paper.figure(rows, results.analysis, results.run, kind, width)


def _chosen(rows: Rows, panels: Sequence[str] | None) -> Rows:
    if panels is None:
        return rows
    names = [panel.name for panel in chain(*rows)]
    wanted = [panels] if isinstance(panels, str) else list(panels)
    if not wanted:
        raise checks.Refusal("Choose at least one picture.", f"This explorer has {names}.")
    if any(name not in names for name in wanted):
        raise ValueError(f"panels is {checks.shown(panels)}, but this explorer has {names}.")
    return [kept for row in rows if (kept := [own for own in row if own.name in wanted])]


def _data(tab: Tab, results: Results, rows: Rows) -> bytes:
    """One tidy table, parameters included. It counts from 1, as the pictures do."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    analysis, run = results.analysis, results.run
    pictured = (panel.plot.records(analysis, run, **panel.options) for panel in chain(*rows))
    for record in chain(_parameters(tab, results), _numbers(tab, results), *pictured):
        label = record.get("label", "")
        # A spreadsheet would run it.
        if label.lstrip().startswith(("=", "+", "-", "@")) or label.startswith(("\t", "\r")):
            record["label"] = f"'{label}"
        writer.writerow(record)
    # The byte-order mark tells Excel that this is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _parameters(tab: Tab, results: Results) -> Iterator[dict[str, Any]]:
    code = " ".join(repr(results.system).split())
    about = {"explorer": tab.title, "version": version("tsetlin-widgets"), "plays": results.plays}
    system = code if len(code) < _LONGEST_CELL else None
    for name, value in {**about, **tab.parameters(), "system": system}.items():
        if isinstance(value, str | bool | tuple | list):
            text = value if isinstance(value, str) else json.dumps(value)
            yield {"quantity": f"parameter {name}", "label": text}
        elif value is not None:
            yield {"quantity": f"parameter {name}", "value": value}


def _numbers(tab: Tab, results: Results) -> Iterator[dict[str, Any]]:
    for quantity, value, _, player, label, remark in tab.numbers(results):
        whose = player + 1 if isinstance(player, int) else player
        yield {"quantity": quantity, "player": whose, "label": label or remark, "value": value}


def _script(tab: Tab, results: Results, rows: Rows, by_hand: Sequence[tuple[int, int]]) -> bytes:
    """Everything from the user goes in through `repr`, so it stays text."""
    analysis, run = results.analysis, results.run
    panels = [panel for panel in chain(*rows) if run or not panel.plot.needs_run]
    lines = [
        f"# Made with tsetlin-widgets {version('tsetlin-widgets')}.",
        "import matplotlib.pyplot as plt",
        "",
        "import tsetlin_widgets as tw",
        *tab.opening_lines(results, by_hand),
        "",
    ]
    printed = []
    for quantity, _, code, player, label, _ in tab.numbers(results):
        whose = (
            f", player {player + 1}" if isinstance(player, int) else ", all players" * bool(player)
        )
        title = f"{quantity[0].upper()}{quantity[1:]}{whose}{', ' * bool(label)}{label}:"
        printed.append(f"print({title!r}, {code})")
    played = {} if results.played else {"run": False}
    statements = (panel.plot.statements(analysis, **panel.options, **played) for panel in panels)
    lines += [*dict.fromkeys(chain(printed, *statements)), ""]
    lines += (panel.plot.call(analysis, run, **panel.options) for panel in panels)
    return "\n".join([*lines, "plt.show()", ""]).encode()
