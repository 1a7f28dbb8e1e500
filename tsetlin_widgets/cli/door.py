"""The pages for those who do not get in: no token, a wrong one, a foreign host name, no room."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.httputil import HTTPServerRequest, url_concat
from tornado.routing import Matcher
from tornado.template import Template
from tornado.web import RequestHandler

from .host_names import is_own_host

_NOTICE = Template(Path(__file__).with_name("notice.html").read_text(encoding="utf-8"))
_RETRY_SECONDS = 10


def _show(
    handler: RequestHandler,
    status: int,
    heading: str,
    advice: str,
    *,
    view: dict[str, str] | None = None,
    retry_after: int = 0,
) -> None:
    """With a `view`, even an empty one, the page has a form for the token that leads to it."""
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    handler.finish(
        _NOTICE.generate(heading=heading, advice=advice, view=view, retry_after=retry_after)
    )


def ask_to_wait(handler: RequestHandler, heading: str) -> None:
    handler.set_header("Retry-After", _RETRY_SECONDS)
    advice = f"Sorry. Leave this page open: it tries again every {_RETRY_SECONDS} seconds."
    _show(handler, 503, heading, advice, retry_after=_RETRY_SECONDS)


def _view(handler: RequestHandler) -> dict[str, str]:
    """What the visitor's address says about the page that they want."""
    return {name: text for name in ("s", "theme") if (text := handler.get_argument(name, ""))}


class BehindLogin(JupyterHandler):
    """A visitor without the token is sent to `Login`, and keeps the view that they came for."""

    @allow_unauthenticated
    async def get(self) -> None:
        if self.current_user:
            await self.admit()
        else:
            refused = {"refused": "yes"} if self.get_argument("token", "") else {}
            self.redirect(url_concat("/login", {**_view(self), **refused}))

    async def admit(self) -> None:
        raise NotImplementedError


class Login(JupyterHandler):
    @allow_unauthenticated
    def get(self) -> None:
        view = _view(self)
        if self.current_user:
            self.redirect(url_concat("/", view))
        elif self.get_argument("refused", "") or self.get_argument("token", ""):
            advice = (
                "The token in your link is wrong: it may be cut short, mistyped or out of date. "
                "Ask whoever runs this server for the link, or type the token here."
            )
            _show(self, 403, "That token is not right", advice, view=view)
        else:
            advice = "Open the link that you were given, or type what follows “token=” in it."
            _show(self, 200, "This dashboard needs a token", advice, view=view)


class ForeignHost(Matcher):
    """As the first rule of a server without a token, it guards all the others."""

    def __init__(self, ip: str, other_names: Collection[str]) -> None:
        self._ip, self._other_names = ip, other_names

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return None if is_own_host(request.host_name, self._ip, self._other_names) else {}


class WrongHost(RequestHandler):
    def prepare(self) -> None:
        advice = (
            "A dashboard without a token answers only to its own names, such as localhost. "
            "Whoever runs it can give it a token with --token, or this name with --host-name."
        )
        _show(self, 403, f"This dashboard is not at {self.request.host_name}", advice)


class NotFound(RequestHandler):
    def prepare(self) -> None:
        _show(self, 404, "There is no such page", "Check the link that you were given.")
