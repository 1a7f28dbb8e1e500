"""Links, host names and tokens for a server beyond loopback. Nothing here opens a socket."""

import socket
import stat
import sys
from types import SimpleNamespace

import pytest

from tsetlin_widgets.cli import host_names, tokens

INTERFACES = {
    "lo": ["127.0.0.1", "::1"],
    "wifi": ["192.0.2.7", "fe80::1%wifi", "2001:db8::7"],
    "unplugged": ["198.51.100.1"],
    "no-lease": ["169.254.3.4"],
}


@pytest.fixture(autouse=True)
def machine(monkeypatch, tmp_path):
    def entry(text):
        return SimpleNamespace(
            family=socket.AF_INET6 if ":" in text else socket.AF_INET, address=text
        )

    entries = {name: list(map(entry, texts)) for name, texts in INTERFACES.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(host_names.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(host_names.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "gethostname", lambda: "Lectern")
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(tokens.platformdirs, "user_state_path", lambda *_, **__: tmp_path / "state")


@pytest.mark.parametrize(
    ("ip", "bound", "hosts"),
    [
        ("localhost", ["127.0.0.1", "::1"], ["localhost"]),
        ("0.0.0.0", ["0.0.0.0"], ["Lectern", "192.0.2.7"]),
        ("::", ["::"], ["Lectern", "2001:db8::7"]),
        ("", ["0.0.0.0", "::"], ["Lectern", "192.0.2.7", "2001:db8::7"]),
        ("192.0.2.7", ["192.0.2.7"], ["192.0.2.7"]),
        ("lectern.test", ["192.0.2.7"], ["lectern.test", "192.0.2.7"]),
    ],
)
def test_links_give_the_name_and_the_addresses_that_others_can_reach(ip, bound, hosts):
    assert host_names.link_hosts(ip, bound) == hosts


def test_a_link_quotes_what_it_must():
    assert host_names.link_to("2001:db8::7", 80, "a b") == "http://[2001:db8::7]:80/?token=a%20b"


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_every_interface"),
    [
        ("localhost", True, True),
        ("[::1]", True, True),
        ("proxy.test", True, True),
        ("192.0.2.7", False, True),
        ("lectern.local", False, True),
        ("localhost.other.test", False, False),
        ("127.0.0.1.other.test", False, False),
    ],
)
def test_which_host_names_are_a_servers_own(host, on_loopback, on_every_interface):
    assert host_names.is_own_host(host, "localhost", ["Proxy.test"]) == on_loopback
    assert host_names.is_own_host(host, "0.0.0.0", ["Proxy.test"]) == on_every_interface


def test_only_loopback_goes_without_a_token():
    for ip in ("localhost", "127.0.0.1", "::1"):
        assert tokens.token_for(ip, 8866, None).text == ""
    for ip in ("0.0.0.0", "::", "", "192.0.2.7", "host.test"):
        assert len(tokens.token_for(ip, 8866, None).text) >= 16
    assert tokens.token_for("0.0.0.0", 8866, "").text == ""


def test_a_random_token_is_kept_privately_until_its_file_is_deleted(tmp_path):
    first, file = tokens.token_for("0.0.0.0", 8866, None), tmp_path / "state" / "token-8866"
    again = tokens.token_for("0.0.0.0", 8866, None)
    assert (again.text, again.cookie_secret) == (first.text, first.cookie_secret)
    assert str(file) in first.note
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert tokens.token_for("0.0.0.0", 8867, None).text != first.text
    file.unlink()
    renewed = tokens.token_for("0.0.0.0", 8866, None)
    assert renewed.text != first.text
    assert renewed.cookie_secret != first.cookie_secret


def test_a_token_that_cannot_be_kept_still_guards_the_server(tmp_path):
    (tmp_path / "state").touch()
    token = tokens.token_for("0.0.0.0", 8866, None)
    assert len(token.text) >= 16
    assert "a restart will change the link" in token.note
