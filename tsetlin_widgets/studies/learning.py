"""The exact results of a clause, and of a machine's task, as jobs for pictures and explorers."""

from typing import NamedTuple

from ..checks import Floats
from ..machines import Clause
from ..machines.clause_chain import ClauseChain, Moments, clause_chain
from ..machines.machine_run import Task
from ..machines.runs import marks_up_to
from ..numerics.work import Limits, Work
from .jobs import Job, Jobs


class SolvedClause(NamedTuple):
    """The long run of a clause. `shares` are those of the states of its `chain`."""

    chain: ClauseChain
    shares: Floats
    occupancy: Floats
    rules: dict[str, float]
    accuracy: float


class ClauseAnalysis(Jobs):
    def __init__(self, clause: Clause, limits: Limits, earlier: Jobs | None = None) -> None:
        super().__init__(earlier)
        self.system, self._limits = clause, limits

    def long_run(self) -> Job[SolvedClause]:
        return self.ask(self.system, self._solve, lasting=True)

    def curve(self, last: int) -> Moments | None:
        """The mean accuracy up to `last` examples, or as far as the limits allow."""
        solved = self.long_run().value
        if solved is None:
            return None
        return self.ask(
            ("curve", last),
            lambda: solved.chain.after(marks_up_to(last), solved.shares, self._limits),
        ).value

    def _solve(self) -> Work[SolvedClause]:
        chain = yield from clause_chain(self.system)
        shares = yield from chain.long_run(self._limits)
        views = chain.occupancy(shares), chain.rules(shares), chain.accuracy(shares)
        return SolvedClause(chain, shares, *views)


class TaskAnalysis(Jobs):
    """A machine's chain is far too large to solve, so there are no jobs."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.system = task
