"""Closed forms and limits for the classical families."""

from .chance import chance
from .closed_forms import play_shares
from .limit import Limit, limit
from .value import Value, value

__all__ = ["Limit", "Value", "chance", "limit", "play_shares", "value"]
