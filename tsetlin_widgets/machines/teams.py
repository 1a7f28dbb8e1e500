"""The automata of a Tsetlin machine: a team of clauses for each class."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..checks import Ints, Refusal
from .feedback import MAX_LITERAL_DEPTH
from .literals import WORD_BITS, packed, rule_text, unpacked, with_negations

MAX_AUTOMATA = 100_000_000
# Words of automata, or of literals to test, between two chances for Ctrl-C.
_WORDS_PER_SLICE = 4_000_000


class Learning(NamedTuple):
    """The settings that may change from one example to the next."""

    threshold: int
    s: float
    boost: bool


class Examples(NamedTuple):
    """`literals[word, example]`, the number of each one's class, and room for their order."""

    literals: Ints
    labels: Ints
    order: Ints

    @classmethod
    def of(cls, bits: Ints, labels: Ints) -> "Examples":
        return cls(packed(with_negations(bits)), labels, np.zeros(len(labels), np.int64))


class Rule(NamedTuple):
    """So many `copies` of one clause give their `vote`, 1 or −1, to the class numbered `team`."""

    team: int
    vote: int
    literals: tuple[int, ...]
    text: str
    copies: int


class Teams:
    """The first half of a class's clauses vote for it, and the second half against.

    `given` and `judged` tell of the last example, as `machine_kernel.train_teams` describes.
    """

    def __init__(
        self, classes: int, clauses: int, names: tuple[str, ...], depth: int, key: np.uint64
    ) -> None:
        self.clauses, self.names, self.depth, self._key = clauses, names, depth, key
        words = -(-2 * len(names) // WORD_BITS)
        require_room(classes, clauses, len(names))
        self._included = np.zeros((classes, words, clauses), np.uint64)
        # Each count of digits has a kernel of its own, so there are only two.
        digits = range(7 if depth <= 128 else (MAX_LITERAL_DEPTH - 1).bit_length())
        self._levels = np.zeros((classes, clauses, words, len(digits)), np.uint64)
        self._spare = tuple(np.uint64(0 if (depth - 1) >> at & 1 else 2**64 - 1) for at in digits)
        # The kernel itself counts the examples, so that Ctrl-C cannot put the count out of step.
        self._clock = np.zeros(3, np.int64)
        self.given, self.judged = np.zeros((classes, clauses), np.int8), np.zeros(5, np.int64)

    @property
    def seen(self) -> int:
        return int(self._clock[0])

    @property
    def slice_steps(self) -> int:
        """How many examples take some hundredths of a second at most."""
        return max(1, _WORDS_PER_SLICE // (2 * self._included[0].size + 50))

    def begin_pass(self) -> None:
        """Other examples follow."""
        self._clock[1] = 0

    def learn(self, examples: Examples, learning: Learning, steps: int) -> None:
        from .machine_kernel import train_teams

        train_teams(
            (self._included, self._levels, self._spare),
            tuple(examples),
            (2 * len(self.names), *learning),
            self._key,
            self._clock,
            steps,
            (self.given, self.judged),
        )

    def vote(self, literals: Ints) -> tuple[Ints, Ints]:
        """The sums `[class, example]`, and the number of the class that wins each example."""
        from .machine_kernel import count_votes

        rows, most = literals.shape[1], max(512, 20 * _WORDS_PER_SLICE // self._included.size)
        if rows > most:
            parts = [self.vote(literals[:, at : at + most].copy()) for at in range(0, rows, most)]
            return np.hstack([own[0] for own in parts]), np.hstack([own[1] for own in parts])
        sums, winners = np.zeros((len(self._included), rows), np.int64), np.empty(rows, np.int64)
        count_votes(self._included, literals, sums, winners)
        return sums, winners

    def accuracy(self, examples: Examples) -> float:
        right = self.vote(examples.literals)[1] == examples.labels
        return np.count_nonzero(right) / len(right)

    def included(self) -> Ints:
        """`[class, clause, literal]`."""
        return unpacked(self._included.transpose(0, 2, 1), 2 * len(self.names))

    def states(self) -> Ints:
        """`[class, clause, literal]`, from 0 to 2 × depth − 1."""
        included = self.included()
        levels = np.zeros(included.shape, np.int32)
        for digit in range((self.depth - 1).bit_length()):
            levels += unpacked(self._levels[..., digit], included.shape[2]) * np.int32(1 << digit)
        return np.where(included, self.depth + levels, self.depth - 1 - levels)

    def rules(self) -> list[Rule]:
        """The clauses that are not empty: by class and vote, then the commonest and shortest."""
        found = Counter(
            (team, 1 if 2 * clause < self.clauses else -1, tuple(own.nonzero()[0].tolist()))
            for team, clauses in enumerate(self.included())
            for clause, own in enumerate(clauses)
        )
        rules = (
            Rule(team, vote, literals, rule_text(literals, self.names), copies)
            for (team, vote, literals), copies in found.items()
            if literals
        )
        return sorted(
            rules, key=lambda own: (own.team, -own.vote, -own.copies, len(own.literals), own.text)
        )


def require_room(classes: int, clauses: int, inputs: int, runs: int = 1) -> None:
    # A clause takes a whole word, however few its literals.
    if runs * classes * clauses * max(2 * inputs, WORD_BITS) > MAX_AUTOMATA:
        raise Refusal(
            f"{runs * classes * clauses:,} clauses of {2 * inputs:,} literals are too many: the "
            f"limit is {MAX_AUTOMATA:,} automata, at {WORD_BITS} or more to a clause.",
            "Use fewer clauses, classes, inputs or runs.",
        )
