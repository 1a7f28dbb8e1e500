import ast
import json
import re
import socket
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from urllib.parse import quote

import pytest

from tests.harness import ROOT
from tsetlin_widgets import links
from tsetlin_widgets.cli import lessons, main

VALUE = json.loads((ROOT / "tests" / "data" / "links-1.json").read_text("utf-8"))[0]["link"]
DASHBOARD = "?urlpath=voila%2Frender%2Fnotebooks%2Fdashboard.ipynb"


@pytest.fixture
def commit(tmp_path, monkeypatch):
    """The only commit of a repository, in the working directory, that holds a dashboard."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks" / "dashboard.ipynb").touch()
    git("init")
    git("add", ".")
    git("-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "-m", "First")
    return git("rev-parse", "HEAD")


def git(*arguments):
    return subprocess.run(
        ["git", *arguments], check=True, capture_output=True, text=True
    ).stdout.strip()


@pytest.mark.parametrize(
    ("remote", "path"),
    [
        ("git@github.com:owner/name.git", "gh/owner/name"),
        ("https://user:password@github.com/owner/name", "gh/owner/name"),
        ("ssh://git@gitlab.com/group/sub/name.git", "gl/group%2Fsub%2Fname"),
        (
            "https://me:password@git.example.test/a/b.git",
            "git/" + quote("https://git.example.test/a/b.git", safe=""),
        ),
    ],
)
def test_link_pins_the_remote_to_the_commit(commit, capsys, remote, path):
    git("remote", "add", "origin", remote)
    main(["link"])
    printed = capsys.readouterr()
    assert printed.out == f"https://mybinder.org/v2/{path}/{commit}{DASHBOARD}\n"
    assert "Push commit" in printed.err


def test_link_takes_a_repository_and_a_view(commit, capsys):
    main(["link", f"http://localhost:8866/?token=secret&s={VALUE}", "--repo", "owner/name"])
    link = capsys.readouterr().out.strip()
    assert link == f"https://mybinder.org/v2/gh/owner/name/{commit}{DASHBOARD}%3Fs%3D{VALUE}"
    assert links.decode(link) == links.decode(VALUE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["link"], "no git remote"),
        (["link", "--repo", "/some/folder"], "Binder cannot fetch"),
        (["link", "--repo", "a/b", "--ref", "nowhere"], "names no commit"),
        (["link", "1-abc", "--repo", "a/b"], "damaged"),
        (["--port", "70000"], "--port is 70000"),
        (["--max-visitors", "0"], "--max-visitors is 0"),
        (["lab", "--ip", "host.invalid", "--token", ""], "needs a token"),
    ],
)
def test_bad_arguments_get_a_message(commit, arguments, message):
    with pytest.raises(SystemExit, match=message):
        main(arguments)


def test_a_busy_port_gets_a_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is already in use"):
            main(["--port", str(port), "--no-browser"])


def test_every_library_that_the_package_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    imported = set()
    for file in (ROOT / "tsetlin_widgets").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    providers = packages_distributions()
    # scikit-learn is imported only by a method that it calls itself.
    libraries = imported - sys.stdlib_module_names - {"tsetlin_widgets", "sklearn"}
    assert {providers[name][0].lower().replace("_", "-") for name in libraries} <= declared


def test_lessons_are_copied_but_never_over_an_edit(tmp_path):
    first = lessons.copy_lessons(tmp_path / "course")
    assert {lessons.INDEX, "dashboard.ipynb"} < {path.name for path in first}
    first[1].write_text("my notes")
    first[2].unlink()
    assert lessons.copy_lessons(tmp_path / "course") == [first[2]]
    assert first[1].read_text() == "my notes"


@pytest.mark.parametrize("flags", [[], ["--allow-root"]])
def test_lab_may_run_as_root_only_when_asked(monkeypatch, tmp_path, flags):
    launched = []
    monkeypatch.setattr("sys.argv", ["tsetlin-widgets"])
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    main(["lab", str(tmp_path), *flags])
    assert launched and ("--allow-root" in launched) == bool(flags)
