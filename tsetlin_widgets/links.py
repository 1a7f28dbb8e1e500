"""Share links: an explorer's whole state as one short, versioned value.

Links get printed, so a released version's layout never changes. docs/links.md describes it.
"""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from . import checks
from .setups import OWN, AnyGame, ChangingMedium, Collective, OneAutomaton, Setup, ZeroSum

VERSION = 1
MAX_CHARACTERS = 6_000
_MAX_UNPACKED_BYTES = 300_000
DEFAULT_PORT = 8866
LOCAL_DASHBOARD = f"http://localhost:{DEFAULT_PORT}/"
DASHBOARD_IN_REPOSITORY = "notebooks/dashboard.ipynb"

_COMMON = ("kind", "depth", "rate", "runs", "horizon", "speed", "seed", "zoomed", "labels")
_MATRIX = ("cells", "tables", "start")
_SECOND = ("linked", "second_kind", "second_depth")
_LAYOUTS: dict[str, tuple[type[Setup], tuple[str, ...]]] = {
    "one": (OneAutomaton, (*_COMMON, "win", "start", "compare")),
    "zero": (ZeroSum, (*_COMMON, *_MATRIX, *_SECOND, "log_depth")),
    "any": (AnyGame, (*_COMMON, *_MATRIX, *_SECOND, "noise")),
    "changing": (ChangingMedium, (*_COMMON, *_MATRIX, "switch")),
    "collective": (Collective, (*_COMMON, "voters", "peak", "width", "curve")),
}
_USE_CODE = "Use the Code button instead."


class View(NamedTuple):
    """The settings, how many plays the runs have made (None: a few), and whether they go on."""

    setup: Setup
    plays: int | None
    playing: bool


def encode(view: View) -> str:
    setup = view.setup
    tab = next((tab for tab, (kind, _) in _LAYOUTS.items() if type(setup) is kind), None)
    if tab is None or setup.kind == OWN:
        raise ValueError(f"A link cannot carry an automaton or a system made in code. {_USE_CODE}")
    values = [getattr(setup, name) for name in _LAYOUTS[tab][1]]
    text = json.dumps([tab, view.plays, view.playing, *values], separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    value = f"{VERSION}-{packed.decode().rstrip('=')}"
    if len(value) > MAX_CHARACTERS or len(text) > _MAX_UNPACKED_BYTES:
        raise ValueError(
            f"These settings need a link of {len(value):,} characters, but the limit is "
            f"{MAX_CHARACTERS:,}. {_USE_CODE}"
        )
    return value


def value_in(link: str) -> str:
    """The value from a whole address, a Binder launch link, or the bare value."""
    if not isinstance(link, str):
        raise ValueError(f"link is {checks.shown(link)}, but it must be the text of a link.")
    # Line breaks come with a link that was copied from a PDF.
    text = "".join(unquote(link[: 4 * MAX_CHARACTERS]).split())
    found = re.search(r"[?&]s=([^&#]*)", text)
    if found is None and "/" in text:
        raise ValueError("This address holds no settings: it has no s= in it.")
    return (found[1] if found else text).rstrip(".,;)>")


def decode(link: str) -> View:
    value = value_in(link)
    if len(value) > MAX_CHARACTERS:
        raise ValueError(f"This link is too long: the limit is {MAX_CHARACTERS:,} characters.")
    parts = re.fullmatch(r"([1-9][0-9]{0,3})-([\w-]*)", value, re.ASCII)
    if parts and int(parts[1]) > VERSION:
        raise ValueError(
            f"This link has format {parts[1]}, from a newer tsetlin-widgets. Upgrade to open it."
        )
    try:
        tab, plays, playing, *values = _unpacked(parts[2] if parts else "")
        kind, names = _LAYOUTS[tab]
        settings = dict(zip(names, values, strict=True))
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise ValueError(
            "This link is damaged: a character is wrong or missing. Check that it was copied whole."
        ) from None
    try:
        setup = kind(**settings)
        setup.system()
        return View(setup, checks.whole("plays", plays, 0, setup.horizon), bool(playing))
    except (ValueError, TypeError) as error:
        raise ValueError(f"This link holds settings that cannot be used. {error}") from None


def _unpacked(packed: str) -> Any:
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
    if not unpacker.eof:
        raise ValueError("The checksum was not reached.")
    return json.loads(text)


def binder_link(launch: str, value: str | None) -> str:
    """`launch` is like https://mybinder.org/v2/gh/OWNER/REPO/COMMIT."""
    path = f"voila/render/{DASHBOARD_IN_REPOSITORY}" + (f"?s={value}" if value else "")
    return f"{launch}?urlpath={quote(path, safe='')}"


def dashboard_address(page: str, is_dashboard: bool) -> str:
    """Where a dashboard can be had: this page, the lessons' copy beside it, or the reader's own."""
    if is_dashboard:
        return page
    notebook = re.fullmatch(r"(.*?)/(?:lab|doc)(?:/workspaces/[^/]+)?/tree/(.*/)?[^/]*", page)
    if notebook and Path("dashboard.ipynb").exists():
        return f"{notebook[1]}/voila/render/{notebook[2] or ''}dashboard.ipynb"
    return LOCAL_DASHBOARD


def share_link(value: str, dashboard: str, environment: Mapping[str, str]) -> str:
    """The address to hand out. `dashboard` is the page's own, whose query may hold a token."""
    host = environment.get("BINDER_LAUNCH_HOST")
    request = environment.get("BINDER_PERSISTENT_REQUEST")
    if host and request:
        return binder_link(f"{host.rstrip('/')}/{request.strip('/')}", value)
    address = re.split(r"[?#]", dashboard)[0]
    if own_server := environment.get("JUPYTERHUB_SERVICE_PREFIX"):
        anyones_server = f"{environment.get('JUPYTERHUB_BASE_URL', '/')}hub/user-redirect/"
        address = address.replace(own_server, anyones_server, 1)
    return f"{address}?s={value}"
