"""What a numeric setting may be, where a slider's handle stops, and how a number is typed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import checks
from ..reading import parse_number

_GROUPED = re.compile(r"[1-9]\d{0,2}([, _'\u00a0\u202f]\d{3})+")
# One, or a thousand to a German reader.
_DOT_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass(frozen=True)
class Scale:
    """The handle visits `stops`, and any number from `least` to `most` can be typed.

    A handle holds only a whole-number position, so it never rounds the setting. Where `stops` is a
    range, the position is the number itself. `words` are shown in place of some numbers.
    """

    stops: Sequence[float]
    least: float
    most: float
    whole: bool = False
    words: Mapping[float, str] = field(default_factory=dict)

    def __call__(self, name: str, value: Any) -> Any:
        """The value, checked."""
        if self.whole:
            return checks.whole(name, value, int(self.least), int(self.most))
        return checks.number(name, value, self.least, self.most) + 0.0

    def ends(self, *reached: float) -> tuple[int, int]:
        """The handle's first and last position. A range widens to hold what was `reached`."""
        if isinstance(self.stops, range):
            return int(min(self.stops[0], *reached)), int(max(self.stops[-1], *reached))
        return 0, len(self.stops) - 1

    def position(self, value: float) -> int:
        if isinstance(self.stops, range):
            return int(value)
        return int(np.abs(np.subtract(self.stops, value)).argmin())

    def at(self, label: str, position: Any) -> Any:
        if isinstance(self.stops, range):
            return self(label, position)
        return self.stops[checks.whole(label, position, *self.ends())]

    def text(self, value: float) -> str:
        """With every digit, so that what is shown is what is used."""
        if value in self.words:
            return self.words[value]
        if self.whole:
            return f"{value:,}" if self.stops else str(value)
        return f"{value:.2f}" if round(value, 2) == value else digits(value)

    def read(self, label: str, typed: str) -> Any:
        text = typed.strip()[:100]
        number = next((own for own, word in self.words.items() if word == text.lower()), None)
        if self.whole and _GROUPED.fullmatch(text):
            number = int(re.sub(r"\D", "", text))
        elif number is None and not (self.whole and _DOT_GROUPED.fullmatch(text)):
            number = parse_number(text)
        try:
            return self(label, number)
        except ValueError:
            wanted = f"number from {self.least:g} to {self.most:g}"
            if self.whole:
                wanted = f"whole number from {self.least:,} to {self.most:,}"
            raise ValueError(f"{label} cannot be “{text[:40]}”. Type a {wanted}.") from None


def digits(value: float) -> str:
    """The shortest text that reads back as `value`."""
    if 0 < abs(value) < 1e-6:
        return repr(float(value))
    return np.format_float_positional(value + 0.0, trim="-")


def counting(low: int, high: int, most: int) -> Scale:
    """Whole numbers. The handle goes from `low` to `high`, and 1 to `most` can be typed."""
    return Scale(range(low, high + 1), 1, most, whole=True)


def hundredths(low: float, high: float, typed: tuple[float, float] | None = None) -> Scale:
    stops = tuple(stop / 100 for stop in range(round(100 * low), round(100 * high) + 1))
    return Scale(stops, *(typed or (low, high)))


PROBABILITY, PAYOFF = hundredths(0, 1), hundredths(-1, 1)
