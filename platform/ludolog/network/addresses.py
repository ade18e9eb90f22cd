"""Addresses as people type and read them."""

import errno
import ipaddress
import os
import re
import socket
import sys
from contextlib import suppress

from ludolog.api import LudologError
from ludolog.network.protocol import DEFAULT_PORT

_ADDRESS = re.compile(
    r"(?:(?P<scheme>wss?)://)?(?P<host>[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63}){0,9}\.?"
    r"|\[[0-9a-f:.]{2,45}\])(?::(?P<port>[0-9]{1,5}))?(?P<path>/[a-z0-9_./-]{0,100})?",
    re.ASCII | re.IGNORECASE,
)


def url_of(address: str) -> str:
    """Return the WebSocket URL for "host", "host:port", "[::1]:port" or either kind of URL."""
    found = _ADDRESS.fullmatch(address.strip())
    with suppress(ValueError):
        if found and 0 < (port := int(found["port"] or DEFAULT_PORT)) < 65536:
            host, scheme = found["host"].lower(), (found["scheme"] or "ws").lower()
            if host.startswith("["):
                ipaddress.IPv6Address(host[1:-1])
            elif re.fullmatch(r"[0-9.]+", host):  # A resolver would read "10.0.1" as 10.0.0.1.
                ipaddress.IPv4Address(host)
            return f"{scheme}://{host}:{port}{(found['path'] or '').rstrip('/')}"
    raise LudologError(
        f"{address!r:.60} is not an address. Write it as the host's screen does, such as "
        f"192.168.1.20:{DEFAULT_PORT}."
    )


def written(host: str, port: int, tls: bool = False) -> str:
    """Return an address as `url_of` reads it."""
    return f"{'wss://' if tls else ''}{f'[{host}]' if ':' in host else host}:{port}"


def reachable_at(bind: str) -> list[str]:
    """Return the hosts by which others reach a server on `bind`, the likeliest first.

    It asks this machine's interfaces, and sends nothing.
    """
    if bind not in ("", "0.0.0.0", "::"):
        return [bind]
    if bind == "::":
        return [socket.gethostname()]
    others = [host for host in _interfaces() if not host.startswith(("127.", "169.254."))]
    # Home and school networks first; 172.16/12 is more often a container's bridge.
    others.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
    return others or ["127.0.0.1"]


def app_bind() -> str:
    """Return where the app listens, once its player opens it to the home network."""
    return os.environ.get("LUDOLOG_BIND") or "0.0.0.0"


def own_way_to(bind: str) -> str:
    """Return the host by which this machine reaches its own server."""
    return {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind, bind)


def cause_of(error: Exception) -> str:
    """Return the system's words for a socket's error, without what asyncio adds. Or ""."""
    number = getattr(error, "winerror", None) or getattr(error, "errno", None) or 0
    if number <= 0 or isinstance(error, socket.gaierror):
        return ""
    if number == errno.EADDRINUSE:
        return "Address already in use"
    if sys.platform == "win32":  # There, `os.strerror` knows no error of a socket.
        import ctypes

        return ctypes.FormatError(number).rstrip(".")
    return os.strerror(number)


def cannot_listen(bind: str, port: int, error: Exception) -> str:
    cause = cause_of(error) or "it is no address of this machine"
    return f"Cannot listen on {bind!s:.100} port {port}: {cause}."


def _interfaces() -> list[str]:
    import ifaddr

    with suppress(OSError):  # A sandbox may not let programs list them.
        return [str(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    return []
