"""Colours, dashes and the wording of numbers.

The hues follow Okabe and Ito's palette for colour-blind readers. Nothing is told apart by colour
alone, so that every figure survives greyscale.
"""

import math

INK, MUTED, FAINT = "#1b2430", "#5b6470", "#8c949e"
PAPER, PANEL, BAND = "#ffffff", "#f3f5f9", "#e4e7ec"
EXACT, SIMULATED, LOSS = "#0072b2", "#008a63", "#c85500"

DASHED, DOTTED, DASH_DOT = (0, (4, 2)), (0, (1, 1.8)), (0, (5, 1.5, 1, 1.5))
# Colour, dash and marker of the n-th of several curves or groups.
SERIES = (
    (EXACT, "solid", "o"),
    (LOSS, DASHED, "s"),
    ("#b0568c", DASH_DOT, "D"),
    ("#b07c00", DOTTED, "h"),
    ("#3d9bd1", (0, (8, 2)), "p"),
    (FAINT, (0, (2, 1)), "8"),
)

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def series(index: int) -> tuple:
    return SERIES[index % len(SERIES)]


def signed(value: float, decimals: int = 4) -> str:
    """With a true minus sign, and never −0."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def percent(share: float) -> str:
    """Never 0% or 100% for a share that merely rounds to them."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}".replace(".0%", "%")


def decimal(value: float) -> str:
    """As typed, with at least two decimals."""
    return (f"{value:z.2f}" if round(value, 2) == value else f"{value:.6g}").replace("-", "−")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def power_of_ten(value: float) -> str:
    exponent = round(math.log10(value))
    return {0: "1", 1: "10"}.get(exponent, "10" + str(exponent).translate(_SUPERSCRIPTS))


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
