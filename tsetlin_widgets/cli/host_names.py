"""Where the server listens, the links that lead there, and the host names that it answers to."""

import errno
import socket
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote

import psutil
from tornado.netutil import bind_sockets

_EVERY_INTERFACE = ("", "0.0.0.0", "::")


def listen(ip: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, ip, backlog=socket.SOMAXCONN)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(
                f"Port {port} is already in use, perhaps by another dashboard. Stop that program, "
                f"or choose another port, like --port {port % 65535 + 1}."
            ) from None
        raise ValueError(f"Cannot listen on {ip}, port {port}: {error.strerror}.") from None


def is_loopback(host: str) -> bool:
    address = _numeric(host)
    return host == "localhost" if address is None else address.is_loopback


def is_own_host(host: str, ip: str, other_names: Collection[str]) -> bool:
    """Whether a request for `host` can be meant for a server that listens on `ip`.

    Any website can point a name of its own at this machine, and so read a server that has no
    token. It cannot do that with a number.
    """
    host = host.strip("[]").removesuffix(".").lower()
    if is_loopback(host) or host in map(str.lower, other_names):
        return True
    if is_loopback(ip):
        return False
    machine = socket.gethostname().lower()
    return _numeric(host) is not None or host in (ip.lower(), machine, f"{machine}.local")


def link_hosts(ip: str, bound: Sequence[str]) -> list[str]:
    """The name for a link to a server on `ip`, and then the numbers that need no name server.

    `bound` has the addresses of the listening sockets.
    """
    if is_loopback(ip):
        return [ip]
    if ip not in _EVERY_INTERFACE:
        return list(dict.fromkeys([ip, *bound]))
    versions = {ip_address(address).version for address in bound}
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    numbers = [
        str(address)
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if interface in running
        and entry.family in (socket.AF_INET, socket.AF_INET6)
        and (address := ip_address(entry.address)).version in versions
        and not (address.is_loopback or address.is_link_local)
    ]
    return [socket.gethostname(), *numbers]


def link_to(host: str, port: int, token: str) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}/" + (f"?token={quote(token, safe='')}" if token else "")


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
