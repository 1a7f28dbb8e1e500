"""Any number of curved arrows as two artists. Points of the plane are complex numbers, in ems."""

from typing import Any

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from .plot import Plot
from .shapes import outlines

Points = NDArray[np.complex128]
Curve = tuple[complex, complex, complex, complex]


class Arrows:
    def __init__(self, plot: Plot, color: str, width: float = 1.5, **style: Any) -> None:
        shared: dict[str, Any] = {"alpha": style.get("alpha"), "zorder": 2, "clip_on": False}
        self._shafts = plot.shape(width, edgecolor=color, fill=False, **{**style, **shared})
        self._heads = plot.shape(facecolor=color, **shared)
        self.sample = plot.sample(color, width, **style)

    def show(self, curves: list[Curve], head: float) -> None:
        """Each curve is a cubic Bézier that ends at the tip of a head of length `head`."""
        points = np.array(curves, complex).reshape(-1, 4)
        tips = points[:, 3].copy()
        back = head * _unit(points[:, 2] - tips)
        points[:, 3] += 0.8 * back
        corners = np.stack([tips, tips + back * (1 + 0.42j), tips + back * (1 - 0.42j), tips], 1)
        self._shafts.set_path(outlines(xy(points), [Path.MOVETO, *[Path.CURVE4] * 3]))
        codes = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY]
        self._heads.set_path(outlines(xy(corners), codes))


def xy(points: Points) -> NDArray[np.float64]:
    return np.stack([points.real, points.imag], axis=-1)


def _unit(vector: Any) -> Any:
    return vector / abs(vector)


def arc(start: complex, end: complex, bulge: float, radii: tuple[float, float]) -> Curve:
    """From the rim of one disc to the rim of another, passing `bulge` to the left of straight."""
    along, span = _unit(end - start), abs(end - start)
    reach = min(span / 3, max(2.5 * abs(bulge), 2.2 * max(radii)))
    leaving, arriving = along * (reach + 1.2j * bulge), along * (-reach + 1.2j * bulge)
    first, last = start + radii[0] * _unit(leaving), end + radii[1] * _unit(arriving)
    # The control points must lie well outside the discs, or the head would point astray.
    clear = abs(last - first) / 3
    return (
        first,
        first + _unit(leaving) * max(abs(leaving) - radii[0], clear if reach == span / 3 else 0),
        last + _unit(arriving) * max(abs(arriving) - radii[1], clear if reach == span / 3 else 0),
        last,
    )


def loop(centre: complex, outward: complex, radius: float, reach: float) -> Curve:
    """From a disc to itself, standing out `reach` beyond its rim."""
    side = np.exp(0.55j)
    far = (radius * side.real + 4 / 3 * (reach + radius * (1 - side.real))) + 1j * max(
        0.9 * reach, radius
    )
    ends = (radius * side, far, far.conjugate(), radius * side.conjugate())
    first, second, third, last = (centre + outward * point for point in ends)
    return first, second, third, last


def point_on(curves: Points, at: Any) -> Points:
    """The points at parameters `at` of Bézier curves `[..., 4]`."""
    t = np.asarray(at, float)
    return curves @ np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def beside(curve: Curve, at: float = 0.5) -> complex:
    """Room for a short label just outside a curve, at its parameter `at`."""
    middle, point = point_on(np.array(curve), [0.5, at]).tolist()
    outward = middle - (curve[0] + curve[3]) / 2
    outward /= abs(outward) or 1
    return point + outward * (0.6 + 0.6 * abs(outward.real))
