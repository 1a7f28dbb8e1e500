"""The three steps of the Tsetlin machine tab. Each reads its own settings of the tab."""

from typing import Any

from .clauses import OneClause, OneLiteral
from .whole_machine import WholeMachine

STEPS: dict[str, Any] = {
    "literal": OneLiteral,
    "clause": OneClause,
    "machine": WholeMachine,
}

__all__ = ["STEPS", "OneClause", "OneLiteral", "WholeMachine"]
