"""W against the memory depth n, and what it should be measured against."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from ...checks import Floats, Ints
from ...simulation import Run
from ...studies import Found
from ...studies.analysis import Analysis
from ...theory import Value
from ..depth_curves import CurveRival, Known, known_curve, payoff_curve, rival_curves
from ..labels import EdgeLabels
from ..plot import Plot, Record
from ..rivals import RivalCurves
from ..shapes import boxes, strands
from ..style import BAND, DASH_DOT, DASHED, DOTTED, EXACT, INK, LOSS, MUTED, signed
from ..surround import Entry

_VALUES = {"max_min": "Max-min", "min_max": "Min-max", "von_neumann": "Von Neumann's value"}


def game_value(analysis: Analysis) -> Value | None:
    return analysis.value().value if analysis.system.game.is_zero_sum else None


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
        self._rivals, self._labels = RivalCurves(self), EdgeLabels(self.ax, self.em)
        self._note = self.texts(color=MUTED, transform=self.ax.transAxes)

    def update(
        self,
        analysis: Analysis,
        player: int = 0,
        log: bool = False,
        max_depth: int | None = None,
        rivals: Sequence[CurveRival] = (),
        known: tuple[Known, Found | None] | None = None,
    ) -> None:
        """`known` is W(n) and its best depth, where they are not to be worked out."""
        if known is None:
            depths, payoffs, best = payoff_curve(analysis, player, log, max_depth)
        else:
            (depths, payoffs), best = known_curve(known[0]), known[1]
        self._curve.set_data(depths[: len(payoffs)], payoffs)
        # With no line to lead the eye to it, a lone dot must be large.
        self._curve.set_markersize((0.65 if len(payoffs) == 1 else 0.3) * self.em)
        now = analysis.payoff(player).value if analysis.depth else None
        inside = now is not None and (analysis.depth or 0) <= int(depths[-1])
        self._now.set_data(([analysis.depth], [now]) if inside else ([], []))
        self._best.set_data(([best.depth], [best.value]) if best else ([], []))

        own_name, curves = rival_curves(analysis, rivals, depths, player)
        # Among rivals it takes the colour that it has in the plot of convergence.
        self._curve.set_color(INK if rivals else EXACT)
        has_own = bool(rivals) and all(own.automaton for own in analysis.system.players)
        entries: list[Entry] = [*[(self._curve, own_name)] * has_own, *self._rivals.show(curves)]
        if best:
            entries.append((self._best, _best_words(best)))
        if value := game_value(analysis):
            wide = (self._bounds, "max-min to min-max")
            narrow = (self._bound_lines, "max-min = min-max")
            entries.append(wide if value.max_min != value.min_max else narrow)
        varied = analysis.family.vary
        whose = (
            []
            if varied is None
            else [f"What memory buys player {varied + 1}", f"Player {varied + 1}'s memory"]
        )
        self.title(*whose or ["What memory buys"])
        if inside and not rivals:
            entries.append((self._now, ("this automaton", "now")))
        self.key(entries)

        self._depth_axis(int(depths[-1]), log)
        levels, bounds = self._levels(analysis, player)
        heights = np.concatenate(
            [payoffs, [y for y, _, _ in levels], bounds, *(y for _, y, _ in curves)]
        )
        heights = np.append(heights, [now] if inside else [] if np.isfinite(heights).any() else [0])
        self.coarse_y(np.nanmin(heights), np.nanmax(heights), least_step=0.05)
        self._labels.show(levels)
        reach = max([len(payoffs), *(len(y) for _, y, _ in curves)])
        self._note.show(
            [] if analysis.pending else _why_short(analysis, player, reach, len(depths))
        )
        marks = "".join(f" The {name} is {signed(y)}." for y, name, _ in levels)
        self.description = f"W against the memory depth: {_ends(depths, payoffs)}.{marks}"

    @classmethod
    def records(
        cls,
        analysis: Analysis,
        run: Run | None,
        player: int = 0,
        log: bool = False,
        max_depth: int | None = None,
        rivals: Sequence[CurveRival] = (),
    ) -> Iterator[Record]:
        whose = {"player": player + 1}
        depths, payoffs, best = payoff_curve(analysis, player, log, max_depth)
        for depth, payoff in _by_depth(depths, payoffs).items():
            yield {"quantity": "W(n)", **whose, "depth": depth, "value": payoff}
        for *curve, name in rival_curves(analysis, rivals, depths, player)[1]:
            for depth, payoff in _by_depth(*curve).items():
                where = {**whose, "depth": depth, "label": name}
                yield {"quantity": "rival's W(n)", **where, "value": payoff}
        if best:
            yield {"quantity": "best depth", **whose, "label": best.reason, "value": best.depth}
            yield {"quantity": "best W", **whose, "depth": best.depth, "value": best.value}
        if value := game_value(analysis):
            for field in _VALUES:
                yield {"quantity": field, "player": 1, "value": getattr(value, field)}

    @classmethod
    def statements(
        cls,
        analysis: Analysis,
        player: int = 0,
        log: bool = False,
        max_depth: int | None = None,
        rivals: Sequence[CurveRival] = (),
        run: bool = True,
    ) -> Iterator[str]:
        """A user's function cannot go into a script, so its results go in as numbers."""
        family = analysis.family
        depths, payoffs, best = payoff_curve(analysis, player, log, max_depth)
        curve = _by_depth(depths, payoffs)
        if not family.only_depth_varies:
            yield from [f'print("W(n):", {curve})'] * bool(curve)
            yield from [f'print("Best depth:", {best.depth})'] if best else []
        elif family.depth:
            member = f"system.at_depth(n, {analysis.family.vary})"
            if curve:
                yield f"depths = {list(curve)}"
                yield f'print("W(n):", {{n: {member}.payoff({player}) for n in depths}})'
            if best:
                search = f"tw.best_depth(system, {best.searched})"
                yield f'print("Best depth:", {search}.depth)'
        if game_value(analysis):
            for field, name in _VALUES.items():
                yield f'print("{name}:", system.value().{field})'

    @classmethod
    def call(cls, analysis: Analysis, run: Run | None, **options: Any) -> str:
        player, log, rivals = (
            options.get("player", 0),
            options.get("log"),
            options.get("rivals", ()),
        )
        depths, payoffs, _ = payoff_curve(analysis, player, bool(log), options.get("max_depth"))
        curves = rival_curves(analysis, rivals, depths, player)[1]
        options["rivals"] = [
            (name, _by_depth(*curve)) if callable(rival) else rival
            for rival, (*curve, name) in zip(rivals, curves, strict=True)
        ]
        if not analysis.family.only_depth_varies:
            known = {**_by_depth(depths, payoffs), analysis.depth or 1: "system"}
            listed = "".join(f"\n    {depth}: {known[depth]}," for depth in sorted(known))
            return cls.call_on(f"{{{listed}\n}}", **options)
        if 0 < len(payoffs) < len(depths) and not rivals:
            # A figure has wider limits than an explorer, and would go on where this one stops.
            options["max_depth"] = int(depths[len(payoffs) - 1])
        return cls.call_on("system", **options, vary=analysis.family.vary)

    def _levels(self, analysis: Analysis, player: int) -> tuple[list[tuple], list[float]]:
        """Draw the horizontal marks. Returns their labels, and a zero-sum game's bounds."""
        system, sign, across = analysis.system, (-1) ** player, self.ax.get_xlim()
        limit = analysis.limit
        value = game_value(analysis)
        marks = [
            (self._limit, "limit", INK, None if limit is None else sign * limit),
            (self._value, "value", LOSS, sign * value.von_neumann if value else None),
            (
                self._chance,
                "chance",
                MUTED,
                None if system.game.is_zero_sum else system.chance(player),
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
            most = max(2, self.size[0] / (1.6 + 0.8 * len(str(last))))
            steps = (m * 10**k for k in range(13) for m in (1, 2, 5))
            step = next(step for step in steps if last / step <= most)
            self.ax.set(xscale="linear", xlim=limits)
            self.ax.xaxis.set_major_locator(FixedLocator(range(step, last + 1, step)))
            self.ax.xaxis.set_major_formatter(FuncFormatter(lambda depth, _: f"{depth:,.0f}"))
            self.ax.xaxis.set_minor_locator(NullLocator())


def _why_short(analysis: Analysis, player: int, reach: int, depths: int) -> list[tuple]:
    """A note in the room that the curves leave, if they have only `reach` of their `depths`."""
    if not reach:
        return [(0.5, 0.85, "no exact W")] if analysis.payoff(player).refusal else []
    if reach == 1 < depths:
        return [(0.55, 0.5, "exact at depth 1 only")]
    return [(0.68, 0.5, "too many states")] if 3 * reach <= depths else []


def _ends(depths: Ints, payoffs: Floats) -> str:
    told = [f"{signed(own)} at depth {n}" for n, own in _by_depth(depths, payoffs).items()]
    if len(told) > 1:
        return f"{told[0]} and {told[-1]}"
    return f"{told[0]} only" if told else "no exact value is known"


def _best_words(best: Found) -> str:
    if best.fallen:
        return f"best depth: {best.depth:,}" + f", of {best.searched:,} tried" * best.rising
    return f"still rising at depth {best.depth:,}"


def _by_depth(depths: Ints, payoffs: Floats) -> dict[int, float]:
    pairs = zip(depths.tolist(), payoffs.tolist(), strict=False)
    return {depth: payoff for depth, payoff in pairs if np.isfinite(payoff)}
