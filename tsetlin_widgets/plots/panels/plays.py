"""The plays of a two-player game as a graph on its matrix, coloured by basin."""

from functools import lru_cache
from itertools import pairwise

import networkx as nx
import numpy as np
from matplotlib.colors import to_rgba

from ...exact import Cycle
from ...simulation import Run
from ...studies.analysis import Analysis
from ...system import System
from ..arrows import Arrows, Curve, arc, loop, point_on, xy
from ..matrix_plot import MatrixPlot
from ..plot import Texts
from ..style import FAINT, INK, MUTED, PAPER, SERIES, SIMULATED, counted, percent

Play = tuple[int, ...]


def basins(analysis: Analysis, noiseless: System | None) -> list[Cycle]:
    """The cycles of the system or of its noiseless version; none if that is random too."""
    system = noiseless or analysis.system
    return analysis.ask("cycles", lambda: system.solve_cycles(analysis.limits)).value or []


def cycle_name(cycle: Cycle) -> str:
    return "stable point" if cycle.is_stable_point else f"cycle of {len(cycle)}"


class Plays(MatrixPlot):
    function = "plays"
    caption = "Graph of plays"

    def create(self) -> None:
        super().create()
        self._rare = Arrows(self, FAINT, 0.8, alpha=0.45)
        self._usual, self._cyclic = Arrows(self, MUTED, 1.2), Arrows(self, INK, 2.4)
        rim = {"mew": self.em / 9, "zorder": 3}
        self._plain = self.line(FAINT, 0, marker="o", mfc=PAPER, **rim)
        self._basins = [
            self.line(color, 0, marker=marker, mfc=to_rgba(color, 0.2), mec=color, **rim)
            for color, _, marker in SERIES
        ]
        self._samples = [
            self.line(color, 0, marker=marker, mfc=to_rgba(color, 0.2), mec=color, ms=0.8 * self.em)
            for color, _, marker in SERIES
        ]
        self._start = self.line(INK, 0, marker=">", ms=0.75 * self.em, mew=0, zorder=5)
        self._ring = self.line(SIMULATED, 0, marker="o", mfc="none", mew=self.em / 4.5, zorder=5)
        self._ring_sample = self.line(SIMULATED, 0, marker="o", mfc="none", mew=2, ms=0.7 * self.em)
        self.run_marks = (self._ring_sample,)
        self._names, self._shares = Texts(self), Texts(self, color=MUTED)

    def update(self, analysis: Analysis, noiseless: System | None = None) -> None:
        system = analysis.system
        self.lay_out(system.game)
        radius = min(0.25 * min(self.cell.real, self.cell.imag), 1.9)
        cycles = basins(analysis, noiseless)
        graph = analysis.ask("graph", lambda: system.solve_play_graph(analysis.limits)).value
        self._draw_nodes(cycles, radius)
        self._draw_arrows(graph or nx.DiGraph(), cycles, radius)
        self._label_nodes(analysis, radius)
        starts = np.array([] if system.start is None else [self.centres[system.start]])
        self._start.set_data(starts.real - 1.3 * radius - 0.4, starts.imag)

        groups = [
            (sample, f"{cycle_name(cycle)}: {counted(len(cycle.basin), 'start')}")
            for sample, cycle in zip(self._samples, cycles, strict=False)
        ]
        marks = [(self._ring_sample, "now"), (self._start, "start")][: 1 + len(starts)]
        self.key([*groups[:2], *marks, *groups[2:]])
        whose = ", by basin without noise" if noiseless else ", by basin"
        self.title(f"Plays and their exact shares{whose * bool(cycles)}", "Plays")
        self.description = "The plays as a graph on the matrix. " + (
            "; ".join(label for _, label in groups) or "Heavier arrows are likelier."
        )

    def _draw_nodes(self, cycles: list[Cycle], radius: float) -> None:
        group_of = {}
        for index, cycle in enumerate(cycles):
            group_of.update(dict.fromkeys(cycle.basin, index % len(self._basins)))
        for index, line in enumerate([self._plain, *self._basins], -1):
            own = [
                at for play, at in np.ndenumerate(self.centres) if group_of.get(play, -1) == index
            ]
            line.set_data(*xy(np.array(own, complex)).T)
            line.set_markersize({"s": 1.7, "D": 1.6}.get(line.get_marker(), 2) * radius * self.em)
        self._ring.set_markersize((2.4 * radius + 0.3) * self.em)

    def _label_nodes(self, analysis: Analysis, radius: float) -> None:
        plays = analysis.plays().value
        names, shares = [], []
        for (row, column), at in np.ndenumerate(self.centres):
            share = 0 if plays is None else plays[0, row, column]
            lift = 0.3 * radius * (share > 0)
            size = {"size": min(0.6 * radius, 1) * self.em}
            names.append((at.real, at.imag + lift, f"{row + 1},{column + 1}", size))
            if lift:
                shares.append(
                    (
                        at.real,
                        at.imag - 1.1 * lift,
                        percent(share),
                        {"size": 0.43 * radius * self.em},
                    )
                )
        self._names.show(names)
        self._shares.show(shares)

    def _draw_arrows(self, graph: nx.DiGraph, cycles: list[Cycle], radius: float) -> None:
        cyclic = {step for cycle in cycles for step in pairwise((*cycle.plays, cycle.plays[0]))}
        curves: dict[Arrows, list[Curve]] = {self._rare: [], self._usual: [], self._cyclic: []}
        for source, target, chance in graph.edges(data="probability"):
            if (source, target) in cyclic:
                weight = self._cyclic
            elif chance >= 0.02 and (source != target or chance >= 0.25):
                weight = self._usual if chance >= 0.25 else self._rare
            else:
                continue
            layout = (self.centres.shape, self.centres[0, 0], self.cell, 1.12 * radius)
            curves[weight].append(_route(source, target, *layout))
        for arrows, own in curves.items():
            arrows.show(own, head=(0.85 if arrows is self._cyclic else 0.62) * min(1, radius / 1.1))

    def follow(self, run: Run | None) -> None:
        now = np.array([] if run is None else [self.centres[tuple(run.position()[1])]])
        self._ring.set_data(now.real, now.imag)


@lru_cache(maxsize=2048)
def _route(
    source: Play,
    target: Play,
    shape: tuple[int, ...],
    origin: complex,
    cell: complex,
    radius: float,
) -> Curve:
    """The least bent arrow that keeps clear of the other plays and inside the grid."""
    rows, columns = np.indices(shape)
    centres = origin + columns * cell.real - 1j * rows * cell.imag
    start, end = complex(centres[source]), complex(centres[target])
    if source == target:
        return loop(start, (1 + 1j) / 2**0.5, radius, 0.85 * radius)
    unit = min(cell.real, cell.imag)
    bends = unit * np.array([0.06, 0.2, -0.2, 0.3, -0.3, 0.42, -0.42, 0.55, -0.55])
    options = [arc(start, end, bend, (radius, radius)) for bend in bends]
    points = point_on(np.array(options), np.linspace(0, 1, 40))
    others = centres[(centres != start) & (centres != end)]
    clearance = np.abs(points[..., None] - others).min(axis=(1, 2), initial=1.25 * radius)
    return options[int(np.argmax(clearance.round(2)))]
