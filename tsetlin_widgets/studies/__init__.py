"""Many systems at once: sweeps over a grid, and searches over the depth."""

from .depth import Found, best_depth, depth_curve, least_depth
from .sweeps import sweep

__all__ = ["Found", "best_depth", "depth_curve", "least_depth", "sweep"]
