"""What is written beside an arrow, in a picture and in the files for papers."""


def chance_text(chance: float, digits: int) -> str:
    """So many significant `digits`, or as many more as it takes not to round a chance up to 1."""
    texts = (f"{chance:.{count}g}" for count in range(digits, 18))
    return next(text for text in texts if text != "1" or chance == 1)


def arrow_label(chance: float, action: int | None, digits: int) -> str:
    """Like "0.3", "on 2" or "on 2: 0.3" for a move after action 2. A plain sure move has none."""
    parts = [] if action is None else [f"on {action + 1}"]
    return ": ".join(parts + [chance_text(chance, digits)] * (chance < 1))
