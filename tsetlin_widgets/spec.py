"""How a piece of the model was made, so that its `repr` is code that makes it again."""

from typing import Any

import numpy as np


class Spec:
    """A public factory's name and its validated arguments."""

    def __init__(self, factory: str, **arguments: Any) -> None:
        self.factory = factory
        self.arguments = {
            name: value
            for name, value in arguments.items()
            if value is not None and value is not False
        }

    def __str__(self) -> str:
        listed = ", ".join(
            f"{name}={value.tolist() if isinstance(value, np.ndarray) else value!r}"
            for name, value in self.arguments.items()
        )
        return f"tw.{self.factory}({listed})"
