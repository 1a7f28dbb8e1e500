"""How a piece of the model was made: the source of its `repr`, its equality and its link.

As plain data, a spec is `{"kind": name, "arguments": {…}}`. JSON has no tuples and only text for
keys, so a tuple is `{"tuple": […]}` and a dict is `{"items": [[key, value], …]}`.
"""

import hashlib
import math
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from . import catalogue, checks
from .checks import Refusal


class Spec:
    """A factory of the catalogue, or its name, with validated arguments. Immutable.

    An argument that is an array, or `Packed`, stands for its `tolist()`.
    """

    # What a factory from outside returned. It counts for equality, since the factory may read a
    # variable that has changed between two calls, and equal things share cached results.
    _result: "Specified | None" = None

    def __init__(self, factory: str | Callable[..., Any], /, **arguments: Any) -> None:
        self.factory: Any = catalogue.named(factory).build if isinstance(factory, str) else factory
        defaults = self.kind.defaults
        self.arguments: dict[str, Any] = {
            name: checks.read_only(value) if isinstance(value, np.ndarray) else value
            for name, value in arguments.items()
            if not ((value is None or value is False) and defaults.get(name, ...) is value)
        }

    @property
    def kind(self) -> catalogue.Kind:
        return self.factory.catalogue_entry

    @property
    def name(self) -> str:
        return self.kind.name

    def build(self) -> Any:
        arguments = {name: _listed(value) for name, value in self.arguments.items()}
        return _built(self.kind, arguments)

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={_listed(value)!r}" for name, value in self.arguments.items())
        return f"{'tw.' * self.kind.is_built_in}{self.name}({listed})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spec) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> tuple[Any, ...]:
        """A hash holds in one process only."""
        return self.factory, self.arguments, self._result

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Spec.__init__(self, state[0], **state[1])
        self._result = state[2]

    @cached_property
    def _key(self) -> Hashable:
        # The factory, not its name: a kind that was edited and registered again is another kind.
        arguments = frozenset((name, key_of(own)) for name, own in self.arguments.items())
        return self.factory, arguments, self._result

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)


class Specified:
    """Anything that prints, compares and hashes as its `spec`."""

    role: ClassVar[catalogue.Role]
    spec: Spec

    def __repr__(self) -> str:
        return repr(self.spec)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Specified) and self.spec == other.spec)

    def __hash__(self) -> int:
        return self.spec._hash

    def made_by(self, factory: Callable[..., Any], arguments: dict[str, Any]) -> Self:
        """The same thing, going by the name of another factory."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), spec=Spec(factory, **arguments))
        twin.spec._result = self
        return twin


def to_data(value: Any) -> Any:
    """A spec, or anything that has one, as JSON-ready data."""
    value = _listed(value.spec if isinstance(value, Specified) else value)
    if isinstance(value, Spec):
        arguments = {name: to_data(own) for name, own in value.arguments.items()}
        return {"kind": value.name, "arguments": arguments}
    if type(value) is list:
        return [to_data(own) for own in value]
    if type(value) is tuple:
        return {"tuple": to_data(list(value))}
    if type(value) is dict:
        return {"items": [to_data(list(pair)) for pair in value.items()]}
    if not is_scalar(value):
        raise Refusal(
            f"{getattr(value, '__name__', None) or checks.shown(value)} is no plain data, so a "
            "link cannot hold it.",
            "Only finite numbers, text, lists, tuples, dicts, learners and games can go in.",
        )
    return value


def from_data(data: Any) -> Any:
    """The learner, game or system that `to_data` described. Only the catalogue is called."""
    try:
        made = _decoded(data)
    except ValueError:
        raise
    except Exception as error:  # A factory from outside may fail in any way on the wrong data.
        raise Refusal(f"The data describes no learner, game or system: {error}") from error
    if not isinstance(made, Specified):
        raise Refusal(f"{checks.shown(data)} describes no learner, game or system.")
    return made


def imports(value: Any) -> list[str]:
    """The lines that a script needs, besides `import tsetlin_widgets as tw`, to run the `repr`."""
    lines = set()
    for part in _parts_of(value):
        if hasattr(part, "script_lines"):
            lines.add(part.script_lines)
        if not isinstance(part, Spec):
            continue
        kind = part.kind
        home = kind.build.__module__
        if home == "__main__" or kind.build.__qualname__ != kind.name:
            lines.add(f"# Paste the definition of {kind.name} here: no file can import it.")
        elif not kind.is_built_in:
            lines.add(f"from {home} import {kind.name}")
    return sorted(lines)


def _parts_of(value: Any) -> Iterator[Any]:
    value = value.spec if isinstance(value, Specified) else value
    yield value
    if isinstance(value, Spec):
        value = value.arguments
    if isinstance(value, dict | list | tuple):
        for own in value.values() if isinstance(value, dict) else value:
            yield from _parts_of(own)


def _decoded(data: Any) -> Any:
    match data:
        case list():
            return [_decoded(own) for own in data]
        case {"kind": name, "arguments": dict(arguments), **others} if not others:
            kind = catalogue.named(name)
            return _built(kind, {key: _decoded(own) for key, own in arguments.items()})
        case {"tuple": list(items), **others} if not others:
            return tuple(_decoded(items))
        case {"items": list(pairs), **others} if not others:
            return dict(_decoded(pairs))
    if not is_scalar(data):
        raise Refusal(f"{checks.shown(data)} describes no learner, game or system.")
    return data


def _built(kind: catalogue.Kind, arguments: dict[str, Any]) -> Any:
    """A class whose call does not take its spec's arguments by name has `from_arguments`."""
    return getattr(kind.build, "from_arguments", kind.build)(**arguments)


def is_scalar(value: Any) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    return value is None or type(value) in (bool, int, str)


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic | Packed) else value


class Packed:
    """An argument kept in `arrays`, and spelled out by `tolist` only when it is printed."""

    arrays: tuple[np.ndarray, ...]

    def tolist(self) -> Any:
        raise NotImplementedError


def key_of(value: Any) -> Hashable:
    """Small and hashable, and equal only for equal arguments."""
    if isinstance(value, np.ndarray):
        digest = hashlib.sha256(np.ascontiguousarray(value).data).digest()
        return value.shape, value.dtype.str, digest
    if isinstance(value, Packed):
        return Packed, key_of(value.arrays)
    if isinstance(value, dict):
        return dict, key_of(list(value.items()))
    if isinstance(value, list | tuple):
        return type(value), *map(key_of, value)
    return value if isinstance(value, Hashable) else (id, id(value))
