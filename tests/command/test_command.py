import asyncio
import json
import socket
import subprocess
from urllib.parse import quote

import pytest

from tests.harness import ROOT
from tsetlin_widgets import links
from tsetlin_widgets.cli import lessons, main, server, voila_app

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


def test_only_loopback_goes_without_a_token():
    assert [server.token_for(ip) for ip in ("localhost", "127.0.0.1", "::1")] == [""] * 3
    tokens = {server.token_for(ip) for ip in ("0.0.0.0", "::", "", "192.0.2.7", "host.test")}
    assert len(tokens) == 5
    assert min(map(len, tokens)) >= 16
    assert server.link_to("0.0.0.0", 80, "a b") == f"http://{socket.gethostname()}:80/?token=a%20b"


def test_a_kernel_is_culled_once_it_has_been_alone_for_long(monkeypatch):
    kernels, ended = voila_app.Kernels(cull_interval=1), []

    async def end(kernel_id, now):
        ended.append(kernel_id)

    async def wait(seconds):
        for _ in range(seconds):
            await kernels.cull_kernel_if_idle("abandoned")

    monkeypatch.setattr(kernels, "shutdown_kernel", end)
    asyncio.run(wait(voila_app.AFTER_VANISHING))
    assert ended == []
    asyncio.run(wait(1))
    assert ended == ["abandoned"]


def test_lessons_are_copied_but_never_over_an_edit(tmp_path):
    first = lessons.copy_lessons(tmp_path / "course")
    assert {lessons.INDEX, "dashboard.ipynb"} < {path.name for path in first}
    first[1].write_text("my notes")
    first[2].unlink()
    assert lessons.copy_lessons(tmp_path / "course") == [first[2]]
    assert first[1].read_text() == "my notes"
