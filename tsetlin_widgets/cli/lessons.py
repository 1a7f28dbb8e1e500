"""The notebooks that ship with the package, and JupyterLab on the user's copy of them."""

import os
import shutil
import sys
from pathlib import Path

from .host_names import is_loopback

_PACKAGE = Path(__file__).parents[1]
# A wheel has them inside the package, and a checkout beside it.
NOTEBOOKS = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)
INDEX = "00-index.ipynb"


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return them. The others are never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for notebook in sorted(NOTEBOOKS.glob("*.ipynb")):
        if not os.path.lexists(folder / notebook.name):
            copied.append(shutil.copyfile(notebook, folder / notebook.name))
    return copied


def open_lab(folder: Path, ip: str, port: int | None, token: str | None, flags: list[str]) -> None:
    """`flags` are JupyterLab's own."""
    if token == "" and not is_loopback(ip):
        raise ValueError(
            f"JupyterLab runs any code that it is sent, so on --ip {ip} it needs a token. "
            "Choose one, or leave out --token for a random one."
        )
    copied = copy_lessons(folder)
    print(
        f"The lessons are in {folder.resolve()}: {len(copied)} copied now, any others left as they "
        "were. Delete one to get a fresh copy.",
        flush=True,
    )
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{INDEX}",
        f"--ip={ip}",
    ]
    options += [] if port is None else [f"--port={port}", "--ServerApp.port_retries=0"]
    options += [] if token is None else [f"--IdentityProvider.token={token}"]
    options += flags
    sys.argv[1:] = options
    LabApp.launch_instance(options)
