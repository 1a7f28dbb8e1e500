"""The package installed outside the checkout, read-only, and the dashboard served from there."""

import shutil
import subprocess
import sys

import pytest

from tests.harness import ROOT, Visitor
from tests.servers import dashboard_server


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def wheel(tmp_path):
    # By way of a source distribution, so that this is checked too.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    return next(tmp_path.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_dashboard_runs(browser, tmp_path, source):
    site = tmp_path / "site"
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    run(sys.executable, "-m", "pip", "install", *options, source(tmp_path))
    # A file where numba wants its cache folder stops even root from writing there.
    for cache in list(site.rglob("__pycache__")):
        shutil.rmtree(cache)
        cache.touch()
    environment = {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    where = "import tsetlin_widgets.cli.lessons as lessons; print(lessons.NOTEBOOKS)"
    notebooks = run(sys.executable, "-c", where, env=environment, cwd=tmp_path).strip()
    assert notebooks == str(site / "tsetlin_widgets" / "notebooks")
    assert (site / "tsetlin_widgets" / "notebooks" / "00-index.ipynb").exists()
    with (
        dashboard_server("--preheat=0", env=environment) as server,
        Visitor(browser, server.url) as visitor,
    ):
        assert visitor.cards()[0] == "0.5924"
        assert visitor.errors == []
