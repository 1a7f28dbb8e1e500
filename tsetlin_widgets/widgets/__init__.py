"""The live explorers. Importing this package loads ipywidgets, matplotlib and numba."""

from .entry import dashboard, explore, from_link

__all__ = ["dashboard", "explore", "from_link"]
