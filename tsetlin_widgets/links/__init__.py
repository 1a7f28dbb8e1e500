"""Share links: an explorer's whole state as one short, versioned value.

Links get printed, so a released format opens for ever. docs/links.md describes them.
"""

from .addresses import (
    DASHBOARD_IN_REPOSITORY,
    DEFAULT_PORT,
    LOCAL_DASHBOARD,
    binder_link,
    dashboard_address,
    share_link,
)
from .values import View, decode, encode, value_in

__all__ = [
    "DASHBOARD_IN_REPOSITORY",
    "DEFAULT_PORT",
    "LOCAL_DASHBOARD",
    "View",
    "binder_link",
    "dashboard_address",
    "decode",
    "encode",
    "share_link",
    "value_in",
]
