"""Some rules to pass to `network_game` as `win`, and some starts for Life.

An automaton L of depth 1 keeps its action after a win and changes it after a loss. So it follows a
cellular automaton if it wins just when the cell is to stay as it is.
"""

from collections.abc import Callable, Sequence

import numpy as np

from .. import checks
from .graphs import Network

Rule = Callable[[int, tuple[int, ...]], float]

GLIDER = (".#.", "..#", "###")
R_PENTOMINO = (".##", "##.", ".#.")


def agreeing(reward: float) -> Rule:
    """A player wins with `reward` if all its neighbours agree with it, with 1 − `reward` if none
    does, and in proportion between. Below ½, it pays to differ."""
    reward = checks.number("reward", reward, 0, 1)

    def win(own: int, others: tuple[int, ...]) -> float:
        share = others.count(own) / len(others) if others else 0.5
        return round(share * reward + (1 - share) * (1 - reward), 12)

    return win


def life(noise: float = 0.0) -> Rule:
    """Conway's Life, for eight neighbours. A cell does the wrong thing with the chance `noise`."""
    return _cellular(lambda own, others: sum(others) == 3 or sum(others) == 3 - own, noise)


def elementary(number: int, noise: float = 0.0) -> Rule:
    """Wolfram's elementary cellular automaton, for the neighbours (left, right)."""
    number = checks.whole("number", number, 0, 255)
    return _cellular(lambda own, others: number >> (4 * others[0] + 2 * own + others[1]) & 1, noise)


def _cellular(next_action: Callable[[int, tuple[int, ...]], int], noise: float) -> Rule:
    noise = checks.number("noise", noise, 0, 1)
    return lambda own, others: 1 - noise if next_action(own, others) == own else noise


def pattern(network: Network, rows: Sequence[str]) -> list[int]:
    """A `start` with action 1 at each # of `rows`, in the middle of a grid."""
    shape = np.array([[mark == "#" for mark in row] for row in rows])
    room = np.subtract(network.grid or (1, network.nodes), shape.shape)
    if room.min() < 0:
        raise ValueError(f"The pattern has {checks.size(shape.shape)}, too many for this network.")
    return np.pad(shape, np.transpose([room // 2, room - room // 2])).ravel().astype(int).tolist()
