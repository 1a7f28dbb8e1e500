"""A slider in hundredths that can also hold any number, unrounded."""

import math

import ipywidgets as widgets

from ..reading import parse_number

_COARSE, _FINE = 0.01, 1e-6


class FractionSlider(widgets.FloatSlider):
    """The page rounds whatever it is sent to the slider's step, and sends that back.

    So a number from code, a link or the keyboard gets a fine step, its echo is ignored, and the
    next move of the handle returns to hundredths.
    """

    value: float
    min: float
    max: float
    _held = 0.0

    def hold(self, value: float, low: float, high: float) -> None:
        self._held = value
        decimals = next((count for count in range(2, 6) if round(value, count) == value), 6)
        # The page takes these one by one, and must find room for the value before it comes.
        self.min, self.max = min(self.min, value), max(self.max, value)
        if decimals > 2:
            self.step = _FINE
        self.readout_format = f".{decimals}f"
        # Correcting the page's 0.5700000000000001 would tug at a handle that is being dragged.
        if abs(self.value - value) > 1e-12:
            self.value = value
        self.min, self.max = min(low, value), max(high, value)
        self.step = _FINE if decimals > 2 else _COARSE

    def meant(self) -> float | None:
        """The number that a change of `value` stands for; None for an echo."""
        moved_in_page = "value" in self._property_lock
        if not moved_in_page:
            return self.value
        distance = self.value - self._held
        if abs(distance) <= 0.51 * _FINE:
            return None
        if self.step == _FINE and abs(distance) < _COARSE:
            return (math.ceil if distance > 0 else math.floor)(100 * self._held) / 100
        return round(self.value, 2) + 0.0


def typed_number(what: str, text: str, low: float, high: float) -> float:
    number = parse_number(text[:100])
    if number is None or not low <= number <= high:
        raise ValueError(f"{what} cannot be {text[:40]!r}. Type a number from {low:g} to {high:g}.")
    return number
