"""Closed forms and limits for the kinds that offer them."""

from .closed_forms import play_shares
from .common_outcome import vote_shares
from .limit import Limit, limit
from .value import Value, value

__all__ = ["Limit", "Value", "limit", "play_shares", "value", "vote_shares"]
