"""Pieces of `Work` that share a deadline.

A figure for a paper sets no deadline and gets whole answers. An explorer gets what fits in a
frame, and calls `work` in later frames for the rest.
"""

import math
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Generic

from ..numerics.work import NoExactResult, Result, Work


class Job(Generic[Result]):
    """`value` is None until something is known, and may be partial until `done`."""

    def __init__(self, work: Work[Result]) -> None:
        self._work = work
        self.value: Result | None = None
        self.refusal: NoExactResult | None = None
        self.done = False

    def step(self) -> bool:
        """Do one slice, and say whether it brought news."""
        try:
            known = next(self._work)
        except StopIteration as end:
            self.value, self.done = end.value, True
        except NoExactResult as refusal:
            # A traceback would keep the arrays of the refused work alive.
            refusal.__context__ = None
            self.refusal, self.done = refusal.with_traceback(None), True
        else:
            if known is None:
                return False
            self.value = known
        return True


class Jobs:
    """`deadline` is a reading of `time.perf_counter`. Lasting jobs of `earlier` are taken over."""

    def __init__(self, earlier: "Jobs | None" = None) -> None:
        self.deadline = math.inf
        self._jobs: dict[Hashable, Job] = {}
        self._lasting: dict[Hashable, Job] = {}
        self._inherited: dict[Hashable, Job] = {}
        if earlier is not None:
            self._inherited = earlier._lasting or earlier._inherited

    @property
    def pending(self) -> bool:
        return not all(job.done for job in self._jobs.values())

    def work(self) -> bool:
        """Give the unfinished jobs turns until the deadline, and say whether there is news."""
        news = False
        while self.pending and perf_counter() < self.deadline:
            key = next(key for key, job in self._jobs.items() if not job.done)
            self._jobs[key] = job = self._jobs.pop(key)
            news |= job.step()
        return news

    def ask(
        self, key: Hashable, begin: Callable[[], Work[Result]], lasting: bool = False
    ) -> Job[Result]:
        """The job called `key`. A new one is begun, and worked on until the deadline.

        A `lasting` job's key says all that it depends on, so the next `Jobs` can go on with it.
        """
        job = self._jobs.get(key)
        if job is None:
            job = self._jobs[key] = self._inherited.get(key) or Job(begin())
            if lasting:
                self._lasting[key] = job
            while not job.done and perf_counter() < self.deadline:
                job.step()
        return job
