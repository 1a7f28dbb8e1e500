"""Each literal's automaton: its line of states, with exact occupancy against simulated."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.path import Path

from ..arrows import Arrows, arc
from ..lettering import SMALL
from ..plot import Plot, Record, printing
from ..shapes import NOTHING, boxes, outlines, strands
from ..style import BAND, EXACT, FAINT, INK, LOSS, MUTED, PAPER, SIMULATED, percent

_CIRCLE = Path.unit_circle()
_LEAST_ROW, _MOST_LITERALS = 2.3, 24


class ClauseStates(Plot):
    function = "clause_states"
    caption = "States"
    margins = (0.4, 0.5, 0.6, 3.8)
    least_width = 24

    def create(self) -> None:
        self._ground = self.shape(facecolor=BAND, alpha=0.55, zorder=0.5)
        self._links = self.line(FAINT, 1, zorder=1)
        self._up, self._down = Arrows(self, EXACT), Arrows(self, LOSS, linestyle=(0, (3, 1.5)))
        self._discs = self.shape(1.1, facecolor=PAPER, edgecolor=MUTED, zorder=2.5)
        self._bars = self.shape(facecolor=SIMULATED, alpha=0.75, zorder=2)
        self._ticks = self.line(EXACT, 2.4, zorder=3, solid_capstyle="butt")
        self._present = self.shape(facecolor=INK, zorder=4)
        self._now = self.sample(INK, 0, marker="o", ms=0.6 * self.em, mew=0)
        self._names, self._small = self.texts(ha="right"), self.texts(SMALL, color=MUTED)
        self._shares = self.texts(SMALL, color=EXACT)
        self.run_marks = (self._bars, self._now)

    def update(self, analysis: Any) -> None:
        clause, solved = analysis.system, analysis.long_run().value
        count, states = len(clause.literals), 2 * clause.depth
        if count > _MOST_LITERALS:
            raise ValueError(f"The clause has {count} literals, but {_MOST_LITERALS} can be drawn.")
        is_graph = count == 1
        self.title("The literal's automaton" if is_graph else "Each literal's automaton")
        marks = [(self._ticks, "exact")] * (not analysis.long_run().refusal)
        moves = [(self._up.sample, "up"), (self._down.sample, "down")] * is_graph
        self.key([*marks, (self._bars, "simulated"), (self._now, ("run 1 now", "now")), *moves])
        self.least_axes_height = 11 if is_graph else 1.3 + _LEAST_ROW * count

        width, height = self.size
        left = 0 if is_graph else min(max(map(self.font.width, clause.literals)), width / 3) + 0.6
        pitch, row = (width - left) / states, (height - 1.3) / count
        self._x = left + pitch * (np.arange(states) + 0.5)
        self._radius = radius = min(0.27 * pitch, 1.0 if is_graph else min(0.17 * row, 0.5))
        self._y = row * np.arange(count)[::-1, None] + radius + (2.4 if is_graph else 0.3)
        self._base = self._y + radius + (1.7 if is_graph else 0.15)
        self._tallest = row - self._base[-1, 0] - (1.2 if is_graph else 0.15)
        self._half = min(0.3 * pitch, 1.6)
        self._scale = 1.0 if solved is None else min(1.0, 1.15 * solved.occupancy.max())

        middle = left + pitch * clause.depth
        self._ground.set_path(boxes(middle, 0, width, height))
        self._discs.set_path(_discs(self._x, self._y, radius))
        self._links.set_data(*strands(self._x[[0, -1]], self._y * (np.nan if is_graph else 1)))
        names = [self.font.cut(name, left - 0.59) for name in clause.literals] * (not is_graph)
        self.leave_out("whole names", not is_graph and names != list(clause.literals))
        self._names.show(
            (left - 0.5, y + 0.2, name) for y, name in zip(self._y[:, 0], names, strict=False)
        )
        sides = ((left + middle) / 2, "excluded"), ((middle + width) / 2, "included")
        small = [(x, height - 0.65, text) for x, text in sides]
        self._small.show([*small, *self._graph(solved, is_graph, pitch)])
        self._show_exact(solved, is_graph and pitch > 2.7)
        self.description = (
            f"The share of the time in each of the {states} states of the automata of "
            f"{', '.join(clause.literals)}, exact and simulated."
        )

    def _graph(self, solved: Any, is_graph: bool, pitch: float) -> Iterator[tuple]:
        """Draw the moves of a lone literal, and give their labels and those of the states."""
        y, radius = self._y[0, 0], self._radius
        ladder = solved.chain.ladder() if is_graph and solved else ((), ())
        for arrows, chances, way in zip((self._up, self._down), ladder, (1, -1), strict=True):
            starts = [(x, own) for x, own in zip(self._x, chances, strict=False) if own > 0]
            bulge = min(0.2 * pitch, 1.1)
            curves = [
                arc(x + 1j * y, x + way * pitch + 1j * y, bulge, (radius,) * 2) for x, _ in starts
            ]
            arrows.show(curves, min(0.55, 0.2 * pitch))
            for x, chance in starts if pitch > 2.7 else ():
                yield x + way * pitch / 2, y + way * (bulge + 0.85), f"{chance:.3f}"
        if is_graph and pitch > 1.3:
            yield from ((x, 0.55, str(number)) for number, x in enumerate(self._x, 1))

    def _show_exact(self, solved: Any, with_numbers: bool) -> None:
        if solved is None:
            self._ticks.set_data([], [])
            self._shares.show([])
            return
        tops = self._tops(solved.occupancy)
        ends = np.tile(self._x, len(tops))[:, None] + np.array([-1.2, 1.2]) * self._half
        self._ticks.set_data(*strands(ends, tops.reshape(-1, 1)))
        labelled = zip(self._x, tops[0], solved.occupancy[0], strict=True)
        self._shares.show((x, y + 0.75, percent(own)) for x, y, own in labelled if with_numbers)

    def _tops(self, shares: Any) -> Any:
        return self._base + self._tallest * np.minimum(shares / self._scale, 1)

    def follow(self, run: Any) -> None:
        bars = present = NOTHING
        if run is not None:
            present = _discs(self._x[run.states[0]], self._y[:, 0], 0.8 * self._radius)
        if run is not None and run.plays:
            tops = self._tops(run.occupancy())
            bars = boxes(self._x - self._half, self._base, self._x + self._half, tops)
        self._bars.set_path(bars)
        self._present.set_path(present)

    @classmethod
    def records(cls, analysis: Any, run: Any) -> Iterator[Record]:
        literals, solved = analysis.system.literals, analysis.long_run().value
        tables = {"exact": solved.occupancy} if solved else {}
        tables |= {"simulated": run.occupancy()} if run and run.plays else {}
        for source, table in tables.items():
            for (literal, state), share in np.ndenumerate(table):
                label = f"{literals[literal]}, state {state + 1}"
                yield {"quantity": f"{source} occupancy", "label": label, "value": share}
        if solved and len(literals) == 1:
            for way, chances in zip(("up", "down"), solved.chain.ladder(), strict=True):
                for state, chance in enumerate(chances, 1):
                    yield {"quantity": f"move {way}", "label": f"state {state}", "value": chance}
        for literal, state in zip(literals, run.states[0], strict=True) if run else ():
            yield {"quantity": "present state", "run": 1, "label": literal, "value": state + 1}

    @classmethod
    def statements(cls, analysis: Any, run: bool = True) -> Iterator[str]:
        if analysis.long_run().value:
            yield printing("Exact occupancy", "clause.occupancy()")
            if len(analysis.system.literals) == 1:
                yield printing("Chances of moving up, and down", "clause.moves()")
        if run:
            yield printing("Simulated occupancy", "run.occupancy()")


def _discs(x: Any, y: Any, radius: float) -> Path:
    centres = np.stack(np.broadcast_arrays(x, y), axis=-1).reshape(-1, 1, 2)
    return outlines(centres + radius * _CIRCLE.vertices, _CIRCLE.codes)
