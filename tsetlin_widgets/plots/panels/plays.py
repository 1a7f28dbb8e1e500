"""The plays of a two-player game as a graph on its matrix, coloured by basin."""

from collections.abc import Iterator
from itertools import count, islice, pairwise, product
from string import ascii_uppercase

import networkx as nx
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from ...checks import Floats, Refusal
from ...exact import Cycle
from ...games import Game
from ...simulation import Run
from ...studies.analysis import Analysis
from ...system import System
from ..arrows import Arrows, xy
from ..lettering import SMALL
from ..matrix_plot import MatrixPlot, check_two_players
from ..numerals import Numeral
from ..play_routes import routes
from ..plot import Record
from ..shapes import boxes
from ..style import FAINT, INK, MARKERS, MUTED, PAPER, SIMULATED, counted, percent, series
from ..surround import Entry

MOST_PLAYS = 400
# A node of this radius holds its name and its share. A smaller one needs this room beside it.
_ROOMY, _BESIDE = 1.55, 2.5


def basins(analysis: Analysis, noiseless: System | None) -> list[Cycle]:
    """The cycles of the system or of its noiseless version; none if that is random too."""
    return analysis.cycles(noiseless).value or []


def cycle_name(cycle: Cycle) -> str:
    return "stable point" if cycle.is_stable_point else f"cycle of {len(cycle)}"


def check_drawable(game: Game) -> None:
    check_two_players(game)
    rows, columns = game.actions
    if rows * columns > MOST_PLAYS:
        raise Refusal(
            f"The game has {rows}×{columns} plays, but a graph of more than {MOST_PLAYS} cannot "
            "be read.",
            "Use the system's play_frequencies, play_graph and cycles.",
        )


