"""The token and the cookie secret. Both outlast a restart, so that open pages get back in."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import NamedTuple

import platformdirs

from .host_names import is_loopback


class Token(NamedTuple):
    """`note` tells whoever starts the server what becomes of a token that they did not choose."""

    text: str
    note: str = ""

    @property
    def cookie_secret(self) -> bytes:
        """A cookie is worth what the token is, and a new token voids the old cookies."""
        return hashlib.sha256(f"tsetlin-widgets cookie {self.text}".encode()).digest()


def token_for(ip: str, port: int, chosen: str | None) -> Token:
    """None is needed where only this machine can connect."""
    if chosen is not None or is_loopback(ip):
        return Token(chosen or "")
    file = platformdirs.user_state_path("tsetlin-widgets", appauthor=False) / f"token-{port}"
    fresh = secrets.token_urlsafe(12)
    try:
        return Token(
            _keep(file, fresh), f"The token outlasts a restart. For a new one, delete {file}"
        )
    except OSError as error:
        return Token(
            fresh,
            f"The token cannot be kept in {file} ({error.strerror}), so a restart will change "
            "the link. Choose one with --token to prevent that.",
        )


def _keep(file: Path, fresh: str) -> str:
    """What the file holds, which is `fresh` if it held nothing."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="utf-8") as kept:
        if token := kept.read().strip():
            return token
        kept.write(fresh)
    return fresh
