"""Compiling a user's update once for all values of the numbers that it reads from outside.

numba takes such a number for a constant, so every rate of a sweep or a slider would wait for the
compiler. One more pass of that compiler makes the update read them from an array instead.
"""

from typing import Any

import numba
import numpy as np
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions

from ..checks import Floats
from .step import array_at


def readers_of(knobs: dict[str, float], values: Floats) -> dict[str, Any]:
    """For `state.knob_readers`: functions that find the `knobs` in `values`, in order."""
    return {
        name: _reader(values[index:].ctypes.data, type(value))
        for index, (name, value) in enumerate(knobs.items())
    }


def _reader(address: int, kind: type) -> Any:
    where, convert = np.uintp(address), np.int64 if kind is int else np.float64
    return numba.njit(lambda: convert(array_at(where, 1, np.float64)[0]), forceinline=True)


@register_pass(mutates_CFG=False, analysis_only=False)
class ReadKnobs(FunctionPass):
    _name = "tsetlin_widgets_read_knobs"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            body = []
            for statement in block.body:
                body.append(statement)
                value, place = getattr(statement, "value", None), statement.loc
                if not isinstance(value, ir.Global | ir.FreeVar | ir.Arg):
                    continue
                if reader := state.knob_readers.get(value.name):
                    # The statement stays, since numba looks for every argument, but is unused.
                    target, statement.target = statement.target, block.scope.make_temp(place)
                    function = block.scope.make_temp(place)
                    body.append(ir.Assign(ir.Global("reader", reader, place), function, place))
                    body.append(ir.Assign(ir.Expr.call(function, [], (), place), target, place))
            block.body = body
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True
