"""A machine's automata: clauses against literals, with what the last example did to them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from ...machines.feedback import FEEDBACK_NAMES
from ...machines.literals import literal_names
from ..lettering import SMALL
from ..plot import Plot, Record, printing
from ..shapes import strands
from ..style import EXACT, FAINT, INK, LOSS, MUTED, PAPER

# It shows on light and dark pages alike, since an image cannot follow the theme.
_INCLUDED = "#2089cc"
_LONGEST_NAME, _LINE, _FEEDBACK = 7.0, 0.82, 1.6


class MachinePlot(Plot):
    """A picture of the first run's machine. `lay_out` needs only its inputs and classes."""

    needs_run = True

    def lay_out(self, machine: Any, **options: Any) -> None:
        raise NotImplementedError

    def show(self, machine: Any, step: Any = None) -> None:
        raise NotImplementedError

    def update(self, analysis: Any, **options: Any) -> None:
        self._blank = analysis.system.machine
        self.lay_out(self._blank, **options)

    def follow(self, run: Any) -> None:
        self.show(*((run.machines[0], run.latest) if run else (self._blank,)))


class ClauseGrid(MachinePlot):
    function = "clause_grid"
    caption = "Clauses"
    margins = (0.4, 0.4, 0.4, 3.8)
    least_width = 24

    def create(self) -> None:
        self._cells = self.ax.imshow(np.zeros((1, 1, 4)), aspect="auto", interpolation="nearest")
        self._gaps = self.line(PAPER, 1.2, zorder=2)
        self._borders = self.line(MUTED, 1.1, zorder=2.5, clip_on=False)
        self._middles = self.line(MUTED, 0.6, zorder=2.5)
        self._halves = [self.line(own, 3, solid_capstyle="butt") for own in (EXACT, LOSS)]
        self._up, self._down = (self.line(INK, 0, marker=own, mew=0, zorder=3) for own in "^v")
        self._samples = [
            (self.sample(colour, 0, marker=marker, ms=0.7 * self.em, mew=0, alpha=alpha), name)
            for colour, marker, alpha, name in (
                (_INCLUDED, "s", 1, "included"),
                (FAINT, "s", 0.4, "excluded"),
                (INK, "^", 1, "moved up"),
                (INK, "v", 1, "down"),
                (INK, "none", 1, "I, II: feedback"),
            )
        ]
        self.run_marks = tuple(sample for sample, _ in self._samples[2:])
        self._labels, self._rows = self.texts(SMALL, color=MUTED), self.texts(SMALL, ha="right")
        self._upright = self.texts(SMALL, color=MUTED, rotation=90, va="top")
        self._feedback = self.texts(SMALL, weight="bold")

    def lay_out(self, machine: Any, **options: Any) -> None:
        teams = machine.teams_
        classes = [f"class {own}" if len(own) < 3 else own for own in map(str, machine.classes_)]
        self.title("Each clause's automata")
        self.key(self._samples)
        grid_height = min(teams.given.size, 40) * _LINE
        names, classes, spared = self._spell_out(teams.names, classes, grid_height + 2.5)
        (width, height), rows, columns = self.size, teams.given.size, 2 * len(names)
        left = SMALL * max(map(self.font.width, classes)) + 3.1
        pitch, widest = (width - left - _FEEDBACK) / columns, max(map(self.font.width, names))
        is_level = SMALL * widest + 0.2 < pitch
        bottom = 1.3 if is_level else SMALL * widest + 0.5
        self.least_axes_height = bottom + 1.2 + grid_height + spared
        self._row = row = max(height - bottom - 1.2, 1) / rows
        xs, ys = left + pitch * np.arange(columns + 1), height - 1.2 - row * np.arange(rows + 1)
        self._x, self._y, self._right = xs[1:] - pitch / 2, ys[1:] + row / 2, xs[-1]
        self._cells.set_extent((left, xs[-1], ys[-1], ys[0]))
        self.fit()
        for marks in (self._up, self._down):
            marks.set_markersize(min(0.6 * min(row, pitch), 0.7) * self.em)
        self._gaps.set_data(*_lattice(xs, ys, int(pitch > 0.4), int(row > 0.4)))
        self._borders.set_data(*_lattice(xs, ys, len(names), teams.clauses))

        every = int(np.ceil(_LINE / pitch))
        literals = [(x, names[at % len(names)]) for at, x in enumerate(self._x)][::every]
        self._upright.show((x, ys[-1] - 0.3, name) for x, name in literals if not is_level)
        halves = zip(
            xs[[0, len(names)]] + pitch * len(names) / 2, ("input", "NOT input"), strict=True
        )
        labels = [(x, height - 0.55, text) for x, text in halves]
        labels += [(x, ys[-1] - 0.7, name) for x, name in literals if is_level]
        half = teams.clauses // 2
        edges = ys[::half]
        self._middles.set_data(*strands(xs[[0, -1]], edges[1::2, None]))
        spans = np.column_stack([edges[:-1] - 0.06, edges[1:] + 0.06])
        for side, bar in enumerate(self._halves):
            bar.set_data(*strands(np.full(2, left - 0.25), spans[side::2]))
        if row > 0.9 * _LINE:
            for at, y in enumerate(self._y):
                clause = at % teams.clauses
                labels.append((left - 1.5, y, f"{clause + 1} {'+−'[clause >= half]}"))
        else:
            labels += [(left - 1, y, "+−"[at % 2]) for at, y in enumerate(spans.mean(axis=1))]
        self._labels.show(labels)
        middles = ys[: -1 : teams.clauses] - row * teams.clauses / 2
        self._rows.show((left - 2.8, y, name) for y, name in zip(middles, classes, strict=True))
        self.description = (
            f"The states of the automata of {rows} clauses, for each of {columns} literals."
        )

    def _spell_out(
        self, inputs: Any, classes: list[str], wanted: float
    ) -> tuple[list[str], list[str], float]:
        """Names that fit, with notes on them that leave the grid most of the room.

        The number is the height, in ems, of the notes that had to be left out.
        """
        names, notes = self._shortened(inputs, "x")
        numbers, more_notes = self._shortened(classes, "#")
        keep = 8 if self.for_print else min(wanted, 0.8 * self.surround.room[1])
        if self.notes(notes + more_notes, keep) or self.for_print:
            return names, numbers, 0
        in_full = self.surround.wanted
        self.notes([f"x1 to x{len(names)}: the inputs, in order"] * bool(notes), keep=0)
        cut = [self.font.cut(own, _LONGEST_NAME) for own in classes]
        return names, cut if len(set(cut)) == len(cut) else numbers, in_full - self.surround.wanted

    def _shortened(self, names: Any, prefix: str) -> tuple[list[str], list[str]]:
        """Names that fit, and notes that spell out any that were replaced."""
        if max(map(self.font.width, names)) <= _LONGEST_NAME:
            return list(names), []
        short = [f"{prefix}{number}" for number in range(1, len(names) + 1)]
        return short, [f"{own}: {name}" for own, name in zip(short, names, strict=True)]

    def show(self, machine: Any, step: Any = None) -> None:
        depth, states = machine.teams_.depth, machine.states().reshape(len(self._y), -1)
        included, height = states >= depth, states % depth / max(depth - 1, 1)
        # The colour grows stronger with the state, and jumps at the boundary.
        strength = np.where(included, 0.6 + 0.4 * height, 0.1 + 0.3 * height)
        colours = np.where(included[..., None], to_rgb(_INCLUDED), to_rgb(FAINT))
        self._cells.set_data(np.dstack([colours, strength]))
        moves = step.moves.reshape(states.shape) if step else np.zeros_like(states)
        for marks, way in ((self._up, 1), (self._down, -1)):
            rows, columns = np.nonzero(moves == way)
            marks.set_data(self._x[columns], self._y[rows])
        given = step.feedback.ravel() if step and self._row > 0.7 else ()
        self._feedback.show(
            (self._right + _FEEDBACK / 2, y, FEEDBACK_NAMES[kind])
            for y, kind in zip(self._y, given, strict=False)
            if kind
        )

    @classmethod
    def records(cls, analysis: Any, run: Any) -> Iterator[Record]:
        machine, step = run.machines[0], run.latest
        literals = literal_names(machine.teams_.names)
        tables = {"state": machine.states() + 1}
        if step:
            tables |= {"last feedback type": step.feedback, "last move": step.moves}
        for quantity, table in tables.items():
            for team, clause, *literal in np.argwhere(table):
                place = [f"class {machine.classes_[team]}", f"clause {clause + 1}"]
                label = ", ".join([*place, *(literals[own] for own in literal)])
                value = table[team, clause, *literal]
                yield {"quantity": quantity, "run": 1, "label": label, "value": value}

    @classmethod
    def statements(cls, analysis: Any, run: bool = True) -> Iterator[str]:
        yield printing("States in run 1, counted from 0", "run.machines[0].states()")
        yield 'print("The last example:", run.latest)'


def _lattice(xs: Any, ys: Any, columns: int, rows: int) -> tuple[Any, Any]:
    """Lines after every so many `columns` and `rows`, or none for 0."""
    upright = strands(xs[:: columns or 1, None][: len(xs) * columns], ys[[0, -1]])
    level = strands(xs[[0, -1]], ys[:: rows or 1, None][: len(ys) * rows])
    return np.append(upright[0], level[0]), np.append(upright[1], level[1])
