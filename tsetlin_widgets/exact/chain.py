"""What the long run, the horizon and the waiting time need to know of a system's Markov chain.

Only states that the start can reach are kept, numbered in the order met, so the starting states
come first. `player=None` stands for the mean of all players.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..checks import Floats, Ints, Refusal, superscript
from ..learners import Automaton, Diagram
from ..lineup import Lineup
from ..numerics.work import NoExactResult
from .shares import Shares

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Too unlikely to matter in 10^15 plays, and products that underflow are a hundred times slower.
NEGLIGIBLE = 1e-100


@dataclass(frozen=True, eq=False)
class Transitions:
    """They are listed by source. `opening` has the chance of each starting state."""

    # A smaller chance says only that the transition is possible.
    least_known_chance: ClassVar[float] = 0.0

    opening: Floats
    starts: Ints
    targets: Ints
    chances: Floats

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def start(self) -> Floats:
        """The chance of each state at the first play."""
        return np.pad(self.opening, (0, len(self) - len(self.opening)))

    @property
    def sources(self) -> Ints:
        return np.arange(len(self)).repeat(self.starts[1:] - self.starts[:-1])

    @property
    def is_lattice(self) -> bool:
        """Whether its states may spread in three directions or more, which elimination fills in."""
        return False

    @property
    def steps_spent(self) -> int:
        """What it counts for already, in steps of elimination, so that any refusal comes soon."""
        return 11 * len(self.targets)

    def links(self) -> "csr_array":
        """Which states lead to which, each once: SciPy's searches never end on a repeated entry."""
        links = self._sparse(np.ones(len(self.targets)))
        links.sum_duplicates()
        return links

    def matrix(self, weights: Floats) -> "csr_array":
        """A sparse matrix with one weight per transition, to follow a finite number of plays."""
        matrix = self._sparse(np.where(self.chances < NEGLIGIBLE, 0, weights))
        matrix.eliminate_zeros()
        return matrix

    def by_target(self, *weights: Floats) -> tuple[np.ndarray, ...]:
        """As `matrix`, for a kernel: where each state's arrivals start, their sources, weights."""
        into = self.matrix(np.arange(1.0, len(self.targets) + 1)).T.tocsr()
        order = into.data.astype(np.int64) - 1
        places = into.indptr.astype(np.uint32), into.indices.astype(np.uint32)
        return *places, *(own[order] for own in weights)

    def dense_matrix(self, weights: Floats) -> Floats:
        """As `matrix`."""
        size, kept = len(self), np.where(self.chances < NEGLIGIBLE, 0, weights)
        return np.bincount(self.sources * size + self.targets, kept, size**2).reshape(size, size)

    def _sparse(self, weights: Floats) -> "csr_array":
        from scipy.sparse import csr_array

        return csr_array((weights, self.targets.copy(), self.starts.copy()), (len(self),) * 2)


@dataclass(frozen=True, eq=False)
class Chain(Transitions, ABC):
    lineup: Lineup

    @property
    def is_lattice(self) -> bool:
        return self.lineup.game.players > 2

    @abstractmethod
    def payoffs(self, player: int | None) -> Floats:
        """The expected payoff of the play that each state makes."""

    @abstractmethod
    def moments(self, player: int | None) -> tuple[Floats, Floats]:
        """Each transition's chance times its mean payoff, and each state's mean squared payoff."""

    @abstractmethod
    def class_payoffs(self, states: Ints, classes: Ints, weights: Floats) -> Floats:
        """`[class, player]`: the weighted sums of the payoffs of `states`, by their class.

        The last players may be left out, where each is like one before it.
        """

    @abstractmethod
    def shares(self, states: Ints, weights: Floats) -> Shares:
        """The shares of the plays, if `states` have these shares of the time."""

    @abstractmethod
    def occupancy(self, states: Ints, weights: Floats) -> tuple[Floats, ...]:
        """Likewise the shares of each player's own states."""

    def too_large(self, why: str) -> NoExactResult:
        return too_large(self.lineup, why)


def automata_of(lineup: Lineup, weighs_starts: bool = False) -> list[Automaton]:
    """A caller that `weighs_starts` can take players whose first actions are not equally likely."""
    for number, player in enumerate(lineup.players, 1):
        if not player.is_finite:
            raise NoExactResult(
                f"Player {number}, {player.name}, has no finite chain, and so no exact result.",
                "Use simulate.",
            )
        if not (weighs_starts or lineup.start or player.first_choice is None):
            raise NoExactResult(
                f"Player {number} starts with uneven probabilities, which this method cannot take.",
                "Give start=, or use simulate.",
            )
    try:
        return [player.finite_form for player in lineup.players]
    except Refusal as refusal:
        raise NoExactResult(refusal.cause, refusal.advice) from None


def diagrams_of(lineup: Lineup) -> list[Diagram]:
    """A finite scheme has no diagram of its own, so its automaton's serves."""
    pairs = zip(lineup.players, automata_of(lineup), strict=True)
    return [player.diagram or automaton for player, automaton in pairs]


def state_digits(lineup: Lineup) -> float:
    """The logarithm, to base 10, of the number of states with every player told apart."""
    players = math.fsum(math.log10(player.states) for player in automata_of(lineup, True))
    return math.log10(lineup.game.regimes) + players


def too_large(lineup: Lineup, why: str, counted_digits: float | None = None) -> NoExactResult:
    digits = state_digits(lineup) if counted_digits is None else counted_digits
    opening = "This" if counted_digits is None else "Even with like players counted, this"
    # Of a size so far beyond every limit, no more need be said.
    size = f"{10**digits:,.0f}" if digits < 13 else f"about 10{superscript(round(digits))}"
    detail = f": {why}" * (digits < 13)
    return NoExactResult(
        f"{opening} system has {size} states and is too large to solve exactly{detail}.",
        "Use simulate, or smaller depths.",
    )
