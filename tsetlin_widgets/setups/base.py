"""What every setup has: a player's kind, the simulation's settings, and a way from a system."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np

from .. import catalogue, checks
from ..games import Game
from ..learners import FAMILIES, Classical, Scheme, reward_penalty
from ..lineup import Player
from ..system import System

SCHEMES = {"RI": "Reward–inaction", "RP": "Reward–penalty"}
KINDS = {**{letter: name for letter, (_, name) in FAMILIES.items()}, **SCHEMES}
# The kind of an automaton that came from code.
OWN = "own"

# The settings that say how a system is watched, and not what it is.
WATCHING = {"runs", "horizon", "speed", "seed", "zoomed"}

MAX_RUNS, MAX_HORIZON, MAX_SPEED, MAX_SEED = 100, 10**6, 10**9, 2**32 - 1
MAX_LABEL = 200


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`speed` is in plays a second. `zoomed` stretches the time axis until W shows."""

    title: ClassVar[str]

    kind: str = "L"
    depth: int = 5
    rate: float = 0.02
    runs: int = 12
    horizon: int = 100_000
    speed: int = 10_000
    seed: int = 1
    zoomed: bool = False
    labels: tuple | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = _frozen(getattr(self, field.name))
            if field.type is bool and not isinstance(value, bool):
                raise ValueError(
                    f"{field.name} is {checks.shown(value)}, but must be true or false."
                )
            vars(self)[field.name] = value
        vars(self).update(
            depth=checks.whole("depth", self.depth, 1, 10**12),
            rate=checks.number("rate", self.rate, 1e-9, 1),
            runs=checks.whole("runs", self.runs, 1, MAX_RUNS),
            horizon=checks.whole("horizon", self.horizon, 1, MAX_HORIZON),
            speed=checks.whole("speed", self.speed, 1, MAX_SPEED),
            seed=checks.whole("seed", self.seed, 0, MAX_SEED),
        )
        self.check()

    def check(self) -> None:
        """Refuse what the explorer has no room for. `system` checks the rest."""

    def system(self) -> System:
        raise NotImplementedError

    @property
    def vary(self) -> int | None:
        """The player whose depth is `depth`; None if it is everyone's."""
        return None

    @property
    def family(self) -> Callable[[int], System] | None:
        """The system at any depth, if a user's function decides that."""
        return None

    def in_use(self) -> dict[str, Any]:
        """The plain settings that have a say in the results."""
        kinds = {self.kind, getattr(self, "second_kind", self.kind)}
        idle = {"labels", "speed", "zoomed", "own", "given"}
        idle |= set() if kinds & SCHEMES.keys() else {"rate"}
        idle |= set() if self.kind in FAMILIES or self.family else {"depth"}
        return {
            name: own for name, own in vars(self).items() if name not in idle and own is not None
        }

    @classmethod
    def settings_of(cls, system: System) -> dict[str, Any]:
        """The settings that come closest to `system`. May raise ValueError."""
        raise NotImplementedError

    @classmethod
    def of(cls, system: System, **settings: Any) -> Self | None:
        """The setup that makes exactly `system`, if there is one."""
        try:
            setup = cls(**{**cls.settings_of(system), **settings})
            return setup if _same(setup.system(), system) else None
        except ValueError:
            return None

    def player(self, actions: int, kind: str | None = None, depth: int | None = None) -> Player:
        kind = self.kind if kind is None else kind
        if not (isinstance(kind, str) and kind in KINDS):
            raise ValueError(f"kind is {checks.shown(kind)}, but it must be one of {list(KINDS)}.")
        if kind in SCHEMES:
            return reward_penalty(actions, self.rate, self.rate if kind == "RP" else 0.0)
        return catalogue.named(FAMILIES[kind][0]).build(
            actions, self.depth if depth is None else depth
        )


def player_settings(player: Player) -> dict[str, Any]:
    if isinstance(player, Scheme):
        return {"kind": "RP" if player.penalty_rate else "RI", "rate": player.rate}
    if isinstance(player, Classical):
        return {"kind": player.kind, "depth": player.depth}
    return {"kind": OWN}


def at_most(what: str, count: int, most: int) -> None:
    if count > most:
        raise ValueError(f"There are {count:,} {what}, but this explorer shows at most {most:,}.")


def resized(values: tuple, count: int, filler: Any) -> tuple:
    """Cut to `count` entries, or extended by `filler(index)`."""
    return (*values[:count], *map(filler, range(len(values), count)))


def _frozen(value: Any, depth: int = 0) -> Any:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str):
        at_most("characters in a label", len(value), MAX_LABEL)
        # A lone surrogate could be sent to no page.
        return value.encode(errors="replace").decode()
    if isinstance(value, list | tuple):
        at_most("levels of nesting", depth, 3)
        flat = all(type(item) is float for item in value)
        return tuple(value) if flat else tuple(_frozen(item, depth + 1) for item in value)
    return value


def _alike(one: Any, other: Any) -> bool:
    """Equal, but for the rounding of 1 − (1 − q)."""
    if one is None or other is None or np.shape(one) != np.shape(other):
        return one is other
    return np.allclose(one, other, rtol=1e-14, atol=0)


def _same(one: System, other: System) -> bool:
    def arrays(game: Game) -> list[Any]:
        return [game.switch, *vars(game.rule).values()]

    return (
        (one.players, one.start, one.game.labels) == (other.players, other.start, other.game.labels)
        and type(one.game.rule) is type(other.game.rule)
        and all(map(_alike, arrays(one.game), arrays(other.game)))
    )
