"""A fresh interpreter, for tests of imports, memory caps and signals."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import tsetlin_widgets as tw


def output_of(script):
    """What the script prints. It begins with the package imported as `tw`."""
    environment = {
        **os.environ,
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONPATH": str(Path(tw.__file__).parents[1]),
    }
    done = subprocess.run(
        [sys.executable, "-c", "import tsetlin_widgets as tw\n" + textwrap.dedent(script)],
        capture_output=True,
        encoding="utf-8",
        env=environment,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()
