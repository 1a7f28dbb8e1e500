"""The address around a link's value: on this server, on a hub, or on Binder."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

DEFAULT_PORT = 8866
LOCAL_DASHBOARD = f"http://localhost:{DEFAULT_PORT}/"
DASHBOARD_IN_REPOSITORY = "notebooks/dashboard.ipynb"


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
