"""Colours, dashes and the wording of numbers.

The hues follow Okabe and Ito's palette for colour-blind readers. Nothing is told apart by colour
alone, so that every figure survives greyscale.
"""

import math

from ..checks import superscript

INK, MUTED, FAINT = "#1b2430", "#5b6470", "#8c949e"
PAPER, PANEL, BAND = "#ffffff", "#f3f5f9", "#e4e7ec"
EXACT, SIMULATED, LOSS = "#0072b2", "#008a63", "#c85500"
ON_DARK = {
    INK: "#e9edf2",
    MUTED: "#aab2bd",
    FAINT: "#7c8490",
    EXACT: "#56b4e9",
    SIMULATED: "#2fc79b",
    LOSS: "#f08a3c",
}

DASHED, DOTTED, DASH_DOT = (0, (4, 2)), (0, (1, 1.8)), (0, (5, 1.5, 1, 1.5))
# Seven is prime to six and to four, so dozens of curves or groups all differ in some way.
_COLOURS = (EXACT, LOSS, "#b0568c", "#b07c00", SIMULATED, "#7b61c4", INK)
# Each pattern is short enough to show in a key.
_DASHES = ("solid", DASHED, DASH_DOT, DOTTED, (0, (2.6, 0.9, 0.8, 0.9, 0.8, 0.9)), (0, (2, 1)))
MARKERS = ("o", "s", "D", "h")

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def series(index: int) -> tuple:
    """The colour, dash and marker of one of several curves or groups."""
    return tuple(own[index % len(own)] for own in (_COLOURS, _DASHES, MARKERS))


def signed(value: float, decimals: int = 4) -> str:
    """With a true minus sign, and never −0."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    """Never 0% or 100% for a share that merely rounds to them."""
    least = 10.0**-decimals
    if 0 < 100 * share < least / 2:
        return f"<{least:g}%"
    if 100 - least / 2 <= 100 * share < 100:
        return f">{100 - least:g}%"
    return f"{share:.{decimals}%}".replace(".0%", "%")


def decimal(value: float) -> str:
    """As typed, with at least two decimals."""
    return (f"{value:z.2f}" if round(value, 2) == value else f"{value:.6g}").replace("-", "−")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def power_of_ten(value: float) -> str:
    exponent = round(math.log10(value))
    return {0: "1", 1: "10"}.get(exponent, "10" + superscript(exponent))


def count(number: int) -> str:
    """A round count, in full up to a million."""
    if number <= 10**6:
        return f"{number:,}"
    unit = 10 ** (len(str(number)) - 1)
    return power_of_ten(unit) if number == unit else f"{number / unit:g}×{power_of_ten(unit)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
