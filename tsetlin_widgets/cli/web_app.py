"""The web application: Voilà's page and scripts, around our own kernels.

Voilà compiles its templates and shakes hands with the kernel for every visit, which costs more
than a forked kernel does. So its page is rendered once, with gaps for a kernel and a widget.
"""

import logging
import re
from collections.abc import AsyncIterator, Collection
from typing import Any

import nbformat
from jinja2 import DictLoader, Environment
from tornado.iostream import StreamClosedError
from tornado.routing import Rule
from tornado.web import Application, StaticFileHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.exporter import VoilaExporter
from voila.static_file_handler import AllowListFileHandler
from voila.utils import get_page_config
from voila.voila_identity_provider import VoilaIdentityProvider

from . import door, relay
from .kernel_pool import KernelPool, ServerFull
from .lessons import NOTEBOOKS
from .tokens import Token
from .visitor_kernel import KernelFailed, VisitorKernel

_KERNEL_GAP, _WIDGET_GAP = "the-kernel-id", "the-widget-id"
_ICON_FONTS = re.compile(r'<link rel="stylesheet" href="https://[^>]*>')
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
_PING_SECONDS = 30


class DashboardPage(door.BehindLogin):
    def initialize(self, pool: KernelPool, pages: dict[str, str]) -> None:
        self.pool, self.pages = pool, pages

    async def admit(self) -> None:
        try:
            kernel = await self.pool.take()
        except ServerFull:
            door.ask_to_wait(self, "The dashboard is full just now")
        except KernelFailed:
            door.ask_to_wait(self, "The dashboard could not start")
        else:
            await self._send_page(kernel)

    async def _send_page(self, kernel: VisitorKernel) -> None:
        # Reading it sets the cookie without which the page's request to shut down is refused.
        _ = self.xsrf_token
        self.set_header("Cache-Control", "no-store")
        page = self.pages["dark" if "dark" in self.get_argument("theme", "").lower() else "light"]
        self.write(page.replace(_KERNEL_GAP, kernel.id).replace(_WIDGET_GAP, kernel.widget_id))
        try:
            await self.flush()
        except StreamClosedError:
            # The visitor did not wait.
            self.pool.end(kernel)


async def web_app(
    pool: KernelPool, ip: str, token: Token, host_names: Collection[str]
) -> Application:
    voila = _voila(token)
    settings = voila.init_settings()
    kernels, pages = {"pool": pool}, await _pages_with_gaps(voila, settings)
    scripts = [
        route
        for route in voila.init_handlers()
        if issubclass(route[1], StaticFileHandler) and route[1] is not AllowListFileHandler
    ]
    routes: list[Any] = [
        ("/", DashboardPage, {**kernels, "pages": pages}),
        ("/login", door.Login),
        (r"/api/kernels/([\w-]+)", relay.KernelStatus, kernels),
        (r"/api/kernels/([\w-]+)/channels", relay.KernelSocket, kernels),
        (r"/voila/api/shutdown/([\w-]+)", relay.KernelShutdown, kernels),
        (r"/voila/templates/(?!lab/static/).*", door.NotFound),
        *scripts,
    ]
    if not token.text:
        routes.insert(0, Rule(door.ForeignHost(ip, host_names), door.WrongHost))
    settings.update(
        default_handler_class=door.NotFound,
        websocket_ping_interval=_PING_SECONDS,
        # Jupyter's own error page needs files that Voilà does not serve.
        jinja2_env=Environment(loader=DictLoader({"error.html": "{{ status_message }}"})),
        # Pages that try to get back in are refused all the time, and that is no news.
        log_function=lambda _: None,
    )
    logging.getLogger("tornado").setLevel(logging.ERROR)
    return Application(routes, **settings)


def _voila(token: Token) -> Voila:
    config = Config()
    config.VoilaConfiguration.extension_allowlist = _EXTENSIONS
    voila = Voila(
        config=config,
        log_level="ERROR",
        identity_provider_class=VoilaIdentityProvider,
        token=token.text,
        cookie_secret=token.cookie_secret,
    )
    # Its `initialize` would also read any `voila.json` that lies about, and take over signals.
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila


async def _pages_with_gaps(voila: Voila, settings: dict[str, Any]) -> dict[str, str]:
    """One for each theme."""
    options = voila.voila_configuration
    notebook = nbformat.read(NOTEBOOKS / "dashboard.ipynb", as_version=4)
    view = {"model_id": _WIDGET_GAP, "version_major": 2, "version_minor": 0}
    shown = {"application/vnd.jupyter.widget-view+json": view}

    async def kernel_start(_: Any) -> str:
        return _KERNEL_GAP

    async def cell_generator(*_: Any) -> AsyncIterator[Any]:
        yield nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", shown)])

    page_config = get_page_config("/", settings, voila.log, options)
    exporter = VoilaExporter(
        template_paths=voila.template_paths,
        template_name=options.template,
        base_url="/",
        show_margins=False,
        exclude_input=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    pages = {}
    for theme in ("light", "dark"):
        exporter.theme = theme
        snippets = exporter.generate_from_notebook_node(
            notebook,
            resources={"base_url": "/", "theme": theme, "metadata": {"name": "dashboard"}},
            extra_context={
                "frontend": "voila",
                "main_js": "voila.js",
                "kernel_start": kernel_start,
                "cell_generator": cell_generator,
            },
            page_config={**page_config, "jupyterLabTheme": theme},
        )
        pages[theme] = _ICON_FONTS.sub("", "".join([snippet async for snippet, _ in snippets]))
    return pages
