"""The three steps of the Tsetlin machine tab. Each reads its own settings of the tab."""

from .clauses import OneClause, OneLiteral
from .step import Step
from .whole_machine import WholeMachine

STEPS: dict[str, type[Step]] = {
    "literal": OneLiteral,
    "clause": OneClause,
    "machine": WholeMachine,
}

__all__ = ["STEPS", "OneClause", "OneLiteral", "Step", "WholeMachine"]
