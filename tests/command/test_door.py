"""Who gets in, what they may do there, and what the server says meanwhile."""

import socket
import struct
from urllib.parse import urlsplit

import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.harness import wait_for
from tests.servers import dashboard_server, serving
from tests.wire_visitor import WireVisitor


def assert_quiet(server):
    assert server.log.read_text().partition("Ctrl-C stops it.\n")[2] == ""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It has no token, and a TMPDIR far too long for a socket's path."""
    folder = tmp_path_factory.mktemp("long") / ("x" * 120)
    folder.mkdir()
    with dashboard_server("--host-name=proxy.test", env={"TMPDIR": str(folder)}) as server:
        yield server
        assert_quiet(server)
    assert list(folder.iterdir()) == []


@pytest.fixture(scope="module")
def guarded():
    with dashboard_server("--token=secret", "--max-visitors=2") as server:
        yield server
        assert "Traceback" not in server.log.read_text()


def test_a_visitor_cannot_run_code(server, tmp_path):
    visitor, mark = WireVisitor(server.url), tmp_path / "mark"
    code = f"open({str(mark)!r}, 'w').close()"
    with visitor.connected():
        asked = {
            visitor.send(kind, content, channel)
            for channel in ("shell", "control", "stdin")
            for kind, content in [
                ("execute_request", {"code": code, "silent": False}),
                ("execute_request", {"code": "", "silent": True, "user_expressions": {"a": code}}),
                ("inspect_request", {"code": code, "cursor_pos": 4}),
                ("complete_request", {"code": code + ".", "cursor_pos": len(code) + 1}),
                ("debug_request", {"command": "evaluate", "arguments": {"expression": code}}),
                ("comm_open", {"comm_id": "c", "target_name": "jupyter.widget", "data": {}}),
            ]
        }
        heard = visitor.messages_until_answered()
    assert not asked & {message["parent_header"].get("msg_id") for message in heard}
    assert not mark.exists()
    for path in ("api/kernels", "api/contents", "api/terminals", "voila/files/x", "voila/tree"):
        assert visitor.http.get(server.url + path).status_code == 404
        assert visitor.http.post(server.url + path).status_code == 404


def test_each_visitor_has_a_dashboard_of_their_own(server):
    first, second = WireVisitor(server.url), WireVisitor(server.url)
    with first.connected(), second.connected():
        first.greet()
        first.move_slider("depth", 1)
        first.wait_to_see("0.4667")
        second.greet()
        second.wait_to_see("0.5924")
    assert (first.leave(), second.leave()) == (204, 204)


def test_without_a_token_only_its_own_host_names_are_answered(server):
    kernel = f"api/kernels/{WireVisitor(server.url).kernel_id}"
    for path in ("", kernel, f"{kernel}/channels", "voila/static/voila.js", "login"):
        answer = requests.get(server.url + path, headers={"Host": "elsewhere.test:80"})
        assert answer.status_code == 403
        assert "--host-name" in answer.text
    for host in ("localhost:1", "[::1]:1", "proxy.test"):
        assert requests.get(server.url + kernel, headers={"Host": host}).status_code == 200


def test_another_sites_page_cannot_open_the_socket(server):
    with pytest.raises(InvalidStatus), WireVisitor(server.url).connected(origin="http://a.test"):
        pass


@pytest.mark.parametrize("message", ["{", "[]", '{"header": {}}', b"\1", b"\xff" * 16])
@pytest.mark.parametrize("protocols", [None, ["v1.kernel.websocket.jupyter.org"]])
def test_a_malformed_message_ends_only_its_connection(server, message, protocols):
    visitor = WireVisitor(server.url)
    with visitor.connected(subprotocols=protocols), pytest.raises(ConnectionClosed, match="1007"):
        visitor.socket.send(message)
        while True:
            visitor.socket.recv(30)
    assert visitor.leave() == 204


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("HEAD", "", 405),
        ("POST", "login", 403),
        ("GET", "logout", 404),
        ("GET", "voila/static/none.js", 403),
        ("GET", "voila/labextensions/none.js", 404),
        ("GET", "voila/templates/none", 404),
        ("GET", "voila/templates/none/static/none.js", 404),
        ("GET", "voila/api/themes/none.css", 404),
    ],
)
def test_stray_requests_are_no_server_errors(server, method, path, status):
    assert requests.request(method, server.url + path).status_code == status


