"""Sparing a user's update the new array that an expression like `totals / pulls` makes.

To take and free that memory costs more than the arithmetic. One more pass of numba's compiler gives
each such expression a *scratch* array of its own, which it fills again at every play.
"""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.np.numpy_support import as_dtype

from .step import array_at


@register_pass(mutates_CFG=False, analysis_only=False)
class UseScratch(FunctionPass):
    """It needs `state.actions`, and adds to `state.scratch` the arrays that must be kept alive."""

    _name = "tsetlin_widgets_use_scratch"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        definitions = build_definitions(blocks)
        # In a loop, the last round's array may still be in use.
        loops = compute_cfg_from_blocks(blocks).loops().values()
        for label in blocks.keys() - {label for loop in loops for label in loop.body}:
            block = blocks[label]
            for statement in list(block.find_insts(ir.Assign)):
                value = statement.value
                if _is(value, "arrayexpr") and _is_per_action(value, state, definitions, ()):
                    _replace(statement, block, state)
        state.func_ir._definitions = build_definitions(blocks)
        return True


def _is(value: Any, operation: str) -> bool:
    return isinstance(value, ir.Expr) and value.op == operation


def _is_per_action(value: Any, state: Any, definitions: Any, trail: tuple[str, ...]) -> bool:
    """Whether it is sure to be a number, or an array with one for each action."""
    if isinstance(value, ir.Arg):
        return value.index in (0, 3, 4)
    if isinstance(value, ir.Var):
        if isinstance(state.typemap[value.name], types.Number | types.Boolean):
            return True
        sources = [] if value.name in trail else definitions.get(value.name, [])
        trail = (*trail, value.name)
    elif _is(value, "arrayexpr"):
        sources = value.list_vars()
    else:
        sources = [value.lhs] if _is(value, "inplace_binop") else []
    return bool(sources) and all(_is_per_action(own, state, definitions, trail) for own in sources)


def _replace(statement: Any, block: Any, state: Any) -> None:
    """Call a function that fills a scratch array, in place of the statement's expression."""
    expression, place = statement.value, statement.loc
    operands = list({own.name: own for own in expression.list_vars()}.values())
    kinds = {own.name: state.typemap[own.name] for own in operands}
    state.scratch.append(np.empty(state.actions, as_dtype(expression.ty.dtype)))
    filler = _filler(expression.expr, kinds, state.scratch[-1])

    function = block.scope.make_temp(place)
    block.body.insert(
        block.body.index(statement), ir.Assign(ir.Global("filler", filler, place), function, place)
    )
    statement.value = ir.Expr.call(function, operands, (), place)
    state.typemap[function.name] = kind = numba.typeof(filler)
    signature = state.typingctx.resolve_function_type(kind, tuple(kinds.values()), {})
    state.calltypes[statement.value] = signature


def _filler(tree: Any, kinds: dict[str, Any], scratch: Any) -> Any:
    """`tree` is an operation and its operands, each a variable of `kinds`, a constant or a tree."""
    scope = {"array_at": array_at, "AT": np.uintp(scratch.ctypes.data), "KIND": scratch.dtype.type}
    arguments = {name: f"operand{number}" for number, name in enumerate(kinds)}

    def written(node: Any) -> str:
        if isinstance(node, ir.Var):
            return arguments[node.name] + "[action]" * isinstance(kinds[node.name], types.Array)
        name = f"known{len(scope)}"
        scope[name] = node.value if isinstance(node, ir.Const) else node[0]
        return name if isinstance(node, ir.Const) else f"{name}({', '.join(map(written, node[1]))})"

    source = f"""def fill({", ".join(arguments.values())}):
        filled = array_at(AT, {len(scratch)}, KIND)
        for action in range({len(scratch)}):
            filled[action] = {written(tree)}
        return filled"""
    exec(source, scope)
    return numba.njit(scope["fill"], error_model="numpy", forceinline=True)
