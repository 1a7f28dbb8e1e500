"""A link's value: its format's number, and then named fields as compressed JSON."""

import base64
import json
import re
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

from .. import checks
from . import format_1

FORMAT = 2
MAX_LINK_CHARACTERS = 32_000
_MAX_JSON_BYTES = 1_000_000


class View(NamedTuple):
    """A tab's name and settings, how many plays the runs have made, and whether they go on.

    `by_hand` lists the plays after which a person put the first run in a state, and that state.
    """

    tab: str
    settings: dict[str, Any]
    plays: int
    playing: bool = False
    by_hand: tuple[tuple[int, int], ...] = ()


def encode(view: View) -> str:
    moment = {"playing": view.playing, "by_hand": view.by_hand}
    fields = {"tab": view.tab, "plays": view.plays, **view.settings}
    fields.update({name: value for name, value in moment.items() if value})
    text = json.dumps(fields, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    value = f"{FORMAT}-{packed.decode().rstrip('=')}"
    if len(value) > MAX_LINK_CHARACTERS or len(text) > _MAX_JSON_BYTES:
        raise ValueError(
            f"These settings are too many for a link, which holds {MAX_LINK_CHARACTERS:,} "
            "characters. Use the Code button instead."
        )
    return value


def value_in(link: str) -> str:
    """The value from a whole address, a Binder launch link, or the bare value."""
    if not isinstance(link, str):
        raise ValueError(f"link is {checks.shown(link)}, but it must be the text of a link.")
    # Line breaks come with a link that was copied from a PDF.
    text = "".join(unquote(link[: 4 * MAX_LINK_CHARACTERS]).split())
    found = re.search(r"[?&]s=([^&#]*)", text)
    if found is None and "/" in text:
        raise ValueError("This address holds no settings: it has no s= in it.")
    return (found[1] if found else text).rstrip(".,;)>")


def decode(link: str) -> View:
    """The settings are as the link has them: its tab checks them."""
    value = value_in(link)
    if len(value) > MAX_LINK_CHARACTERS:
        raise ValueError(f"This link is too long: the limit is {MAX_LINK_CHARACTERS:,} characters.")
    parts = re.fullmatch(r"([1-9][0-9]{0,3})-([\w-]*)", value, re.ASCII)
    number, packed = (int(parts[1]), parts[2]) if parts else (FORMAT, "")
    if number > FORMAT:
        raise ValueError(
            f"This link has format {number}, from a newer tsetlin-widgets. Upgrade to open it."
        )
    try:
        content = _unpacked(packed)
        return _view(**(format_1.migrated(content) if number == 1 else content))
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise ValueError(
            "This link is damaged: a character is wrong or missing. Check that it was copied whole."
        ) from None


def _view(tab: Any, plays: Any, playing: Any = False, by_hand: Any = (), **settings: Any) -> View:
    plays = checks.whole("plays", plays, 0, 10**13)
    moves = tuple(
        (checks.whole("plays", at, 0, plays), checks.whole("state", state, 0, 10**15))
        for at, state in by_hand
    )
    return View(str(tab), settings, plays, checks.flag("playing", playing), moves)


def _unpacked(packed: str) -> Any:
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_JSON_BYTES)
    if not unpacker.eof:
        raise ValueError("The checksum was not reached.")
    return json.loads(text)
