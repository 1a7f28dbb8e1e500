"""W against the memory depth n, and what it should be measured against."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.ticker import FixedLocator, NullLocator, StrMethodFormatter

from ...checks import Floats, Ints
from ...learners import Scheme
from ...numerics.work import Work
from ...simulation import Run
from ...studies.analysis import Analysis
from ...studies.depth import Found, best_of
from ...theory import Value
from ..plot import EdgeLabels, Plot, Record, Texts, boxes, strands
from ..rivals import Rival, RivalCurves, family_of, short_name
from ..style import BAND, DASH_DOT, DASHED, DOTTED, EXACT, INK, LOSS, MUTED, signed

_DEEPEST_ON_LOG_AXIS = 10_000
# How far the search for a changing medium's best depth goes on, while W still rises.
_SEARCHES = (50, 100, 250)


def depths_for(analysis: Analysis, log: bool = False, deepest: int | None = None) -> Ints:
    """Up to a round number beyond the present depth; all that might be a changing medium's best."""
    system, depth = analysis.system, analysis.depth or 1
    least = 20 if system.game.regimes > 1 else 12
    rounds = [n for n in (12, 20, 30, 50) if n >= max(least, min(1.2 * depth, 50), depth)]
    last = rounds[0] if rounds else depth
    last = deepest or max(last, _DEEPEST_ON_LOG_AXIS * log)
    spread = np.geomspace(1, last, 33) if log else np.linspace(1, last, min(last, 50))
    every = np.arange(1, min(last, _SEARCHES[-1]) + 1 if system.game.regimes > 1 else 1)
    return np.union1d(spread.round().astype(np.int64), every)


def payoff_curve(
    analysis: Analysis,
    player: int = 0,
    log: bool = False,
    deepest: int | None = None,
    searching: bool = False,
) -> tuple[Ints, Floats, Found | None]:
    """The depths, the part of W(n) that is known, and the best depth if W falls after one."""
    depths = depths_for(analysis, log, deepest)
    job = analysis.curve(analysis.family, depths.tolist(), player)
    payoffs = np.zeros(0) if job.value is None else job.value
    if analysis.system.game.regimes == 1 or not (job.done and len(payoffs)):
        return depths, payoffs, None
    if payoffs[-1] < np.nanmax(payoffs) - 1e-12:
        return depths, payoffs, best_of(depths[: len(payoffs)], payoffs)
    further = [last for last in _SEARCHES if last > depths[-1]]
    rising = len(payoffs) == len(depths) and payoffs[-1] > payoffs[-2] + 1e-9
    if rising and further and (searching or deepest is None):
        return payoff_curve(analysis, player, log, further[0], searching=True)
    return depths, payoffs, None


def game_value(analysis: Analysis) -> Value | None:
    def work() -> Work[Value]:
        yield
        return analysis.system.value()

    return analysis.ask("value", work).value


