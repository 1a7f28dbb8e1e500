"""How schemes change their probabilities, in the plain Python that numba can compile."""

from ..checks import Floats


def reinforce(chances: Floats, action: int, won: bool, rate: float, penalty_rate: float) -> None:
    """The linear rule, in place. The simulation kernel compiles this very function."""
    if not won and (penalty_rate == 0 or len(chances) == 1):
        return
    kept = 1 - (rate if won else penalty_rate)
    to_others = 0.0 if won else penalty_rate / (len(chances) - 1)
    for other in range(len(chances)):
        gain = (rate if won else 0.0) if other == action else to_others
        # Flushing the hopeless to zero avoids subnormal numbers, which are slow.
        chances[other] = kept * chances[other] + gain if chances[other] > 1e-300 else gain
