"""Format 1, frozen: a list of settings in a fixed order, read as the same view in format 2."""

from typing import Any

_COMMON = ("kind", "depth", "rate", "runs", "horizon", "speed", "seed", "zoomed", "labels")
_MATRIX = ("cells", "tables", "start")
_SECOND = ("linked", "second_kind", "second_depth")
_LAYOUTS = {
    "one": (*_COMMON, "win", "start", "compare"),
    "zero": (*_COMMON, *_MATRIX, *_SECOND, "log_depth"),
    "any": (*_COMMON, *_MATRIX, *_SECOND, "noise"),
    "changing": (*_COMMON, *_MATRIX, "switch"),
    "collective": (*_COMMON, "voters", "peak", "width", "curve"),
}
_KINDS = {
    "L": "linear",
    "B": "tsetlin_krylov",
    "D": "krinsky",
    "K": "krylov",
    "RI": "reward_inaction",
    "RP": "reward_penalty",
}


def migrated(content: Any) -> dict[str, Any]:
    """May raise ValueError, TypeError or KeyError, if `content` is not of this format."""
    tab, plays, playing, *values = content
    settings = dict(zip(_LAYOUTS[tab], values, strict=True))
    rate = settings.pop("rate")
    for prefix, player in (("", "player"), ("second_", "second")):
        if f"{prefix}kind" in settings:
            kind, depth = settings.pop(f"{prefix}kind"), settings.pop(f"{prefix}depth")
            settings[player] = {"kind": _KINDS[kind], "depth": depth, "rate": rate}
    if settings.get("linked"):
        settings["second"] = None
    return {"tab": tab, "plays": plays, "playing": bool(playing), **settings}