def test_broken_connections_are_quiet_and_the_kernel_can_be_reached_again(server):
    visitor = WireVisitor(server.url)
    for _ in range(20):
        with visitor.connected():
            for _ in range(5):
                visitor.send("kernel_info_request", {})
            # A reset, while the answers are on their way.
            raw = visitor.socket.socket
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            raw.shutdown(socket.SHUT_RDWR)
    assert visitor.kernel_status() == 200
    with visitor.connected():
        assert visitor.messages_until_answered()[-1]["content"]["status"] == "ok"
    assert visitor.leave() == 204
    assert (visitor.kernel_status(), visitor.leave()) == (404, 404)
    with pytest.raises(InvalidStatus, match="404"), visitor.connected():
        pass
    assert_quiet(server)


def test_a_wrong_or_missing_token_gets_our_page_and_keeps_the_view(guarded):
    view = '2-a"><b>'
    wrong = requests.get(guarded.url, {"token": "secre", "s": view})
    missing = requests.get(guarded.url, {"s": view})
    assert (wrong.status_code, missing.status_code) == (403, 200)
    assert "That token is not right" in wrong.text
    assert "needs a token" in missing.text
    for answer in (wrong, missing):
        assert 'name="s" value="2-a&quot;&gt;&lt;b&gt;"' in answer.text
        assert "assword" not in answer.text
        assert "secre" not in answer.url + answer.text
    back = requests.get(f"{guarded.url}login?s=2-a&theme=dark&token=secret", allow_redirects=False)
    assert back.headers["Location"] == "/?s=2-a&theme=dark"


def test_a_kernel_is_closed_to_whoever_lacks_the_token(guarded):
    visitor = WireVisitor(guarded.url, token="secret")
    cookies, visitor.http.cookies = visitor.http.cookies, requests.cookies.RequestsCookieJar()
    assert visitor.kernel_status() == 403
    with pytest.raises(InvalidStatus, match="403"), visitor.connected():
        pass
    visitor.http.cookies = cookies
    assert visitor.leave() == 204


def test_a_full_server_asks_the_next_visitor_to_wait(guarded):
    first, second = (WireVisitor(guarded.url, token="secret") for _ in range(2))
    full = requests.get(guarded.url, {"token": "secret"})
    assert full.status_code == 503
    assert "full just now" in full.text
    assert 'http-equiv="refresh"' in full.text
    assert "--max-visitors is 2" in guarded.log.read_text()
    first.leave()
    third = WireVisitor(guarded.url, token="secret")
    assert (second.leave(), third.leave()) == (204, 204)


def test_an_open_page_gets_back_in_after_a_restart():
    with dashboard_server("--token=secret") as server:
        visitor, port = WireVisitor(server.url, token="secret"), urlsplit(server.url).port
    with dashboard_server("--token=secret", port=port) as server:
        assert visitor.kernel_status() == 404
        assert '"kernelId"' in visitor.http.get(server.url, params={"s": "2-a"}).text
        assert_quiet(server)


def test_lab_takes_an_address_and_a_token(tmp_path):
    with serving("tsetlin_widgets", "lab", tmp_path, "--ip=127.0.0.1", "--token=0123") as lab:
        wait_for(lambda: lab.url in lab.log.read_text())
        lesson = f"{lab.url}api/contents/00-index.ipynb"
        assert requests.get(lesson, {"token": "0123"}).status_code == 200
        assert requests.get(lesson).status_code == 403
