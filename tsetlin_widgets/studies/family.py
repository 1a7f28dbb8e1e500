"""A system for each depth."""

from collections.abc import Callable, Hashable
from functools import cached_property

from .. import checks
from ..learners import Learner
from ..spec import Spec
from ..system import System
from ..theory import Limit

Build = Callable[[int], System]


class Family:
    """`family(depth)` is a `System`. Made by `of`, `of_function` or `given`.

    A function may change anything with the depth, and no number of samples shows that it does not.
    So `only_depth_varies` holds just for a family that was made from a system.
    """

    def __init__(self, source: System | Build, vary: int | None, key: Hashable = None) -> None:
        self._source, self.vary, self._key = source, vary, key
        self.only_depth_varies = not callable(source)
        self.all_depths_vary = self.only_depth_varies and vary is None

    @classmethod
    def of(cls, system: System, vary: int | None = None) -> "Family":
        """The depth of the player `vary`, or of all, changes. With no depth, nothing does."""
        vary = None if vary is None else system.index(vary)
        return cls(system, vary if len(system.players) > 1 else None)

    @classmethod
    def of_function(cls, build: Build, key: Hashable = None) -> "Family":
        """`key` says what `build` depends on, if equal families are made by new functions."""
        return cls(build, None, key)

    @classmethod
    def given(cls, system: System | Build) -> "Family":
        """From an argument that is a function of the depth, or a system that has a depth."""
        return cls.of_function(system) if callable(system) else cls.of(_checked(system).at_depth(1))

    def __call__(self, depth: int) -> System:
        if callable(self._source):
            return _checked(self._source(depth))
        member = self._source if self.depth is None else self._source.at_depth(depth, self.vary)
        # The system that it was made from may know its results already.
        return self._source if depth == self.depth and member == self._source else member

    @cached_property
    def depth(self) -> int | None:
        """That of the system that it was made from: the first among the players who vary."""
        if callable(self._source):
            return None
        players = self._source.players
        varied = players if self.vary is None else [players[self.vary]]
        return next(filter(None, (player.depth for player in varied)), None)

    @cached_property
    def key(self) -> Hashable:
        """Equal for equal families, whichever of their members they were made from."""
        if callable(self._source):
            return self._source if self._key is None else self._key
        system = self._source
        blanks = {own: _but_for_depth(own) for own in set(system.players)}
        players = tuple(
            blanks[own] if self.vary in (None, index) else own
            for index, own in enumerate(system.players)
        )
        return system.game, players, system.start

    @cached_property
    def limit(self) -> Limit | None:
        """Where its members are heading, if all depths grow together and theory knows that."""
        if not self.all_depths_vary:
            return None
        limit = self(self.depth or 1).limit()
        return None if limit.payoff is None else limit


def _but_for_depth(player: Learner) -> Hashable:
    if player.depth is None:
        return player
    return Spec(player.spec.factory, **{**player.spec.arguments, "depth": 0})


def _checked(built: object) -> System:
    if not isinstance(built, System):
        raise ValueError(
            f"system gave {checks.shown(built)}, but it must be a System, or a function from "
            "a depth to one, like lambda depth: System(game, linear(2, depth))."
        )
    return built
