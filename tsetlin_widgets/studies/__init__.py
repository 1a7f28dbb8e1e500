"""Many systems at once: sweeps over a grid, and searches over the depth."""

from .depth import Found, best_depth
from .enough import least_depth
from .family import Family
from .fastest import Fastest, fastest
from .sweeps import sweep

__all__ = ["Family", "Fastest", "Found", "best_depth", "fastest", "least_depth", "sweep"]