class Plays(MatrixPlot):
    function = "plays"
    caption = "Graph of plays"
    margins = (0.1, 0.3, 1.5, 3.6)
    least_cell = 4.5 + 4.5j

    def create(self) -> None:
        super().create()
        self._rare = Arrows(self, FAINT, 0.8, alpha=0.45)
        self._usual, self._cyclic = Arrows(self, MUTED, 1.2), Arrows(self, INK, 2.4)
        self._plain = self.line(FAINT, 0, marker="o", mfc=PAPER, mew=self.em / 9, zorder=3)
        # For each look that a basin has had, its nodes and its sample in the key.
        self._basins: dict[tuple[str, str], tuple[Line2D, Line2D]] = {}
        self._start = self.line(INK, 0, marker=">", ms=0.75 * self.em, mew=0, zorder=5)
        ring = {"marker": "o", "mfc": "none", "mew": self.em / 4.5}
        self._ring = self.line(SIMULATED, 0, zorder=5, **ring)
        self._ring_sample = self.sample(SIMULATED, 0, ms=0.7 * self.em, **ring)
        self.run_marks = (self._ring_sample,)
        self._backing = self.shape(facecolor=PAPER, alpha=0.85, zorder=4)
        self._names = self.texts(kind=Numeral)
        self._shares = self.texts(SMALL, kind=Numeral, color=MUTED)

    def update(self, analysis: Analysis, noiseless: System | None = None) -> None:
        system = analysis.system
        check_drawable(system.game)
        cycles, graph = basins(analysis, noiseless), analysis.play_graph().value
        # Where the shapes begin to repeat, letters tell the basins apart, in greyscale too.
        letters = _letters(len(cycles)) if len(cycles) > len(MARKERS) else [""] * len(cycles)
        # What a long key would say of every basin, the title says once.
        kinds = set(map(cycle_name, cycles))
        is_uniform = any(letters) and len(kinds) == 1
        basin = f"the basin of each {min(kinds)}" if is_uniform else "basin"
        whose = f", by {basin}{' without noise' * bool(noiseless)}" * bool(cycles)
        self.title(f"Plays and their exact shares{whose}", f"Plays{whose}", "Plays")
        groups = [self._entry(*own) for own in zip(count(), cycles, letters)]
        marks = [(self._ring_sample, "now"), (self._start, "start")]
        listed = [(sample, forms[2:] if is_uniform else forms) for sample, forms in groups]
        self.key([*listed, *marks[: 1 + (system.start is not None)]])

        self.lay_out(system.game)
        pitch = min(self.cell.real, self.cell.imag)
        # A small node leaves room beside it for its share.
        small = min(0.36 * pitch, 0.95, max((self.cell.real - _BESIDE) / 2 - 0.01, 0.72))
        radius = min(max(0.25 * pitch, _ROOMY), 1.9) if pitch >= 4.4 else small
        basin_of = {play: number for number, cycle in enumerate(cycles) for play in cycle.basin}
        self._draw_nodes(basin_of, radius)
        self._draw_arrows(graph or nx.DiGraph(), cycles, radius)
        self._name_nodes({play: letters[at] for play, at in basin_of.items()}, analysis, radius)
        starts = np.array([] if system.start is None else [self.centres[system.start]])
        self._start.set_data(
            starts.real - min(1.3 * radius + 0.4, self.cell.real / 2 - 0.25), starts.imag
        )
        self.description = "The plays as a graph on the matrix. " + (
            "; ".join(forms[0] for _, forms in groups) or "Heavier arrows are likelier."
        )

    def _lines_of(self, basin: int) -> tuple[Line2D, Line2D]:
        color, _, marker = series(basin)
        if (color, marker) not in self._basins:
            look = {"marker": marker, "mfc": to_rgba(color, 0.2), "mec": color, "mew": self.em / 9}
            sample = self.sample(color, 0, ms=0.75 * self.em, **look)
            self._basins[color, marker] = self.line(color, 0, zorder=3, **look), sample
        return self._basins[color, marker]

    def _entry(self, basin: int, cycle: Cycle, letter: str) -> Entry:
        starts, brief = (
            counted(len(cycle.basin), "start"),
            cycle_name(cycle).removeprefix("stable "),
        )
        forms = [f"{letter} {cycle_name(cycle)}: {starts}", f"{letter} {brief}: {starts}"]
        forms += [f"{letter}: {starts}", f"{letter}: {len(cycle.basin)}"] * bool(letter)
        return self._lines_of(basin)[1], tuple(form.strip() for form in forms)

    def _draw_nodes(self, basin_of: dict[tuple[int, ...], int], radius: float) -> None:
        places: dict[Line2D, list] = {self._plain: [], **{n: [] for n, _ in self._basins.values()}}
        for play, at in np.ndenumerate(self.centres):
            places[self._lines_of(basin_of[play])[0] if play in basin_of else self._plain].append(
                at
            )
        for line, own in places.items():
            line.set_data(*xy(np.array(own, complex)).T)
            across = {"s": 1.75, "D": 1.65, "h": 2.15}.get(line.get_marker(), 2)
            line.set_markersize(across * radius * self.em)
        self._ring.set_markersize((2.4 * radius + 0.3) * self.em)

    def _name_nodes(self, letters: dict, analysis: Analysis, radius: float) -> None:
        plays = analysis.plays().value
        shares: Floats = np.zeros(self.centres.shape) if plays is None else plays[0]
        inside = radius >= _ROOMY
        beside = not inside and self.cell.real >= 2 * radius + _BESIDE and self.cell.imag > 1.1
        self.leave_out("the shares of the plays", bool(shares.any()) and not (inside or beside))
        scale, names = max(SMALL, min(0.58 * radius, 1)), []
        for (row, column), at in np.ndenumerate(self.centres):
            name = letters.get((row, column)) or f"{row + 1},{column + 1}"
            lift = 0.3 * radius * (inside and shares[row, column] > 0)
            if scale * self.font.width(name) <= 1.9 * radius and radius > 0.48:
                names.append((at.real, at.imag + lift, name, {"size": scale * self.em}))
        self._names.show(names)
        self.leave_out("the names of the plays", len(names) < shares.size)

        shown = (shares > 0) & (inside or beside)
        offsets = 0.85 * radius + 1.45 + 0.2j * self.cell.imag
        places = (self.centres + (-0.3j * radius if inside else offsets))[shown]
        texts = map(percent, shares[shown].tolist())
        self._shares.show(zip(places.real.tolist(), places.imag.tolist(), texts, strict=True))
        x, y = xy(places[: len(places) * beside]).T
        self._backing.set_path(boxes(x - 1.3, y - 0.42, x + 1.3, y + 0.45))

    def _draw_arrows(self, graph: nx.DiGraph, cycles: list[Cycle], radius: float) -> None:
        cyclic = {step for cycle in cycles for step in pairwise((*cycle.plays, cycle.plays[0]))}
        moves: dict[Arrows, list] = {self._rare: [], self._usual: [], self._cyclic: []}
        for source, target, chance in graph.edges(data="probability"):
            if (source, target) in cyclic:
                moves[self._cyclic].append(source + target)
            elif chance >= 0.02 and (source != target or chance >= 0.25):
                moves[self._usual if chance >= 0.25 else self._rare].append(source + target)
        for number, (arrows, own) in enumerate(moves.items()):
            if self.changed(f"arrows {number}", own, self.centres.tobytes(), radius):
                listed = np.array(own, int).reshape(-1, 4)
                head = (0.85 if arrows is self._cyclic else 0.62) * min(1, radius / 1.6)
                arrows.show(routes(listed, self.centres, self.cell, 1.1 * radius).tolist(), head)

    def follow(self, run: Run | None) -> None:
        now = np.array([] if run is None else [self.centres[tuple(run.position()[1])]])
        self._ring.set_data(now.real, now.imag)

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, noiseless: System | None = None
    ) -> Iterator[Record]:
        yield from cls.share_records(analysis, run)
        cycles, without = basins(analysis, noiseless), " without noise" * bool(noiseless)
        for letter, cycle in zip(_letters(len(cycles)), cycles, strict=True):
            name = f"{cycle_name(cycle)}{without}, {letter}"
            for part, plays in (("cycle", cycle.plays), ("basin", cycle.basin)):
                listed = " ".join(f"({row + 1}, {column + 1})" for row, column in plays)
                yield {"quantity": part, "label": f"{name}: {listed}", "value": len(plays)}
            for player, payoff in enumerate(cycle.payoff, 1):
                yield {"quantity": "cycle payoff", "player": player, "label": name, "value": payoff}
        graph = analysis.play_graph().value or nx.DiGraph()
        for source, target, chance in graph.edges(data="probability"):
            label = " to ".join(f"({row + 1}, {column + 1})" for row, column in (source, target))
            yield {"quantity": "chance of the next play", "label": label, "value": chance}

    @classmethod
    def statements(
        cls, analysis: Analysis, noiseless: System | None = None, run: bool = True
    ) -> Iterator[str]:
        yield from cls.share_statements(analysis, run)
        if basins(analysis, noiseless):
            yield from [f"noiseless = {noiseless!r}"] if noiseless else []
            yield (
                f"for cycle in {'noiseless' if noiseless else 'system'}.cycles():\n"
                '    print("Cycle:", [(i + 1, j + 1) for i, j in cycle.plays])\n'
                '    print("Its basin:", [(i + 1, j + 1) for i, j in cycle.basin])\n'
                '    print("Its payoffs:", cycle.payoff)'
            )


def _letters(number: int) -> list[str]:
    words = (word for length in count(1) for word in product(ascii_uppercase, repeat=length))
    return list(map("".join, islice(words, number)))