class Memory(Plot):
    function = "memory"
    caption = "W against depth"
    axis_labels = ("memory depth n", "W(n)")
    margins = (4.9, 3.4, 4.2, 3.8)

    def create(self) -> None:
        self._bounds = self.shape(facecolor=BAND, zorder=0.5)
        self._bound_lines = self.line(BAND, 3.5, zorder=0.6)
        self._limit = self.line(MUTED, 1.3, linestyle=DASHED)
        self._chance = self.line(MUTED, 1.1, linestyle=DOTTED)
        self._value = self.line(LOSS, 1.4, linestyle=DASH_DOT)
        self._curve = self.line(EXACT, 1.7, marker="o", ms=0.3 * self.em, mew=0, zorder=4)
        ring = {"marker": "o", "mfc": "none", "ms": self.em, "mew": self.em / 7, "clip_on": False}
        self._now = self.line(EXACT, 0, zorder=5, **ring)
        self._best = self.line(
            LOSS, 0, marker="*", ms=1.1 * self.em, mew=0, zorder=6, clip_on=False
        )
        self._rivals, self._labels = RivalCurves(self), EdgeLabels(self)
        self._note = Texts(self, color=MUTED, transform=self.ax.transAxes)

    def update(
        self,
        analysis: Analysis,
        player: int = 0,
        log: bool = False,
        max_depth: int | None = None,
        rivals: Sequence[Rival] = (),
    ) -> None:
        system = analysis.system
        depths, payoffs, best = payoff_curve(analysis, player, log, max_depth)
        self._depth_axis(int(depths[-1]), log)
        self._curve.set_data(depths[: len(payoffs)], payoffs)
        now = analysis.payoff(player).value if analysis.depth else None
        inside = now is not None and (analysis.depth or 0) <= depths[-1]
        self._now.set_data(([analysis.depth], [now]) if inside else ([], []))
        self._best.set_data(([best.depth], [best.value]) if best else ([], []))

        curves = _rival_curves(analysis, rivals, depths, player)
        entries = self._rivals.show(curves)
        # Among rivals it takes the colour that it has in the plot of convergence.
        self._curve.set_color(INK if entries else EXACT)
        if entries:
            entries.insert(0, (self._curve, short_name(system.players[0], system)))

        levels, bounds = self._levels(analysis, player)
        heights = np.concatenate(
            [payoffs, [y for y, _, _ in levels], bounds, *(y for _, y, _ in curves)]
        )
        heights = np.append(heights, [now] if inside else [] if np.isfinite(heights).any() else [0])
        self.coarse_y(np.nanmin(heights), np.nanmax(heights), least_step=0.05)
        self._labels.show(levels)
        if best:
            entries.append((self._best, f"best depth: {best.depth}"))
        if bounds:
            wide = bounds[0] != bounds[1]
            entries.append(
                (self._bounds, "max-min to min-max")
                if wide
                else (self._bound_lines, "max-min = min-max")
            )
        self.key(entries or [(self._now, "this automaton")][: bool(analysis.depth)])
        self._note.show(
            [(0.5, 0.85, "no exact W")]
            if analysis.payoff(player).refusal and not len(payoffs)
            else []
        )
        self.title("What memory buys")
        marks = "".join(f" The {name} is {signed(y)}." for y, name, _ in levels)
        ends = [
            f"{signed(payoffs[i])} at depth {depths[i]}"
            for i in (0, len(payoffs) - 1)
            if len(payoffs)
        ]
        self.description = f"W against the memory depth: {' and '.join(ends)}.{marks}"

    @classmethod
    def records(
        cls, analysis: Analysis, run: Run | None, log: bool = False, rivals: Sequence[Rival] = ()
    ) -> Iterator[Record]:
        depths, payoffs, _ = payoff_curve(analysis, log=log)
        for steps, values, name in [
            (depths, payoffs, ""),
            *_rival_curves(analysis, rivals, depths, 0),
        ]:
            for depth, value in zip(steps, values, strict=False):
                quantity = "rival's W(n)" if name else "W(n)"
                yield {
                    "quantity": quantity,
                    "player": 1,
                    "depth": depth,
                    "label": name,
                    "value": value,
                }
        if analysis.system.game.kind == "zero_sum":
            for name, bound in vars(analysis.system.value()).items():
                yield {"quantity": name, "player": 1, "value": bound}

    def _levels(self, analysis: Analysis, player: int) -> tuple[list[tuple], list[float]]:
        """Draw the horizontal marks. Returns their labels, and a zero-sum game's bounds."""
        system, sign, across = analysis.system, (-1) ** player, self.ax.get_xlim()
        limit = analysis.limit
        value = game_value(analysis) if system.game.kind == "zero_sum" else None
        marks = [
            (self._limit, "limit", INK, None if limit is None else sign * limit),
            (self._value, "value", LOSS, sign * value.von_neumann if value else None),
            (
                self._chance,
                "chance",
                MUTED,
                None if system.game.kind == "zero_sum" else system.chance(player),
            ),
        ]
        for line, _, _, y in marks:
            line.set_data(across, [np.nan if y is None else y] * 2)
        bounds = [sign * value.max_min, sign * value.min_max] if value else []
        self._bounds.set_path(boxes(across[0], bounds[:1], across[1], bounds[1:]))
        self._bound_lines.set_data(*strands([across], np.array(bounds)[:, None]))
        return [(y, name, color) for _, name, color, y in marks if y is not None], bounds

    def _depth_axis(self, last: int, log: bool) -> None:
        limits = (1 - 0.04 * last, 1.04 * last)
        if log:
            self.log_x(max(last, 10))
        elif self.changed("x axis", "linear", last):
            most = max(2, self.size[0] / self.em / (1.6 + 0.8 * len(str(last))))
            steps = (m * 10**k for k in range(13) for m in (1, 2, 5))
            step = next(step for step in steps if last / step <= most)
            self.ax.set(xscale="linear", xlim=limits)
            self.ax.xaxis.set_major_locator(FixedLocator(range(step, last + 1, step)))
            self.ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            self.ax.xaxis.set_minor_locator(NullLocator())


def _rival_curves(
    analysis: Analysis, rivals: Sequence[Rival], depths: Ints, player: int
) -> list[tuple[Ints, Floats, str]]:
    curves = []
    for rival in rivals:
        if not isinstance(rival, Scheme):
            family = family_of(analysis.system, rival)
            known = analysis.curve(family, depths.tolist(), player).value
            known = np.zeros(0) if known is None else known
            name = short_name(rival, family(analysis.depth or 1))
            curves.append((depths[: len(known)], known, name))
    return curves
