"""Work that is done once, whether those who need it ask one after another or take turns."""

import threading
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary

from .work import Limits, NoExactResult, Result, Work


class _Shared:
    """Any of its waiters may do the next slice. `ending` is the result or the refusal."""

    def __init__(self, work: Work[Any]) -> None:
        self._work, self._lock = work, threading.Lock()
        self.ending: Any = None
        self.broken = False

    def step(self) -> None:
        with self._lock:
            if self.ending is not None or self.broken:
                return
            try:
                next(self._work)
            except StopIteration as end:
                self.ending = end.value
            except NoExactResult as refusal:
                # Its traceback would keep the arrays of the refused work alive.
                self.ending = NoExactResult(refusal.cause, refusal.advice)
            except BaseException:
                self.broken = True
                raise


class Memo:
    """A result serves under any limits, and a refusal only under those that led to it."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._refused: dict[Hashable, _Shared] = {}
        # Work that nobody waits for any more is let go at once, with its arrays.
        self._begun: WeakValueDictionary[Hashable, _Shared] = WeakValueDictionary()

    def once(
        self,
        key: Hashable,
        limits: Limits,
        begin: Callable[[], Work[Result]],
        keep: Callable[[Result], bool] = lambda _: True,
    ) -> Work[Result]:
        if key in self._results:
            return self._results[key]
        while True:
            shared = self._refused.get((key, limits)) or self._begun.get((key, limits))
            # Work that Ctrl-C has broken off is begun again.
            if shared is None or shared.broken:
                shared = self._begun[key, limits] = _Shared(begin())
            while shared.ending is None and not shared.broken:
                shared.step()
                yield
            if not shared.broken:
                break
        if isinstance(shared.ending, NoExactResult):
            self._refused[key, limits] = shared
            raise NoExactResult(shared.ending.cause, shared.ending.advice)
        if keep(shared.ending):
            self._results[key] = shared.ending
        return shared.ending
